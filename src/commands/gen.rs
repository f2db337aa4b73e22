use super::arguments::Common;
use super::context::{Context, Exit, Job};
use crate::input::{Generated, Portfolio};
use crate::model::units::{self, MB};
use crate::model::{AtPath, Fault, Problem, Result, text};
use crate::report::style::{padded, safe};
use crate::suite::{Event, Feed, Oracle};
use crate::verdict::{Runner, Test};
use crate::workspace::generated::{FOLDER, GeneratedCases, NewCase};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

const FROM_A_GENERATOR: usize = 20;
/// Large cases are added, the most telling first, until the suite has this size or count.
const SUITE_BYTES: u64 = 12 * MB;
const MOST_CASES: usize = 40;

/// Write a compact suite of cases from the description, with the reference's answers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge gen wall-break             writes cases/wall-break/gen/
  judge gen wall-break --seed 2    another suite in its place")]
pub struct Arguments {
    /// Problem names or folders [default: all that have a description]
    #[arg(value_name = "PROBLEM")]
    targets: Vec<PathBuf>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    context.with_job(&arguments.common, &arguments.targets, |job| {
        let mut problems = job.plan.problems.clone();
        let is_described =
            |problem: &Arc<Problem>| problem.rules.description.is_some() || problem.rules.generator.is_some();
        if arguments.targets.is_empty() && problems.iter().any(is_described) {
            problems.retain(is_described);
        }
        let written =
            problems.iter().map(|problem| write_suite(job, problem, arguments.seed)).collect::<Result<Vec<_>>>()?;
        job.conclude(true, json!({"seed": arguments.seed, "problems": written}))
    })
}

fn write_suite(job: &Job, problem: &Arc<Problem>, seed: u64) -> Result<Value> {
    let feed = Feed::required(job.bench, problem, seed)?;
    let folder = problem
        .own_folder
        .as_ref()
        .ok_or_else(|| Fault::new(format!("{} is a package or an archive, which is never written to", problem.name)))?;
    let reference = job.bench.reference(problem)?.filter(|reference| reference.needs_answers());
    if reference.is_none() && problem.rules.interactor.is_none() {
        return Err(Fault::new(format!(
            "{} needs a `reference` in its problem.toml, or --reference FILE, to answer the inputs",
            problem.name
        )));
    }
    let oracle = reference.map(|reference| Oracle::new(reference.clone(), reference.limits.time));
    let earlier = GeneratedCases::open(folder)?;
    let mut seen = HashSet::new();
    for case in problem.cases.iter().filter(|case| !earlier.is_ours(&case.input)) {
        seen.insert(blake3::hash(&text::clean(&std::fs::read(&case.input).at(&case.input)?)));
    }
    let (mut cases, mut bytes, mut unanswered) = (Vec::new(), 0, 0);
    let runner = &mut *job.bench.pool.runner();
    job.console.show(Event::Stage("generating", None));
    for (name, input) in candidates(&feed, runner)?.filter(|(_, input)| seen.insert(blake3::hash(input))) {
        if cases.len() == MOST_CASES || (bytes + input.len() as u64 > SUITE_BYTES && bytes > SUITE_BYTES / 2) {
            continue;
        }
        if let Some(objection) = feed.objection(runner, &input)? {
            job.console.notice(format!("{name} is left out, since it is not valid: {objection}"));
            continue;
        }
        job.console.show(Event::Status(name.clone()));
        let test = Test::of(input);
        match oracle.as_ref().map_or(Ok(Some(Vec::new())), |oracle| oracle.answer_if_quick(runner, &test, &|| false))? {
            Some(answer) => {
                bytes += (test.input.len() + answer.len()) as u64;
                cases.push(NewCase { name, input: test.input.to_vec(), answer });
            }
            None => unanswered += 1,
        }
    }
    if let Some(excuse) = oracle.as_ref().and_then(Oracle::excuse) {
        job.console.notice(format!("{}: {} left out, since {excuse}", problem.name, units::count(unanswered, "input")));
    }
    if cases.is_empty() {
        return Err(Fault::new(format!(
            "no new input of {} is valid and answered, so nothing is changed",
            problem.name
        )));
    }
    cases.sort_by_key(|case| case.input.len().max(1).ilog10());
    cases.iter_mut().zip(1..).for_each(|(case, number)| case.name = format!("{number:02}-{}", case.name));
    let taken = earlier.replace_with(&cases)?;
    taken.iter().for_each(|name| {
        job.console.notice(format!("{FOLDER}/{name} is not as judge wrote it, so it is left as it is"))
    });
    cases.retain(|case| !taken.contains(&case.name));

    let lines: String = cases
        .iter()
        .map(|case| format!("  {} {:>7}\n", padded(&case.name, 56), units::size(case.input.len() as u64)))
        .collect();
    let place = safe(&job.workspace.label(&folder.join(FOLDER)));
    job.console.say(&format!("{place}/   {}   {}\n{lines}", units::count(cases.len(), "case"), units::size(bytes)));
    Ok(json!({
        "problem": problem.name,
        "cases": cases.iter().map(|case| format!("{FOLDER}/{}", case.name)).collect::<Vec<_>>(),
    }))
}

/// Named inputs, made as they are asked for.
fn candidates<'a>(feed: &'a Feed, runner: &mut Runner) -> Result<Box<dyn Iterator<Item = (String, Vec<u8>)> + 'a>> {
    if let Some(portfolio) = feed.portfolio.as_ref().filter(|_| !feed.has_generator()) {
        let named = |(group, generated): (&str, Generated)| {
            (
                format!("{group}-{}", portfolio.form.slug(&generated)).trim_end_matches('-').to_owned(),
                generated.input.text,
            )
        };
        return Ok(Box::new(portfolio.compact_suite().map(named)));
    }
    let fed = (0..FROM_A_GENERATOR)
        .map(|index| feed.input(runner, index, Portfolio::input, &|| false))
        .collect::<Result<Vec<_>>>()?;
    Ok(Box::new(fed.into_iter().flatten().zip(feed.seed..).map(|(fed, seed)| (format!("seed-{seed}"), fed.text))))
}
