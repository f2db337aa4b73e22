//! Where candidates come from, the description or the problem's generator, and which are valid.

use crate::compile::Program;
use crate::input::{Description, Generated, InputRecipe, InputSchedule, Mistake, Slot};
use crate::model::{DescriptionText, Fault, Problem, ProblemId, Protocol, Result, Source};
use crate::process::{Stop, interrupt};
use crate::suite::Harness;
use crate::verdict::{Runner, generate_input, validate_input};
use crate::workspace::PROBLEM_FILE;
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How often the wait for a large input asks whether that is still wanted.
const STOP_POLL: Duration = Duration::from_millis(15);

pub struct InputSource {
    schedule: Option<Arc<InputSchedule>>,
    generator: Option<Program>,
    validators: Vec<Program>,
    validator_args: Vec<String>,
    protocol: Protocol,
    pub seed: u64,
}

/// An input that may or may not be valid.
pub struct Candidate {
    pub text: Vec<u8>,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub enum Origin {
    /// `summary` names its sizes and shapes.
    Description {
        recipe: InputRecipe,
        summary: String,
    },
    Generator {
        seed: u64,
    },
}

impl Origin {
    pub(super) fn is_a_programs_output(&self) -> bool {
        matches!(self, Self::Generator { .. })
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Description { summary, .. } => out.write_str(summary),
            Self::Generator { seed } => write!(out, "the generator's seed {seed}"),
        }
    }
}

impl Candidate {
    pub fn described(description: &Description, generated: Generated) -> Self {
        let summary = description.in_words(&generated);
        Self { text: generated.input.text, origin: Origin::Description { recipe: generated.recipe, summary } }
    }
}

impl InputSource {
    /// Reads the description, and builds the generator and the validators.
    pub fn open(harness: &Harness, runner: &mut Runner, problem: &Problem, seed: u64) -> Result<Self> {
        let rules = &problem.rules;
        let schedule = Self::schedule_of(problem, seed)?.map(Arc::new);
        let mut build = |role, source: &Result<Source>| harness.tool(&mut runner.tools, role, &source.clone()?);
        Ok(Self {
            schedule,
            generator: rules.generator.as_ref().map(|source| build("generator", source)).transpose()?,
            validators: rules.validators.iter().map(|source| build("validator", source)).collect::<Result<_>>()?,
            validator_args: rules.validator_args.clone(),
            protocol: rules.protocol,
            seed,
        })
    }

    pub fn schedule_of(problem: &Problem, seed: u64) -> Result<Option<InputSchedule>> {
        let Some(written) = &problem.rules.description else { return Ok(None) };
        let description = Description::parse(&written.text, problem.rules.interface.is_function());
        let schedule = description.and_then(|description| InputSchedule::new(description, seed));
        schedule.map(Some).map_err(|mistake| with_caret(written, &mistake))
    }

    pub fn exists_for(problem: &Problem) -> bool {
        problem.rules.description.is_some() || problem.rules.generator.is_some()
    }

    /// Refuses a problem that says nothing about its inputs.
    pub fn require(problem: &Problem) -> Result<()> {
        if Self::exists_for(problem) {
            return Ok(());
        }
        if problem.id == ProblemId::nowhere() {
            return Err(Fault::new(
                "nothing says what an input looks like; add --page FILE, -d FOLDER with samples, \
                 --input 'n: 1..100' or --generator FILE",
            ));
        }
        let mut fault = Self::lacks_description(problem);
        fault.message += ". A program can stand in for one: --generator FILE";
        Err(fault)
    }

    pub fn lacks_description(problem: &Problem) -> Fault {
        let file = problem.own_folder.as_ref().map_or(PROBLEM_FILE.into(), |folder| folder.join(PROBLEM_FILE));
        Fault::new(format!(
            "{} has no input description; add one to {}, such as\n\n    input = '''\n    n: 1..2e5\n    \
             a: array(n, -1e9..1e9)\n    '''\n\n`judge help stress` lists the forms",
            problem.name,
            file.display()
        ))
    }

    pub fn schedule(&self) -> Option<&InputSchedule> {
        self.schedule.as_deref()
    }

    /// The schedule, unless a generator stands in its place.
    pub fn schedule_in_use(&self) -> Option<&InputSchedule> {
        self.schedule().filter(|_| !self.has_generator())
    }

    pub fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub fn can_validate(&self) -> bool {
        self.schedule.is_some() || !self.validators.is_empty()
    }

    /// Candidate number `index`: the generator's where there is one, else the schedule's.
    pub fn candidate(&self, runner: &mut Runner, index: usize, stop: Stop) -> Result<Option<Candidate>> {
        match self.schedule_in_use() {
            Some(schedule) => Ok(self.in_slot(schedule.slot(index), stop)),
            None => self.generated(runner, index, stop),
        }
    }

    /// What the generator prints for the seed that is `index` past the first.
    pub fn generated(&self, runner: &mut Runner, index: usize, stop: Stop) -> Result<Option<Candidate>> {
        let Some(generator) = &self.generator else { return Ok(None) };
        let seed = self.seed.wrapping_add(index as u64);
        let text = generate_input(&mut runner.tools, generator, seed, stop)?;
        Ok(text.map(|text| Candidate { text, origin: Origin::Generator { seed } }))
    }

    pub fn in_slot(&self, slot: Slot, stop: Stop) -> Option<Candidate> {
        if slot.is_large() {
            return self.draw_unless_stopped(move |schedule| schedule.draw(slot), stop);
        }
        let schedule = self.schedule()?;
        schedule.draw(slot).map(|generated| Candidate::described(&schedule.description, generated))
    }

    pub fn by_recipe(&self, recipe: InputRecipe, stop: Stop) -> Option<Candidate> {
        self.draw_unless_stopped(move |schedule| schedule.follow(&recipe), stop)
    }

    /// A huge input takes seconds to draw, so that is done on a thread which can be left behind.
    fn draw_unless_stopped(
        &self,
        draw: impl FnOnce(&InputSchedule) -> Option<Generated> + Send + 'static,
        stop: Stop,
    ) -> Option<Candidate> {
        let (schedule, (deliver, delivery)) = (self.schedule.clone()?, mpsc::channel());
        std::thread::spawn(move || {
            let candidate = draw(&schedule).map(|generated| Candidate::described(&schedule.description, generated));
            // Nobody may be waiting any more.
            let _ = deliver.send(candidate);
        });
        loop {
            match delivery.recv_timeout(STOP_POLL) {
                Err(mpsc::RecvTimeoutError::Timeout) if !stop() && !interrupt::requested() => {}
                delivered => return delivered.ok().flatten(),
            }
        }
    }

    /// What is wrong with a candidate's input. The description's own have been read against it already.
    pub(super) fn objection(&self, runner: &mut Runner, input: &[u8], origin: &Origin) -> Result<Option<String>> {
        if let (Some(schedule), Origin::Generator { .. }) = (self.schedule(), origin)
            && let Err(Mistake { line, column, message }) = schedule.description.read(input)
        {
            return Ok(Some(format!("line {line}, column {column}: {message}")));
        }
        self.validators_objection(runner, input, &[])
    }

    pub fn validators_objection(
        &self,
        runner: &mut Runner,
        input: &[u8],
        more_arguments: &[String],
    ) -> Result<Option<String>> {
        let arguments = [&self.validator_args, more_arguments].concat();
        for validator in &self.validators {
            if let Some(objection) = validate_input(&mut runner.tools, validator, self.protocol, &arguments, input)? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }
}

fn with_caret(written: &DescriptionText, mistake: &Mistake) -> Fault {
    let line = written.text.lines().nth(mistake.line - 1).unwrap_or_default().replace('\t', " ");
    let before: String = line.chars().take(mistake.column - 1).collect();
    let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
    let message = format!("column {}: {}\n    {line}\n    {indent}^", mistake.column, mistake.message);
    Fault::in_file(written.file.as_deref().unwrap_or("--input".as_ref()), message)
        .on_line(written.first_line + mistake.line - 1)
}
