//! Expressions, and their values.

use super::description::ItemId;
use super::loops::Loop;
use super::primes::is_prime;
use super::scope::Scope;
use super::series::{NO_EARLIER_ROUND, Question, Series, Word};
use super::value::{Table, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// Of a year and a month.
    Days,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// Truth is 1, and falsehood 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Number(i128),
    /// A collection stands for its fingerprint.
    Name(ItemId),
    Cell(ItemId, Vec<Expr>),
    Length(ItemId),
    SumOfCells(ItemId),
    /// An index into `Description::totals`.
    Total(usize),
    IsPrime(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// -1, 0 or 1, as the first word comes before, with or after the second in a dictionary.
    WordOrder([Word; 2]),
    About(Series, Box<Question>),
    /// The index of this block's round.
    Round(ItemId),
    Loop(Box<Loop>),
    /// That of the loop which has this many others around it.
    Variable(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reckoning {
    Sum,
    /// A sum of truths.
    Count,
    Distinct,
}

/// A `sum`, a `count` or a `distinct` over a block's rounds.
#[derive(Debug, Clone)]
pub struct Total {
    pub terms: Vec<Expr>,
    pub reckoning: Reckoning,
    /// The block at whose start it begins anew.
    pub over: ItemId,
    /// The block to whose every round it adds: `over` itself, or one inside it.
    pub grows_with: ItemId,
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn visit(&self, see: &mut impl FnMut(&Self)) {
        see(self);
        match self {
            Self::Cell(_, parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::IsPrime(number) => number.visit(see),
            Self::Binary(_, parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::About(_, question) => question.argument().into_iter().for_each(|part| part.visit(see)),
            Self::Loop(this) => [&this.range.low, &this.range.high, &this.body].iter().for_each(|part| part.visit(see)),
            _ => {}
        }
    }

    pub fn parts(&self) -> usize {
        let mut parts = 0;
        self.visit(&mut |_| parts += 1);
        parts
    }

    pub fn has_part(&self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= is_wanted(part));
        found
    }

    /// Those whose latest values it needs, in order and each once.
    pub fn items(&self) -> Vec<ItemId> {
        let mut items = Vec::new();
        self.visit(&mut |part| match part {
            Self::Name(item) | Self::Cell(item, _) | Self::Length(item) | Self::SumOfCells(item) => items.push(*item),
            Self::About(Series::Cells(item), _) => items.push(*item),
            Self::WordOrder(words) => {
                items.extend(words.iter().filter(|word| word.rounds_back == 0).map(|word| word.item))
            }
            _ => {}
        });
        items.sort_unstable();
        items.dedup();
        items
    }

    pub fn has_total(&self) -> bool {
        self.has_part(|part| matches!(part, Self::Total(_)))
    }
}

/// Why an expression has no value.
pub type Undefined = &'static str;

pub const OVERFLOW: Undefined = "a number passes 128 bits";
pub const UNSET: Undefined = "a name has no value here";
pub const OUT_OF_RANGE: Undefined = "an index is out of range";

impl Scope<'_> {
    pub fn holds(&self, test: &Expr) -> bool {
        self.judge(test) == Ok(true)
    }

    pub fn judge(&self, test: &Expr) -> Result<bool, Undefined> {
        match self.evaluate(test) {
            Err(NO_EARLIER_ROUND) => Ok(true),
            other => other.map(|truth| truth != 0),
        }
    }

    pub fn evaluate(&self, expr: &Expr) -> Result<i128, Undefined> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Name(item) | Expr::Length(item) | Expr::SumOfCells(item) | Expr::Cell(item, _) => {
                match &self.values[*item] {
                    Value::None => Err(UNSET),
                    Value::Number(number) => Ok(*number),
                    Value::Table(table) => self.evaluate_on_table(expr, *item, table),
                }
            }
            Expr::Total(total) => self.total(*total),
            Expr::WordOrder(words) => {
                let [first, second] = words.map(|word| self.go_through(self.word(word)?));
                Ok(first?.cmp(second?) as i128)
            }
            Expr::About(series, question) => self.answer(*series, question),
            Expr::Round(block) => self.rounds_ended[*block].ok_or(UNSET),
            Expr::Loop(this) => self.evaluate_loop(this),
            Expr::Variable(depth) => self.variables[*depth].get().ok_or(UNSET),
            Expr::IsPrime(number) => primality(self.evaluate(number)?),
            Expr::Binary(operator, sides) => match (operator, self.evaluate(&sides[0])?) {
                (Operator::And, 0) => Ok(0),
                (Operator::Or, left) if left != 0 => Ok(1),
                (_, left) => apply(*operator, left, self.evaluate(&sides[1])?),
            },
        }
    }

    fn evaluate_on_table(&self, expr: &Expr, item: ItemId, table: &Table) -> Result<i128, Undefined> {
        match expr {
            Expr::Length(_) if self.description.items[item].kind.takes_own_lines() => Ok(table.rows as i128),
            Expr::Length(_) => Ok(table.columns as i128),
            Expr::SumOfCells(_) => self
                .go_through(&table.cells)?
                .iter()
                .try_fold(0i128, |sum, cell| sum.checked_add(*cell))
                .ok_or(OVERFLOW),
            Expr::Cell(_, indices) => Ok(table.cells[self.position(indices, table.rows, table.columns)?]),
            _ => self.go_through(&table.cells).map(|_| table.fingerprint()),
        }
    }

    /// Going through all cells counts as steps once there is a loop, which could do so in every turn.
    fn go_through<'c>(&self, cells: &'c [i128]) -> Result<&'c [i128], Undefined> {
        if self.variables[0].get().is_some() {
            self.steps.take(cells.len())?;
        }
        Ok(cells)
    }

    /// The cell that one or two indices name.
    pub fn position(&self, indices: &[Expr], rows: usize, columns: usize) -> Result<usize, Undefined> {
        let within = |index: &Expr, size: usize| {
            usize::try_from(self.evaluate(index)?).ok().filter(|index| *index < size).ok_or(OUT_OF_RANGE)
        };
        match indices {
            [row, column] => Ok(within(row, rows)? * columns + within(column, columns)?),
            _ => within(&indices[0], columns),
        }
    }
}

fn primality(number: i128) -> Result<i128, Undefined> {
    let number = u64::try_from(number.max(0)).map_err(|_| "`prime` takes numbers below 2^64")?;
    Ok(is_prime(number).into())
}

fn apply(operator: Operator, left: i128, right: i128) -> Result<i128, Undefined> {
    let result = match operator {
        Operator::Divide | Operator::Remainder if right == 0 => return Err("a division by zero"),
        Operator::Power if right < 0 => return Err("a negative power"),
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => divide_rounding_down(left, right),
        Operator::Remainder => {
            divide_rounding_down(left, right).and_then(|quotient| left.checked_sub(quotient.checked_mul(right)?))
        }
        Operator::Power => u32::try_from(right).ok().and_then(|power| left.checked_pow(power)),
        Operator::Min => Some(left.min(right)),
        Operator::Max => Some(left.max(right)),
        Operator::Gcd => i128::try_from(gcd(left.unsigned_abs(), right.unsigned_abs())).ok(),
        Operator::Days => return days_in_month(left, right),
        Operator::Less => Some((left < right).into()),
        Operator::AtMost => Some((left <= right).into()),
        Operator::Equal => Some((left == right).into()),
        Operator::Unequal => Some((left != right).into()),
        Operator::And | Operator::Or => Some((right != 0).into()),
    };
    result.ok_or(OVERFLOW)
}

/// As in Python, so that a remainder by a positive number is never negative.
fn divide_rounding_down(left: i128, right: i128) -> Option<i128> {
    let towards_zero = left.checked_div(right)?;
    let was_rounded_up = left % right != 0 && (left < 0) != (right < 0);
    Some(towards_zero - i128::from(was_rounded_up))
}

fn gcd(mut first: u128, mut second: u128) -> u128 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

/// In the Gregorian calendar.
fn days_in_month(year: i128, month: i128) -> Result<i128, Undefined> {
    let is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    match month {
        2 => Ok(28 + i128::from(is_leap_year)),
        4 | 6 | 9 | 11 => Ok(30),
        1..=12 => Ok(31),
        _ => Err("`days` takes a year, and then a month from 1 to 12"),
    }
}
