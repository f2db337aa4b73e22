//! How far the evidence of a stress run goes.

use crate::model::Solution;
use crate::proof::{BlindSpot, Proof};
use crate::search::{Mutation, NoAnswerReason, Observation, Origin, Reference};
use crate::verdict::Basis;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// Sizes are bytes.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub runs: usize,
    pub checked: usize,
    /// Outputs that differ from the reference's, where several answers are right.
    pub undecided: usize,
    pub largest: usize,
    pub largest_checked: usize,
    pub slowest: Duration,
    pub invalid: usize,
    pub declined: usize,
    /// Failures that do not count, since an accepted solution fails those inputs too.
    pub unfair: usize,
    /// Whether the validator's bounds were found, and an input at them was run.
    pub has_grown_to_full_size: bool,
    /// What was wrong with the first input that was not valid.
    pub first_objection: Option<(String, Origin)>,
    /// Why answers went unchecked, where some did.
    pub no_answer_reason: NoAnswerReason,
    /// The names of the boundary inputs that could not be made in time, or were not valid.
    pub boundaries_not_reached: Vec<String>,
    /// Of the shapes at full size.
    pub shapes_not_reached: usize,
    pub shapes: usize,
    pub elapsed: Duration,
    /// The reference, or the filed solutions that stood in for one.
    pub answered_by: Vec<PathBuf>,
    pub is_answered_by_peers: bool,
    /// On how many inputs each was carried out.
    pub proofs: BTreeMap<Proof, usize>,
    pub blind_spot: Option<BlindSpot>,
}

impl Tally {
    pub(super) fn count(&mut self, observation: &Observation) {
        match observation {
            Observation::Invalid { objection, origin } => {
                self.invalid += 1;
                self.first_objection.get_or_insert_with(|| (objection.clone(), origin.clone()));
            }
            Observation::Declined => self.declined += 1,
            Observation::Unfair => self.unfair += 1,
            Observation::Judged(judged) => {
                self.has_grown_to_full_size |= matches!(judged.origin, Origin::Mutated(Mutation::AtFullSize, _));
                let size = judged.test.input.len();
                self.runs += 1;
                self.largest = self.largest.max(size);
                self.slowest = self.slowest.max(judged.trial.usage.cpu);
                match judged.basis {
                    Some(Basis::Undecided) => self.undecided += 1,
                    Some(Basis::Unchecked) | None if judged.test.answer.is_none() => {}
                    _ => {
                        self.checked += 1;
                        self.largest_checked = self.largest_checked.max(size);
                    }
                }
                for proof in &judged.proofs_tried {
                    *self.proofs.entry(*proof).or_default() += 1;
                }
            }
            Observation::Cancelled | Observation::Answered(_) => {}
        }
    }

    /// Takes note of who answered. A solution that was held against itself was not checked.
    pub(super) fn credit(&mut self, reference: &Reference, solution: &Solution) {
        if reference.is(solution) {
            self.checked = 0;
            self.largest_checked = 0;
            self.no_answer_reason = NoAnswerReason::IsTheSolution;
        } else {
            self.answered_by = reference.paths();
            self.is_answered_by_peers = !reference.is_named;
            self.no_answer_reason = reference.no_answer_reason().unwrap_or_default();
        }
    }
}
