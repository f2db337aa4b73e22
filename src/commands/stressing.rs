//! The stress run that `stress` and `submit` share, with the saving of what it finds.

use super::context::Job;
use crate::cache::{Key, Shelf};
use crate::model::{AtPath, Entry, Result};
use crate::report::detail;
use crate::report::stress::{self, Saved};
use crate::report::style::command_line;
use crate::stress::{Failure, Outcome, Stress};
use crate::verdict::Examiner;
use crate::workspace::store;
use std::time::Duration;

#[derive(clap::Args, Clone, Copy)]
pub struct Shrinking {
    /// How long a failing input is shrunk at most
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = crate::model::units::parse_time)]
    shrink_for: Duration,
    /// Do not add a failing input to the problem's cases
    #[arg(long)]
    no_save: bool,
}

/// Shows the failure, if there is one.
pub fn stress(
    job: &Job,
    entry: &Entry,
    examiner: &Examiner,
    seed: u64,
    duration: Duration,
    shrinking: Shrinking,
) -> Result<(Outcome, Option<Saved>)> {
    let outcome = Stress::new(job.bench, entry, examiner, seed, duration)?.run(shrinking.shrink_for)?;
    if let Some(objection) = &outcome.objection {
        job.console.notice(format!(
            "{} of the generated inputs were not valid and were left out, such as: {objection}",
            outcome.tally.invalid
        ));
    }
    let Some(failure) = &outcome.failure else {
        if outcome.tally.checked < outcome.tally.runs && job.console.is_json() {
            job.console.notice(stress::evidence(&outcome.tally));
        }
        return Ok((outcome, None));
    };
    let saved = save(job, entry, examiner, failure, !shrinking.no_save)?;
    job.console.say(&stress::failure(&entry.solution.name, &outcome, failure, &saved));
    Ok((outcome, Some(saved)))
}

fn save(job: &Job, entry: &Entry, examiner: &Examiner, failure: &Failure, as_a_case: bool) -> Result<Saved> {
    let (input, flags) = (&failure.test.input[..], &job.context.repeat_flags);
    let answer = failure.test.answer.as_deref().or((!examiner.needs_answers()).then_some(&[]));
    if let (Some(folder), Some(answer), true) = (&entry.problem.own_folder, answer, as_a_case) {
        let name = store::add_case(
            folder,
            &format!("stress/{}", failure.result.verdict.code().to_lowercase()),
            input,
            answer,
        )?;
        let [input, expected] = store::case_paths(folder, &name).map(|path| job.workspace.label(&path));
        return Ok(Saved {
            input,
            expected: Some(expected),
            again: detail::again(entry, &name, flags),
            case: Some(name),
        });
    }
    let key = Key::default().with(input).with(answer.unwrap_or(b"unknown"));
    let folder = job.cache.entry(Shelf::Inputs, &key, |folder| {
        store::case_paths(folder, "failure").iter().zip([Some(input), answer]).try_for_each(|(path, contents)| {
            contents.map_or(Ok(()), |contents| std::fs::write(path, contents).at(path))
        })
    })?;
    let [input, expected] = store::case_paths(&folder, "failure").map(|path| job.workspace.label(&path));
    let words = detail::naming_words("try", entry);
    let again = format!(
        "{} < {}",
        command_line(words.iter().chain(flags).map(String::as_str)),
        command_line([store::as_typed_here(&folder.join("failure.in")).as_str()])
    );
    Ok(Saved { input, expected: answer.map(|_| expected), case: None, again })
}
