//! How long to wait for a reference that may be a brute force, from how it has fared so far.

use std::time::Duration;

/// Until it has answered once, nothing tells a slow start-up from a hopeless input.
const WAIT_FOR_A_FIRST_ANSWER: Duration = Duration::from_secs(4);
const TIMEOUTS_BEFORE_A_FIRST_ANSWER: u32 = 2;
/// Each time-out divides the wait by this, so that finding the edge of its reach is cheap.
const WAIT_DIVISOR: u32 = 4;
/// The wait never falls below this, nor below some multiple of its quickest answer.
const SHORTEST_WAIT: Duration = Duration::from_millis(200);
const TIMES_ITS_QUICKEST: u32 = 3;
/// Inputs that look hopeless are still tried, while time-outs have taken at most one part in this of the time.
const WASTE_ONE_PART_IN: u32 = 3;

/// What makes an input slow for a brute force: its length, or its values.
#[derive(Debug, Clone, Copy)]
pub struct Weight {
    bytes: usize,
    most_digits: usize,
}

impl Weight {
    pub fn of(input: &[u8]) -> Self {
        let most_digits = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0);
        Self { bytes: input.len(), most_digits }
    }

    fn is_at_least(self, other: Self) -> bool {
        self.bytes >= other.bytes && self.most_digits >= other.most_digits
    }
}

pub struct Reach {
    longest_wait: Duration,
    pub quickest_answer: Option<Duration>,
    /// The lightest inputs that it has been too slow for.
    too_heavy: Vec<Weight>,
    timeouts: u32,
    wasted: Duration,
}

impl Reach {
    pub fn new(longest_wait: Duration) -> Self {
        Self { longest_wait, quickest_answer: None, too_heavy: Vec::new(), timeouts: 0, wasted: Duration::ZERO }
    }

    /// For an input that matters more than the time.
    pub fn patient_wait(&self) -> Duration {
        self.longest_wait.max(self.least_wait())
    }

    /// `None` if the input is not worth asking about. `elapsed` is the time of the whole search.
    pub fn wait_for(&self, weight: Weight, elapsed: Duration) -> Option<Duration> {
        if self.looks_hopeless(weight) && self.wasted * WASTE_ONE_PART_IN > elapsed {
            return None;
        }
        Some((self.longest_wait / WAIT_DIVISOR.saturating_pow(self.timeouts)).max(self.least_wait()))
    }

    fn least_wait(&self) -> Duration {
        match self.quickest_answer {
            Some(quickest) => SHORTEST_WAIT.max(quickest * TIMES_ITS_QUICKEST),
            None if self.timeouts < TIMEOUTS_BEFORE_A_FIRST_ANSWER => WAIT_FOR_A_FIRST_ANSWER,
            None => SHORTEST_WAIT,
        }
    }

    fn looks_hopeless(&self, weight: Weight) -> bool {
        self.too_heavy.iter().any(|known| weight.is_at_least(*known))
    }

    pub fn answered_in(&mut self, time: Duration) {
        self.quickest_answer = Some(self.quickest_answer.map_or(time, |quickest| quickest.min(time)));
    }

    pub fn timed_out(&mut self, weight: Weight, after: Duration) {
        self.timeouts += 1;
        self.wasted += after;
        if !self.looks_hopeless(weight) {
            self.too_heavy.push(weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn weight(input: &str) -> Weight {
        Weight::of(input.as_bytes())
    }

    #[test]
    fn a_slow_start_up_is_always_waited_for() {
        let mut reach = Reach::new(SECOND / 2);
        assert!(reach.wait_for(weight("1"), Duration::ZERO) > Some(SECOND));
        reach.answered_in(SECOND);
        reach.timed_out(weight("99999"), SECOND);
        assert!(reach.wait_for(weight("2"), SECOND) > Some(SECOND));
    }

    #[test]
    fn a_time_out_on_large_values_rules_out_no_length() {
        let mut reach = Reach::new(SECOND);
        reach.answered_in(SECOND / 100);
        reach.timed_out(weight("1 999999"), SECOND);
        assert_eq!(reach.wait_for(weight("5 1 2 3 4 5"), SECOND), Some(SECOND / 4));
        assert_eq!(reach.wait_for(weight("2 999999 1"), SECOND), None);
        assert!(reach.wait_for(weight("2 999999 1"), SECOND * 3).is_some(), "there is time to try again");
    }
}
