//! Chooses the template arguments of a kernel.

use super::site::{FROM_LAUNCH, Site};
use crate::front::Compiled;
use crate::front::ast::{
    Argument, Ast, BinaryOp, Builtin, Expr, ExprKind, Function, Item, ItemKind, Name, Node, TemplateParam,
    Type, TypeKind,
};
use crate::input::draft::{Draft, insert};
use crate::input::names::Words;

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
            None => match &param.ty {
                Some(ty) => (usual_value(param.ident.name, ty, params, function), "usual for its name"),
                None => (
                    usual_type(param.ident.name, function, draft, &compiled.ast),
                    "it fits its name and its use",
                ),
            },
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

/// Stands in for a functor that the text does not define.
const FUNCTOR: &str = "made_up_sum";
const FUNCTOR_DEFINITION: &str = "

struct made_up_sum {
    template <class First, class... Rest> __device__ First operator()(First first, Rest... rest) const {
        return (first + ... + rest);
    }
};";

/// The first class that has all the members which the kernel uses of a type, or else a built-in type.
fn usual_type(name: Name, function: &Function, draft: &mut Draft, ast: &Ast) -> String {
    let is_of_type = |ty: &Type| ty.innermost().as_path().is_some_and(|path| path.name() == name);
    let variables: Vec<_> = function
        .signature()
        .params
        .iter()
        .filter(|param| is_of_type(&param.ty))
        .filter_map(|param| Some(param.ident?.name))
        .collect();
    let is_variable = |mut expr: &Expr| {
        while let ExprKind::Index { base, .. } = &expr.kind {
            expr = base;
        }
        expr.as_name().is_some_and(|name| variables.contains(&name))
    };
    let mut used = Vec::new();
    each_expr(function, &mut |expr| match expr {
        ExprKind::Member { base, member, .. } if is_variable(base) => used.push(member.name().as_str()),
        ExprKind::Call { callee, .. } if is_variable(callee) => used.push("operator()"),
        _ => {}
    });
    let fits = |item: &Item| {
        let ItemKind::Class(class) = &item.kind else { return None };
        let has = |wanted: &&str| {
            class.members.iter().flatten().any(|member| match &member.kind {
                ItemKind::Variable(field) => field.path.name() == *wanted,
                ItemKind::Function(method) => method.path.name() == *wanted,
                _ => false,
            })
        };
        (class.heads.own.is_none() && used.iter().all(has)).then(|| class.path.name().to_string())
    };
    if variables.iter().any(|variable| Words::of(variable.as_str()).has("state"))
        && draft.text().contains("curand")
    {
        "curandState".into()
    } else if used.is_empty() {
        Words::of(name.as_str()).scalar_type().into()
    } else if let Some(class) = ast.items.iter().find_map(fits) {
        class
    } else if used.contains(&"operator()") {
        if !draft.text().contains(FUNCTOR_DEFINITION) {
            draft.rewrite(vec![insert(draft.text().len(), FUNCTOR_DEFINITION)]);
        }
        FUNCTOR.into()
    } else {
        "float4".into()
    }
}

fn usual_value(name: Name, ty: &Type, all: &[TemplateParam], function: &Function) -> String {
    if matches!(*ty.kind, TypeKind::Builtin(Builtin::Bool)) {
        return "true".into();
    }
    let (mut two_dimensional, mut splits_threads) = (false, false);
    let is_thread = |expr: &ExprKind, axis: &str| match expr {
        ExprKind::Member { base, member, .. } => {
            member.name() == axis && base.as_name().is_some_and(|name| name == "threadIdx")
        }
        _ => false,
    };
    each_expr(function, &mut |expr| {
        two_dimensional |= is_thread(expr, "y");
        if let ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, lhs, rhs) = expr {
            splits_threads |= is_thread(&lhs.kind, "x") && rhs.as_name() == Some(name);
        }
    });
    // The tiles of a matrix product can be large only where each thread computes a patch of them.
    let words = Words::of(name.as_str());
    let has = |name: &str| all.iter().any(|other| Words::of(other.ident.name.as_str()).is(name));
    let value = match (has("tm"), has("tn")) {
        (true, false) if words.is("bm bn") => 64,
        (false, _) if words.is("bm bn bk") || splits_threads => 32,
        _ => words.constant_value(two_dimensional).unwrap_or(8),
    };
    value.to_string()
}

fn each_expr<'a>(function: &'a Function, visit: &mut dyn FnMut(&'a ExprKind)) {
    let Some(block) = function.block() else { return };
    Node::Stmt(block).walk(&mut |node| {
        if let Node::Expr(expr) = node {
            visit(&expr.kind);
        }
        true
    });
}
