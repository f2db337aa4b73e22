//! Source becomes a [`Program`]: toolchains, function drivers and cached builds.

mod command;
mod crates;
mod function;
mod imports;
mod java;
pub mod precompiled;
mod program;
mod sources;
mod staging;
mod syntax;
mod toolchain;

pub use function::RESULT_FILE;
pub use program::Program;
pub use sources::Sources;

use crate::cache::{Cache, Key, Shelf};
use crate::model::{AtPath, Family, Fault, Language, Source, locked};
use crate::process::{Bounds, Captured, Ending, Lane, Launch, Overrun};
use command::Template;
use staging::Staged;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;
use toolchain::Tool;

const COMPILE_TIME_LIMIT: Duration = Duration::from_secs(180);
const WARNINGS_FILE: &str = "warnings.txt";

/// Why there is no program.
#[derive(Debug, Clone)]
pub enum BuildFailure {
    /// The toolchain is not installed.
    Missing(String),
    /// The source is at fault; this is what the compiler said.
    Rejected(String),
    /// The judge cannot call a function like this one yet.
    Unsupported(String),
    Fault(Fault),
}

impl From<Fault> for BuildFailure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl BuildFailure {
    /// Its words, where the cause makes no difference. A fault of the judge stays one.
    pub fn reason(self) -> Result<String, Fault> {
        match self {
            Self::Missing(why) | Self::Rejected(why) | Self::Unsupported(why) => Ok(why),
            Self::Fault(fault) => Err(fault),
        }
    }
}

type Built<T> = Result<T, BuildFailure>;

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Source,
    /// Adds a driver that calls this function.
    pub function: Option<&'a str>,
    pub debug: bool,
}

impl<'a> Recipe<'a> {
    pub fn plain(source: &'a Source) -> Self {
        Self { source, function: None, debug: false }
    }
}

pub struct Builder<'a> {
    cache: &'a Cache,
    tools: Mutex<HashMap<String, Built<Tool>>>,
    notices: Mutex<BTreeSet<String>>,
    wanted_headers: Mutex<BTreeSet<Vec<String>>>,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self { cache, tools: Mutex::default(), notices: Mutex::default(), wanted_headers: Mutex::default() }
    }

    pub fn build(&self, lane: &mut Lane, recipe: Recipe) -> Built<Program> {
        // A missing toolchain is told before any fault of the source.
        self.primary_tool(lane, &recipe.source.language)?;
        let staged = Staged::of(&Sources::gather(recipe.source)?, recipe)?;
        self.build_staged(lane, &recipe.source.language, staged, recipe.debug)
    }

    /// A program that does nothing, to tell start-up from work. `None` if the language has none.
    pub fn build_empty(&self, lane: &mut Lane, language: &Language, as_function: bool) -> Option<Program> {
        let staged = Staged::empty(language, as_function)?;
        self.build_staged(lane, language, staged, false).ok()
    }

    /// What the user should know about the toolchains that were used.
    pub fn notices(&self) -> Vec<String> {
        locked(&self.notices).iter().cloned().collect()
    }

    fn build_staged(&self, lane: &mut Lane, language: &Language, staged: Staged, debug: bool) -> Built<Program> {
        let tool = self.primary_tool(lane, language)?;
        let run = self.resolved(lane, language, Template::run(language, debug))?;
        let mut step = self.resolved(lane, language, Template::build(language, debug))?;
        if !language.compile.is_empty() {
            self.fit_to_toolchain(lane, language, &tool, &mut step, debug)?;
            step.extend(staged.flags.clone());
            step.extend(self.crate_flags(lane, language, &tool, &staged)?);
        }
        let key = staged.key(Key::default().with(&tool.identity).with_all(step.words()));
        let folder = self.cache.entry(Shelf::Builds, &key, |folder| -> Built<()> {
            staged.write(folder)?;
            let header =
                (language.family() == Family::Cpp && language.precompile && !debug && staged.includes_whole_library())
                    .then(|| step.header_command(&tool.identity));
            let precompiled = header.as_ref().and_then(|command| precompiled::folder(self.cache, command));
            step.extend(precompiled.iter().map(|folder| format!("-I{}", folder.display())));
            let (succeeded, said) = compile(lane, &step, &staged, folder)?;
            if !succeeded {
                return Err(BuildFailure::Rejected(program::in_users_terms(&said, &staged.aliases(folder))));
            }
            locked(&self.wanted_headers).extend(header.filter(|_| precompiled.is_none()));
            Ok(fs::write(folder.join(WARNINGS_FILE), said).at(folder)?)
        })?;
        let warnings = fs::read_to_string(folder.join(WARNINGS_FILE)).at(&folder)?;
        Ok(Program::built(language, &run, &staged, &folder, &warnings, debug))
    }
}

/// Whether the step succeeded, and what it printed.
fn compile(lane: &mut Lane, step: &Template, staged: &Staged, folder: &Path) -> Built<(bool, String)> {
    if step.words().is_empty() {
        return Ok((true, String::new()));
    }
    let words = step.filled(staged, folder, &staged.checked);
    let run = run_tool(lane, &words, Some(&Staged::source_folder(folder)), COMPILE_TIME_LIMIT)?;
    let mut said = said_by(&run);
    match (&run.execution.ending, run.execution.overrun) {
        (Ending::NotStarted(reason), _) => {
            return Err(BuildFailure::Missing(format!("{} cannot be started: {reason}", words[0])));
        }
        // A shell's code for a command that it cannot find: the compiler's launcher is broken.
        (Ending::Exited(127), _) => {
            return Err(BuildFailure::Missing(format!("{} cannot be started: {said}", words[0])));
        }
        (_, Some(Overrun::Cpu | Overrun::Wall)) => {
            said += &format!("\nthe compiler was stopped after {} s", COMPILE_TIME_LIMIT.as_secs())
        }
        (_, Some(_)) => said += "\nthe compiler ran out of memory or wrote too much",
        (_, None) => {}
    }
    Ok((run.execution.succeeded(), said))
}

fn run_tool(lane: &mut Lane, words: &[String], folder: Option<&Path>, limit: Duration) -> Result<Captured, Fault> {
    lane.fresh_scratch()?;
    let launch = Launch {
        words: words.iter().map(Into::into).collect(),
        env: Vec::new(),
        folder: folder.map(Path::to_owned),
        bounds: Bounds::for_toolchain(limit),
    };
    lane.run(&launch, b"", &|| false)
}

fn said_by(run: &Captured) -> String {
    const MOST: usize = 64 * 1024;
    let head = |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(MOST)]).into_owned();
    (head(&run.stdout) + &head(&run.stderr)).trim_end().to_owned()
}
