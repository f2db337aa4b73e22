//! The JSON of `run`, `submit` and `margin`. Fields may be added; none is renamed or removed.

use crate::margin::{Grade, LimitRange, Margin, Searched};
use crate::model::units::{KB, millis};
use crate::model::{Expectation, Verdict};
use crate::suite::SolutionReport;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct Solutions<'a> {
    solutions: Vec<Solution<'a>>,
    /// What one command adds.
    #[serde(flatten)]
    more: Value,
}

#[derive(Serialize)]
struct Solution<'a> {
    problem: &'a str,
    solution: &'a str,
    language: Option<&'a str>,
    verdict: Verdict,
    expected: &'a Expectation,
    as_expected: bool,
    message: Option<String>,
    warnings: Option<&'a str>,
    time_limit_ms: u128,
    memory_limit_kib: u64,
    #[serde(serialize_with = "cases")]
    cases: &'a SolutionReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<Option<MarginField<'a>>>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: Verdict,
    cpu_ms: Option<f64>,
    wall_ms: Option<f64>,
    memory_kib: Option<u64>,
    message: Option<String>,
}

#[derive(Serialize)]
struct MarginField<'a> {
    grade: Grade,
    worst_case: &'a str,
    cpu_ms: f64,
    time_used: f64,
    memory_used: f64,
    low_ms: f64,
    high_ms: f64,
    runs: usize,
    cut_off: bool,
    noisy: bool,
    startup_ms: Option<f64>,
    memory_kib: u64,
    hungriest_case: &'a str,
    search: &'a [Searched],
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Value>,
}

/// Written as they are produced: there may be a hundred thousand.
fn cases<S: Serializer>(report: &&SolutionReport, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(report.cases().map(|(case, result)| Case {
        name: &case.name,
        verdict: result.verdict,
        cpu_ms: result.usage.map(|usage| millis(usage.cpu)),
        wall_ms: result.usage.map(|usage| millis(usage.wall)),
        memory_kib: result.usage.map(|usage| usage.memory / KB),
        message: result.in_full(),
    }))
}

impl<'a> Solutions<'a> {
    pub fn judged(reports: &'a [SolutionReport], more: Value) -> Self {
        Self { solutions: reports.iter().map(Solution::of).collect(), more }
    }

    pub fn measured(measured: &'a [(SolutionReport, Option<Margin>)]) -> Self {
        let solutions = measured.iter().map(|(report, margin)| Solution {
            margin: Some(margin.as_ref().map(MarginField::of)),
            ..Solution::of(report)
        });
        let ranges = super::table::by_problem(measured, |(report, _)| report).filter_map(|group| {
            let range = LimitRange::of(group)?;
            let (from, to) = (millis(range.slowest_accepted.as_stated), millis(range.fastest_too_slow.as_stated));
            let problem = &group[0].0.entry.problem.name;
            Some(json!({"problem": problem, "exists": range.exists(), "from_ms": from, "to_ms": to}))
        });
        Self { solutions: solutions.collect(), more: json!({"limit_ranges": ranges.collect::<Vec<_>>()}) }
    }
}

impl<'a> Solution<'a> {
    fn of(report: &'a SolutionReport) -> Self {
        let (solution, limits) = (&report.entry.solution, report.limits());
        Self {
            problem: &report.entry.problem.name,
            solution: &solution.label,
            language: solution.language().map(|language| language.name.as_str()),
            verdict: report.verdict(),
            expected: &solution.expected,
            as_expected: report.is_as_expected(),
            message: report.message(),
            warnings: report.warnings(),
            time_limit_ms: (limits.time.as_micros() + 500) / 1000,
            memory_limit_kib: limits.memory / KB,
            cases: report,
            margin: None,
        }
    }
}

impl<'a> MarginField<'a> {
    fn of(margin: &'a Margin) -> Self {
        let timing = &margin.worst().timing;
        let rounded = |share: f64| (share * 1e5).round() / 1e5;
        Self {
            grade: margin.grade(),
            worst_case: margin.deciding_case(),
            cpu_ms: millis(timing.median()),
            time_used: rounded(margin.time_used()),
            memory_used: rounded(margin.memory_used()),
            low_ms: millis(timing.spread().0),
            high_ms: millis(timing.spread().1),
            runs: timing.runs(),
            cut_off: timing.is_cut_off,
            noisy: timing.is_noisy(),
            startup_ms: margin.startup.map(millis),
            memory_kib: margin.memory / KB,
            hungriest_case: &margin.hungriest_case,
            search: &margin.searched,
            growth: margin.growth.as_ref().map(|growth| {
                let fit = growth.fit.as_ref().ok();
                let points = growth
                    .points
                    .iter()
                    .map(|point| json!({"size": point.size, "ms": rounded(point.seconds * 1000.0)}));
                json!({
                    "exponent": fit.map(|fit| rounded(fit.exponent)),
                    "uncertainty": fit.map(|fit| rounded(fit.uncertainty)),
                    "predicted_ms": growth.predicted().map(|[_, likely, _]| rounded(likely * 1000.0)),
                    "message": super::growth::in_words(growth),
                    "shape": growth.shape,
                    "points": points.collect::<Vec<_>>(),
                })
            }),
        }
    }
}
