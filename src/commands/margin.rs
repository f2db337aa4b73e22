use super::arguments::{Common, Stopping};
use super::context::{Context, Exit};
use crate::margin::{Grade, Margin, Measurer, RUNS_ON_TO};
use crate::model::{Result, Verdict, units};
use crate::report::json::Solutions;
use crate::report::style::safe;
use crate::report::{detail, margins};
use crate::suite::{RunOptions, SolutionReport, StopPolicy};
use colored::Colorize;
use std::path::PathBuf;

/// Show how close to the limits each solution comes, and how sure that is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge margin wall-break               the solutions side by side
  judge margin mine.py --profile boj    with that judge's allowances
  judge margin --max 50%                a gate for CI")]
pub struct Arguments {
    /// Problem names, solution files, problem folders or packages
    #[arg(value_name = "TARGET")]
    targets: Vec<PathBuf>,
    /// Time each slow case at most this often
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Exit 1 when a solution uses more than this share of a limit, such as 50%
    #[arg(long, value_name = "SHARE", value_parser = units::parse_share)]
    max: Option<f64>,
    #[command(flatten)]
    stopping: Stopping,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    context.with_job(&arguments.common, &arguments.targets, |job| {
        job.keep_judgeable()?;
        let verbose = arguments.common.verbose;
        let options = RunOptions { policy: arguments.stopping.or(StopPolicy::Measuring), keeps_all_evidence: verbose, runs_on_to: Some(RUNS_ON_TO), ..RunOptions::default() };
        let measurer = Measurer::new(job.bench, arguments.runs.into());
        let mut measured = Vec::new();
        for mut report in job.bench.run(&job.plan.entries, options)? {
            let margin = measurer.measure(&mut report)?;
            measured.push((report, margin));
        }

        let unexplained: Vec<_> = measured.iter().filter(|(_, margin)| verbose || margin.is_none()).map(|(report, _)| report.clone()).collect();
        job.console.say(&(margins::table(&measured) + &detail::details(&unexplained, verbose, &context.repeat_flags)));
        let objections: Vec<_> = measured.iter().filter_map(|(report, margin)| objection(report, margin.as_ref()?, arguments.max)).collect();
        job.console.say(&objections.iter().map(|objection| format!("\n{}", safe(objection).red())).chain(objections.first().map(|_| "\n".to_owned())).collect::<String>());
        if measured.iter().filter_map(|(_, margin)| margin.as_ref()).any(|margin| margin.worst().timing.is_noisy()) {
            job.console.notice("the machine was noisy: some runs disagreed or waited for a core; close other programs, or raise --runs");
        }
        job.audit(measured.iter().map(|(report, _)| report));
        job.conclude(objections.is_empty() && measured.iter().all(|(report, _)| report.is_as_expected()), Solutions::measured(&measured))
    })
}

/// Why this margin makes the exit code 1.
fn objection(report: &SolutionReport, margin: &Margin, max: Option<f64>) -> Option<String> {
    let (name, expected) = (&report.entry.solution.name, &report.entry.solution.expected);
    let (used, limit) = if margin.memory_used() > margin.time_used() {
        (margin.memory_used(), "memory")
    } else {
        (margin.time_used(), "time")
    };
    if margin.grade() == Grade::Over && !expected.allows(Verdict::Tle) && !expected.allows(Verdict::Mle) {
        Some(format!("{name} is over the {} limit", if margin.is_out_of_memory { "memory" } else { "time" }))
    } else if let Some(max) = max.filter(|max| used > *max && expected.allows(Verdict::Ac)) {
        Some(format!("{name} uses {} of the {limit} limit, past --max {}", units::percent(used), units::percent(max)))
    } else {
        (!report.is_as_expected()).then(|| format!("{name} is meant to get {expected}, but got {}", report.verdict()))
    }
}
