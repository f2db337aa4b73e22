// n: 1..1e5, q: 1..1e5
// p: parents(n)
// repeat q { v: 1..n }
#include <cstdio>
int parent[100001], n, q;
int main() {
    scanf("%d %d", &n, &q);
    for (int v = 2; v <= n; v++) scanf("%d", parent + v);
    long depths = 0;
    for (int v; q-- && scanf("%d", &v) == 1;)
        for (; v != 1; v = parent[v]) depths++;
    printf("%ld\n", depths);
}
