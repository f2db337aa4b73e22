//! A problem as the Competitive Companion browser extension sends it, and its place in the workspace.

use super::settings::FileName;
use super::{PROBLEM_FILE, Workspace, store};
use crate::model::{Fault, Language, Result, text, units};
use serde::Deserialize;
use serde_json::json;
use std::path::PathBuf;

const LONGEST_NAME: usize = 60;
const MOST_SAMPLES: usize = 1000;
/// Parts of an address that tell no two problems apart.
const COMMON_WORDS: [&str; 14] = [
    "contest",
    "contests",
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "gym",
    "view",
    "index",
    "php",
    "html",
    "page",
    "viewproblem2",
];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sent {
    pub name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

pub struct Received {
    pub problem: String,
    pub samples: usize,
    pub solution: PathBuf,
    pub is_new: bool,
    pub notices: Vec<String>,
}

impl Sent {
    /// The host, and the rest of the address.
    fn address(&self) -> (&str, &str) {
        let rest = self.url.split_once("://").map_or("", |(_, rest)| rest);
        let (host, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        (host.split(':').next().unwrap_or(host), path)
    }

    /// "1900-a-cover-in-water": letters, digits and hyphens only.
    fn folder_name(&self) -> String {
        let place = if self.address().1.contains(char::is_alphanumeric) { self.address().1 } else { &self.group };
        let words = |text: &str| {
            text.to_lowercase()
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let mut all = words(place);
        all.retain(|word| !COMMON_WORDS.contains(&word.as_str()));
        all.dedup();
        all.truncate(4);
        all.extend(words(&self.name).into_iter().filter(|word| !all.contains(word)).collect::<Vec<_>>());
        let name: String = all.join("-").chars().take(LONGEST_NAME).collect();
        Some(name.trim_end_matches('-')).filter(|name| !name.is_empty()).unwrap_or("problem").to_owned()
    }

    /// The first line of its settings, by which it is known when it is sent again.
    fn identity(&self) -> String {
        let place = if self.address().1.contains(char::is_alphanumeric) { &self.url } else { &self.group };
        format!("# {} from {}", self.name, place).replace(char::is_control, " ").trim_end().to_owned()
    }

    fn settings(&self, profile: Option<String>, notices: &mut Vec<String>) -> String {
        let mut lines = vec![self.identity()];
        let time = self.time_limit.and_then(|millis| units::parse_time(&format!("{millis}ms")).ok());
        let memory = self.memory_limit.filter(|megabytes| units::parse_size(&megabytes.to_string()).is_ok());
        lines.extend(time.map(|time| format!("time_limit = \"{}\"", units::time_limit(time))));
        lines.extend(memory.map(|megabytes| format!("memory_limit = \"{megabytes}MB\"")));
        // JSON's strings are valid TOML.
        lines.extend(profile.map(|profile| format!("profile = {}", json!(profile))));
        for (key, stream) in [("input_file", &self.input), ("output_file", &self.output)] {
            match stream.as_ref().and_then(|stream| stream.file_name.as_ref()).map(|name| name.parse::<FileName>()) {
                Some(Ok(name)) => lines.push(format!("{key} = {}", json!(name.0))),
                Some(Err(why)) => notices.push(format!("{key} is not set: {why}")),
                None => {}
            }
        }
        if self.interactive == Some(true) {
            lines.push("# interactor = \"interactor.cpp\"".to_owned());
            notices.push("it is interactive: its samples judge nothing until you write an `interactor`".to_owned());
        }
        lines.join("\n") + "\n"
    }
}

impl Workspace {
    pub fn receive(&self, sent: &Sent, language: &Language) -> Result<Received> {
        if sent.tests.len() > MOST_SAMPLES {
            return Err(Fault::new(format!("it has more than {MOST_SAMPLES} samples")));
        }
        let is_free_or_its_own = |name: &String| {
            let folder = self.cases_folder().join(name);
            let settings = std::fs::read(folder.join(PROBLEM_FILE)).unwrap_or_default();
            folder.symlink_metadata().is_err()
                || text::decode(&settings).lines().any(|line| line.trim_end() == sent.identity())
        };
        let problem = store::numbered(&sent.folder_name()).find(is_free_or_its_own).unwrap_or_default();
        let mut notices = Vec::new();
        let settings = sent.settings(self.settings.profile_of_host(&sent.address().0.to_lowercase())?, &mut notices);
        let (_, is_new) = self.start_problem(&problem, &settings)?;
        for (sample, number) in sent.tests.iter().zip(1..) {
            let [input, answer] = [&sample.input, &sample.output].map(|text| text::clean(text.as_bytes()));
            if !store::create_case(&self.cases_folder().join(&problem), &format!("sample-{number}"), &input, &answer)? {
                notices.push(format!("sample-{number} differs from the one that was sent, and is kept as it is"));
            }
        }
        let solution = match self.solution_paths(&problem)?.into_iter().next() {
            Some(own) => own,
            None => self
                .starting_solution(&problem, language, None)
                .and_then(|(path, code)| store::create(&path, &code).map(|_| path))?,
        };
        Ok(Received { problem, samples: sent.tests.len(), solution, is_new, notices })
    }
}
