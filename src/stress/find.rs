//! Runs a solution on generated inputs until one fails or time is up, and then on the boundaries.

use super::Tally;
use crate::input::{Boundary, Slot};
use crate::model::{Fault, Result, locked};
use crate::process::Stop;
use crate::proof::Scrutiny;
use crate::search::{Evaluator, Flow, Judged, Observation, Proposal, Task};
use crate::suite::{Event, Status};
use crate::verdict::Runner;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Drawing the boundaries may take as long again as the search, and at least this long.
const LEAST_TIME_TO_DRAW_BOUNDARIES: Duration = Duration::from_secs(2);
/// Small inputs find most bugs, and a few slow large ones can take the whole search. So one that ends with fewer
/// inputs than this goes on with small ones, until those have had one part in so many of its time.
const ENOUGH_INPUTS: usize = 500;
const PARTS_OF_THE_TIME: u32 = 4;

/// How far the scheduled inputs got.
struct Progress {
    next_index: usize,
    time_on_small_inputs: Duration,
}

/// The objective: the failure with the lowest index.
#[derive(Default)]
pub(super) struct FirstFailure(Mutex<Option<(usize, Box<Judged>)>>);

impl FirstFailure {
    pub fn offer(&self, index: usize, judged: Box<Judged>) -> Flow {
        let mut first = locked(&self.0);
        if first.as_ref().is_none_or(|(lowest, _)| index < *lowest) {
            *first = Some((index, judged));
        }
        Flow::Enough
    }

    pub fn take(&self) -> Option<(usize, Box<Judged>)> {
        locked(&self.0).take()
    }
}

pub(super) struct Finder<'a> {
    evaluator: &'a Evaluator<'a>,
    search_for: Duration,
    tally: Mutex<Tally>,
    shapes_reached: Mutex<BTreeSet<usize>>,
    first_failure: FirstFailure,
    /// It does not end the search.
    first_warning: FirstFailure,
}

pub(super) struct Search {
    /// The failure, else a warning, and its index in the schedule.
    pub found: Option<(usize, Box<Judged>)>,
    pub tally: Tally,
}

impl<'a> Finder<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, search_for: Duration) -> Self {
        let (tally, shapes_reached) = (Mutex::default(), Mutex::default());
        Self {
            evaluator,
            search_for,
            tally,
            shapes_reached,
            first_failure: FirstFailure::default(),
            first_warning: FirstFailure::default(),
        }
    }

    pub fn find(&self) -> Result<Search> {
        (self.evaluator.harness.listener)(Event::Stage("trying generated inputs", None));
        let started = Instant::now();
        let progress = self.try_scheduled_inputs(started + self.search_for)?;
        let mut found = self.first_failure.take();
        if found.is_none() {
            self.try_more_small_inputs(progress)?;
            found = self.first_failure.take();
        }
        let schedule = self.evaluator.source.schedule_in_use();
        if let Some(schedule) = schedule.filter(|_| found.is_none()) {
            self.try_boundaries(&schedule.boundaries())?;
            found = self.first_failure.take();
        }
        let mut tally = Tally { elapsed: started.elapsed(), ..locked(&self.tally).clone() };
        if let Some(schedule) = schedule.filter(|schedule| schedule.shape_count() > 1) {
            tally.shapes = schedule.shape_count();
            tally.shapes_not_reached = tally.shapes - locked(&self.shapes_reached).range(..tally.shapes).count();
        }
        if tally.runs == 0 {
            let why = match &tally.first_objection {
                Some((objection, origin)) => format!("{objection} (from {origin})"),
                _ if tally.declined > 0 => "the reference declined every one".to_owned(),
                None => match self.evaluator.source.unbuilt() {
                    [first, ..] => first.to_string(),
                    [] => "none could be drawn in time".to_owned(),
                },
            };
            return Err(Fault::new(format!("no valid input was generated: {why}")));
        }
        Ok(Search { found: found.or_else(|| self.first_warning.take()), tally })
    }

    /// A run that is under way at the deadline goes on, since it may be the one that never ends.
    fn try_scheduled_inputs(&self, deadline: Instant) -> Result<Progress> {
        let source = self.evaluator.source;
        let (next_index, time_on_small_inputs) = (AtomicUsize::new(0), Mutex::new(Duration::ZERO));
        let propose = |runner: &mut Runner, index: usize, stop: Stop| {
            let is_late = || index >= source.owed() && Instant::now() > deadline;
            if is_late() || !source.has_candidate(index) {
                return Ok(Proposal::Done);
            }
            next_index.fetch_max(index + 1, Relaxed);
            Ok(source.candidate(runner, index, &|| stop() || is_late())?.into())
        };
        self.evaluator.search(Task::Verdict(Scrutiny::InTurn(0)), &|| false, propose, |index, observation| {
            let shape = match source.slot(index) {
                Some(Slot::FullSize(shape)) => Some(shape),
                _ => None,
            };
            if let (true, Observation::Judged(judged)) = (source.is_small(index), &observation) {
                *locked(&time_on_small_inputs) += judged.took;
            }
            self.observe(index, observation, shape)
        })?;
        let time_on_small_inputs = *locked(&time_on_small_inputs);
        Ok(Progress { next_index: next_index.into_inner(), time_on_small_inputs })
    }

    fn try_more_small_inputs(&self, Progress { next_index, time_on_small_inputs }: Progress) -> Result<()> {
        let source = self.evaluator.source;
        let deadline = Instant::now() + (self.search_for / PARTS_OF_THE_TIME).saturating_sub(time_on_small_inputs);
        let is_late = || Instant::now() >= deadline;
        let propose = |runner: &mut Runner, offset: usize, stop: Stop| {
            let index = next_index + offset;
            if is_late() || !source.has_candidate(index) || locked(&self.tally).runs >= ENOUGH_INPUTS {
                return Ok(Proposal::Done);
            }
            if !source.is_small(index) {
                return Ok(Proposal::Nothing);
            }
            Ok(source.candidate(runner, index, &|| stop() || is_late())?.into())
        };
        self.evaluator.search(Task::Verdict(Scrutiny::InTurn(next_index)), &|| false, propose, |offset, observation| {
            self.observe(next_index + offset, observation, None)
        })
    }

    /// These run however slow the solution is. Only the time to draw them is bounded.
    fn try_boundaries(&self, boundaries: &[Boundary]) -> Result<()> {
        let time_to_draw = Mutex::new(self.search_for.max(LEAST_TIME_TO_DRAW_BOUNDARIES));
        let propose = |_: &mut Runner, index: usize, stop: Stop| {
            let (started, time_left) = (Instant::now(), *locked(&time_to_draw));
            let Some(boundary) = boundaries.get(index).filter(|_| !time_left.is_zero()) else {
                return Ok(Proposal::Done);
            };
            let is_unwanted = || stop() || started.elapsed() > time_left;
            let candidate = self.evaluator.source.by_recipe(boundary.recipe.clone(), &is_unwanted);
            let mut time_to_draw = locked(&time_to_draw);
            *time_to_draw = time_left.saturating_sub(started.elapsed()).min(*time_to_draw);
            Ok(candidate.into())
        };
        let reached = Mutex::new(BTreeSet::new());
        self.evaluator.search(Task::Verdict(Scrutiny::All), &|| false, propose, |index, observation| {
            if matches!(observation, Observation::Judged(_)) {
                locked(&reached).insert(index);
            }
            self.observe(index, observation, boundaries[index].shape)
        })?;
        let missed = boundaries.iter().enumerate().filter(|(index, _)| !locked(&reached).contains(index));
        locked(&self.tally).boundaries_not_reached = missed.map(|(_, boundary)| boundary.name.clone()).collect();
        Ok(())
    }

    /// `shape` is the number of the full-size shape that the input has, if any.
    fn observe(&self, index: usize, observation: Observation, shape: Option<usize>) -> Flow {
        let mut tally = locked(&self.tally);
        tally.count(&observation);
        let status = Status::Tried { inputs: tally.runs, largest_bytes: tally.largest };
        (self.evaluator.harness.listener)(Event::Status(status));
        let Observation::Judged(judged) = observation else { return Flow::GoOn };
        locked(&self.shapes_reached).extend(shape);
        match judged.trial.outcome.cause() {
            Some(cause) if cause.only_warns() => {
                self.first_warning.offer(index, judged);
                Flow::GoOn
            }
            Some(_) => self.first_failure.offer(index, judged),
            None => Flow::GoOn,
        }
    }
}
