//! Runs a solution on generated inputs, on all workers, until one fails or time is up.

use crate::input::Portfolio;
use crate::model::{Entry, Fault, Result, Verdict, locked, units};
use crate::process::{Bytes, Stop};
use crate::suite::{Bench, CaseResult, Event, Excuse, Feed, Oracle};
use crate::verdict::{Examiner, Runner, Test, Trial};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// A slow language may run this much past its time, to get to the inputs of full size.
const OVERTIME_FOR_FULL_SIZE: u32 = 3;

pub struct Stress<'a> {
    pub(super) bench: &'a Bench<'a>,
    entry: &'a Entry,
    pub(super) examiner: &'a Examiner,
    pub(super) feed: Feed,
    pub(super) oracle: Option<Oracle>,
    duration: Duration,
    really_waits: AtomicBool,
}

/// How far the evidence goes. Sizes are bytes.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub runs: usize,
    pub checked: usize,
    pub largest: usize,
    pub largest_checked: usize,
    pub slowest: Duration,
    pub invalid: usize,
    /// Why answers went unchecked, where some did.
    pub excuse: Excuse,
    pub elapsed: Duration,
}

pub struct Failure {
    pub test: Test,
    pub result: CaseResult,
    pub origin: String,
    pub is_from_a_generator: bool,
    /// The size of the input that failed first.
    pub first_size: usize,
    pub shrinking_was_cut_short: bool,
}

pub struct Outcome {
    pub seed: u64,
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// The first objection to a generated input.
    pub objection: Option<String>,
}

pub(super) struct Judged {
    pub test: Test,
    pub trial: Trial,
    pub origin: String,
    /// With the reference and the checker.
    pub took: Duration,
}

impl<'a> Stress<'a> {
    pub fn new(
        bench: &'a Bench<'a>,
        entry: &'a Entry,
        examiner: &'a Examiner,
        seed: u64,
        duration: Duration,
    ) -> Result<Self> {
        let feed = Feed::required(bench, &entry.problem, seed)?;
        // Waiting for a brute force must leave most of the time for inputs that it can manage.
        let patience = (examiner.limits.time * 2).min(duration / 4).max(Duration::from_millis(500));
        let reference = if examiner.needs_answers() { bench.reference(&entry.problem)? } else { None };
        Ok(Self {
            bench,
            entry,
            examiner,
            feed,
            oracle: reference.map(|reference| Oracle::new(reference, patience)),
            duration,
            really_waits: AtomicBool::new(false),
        })
    }

    pub fn run(&self, shrink_for: Duration) -> Result<Outcome> {
        (self.bench.listener)(Event::Stage("trying generated inputs", None));
        let (started, tally, objection) = (Instant::now(), Mutex::new(Tally::default()), OnceLock::new());
        let found = self.first_failure(usize::MAX, |runner, index, stop| {
            let is_owed = index < Portfolio::FULL_SIZE_REACHED && !self.feed.has_generator();
            if started.elapsed() > self.duration * if is_owed { OVERTIME_FOR_FULL_SIZE } else { 1 } && index > 0 {
                return Ok(Step::End);
            }
            let Some(fed) = self.feed.input(runner, index, Portfolio::input, stop)? else { return Ok(Step::Next) };
            let test = self.test_of(fed.text)?;
            if let Some(why) = self.feed.objection(runner, &test.input)? {
                locked(&tally).invalid += 1;
                objection.get_or_init(|| format!("{why} (from {})", fed.origin));
                return Ok(Step::Next);
            }
            let judged = self.judge(runner, test, fed.origin, stop)?;
            self.count(&mut locked(&tally), &judged);
            Ok(if judged.trial.verdict.is_failure() { Step::Found(Box::new(judged)) } else { Step::Next })
        })?;
        let excuse = self.oracle.as_ref().and_then(Oracle::excuse).unwrap_or_default();
        let tally = Tally { elapsed: started.elapsed(), excuse, ..locked(&tally).clone() };
        if tally.runs == 0 {
            return Err(Fault::new(format!(
                "no valid input was generated: {}",
                objection.get().map_or("none could be drawn in time", String::as_str)
            )));
        }
        let failure = found.map(|(index, judged)| self.conclude(index, judged, shrink_for)).transpose()?;
        Ok(Outcome { seed: self.feed.seed, tally, failure, objection: objection.into_inner() })
    }

    /// The failure with the lowest index, so that the number of workers does not matter.
    pub(super) fn first_failure(
        &self,
        count: usize,
        step: impl Fn(&mut Runner, usize, Stop) -> Result<Step> + Sync,
    ) -> Result<Option<(usize, Judged)>> {
        let (lowest, found) = (AtomicUsize::new(usize::MAX), Mutex::new(Vec::new()));
        self.bench.pool.each(count, |runner, index| {
            match step(runner, index, &|| lowest.load(Relaxed) < index)? {
                Step::Next => return Ok(true),
                Step::End => {}
                Step::Found(judged) => {
                    lowest.fetch_min(index, Relaxed);
                    locked(&found).push((index, *judged));
                }
            }
            Ok(false)
        })?;
        Ok(locked(&found).drain(..).min_by_key(|(index, _)| *index))
    }

    pub(super) fn test_of(&self, text: Vec<u8>) -> Result<Test> {
        if self.feed.has_generator() {
            self.examiner.typed(&text, "the generator's output".as_ref())
        } else {
            Ok(Test::of(text))
        }
    }

    pub(super) fn judge(&self, runner: &mut Runner, mut test: Test, origin: String, stop: Stop) -> Result<Judged> {
        let started = Instant::now();
        let mut trial = self.bench.examine_in_a_crowd(runner, self.examiner, &test, &self.really_waits, stop)?;
        if let Some(oracle) = self.oracle.as_ref().filter(|_| trial.verdict == Verdict::Ac) {
            test.answer =
                self.bench.pool.beside_others(|| oracle.answer_if_quick(runner, &test, stop))?.map(Bytes::Owned);
            if test.answer.is_some() {
                self.examiner.judge_output(runner, &test, &mut trial)?;
            }
        }
        if trial.verdict == Verdict::Je {
            return Err(Fault::new(format!("on a generated input ({origin}), {}", trial.message.unwrap_or_default())));
        }
        Ok(Judged { test, trial, origin, took: started.elapsed() })
    }

    fn count(&self, tally: &mut Tally, judged: &Judged) {
        if judged.trial.verdict == Verdict::Skip {
            return;
        }
        let size = judged.test.input.len();
        (tally.runs, tally.largest, tally.slowest) =
            (tally.runs + 1, tally.largest.max(size), tally.slowest.max(judged.trial.usage.cpu));
        if judged.test.answer.is_some() || !self.examiner.needs_answers() {
            (tally.checked, tally.largest_checked) = (tally.checked + 1, tally.largest_checked.max(size));
        }
        (self.bench.listener)(Event::Status(format!(
            "{} so far, up to {}",
            tally.runs,
            units::size(tally.largest as u64)
        )));
    }

    fn conclude(&self, index: usize, first: Judged, shrink_for: Duration) -> Result<Failure> {
        let (first_size, deadline) = (first.test.input.len(), Instant::now() + shrink_for);
        let Judged { mut test, trial, origin, .. } = self.reduce(first, index, deadline)?;
        let shrinking_was_cut_short = Instant::now() >= deadline && self.feed.portfolio.is_some();
        if let Some(oracle) = self.oracle.as_ref().filter(|_| test.answer.is_none()) {
            test.answer = oracle.answer(&mut self.bench.pool.runner(), &test, &|| false)?.map(Bytes::Owned);
        }
        let mut result = CaseResult::of(&trial, Some(self.examiner.evidence(&trial, &test)));
        self.bench.explain_crash(self.entry, &test, &mut result, &|| false)?;
        let is_from_a_generator = self.feed.has_generator();
        Ok(Failure { test, result, origin, is_from_a_generator, first_size, shrinking_was_cut_short })
    }
}

pub(super) enum Step {
    Next,
    End,
    Found(Box<Judged>),
}
