//! What the compiler says of mistakes, and where it points.

use super::errors;

/// Each expected error is the text that it points at, and a part of its message or hints.
#[track_caller]
fn check(source: &str, expected: &[(&str, &str)]) {
    let found = errors(source);
    let describe = |error: &warplens::diagnostic::Diagnostic| {
        let hints = error.hints.iter().map(|hint| hint.message.as_str());
        (
            source.get(error.span.range()).unwrap_or(""),
            [error.message.as_str()].into_iter().chain(hints).collect::<Vec<_>>().join("; "),
        )
    };
    let found: Vec<_> = found.iter().map(describe).collect();
    let agrees =
        found.iter().zip(expected).all(|((text, message), (at, part))| text == at && message.contains(part));
    assert!(agrees && found.len() == expected.len(), "{found:#?}");
}

#[track_caller]
fn check_kernel(body: &str, expected: &[(&str, &str)]) {
    check(&format!("__global__ void k(const float* in, float4* out, int count) {{\n{body}\n}}"), expected);
}

#[test]
fn several_mistakes_are_reported_at_once_without_echoes() {
    check_kernel(
        "int i = threadIdx.x
         flaot x = in[i];
         int y = (i + ;
         out[i].x = x + y + cuont;
         out[i].q = 0;",
        &[
            ("x", "expected `;`"),
            ("flaot", "did you mean `float`?"),
            (";", "expected an expression"),
            ("cuont", "did you mean `count`?"),
            ("q", "no member named `q`"),
        ],
    );
}

#[test]
fn a_misspelt_library_name_gets_the_right_one() {
    check("int main() { cudaMemCpy(0, 0, 0, 0); }", &[("cudaMemCpy", "did you mean `cudaMemcpy`?")]);
    check_kernel("__syncthread();", &[("__syncthread", "did you mean `__syncthreads`?")]);
}

#[test]
fn a_kernel_counts_as_reached_though_its_launch_has_a_mistake() {
    let source = "__global__ void k() { a; } __global__ void unused() { b; } int main() { k<<<1, c>>>(); }";
    check(source, &[("a", "not declared"), ("c", "not declared")]);
}

#[test]
fn what_cuda_has_beyond_the_library_is_unsupported_and_no_mistake() {
    check_kernel("cudaWideThing_t thing; __cvta_from_nowhere(thing);", &[]);
}

#[test]
fn variadic_arguments_are_checked() {
    check("__global__ void k(int n, ...) {}", &[("(int n, ...)", "cannot take `...`")]);
    check("int main() { int n; return va_arg(n, int); }", &[("n", "expected a `va_list`")]);
}

#[test]
fn brackets_that_are_left_open_are_pointed_at() {
    check_kernel("out[count.x = 1;", &[(";", "expected `]`, found `;`; to close this")]);
    check(
        "__global__ void k(int* p) { if (*p) { *p = 1; }\nint main() { k<<<1, 1>>>(0); }",
        &[("{", "never closed")],
    );
    check("struct S { int x; }\n__global__ void k(S* s) { s->x = 1; }", &[("}", "expected `;`")]);
    check("__global__ void k() {}\nint main() { k<<<1, 1>>(); }", &[(")", "expected")]);
}

#[test]
fn types_that_do_not_fit_are_named() {
    check_kernel("in[0] = 1;", &[("in[0]", "`const float`, so it cannot be changed")]);
    check_kernel("float x = in;", &[("in", "expected `float`, found `const float*`; index it")]);
    check_kernel("float* p = out;", &[("out", "cast it with `(float*)`")]);
    check_kernel("out.x = 1;", &[("x", "write `->`")]);
    check_kernel("out[1.5f].x = count[0];", &[("1.5f", "expected an integer")]);
    check_kernel(
        "float x = in[0] % 2;",
        &[("in[0] % 2", "`%` cannot be applied to `const float` and `int`")],
    );
    check_kernel("int count2, count2;", &[("count2", "declared twice")]);
    check_kernel("return 1;", &[("1", "cannot return a value")]);
}

#[test]
fn what_must_be_constant_says_why_it_is_not() {
    check_kernel("__shared__ float tile[count];", &[("count", "`count` is not a constant")]);
    check_kernel("__shared__ float tile[];", &[("tile", "`extern __shared__`")]);
    check("int f() { return 1; } __global__ void k() { int a[f()]; }", &[("f()", "must be a constant")]);
    check(
        "static_assert(sizeof(int) == 8, \"wide\"); __global__ void k() {}",
        &[("sizeof(int) == 8", "fails: wide")],
    );
}

#[test]
fn each_side_keeps_to_its_own_functions_and_variables() {
    check(
        "int f(); int n; __global__ void k(int* p) { *p = f(); p[1] = n; }",
        &[("f()", "mark it `__device__`"), ("n", "host variable")],
    );
    check(
        "__global__ void k() {} int main() { k(); return threadIdx.x; }",
        &[("k()", "must be launched"), ("threadIdx.x", "only device code")],
    );
    check("void k() {} int main() { k<<<1, 1>>>(); }", &[("k", "mark it `__global__`")]);
}

#[test]
fn calls_that_do_not_fit_point_at_the_declaration() {
    check(
        "__global__ void k(int* p, int n) {} int main() { k<<<1, 1>>>(0); }",
        &[("k", "takes 2 arguments, not 1; it is declared here")],
    );
    check(
        "void f(long); void f(float); int main() { f(1); f(\"\"); }",
        &[("f", "more than one `f`"), ("f", "no `f` takes the arguments")],
    );
    check("template <class T> T f(T, T); int main() { f(1, 2.0); }", &[("f", "`(int, double)`")]);
}

#[test]
fn a_fault_in_library_code_is_blamed_on_its_call() {
    check(
        "struct S {}; int main() { S s[2]; std::sort(s, s + 2); }",
        &[("std::sort(s, s + 2)", "within the library")],
    );
}
