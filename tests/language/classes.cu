// Constructors, destructors, the lifetimes of temporaries, operators and inheritance.
#include "check.h"
#include <new>
#include <utility>

char trace[256];
void note(char letter) { trace[strlen(trace)] = letter; }
#define TRACED(expected) (SAME_TEXT(trace, expected), memset(trace, 0, sizeof trace))

struct Noisy {
    char name;
    Noisy(char name = 'n') : name(name) { note(name); }
    Noisy(const Noisy& other) : name(other.name) { note('c'); }
    Noisy(Noisy&& other) : name(other.name) { note('m'); }
    Noisy& operator=(const Noisy&) { return note('='), *this; }
    ~Noisy() { note(name - 32); }
    explicit operator bool() const { return name == 'y'; }
};
struct Pair { Noisy first{'a'}, second[2]; };
Noisy make(char name) { return Noisy(name); }
void take(Noisy) { note('.'); }

class Vec {
    float x, y;
    static int made;
public:
    static constexpr int SIZE = 2;
    Vec(float x, float y);
    Vec() : Vec(0, 0) {}
    float& operator[](int i) { return i ? y : x; }
    float operator[](int i) const { return i ? y : x; }
    Vec& operator+=(const Vec& o) { x += o.x; y += o.y; return *this; }
    Vec operator-() const { return {-x, -y}; }
    Vec operator++(int) { Vec old = *this; x++; return old; }
    friend Vec operator*(float k, Vec v) { return Vec(k * v.x, k * v.y); }
    friend bool operator==(const Vec&, const Vec&);
    static int count() { return made; }
};
int Vec::made = 100;
Vec::Vec(float x, float y) : x(x), y(y) { made++; }
bool operator==(const Vec& a, const Vec& b) { return a.x == b.x && a.y == b.y; }

struct Metres { double value; Metres(double value) : value(value) {} operator double() const { return value; } };
struct Handle { Vec* target; Vec* operator->() const { return target; } mutable int uses = 0; };

struct Qualified {
    int kind() volatile& { return 1; }
    int kind() & { return 2; }
    [[nodiscard]] int kind() && { return 3; }
};

struct Animal {
    int legs;
    explicit Animal(int legs) : legs(legs) {}
    virtual ~Animal() { note('A'); }
    virtual int noise() const = 0;
    virtual int twice() const { return 2 * noise(); }
};
struct Named { virtual char letter() { return '?'; } int extra = 5; };
struct Dog : Animal, Named {
    Dog() : Animal(4) {}
    ~Dog() override { note('D'); }
    int noise() const override { return legs; }
    char letter() override { return 'a' + legs; }
};
struct Puppy final : Dog { int twice() const override { return Dog::twice() + 1; } };
struct Bird : Animal { using Animal::Animal; int noise() const { return 9; } };

int main() {
    { Noisy a('a'), b = make('b'); take(a); take(make('d')); take(std::move(b)); }
    TRACED("abc.Ad.Dm.BBA");
    { const Noisy& kept = make('k'); make('t'), note('.'); }
    TRACED("kt.TK");
    { Pair p; Pair q = p; q = p; }
    TRACED("annccc===NNANNA");
    for (char name : {'x', 'y'}) if (make(name) && make('z')) note('!');
    TRACED("xXyzZY");
    for (int i = 0;; i++) { Noisy loop('l'); if (i) break; else continue; }
    { Noisy outer('o'); { Noisy inner('i'); goto out; } out: note('.'); }
    TRACED("lLlLoiI.O");
    delete[] new Noisy[2];
    delete new Noisy('h');
    alignas(Noisy) char room[sizeof(Noisy)];
    (new (room) Noisy('p'))->~Noisy();
    TRACED("nnNNhHpP");

    Vec v(1, 2), zero;
    v += -v++;
    v[1] = 3;
    const Vec scaled = 2 * v;
    CHECK(scaled == Vec(2, 6) && scaled[1] == 6 && Vec::count() > 100 && zero.SIZE == 2);
    Metres length = 2;
    const Handle handle{&v};
    CHECK(length * 2 == 4 && length < 3 && handle->operator[](0) == 1 && ++handle.uses == 1);

    Qualified plain;
    volatile Qualified changing;
    for ([[maybe_unused]] int once : {1}) CHECK(changing.kind() == 1 && plain.kind() == 2 && Qualified().kind() == 3);

    Animal* animal = new Puppy;
    Named* named = static_cast<Dog*>(animal);
    CHECK(animal->twice() == 9 && named->letter() == 'e' && named->extra == 5);
    CHECK(static_cast<Dog*>(named) == animal && Bird(2).twice() == 18);
    delete animal;
    TRACED("ADA");
    int* numbers = new int[4]{1, 2};
    CHECK(numbers[1] == 2 && numbers[3] == 0);
    delete[] numbers;
}
