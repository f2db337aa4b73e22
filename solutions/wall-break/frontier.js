// Breadth-first search over (row, column, walls broken), one whole distance at a time, because
// Array.prototype.shift makes a slow queue.

const { readFileSync } = require("node:fs");

const ROW_STEPS = [-1, 1, 0, 0];
const COLUMN_STEPS = [0, 0, -1, 1];

/**
 * @param {string[]} grid
 * @returns {number} the cells on the shortest walk, or -1
 */
function shortestWalk(grid) {
  const height = grid.length;
  const width = grid[0].length;
  const seen = new Uint8Array(height * width * 2);
  seen[0] = 1;
  let frontier = [{ row: 0, column: 0, broken: 0 }];

  for (let length = 1; frontier.length > 0; length++) {
    const next = [];
    for (const here of frontier) {
      if (here.row === height - 1 && here.column === width - 1) return length;
      for (let step = 0; step < ROW_STEPS.length; step++) {
        const row = here.row + ROW_STEPS[step];
        const column = here.column + COLUMN_STEPS[step];
        if (row < 0 || row >= height || column < 0 || column >= width) continue;
        const broken = here.broken + (grid[row][column] === "1" ? 1 : 0);
        const state = (row * width + column) * 2 + broken;
        if (broken > 1 || seen[state]) continue;
        seen[state] = 1;
        next.push({ row, column, broken });
      }
    }
    frontier = next;
  }
  return -1;
}

// The rows show their own size, so N and M are skipped.
const rows = readFileSync(0, "utf8").trim().split(/\s+/).slice(2);
console.log(String(shortestWalk(rows)));
