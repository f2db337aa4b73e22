// Right but too slow: adding up every stretch is O(n^2).
// judge: expect TLE

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <vector>

static std::int64_t best_sum(const std::vector<int>& values) {
    std::int64_t best = values[0];
    for (std::size_t first = 0; first < values.size(); ++first) {
        std::int64_t sum = 0;
        for (std::size_t last = first; last < values.size(); ++last) {
            sum += values[last];
            best = std::max(best, sum);
        }
    }
    return best;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int tests = 0;
    std::cin >> tests;
    while (tests-- > 0) {
        int length = 0;
        std::cin >> length;
        std::vector<int> values(length);
        for (int& value : values) std::cin >> value;
        std::cout << best_sum(values) << '\n';
    }
}
