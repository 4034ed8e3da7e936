//! Reads what a launch in host code that cannot run still says: its shape, and its constant arguments.

use crate::front::ast::{
    Argument, Ast, BinaryOp, Builtin, Expr, ExprKind, Function, Init, ItemKind, Name, Node, Number, Path,
    StmtKind, Type, TypeKind, UnaryOp,
};
use crate::input::names::Words;
use crate::source::Span;

/// The reason for a guess that is read from a site.
pub const FROM_LAUNCH: &str = "as a launch in the file has it";

/// How many expressions one evaluation may visit, which also bounds its depth.
const MAX_STEPS: u32 = 120;

pub struct Site<'a> {
    pub function: &'a Function,
    pub template_arguments: &'a [Argument],
    config: &'a [Expr],
    args: &'a [Expr],
    /// What was declared or assigned before the launch, latest last.
    scope: Vec<Definition<'a>>,
}

#[derive(Clone, Copy)]
struct Definition<'a> {
    name: Name,
    /// For an assignment to a member of a `dim3`.
    axis: Option<usize>,
    /// One value, or the extents of a `dim3`. Empty where it is unknown.
    values: &'a [Expr],
    is_real: bool,
    /// The innermost `if` around it. It counts only for a launch in there.
    branch: Option<Span>,
}

#[derive(Clone, Copy)]
struct Value {
    number: f64,
    is_real: bool,
}

/// Every launch of a kernel, in source order.
pub fn find<'a>(ast: &'a Ast, kernel: &str) -> Vec<Site<'a>> {
    let mut globals = Vec::new();
    ast.walk(&mut |node| {
        define(node, None, &mut globals);
        matches!(node, Node::Item(item) if matches!(item.kind, ItemKind::Namespace(..)))
    });
    let mut sites = Vec::new();
    for function in ast.definitions().into_iter().filter(|function| !function.is_kernel()) {
        let (mut scope, mut branches) = (globals.clone(), Vec::new());
        let nodes =
            function.signature().params.iter().map(Node::Param).chain(function.block().map(Node::Stmt));
        nodes.for_each(|node| {
            node.walk(&mut |node| {
                while branches.pop_if(|branch: &mut Span| !branch.contains(node.span())).is_some() {}
                if matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::If { .. })) {
                    branches.push(node.span());
                }
                define(node, branches.last().copied(), &mut scope);
                if let Node::Expr(Expr { kind: ExprKind::Launch { kernel: callee, config, args }, .. }) = node
                    && let ExprKind::Path(path) = &callee.without_parens().kind
                    && kernel.rsplit("::").next() == Some(path.name().as_str())
                    && sites.len() < 16
                {
                    let template_arguments = path.last.arguments.as_deref().unwrap_or_default();
                    let mut scope = scope.clone();
                    scope.retain(|each| each.branch.is_none_or(|branch| branch.contains(node.span())));
                    sites.push(Site { function, template_arguments, config, args, scope });
                }
                true
            });
        });
    }
    sites
}

fn define<'a>(node: Node<'a>, branch: Option<Span>, scope: &mut Vec<Definition<'a>>) {
    let mut add =
        |name, axis, values, is_real| scope.push(Definition { name, axis, values, is_real, branch });
    match node {
        Node::Item(item) => match &item.kind {
            ItemKind::Variable(variable) => {
                add(variable.path.name(), None, variable.init.exprs(), is_real(&variable.ty))
            }
            ItemKind::Enum(list) => {
                list.enumerators.iter().for_each(|each| add(each.0.name, None, each.1.as_slice(), false))
            }
            _ => {}
        },
        Node::Param(param) => {
            param
                .ident
                .iter()
                .for_each(|ident| add(ident.name, None, param.default.as_slice(), is_real(&param.ty)));
        }
        Node::Expr(Expr { kind: ExprKind::Assign(None, target, value), .. }) => {
            let (name, axis) = match &target.kind {
                ExprKind::Member { base, member, .. } => {
                    (base.as_name().filter(|_| axis_of(member).is_some()), axis_of(member))
                }
                _ => (target.as_name(), None),
            };
            name.into_iter().for_each(|name| add(name, axis, std::slice::from_ref(&**value), false));
        }
        Node::Expr(Expr {
            kind: ExprKind::Assign(Some(_), target, _) | ExprKind::Unary(UnaryOp::Address, target),
            ..
        }) => {
            target.as_name().into_iter().for_each(|name| add(name, None, &[], false));
        }
        _ => {}
    }
}

fn is_real(ty: &Type) -> bool {
    matches!(*ty.kind, TypeKind::Builtin(Builtin::Float | Builtin::Double))
}

fn axis_of(member: &Path) -> Option<usize> {
    ["x", "y", "z"].iter().position(|&axis| member.name() == axis)
}

impl<'a> Site<'a> {
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        Some(self.evaluator(&[]).value(expr)?.number)
    }

    pub fn named_constant(&self, name: Name) -> Option<f64> {
        Some(self.evaluator(&[]).named(name, 0)?.number)
    }

    pub fn argument(&self, index: usize) -> Option<f64> {
        self.constant(self.args.get(index)?)
    }

    pub fn block(&self) -> [Option<u32>; 3] {
        self.shape(1, &[])
    }

    /// The grid, were some of the kernel's arguments to have these values.
    pub fn grid(&self, arguments: &[(usize, f64)]) -> [Option<u32>; 3] {
        let bind =
            |&(index, value): &(usize, f64)| Some((self.args.get(index)?.without_parens().as_name()?, value));
        self.shape(0, &arguments.iter().filter_map(bind).collect::<Vec<_>>())
    }

    fn shape(&self, index: usize, bound: &[(Name, f64)]) -> [Option<u32>; 3] {
        [0, 1, 2].map(|axis| {
            let extent = self.evaluator(bound).extent(std::slice::from_ref(self.config.get(index)?), axis)?;
            (extent.number >= 1.0).then_some(extent.number as u32)
        })
    }

    fn evaluator<'e>(&'e self, bound: &'e [(Name, f64)]) -> Evaluator<'e> {
        Evaluator { scope: &self.scope, bound, steps: 0 }
    }
}

struct Evaluator<'e> {
    scope: &'e [Definition<'e>],
    bound: &'e [(Name, f64)],
    steps: u32,
}

fn whole(number: f64) -> Option<Value> {
    number.is_finite().then_some(Value { number: number.trunc(), is_real: false })
}

impl Evaluator<'_> {
    /// One axis of a `dim3` that is made from some values.
    fn extent(&mut self, values: &[Expr], axis: usize) -> Option<Value> {
        self.steps += 1;
        let [only] = values else {
            return match values.get(axis) {
                Some(value) => self.value(value),
                None => whole(1.0).filter(|_| !values.is_empty()),
            };
        };
        match &only.without_parens().kind {
            _ if self.steps > MAX_STEPS => None,
            ExprKind::List(values) => self.extent(values, axis),
            ExprKind::Construct(ty, init) if ty.as_path().is_some_and(|path| path.name() == "dim3") => {
                self.extent(Init::exprs(init), axis)
            }
            ExprKind::Call { callee, args } if callee.as_name().is_some_and(|name| name == "dim3") => {
                self.extent(args, axis)
            }
            ExprKind::Path(path) => self.named(path.name(), axis),
            _ if axis == 0 => self.value(only),
            _ => whole(1.0),
        }
    }

    fn named(&mut self, name: Name, axis: usize) -> Option<Value> {
        if let Some(&(_, value)) = self.bound.iter().find(|each| each.0 == name) {
            return whole(if axis == 0 { value } else { 1.0 });
        }
        let outer = self.scope;
        let at =
            outer.iter().rposition(|each| each.name == name && each.axis.is_none_or(|own| own == axis))?;
        let definition = outer[at];
        self.scope = &outer[..at];
        let value = self.extent(definition.values, if definition.axis.is_some() { 0 } else { axis });
        self.scope = outer;
        if definition.is_real { Some(Value { is_real: true, ..value? }) } else { whole(value?.number) }
    }

    fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.steps += 1;
        let real = |number| Some(Value { number, is_real: true });
        let convert =
            |ty: &Type, value: Value| if is_real(ty) { real(value.number) } else { whole(value.number) };
        match &expr.kind {
            _ if self.steps > MAX_STEPS => None,
            ExprKind::Number(Number::Int { value, .. }) => whole(*value as f64),
            ExprKind::Number(Number::Float(value)) => real((*value).into()),
            ExprKind::Number(Number::Double(value)) => real(*value),
            ExprKind::Bool(truth) => whole(u8::from(*truth).into()),
            ExprKind::Path(path) => self.named(path.name(), 0),
            ExprKind::Member { base, member, .. } => self.named(base.as_name()?, axis_of(member)?),
            ExprKind::Paren(inner) => self.value(inner),
            ExprKind::Unary(UnaryOp::Neg, inner) => {
                self.value(inner).map(|value| Value { number: -value.number, ..value })
            }
            ExprKind::Cast(_, ty, inner) => convert(ty, self.value(inner)?),
            ExprKind::Construct(ty, init) => convert(ty, self.value(init.exprs().first()?)?),
            ExprKind::Conditional { cond, then, otherwise } => {
                let holds = self.value(cond)?.number != 0.0;
                self.value(if holds { then } else { otherwise })
            }
            ExprKind::Binary(op, lhs, rhs) => binary(*op, self.value(lhs)?, self.value(rhs)?),
            ExprKind::Call { callee, args } => {
                let ExprKind::Path(path) = &callee.kind else { return None };
                let numbers: Vec<f64> =
                    args.iter().map(|arg| Some(self.value(arg)?.number)).collect::<Option<_>>()?;
                match (path.name().as_str(), &numbers[..]) {
                    ("ceil" | "ceilf", [a]) => whole(a.ceil()),
                    ("min", [a, b]) => whole(a.min(*b)),
                    ("max", [a, b]) => whole(a.max(*b)),
                    (name, [a, b]) if Words::of(name).has("div cdiv ceildiv divup") => whole((a / b).ceil()),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn binary(op: BinaryOp, lhs: Value, rhs: Value) -> Option<Value> {
    let (a, b) = (lhs.number, rhs.number);
    let truth = |holds: bool| whole(u8::from(holds).into());
    let power = || (1u64 << b.clamp(0.0, 62.0) as u32) as f64;
    let number = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a - b * (a / b).trunc(),
        BinaryOp::Shl => a * power(),
        BinaryOp::Shr => a / power(),
        BinaryOp::Lt => return truth(a < b),
        BinaryOp::Gt => return truth(a > b),
        BinaryOp::Eq => return truth(a == b),
        BinaryOp::Ne => return truth(a != b),
        _ => return None,
    };
    if lhs.is_real || rhs.is_real { Some(Value { number, is_real: true }) } else { whole(number) }
}
