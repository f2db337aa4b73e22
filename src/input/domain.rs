//! Ranges of values, and the range that a span has, given the values before it.

use super::description::Span;
use super::expression::Undefined;
use super::scope::Scope;

/// Bounds stay this far inside 128 bits, so that sums and differences of them cannot overflow.
const LARGEST_BOUND: i128 = 10i128.pow(30);

/// Both ends are included; it is empty when `low > high`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn starting_at(first: i128, count: usize) -> Self {
        Self::new(first, first + count as i128 - 1)
    }

    pub fn count(self) -> i128 {
        self.high - self.low + 1
    }

    pub fn contains(self, number: i128) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn clamp(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }

    /// The `count` values that are nearest to zero.
    pub fn simplest(self, count: i128) -> Self {
        let low = (-(count - 1) / 2).min(self.high - count + 1).max(self.low);
        Self::new(low, (low + count - 1).min(self.high))
    }
}

pub fn letter(code: i128) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Scope<'_> {
    pub fn bounds(&self, span: &Span) -> Result<Interval, Undefined> {
        let bounds = Interval::new(self.evaluate(&span.low)?, self.evaluate(&span.high)?);
        let fits = |bound: i128| bound.unsigned_abs() <= LARGEST_BOUND as u128;
        if fits(bounds.low) && fits(bounds.high) {
            Ok(bounds)
        } else {
            Err("a bound passes 10^30; describe so long a number by its digits, as in pattern(1..100, \"[1-9][0-9]*\")")
        }
    }
}
