// Branches, loops and jumps.
#include "check.h"
#include <initializer_list>

int classify(int x) {
    int result = 0;
    switch (x) {
    case 0:
        result += 1;
    case 1: {
        result += 10;
        break;
    }
    default:
        result = -1;
        break;
    case -2:
    case 2 + 1:
        return 100;
    }
    return result;
}

int duff(int count) {
    int done = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { done++;
    case 3: done++;
    case 2: done++;
    case 1: done++;
        } while (--rounds > 0);
    }
    return done;
}

int search(int wanted) {
    int i, j;
    for (i = 0; i < 9; i++)
        for (j = 0; j < 9; j++)
            if (i * j == wanted) goto found;
    return -1;
found:
    return i * 10 + j;
}

struct Counter {
    int at;
    int operator*() const { return at; }
    Counter& operator++() { return ++at, *this; }
    bool operator!=(const Counter& other) const { return at != other.at; }
};
struct Upto { int last; };
Counter begin(Upto) { return {0}; }
Counter end(Upto range) { return {range.last}; }

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int ticket() { static int last = fibonacci(5); return last++; }

int main() {
    CHECK(classify(0) == 11 && classify(1) == 10 && classify(-2) == 100 && classify(7) == -1);
    CHECK(duff(7) == 7 && duff(8) == 8 && search(12) == 26 && search(83) == -1);
    int sum = 0;
    for (int i = 0, j = 10; i < j; i++, j--) {
        if (i == 1) continue;
        else if (i == 4) break;
        sum += i * j;
    }
    CHECK(sum == 37);
    while (int left = 40 - sum) sum += left > 0;
    do sum++; while (false);
    if (int twice = sum * 2; twice > 80) sum = twice;
    if (int* none = nullptr) sum = *none;
    CHECK(sum == 82);
    int values[] = {1, 2, 3};
    for (int& value : values) value *= 2;
    sum = 0;
    for (auto value : values) sum += value;
    for (int value : {10, 20}) sum += value;
    for (int value : Upto{4}) sum += value;
    CHECK(sum == 48);
again:
    if (++sum < 50) goto again;
    CHECK(sum == 50 && ticket() == 5 && ticket() == 6 && fibonacci(10) == 55);
}
