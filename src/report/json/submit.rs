//! The JSON of `submit`.

use super::run::Solution;
use super::strength::Strength;
use super::stress::StressBody;
use crate::report::submit;
use crate::workflow::submit::Submitted;
use crate::workspace::Workspace;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SubmitBody<'a> {
    solutions: Vec<Solution<'a>>,
    accepted: bool,
    /// What it is accepted on, in words.
    evidence: Option<String>,
    /// Null unless it is accepted.
    strength: Option<Strength>,
    /// Where it is filed.
    kept: Option<String>,
    /// Null where no inputs were generated.
    stress: Option<StressBody>,
}

impl<'a> SubmitBody<'a> {
    pub fn of(submitted: &'a Submitted, workspace: &Workspace) -> Self {
        Self {
            solutions: vec![Solution::of(&submitted.report)],
            accepted: submitted.is_accepted,
            evidence: submitted.is_accepted.then(|| submit::evidence(submitted)),
            strength: submitted.is_accepted.then(|| Strength::of(submitted.stressed.as_ref(), workspace)),
            kept: submitted.filed.as_ref().map(|filed| workspace.label(&filed.path)),
            stress: submitted.stressed.as_ref().map(|stressed| StressBody::of(stressed, workspace)),
        }
    }
}
