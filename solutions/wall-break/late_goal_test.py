# Mistake: looks for the goal only after a step, so it misses a start that is the goal.
# judge: expect WA

from collections import deque

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def shortest_walk(grid: list[str], height: int, width: int) -> int:
    seen = [[bytearray(width) for _ in range(height)] for _ in range(2)]
    seen[0][0][0] = True
    queue = deque([(0, 0, 0, 1)])

    while queue:
        row, column, broken, length = queue.popleft()
        for down, right in STEPS:
            next_row, next_column = row + down, column + right
            if not (0 <= next_row < height and 0 <= next_column < width):
                continue
            if next_row == height - 1 and next_column == width - 1:
                return length + 1
            next_broken = broken + (grid[next_row][next_column] == "1")
            if next_broken <= 1 and not seen[next_broken][next_row][next_column]:
                seen[next_broken][next_row][next_column] = True
                queue.append((next_row, next_column, next_broken, length + 1))
    return -1


def main() -> None:
    height, width = map(int, input().split())
    grid = [input() for _ in range(height)]
    print(shortest_walk(grid, height, width))


if __name__ == "__main__":
    main()
