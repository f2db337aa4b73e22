//! How close a solution comes to its limits, and how sure that is.

mod grade;
mod limit_range;
mod measure;
mod timing;

pub use grade::{Grade, Margin, TimedCase};
pub use limit_range::{Bound, LimitRange};
pub use measure::{Measurer, RUNS_ON_TO};
pub use timing::Timing;
