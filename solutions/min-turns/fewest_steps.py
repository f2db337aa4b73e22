# Mistake: takes the fewest turns among the shortest walks, but a longer walk can turn less.
# judge: expect WA

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solution(grid: list[str]) -> int:
    cells = {
        (row, column): symbol
        for row, line in enumerate(grid)
        for column, symbol in enumerate(line)
        if symbol != "#"
    }
    start = next(cell for cell, symbol in cells.items() if symbol == "S")
    seen = {start}
    frontier = {(start, facing): 0 for facing in STEPS}

    while frontier:
        at_end = [turns for (cell, _), turns in frontier.items() if cells[cell] == "E"]
        if at_end:
            return min(at_end)
        reached: dict[tuple[tuple[int, int], tuple[int, int]], int] = {}
        for ((row, column), facing), turns in frontier.items():
            for step in STEPS:
                cell = (row + step[0], column + step[1])
                if cell in cells and cell not in seen:
                    cost = turns + (step != facing)
                    reached[cell, step] = min(cost, reached.get((cell, step), cost))
        seen.update(cell for cell, _ in reached)
        frontier = reached
    return -1
