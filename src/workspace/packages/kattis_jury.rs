//! The solutions of a Kattis package, and the verdicts that the jury expects of them.

use super::kattis::{read_yaml, words};
use super::{any_failure, any_verdict, jury_solution};
use crate::model::Verdict::{self, Ac, Ce, Mle, Ole, Re, Tle, Wa};
use crate::model::{Expectation, Result, Solution, Source, text};
use crate::workspace::{Findings, Languages, files};
use serde_json::Value;
use std::path::Path;

pub fn solutions(root: &Path, languages: &Languages, findings: &mut Findings) -> Result<Vec<Solution>> {
    let submissions = root.join("submissions");
    let listed = read_yaml(&submissions.join("submissions.yaml"))?;
    let mut solutions = Vec::new();
    for folder in files::children(&submissions)?.into_iter().filter(|path| path.is_dir()) {
        let folder_name = files::name_of(&folder);
        for path in files::children(&folder)?.into_iter().filter(|path| !files::is_beside_the_code(path)) {
            let code = text::decode(&std::fs::read(&path).unwrap_or_default()).into_owned();
            let relative = format!("{folder_name}/{}", files::name_of(&path));
            let applies = |pattern: &str| {
                fast_glob::glob_match(pattern, &relative) || fast_glob::glob_match(pattern, &folder_name)
            };
            let rules: Vec<_> = listed
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(pattern, _)| applies(pattern))
                .map(|(_, rule)| rule)
                .collect();
            let by_folder = of_folder(&folder_name).or_else(|| annotated(&code));
            let expected = rules.iter().fold(by_folder, |so_far, rule| of_rule(rule).or(so_far)).unwrap_or_else(|| {
                findings.notices.push(format!("{}: its folder names no verdict, so any is accepted", path.display()));
                any_verdict()
            });
            let is_python2 =
                code.lines().next().is_some_and(|first| first.starts_with("#!") && first.contains("python2"));
            let stated = rules.iter().find_map(|rule| rule["language"].as_str()).filter(|name| *name != "python3");
            let source = match stated.or(is_python2.then_some("python2")) {
                Some(name) => languages.named(name).map(|language| Source { path: path.clone(), language }),
                None => languages.source(&path),
            };
            solutions.push(jury_solution(root, &path, source, expected));
        }
    }
    Ok(solutions)
}

/// The format has no MLE: running out of memory is a run-time error there.
fn verdicts_named(name: &str) -> &'static [Verdict] {
    match name.trim().to_lowercase().replace('-', "_").as_str() {
        "ac" | "accepted" | "correct" => &[Ac],
        "wa" | "wrong_answer" | "no_output" => &[Wa],
        "tle" | "time_limit_exceeded" | "timelimit" => &[Tle],
        "rte" | "run_time_error" | "runtime_error" | "run_error" => &[Re, Mle],
        "brute_force" => &[Tle, Re, Mle],
        "output_limit" => &[Ole],
        "compiler_error" => &[Ce],
        _ => &[],
    }
}

fn any_named<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Expectation> {
    let verdicts: Vec<_> = names.into_iter().flat_map(verdicts_named).copied().collect();
    (!verdicts.is_empty()).then(|| Expectation::any_of(&verdicts))
}

fn of_folder(name: &str) -> Option<Expectation> {
    match name {
        "rejected" => Some(any_failure()),
        // Without scores, all that is known is that it runs.
        "partially_accepted" => Some(any_verdict()),
        _ => any_named([name]),
    }
}

/// DOMjudge's comment, `@EXPECTED_RESULTS@: CORRECT, TIMELIMIT`.
fn annotated(code: &str) -> Option<Expectation> {
    let upper = code.to_ascii_uppercase();
    any_named(upper.split_once("@EXPECTED_RESULTS@:")?.1.lines().next()?.split([',', ' ']))
}

/// A solution's verdict is its first failure: any permitted one, and AC unless a failure is required.
fn of_rule(rule: &Value) -> Option<Expectation> {
    let (permitted, required) = (words(&rule["permitted"]), words(&rule["required"]));
    let must_fail = !required.is_empty() && !required.iter().any(|name| name == "AC");
    any_named(
        permitted
            .iter()
            .filter(|name| !(must_fail && *name == "AC"))
            .chain(required.iter().filter(|_| permitted.is_empty()))
            .map(String::as_str),
    )
}
