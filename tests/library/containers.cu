// Containers and algorithms.
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <vector>

template <class Range> void show(const Range& values) {
    for (const auto& value : values) printf("%g ", (double)value);
    printf("\n");
}

struct Point {
    int x = 1, y = 2;
};

int main() {
    std::vector<float> large(100000, 1.5f);
    std::fill(large.begin() + 10, large.end(), 2);
    printf("%g %zu\n", std::accumulate(large.begin(), large.end(), 0.0), large.size());

    std::vector<int> v = {5, 3, 9};
    v.push_back(v[0]);
    v.insert(v.begin() + 1, 2, 7);
    v.erase(v.begin());
    show(v);
    std::sort(v.rbegin(), v.rend());
    v.erase(std::unique(v.begin(), v.end()), v.end());
    show(v);
    printf("%d %ld %d\n", *std::min_element(v.begin(), v.end()), std::count(v.begin(), v.end(), 7), std::max({1, 8, 2}));

    std::vector<int> order(40), twice;
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [](int a, int b) { return a % 3 < b % 3; });
    show(order);
    std::stable_sort(order.begin(), order.end(), [](int a, int b) { return a % 2 < b % 2; });
    std::transform(order.begin(), order.begin() + 8, std::back_inserter(twice), [](int a) { return 2 * a; });
    std::partial_sum(twice.begin(), twice.end(), twice.begin());
    show(twice);

    std::vector<std::vector<Point>> grid(2, std::vector<Point>(3));
    auto copy = grid;
    grid[1][2].y = 7;
    printf("%d %d %d\n", grid[1][2].y, copy[1][2].y, std::vector<int>(3, 4) == std::vector<int>{4, 4, 4});

    std::array<double, 3> a = {3, 1, 2};
    int plain[] = {4, 6, 5};
    std::reverse(a.begin(), a.end());
    std::sort(std::begin(plain), std::end(plain), std::greater<int>());
    show(a), show(plain);

    std::map<std::string, int> counts = {{"pear", 1}};
    for (const char* word : {"fig", "pear", "apple", "fig"}) counts[word]++;
    counts.erase("apple");
    for (const auto& [word, count] : counts) printf("%s=%d ", word.c_str(), count);
    show(std::set<int>(plain, plain + 3));

    std::queue<std::pair<int, float>> waiting;
    waiting.push({1, 0.5f}), waiting.push(std::make_pair(2, 1.5f)), waiting.pop();
    printf("%d %zu\n", waiting.front().first, waiting.size());

    std::priority_queue<std::tuple<int, int, char>> best;
    best.push({1, 5, 'a'}), best.push({2, 0, 'b'}), best.push({1, 7, 'c'}), best.pop();
    printf("%c\n", std::get<2>(best.top()));
}
