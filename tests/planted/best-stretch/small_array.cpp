// The arrays are sized for n up to 1e5, not 2e5.
// smallest: large

#include <algorithm>
#include <cstdio>
using namespace std;

const int MAX = 100005;

long long a[MAX], ending_at[MAX];

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        int n;
        scanf("%d", &n);
        for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
        long long best = a[1];
        for (int i = 1; i <= n; i++) {
            ending_at[i] = max(a[i], ending_at[i - 1] + a[i]);
            best = max(best, ending_at[i]);
        }
        printf("%lld\n", best);
    }
}
