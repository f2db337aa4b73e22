//! Margins, with the solutions to one problem side by side.

use super::growth;
use super::style::{bar, by_grade, padded, safe};
use super::table::{by_problem, heading, instead_of_figures, line_start, name_width};
use crate::margin::{Bound, Grade, LimitRange, Margin, Timing};
use crate::model::{Verdict, units};
use crate::suite::SolutionReport;
use colored::Colorize;

/// A wrong solution has no margin.
pub type Measured = (SolutionReport, Option<Margin>);

pub fn table(measured: &[Measured]) -> String {
    let names = name_width(measured.iter().map(|(report, _)| report));
    let block = |group: &[Measured]| {
        let columns = format!(
            "{}{:>8}  {:<15}  {:>12}  {:<6}  worst case",
            " ".repeat(names + 8),
            "median",
            "of the limit",
            "memory",
            "grade"
        );
        let lines: String = group.iter().map(|(report, margin)| lines(report, margin.as_ref(), names)).collect();
        let range = LimitRange::of(group).map(|range| range_in_words(&range)).unwrap_or_default();
        format!("{}{}\n{lines}{range}", heading(group.iter().map(|(report, _)| report)), columns.dimmed())
    };
    by_problem(measured, |(report, _)| report).map(block).collect::<Vec<_>>().join("\n")
}

fn lines(report: &SolutionReport, margin: Option<&Margin>, names: usize) -> String {
    let start = line_start(report, names);
    let Some(margin) = margin else {
        return format!(
            "{start} {}\n",
            instead_of_figures(report).unwrap_or_else(|| "wrong, so it has no margin".to_owned())
        );
    };
    let (grade, timing) = (margin.grade(), &margin.worst().timing);
    let more_than = if timing.is_cut_off { ">" } else { "" };
    let mut text = format!(
        "{start}{:>8}  {}{:>5}  {:>7}{:>5}  {}  {}\n",
        format!("{more_than}{}", units::time(timing.median())),
        by_grade(&bar(margin.time_used()), grade),
        units::percent(margin.time_used()),
        units::size(margin.memory),
        units::percent(margin.memory_used()),
        by_grade(&padded(grade.word(), 6), grade).bold(),
        safe(margin.deciding_case()),
    );
    for remark in remarks(report, margin) {
        text += &format!("      {}\n", safe(&remark).dimmed());
    }
    if let Some(found) = &margin.growth {
        text += &format!(
            "      {}\n      {}\n",
            safe(&growth::in_words(found)),
            safe(&format!("on the shape of {}", found.shape)).dimmed()
        );
        text.extend(growth::plot(found, margin.limits.time).iter().map(|line| format!("    {line}\n")));
    }
    text
}

/// What the figures mean, a line at a time.
pub fn remarks(report: &SolutionReport, margin: &Margin) -> Vec<String> {
    let timing = &margin.worst().timing;
    let mut parts = Vec::from_iter(match margin.grade() {
        _ if margin.is_out_of_memory => Some(format!("out of memory on {}", margin.hungriest_case)),
        _ if timing.is_cut_off && margin.time_used() < 1.0 => {
            Some("it slept or waited until it was stopped".to_owned())
        }
        _ if timing.is_cut_off => Some(format!("stopped at {:.1} times the limit", margin.time_used())),
        Grade::Over | Grade::Unsure if timing.spread().1 <= margin.limits.time => {
            Some("graded on its growth to full size".to_owned())
        }
        Grade::Over => Some(format!("right, but {} over", units::percent(margin.time_used() - 1.0))),
        Grade::Unsure => Some("the spread crosses the limit".to_owned()),
        _ if margin.memory_decides() => Some("memory decides".to_owned()),
        _ => None,
    });
    parts.extend((timing.runs() > 1).then(|| spread_in_words(timing)));
    parts.extend(
        margin
            .startup
            .filter(|_| !timing.is_cut_off)
            .map(|startup| format!("{} is start-up", units::time(startup.min(timing.median())))),
    );
    parts.extend(timing.is_noisy().then(|| "noisy".to_owned()));
    parts.extend((report.verdict() != Verdict::Ac && report.is_as_expected()).then(|| "as expected".to_owned()));
    let runners_up: Vec<_> =
        margin.slowest[1..].iter().map(|case| format!("{} {}", case.name, units::time(case.timing.median()))).collect();
    let mut lines = vec![parts.join("; ")];
    lines.extend((!runners_up.is_empty()).then(|| format!("next: {}", runners_up.join(", "))));
    for found in &margin.searched {
        lines.push(format!("the {} of {} tried: {}", found.kind, units::count(found.inputs, "input"), found.words));
        lines.push(format!("kept as {}", found.path));
    }
    lines.retain(|line| !line.is_empty());
    lines
}

fn spread_in_words(timing: &Timing) -> String {
    format!(
        "{} to {} in {}",
        units::time(timing.spread().0),
        units::time(timing.spread().1),
        units::count(timing.runs(), "run")
    )
}

fn range_in_words(range: &LimitRange) -> String {
    let (accepted, too_slow) = (&range.slowest_accepted, &range.fastest_too_slow);
    let described = |bound: &Bound| {
        let stated = if bound.as_stated == bound.measured {
            String::new()
        } else {
            format!(", or {} as stated", units::time(bound.as_stated))
        };
        format!(
            "{} takes {}{}{stated}",
            safe(&bound.solution),
            if bound.is_cut_off { "more than " } else { "" },
            units::time(bound.measured)
        )
    };
    let basis = format!("    slowest AC: {}\n    fastest TLE: {}\n", described(accepted), described(too_slow));
    if !range.exists() {
        return format!("  {}\n{basis}", "No time limit passes every AC solution and fails every TLE one".yellow());
    }
    let (from, to, (low, high)) = (units::time(accepted.as_stated), units::time(too_slow.as_stated), range.with_room());
    let arithmetic = format!(
        "{from} × {} = {} to {to} ÷ {} = {}",
        LimitRange::ABOVE_ACCEPTED,
        units::time(low),
        LimitRange::BELOW_TOO_SLOW,
        units::time(high)
    );
    let room = if low <= high { "with room on both sides" } else { "none has room on both sides" };
    format!(
        "  Time limits from {from} to {to} pass every AC solution and fail every TLE one\n{basis}    {room}: {arithmetic}\n"
    )
}
