//! Gives the textures that a kernel reads some memory to read from.

use crate::diagnostic::Diagnostic;
use crate::front::ast::{Argument, Ast, Expr, ExprKind, Function, ItemKind, Name, Node};
use crate::input::draft::Draft;
use crate::source::Span;

/// A statement for each texture reference at file scope, which binds it.
pub fn bindings(draft: &mut Draft, ast: &Ast) -> String {
    let mut text = String::new();
    for item in &ast.items {
        if let ItemKind::Variable(variable) = &item.kind
            && variable.ty.as_path().is_some_and(|path| path.name() == "texture")
        {
            let (name, memory) = (variable.path.name(), "made_up::buffer(1 << 20)");
            text += &match fetch(draft, ast, name, variable.path.span) {
                (_, true) => format!("    cudaBindTexture(0, {name}, {memory}, 1 << 20);\n"),
                (_, false) => format!("    cudaBindTexture2D(0, {name}, {memory}, 256, 256, 4096);\n"),
            };
        }
    }
    text
}

/// For each of a kernel's parameters that is a texture object, its position and an expression that makes one.
pub fn objects(draft: &mut Draft, ast: &Ast, kernel: &Function) -> Vec<(usize, String)> {
    let mut objects = Vec::new();
    for (index, param) in kernel.signature().params.iter().enumerate() {
        if param.ty.as_path().is_some_and(|path| path.name() == "cudaTextureObject_t")
            && let Some(ident) = param.ident
        {
            let (texel, is_linear) = fetch(draft, ast, ident.name, ident.span);
            objects.push((index, format!("made_up::blank_texture<{texel}>({is_linear})")));
        }
    }
    objects
}

/// The type that is fetched from a texture, and whether that is by `tex1Dfetch`. Notes that it is blank.
fn fetch(draft: &mut Draft, ast: &Ast, texture: Name, declared: Span) -> (String, bool) {
    let mut found = ("float".to_owned(), false);
    ast.walk(&mut |node| {
        if let Node::Expr(Expr { kind: ExprKind::Call { callee, args }, .. }) = node
            && let ExprKind::Path(path) = &callee.kind
            && path.name().as_str().starts_with("tex")
            && args.first().and_then(Expr::as_name) == Some(texture)
        {
            let texel = path
                .last
                .arguments
                .iter()
                .flatten()
                .next()
                .map(Argument::span)
                .map(|span| draft.sources.quote(span));
            let is_built_in =
                |texel: &_| ["float", "int", "char", "short"].iter().any(|name| str::contains(texel, name));
            found = (
                texel.filter(|texel| is_built_in(texel.as_ref())).map_or("float".into(), String::from),
                path.name() == "tex1Dfetch",
            );
        }
        true
    });
    let size = if found.1 { "1 MB" } else { "256 by 256 texels" };
    draft.note(Diagnostic::note(
        "texture",
        declared,
        format!("the texture `{texture}` was given {size} of zeros"),
    ));
    found
}
