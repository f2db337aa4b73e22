//! Draws a diff: line against line, with what differs marked and nothing invisible.

use super::style::{field, visible, width};
use crate::model::text::is_space;
use crate::model::units;
use crate::verdict::{Diff, Row, Snippet};
use colored::{Color, Colorize};
use similar::{Algorithm, DiffOp};
use std::ops::Range;

/// A run of text, and whether it is to blame.
pub type Piece = (String, bool);

/// The expected side and the output's side of a row.
pub fn pieces(row: &Row, is_lenient: bool) -> [Vec<Piece>; 2] {
    let changed = match (&row.expected, &row.got) {
        (Some(expected), Some(got)) if row.differs && !is_lenient && !expected.is_cut_after && !got.is_cut_after => {
            changed_words(&expected.bytes, &got.bytes)
        }
        _ => Default::default(),
    };
    [
        side(row.expected.as_ref(), &changed[0], "(end of the expected output)"),
        side(row.got.as_ref(), &changed[1], "(end of the output)"),
    ]
}

/// The words after the first difference that differ as well.
fn changed_words(expected: &[u8], got: &[u8]) -> [Vec<Range<usize>>; 2] {
    let words = [expected, got].map(|line| line.chunk_by(|a, b| is_space(*a) == is_space(*b)).collect::<Vec<_>>());
    let in_bytes = |side: usize, range: Range<usize>| {
        let offset = |count: usize| words[side][..count].iter().map(|word| word.len()).sum::<usize>();
        offset(range.start)..offset(range.end)
    };
    // Equally many words stand against each other; aligning them would hide swapped answers.
    let changes: Vec<[Range<usize>; 2]> = if words[0].len() == words[1].len() {
        (0..words[0].len()).filter(|at| words[0][*at] != words[1][*at]).map(|at| [at..at + 1, at..at + 1]).collect()
    } else {
        let operations = similar::capture_diff_slices(Algorithm::Myers, &words[0], &words[1]);
        operations
            .iter()
            .filter(|operation| !matches!(operation, DiffOp::Equal { .. }))
            .map(|operation| [operation.old_range(), operation.new_range()])
            .collect()
    };
    [0, 1].map(|side| changes.iter().map(|change| in_bytes(side, change[side].clone())).collect())
}

fn side(snippet: Option<&Snippet>, changed: &[Range<usize>], ended: &str) -> Vec<Piece> {
    let Some(snippet) = snippet else { return vec![(ended.to_owned(), false)] };
    let bytes = &snippet.bytes;
    let text_end = if snippet.is_cut_after {
        bytes.len()
    } else {
        bytes.iter().rposition(|byte| !is_space(*byte)).map_or(0, |last| last + 1)
    };
    let is_marked = |at: usize| {
        snippet.marked.contains(&at)
            || (at >= snippet.marked.start && at < text_end && changed.iter().any(|range| range.contains(&at)))
    };
    let mut pieces = Vec::from_iter(snippet.is_cut_before.then(|| ("…".to_owned(), false)));
    let mut start = 0;
    for end in 1..=bytes.len() {
        let is_inside_letter = bytes.get(end).is_some_and(|byte| byte & 0xC0 == 0x80);
        if end == bytes.len() || (!is_inside_letter && (is_marked(end) != is_marked(start) || end == text_end)) {
            let is_only_space = bytes[start..end].iter().all(|byte| is_space(*byte));
            pieces.push((
                visible(
                    &bytes[start..end],
                    start >= text_end || (is_marked(start) && (is_only_space || is_space(bytes[start]))),
                ),
                is_marked(start),
            ));
            start = end;
        }
    }
    let ending = match () {
        () if snippet.is_cut_after => "…",
        () if snippet.lacks_newline => " (no newline)",
        () if bytes.is_empty() => "(blank line)",
        () => return pieces,
    };
    pieces.push((ending.to_owned(), false));
    pieces
}

pub fn rest_in_words(diff: &Diff) -> Option<String> {
    let at_least = if diff.count_is_complete { "" } else { "at least " };
    let hidden = diff.differing_lines_not_shown;
    (hidden > 0).then(|| {
        format!(
            "and {at_least}{} that {}, not shown",
            units::count(hidden, "more line"),
            if hidden == 1 { "differs" } else { "differ" }
        )
    })
}

pub fn for_terminal(diff: &Diff) -> String {
    let digits = diff.rows.last().filter(|row| row.line > 1).map(|row| row.line.to_string().len());
    let mut text = String::new();
    let mut has_pointed = false;
    for row in &diff.rows {
        let gutter = |number: &str| {
            digits.map(|digits| format!("{} ", format!("{number:>digits$} │").dimmed())).unwrap_or_default()
        };
        let [expected, got] = pieces(row, diff.is_lenient);
        let painted = |pieces: &[Piece], color: Color| {
            let paint = |(text, is_marked): &Piece| {
                if *is_marked {
                    text.color(color).bold().underline()
                } else if row.differs {
                    text.color(color)
                } else {
                    text.dimmed()
                }
            };
            [gutter(&row.line.to_string()) + &pieces.iter().map(|piece| paint(piece).to_string()).collect::<String>()]
        };
        if !row.differs {
            text += &field("", painted(&got, Color::Red));
            continue;
        }
        text += &field("expected", painted(&expected, Color::Green));
        text += &field("got", painted(&got, Color::Red));
        // Without colour, only this shows which token it is.
        if let Some(at) = got.iter().position(|(_, is_marked)| *is_marked).filter(|_| got.len() > 1 && !has_pointed) {
            let indent: usize = got[..at].iter().map(|(text, _)| width(text)).sum();
            text +=
                &field("", [format!("{}{}{}", gutter(""), " ".repeat(indent), "^".repeat(width(&got[at].0)).red())]);
        }
        has_pointed = true;
    }
    text + &field("", rest_in_words(diff).map(|rest| rest.dimmed().to_string()))
}
