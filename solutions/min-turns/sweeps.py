# Right but too slow: sweeps the whole grid until no cost improves (Bellman-Ford).
# A walk that runs against the order of the sweep advances only one cell each time.
# judge: expect TLE

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))
UNREACHED = 10**9


def solution(grid: list[str]) -> int:
    # For each open cell, the fewest turns with which it is entered in each direction.
    fewest = {
        (row, column): [0 if symbol == "S" else UNREACHED] * len(STEPS)
        for row, line in enumerate(grid)
        for column, symbol in enumerate(line)
        if symbol != "#"
    }

    improved = True
    while improved:
        improved = False
        for (row, column), here in fewest.items():
            after_turn = min(here) + 1
            for direction, (down, right) in enumerate(STEPS):
                there = fewest.get((row + down, column + right))
                turns = min(here[direction], after_turn)
                if there is not None and turns < there[direction]:
                    there[direction] = turns
                    improved = True

    end = next((row, line.index("E")) for row, line in enumerate(grid) if "E" in line)
    best = min(fewest[end])
    return -1 if best == UNREACHED else best
