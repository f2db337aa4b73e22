// A state is marked when it leaves the queue and is never skipped, so its copies multiply.
// smallest: 89

#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int shortest_walk(const vector<string>& grid, int n, int m) {
    vector<array<bool, 2>> seen(n * m);
    queue<array<int, 4>> pending;
    pending.push({0, 0, 0, 1});
    while (!pending.empty()) {
        auto [r, c, broken, length] = pending.front();
        pending.pop();
        seen[r * m + c][broken] = true;
        if (r == n - 1 && c == m - 1) return length;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int walls = broken + (grid[nr][nc] == '1');
            if (walls > 1 || seen[nr * m + nc][walls]) continue;
            pending.push({nr, nc, walls, length + 1});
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
