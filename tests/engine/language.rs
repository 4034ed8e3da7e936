//! The language: programs that check themselves, the messages for mistakes, and the compiler's limits.

mod limits;
mod messages;

use warplens::diagnostic::{Diagnostic, Severity};
use warplens::front::{self, Compiled, Config, LayoutKind, Usage};
use warplens::ir::{Op, verify::verify};
use warplens::source::Sources;
use warplens::{Options, analyze};

const CHECK: &str = include_str!("../language/check.h");

fn compile(source: &str) -> Compiled {
    let mut sources = Sources::new("test.cu", source);
    sources.add_header("check.h", CHECK);
    let compiled = front::compile(&sources, &Config::default());
    for function in compiled.module.iter().flat_map(|module| module.functions.values()) {
        assert_eq!(verify(function), Ok(()));
    }
    compiled
}

fn errors(source: &str) -> Vec<Diagnostic> {
    compile(source).diagnostics.into_iter().filter(Diagnostic::is_error).collect()
}

/// A program in tests/language prints a line for each check that fails.
fn check_program(source: &str) {
    let headers = [("check.h".to_owned(), CHECK.to_owned())].into();
    let report = analyze(source, &Options { exact: true, headers, ..Options::default() }).unwrap();
    let faults = report.diagnostics.iter().filter(|each| each.severity != Severity::Note);
    assert_eq!(faults.map(|each| (each.at.line, &each.message)).collect::<Vec<_>>(), []);
    assert_eq!(report.stdout.as_deref(), Some(""));
}

macro_rules! programs {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check_program(include_str!(concat!("../language/", stringify!($name), ".cu")));
        }
    )*};
}

programs!(arithmetic classes constants control device exceptions functions idioms layout templates);

/// The text and the alignment of each load and store of a kernel that is not of a local variable.
fn accesses(source: &str) -> Vec<(&str, u32)> {
    let module = compile(source).module.unwrap();
    let kernel = module.functions.values().next().unwrap();
    let accesses = kernel.insts.values().filter_map(|inst| match inst.op {
        Op::Load { ptr, mem, .. } | Op::Store { ptr, mem, .. }
            if !matches!(kernel.insts[ptr].op, Op::Alloca { .. }) =>
        {
            Some((&source[inst.loc.span.range()], mem.align))
        }
        _ => None,
    });
    accesses.collect()
}

#[test]
fn an_access_spans_its_lvalue_and_has_the_alignment_of_its_place() {
    let source = "__global__ void k(float4* v, float* out) { out[0] += v[1].x + (v->y) * (*v).z; }";
    assert_eq!(accesses(source), [("v[1].x", 16), ("v->y", 4), ("(*v).z", 8), ("out[0]", 4), ("out[0]", 4)]);
}

#[test]
fn a_choice_between_two_places_is_one_load() {
    let source = "__global__ void k(int* a, int* b, int c) { int x = c ? a[0] : b[0], y = c ? a[1] : x; }";
    assert_eq!(accesses(source), [("c ? a[0] : b[0]", 4), ("a[1]", 4)]);
}

#[test]
fn kernels_describe_their_parameters() {
    let compiled = compile(
        "namespace n { typedef struct { char tag; double* values; } List; }
         template <int N> __global__ void unused(int* p) {}
         template <class T> __global__ void sum(const n::List* lists, T count) {}
         int main() { sum<<<1, 1>>>(nullptr, 2u); }",
    );
    let [unused, sum] = &compiled.kernels[..] else { panic!("{:?}", compiled.kernels) };
    assert_eq!((unused.name.as_str(), &unused.params), ("unused", &None));
    let [lists, count] = &sum.params.as_ref().unwrap()[..] else { panic!() };
    assert_eq!(
        (lists.layout.spelling.as_str(), count.layout.spelling.as_str()),
        ("const n::List*", "unsigned int")
    );
    let LayoutKind::Pointer(list) = &lists.layout.kind else { panic!() };
    let LayoutKind::Record(fields) = &list.kind else { panic!() };
    assert_eq!((list.size, fields[1].name.as_str(), fields[1].offset), (16, "values", 8));
}

#[test]
fn restrict_comes_through_aliases() {
    let source = "template <class T> using Own = T* __restrict__; typedef Own<int> Ints;
                  __global__ void k(Own<float> a, Ints b, int* c, int* __restrict__ d) {}";
    let module = compile(source).module.unwrap();
    let params = &module.functions.values().next().unwrap().params;
    assert_eq!(params.iter().map(|param| param.restrict).collect::<Vec<_>>(), [true, true, false, true]);
}

#[test]
fn every_undeclared_name_is_listed_with_its_use() {
    let compiled = compile("__global__ void k(float* p) { Real x = 1; p[W * H] = f(p[W]) + x; }");
    let names: Vec<_> = compiled.undeclared.iter().map(|each| (each.name.as_str(), each.usage)).collect();
    assert_eq!(
        names,
        [("Real", Usage::Type), ("W", Usage::Value), ("H", Usage::Value), ("f", Usage::Function)]
    );
}

#[test]
fn code_that_is_not_reached_needs_no_support() {
    let compiled = compile(
        r#"#include <torch/extension.h>
           __global__ void tensor(half* a) { nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16> f; asm("nop;"); }
           HOST_DEVICE int one() { return 1; }
           __global__ void plain(int* p) { *p = one(); }
           torch::Tensor forward(torch::Tensor x) { AT_DISPATCH(x.type(), "f", ([&] { x.data<scalar_t>(); })); }
           PYBIND11_MODULE(NAME, m) { m.def("forward", &forward); }"#,
    );
    assert!(
        compiled.module.is_some() && compiled.diagnostics.iter().all(|each| each.severity == Severity::Note)
    );
    let unsupported: Vec<_> = compiled.kernels.iter().map(|kernel| kernel.faults.unsupported.len()).collect();
    assert_eq!(unsupported, [2, 0]);
}

#[test]
fn valid_code_that_cannot_run_is_named_as_unsupported() {
    let source = "struct A { int x; virtual ~A() {} }; struct B : virtual A {}; struct C : A {};
                  int main() { auto p = &A::x; B b; dynamic_cast<C*>(new A); unsigned __int128 wide; }";
    let entry = compile(source).entry.unwrap();
    let names: Vec<_> =
        entry.unsupported.iter().map(|each| each.message.replace(" is not supported", "")).collect();
    assert_eq!(
        names,
        ["a virtual base class", "a pointer to a member", "`dynamic_cast`", "a 128-bit integer"]
    );
    assert_eq!(entry.errors, []);
}

#[test]
fn a_program_without_try_pays_nothing_for_exceptions() {
    let loads = |main: &str| {
        let module =
            compile(&format!("void quiet() {{}} void loud() {{ throw 1; }} int main() {{ {main} }}"))
                .module
                .unwrap();
        let main = module.functions.values().find(|function| function.name == "main").unwrap();
        let first = main
            .blocks
            .values()
            .flat_map(|block| &block.insts)
            .skip_while(|&&inst| !matches!(main.insts[inst].op, Op::Call { .. }));
        first.take(2).filter(|&&inst| matches!(main.insts[inst].op, Op::Load { .. })).count()
    };
    assert_eq!(loads("loud(); loud();"), 0);
    assert_eq!(loads("quiet(); quiet(); try {} catch (...) {}"), 0);
    assert_eq!(loads("loud(); loud(); try {} catch (...) {}"), 1);
}
