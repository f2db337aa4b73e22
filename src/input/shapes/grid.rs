//! Shapes of a grid, drawn in two roles: ground, and walls on it. Any character can take either.

use crate::input::Random;
use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grid {
    Empty,
    /// With this many walls in a thousand cells.
    Scattered(u16),
    OneWallNearStart,
    SealedEnd,
    /// These four have walls of this thickness.
    Snake(u8),
    DiagonalSnake(u8),
    Spiral(u8),
    Maze(u8),
    Checkered,
    /// One way from corner to corner, which wanders in every direction.
    Corridor,
}

use Grid::*;

/// True is a wall.
pub struct Walls {
    rows: usize,
    columns: usize,
    pub cells: Vec<bool>,
}

impl Grid {
    /// The ones that find the most come first.
    pub const ALL: [Self; 19] = [
        Empty,
        Snake(2),
        DiagonalSnake(1),
        Scattered(250),
        SealedEnd,
        Maze(1),
        DiagonalSnake(2),
        OneWallNearStart,
        Spiral(2),
        Snake(1),
        Corridor,
        Scattered(50),
        Maze(2),
        Spiral(1),
        Scattered(400),
        Checkered,
        Snake(3),
        Scattered(2),
        Scattered(600),
    ];

    pub fn in_words(self, ground: &str, wall: &str) -> String {
        let walls = |name: &str, thickness: u8| {
            format!("a {name} of {ground} between {} walls of {wall}", if thickness > 1 { "thick" } else { "thin" })
        };
        match self {
            Empty => format!("all {ground}"),
            Scattered(density) => format!("{ground} with {}% {wall}", f64::from(density) / 10.0),
            OneWallNearStart => format!("all {ground} but for one {wall} near the start"),
            SealedEnd => format!("all {ground} but for the last corner, walled in with {wall}"),
            Snake(thickness) => walls("snake", thickness),
            DiagonalSnake(thickness) => walls("diagonal snake", thickness),
            Spiral(thickness) => walls("spiral", thickness),
            Maze(thickness) => walls("maze", thickness),
            Corridor => format!("one winding corridor of {ground} through {wall}"),
            Checkered => format!("checkered with {ground} and {wall}"),
        }
    }

    pub fn draw(self, rows: usize, columns: usize, is_turned: bool, random: &mut Random) -> Walls {
        let by_cell = |is_wall: &mut dyn FnMut(usize, usize) -> bool| Walls {
            rows,
            columns,
            cells: (0..rows * columns).map(|at| is_wall(at / columns, at % columns)).collect(),
        };
        match self {
            _ if rows * columns == 0 => by_cell(&mut |_, _| false),
            Empty => by_cell(&mut |_, _| false),
            Scattered(density) => by_cell(&mut |_, _| random.below(1000) < density.into()),
            OneWallNearStart => by_cell(&mut |row, column| (row, column) == if is_turned { (1, 0) } else { (0, 1) }),
            SealedEnd => by_cell(&mut |row, column| (1..=3).contains(&(rows - 1 - row + columns - 1 - column))),
            Checkered => by_cell(&mut |row, column| (row + column) % 2 == 1),
            Snake(thickness) if is_turned => {
                by_cell(&mut |row, column| snake(column, row, (columns, rows), thickness.into()))
            }
            Snake(thickness) => by_cell(&mut |row, column| snake(row, column, (rows, columns), thickness.into())),
            DiagonalSnake(thickness) => by_cell(&mut |row, column| {
                // A staircase is two diagonals wide; the walls between have their gaps at alternate ends.
                let (band, depth) =
                    ((row + column) / (2 + usize::from(thickness)), (row + column) % (2 + usize::from(thickness)));
                let is_gap =
                    if band % 2 == 0 { row == 0 || column == columns - 1 } else { column == 0 || row == rows - 1 };
                depth >= 2 && !is_gap
            }),
            Corridor => by_cell(&mut |_, _| true).with_corridor(random),
            Spiral(thickness) => by_cell(&mut |_, _| true).with_spiral(usize::from(thickness) + 1),
            Maze(thickness) => by_cell(&mut |_, _| true).with_maze(usize::from(thickness) + 1, random),
        }
    }
}

/// Below the last whole corridor all is open, so that the far corner is on the way.
fn snake(row: usize, column: usize, (rows, columns): (usize, usize), thickness: usize) -> bool {
    let (band, pitch) = (row / (thickness + 1), thickness + 1);
    let gap = if band % 2 == 0 { columns - 1 } else { 0 };
    !row.is_multiple_of(pitch) && column != gap && (band + 1) * pitch < rows
}

impl Walls {
    fn carve(&mut self, from: (usize, usize), to: (usize, usize)) {
        for row in from.0.min(to.0)..=from.0.max(to.0) {
            self.cells[row * self.columns..][from.1.min(to.1)..=from.1.max(to.1)].fill(false);
        }
    }

    fn with_spiral(mut self, pitch: usize) -> Self {
        let (mut top, mut bottom, mut left, mut right) = (0, self.rows - 1, 0, self.columns - 1);
        let mut at = (0, 0);
        for side in (0..4).cycle() {
            let corner = [(top, right), (bottom, right), (bottom, left), (top, left)][side];
            self.carve(at, corner);
            at = corner;
            match side {
                0 | 2 if bottom < top + pitch => break,
                1 | 3 if right < left + pitch => break,
                0 => top += pitch,
                1 => right -= pitch,
                2 => bottom -= pitch,
                _ => left += pitch,
            }
        }
        self
    }

    /// A depth-first maze, which has long winding ways, from the first corner to the last.
    fn with_maze(mut self, pitch: usize, random: &mut Random) -> Self {
        let mut way = vec![(0, 0)];
        self.cells[0] = false;
        while let Some(&at) = way.last() {
            let untouched: Vec<_> =
                self.around(at, pitch).filter(|(row, column)| self.cells[row * self.columns + column]).collect();
            if untouched.is_empty() {
                way.pop();
            } else {
                way.push(random.pick(&untouched));
                self.carve(at, way[way.len() - 1]);
            }
        }
        let last = (self.rows - 1, self.columns - 1);
        self.carve((last.0 / pitch * pitch, last.1 / pitch * pitch), last);
        self
    }

    /// A walk that never touches itself, and backs out of dead ends until it reaches the last corner.
    fn with_corridor(mut self, random: &mut Random) -> Self {
        let (mut way, mut is_tried) = (vec![(0, 0)], vec![false; self.cells.len()]);
        let index = |(row, column): (usize, usize)| row * self.columns + column;
        (self.cells[0], is_tried[0]) = (false, true);
        while let Some(&at) = way.last().filter(|at| index(**at) + 1 < is_tried.len()) {
            let is_apart = |next: &(usize, usize)| {
                !is_tried[index(*next)] && self.around(*next, 1).all(|other| other == at || self.cells[index(other)])
            };
            let onward: Vec<_> = self.around(at, 1).filter(is_apart).collect();
            if onward.is_empty() {
                self.cells[index(at)] = true;
                way.pop();
            } else {
                let next = random.pick(&onward);
                (self.cells[index(next)], is_tried[index(next)]) = (false, true);
                way.push(next);
            }
        }
        self
    }

    fn around(&self, (row, column): (usize, usize), step: usize) -> impl Iterator<Item = (usize, usize)> {
        let all = [
            (row.wrapping_sub(step), column),
            (row + step, column),
            (row, column.wrapping_sub(step)),
            (row, column + step),
        ];
        all.into_iter().filter(|(row, column)| *row < self.rows && *column < self.columns)
    }

    /// The ground cell that is the longest walk away from `start`.
    pub fn farthest_from(&self, start: usize) -> usize {
        let (mut blocked, mut queue, mut last) = (self.cells.clone(), VecDeque::from([start]), start);
        blocked[start] = true;
        while let Some(at) = queue.pop_front() {
            last = at;
            let beside =
                self.around((at / self.columns, at % self.columns), 1).map(|(row, column)| row * self.columns + column);
            queue.extend(beside.filter(|next| !std::mem::replace(&mut blocked[*next], true)));
        }
        last
    }
}
