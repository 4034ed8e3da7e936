//! Chooses the template arguments of a kernel.

use super::site::Site;
use crate::front::Compiled;
use crate::front::ast::{
    Argument, Builtin, Expr, ExprKind, Function, Item, ItemKind, Node, TemplateParam, TypeKind,
};
use crate::input::draft::Draft;
use crate::input::names::Words;

const FROM_LAUNCH: &str = "as a launch in the file has it";

/// The site that says most about a kernel's template arguments and its block.
pub fn best_site<'a>(sites: Vec<Site<'a>>, draft: &Draft, compiled: &Compiled) -> Option<Site<'a>> {
    let unknowns = |site: &Site| {
        let arguments =
            site.template_arguments.iter().filter(|each| written(each, site, draft, compiled).is_none());
        let block = site.block();
        let is_tiny = block.iter().flatten().map(|&side| u64::from(side)).product::<u64>() < 64;
        (arguments.count() + block.iter().filter(|side| side.is_none()).count(), is_tiny)
    };
    sites.into_iter().min_by_key(unknowns)
}

/// Such as `<float, 32>`. Empty for a kernel that is no template.
pub fn arguments(function: &Function, site: Option<&Site>, draft: &mut Draft, compiled: &Compiled) -> String {
    let Some(params) = function.heads.own.as_ref().filter(|params| !params.is_empty()) else {
        return String::new();
    };
    let mut chosen = Vec::new();
    for (index, param) in params.iter().enumerate().filter(|(_, param)| !param.is_pack) {
        let at_site =
            site.and_then(|site| written(site.template_arguments.get(index)?, site, draft, compiled));
        let name = param.ident.name.as_str();
        let (usual, why) = match at_site {
            Some(text) => (text, FROM_LAUNCH),
            None if param.default.is_some() && draft.guesses.given(name).is_none() => break,
            None => (usual_argument(param, params, function), "usual for a template parameter of this name"),
        };
        let is_enum =
            param.ty.as_ref().is_some_and(|ty| ty.as_path().is_some()) && usual.parse::<i64>().is_ok();
        let code = draft.guesses.code(name, &format!("Template argument {name}"), &usual, why);
        let cast = param.ty.as_ref().and_then(|ty| ty.as_path()).filter(|_| is_enum);
        chosen
            .push(cast.map_or(code.clone(), |path| format!("({}){code}", draft.sources.snippet(path.span))));
    }
    format!("<{}>", chosen.join(", "))
}

/// An argument at a launch, where it means the same outside the function that holds it.
fn written(argument: &Argument, site: &Site, draft: &Draft, compiled: &Compiled) -> Option<String> {
    let constant = match (argument, argument.as_path()) {
        (_, Some(path)) => site.named_constant(path.name()),
        (Argument::Value(value), _) => site.constant(value),
        (Argument::Type(_), _) => None,
    };
    if let Some(constant) = constant {
        return Some(constant.to_string());
    }
    let mut locals: Vec<_> = site.function.heads.own.iter().flatten().map(|param| param.ident.name).collect();
    locals.extend(site.function.signature().params.iter().filter_map(|param| Some(param.ident?.name)));
    Node::Stmt(site.function.block()?).walk(&mut |node| {
        match node {
            Node::Item(Item { kind: ItemKind::Alias(alias), .. }) => locals.push(alias.ident.name),
            Node::Item(Item { kind: ItemKind::Variable(variable), .. }) => locals.push(variable.path.name()),
            _ => {}
        }
        true
    });
    let text = draft.sources.quote(argument.span());
    let is_foreign = |word: &str| {
        word == "scalar_t"
            || locals.iter().any(|local| *local == word)
            || compiled.undeclared.iter().any(|each| each.name == word)
    };
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    (!text.contains('(') && !text.is_empty() && !words.any(is_foreign)).then(|| text.into_owned())
}

fn usual_argument(param: &TemplateParam, all: &[TemplateParam], function: &Function) -> String {
    let words = Words::of(param.ident.name.as_str());
    let Some(ty) = &param.ty else { return words.scalar_type().into() };
    if matches!(*ty.kind, TypeKind::Builtin(Builtin::Bool)) {
        return "true".into();
    }
    // A tile of 128 by 128 needs each thread to compute a patch in both directions.
    let has = |name: &str| all.iter().any(|other| Words::of(other.ident.name.as_str()).is(name));
    if words.is("bm bn") && !has("tn") {
        return if has("tm") { "64" } else { "32" }.into();
    }
    if words.is("bk") && !has("tm") { 32 } else { words.constant_value(is_two_dimensional(function)) }
        .to_string()
}

fn is_two_dimensional(function: &Function) -> bool {
    let mut found = false;
    let Some(block) = function.block() else { return false };
    Node::Stmt(block).walk(&mut |node| {
        if let Node::Expr(Expr { kind: ExprKind::Member { base, member, .. }, .. }) = node {
            found |= member.name() == "y"
                && base.as_name().is_some_and(|name| name == "threadIdx" || name == "blockIdx");
        }
        !found
    });
    found
}
