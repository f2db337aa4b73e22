// n: 1..2e5
// a: array(n, 1..1e9)
#include <cstdio>
#include <unordered_map>
int main() {
    int n;
    scanf("%d", &n);
    std::unordered_map<int, int> counts;
    for (int key; n-- && scanf("%d", &key) == 1;) counts[key]++;
    printf("%zu\n", counts.size());
}
