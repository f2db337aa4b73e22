//! The local files that a source pulls in. Finding too many is harmless; a file that is missed
//! is absent from the build folder, so the build fails and is never stale.

use crate::model::Family;
use crate::workspace::files;
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// A neighbour called `queue.py` is another solution; online, `import queue` is the library's.
const PYTHON_LIBRARY: [&str; 24] = [
    "array",
    "bisect",
    "calendar",
    "collections",
    "copy",
    "datetime",
    "decimal",
    "fractions",
    "functools",
    "heapq",
    "io",
    "itertools",
    "json",
    "math",
    "numbers",
    "operator",
    "os",
    "queue",
    "random",
    "re",
    "statistics",
    "string",
    "time",
    "typing",
];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static RUST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\bmod\s+(\w+)|(?:\bpath\s*=|\binclude(?:_str|_bytes)?!\s*\()\s*"([^"]+)""#));
static PYTHON: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[;:])\s*(?:from\s+([\w.]+)\s+)?import\s+([\w., ]*)"));
static JAVASCRIPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:require\s*\(|from|import\s*\(?)\s*['"](\.\.?/[^'"]+)['"]"#));

pub struct Import {
    pub path: PathBuf,
    /// Found through an include folder or an absolute path, so it is read where it is.
    pub is_external: bool,
}

/// `start` is the folder of the program's main file.
pub fn of(file: &Path, code: &str, family: Family, start: &Path, include_folders: &[PathBuf]) -> Vec<Import> {
    let folder = file.parent().unwrap_or(start);
    let lines_with =
        |words: &'static [&str]| code.lines().filter(move |line| words.iter().any(|word| line.contains(word)));
    let local = match family {
        Family::C | Family::Cpp => {
            return code.lines().filter_map(|line| header(line, folder, include_folders)).collect();
        }
        Family::Rust => {
            let found = lines_with(&["mod", "path", "include"]).flat_map(|line| RUST.captures_iter(line));
            found
                .flat_map(|found| {
                    found
                        .get(1)
                        .map_or_else(|| vec![folder.join(&found[2])], |name| rust_module(file, folder, name.as_str()))
                })
                .collect()
        }
        Family::Python => {
            let found = lines_with(&["import"]).flat_map(|line| PYTHON.captures_iter(line));
            let modules = found.flat_map(|found| {
                let listed = found[2].split(',').filter_map(|item| item.split_whitespace().next().map(str::to_owned));
                found.get(1).map_or(listed.collect(), |from| vec![from.as_str().to_owned()])
            });
            modules.flat_map(|module| python_module(start, &module)).collect()
        }
        Family::JavaScript => {
            let found = lines_with(&["./"]).flat_map(|line| JAVASCRIPT.captures_iter(line));
            found
                .flat_map(|found| {
                    ["", ".js", ".json", "/index.js"].map(|ending| folder.join(format!("{}{ending}", &found[1])))
                })
                .collect()
        }
        Family::Java | Family::Kotlin | Family::Other => Vec::new(),
    };
    local.into_iter().filter(|path| path.is_file()).map(|path| Import { path, is_external: false }).collect()
}

fn after_include(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start())
}

pub fn includes_through_a_macro(code: &str) -> bool {
    code.lines().filter_map(after_include).any(|rest| rest.starts_with(char::is_alphabetic))
}

/// The name in an `#include` line, and whether it stands in angle brackets.
pub fn included_name(line: &str) -> Option<(&str, bool)> {
    let rest = after_include(line)?;
    Some((rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?, rest.starts_with('<')))
}

fn header(line: &str, folder: &Path, include_folders: &[PathBuf]) -> Option<Import> {
    let (name, is_angled) = included_name(line)?;
    let beside = Import { path: folder.join(name), is_external: Path::new(name).is_absolute() };
    // `<testlib.h>` may stand beside its checker, but a built program called `queue` is no header.
    let beside = Some(beside).filter(|_| !is_angled || name.contains(['.', '/']));
    let elsewhere = include_folders.iter().map(|folder| Import { path: folder.join(name), is_external: true });
    let (first, last) = if is_angled { (None, beside) } else { (beside, None) };
    first.into_iter().chain(elsewhere).chain(last).find(|import| import.path.is_file())
}

fn with_extension_below(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    files::visible_files(folder).into_iter().filter(move |file| files::has_extension(file, &[extension]))
}

fn rust_module(file: &Path, folder: &Path, name: &str) -> Vec<PathBuf> {
    let places = [folder.join(name), file.with_extension("").join(name)];
    places.iter().flat_map(|place| with_extension_below(place, "rs").chain([place.with_extension("rs")])).collect()
}

fn python_module(start: &Path, module: &str) -> Vec<PathBuf> {
    match module.split('.').next() {
        Some(top) if !top.is_empty() && !PYTHON_LIBRARY.contains(&top) => {
            with_extension_below(&start.join(top), "py").chain([start.join(format!("{top}.py"))]).collect()
        }
        _ => Vec::new(),
    }
}
