//! Which candidates may be tried with warm runs, and that nothing but a pass ever rests on one.

use super::{Evaluator, Observation, Task};
use crate::model::Result;
use crate::process::{Confirmation, Stop};
use crate::proof::Scrutiny;
use crate::verdict::{Runner, Usage};
use std::ops::ControlFlow::{self, Continue};

impl Evaluator<'_> {
    /// `attempt` makes and evaluates candidate number `index`, or breaks off without one.
    pub(super) fn warm_if_small<B>(
        &self,
        runner: &mut Runner,
        task: Task,
        index: usize,
        stop: Stop,
        attempt: impl Fn(&mut Runner) -> Result<ControlFlow<B, Observation>>,
    ) -> Result<ControlFlow<B, Observation>> {
        if !self.is_small(task, index) {
            return attempt(runner);
        }
        runner.solution.allow_warm_runs();
        runner.tools.allow_warm_runs();
        let mut attempted = attempt(runner);
        runner.solution.forbid_warm_runs();
        runner.tools.forbid_warm_runs();
        if attempted.as_ref().is_ok_and(|flow| !matches!(flow, Continue(observation) if accuses(observation))) {
            return attempted;
        }
        let (solutions, tools) = self
            .harness
            .pool
            .beside_others(|| (runner.solution.confirm_warm_runs(stop), runner.tools.confirm_warm_runs(stop)));
        match (solutions?, tools?) {
            (Confirmation::Agreed(first_run), Confirmation::Agreed(_)) => {
                if let (Ok(Continue(Observation::Judged(judged))), Some(ordinary)) = (&mut attempted, first_run)
                    && judged.trial.is_warm
                {
                    judged.trial.usage = Usage::of(&ordinary);
                    judged.took += ordinary.wall;
                }
                attempted
            }
            (Confirmation::Stopped, _) | (_, Confirmation::Stopped) => Ok(Continue(Observation::Cancelled)),
            _ => attempt(runner),
        }
    }

    /// By what the input is for. The launcher also looks at its length.
    fn is_small(&self, task: Task, index: usize) -> bool {
        let is_a_small_slot = || self.source.schedule_in_use().is_none_or(|schedule| !schedule.slot(index).is_large());
        match task {
            // Without a solution, the inputs and answers are there to be stored.
            _ if self.solution.is_none() => false,
            Task::Verdict(Scrutiny::InTurn(_)) => is_a_small_slot(),
            // The hunt for a smaller failure.
            Task::Verdict(Scrutiny::None | Scrutiny::Only(_)) => true,
            Task::Verdict(Scrutiny::All) | Task::Cost | Task::CostUpTo(_) => false,
        }
    }
}

fn accuses(observation: &Observation) -> bool {
    match observation {
        Observation::Judged(judged) => judged.trial.outcome.cause().is_some(),
        Observation::Invalid { .. } => true,
        Observation::Cancelled | Observation::Answered(_) => false,
    }
}
