//! Plain random inputs, as from the generator that a user would write in a minute, at each scale in turn.

use super::recipe::Pick;
use super::{InputRecipe, InputSchedule, Slot};
use crate::input::description::{Cells, Kind};

const BUDGET: usize = 12_000;
/// A user's first choice of how far a size goes, and how many values there are. `None` is the whole range.
/// The counts have no common factor, so that every pair comes up.
const REACHES: [i128; 7] = [9, 4, 19, 7, 49, 5, 11];
const VALUE_COUNTS: [Option<i128>; 11] =
    [Some(20), Some(100), None, Some(10), Some(50), Some(1000), Some(30), None, Some(6), Some(300), Some(100_000)];
const LETTER_COUNTS: [Option<i128>; 4] = [Some(2), Some(3), None, Some(4)];
/// A few tests in one input are enough to show what one leaves behind for the next.
const REACH_OF_TESTS: i128 = 3;

impl InputSchedule {
    pub(super) fn uniform_recipe(&self, number: usize) -> InputRecipe {
        let description = &self.description;
        let seed = self.random_for(Slot::Uniform(number)).next();
        let mut recipe = InputRecipe { budget: BUDGET, ..InputRecipe::full(description, seed) };
        let test_counts = description.counts_sharing_a_sum();
        let value_count = VALUE_COUNTS[number % VALUE_COUNTS.len()];
        // A number that sizes nothing goes as far as the values do.
        let has_real_sizes = (0..description.items.len()).any(|item| !description.sizes_behind(item).is_empty());
        let reach = if has_real_sizes { Some(REACHES[number % REACHES.len()]) } else { value_count };
        for (item, item_recipe) in recipe.items.iter_mut().enumerate() {
            let kind = &description.items[item].kind;
            item_recipe.pick = Pick::Any;
            item_recipe.reach = if test_counts.contains(&item) { Some(REACH_OF_TESTS) } else { reach };
            item_recipe.value_count = match kind {
                Kind::Cells { cells: Cells::Letters { .. }, .. } => LETTER_COUNTS[number % LETTER_COUNTS.len()],
                _ => value_count,
            };
        }
        recipe
    }
}
