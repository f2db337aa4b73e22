//! Keeps an input that the judge has found: as a case where its answer is known, else in the cache.

use super::context::Job;
use crate::cache::{Key, Shelf};
use crate::model::{AtPath, Result};
use crate::verdict::{Examiner, Test};
use crate::workspace::store;
use std::path::PathBuf;

pub struct Kept {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Its name, if it became a case.
    pub case: Option<String>,
}

/// With no `name`, it is not made a case.
pub fn keep(job: &Job, examiner: &Examiner, test: &Test, name: Option<&str>) -> Result<Kept> {
    let (input, answer) = (&test.input[..], test.answer.as_deref().or((!examiner.needs_answers()).then_some(&[])));
    if let (Some(folder), Some(answer), Some(name)) = (&examiner.problem.own_folder, answer, name) {
        let name = store::add_case(folder, name, input, answer)?;
        let [input, answer] = store::case_paths(folder, &name);
        return Ok(Kept { input, answer: Some(answer), case: Some(name) });
    }
    let folder =
        job.cache.entry(Shelf::Inputs, &Key::default().with(input).with(answer.unwrap_or(b"unknown")), |folder| {
            let [input_path, answer_path] = store::case_paths(folder, "found");
            std::fs::write(input_path, input)
                .and_then(|()| answer.map_or(Ok(()), |answer| std::fs::write(answer_path, answer)))
                .at(folder)
        })?;
    let [input, answer_path] = store::case_paths(&folder, "found");
    Ok(Kept { input, answer: answer.map(|_| answer_path), case: None })
}
