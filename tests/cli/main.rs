//! The real binary, run on real programs in temporary workspaces.

#[macro_use]
mod support;

mod bad_input;
mod builds;
mod comparisons;
mod functions;
mod limits;
mod margin;
mod planted;
mod running;
mod stress;
mod submit;
mod try_once;
