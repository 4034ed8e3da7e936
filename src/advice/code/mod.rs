//! The user's code as advice needs it: what each name stands for, and what stands at each place.

mod forms;
mod trail;
mod words;

pub use forms::*;
pub use trail::*;
pub use words::*;

use rustc_hash::FxHashMap;

use crate::front::ast::{
    BinaryOp, Condition, Expr, ExprKind, Function, Ident, Init, ItemKind, Loop, LoopKind, Name, Node,
    StmtKind, Type,
};
use crate::front::{Layout, LayoutKind};
use crate::run::Run;
use crate::source::{FileId, Span};

/// Variables are looked through until an expression has grown to this many parts.
const MAX_PARTS: usize = 400;

/// A loop's step is recognised if no more than this many loops begin before it within that loop.
const MAX_NESTING: usize = 8;

pub struct Code<'a> {
    pub run: &'a Run,
    pub functions: Vec<&'a Function>,
    /// In source order.
    pub variables: Vec<Variable<'a>>,
    /// Every call and launch.
    pub calls: Vec<&'a Expr>,
    names: FxHashMap<Name, Uses<'a>>,
    loops: Vec<&'a Loop>,
}

/// A variable or a parameter.
pub struct Variable<'a> {
    pub ident: Ident,
    pub ty: &'a Type,
    /// Absent for a parameter.
    pub declared: Option<&'a crate::front::ast::Variable>,
    /// For a parameter: its function and its position.
    pub parameter: Option<(&'a Function, usize)>,
    /// Its whole declaration.
    pub statement: Span,
    /// Where it may be named. [`Span::NONE`] at file level.
    pub scope: Span,
}

/// `for (int counter = start; test; step)`, which moves an access along.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub head: Span,
    pub counter: &'a Expr,
    pub start: &'a Expr,
    pub test: &'a Expr,
    pub step: &'a Expr,
}

#[derive(Default)]
struct Uses<'a> {
    /// Indices into [`Code::variables`].
    variables: Vec<usize>,
    /// Every assignment to the name, but for the steps of loops.
    writes: Vec<&'a Expr>,
}

impl<'a> Code<'a> {
    pub fn new(run: &'a Run) -> Self {
        let mut code = Self {
            run,
            functions: Vec::new(),
            variables: Vec::new(),
            calls: Vec::new(),
            names: FxHashMap::default(),
            loops: Vec::new(),
        };
        for item in &run.compiled.ast.items {
            code.index(Node::Item(item), Span::NONE);
        }
        for (index, variable) in code.variables.iter().enumerate() {
            code.names.entry(variable.ident.name).or_default().variables.push(index);
        }
        code
    }

    fn index(&mut self, node: Node<'a>, mut scope: Span) {
        match node {
            Node::Item(item) => match &item.kind {
                ItemKind::Function(function) => self.index_function(function),
                ItemKind::Class(_) => scope = item.span,
                ItemKind::Variable(variable) => self.variables.push(Variable {
                    ident: variable.path.last.ident,
                    ty: &variable.ty,
                    declared: Some(variable),
                    parameter: None,
                    statement: item.span,
                    scope,
                }),
                _ => {}
            },
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::Block(_) => scope = stmt.span,
                StmtKind::Loop(the_loop) => {
                    scope = stmt.span;
                    self.loops.push(the_loop);
                }
                _ => {}
            },
            Node::Expr(expr @ Expr { kind: ExprKind::Call { .. } | ExprKind::Launch { .. }, .. }) => {
                self.calls.push(expr);
            }
            Node::Expr(expr) => {
                let is_step = |each: &&Loop| step_of(each).is_some_and(|step| std::ptr::eq(step, expr));
                if let Some(name) =
                    target_of(expr).filter(|_| !self.loops.iter().rev().take(MAX_NESTING).any(is_step))
                {
                    self.names.entry(name).or_default().writes.push(expr);
                }
            }
            _ => {}
        }
        node.children(&mut |child| self.index(child, scope));
    }

    fn index_function(&mut self, function: &'a Function) {
        let Some(block) = function.block() else { return };
        self.functions.push(function);
        for (position, param) in function.signature().params.iter().enumerate() {
            self.variables.extend(param.ident.map(|ident| Variable {
                ident,
                ty: &param.ty,
                declared: None,
                parameter: Some((function, position)),
                statement: param.span,
                scope: block.span,
            }));
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.run.sources.snippet(span)
    }

    /// Code in backticks, for a message.
    pub fn quoted(&self, span: Span) -> String {
        format!("`{}`", self.run.sources.quote(span))
    }

    /// Whether a word is written before a place, as a macro or a constant that is visible there would be.
    pub fn is_defined_before(&self, word: &str, place: Span) -> bool {
        let local = self
            .variables
            .iter()
            .rev()
            .find(|each| each.ident.name == word)
            .is_some_and(|each| each.scope != Span::NONE);
        !local && has_word(self.text(Span::new(FileId::MAIN, 0, place.start as usize)), word)
    }

    pub fn function_around(&self, span: Span) -> Option<&'a Function> {
        self.functions
            .iter()
            .copied()
            .find(|function| function.block().is_some_and(|block| block.span.contains(span)))
    }

    /// The definition of a launch's kernel.
    pub fn kernel(&self, launch: usize) -> Option<&'a Function> {
        let name = self.run.module.functions[self.run.launches[launch].launch.kernel].span;
        self.functions.iter().copied().find(|function| function.path.span.contains(name))
    }

    /// The nodes that hold a span, from its function's body inwards.
    pub fn nodes_around(&self, span: Span) -> Vec<Node<'a>> {
        let mut nodes = Vec::new();
        if let Some(body) = self.function_around(span).and_then(Function::block) {
            Node::Stmt(body).walk(&mut |node| {
                let holds = node.span().contains(span);
                nodes.extend(holds.then_some(node));
                holds
            });
        }
        nodes
    }

    /// The lvalue of an access. Within a macro, whose parts all share a span, the first that reads memory.
    pub fn access_at(&self, span: Span) -> Option<&'a Expr> {
        let exact = self.nodes_around(span).into_iter().filter_map(|node| match node {
            Node::Expr(expr) if expr.span == span => Some(expr),
            _ => None,
        });
        let mut exact = exact.peekable();
        let first = exact.peek().copied();
        exact.find(|expr| root_of(expr).is_some()).or(first)
    }

    /// The variable that a name stands for.
    pub fn variable(&self, name: &Expr) -> Option<&Variable<'a>> {
        self.variable_at(name.as_name()?, name.span)
    }

    fn variable_at(&self, name: Name, at: Span) -> Option<&Variable<'a>> {
        let visible = |each: &&Variable| {
            each.scope == Span::NONE || each.scope.contains(at) && each.ident.span.start <= at.start
        };
        let named = self.names.get(&name)?.variables.iter().map(|&index| &self.variables[index]);
        named.filter(visible).max_by_key(|each| (each.scope != Span::NONE, each.scope.start))
    }

    /// What a name was last set to, going by the order of the text. For a loop's counter, its first value.
    pub fn value(&self, name: &Expr) -> Option<&'a Expr> {
        match self.last_write(name).map(|write| &write.kind) {
            Some(ExprKind::Assign(None, _, value)) => Some(value),
            Some(_) => None,
            None => match &self.variable(name)?.declared?.init {
                Init::Assign(value) => Some(value),
                _ => None,
            },
        }
    }

    /// The same; or else the `+=` that last moved it; or for a parameter, its argument in the first call.
    pub fn source(&self, name: &Expr) -> Option<&'a Expr> {
        let argument = || {
            let (function, position) = self.variable(name)?.parameter?;
            arguments_of(self.calls_of(function.path.name().as_str()).next()?).get(position)
        };
        let is_shift = |write: &&Expr| matches!(write.kind, ExprKind::Assign(Some(BinaryOp::Add), ..));
        self.value(name).or_else(|| self.last_write(name).filter(is_shift)).or_else(argument)
    }

    /// Whether a variable is changed by `+=` and its like, other than in the step of a loop.
    pub fn is_updated(&self, variable: &Variable) -> bool {
        self.writes_to(variable).any(|write| !matches!(write.kind, ExprKind::Assign(None, ..)))
    }

    fn last_write(&self, name: &Expr) -> Option<&'a Expr> {
        self.writes_to(self.variable(name)?).rfind(|write| write.span.end <= name.span.start)
    }

    fn writes_to<'s>(&'s self, variable: &'s Variable) -> impl DoubleEndedIterator<Item = &'a Expr> + 's {
        let (name, ident) = (variable.ident.name, variable.ident);
        let writes = self.names.get(&name).into_iter().flat_map(|uses| uses.writes.iter().copied());
        writes.filter(move |write| {
            self.variable_at(name, write.span).is_some_and(|target| target.ident == ident)
        })
    }

    /// The loop around a name whose step changes it.
    pub fn loop_counted_by(&self, name: &Expr) -> Option<&'a Loop> {
        let steps_it = |each: &&Loop| {
            each.head.to(each.body.span).contains(name.span)
                && step_of(each).and_then(target_of).is_some_and(|target| Some(target) == name.as_name())
        };
        self.loops.iter().rev().copied().find(steps_it)
    }

    /// Innermost first.
    pub fn loops_around(&self, span: Span) -> impl Iterator<Item = &'a Loop> + '_ {
        self.loops.iter().rev().copied().filter(move |each| each.body.span.contains(span))
    }

    /// The innermost loop whose counter an access depends on.
    pub fn walk(&self, access: &'a Expr) -> Option<Walk<'a>> {
        self.loops_around(access.span).find_map(|the_loop| {
            let (LoopKind::For { cond: Some(test), .. } | LoopKind::While(Condition { test, .. })) =
                &the_loop.kind
            else {
                return None;
            };
            let step = step_of(the_loop)?;
            let head = the_loop.head;
            let counter =
                self.find(access, &|part| self.loop_counted_by(part).is_some_and(|each| each.head == head))?;
            Some(Walk { head, counter, start: self.value(counter)?, test, step })
        })
    }

    pub fn calls_of<'s>(&'s self, function: &'s str) -> impl Iterator<Item = &'a Expr> + 's {
        self.calls.iter().copied().filter(move |call| callee_of(call).is_some_and(|name| name == function))
    }

    /// The parts of an expression, then those of the sources of its variables, and so on.
    pub fn closure(&self, expr: &'a Expr) -> Vec<&'a Expr> {
        let (mut parts, mut next) = (parts_of(Node::Expr(expr)), 0);
        while let Some(&part) = parts.get(next).filter(|_| next < MAX_PARTS) {
            next += 1;
            if let Some(source) =
                self.source(part).filter(|source| !parts.iter().any(|old| std::ptr::eq(*old, *source)))
            {
                parts.extend(parts_of(Node::Expr(source)));
            }
        }
        parts
    }

    /// The first part of an expression's [closure](Self::closure) that passes a test.
    pub fn find(&self, expr: &'a Expr, test: &dyn Fn(&'a Expr) -> bool) -> Option<&'a Expr> {
        self.closure(expr).into_iter().find(|part| test(part))
    }

    /// Whether an expression's value depends on one axis of `threadIdx`.
    pub fn varies_with(&self, expr: &'a Expr, axis: usize) -> bool {
        self.find(expr, &|part| builtin(part) == Some(("threadIdx", axis))).is_some()
    }

    /// The type of the elements of the array that an access goes through.
    pub fn element(&self, access: &Expr) -> Option<&'a Layout> {
        let mut layout = self.run.compiled.layout_of(self.variable(root_of(access)?)?.ident.span)?;
        while let LayoutKind::Pointer(inner) | LayoutKind::Array(inner, _) = &layout.kind {
            layout = inner;
        }
        Some(layout)
    }
}
