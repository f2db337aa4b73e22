//! What a stress run found, and how far its evidence goes.

use super::detail::case_block;
use super::style::{field, safe};
use crate::model::units::{self, count};
use crate::stress::{Failure, Outcome, Tally};
use serde_json::{Value, json};

/// Where a failing input was put, as it is shown.
pub struct Saved {
    pub input: String,
    pub expected: Option<String>,
    /// Its name, if it became a case.
    pub case: Option<String>,
    pub again: String,
}

/// "412 generated inputs up to 977 KB, all checked against the reference".
pub fn evidence(tally: &Tally) -> String {
    let tried = format!("{} up to {}", count(tally.runs, "generated input"), units::size(tally.largest as u64));
    let excuse = &tally.excuse;
    safe(&match tally.checked {
        checked if checked == tally.runs => format!("{tried}, every answer checked"),
        0 => format!("{tried}; answers went unchecked, since {excuse}"),
        checked => format!(
            "{tried}; the reference checked {checked} of them, up to {} ({excuse})",
            units::size(tally.largest_checked as u64)
        ),
    })
}

pub fn failure(solution: &str, outcome: &Outcome, failure: &Failure, saved: &Saved) -> String {
    let size = failure.test.input.len();
    let mut history = format!(
        "after {} in {}, with seed {}",
        count(outcome.tally.runs, "input"),
        units::time(outcome.tally.elapsed),
        outcome.seed
    );
    if size < failure.first_size {
        history += &format!("; shrunk from {} to {}", units::size(failure.first_size as u64), units::size(size as u64));
    }
    if failure.shrinking_was_cut_short {
        history += "; --shrink-for gives shrinking more time";
    }
    let shape = (size > 300 || failure.is_from_a_generator).then(|| safe(&failure.origin));
    let place = if saved.expected.is_some() {
        safe(&saved.input)
    } else {
        format!("{} (its answer is not known)", safe(&saved.input))
    };
    case_block(solution, "a generated input", &failure.result)
        + &field("found", [history])
        + &field("from", shape)
        + &field("saved", [place])
        + &field("again:", [saved.again.clone()])
}

pub fn json(outcome: &Outcome, saved: Option<&Saved>) -> Value {
    let failure = outcome.failure.as_ref().zip(saved).map(|(failure, saved)| {
        json!({
            "verdict": failure.result.verdict,
            "input": saved.input,
            "expected": saved.expected,
            "case": saved.case,
            "message": failure.result.in_full(),
            "origin": failure.origin,
        })
    });
    let tally = &outcome.tally;
    json!({
        "seed": outcome.seed,
        "runs": tally.runs,
        "checked": tally.checked,
        "largest_bytes": tally.largest,
        "largest_checked_bytes": tally.largest_checked,
        "search_ms": units::millis(tally.elapsed),
        "failure": failure,
    })
}
