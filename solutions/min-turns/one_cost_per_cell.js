// Mistake: keeps one cost a cell, whatever the direction. Of two arrivals with equally few turns it
// drops the second, which may be the one that faces the right way.
// judge: expect WA

/* exported solution */

const STEPS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/**
 * @param {string[]} grid
 * @returns {number}
 */
function solution(grid) {
  const startRow = grid.findIndex((line) => line.includes("S"));
  const startColumn = grid[startRow].indexOf("S");
  const fewest = grid.map((line) => Array.from(line, () => Infinity));
  fewest[startRow][startColumn] = 0;
  let frontier = STEPS.map((_, facing) => ({
    row: startRow,
    column: startColumn,
    facing,
    turns: 0,
  }));

  while (frontier.length > 0) {
    const next = [];
    for (const here of frontier) {
      for (const [facing, [down, right]] of STEPS.entries()) {
        const row = here.row + down;
        const column = here.column + right;
        if ((grid[row]?.[column] ?? "#") === "#") continue;
        const turns = here.turns + (facing === here.facing ? 0 : 1);
        if (turns >= fewest[row][column]) continue;
        fewest[row][column] = turns;
        next.push({ row, column, facing, turns });
      }
    }
    frontier = next;
  }

  const endRow = grid.findIndex((line) => line.includes("E"));
  const best = fewest[endRow][grid[endRow].indexOf("E")];
  return best === Infinity ? -1 : best;
}
