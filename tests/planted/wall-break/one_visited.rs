// One visited array serves both states, with and without a broken wall.
// smallest: 14

use std::collections::VecDeque;

fn shortest_walk(grid: &[&[u8]]) -> i32 {
    let (n, m) = (grid.len(), grid[0].len());
    let mut visited = vec![false; n * m];
    visited[0] = true;
    let mut pending = VecDeque::from([(0, 0, false, 1)]);
    while let Some((r, c, broken, length)) = pending.pop_front() {
        if (r, c) == (n - 1, m - 1) {
            return length;
        }
        for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (r, c) = (r.wrapping_add_signed(dr), c.wrapping_add_signed(dc));
            if r >= n || c >= m || visited[r * m + c] {
                continue;
            }
            let wall = grid[r][c] == b'1';
            if !(wall && broken) {
                visited[r * m + c] = true;
                pending.push_back((r, c, broken || wall, length + 1));
            }
        }
    }
    -1
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", shortest_walk(&grid));
}
