// Mistake: the best sum is not reset between tests, so an answer is never below the one before.
// judge: expect WA

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <limits>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int tests = 0;
    std::cin >> tests;
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    while (tests-- > 0) {
        int length = 0;
        std::cin >> length;
        std::int64_t ending_here = 0;
        for (int index = 0; index < length; ++index) {
            std::int64_t value = 0;
            std::cin >> value;
            ending_here = std::max(value, ending_here + value);
            best = std::max(best, ending_here);
        }
        std::cout << best << '\n';
    }
}
