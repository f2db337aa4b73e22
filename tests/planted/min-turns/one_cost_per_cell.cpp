// Keeps one cost a cell, so it drops an equally cheap arrival that faces a better way.
// smallest: 16

#include <array>
#include <deque>
#include <string>
#include <vector>
using namespace std;

const int INF = 1000000000;
const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int solution(vector<string> grid) {
    int n = grid.size(), m = grid[0].size();
    int start = 0;
    while (grid[start / m][start % m] != 'S') start++;
    vector<int> best(n * m, INF);
    best[start] = 0;
    deque<array<int, 4>> pending;
    for (int d = 0; d < 4; d++) pending.push_back({start / m, start % m, d, 0});
    while (!pending.empty()) {
        auto [r, c, facing, turns] = pending.front();
        pending.pop_front();
        if (grid[r][c] == 'E') return turns;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == '#') continue;
            int cost = turns + (d != facing);
            if (cost >= best[nr * m + nc]) continue;
            best[nr * m + nc] = cost;
            if (d == facing) pending.push_front({nr, nc, d, cost});
            else pending.push_back({nr, nc, d, cost});
        }
    }
    return -1;
}
