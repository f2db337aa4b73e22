use super::arguments::{Common, Stopping};
use super::context::{Context, Exit, Job};
use crate::compile::Sources;
use crate::model::{Entry, Fault, Result, Verdict, units};
use crate::report::json::Solutions;
use crate::report::style::{by_verdict, safe};
use crate::report::{detail, table};
use crate::suite::{RunOptions, StopPolicy};
use crate::workspace::files;
use crate::workspace::store::{self, Bundle, Filed};
use colored::Colorize;
use serde_json::json;
use std::path::{Path, PathBuf};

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
    context.with_job(&arguments.common, std::slice::from_ref(&arguments.file), |job| {
        let entry = job.only_entry()?;
        job.keep_judgeable()?;
        let judged_code = entry.solution.source().map(Sources::gather).transpose()?;
        let options = RunOptions {
            policy: arguments.stopping.or(StopPolicy::Never),
            keeps_all_evidence: arguments.common.verbose,
            ..RunOptions::default()
        };
        let reports = job.bench.run(std::slice::from_ref(&entry), options)?;
        job.console.say(
            &(table::table(&reports) + &detail::details(&reports, arguments.common.verbose, &context.repeat_flags)),
        );
        job.audit(reports.iter());

        let report = &reports[0];
        if report.verdict() == Verdict::Ac && report.count(Verdict::Skip) > 0 {
            let skipped = units::count(report.count(Verdict::Skip), "case");
            job.plan.findings.faults.push(Fault::new(format!(
                "not accepted: {skipped} could not be judged for want of an expected output"
            )));
        }
        let is_vouched_for =
            job.plan.findings.faults.is_empty() && (!arguments.common.strict || job.plan.findings.gaps.is_empty());
        let is_accepted = report.verdict() == Verdict::Ac && is_vouched_for;
        let mut kept = None;
        if is_accepted {
            job.console.say(&format!(
                "\n{} on {}\n",
                "Accepted".green().bold(),
                units::count(report.results.len(), "stored case")
            ));
            if let Some(code) = judged_code.filter(|_| !arguments.no_keep) {
                kept = keep(job, &entry, &code)?;
            }
        } else if report.verdict().is_failure() {
            job.console.say(&format!(
                "\n{}\n",
                by_verdict(&format!("Not accepted: {}", report.verdict().in_words()), report.verdict()).bold()
            ));
        }
        job.conclude(is_accepted, Solutions::judged(&reports, json!({"accepted": is_accepted, "kept": kept})))
    })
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
        let name = PathBuf::from(source.path.file_name().unwrap_or_default());
        let is_no_solution = |path: &Path| {
            path.to_string_lossy().starts_with('_') || files::has_extension(path, &["h", "hh", "hpp", "hxx", "inc"])
        };
        let is_flat =
            source.path == code.root.join(&name) && code.local.keys().all(|path| *path == name || is_no_solution(path));
        store::file_solution(
            &folder,
            &Bundle {
                name: &name,
                files: code.local.iter().map(|(path, code)| (path.clone(), &code[..])).collect(),
                is_flat,
            },
        )?
    };
    let (words, path) = match filed {
        Filed::New(path) => ("Filed as", path),
        Filed::Already(path) => ("Already filed as", path),
    };
    if job.workspace.solution(source.clone(), true)?.expected.may_fail() {
        job.console.notice(format!(
            "{} still has a `judge: expect` comment, which `judge run` will hold it to",
            path.display()
        ));
    }
    job.console.say(&format!("{words} {}\n", safe(&job.workspace.label(&path))));
    Ok(Some(job.workspace.label(&path)))
}
