//! Which programs can be started warm, and the servers that do it.

use super::invocation::{COMPILE_TIME_LIMIT, run_tool};
use super::staging::Staged;
use super::{Builder, syntax};
use crate::cache::{Key, Shelf};
use crate::model::{AtPath, Family, Language, Result};
use crate::process::{Launcher, WarmStart};
use crate::workspace::Settings;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A server's file name and its code.
type Script = (&'static str, &'static str);

const PYTHON_SERVER: Script = ("judge_server.py", include_str!("servers/server.py"));
const NODE_SERVER: Script = ("judge_server.cjs", include_str!("servers/server.cjs"));
const JVM_SERVER: Script = ("JudgeServer.java", include_str!("servers/JudgeServer.java"));
const JVM_SERVER_CLASS: &str = "JudgeServer";

/// Python's server imports those of these that the program names. None keeps state that a fork would repeat:
/// `random` seeds itself anew in each child.
const PYTHON_MODULES: [&str; 21] = [
    "array",
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "datetime",
    "decimal",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "json",
    "math",
    "operator",
    "queue",
    "random",
    "re",
    "statistics",
    "string",
    "threading",
    "typing",
];

/// With these a program changes or uses what a new class loader does not renew, or acts when the JVM ends.
const JVM_WIDE_WORDS: [&str; 17] = [
    "addShutdownHook",
    "setDefault",
    "setDefaultUncaughtExceptionHandler",
    "setProperty",
    "setProperties",
    "clearProperty",
    "getProperties",
    "setSecurityManager",
    "Unsafe",
    "loadLibrary",
    "ManagementFactory",
    "Logger",
    "ForkJoinPool",
    "CompletableFuture",
    "ofVirtual",
    "startVirtualThread",
    "newVirtualThreadPerTaskExecutor",
];

impl Builder<'_> {
    /// `command` is the ordinary one, up to the program's arguments. `None` if it can only run ordinarily.
    pub(super) fn warm_start(
        &self,
        launcher: &mut Launcher,
        language: &Language,
        staged: &Staged,
        command: &[String],
    ) -> Result<Option<WarmStart>> {
        let family = language.family();
        let is_served = matches!(family, Family::Python | Family::JavaScript | Family::Java | Family::Kotlin);
        if !is_served || !has_built_in_command(language) {
            return Ok(None);
        }
        let words = words_in(staged, family);
        let (replaced, server): (usize, Vec<OsString>) = match (family, command) {
            (Family::Python, [_, .., entry]) => {
                let modules =
                    PYTHON_MODULES.iter().filter(|name| words.contains(**name) && !has_own_module(staged, name));
                let start = [self.script(PYTHON_SERVER)?.into(), entry.into()];
                (1, start.into_iter().chain(modules.map(Into::into)).collect())
            }
            (Family::JavaScript, [_, .., entry]) => (1, vec![self.script(NODE_SERVER)?.into(), entry.into()]),
            _ if JVM_WIDE_WORDS.iter().any(|word| words.contains(*word)) => return Ok(None),
            (Family::Java, [java, .., flag, classes, class]) if flag == "-cp" => {
                let server = self.jvm_server(launcher, java.as_ref())?;
                (3, vec![flag.into(), server.into(), JVM_SERVER_CLASS.into(), classes.into(), class.into()])
            }
            (Family::Kotlin, [java, .., flag, jar]) if flag == "-jar" => (
                2,
                vec![
                    "-cp".into(),
                    self.jvm_server(launcher, java.as_ref())?.into(),
                    JVM_SERVER_CLASS.into(),
                    jar.into(),
                ],
            ),
            _ => return Ok(None),
        };
        Ok(Some(WarmStart::new(command.len() - replaced..command.len(), server)))
    }

    /// Its path, among the builds, which a confined program may read.
    fn script(&self, (name, code): Script) -> Result<PathBuf> {
        let write = |folder: &Path| std::fs::write(folder.join(name), code).at(folder);
        Ok(self.cache.entry(Shelf::Builds, &Key::default().with(name).with(code), write)?.join(name))
    }

    /// The folder of its classes, which are built once for each JDK.
    fn jvm_server(&self, launcher: &mut Launcher, java: &Path) -> Result<PathBuf> {
        let javac = java.canonicalize().at(java)?.with_file_name("javac");
        self.cache.entry(Shelf::Builds, &Key::default().with_stamp_of(&javac).with(JVM_SERVER.1), |folder| {
            let words = [
                javac.as_path(),
                "-J-XX:TieredStopAtLevel=1".as_ref(),
                "-d".as_ref(),
                folder,
                &self.script(JVM_SERVER)?,
            ];
            // If this fails, the server does not start, and all runs are ordinary.
            run_tool(launcher, &words.map(|word| word.to_string_lossy().into_owned()), None, COMPILE_TIME_LIMIT)
                .map(drop)
        })
    }
}

/// A profile may leave options out. What any other word of a command does is unknown.
fn has_built_in_command(language: &Language) -> bool {
    let built_in = Settings::default().languages().and_then(|languages| languages.named(&language.name));
    built_in.is_ok_and(|built_in| language.run.iter().all(|word| built_in.run.contains(word)))
}

/// Importing that would run the user's code in the server.
fn has_own_module(staged: &Staged, name: &str) -> bool {
    staged.files.keys().flatten().any(|part| Path::new(part).file_stem().is_some_and(|stem| stem == name))
}

/// Strings count too, since a driver names its modules in them.
fn words_in(staged: &Staged, family: Family) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for code in staged.files.values() {
        words
            .extend(syntax::tokens(&syntax::without_comments(code, family)).iter().map(|(_, word)| (*word).to_owned()));
    }
    words
}
