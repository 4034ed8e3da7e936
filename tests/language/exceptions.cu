// Throwing, catching and unwinding on the host.
#include "check.h"
#include <stdexcept>
#include <string>

int destroyed;
void tidy() { destroyed++; }
struct Guard { ~Guard() { tidy(); } };
struct Failure : std::runtime_error {
    int code;
    Failure(int code) : std::runtime_error("code " + std::to_string(code)), code(code) {}
};

int risky(int x) {
    Guard guard;
    if (x == 1) throw Failure(7);
    if (x == 2) throw 42;
    if (x == 3) throw "text";
    return x > 100 ? throw 1.5 : x;
}

int relay(int x) {
    Guard guard;
    try {
        return risky(x) + 1;
    } catch (int number) {
        return -number;
    } catch (const char*) {
        throw;
    }
}

int main() {
    CHECK(relay(0) == 1 && relay(2) == -42 && destroyed == 4);
    try {
        relay(1);
        CHECK(false);
    } catch (const std::logic_error&) {
        CHECK(false);
    } catch (const std::exception& error) {
        SAME_TEXT(error.what(), "code 7");
    }
    int caught = 0;
    for (int x : {1, 3, 101, 5}) {
        try {
            relay(x);
        } catch (Failure failure) {
            caught += failure.code;
        } catch (const char* text) {
            caught += strlen(text);
            continue;
        } catch (...) {
            caught += 100;
        }
    }
    CHECK(caught == 111 && destroyed == 14);
}
