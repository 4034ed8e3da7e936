// Smart pointers, exceptions, traits and their like.
#include <chrono>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

struct Loud {
    int id;
    explicit Loud(int id) : id(id) {}
    ~Loud() { printf("end %d\n", id); }
};

template <class T> std::enable_if_t<std::is_floating_point<T>::value, const char*> kind(T) { return "float"; }
template <class T> std::enable_if_t<std::is_integral_v<T>, const char*> kind(T) { return "integer"; }

int apply(std::function<int(int)> f) { return f(4); }

int main() {
    auto one = std::make_unique<Loud>(1);
    auto moved = std::move(one);
    auto floats = std::make_unique<float[]>(4);
    std::shared_ptr<Loud> shared = std::make_shared<Loud>(2), again = shared;
    printf("%d %d %g %ld\n", !one, moved->id, floats[3], again.use_count());
    shared.reset(), again = nullptr;

    try {
        throw std::runtime_error(std::string("bad ") + "size");
    } catch (const std::exception& error) {
        puts(error.what());
    }
    try {
        std::vector<int>(2).at(2) = 1;
    } catch (const std::out_of_range&) {
        puts("out of range");
    }

    printf("%s %s %d\n", kind(1.0f), kind('a'), std::is_same_v<std::decay_t<const int&>, int>);
    printf("%d %u %g\n", std::numeric_limits<short>::min(), std::numeric_limits<unsigned>::max(), std::numeric_limits<float>::lowest());

    int offset = 3, a, b;
    std::tie(a, b) = std::make_pair(5, 6);
    auto [x, y, z] = std::make_tuple(1, 2.5, 'c');
    printf("%d %d %d %g %c %d\n", apply([=](int n) { return n + offset; }), a * b, x, y, z, std::optional<int>().value_or(9));

    using namespace std::chrono;
    printf("%ld ", duration_cast<seconds>(minutes(2)).count());
    auto start = high_resolution_clock::now();
    duration<double, std::milli> taken = high_resolution_clock::now() - start;
    printf("%d %ld %g\n", taken.count() >= 0, duration_cast<milliseconds>(microseconds(2500)).count(), duration<double>(milliseconds(250)).count());
}
