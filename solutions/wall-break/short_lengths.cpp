// Mistake: lengths are kept in 16 bits to save memory, but a winding walk can be far longer than
// 65,535 cells.
// judge: expect WA

#include <cstdint>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>

using Grid = std::vector<std::string>;
using Length = std::uint16_t;

constexpr int MAX_SIDE = 1000;
constexpr int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static bool seen[MAX_SIDE][MAX_SIDE][2];
static Length lengths[MAX_SIDE][MAX_SIDE][2];

static int shortest_walk(const Grid& grid, int height, int width) {
    seen[0][0][0] = true;
    lengths[0][0][0] = 1;
    std::queue<std::tuple<int, int, int>> queue;
    queue.emplace(0, 0, 0);

    while (!queue.empty()) {
        const auto [row, column, broken] = queue.front();
        queue.pop();
        const Length length = lengths[row][column][broken];
        if (row == height - 1 && column == width - 1) return length;
        for (const auto& [down, right] : STEPS) {
            const int next_row = row + down;
            const int next_column = column + right;
            if (next_row < 0 || next_row >= height || next_column < 0 || next_column >= width) {
                continue;
            }
            const int next_broken = broken + (grid[next_row][next_column] == '1');
            if (next_broken > 1 || seen[next_row][next_column][next_broken]) continue;
            seen[next_row][next_column][next_broken] = true;
            lengths[next_row][next_column][next_broken] = length + 1;
            queue.emplace(next_row, next_column, next_broken);
        }
    }
    return -1;
}

int main() {
    int height = 0, width = 0;
    std::cin >> height >> width;
    Grid grid(height);
    for (std::string& line : grid) std::cin >> line;
    std::cout << shortest_walk(grid, height, width) << '\n';
}
