// Joins the searches from both corners only at walls, forgetting the walk that breaks none.
// smallest: 7

#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

const int INF = 1000000000;

vector<int> distances(const vector<string>& grid, int n, int m, int start) {
    vector<int> dist(n * m, INF);
    queue<array<int, 2>> pending;
    dist[start] = 1;
    pending.push({start / m, start % m});
    while (!pending.empty()) {
        auto [r, c] = pending.front();
        pending.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || dist[nr * m + nc] != INF) continue;
            dist[nr * m + nc] = dist[r * m + c] + 1;
            if (grid[nr][nc] == '0') pending.push({nr, nc});
        }
    }
    return dist;
}

int shortest_walk(const vector<string>& grid, int n, int m) {
    if (n == 1 && m == 1) return 1;
    vector<int> from_start = distances(grid, n, m, 0), from_goal = distances(grid, n, m, n * m - 1);
    int best = INF;
    for (int cell = 0; cell < n * m; cell++) {
        if (grid[cell / m][cell % m] == '1') best = min(best, from_start[cell] + from_goal[cell] - 1);
    }
    return best == INF ? -1 : best;
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (string& row : grid) cin >> row;
    cout << shortest_walk(grid, n, m) << '\n';
}
