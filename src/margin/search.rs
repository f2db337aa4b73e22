//! Looks for the valid input on which a solution is slowest, and the one on which it is hungriest.

use super::measure::is_wrong;
use super::{Measurer, Timing};
use crate::input::{Generated, Plan, Portfolio, Random};
use crate::model::{Fault, Result, Verdict, locked, units};
use crate::process::Bytes;
use crate::suite::{CaseResult, Event, Feed, Oracle};
use crate::verdict::{Examiner, Runner, Test, Timeout, Usage};
use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The rest of the time goes to climbing.
const SHARE_FOR_SHAPES: f64 = 0.6;
const LEADERS: usize = 3;
/// A run this far past the limit settles the matter, whatever ran beside it.
const CUTOFF: f64 = 1.5;

pub struct Search {
    pub inputs: usize,
    pub slowest: Found,
    /// Where another input needs clearly more memory.
    pub hungriest: Option<Found>,
}

/// A winner, confirmed alone.
pub struct Found {
    pub generated: Generated,
    pub words: String,
    pub test: Test,
    pub timing: Timing,
    pub result: CaseResult,
}

#[derive(Clone)]
struct Tried {
    plan: Plan,
    usage: Usage,
    /// It crashed or had to be ended, so there is nothing worse to find.
    is_decisive: bool,
}

impl Measurer<'_> {
    pub fn search(
        &self,
        examiner: &Examiner,
        feed: &Feed,
        portfolio: &Portfolio,
        duration: Duration,
    ) -> Result<Search> {
        let bench = self.bench;
        (bench.listener)(Event::Stage("searching for the worst case", None));
        let (started, tried, is_settled) = (Instant::now(), Mutex::new(Vec::<Tried>::new()), AtomicBool::new(false));
        let attempt = |runner: &mut Runner, plan: &Plan| -> Result<()> {
            let Some(generated) = portfolio.follow(plan) else { return Ok(()) };
            if feed.validators_objection(runner, &generated.input.text)?.is_some() {
                return Ok(());
            }
            let trial =
                examiner.examine(runner, &Test::of(generated.input.text), examiner.patience(CUTOFF), &|| {
                    is_settled.load(Relaxed)
                })?;
            if trial.verdict != Verdict::Skip {
                let is_decisive = trial.verdict.is_failure() && trial.timeout != Some(Timeout::Finished);
                is_settled.fetch_or(is_decisive, Relaxed);
                let mut tried = locked(&tried);
                tried.push(Tried { plan: generated.plan, usage: trial.usage, is_decisive });
                let slowest = tried.iter().map(|other| other.usage.cpu).max().unwrap_or_default();
                (bench.listener)(Event::Status(format!(
                    "{} at worst, of {}",
                    units::time(slowest),
                    units::count(tried.len(), "input")
                )));
            }
            Ok(())
        };
        let goes_on = |share: f64| !is_settled.load(Relaxed) && started.elapsed() < duration.mul_f64(share);
        let starts = portfolio.starting_plans();
        bench
            .pool
            .each(starts.len(), |runner, index| attempt(runner, &starts[index]).map(|()| goes_on(SHARE_FOR_SHAPES)))?;
        bench.pool.each(if goes_on(1.0) { usize::MAX } else { 0 }, |runner, step| {
            let random = &mut Random::new(feed.seed, step as u64);
            let leaders = if step % 5 == 4 {
                leaders(&locked(&tried), |usage| usage.memory.into())
            } else {
                leaders(&locked(&tried), |usage| usage.cpu.as_nanos())
            };
            let Some(leader) = leaders.get(random.below(leaders.len())) else { return Ok(false) };
            attempt(runner, &portfolio.neighbour(&leader.plan, random)).map(|()| goes_on(1.0))
        })?;

        let tried = std::mem::take(&mut *locked(&tried));
        (bench.listener)(Event::Stage("confirming the worst case alone", None));
        let oracle = bench
            .reference(&examiner.problem)?
            .filter(Examiner::needs_answers)
            .map(|reference| Oracle::new(reference.clone(), reference.limits.time / 3));
        let winner = self.slowest_alone(examiner, portfolio, &leaders(&tried, |usage| usage.cpu.as_nanos()))?;
        let winner = winner.ok_or_else(|| no_valid_input(examiner))?;
        let slowest = self.confirm(examiner, portfolio, oracle.as_ref(), &winner)?;
        let is_hungrier = |other: &&Tried| {
            other.usage.memory > slowest.timing.typical().memory * 21 / 20
                && !winner.is_decisive
                && !is_wrong(slowest.result.verdict)
        };
        let hungriest = tried
            .iter()
            .max_by_key(|other| other.usage.memory)
            .filter(is_hungrier)
            .map(|other| self.confirm(examiner, portfolio, oracle.as_ref(), other));
        Ok(Search { inputs: tried.len(), slowest, hungriest: hungriest.transpose()? })
    }

    /// A leader may owe its place to a neighbour's noise, so each runs once more, alone.
    fn slowest_alone(&self, examiner: &Examiner, portfolio: &Portfolio, leaders: &[Tried]) -> Result<Option<Tried>> {
        if leaders.first().is_none_or(|first| first.is_decisive) {
            return Ok(leaders.first().cloned());
        }
        let mut again = Vec::new();
        for (leader, generated) in leaders.iter().filter_map(|leader| Some((leader, portfolio.follow(&leader.plan)?))) {
            let trial = examiner.examine(
                &mut self.bench.pool.runner(),
                &Test::of(generated.input.text),
                examiner.patience(CUTOFF),
                &|| false,
            )?;
            again.push(Tried { usage: trial.usage, ..leader.clone() });
        }
        Ok(again.into_iter().max_by_key(|tried| tried.usage.cpu))
    }

    fn confirm(
        &self,
        examiner: &Examiner,
        portfolio: &Portfolio,
        oracle: Option<&Oracle>,
        tried: &Tried,
    ) -> Result<Found> {
        let generated = portfolio.follow(&tried.plan).ok_or_else(|| no_valid_input(examiner))?;
        let mut test = Test::of(generated.input.text.clone());
        test.answer = oracle
            .map(|oracle| oracle.answer(&mut self.bench.pool.runner(), &test, &|| false))
            .transpose()?
            .flatten()
            .map(Bytes::Owned);
        let (timing, result) = self.time(examiner, &test, tried.usage.cpu)?;
        Ok(Found { words: portfolio.form.in_words(&generated), generated, test, timing, result })
    }
}

pub(super) fn no_valid_input(examiner: &Examiner) -> Fault {
    Fault::new(format!(
        "no valid input of {} could be made to time; `judge check` tries the description and the validator",
        examiner.problem.name
    ))
}

fn leaders(tried: &[Tried], score: fn(&Usage) -> u128) -> Vec<Tried> {
    let mut ranked: Vec<_> = tried.iter().collect();
    ranked.sort_by_key(|tried| Reverse((tried.is_decisive, score(&tried.usage))));
    ranked.into_iter().take(LEADERS).cloned().collect()
}
