// A lost minus sign in the table of steps: down is there twice, and up not at all.
// smallest: 18

#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, 1};
const int DC[4] = {1, 0, -1, 0};

int shortest_walk(const vector<string>& grid, int n, int m) {
    vector<array<int, 2>> dist(n * m);
    queue<array<int, 3>> pending;
    dist[0][0] = 1;
    pending.push({0, 0, 0});
    while (!pending.empty()) {
        auto [r, c, broken] = pending.front();
        pending.pop();
        int length = dist[r * m + c][broken];
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int walls = broken + (grid[nr][nc] == '1');
            if (walls > 1 || dist[nr * m + nc][walls]) continue;
            dist[nr * m + nc][walls] = length + 1;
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
