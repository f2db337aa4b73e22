// n: 1..2e5, q: 1..2e5
// repeat q { kind: 0..1, a: 1..n, b: 1..n }
#include <cstdio>
int parent[200001], n, q, together;
int find(int v) { return parent[v] ? find(parent[v]) : v; }
int main() {
    scanf("%d %d", &n, &q);
    for (int kind, a, b; q-- && scanf("%d %d %d", &kind, &a, &b) == 3;) {
        a = find(a), b = find(b);
        together += a == b;
        if (kind == 0 && a != b) parent[a] = b;
    }
    printf("%d\n", together);
}
