# The usual breadth-first search, with nested lists and a deque of tuples. It is right,
# but so near the time limit on the largest maps that the machine decides its verdict.
# judge: expect AC|TLE

from collections import deque

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def shortest_walk(grid: list[list[int]], height: int, width: int) -> int:
    # A walk has at least one cell, so 0 can stand for "not reached".
    lengths = [[[0, 0] for _ in range(width)] for _ in range(height)]
    lengths[0][0][0] = 1
    queue = deque([(0, 0, 0)])

    while queue:
        row, column, broken = queue.popleft()
        length = lengths[row][column][broken]
        if row == height - 1 and column == width - 1:
            return length
        for down, right in STEPS:
            next_row, next_column = row + down, column + right
            if not (0 <= next_row < height and 0 <= next_column < width):
                continue
            next_broken = broken + grid[next_row][next_column]
            if next_broken <= 1 and not lengths[next_row][next_column][next_broken]:
                lengths[next_row][next_column][next_broken] = length + 1
                queue.append((next_row, next_column, next_broken))
    return -1


def main() -> None:
    height, width = map(int, input().split())
    grid = [list(map(int, input())) for _ in range(height)]
    print(shortest_walk(grid, height, width))


if __name__ == "__main__":
    main()
