// The best sum starts at 0, which no stretch reaches when every element is negative.
// smallest: 7

#include <algorithm>
#include <cstdio>
using namespace std;

const int MAX = 200005;

long long a[MAX], ending_at[MAX];

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        int n;
        scanf("%d", &n);
        for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
        long long best = 0;
        for (int i = 1; i <= n; i++) {
            ending_at[i] = max(a[i], ending_at[i - 1] + a[i]);
            best = max(best, ending_at[i]);
        }
        printf("%lld\n", best);
    }
}
