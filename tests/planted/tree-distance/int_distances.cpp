// Distances are kept in 32 bits.
// smallest: 50

#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

const int MAX = 100005;
const int LEVELS = 17;

vector<pair<int, int>> edges[MAX];
int up[MAX][LEVELS], depth[MAX];
int dist[MAX];

void explore(int v, int parent) {
    up[v][0] = parent;
    for (int k = 1; k < LEVELS; k++) up[v][k] = up[up[v][k - 1]][k - 1];
    for (auto [child, weight] : edges[v]) {
        if (child == parent) continue;
        depth[child] = depth[v] + 1;
        dist[child] = dist[v] + weight;
        explore(child, v);
    }
}

int lca(int u, int v) {
    if (depth[u] < depth[v]) swap(u, v);
    int gap = depth[u] - depth[v];
    for (int k = 0; k < LEVELS; k++) {
        if (gap >> k & 1) u = up[u][k];
    }
    if (u == v) return u;
    for (int k = LEVELS - 1; k >= 0; k--) {
        if (up[u][k] != up[v][k]) u = up[u][k], v = up[v][k];
    }
    return up[u][0];
}

int main() {
    int n, queries;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v, weight;
        scanf("%d %d %d", &u, &v, &weight);
        edges[u].push_back({v, weight});
        edges[v].push_back({u, weight});
    }
    explore(1, 1);
    scanf("%d", &queries);
    while (queries--) {
        int u, v;
        scanf("%d %d", &u, &v);
        printf("%d\n", dist[u] + dist[v] - 2 * dist[lca(u, v)]);
    }
}
