//! Input that is unfinished or runs away ends in a message.

use super::{compile, errors};

/// Runs with the stack that the library asks for, and more for the frames of a debug build.
fn check_limit(source: String, part: &'static str) {
    let check = move || {
        let found = errors(&source);
        assert!(found.iter().any(|error| error.code == "limit" && error.message.contains(part)), "{found:?}");
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn nesting_has_a_limit() {
    for (open, close) in [
        ("(", ")"),
        ("{", "}"),
        ("-", ""),
        ("if (1) ", ""),
        ("1 + ", ""),
        ("[]{", "};"),
        ("a<", ">"),
        ("x = ", ""),
    ] {
        let (open, close) = (open.repeat(3000), close.repeat(3000));
        check_limit(format!("int main() {{ int x; {open} x {close}; }}"), "limit");
    }
    check_limit(format!("int main() {{ int {} p; }}", "*".repeat(3000)), "nesting");
}

#[test]
fn chains_within_chains_add_up() {
    let chain = format!("{})", " + x".repeat(200));
    check_limit(format!("int main() {{ int x; {} x {}; }}", "(".repeat(10), chain.repeat(10)), "chain");
    assert_eq!(
        errors(&format!("int main() {{ int x, all[] = {{ {} }}; }}", format!("(x {chain},").repeat(10))),
        []
    );
}

#[test]
fn templates_have_limits() {
    check_limit(
        "template <int N> struct A { enum { v = A<N + 1>::v }; }; int main() { return A<0>::v; }".into(),
        "deep",
    );
    check_limit("template <class T> auto f(T x) { return f(&x); } int main() { f(1); }".into(), "deep");
    check_limit("template <int N> void f() { f<N + 1>(); } int main() { f<0>(); }".into(), "expressions");
    check_limit(
        "template <class... T> void f(T... x) { f(x..., x...); } int main() { f(1); }".into(),
        "at most",
    );
}

#[test]
fn constants_have_limits() {
    check_limit(
        "constexpr int f() { for (;;); } int main() { int a[2]; switch (a[0]) case f():; }".into(),
        "steps",
    );
    check_limit(
        "constexpr int f(int n) { return f(n + 1); } constexpr int x = f(0); int main() { return x; }".into(),
        "nested calls",
    );
}

#[test]
fn every_prefix_of_a_program_gives_a_module_or_an_error() {
    let source = include_str!("../../language/device.cu").replace("#include \"check.h\"", "");
    for (end, _) in source.char_indices().step_by(3) {
        let compiled = compile(&source[..end]);
        assert_ne!(compiled.module.is_some(), compiled.diagnostics.iter().any(|each| each.is_error()));
    }
}
