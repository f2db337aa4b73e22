//! How close a solution comes to its limits, and how sure that is.

mod fit;
mod grade;
mod growth;
mod limit_range;
mod measure;
mod search;
mod timing;

pub use fit::{Fit, Point};
pub use grade::{Grade, Margin, Searched, TimedCase};
pub use growth::Growth;
pub use limit_range::{Bound, LimitRange};
pub use measure::{Measurer, RUNS_ON_TO, is_wrong};
pub use search::Found;
pub use timing::Timing;
