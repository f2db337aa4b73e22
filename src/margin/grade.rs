use super::{Found, Growth, Timing};
use crate::model::{Limits, Thresholds, Verdict};
use serde::Serialize;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Safe,
    Tight,
    Over,
    Unsure,
}

#[derive(Debug, Clone)]
pub struct TimedCase {
    pub name: String,
    pub timing: Timing,
}

#[derive(Debug, Clone)]
pub struct Margin {
    /// Slowest first, and never empty.
    pub slowest: Vec<TimedCase>,
    pub hungriest_case: String,
    pub memory: u64,
    /// A run was refused memory, which its peak does not show.
    pub is_out_of_memory: bool,
    /// What a program that does nothing takes in this language.
    pub startup: Option<Duration>,
    pub limits: Limits,
    pub safe: Thresholds,
    /// What a search found: the slowest input, and perhaps a hungrier one.
    pub searched: Vec<Searched>,
    pub growth: Option<Growth>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Searched {
    /// "slowest" or "hungriest".
    pub kind: &'static str,
    pub words: String,
    /// Of how many inputs.
    pub inputs: usize,
    /// Where it is kept.
    pub path: String,
}

impl Margin {
    pub fn worst(&self) -> &TimedCase {
        &self.slowest[0]
    }

    pub fn include(&mut self, name: &str, found: &Found) {
        self.slowest.push(TimedCase { name: name.to_owned(), timing: found.timing.clone() });
        self.slowest.sort_by_key(|case| std::cmp::Reverse((case.timing.is_cut_off, case.timing.median())));
        let (memory, is_out_of_memory) = (found.timing.typical().memory, found.result.verdict == Verdict::Mle);
        if (is_out_of_memory, memory) > (self.is_out_of_memory, self.memory) {
            (self.is_out_of_memory, self.memory, self.hungriest_case) = (is_out_of_memory, memory, name.to_owned());
        }
    }

    pub fn time_used(&self) -> f64 {
        self.worst().timing.median().div_duration_f64(self.limits.time)
    }

    pub fn memory_used(&self) -> f64 {
        self.memory as f64 / self.limits.memory as f64
    }

    pub fn grade(&self) -> Grade {
        let timings = || self.slowest.iter().map(|case| &case.timing);
        // What growth predicts for full size counts too: two small samples must not make it safe.
        let predicted = self.growth.as_ref().and_then(Growth::predicted).unwrap_or_default();
        let [low, likely, high] = predicted.map(|seconds| seconds / self.limits.time.as_secs_f64());
        let will_be_over = low > 1.0 || self.growth.as_ref().is_some_and(|growth| growth.has_timed_out);
        if self.is_out_of_memory
            || will_be_over
            || timings().any(|timing| timing.is_cut_off || timing.spread().0 > self.limits.time)
        {
            Grade::Over
        } else if high > 1.0
            || self.growth.as_ref().is_some_and(|growth| growth.is_inconclusive)
            || timings().any(|timing| timing.crosses(self.limits.time))
        {
            Grade::Unsure
        } else if self.time_used().max(likely) > self.safe.time || self.memory_used() > self.safe.memory {
            Grade::Tight
        } else {
            Grade::Safe
        }
    }

    /// Whether it is memory, and not time, that costs it the grade.
    pub fn memory_decides(&self) -> bool {
        self.is_out_of_memory || (self.memory_used() > self.safe.memory && self.time_used() <= self.safe.time)
    }

    pub fn deciding_case(&self) -> &str {
        if self.memory_decides() { &self.hungriest_case } else { &self.worst().name }
    }
}

impl Grade {
    pub fn word(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Tight => "tight",
            Self::Over => "over",
            Self::Unsure => "unsure",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Usage;

    fn grade(millis: &[u64], memory: u64) -> Grade {
        let run = |millis: &u64| Usage { cpu: Duration::from_millis(*millis), ..Usage::default() };
        let mut timing = Timing::new(run(&millis[0]), false);
        millis[1..].iter().for_each(|millis| timing.add(run(millis)));
        let margin = Margin {
            slowest: vec![TimedCase { name: String::new(), timing }],
            hungriest_case: String::new(),
            memory,
            is_out_of_memory: false,
            startup: None,
            searched: Vec::new(),
            growth: None,
            limits: Limits { time: Duration::from_secs(1), memory: 100, output: 1 },
            safe: Thresholds { time: 0.5, memory: 0.8 },
        };
        margin.grade()
    }

    #[test]
    fn grades_follow_the_median_and_the_spread() {
        assert_eq!(grade(&[490, 500, 510], 80), Grade::Safe);
        assert_eq!(grade(&[490, 501, 510], 80), Grade::Tight);
        assert_eq!(grade(&[10, 10, 10], 81), Grade::Tight);
        assert_eq!(grade(&[950, 990, 1010], 1), Grade::Unsure);
        assert_eq!(grade(&[1001, 1080, 1100], 1), Grade::Over);
        assert_eq!(grade(&[300, 300, 300, 1500, 300, 300, 300], 1), Grade::Safe, "one outlier among seven");
    }
}
