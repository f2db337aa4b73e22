// Mistake: one mark a cell. A walk that has broken its wall gets there first and shuts out a
// longer one that could still break a wall.
// judge: expect WA

use std::collections::VecDeque;
use std::io;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let grid: Vec<&[u8]> = input.split_ascii_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", shortest_walk(&grid).unwrap_or(-1));
    Ok(())
}

fn shortest_walk(grid: &[&[u8]]) -> Option<i32> {
    let (height, width) = (grid.len(), grid[0].len());
    let mut seen = vec![vec![false; width]; height];
    seen[0][0] = true;
    let mut queue = VecDeque::from([(0, 0, 0, 1)]);

    while let Some((row, column, broken, length)) = queue.pop_front() {
        if (row, column) == (height - 1, width - 1) {
            return Some(length);
        }
        for (down, right) in STEPS {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width {
                continue;
            }
            let broken = broken + usize::from(grid[row][column] == b'1');
            if broken <= 1 && !seen[row][column] {
                seen[row][column] = true;
                queue.push_back((row, column, broken, length + 1));
            }
        }
    }
    None
}
