//! The reference, as a source of answers. When it crashes or is too slow, there is no answer, and
//! that is nobody's fault: a brute force serves for the sizes that it can manage.

use super::CaseResult;
use crate::model::{Result, Verdict, text};
use crate::process::Stop;
use crate::verdict::{Examiner, Patience, Runner, Test};
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Once it has been too slow, finding out where its reach ends must be cheap.
const PATIENCE_AFTER_A_TIMEOUT: Duration = Duration::from_millis(250);

/// Why an input has no answer.
#[derive(Debug, Clone, Default)]
pub enum Excuse {
    #[default]
    NoReference,
    TooSlow,
    Failed(String),
}

impl fmt::Display for Excuse {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReference => write!(out, "there is no reference"),
            Self::TooSlow => write!(out, "the reference is too slow or too hungry for larger inputs"),
            Self::Failed(how) => write!(out, "the reference failed: {how}"),
        }
    }
}

pub struct Oracle {
    reference: Examiner,
    patience: Duration,
    /// It is not asked about inputs of this many bytes or more.
    too_large: AtomicUsize,
    first_failure: OnceLock<Excuse>,
}

impl Oracle {
    pub fn new(reference: Examiner, patience: Duration) -> Self {
        Self { reference, patience, too_large: AtomicUsize::new(usize::MAX), first_failure: OnceLock::new() }
    }

    /// Why it first had no answer.
    pub fn excuse(&self) -> Option<Excuse> {
        self.first_failure.get().cloned()
    }

    /// For many inputs in a row: sizes that it has been too slow for are not tried again.
    pub fn answer_if_quick(&self, runner: &mut Runner, test: &Test, stop: Stop) -> Result<Option<Vec<u8>>> {
        match self.too_large.load(Relaxed) {
            usize::MAX => self.answer(runner, test, stop),
            too_large if test.input.len() >= too_large => Ok(None),
            _ => self.ask(runner, test, self.patience.min(PATIENCE_AFTER_A_TIMEOUT), stop),
        }
    }

    pub fn answer(&self, runner: &mut Runner, test: &Test, stop: Stop) -> Result<Option<Vec<u8>>> {
        self.ask(runner, test, self.patience, stop)
    }

    fn ask(&self, runner: &mut Runner, test: &Test, cutoff: Duration, stop: Stop) -> Result<Option<Vec<u8>>> {
        let trial = self.reference.examine(runner, test, Patience { cutoff, checks_late_answers: false }, stop)?;
        let excuse = match trial.verdict {
            Verdict::Skip => return Ok(None),
            Verdict::Ac if self.can_use(&trial.output) => return Ok(Some(text::clean(&trial.output).into_owned())),
            Verdict::Ac => Excuse::Failed("its result is not JSON".to_owned()),
            Verdict::Tle | Verdict::Mle => {
                self.too_large.fetch_min(test.input.len(), Relaxed);
                Excuse::TooSlow
            }
            _ => Excuse::Failed(CaseResult::of(&trial, None).in_words()),
        };
        self.first_failure.get_or_init(|| excuse);
        Ok(None)
    }

    fn can_use(&self, output: &[u8]) -> bool {
        self.reference.problem.rules.function.is_none()
            || serde_json::from_slice::<serde::de::IgnoredAny>(output).is_ok()
    }
}
