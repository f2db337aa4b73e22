// text: string(1..1e6, "a-z")
// pattern: string(1..1e6, "a-z")
#include <cstdio>
#include <cstring>
char text[1000001], pattern[1000001];
int main() {
    scanf("%s %s", text, pattern);
    int n = strlen(text), m = strlen(pattern), found = 0;
    for (int start = 0; start + m <= n; start++) {
        int same = 0;
        while (same < m && text[start + same] == pattern[same]) same++;
        found += same == m;
    }
    printf("%d\n", found);
}
