//! One input with its answer, as the solution and the comparison get them.

use crate::model::{AtPath, Case, CaseGroup, Fault, Result, text};
use crate::process::Bytes;
use serde_json::Value;
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub struct Test {
    /// Clean text; for a function, the compact JSON array of its arguments.
    pub input: Bytes,
    /// Without one, the output goes unchecked.
    pub answer: Option<Bytes>,
    pub group: Option<Arc<CaseGroup>>,
}

impl Test {
    pub fn of(input: Vec<u8>) -> Self {
        Self { input: Bytes::Owned(input), ..Self::default() }
    }

    pub(super) fn read(case: &Case, function: Option<&Parameters>) -> Result<Self> {
        let stored = Bytes::read(&case.input).at(&case.input)?;
        let input = match function {
            Some(parameters) => Bytes::Owned(parameters.arguments(&stored, &case.input)?),
            None => changed(stored, text::clean),
        };
        let mut answer = None;
        if let Some(path) = &case.answer {
            let stored = answer.insert(changed(Bytes::read(path).at(path)?, text::without_bom));
            if function.is_some() && parse_json(stored, path)?.len() != 1 {
                return Err(Fault::in_file(
                    path,
                    "must hold one JSON value, the function's result; a string needs its quotes",
                )
                .on_line(1));
            }
        }
        Ok(Self { input, answer, group: case.group.clone() })
    }
}

/// Copies only when there is something to change.
fn changed(stored: Bytes, change: fn(&[u8]) -> Cow<[u8]>) -> Bytes {
    match change(&stored) {
        Cow::Owned(text) => Bytes::Owned(text),
        Cow::Borrowed(_) => stored,
    }
}

/// The JSON values in a file, one after another.
pub fn parse_json(stored: &[u8], path: &Path) -> Result<Vec<Value>> {
    let values =
        serde_json::Deserializer::from_slice(&text::without_bom(stored)).into_iter().collect::<serde_json::Result<_>>();
    values.map_err(|error| {
        Fault::in_file(path, format!("not valid JSON: {error}; strings need double quotes"))
            .on_line(error.line().max(1))
    })
}

/// What is known of a function, to tell the two forms of its cases apart: an array of all
/// arguments, or one value a line. They look alike when a single parameter is an array.
#[derive(Debug, Clone, Copy)]
pub struct Parameters {
    takes_one: bool,
    cases_are_bare: bool,
}

impl Parameters {
    pub fn new(arity: Option<usize>, cases: &[Case]) -> Self {
        const SAMPLED: usize = 16;
        let takes_one = arity == Some(1);
        let is_wrapped = |case: &Case| {
            let values = std::fs::read(&case.input).ok().and_then(|stored| parse_json(&stored, &case.input).ok());
            values.is_none_or(|values| matches!(&values[..], [Value::Array(items)] if items.len() == 1))
        };
        let sample = cases.iter().take(if takes_one { SAMPLED } else { 0 });
        Self {
            takes_one,
            cases_are_bare: sample.clone().filter(|case| !is_wrapped(case)).count() * 2 >= sample.len().max(1),
        }
    }

    pub fn arguments(&self, stored: &[u8], path: &Path) -> Result<Vec<u8>> {
        let mut values = parse_json(stored, path)?;
        let arguments = match &values[..] {
            [] => {
                return Err(
                    Fault::in_file(path, "is empty, but must hold a JSON array of the function's arguments").on_line(1)
                );
            }
            [Value::Array(items)] if !self.takes_one || (items.len() == 1 && !self.cases_are_bare) => values.remove(0),
            _ => Value::Array(values),
        };
        Ok(format!("{arguments}\n").into_bytes())
    }
}
