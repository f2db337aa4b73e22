//! Which inputs are tried, and in what order. Everything follows from the seed and an index.

use super::Generated;
use super::plan::{LARGEST_BUDGET, Pick, Plan};
use crate::input::expression::Scope;
use crate::input::form::{Form, ItemId, Kind, Mistake, Span};
use crate::input::shapes::{Grid, Sequence, Shape};
use crate::input::{Input, Random};
use std::collections::BTreeSet;
use std::sync::OnceLock;

const TRIES: usize = 40;
const TRIES_BEFORE_GIVING_UP: usize = 3000;
const SMALL_BUDGET: usize = 2_000;
const MEDIUM_BUDGET: usize = 40_000;
const MOST_ENUMERATED: usize = 3_000;
const SMALLEST_KEPT: usize = 500;

/// Small inputs come first. After them each cycle has some small ones, a medium one and a large
/// one. The share of small ones grows, so that a language that starts slowly still gets to the large.
const OPENING: usize = 24;
const MOST_SMALL_IN_A_CYCLE: usize = 200;

/// What the first two numbers of a query do over the rounds.
const QUERY_PATTERNS: [[Sequence; 2]; 6] = {
    use Sequence::{Counting, Highest, Lowest};
    [
        [Lowest, Highest],
        [Lowest, Counting(1)],
        [Counting(1), Lowest],
        [Counting(0), Counting(1)],
        [Counting(1), Counting(0)],
        [Highest, Lowest],
    ]
};

pub struct Portfolio {
    pub form: Form,
    seed: u64,
    smallest: OnceLock<Vec<Generated>>,
}

impl Portfolio {
    /// The index by which three inputs of full size have been tried.
    pub const FULL_SIZE_REACHED: usize = OPENING + 24;

    /// Fails when nothing satisfies the description.
    pub fn new(form: Form, seed: u64) -> Result<Self, Mistake> {
        let portfolio = Self { form, seed, smallest: OnceLock::new() };
        let plan = portfolio.random_plan(&mut Random::new(0, 0), 3, SMALL_BUDGET);
        portfolio
            .form
            .generate(&plan, TRIES)
            .or_else(|_| portfolio.form.generate(&Plan { budget: LARGEST_BUDGET, ..plan }, TRIES_BEFORE_GIVING_UP))?;
        Ok(portfolio)
    }

    /// `None` where the plan for this index cannot be met.
    pub fn input(&self, index: usize) -> Option<Generated> {
        let (mut rest, mut small_before, mut cycle) = (index, 0, 0);
        loop {
            let small = (4 + cycle * 2).min(MOST_SMALL_IN_A_CYCLE) + if cycle == 0 { OPENING } else { 0 };
            let skipped = if cycle < MOST_SMALL_IN_A_CYCLE { 0 } else { rest / (small + 2) };
            (rest, small_before, cycle) =
                (rest - skipped * (small + 2), small_before + skipped * small, cycle + skipped);
            match rest.checked_sub(small) {
                None => return self.small(small_before + rest),
                Some(0) => return self.medium(cycle),
                Some(1) => return self.large(cycle),
                Some(_) => (rest, small_before, cycle) = (rest - small - 2, small_before + small, cycle + 1),
            }
        }
    }

    /// The very smallest inputs in order, with random small ones between them.
    pub fn small(&self, index: usize) -> Option<Generated> {
        let in_order =
            if index < OPENING / 2 { Some(index) } else { index.is_multiple_of(2).then_some(OPENING / 4 + index / 2) };
        if let Some(enumerated) = in_order.and_then(|rank| self.smallest().get(rank)) {
            return Some(enumerated.clone());
        }
        let random = &mut Random::new(self.seed, index as u64 * 4);
        let reach = random.pick(&[1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 9, 12]);
        self.follow(&self.random_plan(random, reach, SMALL_BUDGET))
    }

    pub fn medium(&self, index: usize) -> Option<Generated> {
        let random = &mut Random::new(self.seed, index as u64 * 4 + 1);
        let reach = random.pick(&[15, 20, 30, 50, 100, 200, 1000, 5000]);
        self.follow(&self.random_plan(random, reach, MEDIUM_BUDGET))
    }

    /// Two of three are the shapes at full size; the third has its sizes and values at their bounds.
    pub fn large(&self, index: usize) -> Option<Generated> {
        self.follow(&if index % 3 == 2 { self.corner_plan(index / 3) } else { self.full_plan(index - index / 3) })
    }

    pub fn follow(&self, plan: &Plan) -> Option<Generated> {
        self.form.generate(plan, TRIES).ok()
    }

    /// How many full-size plans it takes to show each shape once.
    pub fn shape_count(&self) -> usize {
        (0..self.form.items.len()).map(|item| self.form.shapes_of(item).len()).max().unwrap_or(1)
    }

    pub fn corner_count(&self) -> usize {
        3usize.pow(self.form.size_items().len().min(2) as u32)
    }

    /// The counts of blocks that hold sizes of their own: the number of tests in an input.
    fn test_counts(&self) -> Vec<ItemId> {
        let (form, sizes) = (&self.form, self.form.size_items());
        let shares_a_sum = |block: &ItemId| form.totals.iter().any(|total| total.over == *block && !total.is_distinct);
        let tests = (0..form.items.len())
            .filter(shares_a_sum)
            .filter(|block| sizes.iter().any(|size| form.items[*size].block == Some(*block)));
        tests.flat_map(|block| form.sizes_behind(block)).collect()
    }

    /// Shape number `index` of every item, at full size; later laps vary the shapes' forms.
    pub fn full_plan(&self, index: usize) -> Plan {
        let (form, random) = (&self.form, &mut Random::new(self.seed, index as u64 * 4 + 2));
        let mut plan = Plan::full(form, random.next());
        let (lap, shared_variant) = (index / self.shape_count(), random.next());
        let has_other_shapes =
            (0..form.items.len()).any(|item| !form.varies_by_round(item) && form.shapes_of(item).len() > 1);
        for (item, knob) in plan.knobs.iter_mut().enumerate() {
            let shapes = form.shapes_of(item);
            let own_lap = index / shapes.len();
            if !form.varies_by_round(item) || !has_other_shapes || own_lap % 2 == 1 {
                knob.shape =
                    if own_lap < 4 || random.chance(50) { shapes[index % shapes.len()] } else { random.pick(&shapes) };
            }
            knob.variant = if own_lap < 4 { own_lap as u64 } else { shared_variant };
            knob.weights =
                [Sequence::Random, Sequence::Highest, Sequence::NearHighest, Sequence::Lowest][(index + own_lap) % 4];
            if !form.items[item].is_size && !form.has_free_size(item) && index > 0 {
                knob.pick =
                    random.pick(&[Pick::Highest, Pick::Highest, Pick::Any, Pick::Thousandths(500), Pick::AnyMagnitude]);
            }
        }
        if lap > 0 {
            plan.mix = random.next();
        }
        if index % 4 == 3 && (lap > 0 || !has_other_shapes) {
            self.pattern_queries(&mut plan, index / 4);
        }
        // Mostly one big test; sometimes two, for what the first leaves behind.
        self.test_counts()
            .into_iter()
            .for_each(|count| plan.knobs[count].pick = if index % 5 == 4 { Pick::AboveLowest } else { Pick::Lowest });
        plan
    }

    fn pattern_queries(&self, plan: &mut Plan, pattern: usize) {
        let mut position = 0;
        for item in 0..self.form.items.len() {
            position = if self.form.varies_by_round(item) { position + 1 } else { 0 };
            if position > 0 {
                // A leading number that says which kind of query it is stays random.
                let is_a_kind =
                    matches!(&self.form.items[item].kind, Kind::Number { range, .. } if self.is_narrow(range));
                position -= usize::from(is_a_kind);
                plan.knobs[item].shape = Shape::Sequence(if is_a_kind {
                    Sequence::Random
                } else {
                    QUERY_PATTERNS[pattern % QUERY_PATTERNS.len()][(position + 1) % 2]
                });
            }
        }
    }

    fn is_narrow(&self, range: &Span) -> bool {
        range.high.items().is_empty() && Scope::new(&self.form).bounds(range).is_ok_and(|bounds| bounds.count() <= 4)
    }

    /// Each size at or next to a bound, in every combination.
    pub fn corner_plan(&self, index: usize) -> Plan {
        let random = &mut Random::new(self.seed, index as u64 * 4 + 3);
        let mut plan = self.full_plan(random.below(self.shape_count()) * usize::from(index >= self.corner_count()));
        let (sizes, mut digits) = (self.form.size_items(), index + 1);
        let ends = [
            Pick::Highest,
            Pick::Lowest,
            if index < self.corner_count() || random.chance(50) { Pick::BelowHighest } else { Pick::AboveLowest },
        ];
        for (item, knob) in plan.knobs.iter_mut().enumerate().rev() {
            if sizes.contains(&item) {
                knob.pick = if index < 27 {
                    ends[digits % 3]
                } else {
                    random.pick(&[ends[0], ends[1], ends[2], Pick::Any, Pick::AnyMagnitude])
                };
                digits /= 3;
            } else {
                knob.pick = random.pick(&[Pick::Highest, Pick::Lowest, Pick::BelowHighest, Pick::AboveLowest]);
                knob.shape = if matches!(knob.shape, Shape::Sequence(_)) && random.chance(50) {
                    Shape::Sequence(Sequence::Extremes)
                } else {
                    knob.shape
                };
            }
        }
        Plan { seed: random.next(), is_greedy: random.chance(25), ..plan }
    }

    fn random_plan(&self, random: &mut Random, reach: i128, budget: usize) -> Plan {
        let mut plan = Plan {
            mix: random.next() % 60 * u64::from(random.chance(30)),
            budget,
            ..Plan::full(&self.form, random.next())
        };
        let (values, test_counts) = (
            random.pick(&[Some(2), Some(3), Some(3), Some(5), Some(10), Some(100), None, None, None]),
            self.test_counts(),
        );
        for (item, knob) in plan.knobs.iter_mut().enumerate() {
            let shapes = self.form.shapes_of(item);
            let plain = if matches!(shapes[0], Shape::Grid(_)) {
                Shape::Grid(Grid::Scattered(random.between(50, 750) as u16))
            } else {
                Shape::RANDOM
            };
            knob.shape =
                if random.chance(if plain == Shape::RANDOM { 70 } else { 55 }) { plain } else { random.pick(&shapes) };
            knob.flaws = if knob.shape == plain { 0 } else { random.pick(&[0, 0, 1, 1, 2, 3, 5]) };
            knob.pick = random.pick(&[
                Pick::Any,
                Pick::Any,
                Pick::Any,
                Pick::Any,
                Pick::Highest,
                Pick::Highest,
                Pick::AnyMagnitude,
            ]);
            knob.reach =
                Some(if test_counts.contains(&item) { reach.min(3) } else { reach * random.pick(&[1, 1, 1, 2]) });
            // A vertex or an index is as small as the input already.
            let depends_on_sizes =
                self.form.items[item].kind.range().is_some_and(|range| !range.high.items().is_empty());
            knob.values = values.filter(|_| !depends_on_sizes && random.chance(85));
            knob.weights = random.pick(&[Sequence::Random, Sequence::Random, Sequence::Highest, Sequence::Extremes]);
            // Marks mostly go anywhere on a scattered grid.
            knob.variant = if knob.shape == plain && random.chance(70) {
                random.next() % 1000 * 10 + 6 + random.next() % 4
            } else {
                random.next()
            };
        }
        plan
    }

    /// Every input with the smallest sizes and the simplest values, shortest first.
    pub fn smallest(&self) -> &[Generated] {
        self.smallest.get_or_init(|| {
            let (mut found, mut seen, mut work) = (Vec::new(), BTreeSet::new(), 0);
            for reach in 0..4 {
                let mut plan = Plan { budget: SMALL_BUDGET, ..Plan::full(&self.form, 0) };
                plan.knobs
                    .iter_mut()
                    .for_each(|knob| (knob.pick, knob.reach, knob.values) = (Pick::Any, Some(reach), Some(3)));
                let mut choices = Random::exhaustive();
                let is_complete = (0..MOST_ENUMERATED).any(|_| {
                    let drawn = self
                        .form
                        .draw(&plan, &mut choices, &mut work)
                        .ok()
                        .filter(|input| seen.insert(input.text.clone()));
                    found.extend(drawn.map(|input| Generated { input, plan: plan.clone() }));
                    !choices.advance()
                });
                if !is_complete || found.len() > SMALLEST_KEPT {
                    break;
                }
            }
            found.sort_by_key(|generated| generated.input.text.len());
            found.truncate(SMALLEST_KEPT);
            found
        })
    }

    /// Where a search for the worst case begins: the shapes at full size, the patterns of queries,
    /// and the shapes again with each size halved, as a pattern must be shorter than its text.
    pub fn starting_plans(&self) -> Vec<Plan> {
        let count = self.shape_count();
        let mut plans: Vec<_> = (0..count).map(|index| self.full_plan(index)).collect();
        if (0..self.form.items.len()).any(|item| self.form.varies_by_round(item)) {
            for pattern in 0..QUERY_PATTERNS.len() * 2 {
                let mut plan = Plan { mix: (pattern / QUERY_PATTERNS.len()) as u64, ..self.full_plan(1) };
                self.pattern_queries(&mut plan, pattern);
                plans.push(plan);
            }
        }
        let sizes = self.form.size_items();
        for index in 0..if sizes.len() > 1 { count } else { 0 } {
            for size in sizes.iter().rev().take(2) {
                let mut plan = self.full_plan(index);
                plan.knobs[*size].pick = Pick::Thousandths(500);
                plans.extend((!self.form.items.iter().any(|item| item.kind.takes_own_lines())).then_some(plan));
            }
        }
        plans.extend((count..count * 3).map(|index| self.full_plan(index)));
        plans.extend((0..self.corner_count()).map(|index| self.corner_plan(index)));
        plans
    }

    /// The inputs of a suite that is kept as files, each with the word for its group. The large
    /// ones come last, the most telling first.
    pub fn compact_suite(&self) -> impl Iterator<Item = (&'static str, Generated)> {
        let smallest = self.smallest().iter().take(3).map(|generated| ("smallest", generated.clone()));
        let small =
            (0..8).filter_map(|index| self.small(2 * (OPENING + index) + 1)).map(|generated| ("small", generated));
        let medium = (0..self.shape_count().min(8))
            .filter_map(|index| self.scaled_to(self.full_plan(index + 1), 30))
            .map(|generated| ("medium", generated));
        let large = (0..self.shape_count().max(self.corner_count() * 2)).flat_map(|index| {
            [
                Some(("full", self.full_plan(index))).filter(|_| index < self.shape_count()),
                (index < self.corner_count()).then(|| ("bounds", self.corner_plan(index))),
            ]
        });
        smallest
            .chain(small)
            .chain(medium)
            .chain(large.flatten().filter_map(|(group, plan)| Some((group, self.follow(&plan)?))))
    }

    fn scaled_to(&self, mut plan: Plan, reach: i128) -> Option<Generated> {
        plan.knobs.iter_mut().for_each(|knob| knob.reach = Some(reach));
        self.follow(&plan)
    }

    pub fn neighbour(&self, plan: &Plan, random: &mut Random) -> Plan {
        plan.changed(&self.form, random)
    }

    /// The same shapes as `full`, with every size that is not small anyway at this share of itself.
    pub fn scaled(&self, full: &Generated, share: f64) -> Option<Generated> {
        const SMALL_ANYWAY: i128 = 8;
        let mut plan = full.plan.clone();
        for (item, size) in self.form.largest_sizes(&full.input).into_iter().filter(|(_, size)| *size > SMALL_ANYWAY) {
            (plan.knobs[item].pick, plan.knobs[item].reach) = (Pick::Highest, Some((size as f64 * share) as i128));
        }
        self.follow(&plan)
    }

    /// What a solution's time can be held against: the input's length or, for a few bare numbers, the largest.
    pub fn measure(&self, input: &Input) -> f64 {
        let has_collections = self.form.items.iter().any(|item| {
            item.kind.sizes().into_iter().flatten().any(|size| !size.is_exact() || !size.low.items().is_empty())
        });
        if has_collections {
            input.elements() as f64
        } else {
            self.form.largest_sizes(input).values().map(|size| *size as f64).fold(1.0, f64::max)
        }
    }
}
