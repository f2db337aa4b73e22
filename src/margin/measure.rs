//! Times a solution's slowest cases again, alone and repeatedly.

use super::{Margin, TimedCase, Timing};
use crate::model::{Result, Verdict, units};
use crate::process::Bounds;
use crate::suite::{Bench, CaseResult, Event, SolutionReport};
use crate::verdict::{Examiner, Patience, Test, Timeout, Trial};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

/// A slow solution runs on to this many times the limit, to learn by how much it is over.
pub const RUNS_ON_TO: f64 = 3.0;
const MOST_CASES_TIMED: usize = 3;
/// A case below this share of the slowest one's time will not turn out to be the slowest.
const CONTENDER_SHARE: f64 = 0.7;
/// Longer runs gain nothing from a warm-up of their own: the pass over all cases was one.
const WARM_UP_BELOW: Duration = Duration::from_millis(500);

pub struct Measurer<'a> {
    pub bench: &'a Bench<'a>,
    most_runs: usize,
    startups: RefCell<HashMap<(String, bool), Option<Duration>>>,
}

/// A failure that is about the answer or a crash, and not about a limit.
pub fn is_wrong(verdict: Verdict) -> bool {
    verdict.is_failure() && !matches!(verdict, Verdict::Tle | Verdict::Mle)
}

fn was_ended(trial_timeout: Option<Timeout>) -> bool {
    matches!(trial_timeout, Some(Timeout::CutOff | Timeout::Wall))
}

impl<'a> Measurer<'a> {
    pub fn new(bench: &'a Bench<'a>, most_runs: usize) -> Self {
        Self { bench, most_runs, startups: RefCell::default() }
    }

    /// Replaces the figures of the cases that it times. A wrong solution has no margin.
    pub fn measure(&self, report: &mut SolutionReport) -> Result<Option<Margin>> {
        let Ok(examiner) = report.examiner.clone() else { return Ok(None) };
        let mut order: Vec<_> = report
            .results
            .iter()
            .enumerate()
            .filter_map(|(index, result)| Some((index, result.usage?, result.timeout)))
            .collect();
        order.sort_by_key(|(_, usage, timeout)| Reverse((was_ended(*timeout), usage.cpu)));
        let mut slowest: Vec<TimedCase> = Vec::new();
        for (rank, &(index, usage, timeout)) in order.iter().enumerate() {
            let is_contender = rank < MOST_CASES_TIMED && usage.cpu >= order[0].1.cpu.mul_f64(CONTENDER_SHARE);
            let is_over =
                slowest.iter().any(|case| case.timing.is_cut_off || case.timing.spread().0 > examiner.limits.time);
            if is_over
                || report.results.iter().any(|result| is_wrong(result.verdict))
                || !(is_contender || timeout.is_some())
            {
                break;
            }
            let case = &examiner.problem.cases[index];
            let mut timing = Timing::new(usage, was_ended(timeout));
            if !timing.is_cut_off && report.results[index].verdict != Verdict::Mle {
                (self.bench.listener)(Event::Stage(
                    &format!("timing {} on {}", report.entry.solution.name, case.name),
                    None,
                ));
                (timing, report.results[index]) = self.time(&examiner, &examiner.read(case)?, usage.cpu)?;
            }
            slowest.push(TimedCase { name: case.name.clone(), timing });
        }
        if report.results.iter().any(|result| is_wrong(result.verdict)) {
            // A wrong answer must not hide behind an earlier case that was only late.
            report
                .results
                .iter_mut()
                .filter(|result| result.verdict == Verdict::Tle)
                .for_each(|late| late.verdict = Verdict::Skip);
            return Ok(None);
        }
        slowest.sort_by_key(|case| Reverse((case.timing.is_cut_off, case.timing.median())));
        let used = report
            .cases()
            .filter_map(|(case, result)| Some((result.verdict == Verdict::Mle, result.usage?.memory, &case.name)));
        let Some((is_out_of_memory, memory, hungriest_case)) = used.max() else { return Ok(None) };
        Ok(Some(Margin {
            slowest,
            hungriest_case: hungriest_case.clone(),
            memory,
            is_out_of_memory,
            startup: self.startup(report, &examiner)?,
            limits: examiner.limits,
            safe: examiner.problem.rules.safe,
            searched: Vec::new(),
            growth: None,
        }))
    }

    /// The timing, and the result that it amounts to. `estimate` is what one run is thought to take.
    pub fn time(&self, examiner: &Examiner, test: &Test, estimate: Duration) -> Result<(Timing, CaseResult)> {
        let runner = &mut self.bench.pool.runner();
        let patience = Patience { checks_late_answers: true, ..examiner.patience(RUNS_ON_TO) };
        let mut run = || examiner.examine(runner, test, patience, &|| false);
        let is_final =
            |trial: &Trial| trial.verdict.is_failure() && (trial.verdict != Verdict::Tle || was_ended(trial.timeout));
        let mut trial = run()?;
        if estimate < WARM_UP_BELOW && !is_final(&trial) {
            trial = run()?;
        }
        let mut timing = Timing::new(trial.usage, was_ended(trial.timeout));
        let limit = examiner.limits.time;
        while !is_final(&trial)
            && timing.runs() < self.most_runs
            && !timing.is_steady(limit, examiner.problem.rules.safe.time)
        {
            trial = run()?;
            timing.add(trial.usage);
        }
        let mut result = CaseResult::of(&trial, Some(examiner.evidence(&trial, test)));
        if !is_final(&trial) {
            let is_late = timing.median() > limit;
            let late = format!("right, but {} over", units::percent(timing.median().div_duration_f64(limit) - 1.0));
            result.verdict = if is_late { Verdict::Tle } else { Verdict::Ac };
            (result.usage, result.message, result.timeout) =
                (Some(timing.typical()), is_late.then_some(late), is_late.then_some(Timeout::Finished));
        }
        Ok((timing, result))
    }

    fn startup(&self, report: &SolutionReport, examiner: &Examiner) -> Result<Option<Duration>> {
        let Some(language) = report.entry.solution.language() else { return Ok(None) };
        let key = (language.name.clone(), examiner.problem.rules.function.is_some());
        if let Some(known) = self.startups.borrow().get(&key) {
            return Ok(*known);
        }
        let runner = &mut *self.bench.pool.runner();
        let mut times = Vec::new();
        if let Some(empty) = self.bench.builder.build_empty(&mut runner.tools, language, key.1) {
            let launch = empty.launch(
                Bounds {
                    memory: examiner.limits.memory,
                    stack: examiner.limits.memory,
                    ..Bounds::for_toolchain(Duration::from_secs(10))
                },
                [],
            );
            for _ in 0..3 {
                times.extend(
                    Some(runner.solution.run(&launch, b"", &|| false)?.execution)
                        .filter(|run| run.succeeded())
                        .map(|run| run.cpu),
                );
            }
        }
        Ok(*self.startups.borrow_mut().entry(key).or_insert(times.into_iter().min()))
    }
}
