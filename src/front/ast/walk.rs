//! Visits the nodes of a syntax tree in source order.

use super::*;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Item(&'a Item),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Type(&'a Type),
    Param(&'a Param),
    /// A use of a name, other than after `.` or `->`.
    Path(&'a Path),
}

impl<'a> Node<'a> {
    /// Visits this node and all below it, parents first. Where `visit` returns false, that node's
    /// children are left out.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>) -> bool) {
        if visit(self) {
            self.children(&mut |child| child.walk(visit));
        }
    }

    pub fn children(self, each: &mut dyn FnMut(Node<'a>)) {
        let mut children = Children(each);
        match self {
            Self::Item(item) => children.of_item(item),
            Self::Stmt(stmt) => children.of_stmt(stmt),
            Self::Expr(expr) => children.of_expr(expr),
            Self::Type(ty) => children.of_type(ty),
            Self::Path(path) => children.of_path(path),
            Self::Param(param) => {
                children.ty(&param.ty);
                children.exprs(param.default.as_slice());
            }
        }
    }

    pub fn span(self) -> Span {
        match self {
            Self::Item(item) => item.span,
            Self::Stmt(stmt) => stmt.span,
            Self::Expr(expr) => expr.span,
            Self::Type(ty) => ty.span,
            Self::Param(param) => param.span,
            Self::Path(path) => path.span,
        }
    }
}

impl<'a> From<&'a Argument> for Node<'a> {
    fn from(argument: &'a Argument) -> Self {
        match argument {
            Argument::Type(ty) => Self::Type(ty),
            Argument::Value(value) => Self::Expr(value),
        }
    }
}

struct Children<'a, 'f>(&'f mut dyn FnMut(Node<'a>));

impl<'a> Children<'a, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        self.0(Node::Expr(expr));
    }

    fn exprs(&mut self, exprs: &'a [Expr]) {
        exprs.iter().for_each(|expr| self.expr(expr));
    }

    fn stmts(&mut self, stmts: &'a [Stmt]) {
        stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        self.0(Node::Stmt(stmt));
    }

    fn items(&mut self, items: &'a [Item]) {
        items.iter().for_each(|item| self.0(Node::Item(item)));
    }

    fn ty(&mut self, ty: &'a Type) {
        self.0(Node::Type(ty));
    }

    fn condition(&mut self, condition: &'a Condition) {
        self.stmts(condition.init.as_slice());
        self.expr(&condition.test);
    }

    fn function(&mut self, function: &'a Function) {
        self.ty(&function.ty);
        if let Some(body) = function.body() {
            body.inits.iter().for_each(|(_, init)| self.exprs(init.exprs()));
            self.stmt(&body.block);
        }
    }

    fn of_path(&mut self, path: &'a Path) {
        if let Root::Type(ty) = &path.root {
            self.ty(ty);
        }
        for segment in path.qualifiers.iter().chain([&path.last]) {
            segment.arguments.iter().flatten().for_each(|argument| self.0(argument.into()));
        }
    }

    fn of_type(&mut self, ty: &'a Type) {
        if let Some(inner) = ty.inner() {
            self.ty(inner);
        }
        match &*ty.kind {
            TypeKind::Named(path) | TypeKind::Tagged(path) => self.0(Node::Path(path)),
            TypeKind::Decltype(expr) | TypeKind::Array(_, Some(expr)) => self.expr(expr),
            TypeKind::Function(signature) => {
                self.ty(&signature.result);
                signature.params.iter().for_each(|param| self.0(Node::Param(param)));
            }
            _ => {}
        }
    }

    fn of_item(&mut self, item: &'a Item) {
        match &item.kind {
            ItemKind::Function(function) => self.function(function),
            ItemKind::Variable(variable) => {
                self.ty(&variable.ty);
                self.exprs(variable.bit_width.as_slice());
                self.exprs(variable.init.exprs());
            }
            ItemKind::Bindings(bindings) => self.exprs(bindings.init.exprs()),
            ItemKind::Alias(alias) => self.ty(&alias.ty),
            ItemKind::Class(class) => {
                class.bases.iter().for_each(|base| self.ty(base));
                self.items(class.members.as_deref().unwrap_or_default());
            }
            ItemKind::Enum(list) => list.enumerators.iter().for_each(|each| self.exprs(each.1.as_slice())),
            ItemKind::Namespace(_, items) => self.items(items),
            ItemKind::NamespaceAlias(_, path) | ItemKind::UsingNamespace(path) | ItemKind::Using(path) => {
                self.0(Node::Path(path));
            }
            ItemKind::StaticAssert(cond, _) => self.expr(cond),
            ItemKind::Invalid(_) => {}
        }
    }

    fn of_stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) | StmtKind::Case(expr) | StmtKind::Return(Some(expr)) => self.expr(expr),
            StmtKind::Declaration(items) => self.items(items),
            StmtKind::Block(stmts) => self.stmts(stmts),
            StmtKind::If { cond, then, otherwise, .. } => {
                self.condition(cond);
                self.stmt(then);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
            }
            StmtKind::Switch { value, body } => {
                self.condition(value);
                self.stmt(body);
            }
            StmtKind::Loop(the_loop) => self.of_loop(the_loop),
            StmtKind::Try { body, handlers } => {
                self.stmt(body);
                for handler in handlers {
                    handler.param.iter().for_each(|param| self.0(Node::Param(param)));
                    self.stmt(&handler.body);
                }
            }
            _ => {}
        }
    }

    fn of_loop(&mut self, the_loop: &'a Loop) {
        the_loop.unroll.iter().flatten().for_each(|count| self.expr(count));
        match &the_loop.kind {
            LoopKind::While(cond) => self.condition(cond),
            LoopKind::DoWhile(cond) => {
                self.stmt(&the_loop.body);
                return self.expr(cond);
            }
            LoopKind::For { init, cond, step } => {
                self.stmts(init.as_slice());
                self.exprs(cond.as_slice());
                self.exprs(step.as_slice());
            }
            LoopKind::Range { variable, range } => {
                self.0(Node::Item(variable));
                self.expr(range);
            }
        }
        self.stmt(&the_loop.body);
    }

    fn of_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Path(path) => self.0(Node::Path(path)),
            ExprKind::Paren(inner)
            | ExprKind::Unary(_, inner)
            | ExprKind::Designated(_, inner)
            | ExprKind::Delete { pointer: inner, .. }
            | ExprKind::Throw(Some(inner))
            | ExprKind::Expansion(inner) => self.expr(inner),
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index { base: a, index: b } => {
                self.expr(a);
                self.expr(b);
            }
            ExprKind::Conditional { cond, then, otherwise } => {
                [cond, then, otherwise].into_iter().for_each(|part| self.expr(part));
            }
            ExprKind::Call { callee, args } => {
                self.expr(callee);
                self.exprs(args);
            }
            ExprKind::Launch { kernel, config, args } => {
                self.expr(kernel);
                self.exprs(config);
                self.exprs(args);
            }
            ExprKind::Member { base, member, .. } => {
                self.expr(base);
                self.of_path(member);
            }
            ExprKind::Cast(_, ty, operand) => {
                self.ty(ty);
                self.expr(operand);
            }
            ExprKind::Construct(ty, init) => {
                self.ty(ty);
                self.exprs(init.exprs());
            }
            ExprKind::List(elements) => self.exprs(elements),
            ExprKind::Query(_, arguments) => arguments.iter().for_each(|argument| self.0(argument.into())),
            ExprKind::New(new) => {
                self.exprs(&new.placement);
                self.ty(&new.ty);
                self.exprs(new.count.as_slice());
                self.exprs(new.init.exprs());
            }
            ExprKind::Lambda(lambda) => {
                lambda.captures.iter().for_each(|capture| self.exprs(capture.init.as_slice()));
                self.function(&lambda.function);
            }
            ExprKind::Fold { left, right, .. } => left.iter().chain(right).for_each(|side| self.expr(side)),
            ExprKind::Statements(stmts) => self.stmts(stmts),
            _ => {}
        }
    }
}
