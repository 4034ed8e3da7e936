//! Scalar, patterned and varying values all compute what the host does.

use super::agrees_with_host;

/// Operands that are uniform, patterned, patterned across zero or a wrap-around, and varying.
const OPERANDS: [&str; 6] =
    ["a[7]", "i + 1", "40 - 3 * i", "i + 0x7fffffe0u", "b[i] - 2000", "b[i] * 2654435761u"];

/// Folds an expression in `x` and `y` over every pair of operands.
fn check(ty: &str, expressions: &[&str]) {
    let cases: String =
        OPERANDS.iter().enumerate().map(|(n, each)| format!("case {n}: return {each};")).collect();
    let steps: String =
        expressions.iter().map(|each| format!("hash = hash * 1000003 + (long long)({each});")).collect();
    agrees_with_host(&format!(
        "typedef {ty} T;
        BOTH int operand(int n, int i, const int* a, const int* b) {{ switch (n) {{ {cases} }} return 0; }}
        BOTH int f(int i, const int* a, const int* b) {{
            unsigned long long hash = 0;
            for (int pair = 0; pair < a[36]; pair++) {{
                T x = operand(pair / 6, i, a, b), y = operand(pair % 6, i, a, b);
                {steps}
            }}
            return hash ^ hash >> 32;
        }}"
    ));
}

const INTEGER: [&str; 22] = [
    "(T)((unsigned long long)x + y)",
    "(T)(1u * x - y)",
    "(T)(1u * x * y + x)",
    "x / (y | 1)",
    "x % (y | 1)",
    "x / 8 + x % 8",
    "x / 1000 + x % 1000",
    "x / (T)a[7] + x % (T)a[64]",
    "x & y",
    "x & 63",
    "x | y",
    "x ^ y",
    "(T)(1u * x << 3)",
    "x >> 6",
    "x >> (y & 15)",
    "x < y",
    "x >= y",
    "x == y",
    "x < y ? x : y",
    "x > y ? x : y",
    "(short)x + (unsigned char)y + (signed char)y",
    "(double)x / 4 + (float)y / 4",
];

#[test]
fn integers_of_32_bits() {
    check("int", &INTEGER);
    check("unsigned", &INTEGER);
}

#[test]
fn integers_of_other_sizes() {
    ["long long", "unsigned long long", "short", "unsigned char"].iter().for_each(|ty| check(ty, &INTEGER));
}

#[test]
fn floats() {
    let expressions = [
        "x + y",
        "x - y / 4",
        "x * (T)0.001 * y + x",
        "x / (fabs(y) + 1)",
        "x < y",
        "x <= y",
        "x != y",
        "-x",
        "fmin(x, y) + fmax(x, (T)3)",
        "sqrt(fabs(x)) * 100",
        "floor(x / 7)",
        "(int)(x / 3) + (float)(y * 0.3)",
    ];
    ["float", "double"].iter().for_each(|ty| check(ty, &expressions));
}

#[test]
fn words_of_every_size_move_in_every_shape() {
    agrees_with_host(
        "BOTH int f(int i, const int* a, const int* b) {
            unsigned hash = 0;
            for (int n = 0; n < a[6]; n++) {
                int at = n == 0 ? 5 : n == 1 ? i : n == 2 ? i / 4 : n == 3 ? 999 - 3 * i : n == 4 ? i % 8 + i / 8 * 16 : b[i] / 4;
                int4 quad = ((const int4*)b)[at];
                hash = hash * 31 + b[at] + ((const unsigned char*)b)[at] + ((const short*)b)[at];
                hash = hash * 31 + (((const long long*)b)[at] >> 20) + quad.x + 2 * quad.y + 3 * quad.z + 5 * quad.w;
            }
            return hash;
        }",
    );
}

#[test]
fn each_thread_has_its_own_local_arrays() {
    agrees_with_host(
        "BOTH int f(int i, const int* a, const int* b) {
            int words[16]; char bytes[5] = {}; double wide[3] = {1, 2, 3};
            for (int k = 0; k < a[16]; k++) words[k] = b[i + k];
            bytes[i % 5] = i; wide[b[i] % 3] = i;
            return words[b[i] % 16] + words[a[3]] + bytes[b[i] % 5] + wide[i % 3];
        }",
    );
}
