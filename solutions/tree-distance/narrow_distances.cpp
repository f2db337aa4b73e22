// Mistake: distances are kept in 32 bits, which five of the heaviest edges are enough to overflow.
// judge: expect WA

#include <cstdint>
#include <iostream>
#include <utility>
#include <vector>

using Distance = std::uint32_t;

constexpr int MAX_VERTICES = 100'000;
constexpr int LEVELS = 17;
constexpr int ROOT = 1;

static std::vector<std::pair<int, int>> neighbours[MAX_VERTICES + 1];
// ancestor[level][vertex] is 2^level edges above the vertex, or 0 if that is past the root.
static int ancestor[LEVELS][MAX_VERTICES + 1];
static int depth[MAX_VERTICES + 1];
static Distance from_root[MAX_VERTICES + 1];

static void hang_from_root(int vertices) {
    std::vector<int> pending{ROOT};
    while (!pending.empty()) {
        const int vertex = pending.back();
        pending.pop_back();
        for (const auto& [child, weight] : neighbours[vertex]) {
            if (child == ancestor[0][vertex]) continue;
            ancestor[0][child] = vertex;
            depth[child] = depth[vertex] + 1;
            from_root[child] = from_root[vertex] + weight;
            pending.push_back(child);
        }
    }
    for (int level = 1; level < LEVELS; ++level) {
        for (int vertex = 1; vertex <= vertices; ++vertex) {
            ancestor[level][vertex] = ancestor[level - 1][ancestor[level - 1][vertex]];
        }
    }
}

static int common_ancestor(int first, int second) {
    if (depth[first] < depth[second]) std::swap(first, second);
    const int gap = depth[first] - depth[second];
    for (int level = 0; level < LEVELS; ++level) {
        if ((gap >> level) & 1) first = ancestor[level][first];
    }
    if (first == second) return first;
    for (int level = LEVELS - 1; level >= 0; --level) {
        if (ancestor[level][first] == ancestor[level][second]) continue;
        first = ancestor[level][first];
        second = ancestor[level][second];
    }
    return ancestor[0][first];
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int vertices = 0;
    std::cin >> vertices;
    for (int edge = 1; edge < vertices; ++edge) {
        int first = 0, second = 0, weight = 0;
        std::cin >> first >> second >> weight;
        neighbours[first].emplace_back(second, weight);
        neighbours[second].emplace_back(first, weight);
    }
    hang_from_root(vertices);

    int queries = 0;
    std::cin >> queries;
    while (queries-- > 0) {
        int first = 0, second = 0;
        std::cin >> first >> second;
        const Distance shared = from_root[common_ancestor(first, second)];
        std::cout << from_root[first] + from_root[second] - 2 * shared << '\n';
    }
}
