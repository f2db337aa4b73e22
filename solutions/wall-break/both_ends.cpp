// Searches from each corner without breaking anything, then joins the two walks at the best cell.

#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

using Grid = std::vector<std::string>;
using Lengths = std::vector<std::vector<int>>;

constexpr int UNREACHED = 1'000'000'000;
constexpr int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// A walk may end on a wall but not leave it, so two walks that meet share at most one wall.
static Lengths lengths_from(const Grid& grid, int start_row, int start_column) {
    const int height = static_cast<int>(grid.size());
    const int width = static_cast<int>(grid[0].size());
    Lengths lengths(height, std::vector<int>(width, UNREACHED));
    lengths[start_row][start_column] = 1;
    std::queue<std::pair<int, int>> queue;
    queue.emplace(start_row, start_column);

    while (!queue.empty()) {
        const auto [row, column] = queue.front();
        queue.pop();
        for (const auto& [down, right] : STEPS) {
            const int next_row = row + down;
            const int next_column = column + right;
            if (next_row < 0 || next_row >= height || next_column < 0 || next_column >= width) {
                continue;
            }
            if (lengths[next_row][next_column] != UNREACHED) continue;
            lengths[next_row][next_column] = lengths[row][column] + 1;
            if (grid[next_row][next_column] == '0') queue.emplace(next_row, next_column);
        }
    }
    return lengths;
}

int main() {
    std::ios::sync_with_stdio(false);
    int height = 0, width = 0;
    std::cin >> height >> width;
    Grid grid(height);
    for (std::string& line : grid) std::cin >> line;

    const Lengths from_start = lengths_from(grid, 0, 0);
    const Lengths from_goal = lengths_from(grid, height - 1, width - 1);
    int best = UNREACHED;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            // Both walks count the cell where they meet.
            best = std::min(best, from_start[row][column] + from_goal[row][column] - 1);
        }
    }
    std::cout << (best == UNREACHED ? -1 : best) << '\n';
}
