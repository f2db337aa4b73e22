//! Finds compilers and interpreters, looks behind shims, and fits flags to what is installed.

use super::command::Template;
use super::staging::Staged;
use super::{BuildFailure, Builder, Built, compile, locked, run_tool, said_by};
use crate::cache::Key;
use crate::model::{AtPath, Fault, Language};
use crate::process::Lane;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

const QUESTION_TIME_LIMIT: Duration = Duration::from_secs(30);

/// Programs that stand in for many tools, and pick one when they are run.
const MULTIPLEXERS: [&str; 7] = ["rustup", "mise", "volta-shim", "asdf", "proto-shim", "ccache", "snap"];

/// Newest first, with the names that older compilers knew them by.
const CPP_STANDARDS: [&str; 9] = ["++26", "++2c", "++23", "++2b", "++20", "++2a", "++17", "++14", "++11"];
const C_STANDARDS: [&str; 5] = ["23", "2x", "17", "11", "99"];

#[derive(Debug, Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
}

impl Builder<'_> {
    /// The compiler, or the interpreter where there is none.
    pub(super) fn primary_tool(&self, lane: &mut Lane, language: &Language) -> Built<Tool> {
        match language.compile.first().unwrap_or(&language.run[0]) {
            word if word.contains('{') => Ok(Tool { path: word.into(), identity: String::new() }),
            word => self.tool(lane, language, word),
        }
    }

    /// Where the language's toolchain is, and the first line of its version.
    pub fn describe(&self, lane: &mut Lane, language: &Language) -> Built<(PathBuf, String)> {
        self.resolved(lane, language, Template::run(language, false))?;
        let path = self.primary_tool(lane, language)?.path;
        let version = if language.version.is_empty() { None } else { ask(lane, &path, &language.version, None)? };
        Ok((path, version.unwrap_or_default().lines().next().unwrap_or_default().to_owned()))
    }

    /// The command, beginning with the path of the real executable.
    pub(super) fn resolved(&self, lane: &mut Lane, language: &Language, mut template: Template) -> Built<Template> {
        if let Some(first) = template.words_mut().first_mut().filter(|word| !word.contains('{')) {
            *first = self.tool(lane, language, first)?.path.to_string_lossy().into_owned();
        }
        Ok(template)
    }

    pub(super) fn tool(&self, lane: &mut Lane, language: &Language, word: &str) -> Built<Tool> {
        locked(&self.tools).entry(word.to_owned()).or_insert_with(|| find(lane, language, word)).clone()
    }

    /// Lowers a language standard that the compiler lacks, and adds the optional flags that work.
    pub(super) fn fit_to_toolchain(
        &self,
        lane: &mut Lane,
        language: &Language,
        tool: &Tool,
        step: &mut Template,
        debug: bool,
    ) -> Built<()> {
        let Some(empty) = Staged::empty(language, false) else { return Ok(()) };
        let plain =
            self.resolved(lane, language, Template::build(&Language { flags: Vec::new(), ..language.clone() }, false))?;
        let mut accepts = |flag: &str, standard: Option<&String>| -> Built<bool> {
            let mut trial = plain.clone();
            trial.extend(standard.cloned().into_iter().chain([flag.to_owned()]));
            let answer = self.cache.remembered(&Key::default().with(&tool.identity).with_all(trial.words()), || {
                let folder = tempfile::tempdir_in(self.cache.scratch()).at(self.cache.root())?;
                empty.write(folder.path())?;
                match compile(lane, &trial, &empty, folder.path()) {
                    Err(BuildFailure::Fault(fault)) => Err(fault),
                    other => Ok(matches!(other, Ok((true, _))).to_string()),
                }
            })?;
            Ok(answer == "true")
        };
        let mut standard = step.words().iter().find(|word| word.starts_with("-std=")).cloned();
        let optional = language.optional_flags.iter().filter(|_| !debug);
        // One trial settles the usual case, in which everything works.
        if let Some(wanted) = standard.clone()
            && !accepts(optional.clone().next().unwrap_or(&wanted), Some(&wanted))?
            && !accepts(&wanted, None)?
        {
            for older in older_standards(&wanted) {
                if accepts(&older, None)? {
                    let compiler = crate::workspace::files::name_of(&tool.path);
                    locked(&self.notices)
                        .insert(format!("{compiler} here lacks {wanted}, so its nearest is used: {older}"));
                    step.extend([older.clone()]);
                    standard = Some(older);
                    break;
                }
            }
        }
        for flag in optional {
            if accepts(flag, standard.as_ref())? {
                step.extend([flag.clone()]);
            }
        }
        Ok(())
    }
}

fn older_standards(flag: &str) -> Vec<String> {
    let list: &[&str] = if flag.contains("++") { &CPP_STANDARDS } else { &C_STANDARDS };
    let Some(at) = list.iter().position(|year| flag.ends_with(year)) else { return Vec::new() };
    list[at + 1..].iter().map(|year| flag.replace(list[at], year)).collect()
}

fn find(lane: &mut Lane, language: &Language, word: &str) -> Built<Tool> {
    let missing = || {
        let hint = language.install_hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        BuildFailure::Missing(format!("{} needs `{word}`, which is not installed{hint}", language.title))
    };
    let mut path = std::path::absolute(which::which(word).map_err(|_| missing())?).map_err(Fault::from)?;
    let mut version = String::new();
    if is_shim(&path) {
        if word == language.run[0] && !language.locate.is_empty() {
            // Version managers choose by the folder that the user stands in.
            let answer =
                ask(lane, &path, &language.locate, std::env::current_dir().ok().as_deref())?.ok_or_else(missing)?;
            let java_home = answer.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
            let mut candidates = java_home
                .map(|home| Path::new(home).join("bin/java"))
                .into_iter()
                .chain(answer.lines().map(PathBuf::from));
            path = candidates.find(|candidate| candidate.is_absolute() && candidate.is_file()).unwrap_or(path);
        } else if !language.version.is_empty() && language.compile.first().is_some_and(|compiler| compiler == word) {
            // The shim stays the same while what is behind it changes.
            version = ask(lane, &path, &language.version, None)?.unwrap_or_default();
        }
    }
    let identity = Key::default().with_stamp_of(&path.canonicalize().at(&path)?).with(version).name();
    Ok(Tool { path, identity })
}

fn is_shim(path: &Path) -> bool {
    let mut start = [0; 2];
    let is_script =
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!";
    // rustup's proxies can be hard links, which only their neighbour gives away.
    is_script
        || path.with_file_name("rustup").exists() && path.ends_with("rustc")
        || path.canonicalize().is_ok_and(|real| MULTIPLEXERS.iter().any(|name| real.ends_with(name)))
}

/// What the tool prints, or `None` if it fails.
fn ask(lane: &mut Lane, tool: &Path, arguments: &[String], folder: Option<&Path>) -> Built<Option<String>> {
    let words = [&[tool.to_string_lossy().into_owned()], arguments].concat();
    let run = run_tool(lane, &words, folder, QUESTION_TIME_LIMIT)?;
    Ok(run.execution.succeeded().then(|| said_by(&run)))
}
