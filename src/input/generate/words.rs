//! Says what a generated input is.

use super::Generated;
use crate::input::Input;
use crate::input::domain::{Bounds, letter};
use crate::input::form::{Cells, Form, ItemId, Kind};
use crate::input::shapes::{Sequence, Shape};
use crate::input::value::Value;
use std::collections::BTreeMap;

impl Form {
    /// The largest value that each size takes in `input`.
    pub(super) fn largest_sizes(&self, input: &Input) -> BTreeMap<ItemId, i128> {
        let (sizes, mut largest) = (self.size_items(), BTreeMap::new());
        self.each_value(&self.root, &input.root, &mut |item, value| {
            let size = match value {
                Value::Number(number) if sizes.contains(&item) => *number,
                Value::Table(table) if sizes.contains(&item) => table.rows.max(table.columns) as i128,
                _ => return,
            };
            largest.entry(item).and_modify(|known: &mut i128| *known = size.max(*known)).or_insert(size);
        });
        largest
    }

    /// "N = M = 1000, K = 3".
    pub fn sizes_in_words(&self, input: &Input) -> String {
        let sizes: Vec<_> = self.largest_sizes(input).into_iter().collect();
        let name = |item: ItemId| match (&self.items[item].kind, &self.items[item].name) {
            (Kind::Number { .. }, name) => name.clone(),
            (Kind::Rounds(_), _) => "rounds".to_owned(),
            (_, name) => format!("len({name})"),
        };
        let equal = sizes.chunk_by(|a, b| a.1 == b.1);
        equal
            .map(|group| {
                group.iter().map(|(item, _)| name(*item) + " = ").collect::<String>() + &group[0].1.to_string()
            })
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn shapes_in_words(&self, generated: &Generated) -> Vec<(ItemId, String)> {
        let shaped = generated.plan.knobs.iter().enumerate().filter(|(item, _)| self.shapes_of(*item).len() > 1);
        let in_words = shaped.filter_map(|(item, knob)| {
            let words = match (knob.shape, &self.items[item].kind) {
                (Shape::Grid(shape), Kind::Cells { cells: Cells::Letters { alphabet, .. }, .. }) => {
                    let used = Bounds::new(0, knob.values.unwrap_or(i128::MAX).min(alphabet.len() as i128) - 1);
                    let [ground, wall] =
                        knob.roles(used, true).map(|index| format!("'{}'", letter(alphabet[index as usize])));
                    shape.in_words(&ground, &wall)
                }
                (Shape::Grid(shape), _) => {
                    let [ground, wall] =
                        knob.roles(Bounds::new(0, 1), false).map(|end| ["lowest", "highest"][end as usize]);
                    shape.in_words(ground, wall)
                }
                (Shape::Sequence(Sequence::Random), Kind::Number { .. }) => return None,
                (Shape::Sequence(Sequence::Lowest | Sequence::Highest), kind) if kind.holds_letters() => {
                    "one letter".to_owned()
                }
                (Shape::Sequence(shape), _) => shape.in_words().to_owned(),
                (Shape::Graph(shape), _) => shape.in_words().to_owned(),
            };
            Some((
                item,
                if knob.flaws > 0 && !matches!(knob.shape, Shape::Graph(_)) { words + ", with flaws" } else { words },
            ))
        });
        in_words.collect()
    }

    /// "N = M = 1000; map: all '0' but for one '1' near the start".
    pub fn in_words(&self, generated: &Generated) -> String {
        let shapes = self
            .shapes_in_words(generated)
            .into_iter()
            .map(|(item, words)| format!("{}: {words}", self.items[item].name));
        Some(self.sizes_in_words(&generated.input))
            .filter(|sizes| !sizes.is_empty())
            .into_iter()
            .chain(shapes)
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// "1000x1000-snake-of-0-between-thick-walls", fit for a file's name.
    pub fn slug(&self, generated: &Generated) -> String {
        const LONGEST: usize = 48;
        let sizes: Vec<_> = self.largest_sizes(&generated.input).values().take(3).map(i128::to_string).collect();
        let shapes = self.shapes_in_words(generated);
        let words =
            shapes.iter().take(1).flat_map(|(_, words)| words.split(|letter: char| !letter.is_ascii_alphanumeric()));
        let mut slug = sizes.join("x");
        for word in words.filter(|word| !["", "a", "of", "the", "between", "that", "in"].contains(word)) {
            if slug.len() + word.len() >= LONGEST {
                break;
            }
            slug = format!("{slug}-{}", word.to_lowercase());
        }
        slug.trim_start_matches('-').to_owned()
    }
}
