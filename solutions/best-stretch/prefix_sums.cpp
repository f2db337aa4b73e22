// A stretch is a prefix less a shorter prefix, so the best one to end here drops the lowest prefix so far.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <limits>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int tests = 0;
    std::cin >> tests;
    while (tests-- > 0) {
        int length = 0;
        std::cin >> length;
        std::int64_t prefix = 0, lowest_prefix = 0;
        std::int64_t best = std::numeric_limits<std::int64_t>::min();
        for (int index = 0; index < length; ++index) {
            int value = 0;
            std::cin >> value;
            prefix += value;
            best = std::max(best, prefix - lowest_prefix);
            lowest_prefix = std::min(lowest_prefix, prefix);
        }
        std::cout << best << '\n';
    }
}
