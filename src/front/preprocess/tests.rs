//! Checks the preprocessor from text to text.

use super::*;

fn run(text: &str, headers: &[(&str, &str)]) -> (Sources, Vec<Token>, Vec<Diagnostic>) {
    let mut sources = Sources::new("src/a.cu", text);
    for (name, text) in headers {
        sources.add_header(name, text);
    }
    let defines = BTreeMap::from([("GIVEN(x)".to_owned(), "x + 1".to_owned())]);
    let Preprocessed { tokens, program_start, diagnostics, .. } = preprocess(&sources, &defines, 86);
    (sources, tokens[program_start..tokens.len() - 1].to_vec(), diagnostics)
}

fn spelled(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.kind.spelling()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let (_, tokens, diagnostics) = run(text, &[]);
    assert_eq!(diagnostics, []);
    assert_eq!(spelled(&tokens), spelled(&lex::tokens(expected, FileId::MAIN)));
}

#[track_caller]
fn check_error(text: &str, code: &str, message: &str) {
    let (_, _, diagnostics) = run(text, &[("self.h", "#include \"self.h\"")]);
    assert!(diagnostics[0].code == code && diagnostics[0].message.contains(message), "{diagnostics:?}");
}

#[test]
fn macros_do_not_expand_within_themselves() {
    check("#define a a b\n#define b a\na b", "a a a b");
    check("#define f(x) x f\nf(f(1))(2)", "1 f f(2)");
    check("#define f(x) x * g\n#define g(x) f(x)\nf(2)(9)", "2 * 9 * g");
    check("#define f(x) [x]\n#define g f\ng (1) g; f(g)(2)", "[1] f; [f](2)");
}

#[test]
fn arguments_expand_unless_pasted_or_stringised() {
    let macros = "#define N 4\n#define cat(a, b) a ## b\n#define str(x) #x\n#define xstr(x) str(x)\n";
    check(&format!("{macros}cat(x, N) cat(, N) cat(N,) cat(,) cat(1, .5f) cat(<, <=)"), "xN 4 4 1.5f <<=");
    check(&format!("{macros}str(N) xstr(a  +N) str(f(\"\\n\", b))"), r#""N" "a +4" "f(\"\\n\", b)""#);
    check("#define three(a, b, c) x a ## b ## c\nthree(,,z) three(p,,z)", "x z x pz");
}

#[test]
fn variadic_macros_take_the_remaining_arguments() {
    check("#define p(f, ...) g(f, ## __VA_ARGS__)\np(a) p(a, b, c)", "g(a) g(a, b, c)");
    check("#define p(f, rest...) g(f __VA_OPT__(, 0,) rest)\np(a) p(a, (b, c))", "g(a) g(a, 0, (b, c))");
}

#[test]
fn conditionals_follow_the_rules_of_c() {
    check("#if -1 < 0u\na\n#elif defined GIVEN && !defined(X) && X + 2 * 3 == 6\nb\n#else\nc\n#endif", "b");
    check(
        "#if 0 && 1 / 0\n#if @\ndon't\n#else\na\n#endif\n#elif __CUDA_ARCH__ == 860 ? 1 : 0\nb\n#endif",
        "b",
    );
    check("#if __has_include(<vector>) && !__has_include(\"x.h\")\nGIVEN(2)\n#endif", "2 + 1");
    check("#define f(x) x\nf(1\n#ifdef f\n+ 2\n#endif\n)", "1 + 2");
}

#[test]
fn host_code_gets_a_pass_of_its_own_only_where_it_differs() {
    let host = |text| preprocess(&Sources::new("a.cu", text), &BTreeMap::new(), 90).host_tokens;
    assert_eq!(spelled(&host("#ifdef __CUDA_ARCH__\na\n#else\nb\n#endif").unwrap()), "b ");
    assert_eq!(host("#if __CUDA_ARCH__ == 100\na\n#endif\nb"), None);
}

#[test]
fn computed_macros_see_their_place() {
    check("#define HERE __FILE__ __LINE__\n\nHERE __COUNTER__ __COUNTER__", "\"src/a.cu\" 3 0 1");
}

#[test]
fn ndebug_removes_assertions() {
    check("#define NDEBUG\n#include <cassert>\nassert(a < b);", "((void)0);");
}

#[test]
fn pragmas_reach_the_parser() {
    let (_, tokens, _) = run("#define N 4\n#pragma unroll N\n#pragma omp for\n_Pragma(\"unroll\") x", &[]);
    assert_eq!(spelled(&tokens), "#pragma unroll 4  #pragma unroll  x");
    check(
        "#pragma pack(push, 1)\nstruct a {};\n#pragma pack(pop)\nstruct b {};",
        "struct __attribute__((packed)) a {}; struct b {};",
    );
}

#[test]
fn a_body_takes_the_span_of_the_use_and_an_argument_keeps_its_own() {
    let (sources, tokens, _) = run("#define AT(i) a[i]\n#define OUTER(i) AT(i)\nOUTER(k)", &[]);
    let snippets: Vec<_> = tokens.iter().map(|token| sources.snippet(token.span)).collect();
    assert_eq!(snippets, ["OUTER(k)", "OUTER(k)", "k", "OUTER(k)"]);
}

#[test]
fn headers_are_found_by_path_and_then_by_name() {
    let headers = [("src/x.h", "#pragma once\nnear"), ("x.h", "far"), ("lib/Y.h", "y"), ("time.h", "mine")];
    let text = "#include \"x.h\"\n#include \"x.h\"\n#include \"..\\x.h\"\n#include <o/y.h>\n#include <time.h>\n#include \"z.h\"";
    let (_, tokens, diagnostics) = run(text, &headers);
    assert_eq!(spelled(&tokens), "near far y");
    assert_eq!(
        diagnostics.iter().map(|each| (each.code, each.is_error())).collect::<Vec<_>>(),
        [("missing-header", false)]
    );
}

#[test]
fn faults_are_named() {
    check_error("#if 1\n", "syntax", "no `#endif`");
    check_error("#else\n", "syntax", "no `#if`");
    check_error("#define f(a, b)\nf(1)", "syntax", "takes 2 arguments, but is given 1");
    check_error("#define f(a)\nf(1", "syntax", "never closed");
    check_error("#inclde <a>", "syntax", "not a preprocessor directive");
    check_error("a /* b", "syntax", "comment is never closed");
    check_error("#error too old", "directive", "too old");
}

#[test]
fn bombs_meet_a_named_limit() {
    let doubling: String = (0..40).map(|i| format!("#define m{i} m{0} m{0}\n", i + 1)).collect();
    check_error(&(doubling + "m0"), "limit", "2000000 tokens");
    check_error(&format!("#define f(x) x\n{}1{}", "f(".repeat(300), ")".repeat(300)), "limit", "200 levels");
    check_error(
        &format!("#define t(x) #x\n#define s(x) t(x)\n{}1{}", "s(".repeat(60), ")".repeat(60)),
        "limit",
        "tokens",
    );
    let long = format!("#define a \"{}\"\n#define b a a a a a a a a\n", "\\n".repeat(200_000));
    check_error(&(long + &"b ".repeat(100)), "limit", "tokens");
    check_error("#include \"self.h\"", "limit", "64 levels");
    check_error(&format!("#if {}\n#endif", "(".repeat(100_000)), "syntax", "200 levels");
}
