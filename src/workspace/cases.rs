//! Finds the cases in a folder, and reports every file that it cannot place.

use super::naming::{self, Role};
use super::{Findings, Languages, archive, files};
use crate::cache::Cache;
use crate::model::{Case, Fault, Result, text, units};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// More files than this means that the folder is not a folder of cases.
const MOST_FILES: usize = 2_000_000;
const NAMES_SHOWN: usize = 5;

#[derive(Default)]
pub struct CaseFolder {
    pub cases: Vec<Case>,
    /// Where the answers really are, links and archives resolved.
    pub private: Vec<PathBuf>,
}

#[derive(Default)]
struct Partners {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

pub struct Scan<'a> {
    languages: &'a Languages,
    cache: &'a Cache,
    findings: &'a mut Findings,
    by_name: BTreeMap<String, Partners>,
    unplaced: Vec<PathBuf>,
    private: Vec<PathBuf>,
}

impl<'a> Scan<'a> {
    pub fn new(languages: &'a Languages, cache: &'a Cache, findings: &'a mut Findings) -> Self {
        Self { languages, cache, findings, by_name: BTreeMap::new(), unplaced: Vec::new(), private: Vec::new() }
    }

    /// Takes in the files below `folder`; their cases' names begin with `prefix`.
    pub fn add(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        self.private.push(folder.to_owned());
        let walk = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        for (seen, entry) in
            walk.filter_entry(|entry| !files::is_clutter(&entry.file_name().to_string_lossy())).enumerate()
        {
            if seen == MOST_FILES {
                return Err(Fault::in_file(
                    folder,
                    format!("holds more than {MOST_FILES} files; name the folder that holds the cases"),
                ));
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.findings.faults.extend(unreadable(&error, folder));
                    continue;
                }
            };
            if entry.path_is_symlink() {
                self.private.push(entry.path().to_owned());
            }
            if entry.file_type().is_file() {
                let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                let name = format!("{prefix}{}", relative.to_string_lossy());
                self.add_file(entry.into_path(), &name)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf, name: &str) -> Result<()> {
        if archive::is_archive(&path) {
            if path.starts_with(self.cache.root()) {
                self.unplaced.push(path);
                return Ok(());
            }
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            return self.add(&archive::unpack(&path, self.cache)?, &format!("{stem}/"));
        }
        let file_name = files::name_of(&path);
        let is_something_else = naming::is_no_case(&file_name) || self.languages.of_file(&path).is_some();
        if is_something_else && !naming::is_lettered_case(&file_name) {
            return Ok(());
        }
        match naming::classify(name) {
            Some((Role::Input, name)) => self.by_name.entry(name).or_default().inputs.push(path),
            Some((Role::Answer, name)) => self.by_name.entry(name).or_default().answers.push(path),
            None => self.unplaced.push(path),
        }
        Ok(())
    }

    pub fn finish(mut self, answers_are_needed: bool) -> CaseFolder {
        let (mut cases, mut lone_answers) = (Vec::new(), Vec::new());
        for (name, Partners { mut inputs, mut answers }) in pair_leftovers(std::mem::take(&mut self.by_name)) {
            // Beside an `.ans`, an `.out` is often the user's own output.
            answers.sort_by_key(|path| (!files::has_extension(path, &["ans"]), path.clone()));
            inputs.sort();
            let Some(input) = inputs.first() else {
                lone_answers.extend(answers.into_iter().filter(|path| !is_built_program(path)));
                continue;
            };
            for group in [&inputs, &answers] {
                if let Some(rival) = group.iter().skip(1).find(|other| differ(other, &group[0])) {
                    self.findings.gap(format!(
                        "{} differs from {}, which is the one used; remove one",
                        rival.display(),
                        files::name_of(&group[0])
                    ));
                }
            }
            cases.push(Case { name, input: input.clone(), answer: answers.into_iter().next(), group: None });
        }
        cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
        let unanswered: Vec<_> = cases
            .iter()
            .filter(|case| answers_are_needed && case.answer.is_none())
            .map(|case| case.input.clone())
            .collect();
        self.unplaced.retain(|path| !is_built_program(path));
        self.unplaced.sort();
        self.findings.gaps(listed(&unanswered, "no expected output, so not judged; add a file that ends in .out"));
        self.findings.gaps(listed(&lone_answers, "an expected output without an input; add a file that ends in .in"));
        // A numbered file was most likely meant as a case; the others are notes.
        let (numbered, others): (Vec<_>, Vec<_>) = self
            .unplaced
            .into_iter()
            .partition(|path| files::name_of(path).contains(|letter: char| letter.is_ascii_digit()));
        let unused = "not used, since the name does not say input or output; use NAME.in and NAME.out";
        self.findings.gaps(listed(&numbered, unused));
        self.findings.notices.extend(listed(&others, unused));
        CaseFolder { cases, private: self.private }
    }
}

/// Gives files without a partner a second chance, across `in/` and `out/` and letter case.
fn pair_leftovers(by_name: BTreeMap<String, Partners>) -> Vec<(String, Partners)> {
    let (mut paired, lone): (Vec<_>, Vec<_>) =
        by_name.into_iter().partition(|(_, files)| !files.inputs.is_empty() && !files.answers.is_empty());
    let mut loosely = BTreeMap::<String, usize>::new();
    let (with_input, without_input): (Vec<_>, Vec<_>) =
        lone.into_iter().partition(|(_, files)| !files.inputs.is_empty());
    for (name, files) in with_input {
        let name = naming::without_role_folders(&name);
        loosely.entry(name.to_lowercase()).or_insert(paired.len());
        loosely.insert(name.clone(), paired.len());
        paired.push((name, files));
    }
    for (name, files) in without_input {
        let name = naming::without_role_folders(&name);
        match loosely.get(&name).or_else(|| loosely.get(&name.to_lowercase())) {
            Some(&index) => paired[index].1.answers.extend(files.answers),
            None => paired.push((name, files)),
        }
    }
    paired
}

fn differ(a: &Path, b: &Path) -> bool {
    let read = |path| std::fs::read(path).ok().map(|bytes| text::clean(&bytes).into_owned());
    read(a) != read(b)
}

fn is_built_program(path: &Path) -> bool {
    use std::io::Read;
    let mut magic = [0; 4];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

fn listed(paths: &[PathBuf], problem: &str) -> Vec<String> {
    let mut lines: Vec<_> =
        paths.iter().take(NAMES_SHOWN).map(|path| format!("{}: {problem}", path.display())).collect();
    if paths.len() > NAMES_SHOWN {
        lines.push(format!("the same goes for {}", units::count(paths.len() - NAMES_SHOWN, "more file")));
    }
    lines
}

fn unreadable(error: &walkdir::Error, folder: &Path) -> Option<Fault> {
    let path = error.path().unwrap_or(folder);
    let message = match (error.loop_ancestor(), std::fs::read_link(path)) {
        _ if files::is_clutter(&files::name_of(path)) => return None,
        (Some(ancestor), _) => format!("this link leads back to {}; remove it", ancestor.display()),
        (None, Ok(target)) => format!("a dangling link: {} does not exist; mend or remove it", target.display()),
        (None, Err(_)) => error.io_error().map_or_else(|| error.to_string(), ToString::to_string),
    };
    Some(Fault::in_file(path, message))
}
