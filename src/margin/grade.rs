use super::Timing;
use crate::model::{Limits, Thresholds};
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
}

impl Margin {
    pub fn worst(&self) -> &TimedCase {
        &self.slowest[0]
    }

    pub fn time_used(&self) -> f64 {
        self.worst().timing.median().div_duration_f64(self.limits.time)
    }

    pub fn memory_used(&self) -> f64 {
        self.memory as f64 / self.limits.memory as f64
    }

    pub fn grade(&self) -> Grade {
        let timings = || self.slowest.iter().map(|case| &case.timing);
        if self.is_out_of_memory || timings().any(|timing| timing.is_cut_off || timing.spread().0 > self.limits.time) {
            Grade::Over
        } else if timings().any(|timing| timing.crosses(self.limits.time)) {
            Grade::Unsure
        } else if self.time_used() > self.safe.time || self.memory_used() > self.safe.memory {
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
