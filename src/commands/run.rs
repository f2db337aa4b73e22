use super::arguments::{Common, Stopping};
use super::context::{Context, Exit};
use crate::model::{Result, units};
use crate::report::json::Solutions;
use crate::report::{detail, table};
use crate::suite::{RunOptions, SolutionReport, StopPolicy};
use serde_json::json;
use std::path::PathBuf;
use std::time::Instant;

/// Judge everything, or the named problems, files and packages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge run                             every solution of every problem
  judge run wall-break --case 'edge/*'  one problem, some cases
  judge run a.cpp -d test -t 1s         one file, in any folder
  judge run package.zip mine.cpp        your file on a Kattis or Polygon package")]
pub struct Arguments {
    /// Problem names, solution files, problem folders or packages
    #[arg(value_name = "TARGET")]
    targets: Vec<PathBuf>,
    #[command(flatten)]
    stopping: Stopping,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let started = Instant::now();
    context.with_job(&arguments.common, &arguments.targets, |job| {
        job.keep_judgeable()?;
        let verbose = arguments.common.verbose;
        let options = RunOptions {
            policy: arguments.stopping.or(StopPolicy::ExpectedFailures),
            keeps_all_evidence: verbose,
            ..RunOptions::default()
        };
        let reports = job.bench.run(&job.plan.entries, options)?;
        job.console.say(&(table::table(&reports) + &detail::details(&reports, verbose, &context.repeat_flags)));
        if reports.len() > 1 {
            job.console.say(&format!("\n{} in {}\n", table::summary(&reports), units::time(started.elapsed())));
        }
        job.audit(reports.iter());
        job.conclude(reports.iter().all(SolutionReport::is_as_expected), Solutions::judged(&reports, json!({})))
    })
}
