//! Resolves names, types, overloads and templates, turning syntax into a [`Program`].
//!
//! Everything is lazy. Declaring a name only notes where it stands; its type, layout or body is worked out
//! when something that is reached needs it, so code that never runs needs no support. A template is checked
//! afresh for each instance, in a scope that binds its parameters, so no type here is ever dependent.
//! A fault spoils just its statement, which becomes a trap.

mod aggregate;
mod allocate;
mod assign;
mod body;
mod build;
mod call;
mod cast;
mod class;
mod conditional;
mod constant;
mod convert;
mod declare;
mod deduce;
mod definition;
mod entry;
mod exception;
mod expr;
mod function;
mod init;
mod interpret;
mod lambda;
mod launch;
mod layout;
mod local;
mod loops;
mod member;
mod operator;
mod overload;
mod path;
mod query;
mod rank;
mod scope;
mod special;
mod stmt;
mod template;
mod types;
mod undeclared;
mod variable;
mod virtuals;

use std::rc::Rc;

use la_arena::{Arena, ArenaMap};
use rustc_hash::FxHashMap;

use self::body::Frame;
use self::class::ClassInfo;
use self::function::FunctionInfo;
use self::scope::{Entity, Scope, ScopeId, Want};
use self::template::Template;
use self::types::{AliasInfo, EnumInfo};
use self::variable::VariableInfo;
use super::ast::{self, Ident, Keyword, Name};
use super::lower::Output;
use super::parse::Parser;
use super::program::*;
use super::{Undeclared, Usage};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// How deep expressions, statements and the instances that they need may nest, all told.
const MAX_DEPTH: u32 = 1200;
/// The deepest that one template or declaration may need another.
const MAX_TEMPLATE_DEPTH: usize = 256;
/// The most expressions, statements and types that one program may come to, with its instances.
const MAX_WORK: u32 = 1_000_000;

type Checked<T> = Result<T, Fault>;

/// Something that is worked out when it is first needed.
#[derive(Clone, Default)]
enum Lazy<T> {
    #[default]
    Pending,
    Busy,
    Done(Checked<T>),
}

pub struct Checker<'a> {
    pub program: Program,
    /// The kernels that the user's code declares, and their instances.
    pub kernels: Vec<FnId>,
    pub undeclared: FxHashMap<Span, Undeclared>,
    /// Faults that belong to no function, such as a failed `static_assert`.
    pub faults: Vec<Fault>,
    /// The limit that has been passed. Nothing more is checked after that.
    pub exhausted: Option<Fault>,
    /// A header is missing, so a function that is not declared may be one of its.
    pub lacks_header: bool,
    /// The host's versions of the bodies that depend on `__CUDA_ARCH__`, by the span of their name.
    host_versions: FxHashMap<Span, Option<&'a ast::Function>>,
    parser: Parser,
    scopes: Arena<Scope>,
    scope: ScopeId,
    library: ScopeId,
    global: ScopeId,
    classes: ArenaMap<ClassId, ClassInfo<'a>>,
    enums: ArenaMap<EnumId, EnumInfo<'a>>,
    functions: ArenaMap<FnId, FunctionInfo<'a>>,
    variables: ArenaMap<VarId, VariableInfo<'a>>,
    aliases: Vec<AliasInfo<'a>>,
    templates: Vec<Template<'a>>,
    bindings: Vec<Expr>,
    poisons: Vec<Fault>,
    overloads: Vec<overload::Overloads>,
    /// Each function that has a body outside any class.
    definitions: FxHashMap<Name, Vec<FnId>>,
    /// Definitions of static members.
    member_definitions: FxHashMap<Name, Vec<(&'a ast::Variable, ScopeId)>>,
    /// The names that text with a syntax error may have declared.
    unparsed: FxHashMap<Name, Fault>,
    /// What waits until every name is declared.
    deferred: Vec<(&'a ast::Item, ScopeId)>,
    strings: FxHashMap<Vec<u8>, VarId>,
    /// The function that initialises each variable whose value is not a constant.
    initializers: Vec<(VarId, FnId)>,
    exceptions: exception::Exceptions,
    /// The functions that constant evaluation has needed.
    scratch: Output,
    frame: Frame<'a>,
    /// The frame, the scope and the runtime uses of each declaration that waits on the current one.
    suspended: Vec<(Frame<'a>, ScopeId, u32)>,
    this: Name,
    /// How many slots and labels there are.
    serial: u32,
    /// Rises with each use of something that no constant expression may use.
    runtime_uses: u32,
    depth: u32,

    work: u32,
    steps: u64,
}

/// Returns a mistake at a span.
macro_rules! bail {
    ($span:expr, $($message:tt)*) => {
        return Err(mistake($span, format!($($message)*)))
    };
}
use bail;

fn mistake(span: Span, message: impl Into<String>) -> Fault {
    Rc::new(Diagnostic::error("type", span, message.into()))
}

fn unsupported(span: Span, what: &str) -> Fault {
    Rc::new(Diagnostic::error("unsupported", span, format!("{what} is not supported")))
}

fn with_hint(fault: Fault, span: Span, hint: impl Into<String>) -> Fault {
    Rc::new(Rc::unwrap_or_clone(fault).hint_at(span, hint.into()))
}

impl<'a> Checker<'a> {
    /// Declares the library's names. The parser is kept for its bodies.
    pub fn new(parser: Parser, library_items: &'a [ast::Item]) -> Self {
        let mut scopes = Arena::new();
        let library = scopes.alloc(Scope::default());
        let global = scopes.alloc(Scope::importing(library));
        let mut checker = Self {
            program: Program::default(),
            kernels: Vec::new(),
            undeclared: FxHashMap::default(),
            faults: Vec::new(),
            exhausted: None,
            lacks_header: false,
            host_versions: FxHashMap::default(),
            parser,
            scopes,
            scope: library,
            library,
            global,
            classes: ArenaMap::new(),
            enums: ArenaMap::new(),
            functions: ArenaMap::new(),
            variables: ArenaMap::new(),
            aliases: Vec::new(),
            templates: Vec::new(),
            bindings: Vec::new(),
            poisons: Vec::new(),
            overloads: Vec::new(),
            definitions: FxHashMap::default(),
            member_definitions: FxHashMap::default(),
            unparsed: FxHashMap::default(),
            deferred: Vec::new(),
            strings: FxHashMap::default(),
            initializers: Vec::new(),
            exceptions: exception::Exceptions::default(),
            scratch: Output::default(),
            frame: Frame::default(),
            this: Name::new("this"),
            serial: 0,
            runtime_uses: 0,
            depth: 0,
            suspended: Vec::new(),
            work: 0,
            steps: 0,
        };
        checker.declare_builtins();
        checker.declare_all(library_items);
        checker.declare_deferred();
        checker.scope = global;
        checker
    }

    fn spell(&self, ty: Type) -> String {
        self.program.spell(ty)
    }

    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// Passes a limit, for good: a fault that is swallowed must not let a runaway template go on.
    fn exhaust(&mut self, span: Span, message: String) -> Fault {
        let span = if span.is_library() { self.frame.site } else { span };
        self.exhausted.get_or_insert_with(|| Rc::new(Diagnostic::error("limit", span, message))).clone()
    }

    /// Counts a unit of work.
    fn spend(&mut self, span: Span) -> Checked<()> {
        self.work += 1;
        let message = if self.suspended.len() > MAX_TEMPLATE_DEPTH {
            format!("templates need each other more than {MAX_TEMPLATE_DEPTH} deep here, which is the limit")
        } else if self.depth > MAX_DEPTH {
            format!("with its templates, this code nests more than {MAX_DEPTH} deep, which is the limit")
        } else if self.work > MAX_WORK {
            format!("with its templates, the program passes the limit of {MAX_WORK} expressions and types")
        } else {
            return self.exhausted.clone().map_or(Ok(()), Err);
        };
        Err(self.exhaust(span, message))
    }

    /// Checks one level deeper.
    fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.spend(span)?;
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        result
    }

    /// Works out part of a declaration once, outside whichever function happens to need it.
    fn once<T: Clone>(
        &mut self,
        cell: impl Fn(&mut Self) -> &mut Lazy<T>,
        ident: Ident,
        compute: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        match cell(self) {
            Lazy::Done(result) => return result.clone(),
            Lazy::Busy => {
                bail!(ident.span, "`{}` is needed here before its own definition is complete", ident.name)
            }
            pending => *pending = Lazy::Busy,
        }
        self.set_aside();
        let result = self.spend(ident.span).and_then(|()| compute(self));
        self.take_up();
        *cell(self) = Lazy::Done(result.clone());
        result
    }

    /// Starts on another declaration.
    fn set_aside(&mut self) {
        let frame = Frame { site: self.frame.site, ..Frame::default() };
        self.suspended.push((std::mem::replace(&mut self.frame, frame), self.scope, self.runtime_uses));
    }

    fn take_up(&mut self) {
        if let Some(outer) = self.suspended.pop() {
            (self.frame, self.scope, self.runtime_uses) = outer;
        }
    }

    fn within<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = check(self);
        self.scope = outer;
        result
    }

    /// Checks in a new scope within the current one.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.new_scope(self.scope);
        self.within(scope, check)
    }
}
