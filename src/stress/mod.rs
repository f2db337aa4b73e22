//! Looks for an input on which a solution fails, and makes it as small as it will go.

mod reduce;
mod search;

pub use search::{Failure, Outcome, Stress, Tally};
