//! The opening and the closing that the commands share.

use super::arguments::Common;
use crate::cache::Cache;
use crate::model::{Entry, Fault, Result, Verdict, units};
use crate::report::Console;
use crate::suite::{Bench, Event, SolutionReport};
use crate::verdict::Examiner;
use crate::workspace::{Plan, Selection, Workspace};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Instant;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    AsExpected = 0,
    NotAsExpected = 1,
    Unable = 2,
}

pub struct Context<'a> {
    pub console: &'a Console,
    pub root: PathBuf,
    pub repeat_flags: Vec<String>,
}

/// Everything that a command which runs programs works with.
pub struct Job<'a> {
    pub context: &'a Context<'a>,
    pub console: &'a Console,
    pub common: &'a Common,
    pub workspace: &'a Workspace,
    pub cache: &'a Cache,
    pub bench: &'a Bench<'a>,
    pub plan: Plan,
    pub started: Instant,
}

impl Context<'_> {
    pub fn with_job<T>(
        &self,
        common: &Common,
        targets: &[PathBuf],
        work: impl FnOnce(&mut Job) -> Result<T>,
    ) -> Result<T> {
        self.with_selection(common, &common.selection(targets)?, work)
    }

    pub fn with_selection<T>(
        &self,
        common: &Common,
        selection: &Selection,
        work: impl FnOnce(&mut Job) -> Result<T>,
    ) -> Result<T> {
        let (workspace, cache) = (Workspace::open(self.root.clone())?, Cache::open()?);
        let started = Instant::now();
        let listener = |event: Event| self.console.show(event);
        let outcome = workspace.plan(selection, &cache).and_then(|mut plan| {
            let bench = Bench::new(&cache, &plan, common.bench_options(), &listener)?;
            bench.derive_time_limits(&mut plan)?;
            plan.findings.notices.iter().for_each(|notice| self.console.notice(notice));
            work(&mut Job {
                context: self,
                console: self.console,
                common,
                workspace: &workspace,
                cache: &cache,
                bench: &bench,
                plan,
                started,
            })
        });
        cache.trim(selection.flags.over(&workspace.settings).cache_bytes());
        outcome
    }

    /// Closes a command that runs no program.
    pub fn conclude(&self, body: impl Serialize) -> Result<Exit> {
        self.console.conclude(true, &[], body);
        Ok(Exit::AsExpected)
    }
}

impl Job<'_> {
    /// Drops what has no case, and refuses a selection that leaves nothing.
    pub fn keep_judgeable(&mut self) -> Result<()> {
        let Plan { problems, entries, findings, .. } = &mut self.plan;
        for problem in problems.iter().filter(|problem| !problem.is_partial) {
            if problem.cases.is_empty() {
                let notice = format!("{} has no cases; add NAME.in with NAME.out", problem.name);
                self.console.notice(&notice);
                findings.gaps.push(notice);
            } else if !entries.iter().any(|entry| entry.problem.selector == problem.selector) {
                self.console
                    .notice(format!("{0} has no solution; add one to solutions/{0}/, or name a file", problem.name));
            }
        }
        let had_solutions = !entries.is_empty();
        entries.retain(|entry| !entry.problem.cases.is_empty());
        let reason = match &self.common.case[..] {
            _ if !entries.is_empty() => return Ok(()),
            _ if !had_solutions => "there is no solution".to_owned(),
            [] => "there are no cases".to_owned(),
            patterns => format!("no case matches --case {}", patterns.join(", ")),
        };
        Err(findings.faults.first().cloned().unwrap_or_else(|| Fault::new(format!("nothing to judge: {reason}"))))
    }

    /// For the commands that take one file.
    pub fn only_entry(&self) -> Result<Entry> {
        match &self.plan.entries[..] {
            [entry] if entry.solution.is_named => Ok(entry.clone()),
            _ => Err(Fault::new("name one solution file, or -c COMMAND, and one problem")),
        }
    }

    /// The built solution, or the report that says why there is none.
    pub fn examiner(&self, entry: &Entry) -> Result<std::result::Result<Examiner, SolutionReport>> {
        Ok(match self.bench.prepare_one(entry)? {
            Ok(examiner) => Ok(examiner),
            Err(unready) if unready.verdict == Verdict::Ce => {
                Err(SolutionReport { entry: entry.clone(), examiner: Err(unready), results: Vec::new() })
            }
            Err(unready) => return Err(Fault::new(unready.message)),
        })
    }

    /// Takes note of what in `reports` keeps the judge from vouching for them.
    pub fn audit<'r>(&mut self, reports: impl Iterator<Item = &'r SolutionReport> + Clone) {
        let findings = &mut self.plan.findings;
        for report in reports.clone() {
            let label = &report.entry.solution.label;
            findings
                .faults
                .extend(report.judge_error().map(|error| Fault::new(format!("{label} cannot be judged: {error}"))));
            match &report.examiner {
                Err(unready) if unready.verdict == Verdict::Skip => {
                    findings.gaps.push(format!("{label}: {}", unready.message));
                    // For people, the table says it.
                    if self.console.is_json() {
                        self.console.notice(format!("{label} is skipped: {}", unready.message));
                    }
                }
                Ok(examiner) if examiner.program.static_bytes > examiner.limits.memory => self.console.notice(format!(
                    "{label} has {} of static arrays, past the memory limit of {}; \
                     untouched they cost nothing here, but a judge that counts address space refuses them",
                    units::size(examiner.program.static_bytes),
                    units::size(examiner.limits.memory),
                )),
                _ => {}
            }
        }
        if reports.clone().next().is_some() && reports.into_iter().all(|report| report.verdict() == Verdict::Skip) {
            findings.faults.push(Fault::new("nothing was judged: every solution or case was skipped"));
        }
    }

    /// What keeps the judge from doing its whole job, so far.
    pub fn faults(&self) -> Vec<Fault> {
        let findings = &self.plan.findings;
        let gap = findings.gaps.first().filter(|_| self.common.strict);
        findings.faults.iter().cloned().chain(gap.map(|gap| Fault::new(format!("--strict: {gap}")))).collect()
    }

    pub fn conclude(&self, as_expected: bool, body: impl Serialize) -> Result<Exit> {
        self.bench.builder.notices().iter().for_each(|notice| self.console.notice(notice));
        let faults = self.faults();
        self.console.conclude(as_expected && faults.is_empty(), &faults, body);
        Ok(match (faults.is_empty(), as_expected) {
            (false, _) => Exit::Unable,
            (true, false) => Exit::NotAsExpected,
            (true, true) => Exit::AsExpected,
        })
    }
}
