// "Infinity" is 9999, and a winding route can turn more often.
// smallest: large

#include <array>
#include <deque>
#include <string>
#include <vector>
using namespace std;

const int INF = 9999;
const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int solution(vector<string> grid) {
    int n = grid.size(), m = grid[0].size();
    int start = 0;
    while (grid[start / m][start % m] != 'S') start++;
    vector<array<int, 4>> best(n * m, {INF, INF, INF, INF});
    deque<array<int, 4>> pending;
    for (int d = 0; d < 4; d++) {
        best[start][d] = 0;
        pending.push_back({start / m, start % m, d, 0});
    }
    while (!pending.empty()) {
        auto [r, c, facing, turns] = pending.front();
        pending.pop_front();
        if (grid[r][c] == 'E') return turns;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == '#') continue;
            int cost = turns + (d != facing);
            if (cost >= best[nr * m + nc][d]) continue;
            best[nr * m + nc][d] = cost;
            if (d == facing) pending.push_front({nr, nc, d, cost});
            else pending.push_back({nr, nc, d, cost});
        }
    }
    return -1;
}
