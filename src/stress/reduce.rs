//! Makes a failure small: by shrinking it, and by looking for a smaller one to shrink instead.

use super::search::{Judged, Step, Stress};
use crate::input::{Input, Portfolio, shrink};
use crate::model::{Result, Verdict, units};
use crate::process::interrupt;
use crate::suite::Event;
use crate::verdict::{Test, Timeout};
use std::time::{Duration, Instant};

/// Shrinking can get stuck far above the smallest failure, where a fresh small input does not.
const SMALL_INPUTS_TRIED: usize = 2500;
const RESTARTS: usize = 4;
/// One hunt takes at most this part of the time that is left.
const HUNTS_IN_THE_TIME: u32 = 5;
/// A smaller input that takes far longer than the failure is failing in some other way, at our expense.
const SLOWER_THAN_THE_FAILURE: u32 = 3;
const LEAST_PATIENCE: Duration = Duration::from_millis(300);

impl Stress<'_> {
    /// `index` is where the search stood.
    pub(super) fn reduce(&self, first: Judged, index: usize, deadline: Instant) -> Result<Judged> {
        (self.bench.listener)(Event::Stage("shrinking", None));
        let (verdict, mut best) = (first.trial.verdict, first);
        let hunt_until = || Instant::now() + deadline.saturating_duration_since(Instant::now()) / HUNTS_IN_THE_TIME;
        if self.feed.has_generator() {
            let (mut from, until) = (index + 1, hunt_until());
            while let Some((at, smaller)) = self.hunt(from..usize::MAX, best.test.input.len(), verdict, until)? {
                (from, best) = (at + 1, smaller);
            }
            return self.shrunk(best, deadline);
        }
        // One that a small input shows is quicker to shrink from there.
        let (mut from, until) = (0, hunt_until());
        if best.test.input.len() > 1000
            && let Some((at, small)) = self.hunt(0..SMALL_INPUTS_TRIED, 1000, verdict, until)?
        {
            (from, best) = (at + 1, small);
        }
        best = self.shrunk(best, deadline)?;
        let until = hunt_until();
        for _ in 0..if best.test.input.len() > 1000 { 0 } else { RESTARTS } {
            let Some((at, other)) =
                self.hunt(from..SMALL_INPUTS_TRIED, best.test.input.len() * 5 / 4, verdict, until)?
            else {
                break;
            };
            let other = self.shrunk(other, deadline)?;
            from = at + 1;
            best = if other.test.input.len() < best.test.input.len() { other } else { best };
        }
        Ok(best)
    }

    /// The first input among `indices` that is shorter than `length` and gets `verdict`.
    fn hunt(
        &self,
        indices: std::ops::Range<usize>,
        length: usize,
        verdict: Verdict,
        until: Instant,
    ) -> Result<Option<(usize, Judged)>> {
        let found = self.first_failure(indices.len(), |runner, index, stop| {
            let stop = &|| stop() || Instant::now() > until;
            if stop() {
                return Ok(Step::End);
            }
            let Some(fed) = self
                .feed
                .input(runner, indices.start + index, Portfolio::small, stop)?
                .filter(|fed| fed.text.len() < length)
            else {
                return Ok(Step::Next);
            };
            let test = self.test_of(fed.text)?;
            if self.feed.objection(runner, &test.input)?.is_some() {
                return Ok(Step::Next);
            }
            let judged = self.judge(runner, test, fed.origin, stop)?;
            Ok(if self.keeps(&judged, verdict) { Step::Found(Box::new(judged)) } else { Step::Next })
        })?;
        Ok(found.map(|(index, judged)| (indices.start + index, judged)))
    }

    fn shrunk(&self, mut best: Judged, deadline: Instant) -> Result<Judged> {
        let Some(form) = self.feed.portfolio.as_ref().map(|portfolio| &portfolio.form) else { return Ok(best) };
        let Ok(start) = form.read(&best.test.input) else { return Ok(best) };
        let (runner, mut fault, mut tries) = (&mut *self.bench.pool.runner(), None, 0);
        let is_over = || Instant::now() >= deadline || interrupt::requested();
        let mut try_one = |candidate: &Input| -> Result<bool> {
            tries += 1;
            (self.bench.listener)(Event::Status(format!(
                "{} after {tries} tries",
                units::size(best.test.input.len() as u64)
            )));
            if self.feed.validators_objection(runner, &candidate.text)?.is_some() {
                return Ok(false);
            }
            let give_up = Instant::now() + best.took * SLOWER_THAN_THE_FAILURE + LEAST_PATIENCE;
            let stop = &|| is_over() || Instant::now() > give_up;
            let judged = self.judge(runner, Test::of(candidate.text.clone()), best.origin.clone(), stop)?;
            let fails = self.keeps(&judged, best.trial.verdict);
            if fails {
                best = judged;
            }
            Ok(fails)
        };
        shrink(form, start, &mut |candidate| try_one(candidate).map_err(|error| fault = Some(error)).ok(), &is_over);
        fault.map_or(Ok(best), Err)
    }

    /// An input that is only just too slow would pass on another day, so shrinking stops short of it.
    fn keeps(&self, judged: &Judged, verdict: Verdict) -> bool {
        let is_clearly_late = judged.trial.timeout == Some(Timeout::Wall)
            || judged.trial.usage.cpu > self.examiner.limits.time.mul_f64(1.25);
        judged.trial.verdict == verdict && (verdict != Verdict::Tle || is_clearly_late)
    }
}
