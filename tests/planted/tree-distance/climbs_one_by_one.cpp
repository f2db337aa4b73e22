// Climbs to the common ancestor an edge at a time, which is quadratic on a deep tree.
// smallest: large

#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

const int MAX = 100005;

vector<pair<int, int>> edges[MAX];
int up[MAX], depth[MAX];
long long dist[MAX];

void explore(int v, int parent) {
    up[v] = parent;
    for (auto [child, weight] : edges[v]) {
        if (child == parent) continue;
        depth[child] = depth[v] + 1;
        dist[child] = dist[v] + weight;
        explore(child, v);
    }
}

int lca(int u, int v) {
    while (u != v) {
        if (depth[u] < depth[v]) swap(u, v);
        u = up[u];
    }
    return u;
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
        printf("%lld\n", dist[u] + dist[v] - 2 * dist[lca(u, v)]);
    }
}
