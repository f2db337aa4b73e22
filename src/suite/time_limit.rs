//! Derives the time limit of a package that states none, from the jury's own solutions.

use super::{Bench, RunOptions, StopPolicy};
use crate::model::{Entry, Problem, Result, Verdict, units};
use crate::workspace::Plan;
use std::sync::Arc;
use std::time::Duration;

/// The jury's solutions are timed under this limit.
const LONGEST_JURY_RUN: Duration = Duration::from_secs(60);

impl Bench<'_> {
    pub fn derive_time_limits(&self, plan: &mut Plan) -> Result<()> {
        for (selector, derivation, jury) in std::mem::take(&mut plan.derivations) {
            let Some(slot) = plan.problems.iter_mut().find(|problem| problem.selector == selector) else { continue };
            let unhurried = jury.first().map(|entry| with_time_limit(&entry.problem, LONGEST_JURY_RUN));
            let jury: Vec<_> =
                jury.into_iter().filter_map(|entry| Some(Entry { problem: unhurried.clone()?, ..entry })).collect();
            let reports = self.run(&jury, RunOptions { policy: StopPolicy::Always, ..RunOptions::default() })?;
            let timed = reports.iter().filter(|report| report.is_as_expected() && report.verdict() != Verdict::Skip);
            let slowest = timed.filter_map(|report| Some((report.peak()?.cpu, &report.entry.solution.name))).max();
            let basis = match slowest {
                Some((time, name)) => {
                    *slot = with_time_limit(slot, derivation.limit(time));
                    format!("{} for {name}, times {}, rounded up", units::time(time), derivation.multiplier)
                }
                None => "the default, since no accepted solution could be timed".to_owned(),
            };
            let limit = units::time_limit(slot.rules.stated.limits.time);
            plan.findings.notices.push(format!("{} states no time limit, so {limit} is derived: {basis}", slot.name));
            plan.entries
                .iter_mut()
                .filter(|entry| entry.problem.selector == selector)
                .for_each(|entry| entry.problem = slot.clone());
        }
        Ok(())
    }
}

fn with_time_limit(problem: &Problem, time: Duration) -> Arc<Problem> {
    let mut changed = problem.clone();
    changed.rules.stated.limits.time = time;
    Arc::new(changed)
}
