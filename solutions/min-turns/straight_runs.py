# Breadth-first search in which a move is a whole straight run: k runs make k - 1 turns.


def solution(grid: list[str]) -> int:
    # One string with walls all round the grid needs no bounds tests.
    stride = len(grid[0]) + 1
    cells = "#" * stride + "#".join(grid) + "#" * (stride + 1)
    # A run may cross an earlier one, but gains nothing by following it.
    axes = [(step, bytearray(len(cells))) for step in (1, stride)]
    frontier = [cells.index("S")]
    turns = 0

    while frontier:
        reached = []
        for origin in frontier:
            for step, covered in axes:
                if covered[origin]:
                    continue
                covered[origin] = True
                for direction in (step, -step):
                    cell = origin + direction
                    while cells[cell] != "#":
                        if cells[cell] == "E":
                            return turns
                        covered[cell] = True
                        reached.append(cell)
                        cell += direction
        frontier = reached
        turns += 1
    return -1
