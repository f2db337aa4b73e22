//! Events and reports become text for a terminal, JSON, JUnit and HTML.

mod console;
pub mod detail;
mod diff;
mod growth;
pub mod html;
pub mod json;
pub mod junit;
pub mod margins;
pub mod stress;
pub mod style;
pub mod table;

pub use console::{ColorChoice, Console};
