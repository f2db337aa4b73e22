//! Times a solution on its worst shape at growing sizes, and never waits for a slow run.

use super::search::no_valid_input;
use super::{Fit, Found, Measurer, Point, Timing, is_wrong};
use crate::input::{Generated, Portfolio};
use crate::model::{Result, Verdict, locked};
use crate::suite::{CaseResult, Event, Feed};
use crate::verdict::{Examiner, Patience, Runner, Test};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

const TIME_FOR_CHOOSING_A_SHAPE: Duration = Duration::from_millis(1500);
/// Shapes are compared at a size where the first ones take this long.
const TELLING_SECONDS: f64 = 0.015;
const LAST_POINT_SECONDS: f64 = 0.25;
const SMALLEST_SIZE: f64 = 16.0;
/// The factors between sizes, before and after time stands out from start-up.
const LONG_STEP: f64 = 3.0;
const SHORT_STEP: f64 = 1.5;
/// The small sizes say least about the limit.
const POINTS_FITTED: usize = 8;

#[derive(Debug, Clone)]
pub struct Growth {
    /// The input at full size, in words.
    pub shape: String,
    pub startup: Duration,
    pub points: Vec<Point>,
    pub full_size: f64,
    pub fit: std::result::Result<Fit, String>,
    /// The sizes at which the time limit is crossed, in words.
    pub crossing: Option<String>,
    /// A run below full size had to be ended.
    pub has_timed_out: bool,
    /// There is neither a fit nor a run at full size.
    pub is_inconclusive: bool,
}

impl Growth {
    /// The seconds at full size, start-up included: the lowest, the likely and the highest.
    pub fn predicted(&self) -> Option<[f64; 3]> {
        let fit = self.fit.as_ref().ok()?;
        Some([-1.0, 0.0, 1.0].map(|shift| fit.seconds_at(self.full_size, shift) + self.startup.as_secs_f64()))
    }
}

struct Ladder<'a> {
    examiner: &'a Examiner,
    feed: &'a Feed,
    portfolio: &'a Portfolio,
    startup: f64,
    crash: OnceLock<Found>,
}

impl Measurer<'_> {
    /// `worst` is the input that a search has found, if there was one. The inner error is a crash on the way.
    pub fn growth(
        &self,
        examiner: &Examiner,
        feed: &Feed,
        portfolio: &Portfolio,
        worst: Option<&Generated>,
    ) -> Result<std::result::Result<Growth, Found>> {
        (self.bench.listener)(Event::Stage("timing growing sizes", None));
        let tiniest = portfolio.small(0).ok_or_else(|| no_valid_input(examiner))?;
        let mut ladder = Ladder { examiner, feed, portfolio, startup: 0.0, crash: OnceLock::new() };
        ladder.startup =
            ladder.least_of(&mut self.bench.pool.runner(), &tiniest, 7, examiner.limits.time)?.unwrap_or(0.0);
        let full = worst.cloned().map_or_else(|| self.worst_shape(&ladder), Ok)?;
        let growth = self.climb(&ladder, &full)?;
        Ok(ladder.crash.into_inner().map_or(Ok(growth), Err))
    }

    fn climb(&self, ladder: &Ladder, full: &Generated) -> Result<Growth> {
        let Ladder { examiner, portfolio, .. } = *ladder;
        let (full_size, runner) = (portfolio.measure(&full.input), &mut *self.bench.pool.runner());
        let noise = (ladder.startup * 0.25).max(0.0006);
        let (mut points, mut size, mut stopped_by) = (Vec::<Point>::new(), SMALLEST_SIZE.min(full_size), None);
        let at_size = &ladder.sizer(full);
        while let Some(generated) = at_size(size) {
            let measured = portfolio.measure(&generated.input);
            if points.last().is_none_or(|last| measured > last.size) {
                let runs = if points.last().is_some_and(|last| last.seconds > LAST_POINT_SECONDS / 4.0) {
                    2
                } else if points.is_empty() {
                    3
                } else {
                    5
                };
                match ladder.least_of(runner, &generated, runs, examiner.limits.time)? {
                    Ok(seconds) if seconds > noise => points.push(Point { size: measured, seconds }),
                    Ok(_) => points.clear(),
                    Err(verdict) => stopped_by = Some((verdict, portfolio.form.sizes_in_words(&generated.input))),
                }
            }
            let is_enough = points.last().is_some_and(|last| last.seconds > LAST_POINT_SECONDS && points.len() >= 5);
            if size >= full_size || is_enough || stopped_by.is_some() {
                break;
            }
            // The last steps are short too, or a fast solution would leave too few points.
            size = (size
                * if points.is_empty() && size * LONG_STEP * 8.0 < full_size { LONG_STEP } else { SHORT_STEP })
            .min(full_size);
        }
        points.drain(..points.len().saturating_sub(POINTS_FITTED));
        let fit = Fit::of(&points).map_err(|why| {
            stopped_by
                .as_ref()
                .map_or(why.to_owned(), |(verdict, sizes)| format!("{} already at {sizes}", verdict.in_words()))
        });
        let crossed_at = fit
            .as_ref()
            .ok()
            .map(|fit| fit.size_taking(examiner.limits.time.as_secs_f64() - ladder.startup))
            .filter(|size| *size < full_size);
        Ok(Growth {
            shape: portfolio.form.in_words(full),
            startup: Duration::from_secs_f64(ladder.startup),
            crossing: crossed_at.and_then(at_size).map(|generated| portfolio.form.sizes_in_words(&generated.input)),
            is_inconclusive: fit.is_err() && (size < full_size || stopped_by.is_some()),
            has_timed_out: stopped_by.is_some_and(|(verdict, _)| matches!(verdict, Verdict::Tle | Verdict::Mle)),
            points,
            full_size,
            fit,
        })
    }

    fn worst_shape(&self, ladder: &Ladder) -> Result<Generated> {
        let (portfolio, cutoff) = (ladder.portfolio, Duration::from_secs_f64(ladder.startup + 10.0 * TELLING_SECONDS));
        let plans = portfolio.starting_plans();
        let seconds = |runner: &mut Runner, generated: Option<Generated>| -> Result<f64> {
            generated.map_or(Ok(0.0), |generated| {
                Ok(ladder
                    .least_of(runner, &generated, 1, cutoff)?
                    .unwrap_or_else(|verdict| if verdict == Verdict::Tle { f64::MAX } else { 0.0 }))
            })
        };
        let firsts: Vec<_> = plans.iter().take(2).filter_map(|plan| portfolio.follow(plan)).collect();
        let mut share = 1.0 / 256.0;
        while share < 1.0
            && self
                .bench
                .pool
                .map(&firsts, |runner, full| seconds(runner, portfolio.scaled(full, share)))?
                .iter()
                .all(|time| *time < TELLING_SECONDS)
        {
            share *= 2.0;
        }
        let (started, worst) = (Instant::now(), Mutex::new(None::<(f64, Generated)>));
        self.bench.pool.each(plans.len(), |runner, index| {
            let Some(full) = portfolio.follow(&plans[index]) else { return Ok(true) };
            let time = seconds(runner, if share < 1.0 { portfolio.scaled(&full, share) } else { Some(full.clone()) })?;
            let mut worst = locked(&worst);
            if worst.as_ref().is_none_or(|(known, _)| time > *known) {
                *worst = Some((time, full));
            }
            Ok(started.elapsed() < TIME_FOR_CHOOSING_A_SHAPE && time < f64::MAX)
        })?;
        locked(&worst).take().map(|(_, full)| full).ok_or_else(|| no_valid_input(ladder.examiner))
    }
}

impl Ladder<'_> {
    /// The least of several runs, which is the one least disturbed; or the verdict that ended one.
    fn least_of(
        &self,
        runner: &mut Runner,
        generated: &Generated,
        runs: usize,
        cutoff: Duration,
    ) -> Result<std::result::Result<f64, Verdict>> {
        let (test, mut least) = (Test::of(generated.input.text.clone()), f64::MAX);
        for _ in 0..runs {
            let trial =
                self.examiner.examine(runner, &test, Patience { cutoff, checks_late_answers: false }, &|| false)?;
            if is_wrong(trial.verdict) && self.feed.validators_objection(runner, &test.input)?.is_none() {
                self.crash.get_or_init(|| Found {
                    generated: generated.clone(),
                    words: self.portfolio.form.in_words(generated),
                    test: Test::of(generated.input.text.clone()),
                    timing: Timing::new(trial.usage, false),
                    result: CaseResult::of(&trial, Some(self.examiner.evidence(&trial, &test))),
                });
            }
            if trial.verdict != Verdict::Ac {
                return Ok(Err(trial.verdict));
            }
            least = least.min(trial.usage.cpu.as_secs_f64());
        }
        Ok(Ok(least - self.startup))
    }

    /// Makes inputs like `full` of about a given size. Halving a grid's sides quarters its size.
    fn sizer(&self, full: &Generated) -> impl Fn(f64) -> Option<Generated> {
        let full_size = self.portfolio.measure(&full.input);
        let half_size =
            self.portfolio.scaled(full, 0.5).map_or(full_size / 2.0, |half| self.portfolio.measure(&half.input));
        let dimensions = (full_size / half_size).log2().max(0.5);
        move |size| {
            if size < full_size {
                self.portfolio.scaled(full, (size / full_size).powf(1.0 / dimensions))
            } else {
                Some(full.clone())
            }
        }
    }
}
