// Mistake: marks a state as seen when it is queued, as a plain breadth-first search does. In a 0-1
// search, a state queued by a turn may later be reached for less by going straight on.
// judge: expect WA

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn solution(grid: Vec<String>) -> i32 {
    let (height, width) = (grid.len(), grid[0].len());
    let (start_row, start_column) = find_start(&grid);
    let mut seen = vec![vec![[false; 4]; width]; height];
    seen[start_row][start_column] = [true; 4];
    // Facing no way at first makes the first move free.
    let mut queue = VecDeque::from([(start_row, start_column, None, 0)]);

    while let Some((row, column, facing, turns)) = queue.pop_front() {
        if grid[row].as_bytes()[column] == b'E' {
            return turns;
        }
        for (direction, (down, right)) in STEPS.into_iter().enumerate() {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width || grid[row].as_bytes()[column] == b'#' {
                continue;
            }
            if seen[row][column][direction] {
                continue;
            }
            seen[row][column][direction] = true;
            if facing.is_none() || facing == Some(direction) {
                queue.push_front((row, column, Some(direction), turns));
            } else {
                queue.push_back((row, column, Some(direction), turns + 1));
            }
        }
    }
    -1
}

fn find_start(grid: &[String]) -> (usize, usize) {
    grid.iter().enumerate().find_map(|(row, line)| Some((row, line.find('S')?))).expect("the grid has an S")
}
