use super::arguments::Common;
use super::context::{Context, Exit, Job};
use crate::model::units::{self, KB, millis};
use crate::model::{Entry, Fault, Result, Verdict, text};
use crate::process::Bytes;
use crate::report::json::Solutions;
use crate::report::style::{by_verdict, safe, safe_lines};
use crate::report::{detail, table};
use crate::suite::CaseResult;
use crate::verdict::{Examiner, Test, parse_json};
use crate::workspace::store;
use serde_json::json;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

const LARGEST_INPUT: u64 = units::GB;

/// Run a file once, on standard input or on JSON arguments
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '1 2' | judge try a.py
  judge try mine.js -p min-turns --args '[[\"S.E\"]]'
  judge try mine.cpp -p wall-break --save corner --answer 3 < corner.txt")]
pub struct Arguments {
    /// The solution
    #[arg(required_unless_present = "command")]
    file: Option<PathBuf>,
    /// The function's arguments, as a JSON array
    #[arg(long, value_name = "JSON")]
    args: Option<String>,
    /// Keep the input as a case of this name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// The right answer [default with --save: the reference's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let mut selection = arguments.common.selection(arguments.file.as_slice())?;
    selection.problem_is_optional = arguments.save.is_none();
    selection.ignores_expectations = true;
    selection.calls_a_function = arguments.args.is_some();
    context.with_selection(&arguments.common, &selection, |job| {
        let entry = job.only_entry()?;
        let examiner = match job.examiner(&entry)? {
            Ok(examiner) => examiner,
            Err(report) => {
                let reports = [report];
                job.console.say(&(table::table(&reports) + &detail::details(&reports, arguments.common.verbose, &[])));
                return job.conclude(false, Solutions::judged(&reports, json!({"verdict": Verdict::Ce})));
            }
        };
        let mut test = read_test(arguments, job, &examiner)?;
        test.answer = answer(arguments, job, &entry, &test)?.map(Bytes::Owned);
        let trial = examiner.examine(&mut job.bench.pool.runner(), &test, examiner.patience(1.0), &|| false)?;
        let mut result = CaseResult::of(&trial, Some(examiner.evidence(&trial, &test)));
        job.bench.explain_crash(&entry, &test, &mut result, &|| false)?;

        let (output, is_checked) =
            (String::from_utf8_lossy(&trial.output), test.answer.is_some() || !examiner.needs_answers());
        job.console.say(
            &output
                .lines()
                .map(|line| line.split('\t').map(safe).collect::<Vec<_>>().join("\t") + "\n")
                .collect::<String>(),
        );
        job.console.aside(&summary(&result, &examiner, is_checked, arguments.common.verbose));
        let saved = arguments.save.as_ref().map(|name| save(job, &entry, name, &test)).transpose()?;
        job.plan.findings.faults.extend((trial.verdict == Verdict::Je).then(|| Fault::new(result.in_words())));
        let body = json!({
            "verdict": (is_checked || trial.verdict != Verdict::Ac).then_some(trial.verdict),
            "message": result.message,
            "output": output,
            "printed": String::from_utf8_lossy(&trial.prints),
            "stderr": examiner.program.in_users_terms(&String::from_utf8_lossy(&trial.stderr)),
            "cpu_ms": millis(trial.usage.cpu),
            "wall_ms": millis(trial.usage.wall),
            "memory_kib": trial.usage.memory / KB,
            "saved": saved,
        });
        job.conclude(trial.verdict == Verdict::Ac, body)
    })
}

fn read_test(arguments: &Arguments, job: &Job, examiner: &Examiner) -> Result<Test> {
    match (&arguments.args, &examiner.problem.rules.function) {
        (Some(_), None) => {
            return Err(Fault::new(format!(
                "{} reads standard input; --args is for function problems",
                examiner.problem.name
            )));
        }
        (Some(json), Some(_)) => return examiner.typed(json.as_bytes(), Path::new("--args")),
        (None, _) => {}
    }
    job.console.say("");
    if std::io::stdin().is_terminal() {
        job.console.aside("Type the input, then Ctrl-D on a line of its own.\n");
    }
    let mut input = Vec::new();
    if std::io::stdin().take(LARGEST_INPUT).read_to_end(&mut input)? as u64 == LARGEST_INPUT {
        return Err(Fault::new(format!(
            "standard input goes on past {}; give an input that ends",
            units::size(LARGEST_INPUT)
        )));
    }
    examiner.typed(&input, Path::new("standard input"))
}

fn answer(arguments: &Arguments, job: &Job, entry: &Entry, test: &Test) -> Result<Option<Vec<u8>>> {
    let rules = &entry.problem.rules;
    if let Some(typed) = &arguments.answer {
        if rules.function.is_some() && parse_json(typed.as_bytes(), Path::new("--answer"))?.len() != 1 {
            return Err(Fault::new("--answer must be one JSON value"));
        }
        return Ok(Some(text::clean(typed.as_bytes()).into_owned()));
    }
    if rules.interactor.is_some() || (arguments.save.is_none() && rules.checkers.is_empty()) {
        return Ok(None);
    }
    let Some(reference) = job.bench.reference(&entry.problem)? else {
        return arguments.save.as_ref().map_or(Ok(None), |_| {
            Err(Fault::new("a case needs an answer: add --answer TEXT, or set `reference` in problem.toml"))
        });
    };
    let trial = reference.examine(&mut job.bench.pool.runner(), test, reference.patience(1.0), &|| false)?;
    match trial.verdict {
        Verdict::Ac => Ok(Some(text::clean(&trial.output).into_owned())),
        _ => Err(Fault::new(format!(
            "the reference has no answer to this input ({}); check the input, or add --answer TEXT",
            CaseResult::of(&trial, None).in_words()
        ))),
    }
}

fn summary(result: &CaseResult, examiner: &Examiner, is_checked: bool, verbose: bool) -> String {
    let (usage, limits) = (result.usage.unwrap_or_default(), examiner.limits);
    let evidence = result.evidence.as_deref().map(|evidence| {
        if result.verdict == Verdict::Wa { detail::evidence(evidence) } else { detail::side_notes(evidence) }
    });
    let outcome = if is_checked || result.verdict != Verdict::Ac {
        format!("{}   ", by_verdict(&safe(&result.in_words()), result.verdict))
    } else {
        String::new()
    };
    let warnings = Some(&examiner.program.warnings)
        .filter(|warnings| verbose && !warnings.is_empty())
        .map(|warnings| safe_lines(warnings) + "\n");
    format!(
        "{}{}{outcome}{} of {}   {} of {}\n",
        warnings.unwrap_or_default(),
        evidence.unwrap_or_default(),
        units::time(usage.cpu),
        units::time_limit(limits.time),
        units::size(usage.memory),
        units::size(limits.memory),
    )
}

fn save(job: &Job, entry: &Entry, name: &str, test: &Test) -> Result<String> {
    let name = name.strip_suffix(".in").unwrap_or(name);
    let folder = entry
        .problem
        .own_folder
        .as_ref()
        .ok_or_else(|| Fault::new("cases are not added to a package or an archive; use -d FOLDER"))?;
    let [path, _] = store::case_paths(folder, name);
    if !store::create_case(folder, name, &test.input, test.answer.as_deref().unwrap_or_default())? {
        return Err(Fault::in_file(&path, "a different case of this name exists already; choose another name"));
    }
    job.console.aside(&format!("Saved as {}\n", safe(&job.workspace.label(&path))));
    Ok(job.workspace.label(&path))
}
