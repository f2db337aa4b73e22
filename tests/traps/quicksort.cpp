// n: 1..2e5
// a: array(n, 1..1e9)
#include <cstdio>
#include <utility>
int a[200000], n;
void sort(int low, int high) {
    while (low < high) {
        int pivot = a[low], i = low, j = high;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) std::swap(a[i++], a[j--]);
        }
        sort(low, j);
        low = i;
    }
}
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    sort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
