//! A run and its expected output become a verdict, which carries its evidence.

mod checker;
mod compare;
mod diagnosis;
mod diff;
mod ending;
mod evidence;
mod examiner;
mod interaction;
mod test;
mod tools;

pub use diagnosis::diagnose;
pub use diff::{Diff, Row, Snippet};
pub use ending::MOST_PROCESSES;
pub use evidence::{Evidence, Excerpt};
pub use examiner::{Examiner, Patience, Runner, Timeout, Trial, Usage};
pub use test::{Parameters, Test, parse_json};
pub use tools::{Tools, generate_input, validate_input};
