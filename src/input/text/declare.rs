//! Declares the types, constants and arrays that pasted device code uses but does not define.

use super::fragments::KERNEL_HEAD;
use super::usage::{Scan, Uses};
use super::{is_among, spelling};
use crate::diagnostic::Diagnostic;
use crate::front::ast::{Item, ItemKind, Keyword, Node, TypeKind};
use crate::front::{Compiled, Usage, lex};
use crate::input::draft::{Draft, insert};
use crate::input::names::{self, Words};
use crate::source::{Edit, FileId, Span};

/// What a constant is declared as until the launches have been inferred, which settles its value.
pub const OPEN_CONSTANT: &str = "__device__ /* open */ int ";
pub const GROUP: &str = "Undefined names";

const MAX_NAMES: usize = 64;
const STRUCT_DEPTH: usize = 2;
/// The elements of an undefined array at file scope, and of all of a fragment's shared arrays together.
const ARRAY_LENGTH: usize = 1 << 14;
const SHARED_LENGTH: usize = 3968;

/// The text that is added, by where it goes.
#[derive(Default)]
struct Additions {
    file: String,
    parameters: Vec<String>,
    locals: String,
    shared: Vec<(String, usize)>,
}

/// What is being completed.
#[derive(Clone, Copy, PartialEq)]
pub enum Whole {
    /// One with a `main` of its own.
    Program,
    Kernels,
    /// Kernels, whose integer constants are left as [variables](OPEN_CONSTANT) where no type depends on them.
    OpenKernels,
}

/// Returns whether it declared anything.
pub fn declare(draft: &mut Draft, compiled: &Compiled, whole: Whole) -> bool {
    let leave_open = whole == Whole::OpenKernels;
    let tokens = lex::tokens(draft.text(), FileId::MAIN);
    let two_dimensional =
        tokens.windows(3).any(|three| three.iter().map(spelling).eq(["threadIdx", ".", "y"]));
    let has_gap = crate::input::lacks_header(compiled);
    let mut declarer =
        Declarer { draft, scan: Scan::new(&tokens), two_dimensional, added: Additions::default() };
    declarer.draft.guesses.enter(GROUP, false);
    for (name, usage, in_type) in wanted_names(compiled, whole).into_iter().take(MAX_NAMES) {
        let uses = declarer.scan.uses(&declarer.scan.positions(name));
        let is_constant = names::is_constant(name) && !uses.is_array() && !uses.is_written;
        // In a whole program, any other unknown name is a slip of the keyboard.
        let is_expected = whole != Whole::Program || has_gap && usage == Usage::Type;
        match usage {
            Usage::Function if is_expected && !name.starts_with("__") && !is_misspelt(compiled, name) => {
                declarer.function(name, compiled)
            }
            Usage::Value if is_constant && name.len() > 5 && is_misspelt(compiled, name) => {}
            Usage::Value if is_constant || in_type => declarer.constant(name, &uses, leave_open && !in_type),
            Usage::Type if is_expected => declarer.type_name(name),
            Usage::Value if declarer.draft.has_fragment => declarer.fragment_variable(name, &uses),
            Usage::Value if is_expected && !is_misspelt(compiled, name) => {
                declarer.file_variable(name, &uses, leave_open);
            }
            _ => {}
        }
    }
    let edits = declarer.added.edits(draft.text());
    draft.rewrite(edits)
}

/// The undeclared names that code which will run uses, and whether each is part of a type or a constant.
fn wanted_names(compiled: &Compiled, whole: Whole) -> Vec<(&'static str, Usage, bool)> {
    let mut wanted: Vec<(&str, Usage, bool)> = Vec::new();
    let mut note_names = |node: Node, in_type: bool| {
        node.walk(&mut |node| {
            let Node::Path(path) = node else { return true };
            let name = path.name().as_str();
            let found = compiled.undeclared.iter().find(|each| each.name == name && !path.is_qualified());
            match (wanted.iter_mut().find(|each| each.0 == name), found) {
                (Some(known), _) => known.2 |= in_type,
                (None, Some(found)) => wanted.push((name, found.usage, in_type)),
                (None, None) => {}
            }
            true
        });
    };
    compiled.ast.walk(&mut |node| {
        match node {
            Node::Item(Item { kind: ItemKind::Function(function), .. }) => {
                let on_device = function.is_kernel() || function.specifiers.has(Keyword::Device);
                if !on_device && whole != Whole::Program {
                    return false;
                }
            }
            Node::Item(Item { kind: ItemKind::Variable(variable), .. }) => {
                note_names(node, false);
                if variable.specifiers.has(Keyword::Constexpr) {
                    variable.init.exprs().iter().for_each(|init| note_names(Node::Expr(init), true));
                }
            }
            Node::Type(ty) => {
                if let TypeKind::Array(_, Some(extent)) = &*ty.kind {
                    note_names(Node::Expr(extent), true);
                }
            }
            Node::Path(_) => note_names(node, false),
            _ => {}
        }
        true
    });
    // A type that only host code uses is likelier a class of some library than an alias.
    let is_on_device = |name: &str| {
        let mut errors = compiled.kernels.iter().flat_map(|kernel| &kernel.faults.errors);
        errors.any(|error| error.message.contains(&format!("`{name}`")))
    };
    wanted.retain(|&(name, usage, _)| {
        !name.starts_with("cuda") && (usage != Usage::Type || whole != Whole::Program || is_on_device(name))
    });
    wanted
}

/// Whether the compiler knows a name close to this one, other than its singular.
fn is_misspelt(compiled: &Compiled, name: &str) -> bool {
    let uses = compiled.undeclared.iter().filter(|each| each.name == name && name.len() > 2);
    let errors = uses.flat_map(|each| compiled.diagnostics.iter().filter(|error| error.span == each.span));
    let singular = format!("`{}`", name.trim_end_matches('s'));
    errors.flat_map(|error| &error.hints).any(|hint| !hint.message.contains(&singular))
}

struct Declarer<'d, 'a> {
    draft: &'d mut Draft<'a>,
    scan: Scan<'d>,
    two_dimensional: bool,
    added: Additions,
}

impl Declarer<'_, '_> {
    fn constant(&mut self, name: &str, uses: &Uses, leave_open: bool) {
        let (words, guesses) = (Words::of(name), &mut self.draft.guesses);
        let why = "it is not defined, and this is usual for its name";
        let is_fraction = guesses.given(name).is_some_and(|text| text.contains('.'));
        self.added.file += &if !uses.is_integer && (is_fraction || words.real_value().is_some()) {
            let value = guesses.real(name).or(words.real_value()).unwrap_or(1.0) as f32;
            guesses.show(name, name, &value.to_string(), why);
            format!("constexpr float {name} = {value};\n")
        } else if leave_open {
            format!("{OPEN_CONSTANT}{name};\n")
        } else {
            let usual = words.constant_value(self.two_dimensional).unwrap_or(names::ANY_CONSTANT);
            let value = guesses.integer(name, i32::MIN.into(), i32::MAX.into()).unwrap_or(usual.into());
            guesses.show(name, name, &value.to_string(), why);
            format!("const int {name} = {value};\n")
        };
    }

    /// It is not inlined, so the loads of its arguments stay.
    fn function(&mut self, name: &str, compiled: &Compiled) {
        let head = "template <class First, class... Rest> __device__ __noinline__ First";
        self.added.file += &format!("{head} {name}(First first, Rest...) {{ return first; }}\n");
        self.added.file += &format!("{head} {name}(First* first, Rest...) {{ return {{}}; }}\n");
        let span =
            compiled.undeclared.iter().find(|each| each.name == name).map_or(Span::NONE, |each| each.span);
        let message = format!("`{name}` is not defined, so whatever memory it touches is not counted");
        let warning = Diagnostic::warning("function-left-out", span, message);
        self.draft.note(
            warning.hint("a stand-in returns its first argument; paste the function for the whole picture"),
        );
    }

    fn type_name(&mut self, name: &str) {
        let uses = self.scan.uses(&self.scan.variables_of(name));
        let is_template = self.scan.is_template(name);
        if uses.members.is_empty() || is_template {
            let why = "it is not defined, and this fits its name and its use";
            let element = match Words::of(name).scalar_type() {
                _ if is_template => "Element",
                "float"
                    if uses.is_integer && !name.to_lowercase().contains("float")
                        || name.ends_with("int") && !name.ends_with("oint") =>
                {
                    "int"
                }
                usual => usual,
            };
            let usual = format!("{element}{}", if self.scan.hides_pointer(name) { "*" } else { "" });
            let alias = self.draft.guesses.code(name, &format!("Type {name}"), &usual, why);
            let head = if is_template { "template <class Element> " } else { "" };
            self.added.file += &format!("{head}using {name} = {alias};\n");
        } else {
            self.structure(name, &uses);
        }
    }

    fn structure(&mut self, name: &str, uses: &Uses) {
        let guesses = &mut self.draft.guesses;
        let is_list = |text: &&str| text.ends_with(';') && !text.contains(['#', '\n']);
        let given =
            guesses.read(name, "members, as in `float* x; int n;`", |text| Some(text).filter(is_list));
        let fields = given.map_or_else(|| self.scan.fields(uses, STRUCT_DEPTH), str::to_owned);
        let why = "it is not defined; these members are used, and any others would change its layout";
        guesses.show(name, &format!("Members of {name}"), &fields, why);
        self.added.file += &format!("struct {name} {{ {fields} }};\n");
    }

    /// The type of an array's elements, or of a variable with members.
    fn element_type(&mut self, name: &str, uses: &Uses) -> String {
        if uses.members.is_empty() {
            let (key, label) = (format!("{name}.type"), format!("Elements of {name}"));
            return self.draft.guesses.code(&key, &label, uses.scalar_type(name), "it is not declared");
        }
        let type_name = format!("{name}_type");
        self.structure(&type_name, uses);
        type_name
    }

    /// A variable that a whole kernel uses, which must have stood at file scope.
    fn file_variable(&mut self, name: &str, uses: &Uses, leave_open: bool) {
        if uses.is_array() || !uses.members.is_empty() {
            let extents = extents(uses.subscripts.max(uses.is_pointer.into()), ARRAY_LENGTH);
            let element = self.element_type(name, uses);
            self.added.file += &format!("__device__ {element} {name}{extents};\n");
        } else if !uses.is_written {
            self.constant(name, uses, leave_open);
        }
    }

    fn fragment_variable(&mut self, name: &str, uses: &Uses) {
        let words = Words::of(name);
        let index = words.thread_index().filter(|_| !uses.starts_written);
        if uses.is_array() {
            self.fragment_array(name, uses);
        } else if !uses.members.is_empty() {
            let type_name = self.element_type(name, uses);
            self.added.parameters.push(format!("{type_name} {name}"));
        } else if let Some(usual) = index.filter(|_| uses.is_integer) {
            let code = self.draft.guesses.code(
                name,
                name,
                usual,
                "it is not declared, and this is usual for its name",
            );
            self.added.locals += &format!("int {name} = {code};\n");
        } else {
            // An index is often worked out in steps, none of which stands in a subscript.
            let is_real = !uses.is_integer
                && (words.real_value().is_some() || words.has("sum acc val value tmp temp result"));
            let type_name = if is_real { "float" } else { "int" };
            match uses.is_written {
                true => self.added.locals += &format!("{type_name} {name} = 0;\n"),
                false => self.added.parameters.push(format!("{type_name} {name}")),
            }
        }
    }

    fn fragment_array(&mut self, name: &str, uses: &Uses) {
        let element = self.element_type(name, uses);
        let is_named_so =
            Words::of(name).has("shared smem shmem sdata sh tile cache s") || is_among(name, "As Bs");
        let is_per_block = uses.by_thread && !uses.by_block && !self.scan.positions("blockIdx").is_empty();
        let (usual, why) = match (uses.is_written, is_named_so, is_per_block) {
            (true, true, _) => ("shared", "it is not declared, and its name is usual for shared memory"),
            (true, _, true) => {
                ("shared", "it is not declared, and every block writes the same elements of it")
            }
            _ => ("global", "it is not declared, and nothing suggests that it is shared"),
        };
        let (key, label) = (format!("{name}.space"), format!("Memory of {name}"));
        if self.draft.guesses.choose(&key, &label, &["global", "shared"], usual, why) == "shared" {
            self.added.shared.push((format!("__shared__ {element} {name}"), uses.subscripts.max(1)));
        } else if uses.subscripts > 1 {
            self.added.parameters.push(format!("{element} {name}{}", extents(uses.subscripts, ARRAY_LENGTH)));
        } else {
            self.added.parameters.push(format!("{element}* {name}"));
        }
    }
}

/// The extents of an array of about `length` elements, with rows of a power of two.
fn extents(subscripts: usize, length: usize) -> String {
    let side = 1 << (length.max(1).ilog2() as usize / subscripts.max(1));
    if subscripts == 1 { format!("[{length}]") } else { format!("[{side}]").repeat(subscripts) }
}

impl Additions {
    fn edits(mut self, text: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        if !self.file.is_empty() {
            edits.push(insert(text.len() - text.trim_start_matches('\u{feff}').len(), self.file));
        }
        for (declaration, subscripts) in &self.shared {
            self.locals +=
                &format!("{declaration}{};\n", extents(*subscripts, SHARED_LENGTH / self.shared.len()));
        }
        for (start, _) in text.match_indices(KERNEL_HEAD) {
            let Some(close) = text[start..].find(") {\n").map(|length| start + length) else { continue };
            if !self.parameters.is_empty() {
                let comma = if text[..close].ends_with('(') { "" } else { ", " };
                edits.push(insert(close, format!("{comma}{}", self.parameters.join(", "))));
            }
            edits.extend((!self.locals.is_empty()).then(|| insert(close + 4, self.locals.clone())));
        }
        edits
    }
}
