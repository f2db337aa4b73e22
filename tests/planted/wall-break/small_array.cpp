// Cells are numbered from 1, but the distance array has only 1000 rows and columns.
// smallest: large

#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int dist[1000][1000][2];

int shortest_walk(const vector<string>& grid, int n, int m) {
    queue<array<int, 3>> pending;
    dist[1][1][0] = 1;
    pending.push({1, 1, 0});
    while (!pending.empty()) {
        auto [r, c, broken] = pending.front();
        pending.pop();
        int length = dist[r][c][broken];
        if (r == n && c == m) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 1 || nr > n || nc < 1 || nc > m) continue;
            int walls = broken + (grid[nr - 1][nc - 1] == '1');
            if (walls > 1 || dist[nr][nc][walls]) continue;
            dist[nr][nc][walls] = length + 1;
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
