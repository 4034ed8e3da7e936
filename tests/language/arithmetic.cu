// Promotion, conversion, wrap-around and the order of evaluation.
#include "check.h"

enum Small { ONE = 1, TWO, TEN = TWO * 5 };
enum class Mode : unsigned char { Off, On = 200 };
enum Big { HUGE_BIT = 0x80000000u };

int next(int& counter) { return ++counter; }

int main() {
    unsigned char byte = 250;
    signed char small = -3;
    short word = 32767;
    unsigned big = 4000000000u;
    long long wide = -1;
    SAME_TYPE(byte + byte, int);
    SAME_TYPE(big + wide, long long);
    SAME_TYPE(1ul + wide, unsigned long long);
    SAME_TYPE(word << 2LL, int);
    SAME_TYPE(1.0f * wide, float);
    SAME_TYPE(true ? byte : byte, unsigned char&);
    SAME_TYPE(true ? byte : small, int);
    SAME_TYPE(-byte, int);
    CHECK((byte += 10) == 4);
    CHECK(++word == -32768);
    CHECK(big + big == 3705032704u);
    CHECK(small < 0 && small > big == true);
    CHECK(small >> 1 == -2 && big >> 31 == 1 && -7 / 2 == -3 && -7 % 2 == -1);
    CHECK((unsigned)wide == 0xffffffff && (long long)big == 4000000000LL);
    CHECK((int)-2.7f == -2 && (float)big == 4e9f && (double)small == -3.0);
    CHECK(0.1f != 0.1 && 1 / 2.0 == 0.5 && !0.0 && (bool)0.5f && -(0.5f) < 0);
    CHECK(~byte == -5 && (byte ^ 1) == 5 && (byte | 8) == 12 && (byte & 6) == 4);
    CHECK('a' + 1 == 'b' && '\xff' == -1 && sizeof 'a' == 1 && sizeof("abc") == 4);

    int i = 5;
    i *= 1.5;
    CHECK(i == 7 && i++ == 7 && i-- == 8 && --i == 6);
    bool flag = false;
    flag |= 2;
    CHECK(flag == true && flag + flag == 2 && (float)flag == 1.0f);
    int a, b, counter = 0;
    a = b = 3;
    (a > 5 ? a : b) = 9;
    CHECK(a == 3 && b == 9 && (a++, a++, a) == 5);
    CHECK((false && next(counter)) == false && (true || next(counter)) && counter == 0);
    int order[3] = {};
    order[next(counter)] = next(counter);
    CHECK(order[2] == 1);

    CHECK(TEN == 10 && TWO + 1 == 3 && (int)Mode::On == 200 && sizeof(Mode) == 1);
    CHECK(Mode::Off < Mode::On && static_cast<Mode>(200) == Mode::On && HUGE_BIT > 0);

    int values[2][3] = {{1, 2, 3}, {4, 5, 6}}, *p = values[1], (*row)[3] = values;
    CHECK(p[-1] == 3 && 1[p] == 5 && p + 2 - values[0] == 5 && row[1][2] == 6 && (*++row)[0] == 4);
    CHECK(*p++ == 4 && *p == 5 && p > values[0] && p != nullptr && !!p && p != NULL);
    CHECK((char*)(p + 1) - (char*)p == 4 && (size_t)p % 4 == 0);
    const int** deeper = nullptr;
    SAME_TYPE(i ? &p : deeper, const int* const*);
    CHECK(&p != deeper);
    float real = 1.0f;
    CHECK(*(unsigned*)&real == 0x3f800000 && reinterpret_cast<int&>(real) == 0x3f800000);
}
