// The queue has room for each cell once, but a cell can be queued in both states.
// smallest: large

#include <array>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

array<int, 3> pending[1000 * 1000 + 5];

int shortest_walk(const vector<string>& grid, int n, int m) {
    vector<array<int, 2>> dist(n * m);
    int head = 0, tail = 0;
    dist[0][0] = 1;
    pending[tail++] = {0, 0, 0};
    while (head < tail) {
        auto [r, c, broken] = pending[head++];
        int length = dist[r * m + c][broken];
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int walls = broken + (grid[nr][nc] == '1');
            if (walls > 1 || dist[nr * m + nc][walls]) continue;
            dist[nr * m + nc][walls] = length + 1;
            pending[tail++] = {nr, nc, walls};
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
