// Sizes, alignment, unions, bit-fields, and initialising aggregates.
#include "check.h"
#include <cstddef>

struct Mixed { char a; double b; short c[3]; };
struct alignas(16) Wide { float x, y; };
typedef struct __attribute__((packed)) { char a; int b; } Packed;
struct Empty {};
struct Derived : Empty { int x; };
struct Flags { unsigned a : 3, : 2, b : 7; int c : 4; bool d : 1; unsigned e : 30; };
union Word { unsigned whole; unsigned char bytes[4]; struct { short low, high; }; };
struct Tagged { int kind; union { int i; float f; }; };
struct Point { int x, y = 7; };
struct Shape { Point corners[2]; const char* name; char code[4]; };
typedef struct Node { int value; struct Node* next; } Node;

Node last = {2, nullptr}, first = {1, &last};
const int table[][2] = {1, 2, 3, 4, {5}};
const char* const names[] = {"zero", "one"};
static float zeros[1 << 24] = {0};
extern int later;
int later = table[1][1] * 2;

int main() {
    CHECK(sizeof(Mixed) == 24 && alignof(Mixed) == 8 && offsetof(Mixed, c[1]) == 18);
    CHECK(sizeof(Wide) == 16 && sizeof(Packed) == 5 && sizeof(Empty) == 1 && sizeof(Derived) == 4);
    CHECK(sizeof(long) == 8 && sizeof(void*) == 8 && sizeof(Flags) == 8 && sizeof table == 24);
    Flags flags = {5, 100, -3, true, 1};
    flags.a += 4;
    flags.c--;
    CHECK(flags.a == 1 && flags.b == 100 && flags.c == -4 && flags.d && flags.e == 1);
    Word word = {0x01020304};
    CHECK(word.bytes[0] == 4 && word.high == 0x0102);
    Tagged tagged = {1, {3}};
    tagged.f = 1.0f;
    CHECK(tagged.i == 0x3f800000 && sizeof tagged == 8);
    Shape shape = {1, 2, {3}, "box", "ab"}, copy = shape;
    CHECK(copy.corners[0].y == 2 && copy.corners[1].y == 7 && copy.code[1] == 'b' && copy.code[3] == 0);
    Point named = {.y = 4}, none{}, literal = (Point){8, 9};
    CHECK(named.x == 0 && named.y == 4 && none.y == 7 && literal.x == 8);
    none = {5, 6};
    auto [x, y] = none;
    auto& [rx, ry] = named;
    ry = x + y;
    CHECK(named.y == 11);
    char text[] = "hi" "!";
    CHECK(sizeof text == 4 && first.next->value == 2 && table[2][1] == 0 && later == 8 && zeros[99] == 0);
    SAME_TEXT(names[1], "one");
    int rows = later, grid[rows][rows + 1];
    grid[7][8] = 3;
    CHECK(sizeof grid == 288 && ((int*)grid)[71] == 3);
}
