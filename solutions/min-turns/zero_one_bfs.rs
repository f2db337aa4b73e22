// 0-1 breadth-first search over (row, column, direction): straight on is free, a turn costs one.

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn solution(grid: Vec<String>) -> i32 {
    let (height, width) = (grid.len(), grid[0].len());
    let (start_row, start_column) = find_start(&grid);
    let mut fewest = vec![vec![[i32::MAX; 4]; width]; height];
    // The first move is free, so the search starts facing every way.
    fewest[start_row][start_column] = [0; 4];
    let mut queue: VecDeque<_> = (0..STEPS.len()).map(|facing| (start_row, start_column, facing)).collect();

    while let Some((row, column, facing)) = queue.pop_front() {
        let turns = fewest[row][column][facing];
        if grid[row].as_bytes()[column] == b'E' {
            return turns;
        }
        for (direction, (down, right)) in STEPS.into_iter().enumerate() {
            // A step off the top or the left wraps round, and so fails the same bounds test.
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            if row >= height || column >= width || grid[row].as_bytes()[column] == b'#' {
                continue;
            }
            let turns = turns + i32::from(direction != facing);
            if turns >= fewest[row][column][direction] {
                continue;
            }
            fewest[row][column][direction] = turns;
            if direction == facing {
                queue.push_front((row, column, direction));
            } else {
                queue.push_back((row, column, direction));
            }
        }
    }
    -1
}

fn find_start(grid: &[String]) -> (usize, usize) {
    grid.iter().enumerate().find_map(|(row, line)| Some((row, line.find('S')?))).expect("the grid has an S")
}
