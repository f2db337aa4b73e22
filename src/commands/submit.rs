use super::arguments::{Common, Stopping};
use super::context::{Context, Exit, Job};
use super::stressing::{self, Shrinking};
use crate::compile::Sources;
use crate::model::{Entry, Fault, Result, Source, Verdict, units};
use crate::report::json::Solutions;
use crate::report::style::{by_verdict, safe};
use crate::report::{detail, stress, table};
use crate::suite::{RunOptions, SolutionReport, StopPolicy};
use crate::workspace::store::{self, Bundle, Filed};
use crate::workspace::{expectation_in, files};
use colored::Colorize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Judge a new file as an online judge would, and file it when it is accepted
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge submit mine.cpp -p wall-break
  judge submit wall-break.py --profile boj --no-keep")]
pub struct Arguments {
    /// The solution: a file, or a folder of files
    file: PathBuf,
    /// Do not copy it to solutions/
    #[arg(long)]
    no_keep: bool,
    /// How long generated inputs are tried, where the problem has a description and a reference
    #[arg(long = "for", value_name = "TIME", default_value = "3s", value_parser = units::parse_time)]
    duration: Duration,
    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    shrinking: Shrinking,
    #[command(flatten)]
    stopping: Stopping,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    if !arguments.common.case.is_empty() || arguments.common.debug {
        return Err(Fault::new(
            "a submission is judged on every case under the real limits; for --case and --debug, use `judge run`",
        ));
    }
    let mut selection = arguments.common.selection(std::slice::from_ref(&arguments.file))?;
    selection.ignores_expectations = true;
    context.with_selection(&arguments.common, &selection, |job| submit(arguments, job))
}

fn submit(arguments: &Arguments, job: &mut Job) -> Result<Exit> {
    let entry = job.only_entry()?;
    job.keep_judgeable()?;
    let judged_code = entry.solution.source().map(Sources::gather).transpose()?;
    let verbose = arguments.common.verbose;
    let options = RunOptions {
        policy: arguments.stopping.or(StopPolicy::Never),
        keeps_all_evidence: verbose,
        ..RunOptions::default()
    };
    let mut reports = job.bench.run(std::slice::from_ref(&entry), options)?;
    job.console.say(&(table::table(&reports) + &detail::details(&reports, verbose, &job.context.repeat_flags)));
    job.audit(reports.iter());

    let report = &mut reports[0];
    refuse_skipped_cases(job, report);
    let (mut evidence, mut stressed) = (units::count(report.results.len(), "stored case"), None);
    if report.verdict() == Verdict::Ac && job.faults().is_empty() {
        job.console.say("\n");
        let generated = try_generated_inputs(job, arguments, report)?;
        evidence += &generated.0;
        stressed = generated.1;
    }
    let verdict = report.verdict();
    let (is_accepted, mut kept) = (verdict == Verdict::Ac && job.faults().is_empty(), None);
    if is_accepted {
        job.console.say(&format!("{} on {evidence}\n", "Accepted".green().bold()));
        if let Some(code) = judged_code.filter(|_| !arguments.no_keep) {
            kept = keep(job, &entry, &code)?;
        }
    } else if verdict.is_failure() {
        let refusal = by_verdict(&format!("Not accepted: {}", verdict.in_words()), verdict);
        job.console.say(&format!("\n{}\n", refusal.bold()));
    }
    let more = json!({
        "accepted": is_accepted,
        "evidence": is_accepted.then_some(evidence),
        "kept": kept,
        "stress": stressed,
    });
    job.conclude(is_accepted, Solutions::judged(&reports, more))
}

fn refuse_skipped_cases(job: &mut Job, report: &SolutionReport) {
    if report.verdict() == Verdict::Ac && report.count(Verdict::Skip) > 0 {
        let skipped = units::count(report.count(Verdict::Skip), "case");
        let reason = format!("not accepted: {skipped} could not be judged for want of an expected output");
        job.plan.findings.faults.push(Fault::new(reason));
    }
}

/// The rest of the sentence about the evidence, and the stress run's JSON. A failure joins the report.
fn try_generated_inputs(
    job: &mut Job,
    arguments: &Arguments,
    report: &mut SolutionReport,
) -> Result<(String, Option<Value>)> {
    let rules = &report.entry.problem.rules;
    let can_answer = rules.reference.is_some() || rules.interactor.is_some();
    let (Ok(examiner), true) =
        (&report.examiner, can_answer && (rules.description.is_some() || rules.generator.is_some()))
    else {
        return Ok((
            " only; with an `input` description and a `reference`, hidden tests are generated too".to_owned(),
            None,
        ));
    };
    let (outcome, saved) =
        stressing::stress(job, &report.entry, examiner, arguments.seed, arguments.duration, arguments.shrinking)?;
    if let Some((failure, saved)) = outcome.failure.as_ref().zip(saved.as_ref()) {
        report.add_case(
            saved.case.as_deref().unwrap_or("generated"),
            job.workspace.root.join(&saved.input),
            failure.result.clone(),
        );
    }
    Ok((format!(" and {}", stress::evidence(&outcome.tally)), Some(stress::json(&outcome, saved.as_ref()))))
}

/// Returns where the solution is filed.
fn keep(job: &Job, entry: &Entry, code: &Sources) -> Result<Option<String>> {
    let Some(source) = entry.solution.source() else { return Ok(None) };
    let folder = job.workspace.solutions_folder().join(&entry.problem.name);
    if !job.workspace.problem_names()?.contains(&entry.problem.name) {
        job.console.notice(format!("not filed under solutions/, since there is no cases/{}", entry.problem.name));
        return Ok(None);
    }
    if Sources::gather(source)?.local != code.local {
        return Err(Fault::in_file(&source.path, "it changed while it was being judged; submit it again"));
    }
    let filed = if job.workspace.solution_paths(&entry.problem.name)?.contains(&source.path) {
        Filed::Already(source.path.clone())
    } else {
        store::file_solution(&folder, &bundle(source, code))?
    };
    let (words, path) = match filed {
        Filed::New(path) => ("Filed as", path),
        Filed::Already(path) => ("Already filed as", path),
    };
    if !expectation_in(source).is_ok_and(|expected| !expected.may_fail()) {
        job.console.notice(format!(
            "{} still has a `judge: expect` comment, which `judge run` will hold it to",
            path.display()
        ));
    }
    job.console.say(&format!("{words} {}\n", safe(&job.workspace.label(&path))));
    Ok(Some(job.workspace.label(&path)))
}

fn bundle<'a>(source: &Source, code: &'a Sources) -> Bundle<'a> {
    // Under -l, the extension may be one that `judge run` would pass over.
    let filed_as = |path: &Path| match code.root.join(path) == source.path && !source.language.can_read(path) {
        true => path.with_extension(&source.language.extensions[0]),
        false => path.to_owned(),
    };
    let own_name = PathBuf::from(source.path.file_name().unwrap_or_default());
    let is_no_solution = |path: &Path| path.to_string_lossy().starts_with('_') || files::is_header(path);
    Bundle {
        name: filed_as(&own_name),
        files: code.local.iter().map(|(path, code)| (filed_as(path), &code[..])).collect(),
        is_flat: source.path == code.root.join(&own_name)
            && code.local.keys().all(|path| *path == own_name || is_no_solution(path)),
    }
}
