// A straight run stops at a visited cell, when it should pass over it.
// smallest: 16

#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[4] = {0, 1, 0, -1};
const int DC[4] = {1, 0, -1, 0};

int solution(vector<string> grid) {
    int n = grid.size(), m = grid[0].size();
    int start = 0;
    while (grid[start / m][start % m] != 'S') start++;
    vector<int> runs(n * m, -1);
    queue<int> pending;
    runs[start] = 0;
    pending.push(start);
    while (!pending.empty()) {
        int cell = pending.front();
        pending.pop();
        for (int d = 0; d < 4; d++) {
            int r = cell / m + DR[d], c = cell % m + DC[d];
            while (r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != '#' && runs[r * m + c] < 0) {
                if (grid[r][c] == 'E') return runs[cell];
                runs[r * m + c] = runs[cell] + 1;
                pending.push(r * m + c);
                r += DR[d];
                c += DC[d];
            }
        }
    }
    return -1;
}
