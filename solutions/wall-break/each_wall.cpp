// Right but too slow: a whole search for each wall that could be broken is O((NM)^2).
// judge: expect TLE

#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>

using Grid = std::vector<std::string>;

constexpr int UNREACHED = 1'000'000'000;
constexpr int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// Takes a copy of the grid, because it marks a cell as seen by walling it up.
static int shortest_walk_on_floor(Grid grid) {
    const int height = static_cast<int>(grid.size());
    const int width = static_cast<int>(grid[0].size());
    grid[0][0] = '1';
    std::queue<std::tuple<int, int, int>> queue;
    queue.emplace(0, 0, 1);

    while (!queue.empty()) {
        const auto [row, column, length] = queue.front();
        queue.pop();
        if (row == height - 1 && column == width - 1) return length;
        for (const auto& [down, right] : STEPS) {
            const int next_row = row + down;
            const int next_column = column + right;
            if (next_row < 0 || next_row >= height || next_column < 0 || next_column >= width) {
                continue;
            }
            if (grid[next_row][next_column] == '1') continue;
            grid[next_row][next_column] = '1';
            queue.emplace(next_row, next_column, length + 1);
        }
    }
    return UNREACHED;
}

int main() {
    int height = 0, width = 0;
    std::cin >> height >> width;
    Grid grid(height);
    for (std::string& line : grid) std::cin >> line;

    int best = shortest_walk_on_floor(grid);
    for (std::string& line : grid) {
        for (char& cell : line) {
            if (cell != '1') continue;
            cell = '0';
            best = std::min(best, shortest_walk_on_floor(grid));
            cell = '1';
        }
    }
    std::cout << (best == UNREACHED ? -1 : best) << '\n';
}
