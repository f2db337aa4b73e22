//! What the words of a program's code give away, without running it.

use super::{Sources, syntax};
use crate::model::{Result, Source};

/// A program with one of these may draw random numbers or read the clock.
const WORDS_OF_CHANCE: [&str; 20] = [
    "rand",
    "srand",
    "random",
    "Random",
    "ThreadLocalRandom",
    "random_device",
    "default_random_engine",
    "mt19937",
    "mt19937_64",
    "shuffle",
    "random_shuffle",
    "chrono",
    "clock",
    "__rdtsc",
    "perf_counter",
    "nanoTime",
    "currentTimeMillis",
    "Date",
    "Instant",
    "SystemTime",
];

/// The names, numbers and marks of the code, in order. Comments, literals and `#include` lines are left out.
#[derive(Default)]
pub struct Vocabulary {
    tokens: Vec<String>,
}

impl Vocabulary {
    pub fn of(source: &Source) -> Result<Self> {
        let mut vocabulary = Self::default();
        for code in Sources::gather(source)?.local.values() {
            vocabulary.add(&syntax::masked(code, source.language.family()));
        }
        Ok(vocabulary)
    }

    fn add(&mut self, masked: &str) {
        for line in masked.lines().filter(|line| !line.trim_start().starts_with("#include")) {
            self.tokens.extend(syntax::tokens(line).into_iter().map(|(_, token)| token.to_owned()));
        }
    }

    pub fn has(&self, phrase: &[&str]) -> bool {
        self.tokens.windows(phrase.len()).any(|window| window == phrase)
    }

    /// Whether two runs on one input may differ by design.
    pub fn depends_on_chance(&self) -> bool {
        WORDS_OF_CHANCE.iter().any(|word| self.has(&[word])) || self.has(&["time", "("])
    }

    /// For JavaScript: by name, or as a literal like `1n`.
    pub fn uses_big_integers(&self) -> bool {
        let is_literal = |token: &str| token.starts_with(|first: char| first.is_ascii_digit()) && token.ends_with('n');
        self.tokens.iter().any(|token| token.starts_with("BigInt") || is_literal(token))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Family;

    fn of(code: &str, family: Family) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add(&syntax::masked(code.as_bytes(), family));
        vocabulary
    }

    #[test]
    fn only_code_that_calls_on_chance_depends_on_it() {
        assert!(of("mt19937 draw(time(0));", Family::Cpp).depends_on_chance());
        assert!(of("import time\nstart = time.time()", Family::Python).depends_on_chance());
        assert!(!of("#include <random>\nint time; // rand()", Family::Cpp).depends_on_chance());
    }
}
