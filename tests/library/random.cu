// The numbers of libstdc++'s engines and distributions.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

template <class Engine> void draw(Engine engine) {
    std::uniform_int_distribution<int> die(-3, 1000);
    std::uniform_int_distribution<long> wide(0, 1L << 40);
    std::uniform_real_distribution<float> single(-1, 1);
    std::uniform_real_distribution<double> twice(0, 10);
    std::normal_distribution<float> normal(5, 2);
    engine.discard(700);
    for (int i = 0; i < 3; i++) {
        printf("%lu ", (unsigned long)engine());
        printf("%d ", die(engine));
        printf("%ld ", wide(engine));
        printf("%.7f ", single(engine));
        printf("%.14f ", twice(engine));
        printf("%.4f ", normal(engine));
        printf("%d\n", std::bernoulli_distribution(0.5)(engine));
    }
    for (int count = 7; count <= 8; count++) {
        int order[8];
        std::iota(order, order + count, 0);
        std::shuffle(order, order + count, engine);
        for (int i = 0; i < count; i++) printf("%d", order[i]);
        printf("\n");
    }
}

int main() {
    draw(std::mt19937(42));
    draw(std::mt19937_64(7));
    draw(std::default_random_engine());
}
