//! The small window of two outputs that shows why they differ. Lines stand against lines:
//! an aligned diff would show four flipped answers as one insertion and one deletion.

use super::compare::Mismatch;
use super::compare::text::{line_around, line_mismatches, within_line};
use crate::model::text::{is_space, line_at};
use crate::model::{Comparison, Mode};
use std::ops::Range;

const ROWS_FROM_THE_FIRST_DIFFERENCE: usize = 5;
const BYTES_BEFORE: usize = 28;
const BYTES_SHOWN: usize = 72;
/// Counting further differences must not make a wrong answer slower than a right one.
const BYTES_COUNTED: usize = 256 * 1024;

#[derive(Debug, Clone)]
pub struct Diff {
    pub rows: Vec<Row>,
    /// The line of the output, and the token within it where that line is long.
    pub line: usize,
    pub token: Option<usize>,
    pub differing_lines_not_shown: usize,
    pub count_is_complete: bool,
    /// Whether text that differs can still match, so that only the marked token is to blame.
    pub is_lenient: bool,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub line: usize,
    pub differs: bool,
    /// `None` past the end.
    pub expected: Option<Snippet>,
    pub got: Option<Snippet>,
}

#[derive(Debug, Clone)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    pub marked: Range<usize>,
    pub is_cut_before: bool,
    pub is_cut_after: bool,
    /// Set only where the comparison cares.
    pub lacks_newline: bool,
}

impl Diff {
    pub fn around(expected: &[u8], got: &[u8], first: &Mismatch, rule: &Comparison) -> Self {
        let (mut left, mut right) = (line_around(expected, first.expected.start), line_around(got, first.got.start));
        let tokens_before =
            got[right.start..first.got.start].split(|byte| is_space(*byte)).filter(|token| !token.is_empty()).count();
        let token = (left.len().max(right.len()) > BYTES_SHOWN).then_some(tokens_before + 1);
        let mut line = line_at(got, right.start);
        // An unfinished last line does not stand against the expected line that follows it.
        let is_finished = |text: &[u8], line: &Range<usize>, at: usize| at == text.len() && !line.is_empty();
        if is_finished(got, &right, first.got.start) && first.expected.start == left.start {
            (right, line) = (got.len()..got.len(), line + 1);
        } else if is_finished(expected, &left, first.expected.start) && first.got.start == right.start {
            left = expected.len()..expected.len();
        }
        let first = &inside_long_tokens(expected, got, first);
        let sees_newlines = matches!(rule.mode, Mode::Exact | Mode::SpacedTokens);
        let row = |line, left: &Range<usize>, right: &Range<usize>, marks: Option<Mismatch>| Row {
            line,
            differs: marks.is_some(),
            expected: Snippet::of(expected, left, marks.as_ref().map(|marks| &marks.expected), sees_newlines),
            got: Snippet::of(got, right, marks.as_ref().map(|marks| &marks.got), sees_newlines),
        };
        let relative = |span: &Range<usize>, line: &Range<usize>| {
            span.start.saturating_sub(line.start)..span.end.saturating_sub(line.start)
        };
        let marks = Mismatch { expected: relative(&first.expected, &left), got: relative(&first.got, &right) };
        let mut diff = Self {
            rows: vec![row(line, &left, &right, Some(marks))],
            line,
            token,
            differing_lines_not_shown: 0,
            count_is_complete: true,
            is_lenient: rule.is_lenient(),
        };
        if rule.mode == Mode::Unordered {
            return diff;
        }
        if left.start > 0 && right.start > 0 {
            diff.rows.insert(
                0,
                row(line - 1, &line_around(expected, left.start - 1), &line_around(got, right.start - 1), None),
            );
        }
        let after = |text: &[u8], line: &Range<usize>| {
            if line.end < text.len() { line_around(text, line.end + 1) } else { text.len()..text.len() }
        };
        for line in line + 1..line + ROWS_FROM_THE_FIRST_DIFFERENCE {
            (left, right) = (after(expected, &left), after(got, &right));
            let marks = within_line(&expected[left.clone()], &got[right.clone()], rule);
            diff.rows.extend(
                Some(row(line, &left, &right, marks)).filter(|row| row.expected.is_some() || row.got.is_some()),
            );
        }
        while diff.rows.last().is_some_and(|row| !row.differs) {
            diff.rows.pop();
        }
        diff.count_the_rest(&expected[after(expected, &left).start..], &got[after(got, &right).start..], rule);
        diff
    }

    fn count_the_rest(&mut self, expected: &[u8], got: &[u8], rule: &Comparison) {
        self.count_is_complete = expected.len().max(got.len()) <= BYTES_COUNTED;
        let [mut expected, mut got] = [expected, got].map(|text| &text[..text.len().min(BYTES_COUNTED)]);
        if !self.count_is_complete {
            // Equally many whole lines, or the cut itself would count as a difference.
            let newlines = |text| memchr::memchr_iter(b'\n', text);
            let ends = newlines(expected).zip(newlines(got)).last().unwrap_or((0, 0));
            (expected, got) = (&expected[..ends.0], &got[..ends.1]);
        }
        self.differing_lines_not_shown = line_mismatches(expected, got, rule).count();
    }
}

/// A row of a grid is one token, whose start may be far from what differs.
fn inside_long_tokens(expected: &[u8], got: &[u8], first: &Mismatch) -> Mismatch {
    let same = expected[first.expected.clone()].iter().zip(&got[first.got.clone()]).take_while(|(a, b)| a == b).count();
    let narrowed = |span: &Range<usize>| {
        if same > BYTES_BEFORE { span.start + same..span.end.min(span.start + same + 1) } else { span.clone() }
    };
    Mismatch { expected: narrowed(&first.expected), got: narrowed(&first.got) }
}

impl Snippet {
    /// `marked` counts from the start of the line.
    fn of(text: &[u8], line: &Range<usize>, marked: Option<&Range<usize>>, sees_newlines: bool) -> Option<Self> {
        let bytes = text.get(line.clone()).filter(|_| line.start < text.len())?;
        let marked = marked.cloned().unwrap_or_default();
        let boundary = |at: usize| {
            (at.min(bytes.len())..bytes.len())
                .take(4)
                .find(|at| bytes[*at] & 0xC0 != 0x80)
                .unwrap_or(at.min(bytes.len()))
        };
        let start = if bytes.len() > BYTES_SHOWN { boundary(marked.start.saturating_sub(BYTES_BEFORE)) } else { 0 };
        let end = boundary(start + BYTES_SHOWN);
        Some(Self {
            bytes: bytes[start..end].to_vec(),
            marked: marked.start.clamp(start, end) - start..marked.end.clamp(start, end) - start,
            is_cut_before: start > 0,
            is_cut_after: end < bytes.len(),
            lacks_newline: sees_newlines && line.end == text.len(),
        })
    }
}
