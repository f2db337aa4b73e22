//! Expressions that count through a range, like `all(i: 0..n-1, g[i][i] == '0')`, and the limit on their work.

use super::description::Span;
use super::expression::{Expr, OVERFLOW, Undefined};
use super::scope::Scope;
use std::cell::Cell;

/// Loops may be nested this deep.
pub const MOST_VARIABLES: usize = 4;
/// A step is one part of a loop's body, evaluated once. Any input may take about a second's worth, and a long one more.
const STEPS_FOR_ANY_INPUT: usize = 200_000_000;
const STEPS_FOR_A_BYTE: usize = 1000;
const MOST_STEPS: usize = 2_000_000_000;
/// A bound that needs no input is evaluated again and again, so it must be quick.
const STEPS_FOR_A_CONSTANT: usize = 10_000;
pub const TOO_MANY_STEPS: Undefined =
    "checking it takes too many steps; in place of a loop in a loop, use `in`, `count`, `last` or `distinct`";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    All,
    Any,
    Sum,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loop {
    pub fold: Fold,
    /// How many loops are around it.
    pub variable: usize,
    pub range: Span,
    pub body: Expr,
    pub steps_for_a_turn: usize,
}

pub struct Steps {
    taken: Cell<usize>,
    most: usize,
}

impl Default for Steps {
    fn default() -> Self {
        Self::at_most(STEPS_FOR_A_CONSTANT)
    }
}

impl Steps {
    pub fn at_most(most: usize) -> Self {
        Self { taken: Cell::new(0), most }
    }

    pub fn for_reading(text: &[u8]) -> Self {
        Self::at_most(text.len().saturating_mul(STEPS_FOR_A_BYTE).clamp(STEPS_FOR_ANY_INPUT, MOST_STEPS))
    }

    /// Never beyond what reading the input may take.
    pub fn allow(&mut self, more: usize) {
        self.most = self.most.saturating_add(more).min(STEPS_FOR_ANY_INPUT);
    }

    pub fn take(&self, count: usize) -> Result<(), Undefined> {
        self.taken.set(self.taken.get().saturating_add(count));
        if self.are_used_up() { Err(TOO_MANY_STEPS) } else { Ok(()) }
    }

    pub fn taken(&self) -> usize {
        self.taken.get()
    }

    pub fn are_used_up(&self) -> bool {
        self.taken() > self.most
    }
}

impl Scope<'_> {
    pub(super) fn begin_turn(&self, of: &Loop, value: i128) -> Result<(), Undefined> {
        self.variables[of.variable].set(Some(value));
        self.steps.take(of.steps_for_a_turn)
    }

    pub(super) fn evaluate_loop(&self, this: &Loop) -> Result<i128, Undefined> {
        let range = self.bounds(&this.range)?;
        let mut sum = 0i128;
        for value in range.low..=range.high {
            self.begin_turn(this, value)?;
            match (this.fold, self.evaluate(&this.body)?) {
                (Fold::All, 0) => return Ok(0),
                (Fold::Any, 1) => return Ok(1),
                (Fold::Sum, term) => sum = sum.checked_add(term).ok_or(OVERFLOW)?,
                _ => {}
            }
        }
        Ok(if this.fold == Fold::All { 1 } else { sum })
    }
}
