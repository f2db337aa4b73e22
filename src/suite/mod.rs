//! Problems and solutions become events and reports: the workers, their order, and re-runs.

mod bench;
mod feed;
mod oracle;
mod outcome;
mod pool;
mod run;
mod time_limit;

pub use bench::{Bench, BenchOptions, Unready};
pub use feed::Feed;
pub use oracle::{Excuse, Oracle};
pub use outcome::{CaseResult, SolutionReport};
pub use pool::Pool;
pub use run::{RunOptions, StopPolicy};

use crate::model::{Entry, Verdict};

/// What happens while the user waits.
pub enum Event<'a> {
    /// A new stage, and its number of steps if that is known.
    Stage(&'a str, Option<usize>),
    Step,
    Status(String),
    Failed {
        entry: &'a Entry,
        case: &'a str,
        verdict: Verdict,
    },
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);
