//! Finds the first place where an output is not the expected one, in linear time.

mod json;
mod number;
#[cfg(test)]
mod tests;
pub mod text;

use super::Diff;
use crate::model::text::{clean, line_at, without_crlf};
use crate::model::{Comparison, Mode};
use serde_json::Value;
use std::ops::Range;

/// The bytes that differ first. An empty range stands where something is missing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub expected: Range<usize>,
    pub got: Range<usize>,
}

/// What differs, in words and as a diff; `None` when nothing does.
pub fn compare_texts(answer: &[u8], output: &[u8], rule: &Comparison) -> Option<(String, Option<Diff>)> {
    let sees_line_ends = matches!(rule.mode, Mode::Exact | Mode::SpacedTokens);
    // An answer saved without its final newline is right both with and without one.
    if sees_line_ends && *without_crlf(answer.into()) == *output {
        return None;
    }
    let answer = if sees_line_ends { clean(answer) } else { answer.into() };
    let mismatch = text::first_mismatch(&answer, output, rule)?;
    let diff = Diff::around(&answer, output, &mismatch, rule);
    let message = match (rule.mode, diff.token) {
        _ if output.is_empty() => "at line 1: there is no output".to_owned(),
        (Mode::Unordered, _) if mismatch.got.start == output.len() => {
            format!("expected line {} is missing", line_at(&answer, mismatch.expected.start))
        }
        (Mode::Unordered, _) => format!("at line {}, which is not expected, or not so often", diff.line),
        (_, Some(token)) => format!("at line {}, token {token}", diff.line),
        (_, None) => format!("at line {}", diff.line),
    };
    Some((message, Some(diff)))
}

pub fn compare_results(answer: &[u8], output: &[u8], rule: &Comparison) -> Option<(String, Option<Diff>)> {
    let parse = |text| serde_json::from_slice::<Value>(text).ok();
    let (Some(mut expected), Some(mut got)) = (parse(answer), parse(output)) else {
        return Some(("the result is no JSON value; is a `return` missing?".to_owned(), None));
    };
    let difference = json::first_difference(&mut expected, &mut got, rule)?;
    let path: String = difference.path.iter().map(|index| format!("[{index}]")).collect();
    let diff = Diff::around(
        expected.to_string().as_bytes(),
        got.to_string().as_bytes(),
        &difference.mismatch,
        &Comparison { mode: Mode::Lines, ..*rule },
    );
    let order = if rule.mode == Mode::Unordered { ", after sorting both" } else { "" };
    Some((format!("at result{path}{order}"), Some(diff)))
}
