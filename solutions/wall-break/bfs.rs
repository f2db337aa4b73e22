//! Breadth-first search over (row, column, walls broken).

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn solve(input: &str) -> String {
    // The rows show their own size, so N and M are skipped.
    let grid: Vec<&[u8]> = input.split_ascii_whitespace().skip(2).map(str::as_bytes).collect();
    match shortest_walk(&grid) {
        Some(length) => format!("{length}\n"),
        None => "-1\n".to_string(),
    }
}

fn shortest_walk(grid: &[&[u8]]) -> Option<u32> {
    let (height, width) = (grid.len(), grid[0].len());
    // Two marks a cell: a later arrival that can still break a wall may be the one that wins.
    let mut seen = vec![vec![[false; 2]; width]; height];
    seen[0][0][0] = true;
    let mut queue = VecDeque::from([(0, 0, 0, 1)]);

    while let Some((row, column, broken, length)) = queue.pop_front() {
        if (row, column) == (height - 1, width - 1) {
            return Some(length);
        }
        for (down, right) in STEPS {
            // A step off the top or the left wraps round, and so fails the same bounds test.
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width {
                continue;
            }
            let broken = broken + usize::from(grid[row][column] == b'1');
            if broken <= 1 && !seen[row][column][broken] {
                seen[row][column][broken] = true;
                queue.push_back((row, column, broken, length + 1));
            }
        }
    }
    None
}
