// N and M are swapped in the index of a cell, so cells of a wide map share an entry.
// smallest: 12

#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int shortest_walk(const vector<string>& grid, int n, int m) {
    vector<array<int, 2>> dist(max(n, m) * max(n, m));
    queue<array<int, 3>> pending;
    dist[0][0] = 1;
    pending.push({0, 0, 0});
    while (!pending.empty()) {
        auto [r, c, broken] = pending.front();
        pending.pop();
        int length = dist[r * n + c][broken];
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int walls = broken + (grid[nr][nc] == '1');
            if (walls > 1 || dist[nr * n + nc][walls]) continue;
            dist[nr * n + nc][walls] = length + 1;
            pending.push({nr, nc, walls});
        }
    }
    return -1;
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (string& row : grid) cin >> row;
    cout << shortest_walk(grid, n, m) << '\n';
}
