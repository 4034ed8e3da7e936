//! Gives loose statements a function to stand in, and kernels of one name a name each.

use super::{after_group, is_among, nesting, spelling, spelling_at};
use crate::diagnostic::Diagnostic;
use crate::front::ast::{Ast, Builtin, Expr, ExprKind, Ident, ItemKind, Node, TypeKind};
use crate::front::token::Token;
use crate::front::{Compiled, lex};
use crate::input::draft::{Draft, insert, replace};
use crate::input::host::SET_ASIDE;
use crate::source::{FileId, Span};

/// How the kernel around loose statements starts. Its parameters are filled in later.
pub const KERNEL_HEAD: &str = "__global__ void fragment";

/// How many kernels are made of one run of statements, or of functions.
const MAX_VERSIONS: usize = 16;
const DEVICE_WORDS: &str = "threadIdx blockIdx __syncthreads";

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    /// A function, a type, or anything else that must stay at file scope.
    Definition,
    /// It could stand at file scope, or among statements.
    Variable,
    Statement,
}

/// The tokens of a text, without those of its directives.
fn code_tokens(text: &str) -> Vec<Token> {
    let tokens = lex::tokens(text, FileId::MAIN);
    let rows = tokens.chunk_by(|_, next| !next.starts_line);
    rows.filter(|row| spelling(&row[0]) != "#").flatten().copied().collect()
}

/// Splits a file into its declarations and statements.
fn pieces(mut tokens: &[Token]) -> Vec<(Piece, &[Token])> {
    let mut pieces = Vec::new();
    while !tokens.is_empty() {
        let (mut end, is_loop) = (0, spelling(&tokens[0]) == "do");
        loop {
            let last = spelling_at(tokens, end);
            end = if nesting(&tokens[end]) > 0 { after_group(tokens, end) } else { end + 1 };
            let next = spelling_at(tokens, end);
            let goes_on =
                next == "else" || last == "{" && (is_among(next, "; ,") || is_loop && next == "while");
            if end == tokens.len() || is_among(last, "; {") && !goes_on {
                break;
            }
        }
        let (piece, rest) = tokens.split_at(end);
        pieces.push((classify(piece), piece));
        tokens = rest;
    }
    pieces
}

fn classify(piece: &[Token]) -> Piece {
    let (first, second) = (spelling_at(piece, 0), spelling_at(piece, 1));
    let is_keyword = piece[0].ident().is_some_and(|name| name.keyword().is_some());
    let before_value = piece.iter().map(spelling).take_while(|&word| word != "=");
    let ends_plainly = spelling_at(piece, piece.len() - 1) != "}";
    let continues_expression =
        second.ends_with('=') || is_among(second, "[ . -> ++ -- <<") || second == "(" && ends_plainly;
    if is_among(first, "for if while do switch return { * ( ++ --") || !is_keyword && continues_expression {
        Piece::Statement
    } else if !ends_plainly
        || is_among(first, "template typedef using struct class enum namespace __global__")
    {
        Piece::Definition
    } else if has_launch(piece) {
        Piece::Statement
    } else if first == "dim3" || before_value.clone().all(|word| !is_among(word, "( __device__ __constant__"))
    {
        Piece::Variable
    } else {
        Piece::Definition
    }
}

fn has_launch(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| (spelling(&pair[0]), spelling(&pair[1])) == ("<<", "<"))
}

fn mentions(run: &[(Piece, &[Token])], is_wanted: &dyn Fn(&str) -> bool) -> bool {
    run.iter().flat_map(|piece| piece.1).map(spelling).any(is_wanted)
}

/// Wraps each run of loose statements in a kernel, or in a host function. Returns whether there was one.
pub fn wrap(draft: &mut Draft) -> bool {
    let tokens = code_tokens(draft.text());
    let pieces = pieces(&tokens);
    let has_function = tokens.iter().any(|token| is_among(spelling(token), "__global__ main"));
    let (mut edits, mut kernels, mut hosts) = (Vec::new(), 0, 0);
    let runs = pieces.split(|piece| piece.0 == Piece::Definition);
    for run in runs.flat_map(|run| versions(run, draft)).collect::<Vec<_>>() {
        let on_host =
            run.iter().any(|piece| has_launch(piece.1)) || mentions(run, &|word| word.starts_with("cudaM"));
        let indexes =
            run.iter().any(|piece| piece.0 == Piece::Statement) && mentions(run, &|word| word == "[");
        let on_device =
            !on_host && (mentions(run, &|word| is_among(word, DEVICE_WORDS)) || indexes && !has_function);
        let is_constant = |piece: &&(Piece, &[Token])| {
            is_among(spelling(&piece.1[0]), "const constexpr")
                && piece.1.iter().all(|token| !is_among(spelling(token), ". ["))
        };
        let run = &run[run.iter().take_while(is_constant).count()..];
        let (Some(first), Some(last)) = (run.first(), run.last().and_then(|piece| piece.1.last())) else {
            continue;
        };
        let (start, end) = (first.1[0].span, last.span);
        let semicolon = if is_among(spelling(last), "; }") { "" } else { ";" };
        if on_device {
            kernels += 1;
            edits.push(insert(start.start as usize, format!("{KERNEL_HEAD}{}() {{\n", suffix(kernels))));
            edits.push(insert(end.end as usize, format!("{semicolon}\n}}\n")));
            let message = "these statements were given a kernel, and their accesses are counted as written";
            draft.note(Diagnostic::note("fragment", start, message));
            draft.has_fragment = true;
        } else if on_host && !tokens.iter().any(|token| spelling(token) == "main") {
            hosts += 1;
            let head = format!("void {SET_ASIDE}{hosts}() {{\n");
            edits.push(insert(start.start as usize, head));
            edits.push(insert(end.end as usize, format!("{semicolon}\n}}\n")));
        }
    }
    draft.rewrite(edits)
}

/// Splits a run where prose parts two versions of the same code.
fn versions<'r, 't>(mut run: &'r [(Piece, &'t [Token])], draft: &Draft) -> Vec<&'r [(Piece, &'t [Token])]> {
    let follows_prose = |pair: &[(Piece, &[Token])]| {
        let gap = pair[0].1[pair[0].1.len() - 1].span.end as usize..pair[1].1[0].span.start as usize;
        let is_ours = |(at, _)| {
            draft
                .sources
                .original_range(Span::new(FileId::MAIN, gap.start + at, gap.start + at + 2))
                .is_none()
        };
        draft.text()[gap.clone()].match_indices("//").any(is_ours)
    };
    let declared = |part: &[(Piece, &[Token])]| -> Vec<&str> {
        let variables = part.iter().filter(|piece| piece.0 == Piece::Variable);
        variables
            .filter_map(|piece| {
                piece.1.iter().map(spelling).take_while(|word| !is_among(word, "= [ ; ,")).last()
            })
            .collect()
    };
    let (mut versions, mut at, mut breaks) = (Vec::new(), 1, 0);
    while at < run.len() && breaks < MAX_VERSIONS {
        let (earlier, later) = run.split_at(at);
        at += 1;
        if follows_prose(&run[at - 2..at]) {
            breaks += 1;
            let (old, new) = (declared(earlier), declared(later));
            if !mentions(later, &|word| old.contains(&word) && !new.contains(&word)) {
                versions.push(earlier);
                (run, at) = (later, 1);
            }
        }
    }
    versions.push(run);
    versions
}

/// In a text with no kernel, makes one of each function that works on threads and that nothing calls.
/// Returns whether there was one.
pub fn promote(draft: &mut Draft, compiled: &Compiled) -> bool {
    if !compiled.kernels.is_empty() {
        return false;
    }
    let mut called = Vec::new();
    compiled.ast.walk(&mut |node| {
        if let Node::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) = node
            && let ExprKind::Path(path) = &callee.kind
        {
            called.push(path.name());
        }
        true
    });
    let mut edits = Vec::new();
    for item in compiled.ast.items.iter().filter(|item| item.span.file == FileId::MAIN) {
        let ItemKind::Function(function) = &item.kind else { continue };
        let (name, start) = (function.path.name(), item.span.start as usize);
        let is_void = matches!(*function.signature().result.kind, TypeKind::Builtin(Builtin::Void));
        let works_on_threads = is_void && draft.sources.snippet(item.span).contains("threadIdx");
        if works_on_threads && edits.len() < MAX_VERSIONS && !called.contains(&name) {
            let head = draft.text().get(start..function.path.span.start as usize).unwrap_or("");
            let after_template = function.heads.own.as_ref().and(head.rfind('>')).map_or(0, |at| at + 1);
            edits.push(replace(start + after_template..start + head.len(), " __global__ void "));
            draft.note(Diagnostic::note(
                "fragment",
                function.path.span,
                format!("`{name}` is run as a kernel"),
            ));
        }
    }
    draft.rewrite(edits)
}

fn suffix(count: usize) -> String {
    if count > 1 { format!("_{count}") } else { String::new() }
}

/// Numbers the kernels that share a name. Returns whether there were any.
pub fn rename_twins(draft: &mut Draft, ast: &Ast) -> bool {
    let (mut edits, mut seen) = (Vec::new(), Vec::new());
    for item in &ast.items {
        let ItemKind::Function(function) = &item.kind else { continue };
        let Ident { name, span } = function.path.last.ident;
        let is_specialised = function.heads.own.as_ref().is_some_and(Vec::is_empty);
        if !function.is_kernel() || function.body().is_none() || is_specialised {
            continue;
        }
        seen.push(name);
        let count = seen.iter().filter(|&&earlier| earlier == name).count();
        if count > 1 && span.file == FileId::MAIN && name == draft.sources.snippet(span) {
            let message =
                format!("another kernel is called `{name}` too, so this one runs as `{name}_{count}`");
            draft.note(Diagnostic::note("same-name", span, message));
            edits.push(replace(span.range(), format!("{name}_{count}")));
        }
    }
    draft.rewrite(edits)
}
