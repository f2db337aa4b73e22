// 0-1 breadth-first search over (row, column, direction). JavaScript has no deque, so one stack
// holds the states at this number of turns and another those at one more.

/* exported solution */

const ROW_STEPS = [-1, 1, 0, 0];
const COLUMN_STEPS = [0, 0, -1, 1];
const DIRECTIONS = ROW_STEPS.length;

/** @typedef {{ row: number, column: number, facing: number }} State */

/**
 * @param {string[]} grid
 * @returns {number} the fewest turns from S to E, or -1
 */
function solution(grid) {
  const height = grid.length;
  const width = grid[0].length;
  const startRow = grid.findIndex((line) => line.includes("S"));
  const startColumn = grid[startRow].indexOf("S");
  const settled = new Uint8Array(height * width * DIRECTIONS);
  const turnedAt = new Uint8Array(height * width);
  // The first move is free, so the search starts facing every way.
  let current = ROW_STEPS.map((_, facing) => ({ row: startRow, column: startColumn, facing }));

  for (let turns = 0; current.length > 0; turns++) {
    /** @type {State[]} */
    const afterTurn = [];
    for (let here = current.pop(); here; here = current.pop()) {
      if (grid[here.row][here.column] === "E") return turns;
      const cell = here.row * width + here.column;
      const state = cell * DIRECTIONS + here.facing;
      if (settled[state]) continue;
      settled[state] = 1;

      const row = here.row + ROW_STEPS[here.facing];
      const column = here.column + COLUMN_STEPS[here.facing];
      if (row >= 0 && row < height && column >= 0 && column < width && grid[row][column] !== "#") {
        current.push({ row, column, facing: here.facing });
      }
      // A cell's first visit is its cheapest, so turning there again gains nothing.
      if (turnedAt[cell]) continue;
      turnedAt[cell] = 1;
      for (let facing = 0; facing < DIRECTIONS; facing++) {
        if (facing !== here.facing) afterTurn.push({ row: here.row, column: here.column, facing });
      }
    }
    current = afterTurn;
  }
  return -1;
}
