// A 0-1 search that closes a state when it is queued, though it may yet be reached for less.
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
    vector<array<int, 4>> best(n * m, {INF, INF, INF, INF});
    deque<array<int, 4>> pending;
    best[start].fill(0);
    pending.push_back({start / m, start % m, -1, 0});
    while (!pending.empty()) {
        auto [r, c, facing, turns] = pending.front();
        pending.pop_front();
        if (grid[r][c] == 'E') return turns;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == '#') continue;
            int cost = turns + (facing >= 0 && d != facing);
            if (best[nr * m + nc][d] != INF) continue;
            best[nr * m + nc][d] = cost;
            if (cost == turns) pending.push_front({nr, nc, d, cost});
            else pending.push_back({nr, nc, d, cost});
        }
    }
    return -1;
}
