//! The stress run that `stress` and `submit` share, with the saving of what it finds.

use super::context::Job;
use super::saving;
use crate::model::{Entry, Fault, Result};
use crate::report::detail;
use crate::report::stress::{self, Saved};
use crate::report::style::command_line;
use crate::stress::{Failure, Outcome, Stress, Tally};
use crate::suite::Excuse;
use crate::verdict::Examiner;
use crate::workspace::files;
use std::time::Duration;

#[derive(clap::Args, Clone, Copy)]
pub struct Shrinking {
    /// How long a failing input is shrunk at most
    #[arg(long, value_name = "TIME", default_value = "8s", value_parser = crate::model::units::parse_time)]
    shrink_for: Duration,
    /// Do not add a failing input to the problem's cases
    #[arg(long)]
    no_save: bool,
}

/// Shows the failure, if there is one.
pub fn stress(
    job: &mut Job,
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
        note_unchecked_answers(job, &outcome.tally);
        return Ok((outcome, None));
    };
    let saved = save(job, entry, examiner, failure, !shrinking.no_save)?;
    job.console.say(&stress::failure(&entry.solution.name, &outcome, failure, &saved));
    Ok((outcome, Some(saved)))
}

fn note_unchecked_answers(job: &mut Job, tally: &Tally) {
    let findings = &mut job.plan.findings;
    if tally.checked == 0 && matches!(tally.excuse, Excuse::Failed(_)) {
        let cure = "mend it, or the description if the inputs are not valid";
        findings.faults.push(Fault::new(format!("no answer was checked, since {}; {cure}", tally.excuse)));
    } else if tally.checked < tally.runs {
        findings.gaps.push(stress::evidence(tally));
        // For people, the summary says it.
        if job.console.is_json() {
            job.console.notice(stress::evidence(tally));
        }
    }
}

fn save(job: &Job, entry: &Entry, examiner: &Examiner, failure: &Failure, as_a_case: bool) -> Result<Saved> {
    let name = format!("stress/{}", failure.result.verdict.code().to_lowercase());
    let (kept, flags) =
        (saving::keep(job, examiner, &failure.test, as_a_case.then_some(&name))?, &job.context.repeat_flags);
    let on_standard_input = || {
        let command = command_line(detail::naming_words("try", entry).iter().chain(flags).map(String::as_str));
        format!("{command} < {}", command_line([files::as_typed_here(&kept.input).as_str()]))
    };
    let again = kept.case.as_ref().map_or_else(on_standard_input, |case| detail::again(entry, case, flags));
    Ok(Saved {
        input: job.workspace.label(&kept.input),
        expected: kept.answer.map(|path| job.workspace.label(&path)),
        case: kept.case,
        again,
    })
}
