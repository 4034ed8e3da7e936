// Each program checks its own results and prints nothing unless one is wrong, so nvcc can run it too.
#pragma once
#include <cstdio>
#include <cstring>
#include <type_traits>

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)printf("line %d: %s\n", __LINE__, #__VA_ARGS__))
#define SAME_TYPE(expression, ...) CHECK(std::is_same<decltype(expression), __VA_ARGS__>::value)
#define SAME_TEXT(a, b) CHECK(strcmp(a, b) == 0)
