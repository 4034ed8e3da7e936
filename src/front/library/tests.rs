//! Compiles the library's functions, which are otherwise checked only when a program calls them.

use super::catalogue::HEADERS;
use super::index::Index;
use super::outline::Declaration;
use crate::front::preprocess::library_header;
use crate::front::token::{Keyword, Punct, Token, TokenKind};
use crate::front::{Config, compile};
use crate::source::Sources;

/// A statement that calls a function. `None` for a template, and where a parameter has no plain name.
fn call_to(index: &Index, declaration: &Declaration) -> Option<String> {
    let tokens = &index.tokens[declaration.tokens.clone()];
    if tokens[0].kind == TokenKind::Keyword(Keyword::Template) || !tokens.last()?.is(Punct::RBrace) {
        return None;
    }
    let parentheses = &index.tokens[declaration.parameters.clone()?];
    let list = &parentheses[1..parentheses.len() - 1];
    let mut arguments = Vec::new();
    for parameter in list.split(|token| token.is(Punct::Comma)).filter(|_| !list.is_empty()) {
        let (name, ty) = parameter.split(|token| token.is(Punct::Eq)).next()?.split_last()?;
        name.ident().filter(|_| !ty.is_empty())?;
        let ty: Vec<_> = ty.iter().filter(|token| !token.is(Punct::Amp)).map(spelled).collect();
        arguments.push(format!("*({}*)memory", ty.concat()));
    }
    let scope: String =
        declaration.namespaces.iter().map(|name| format!("using namespace {name}; ")).collect();
    Some(format!("{{ {scope}{}({}); }}", declaration.names.first()?, arguments.join(", ")))
}

fn spelled(token: &Token) -> String {
    format!("{} ", token.kind.spelling())
}

/// Each function stands in a program of its own, so that it alone must bring in all that it needs.
#[test]
fn every_function_compiles_alone() {
    let mut faults = Vec::new();
    for (number, header) in HEADERS.iter().enumerate() {
        let index = Index::of(number, library_header);
        let cue = header.cues.split(' ').next().unwrap_or("");
        for call in index.declarations.iter().filter_map(|declaration| call_to(index, declaration)) {
            let head = match call.contains("cooperative_groups") {
                true => "__global__ void k(void* memory)",
                false => "void* memory; int main()",
            };
            let using = if header.needs_std { "using namespace std;" } else { "" };
            let text = format!("{using} int cue{cue}; {head} {call}");
            let compiled = compile(&Sources::new("a.cu", &text), &Config::default());
            let kernel_faults = compiled.kernels.iter().map(|kernel| &kernel.faults);
            let unsupported = kernel_faults.chain(&compiled.entry).flat_map(|faults| &faults.unsupported);
            let first = compiled.diagnostics.iter().chain(unsupported).next();
            faults.extend(first.map(|fault| format!("{call}: {}", fault.message)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
