// The running sum is not reset between tests, so a stretch can start in the array before.
// smallest: 10

#include <algorithm>
#include <cstdio>
using namespace std;

const int MAX = 200005;

long long a[MAX], running;

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        int n;
        scanf("%d", &n);
        for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
        long long best = a[1];
        for (int i = 1; i <= n; i++) {
            running = max(a[i], running + a[i]);
            best = max(best, running);
        }
        printf("%lld\n", best);
    }
}
