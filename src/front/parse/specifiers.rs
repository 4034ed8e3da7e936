//! The words at the start of a declaration: its base type, storage, CUDA qualifiers and attributes.

use super::path::Expect;
use super::scopes::Known;
use super::*;

/// What the declarators of one declaration share.
#[derive(Default)]
pub struct Start {
    pub specifiers: Specifiers,
    /// Absent before a constructor, a destructor or a conversion function.
    pub ty: Option<Type>,
    /// The parser's scope for the members of that type.
    pub scope: Option<usize>,
    /// A class or an enumeration that is declared among the specifiers.
    pub tag: Option<Item>,
}

/// Counts the words of a type such as `unsigned long long int`.
#[derive(Default)]
struct Words {
    base: Option<Keyword>,
    sign: Option<Keyword>,
    longs: u8,
    is_short: bool,
}

impl Words {
    fn add(&mut self, keyword: Keyword) {
        match keyword {
            Keyword::Signed | Keyword::Unsigned => self.sign = Some(keyword),
            Keyword::Long => self.longs = self.longs.saturating_add(1),
            Keyword::Short => self.is_short = true,
            _ => self.base = Some(keyword),
        }
    }

    fn builtin(&self) -> Option<Builtin> {
        let pick = |signed, unsigned| if self.sign == Some(Keyword::Unsigned) { unsigned } else { signed };
        Some(match self.base {
            Some(Keyword::Void) => Builtin::Void,
            Some(Keyword::Bool) => Builtin::Bool,
            Some(Keyword::Float) => Builtin::Float,
            Some(Keyword::Double) => Builtin::Double,
            Some(Keyword::Char) if self.sign.is_none() => Builtin::Char,
            Some(Keyword::Char) => pick(Builtin::SignedChar, Builtin::UnsignedChar),
            _ if self.is_short => pick(Builtin::Short, Builtin::UnsignedShort),
            _ if self.longs == 1 => pick(Builtin::Long, Builtin::UnsignedLong),
            _ if self.longs > 1 => pick(Builtin::LongLong, Builtin::UnsignedLongLong),
            None if self.sign.is_none() => return None,
            _ => pick(Builtin::Int, Builtin::Unsigned),
        })
    }
}

pub fn is_type_word(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, Void | Bool | Char | Short | Int | Long | Signed | Unsigned | Float | Double)
}

pub fn is_qualifier(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Const | Keyword::Volatile | Keyword::Restrict)
}

/// A word that says something of the thing declared, rather than of its type.
fn is_property(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword, Static | Extern | Inline | Constexpr | Typedef | Register | Mutable | Friend | Virtual)
        || matches!(keyword, Explicit | Global | Device | Host | Shared | Constant | Managed)
        || matches!(keyword, ForceInline | NoInline)
}

fn is_attribute(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Attribute | Keyword::Alignas | Keyword::LaunchBounds)
}

fn starts_type(keyword: Keyword) -> bool {
    use Keyword::*;
    is_type_word(keyword)
        || is_qualifier(keyword)
        || matches!(keyword, Struct | Class | Union | Enum | Typename | Decltype | Auto)
}

pub fn starts_declaration(keyword: Keyword) -> bool {
    starts_type(keyword) || is_property(keyword) || is_attribute(keyword)
}

impl Parser {
    /// Whether a type that is known starts here.
    pub(super) fn starts_type(&mut self) -> bool {
        match self.kind() {
            TokenKind::Keyword(keyword) => starts_type(keyword),
            _ => {
                self.starts_path()
                    && self.peek_path().is_some_and(|(known, _)| known.is_some_and(Known::is_type))
            }
        }
    }

    /// `specifiers = {qualifier | property | attribute | type-word | class | enum | type-path}`
    pub(super) fn specifiers(&mut self, place: Place) -> Parsed<Start> {
        let (mut start, mut words, mut kind) = (Start::default(), Words::default(), None);
        let mut span: Option<Span> = None;
        loop {
            self.attributes(&mut start.specifiers)?;
            let first = self.span();
            let has_type = kind.is_some() || words.builtin().is_some();
            match self.kind() {
                TokenKind::Keyword(keyword) if is_qualifier(keyword) => {
                    start.specifiers.add(keyword);
                    self.bump();
                }
                TokenKind::Keyword(keyword) if is_type_word(keyword) && kind.is_none() => {
                    words.add(keyword);
                    self.bump();
                }
                TokenKind::Ident(name)
                    if matches!(name.as_str(), "__int128" | "__int128_t" | "__uint128_t") =>
                {
                    kind = Some(TypeKind::Unsupported("a 128-bit integer"));
                    self.bump();
                }
                TokenKind::Ident(name)
                    if matches!(place, Place::Namespace | Place::Class)
                        && self.is_missing_macro(name, has_type) =>
                {
                    let is_kernel = name.as_str().contains("GLOBAL") || name.as_str().contains("KERNEL");
                    for keyword in
                        if is_kernel { &[Keyword::Global][..] } else { &[Keyword::Host, Keyword::Device] }
                    {
                        start.specifiers.add(*keyword);
                    }
                    self.bump();
                    continue;
                }
                _ if has_type => break,
                _ => match self.named_type(place, &mut start)? {
                    None => break,
                    found => kind = found,
                },
            }
            span = Some(self.since(span.unwrap_or(first)));
            if start.tag.is_some() && self.lacks_semicolon_after_tag(&start.specifiers) {
                break;
            }
        }
        let has = |keyword| start.specifiers.has(keyword);
        start.ty = kind.or(words.builtin().map(TypeKind::Builtin)).zip(span).map(|(kind, span)| Type {
            is_const: has(Keyword::Const),
            is_volatile: has(Keyword::Volatile),
            is_restrict: has(Keyword::Restrict),
            ..Type::new(kind, span)
        });
        Ok(start)
    }

    /// Whether a name is like `HOST_DEVICE` from a missing header, where only a qualifier could stand.
    fn is_missing_macro(&mut self, name: Name, has_type: bool) -> bool {
        let text = name.as_str();
        let says_space = ["DEVICE", "HOST", "INLINE", "GLOBAL", "KERNEL", "CUDA", "FUNC", "API", "EXPORT"]
            .iter()
            .any(|word| text.contains(word));
        if !says_space || text.contains(char::is_lowercase) || self.scopes.lookup(name).is_some() {
            return false;
        }
        self.at += 1;
        let is_before_rest = match self.kind() {
            TokenKind::Keyword(keyword) => {
                starts_declaration(keyword) && !is_qualifier(keyword)
                    || keyword == Keyword::Const && !has_type
            }
            TokenKind::Ident(_) => {
                has_type
                    || self.starts_type()
                    || !self.is_at(1, Punct::LParen) && self.starts_named_declaration()
            }
            _ => false,
        };
        self.at -= 1;
        is_before_rest
    }

    /// Whether the next line, after a class's `}`, starts a declaration of its own.
    pub(super) fn lacks_semicolon_after_tag(&mut self, specifiers: &Specifiers) -> bool {
        let starts = match self.kind() {
            TokenKind::Keyword(keyword) => !is_attribute(keyword),
            _ => !specifiers.has(Keyword::Typedef) && self.starts_type(),
        };
        starts && self.token().starts_line
    }

    fn named_type(&mut self, place: Place, start: &mut Start) -> Parsed<Option<TypeKind>> {
        Ok(Some(match self.kind() {
            TokenKind::Keyword(Keyword::Struct | Keyword::Class | Keyword::Union) => self.class(start)?,
            TokenKind::Keyword(Keyword::Enum) => self.enumeration(start)?,
            TokenKind::Keyword(Keyword::Decltype) => self.decltype()?,
            TokenKind::Keyword(Keyword::Auto) => self.auto(place),
            TokenKind::Keyword(Keyword::Typename) => {
                self.bump();
                if self.is_keyword(Keyword::Decltype) {
                    self.decltype()?
                } else {
                    TypeKind::Named(self.path(Expect::Type)?.0)
                }
            }
            TokenKind::Ident(_) | TokenKind::Punct(Punct::ColonColon) => {
                let mark = self.mark();
                let (path, known) = self.path(Expect::Type)?;
                if self.names_special_member(&path, place) {
                    self.rewind(mark);
                    return Ok(None);
                }
                if place != Place::Namespace && known.is_some_and(|known| known.meaning == Meaning::Value) {
                    self.rewind(mark);
                    return Err(self.expected("a type"));
                }
                start.scope = known.and_then(|known| known.scope);
                TypeKind::Named(path)
            }
            _ => return Ok(None),
        }))
    }

    /// Whether a path just read names a function that is declared without a result type.
    fn names_special_member(&self, path: &Path, place: Place) -> bool {
        let name = path.name();
        let class = path.qualifiers.last().map(|segment| segment.ident.name);
        let is_constructor = match place {
            Place::Class => class.or(self.class_name) == Some(name),
            Place::Namespace => class == Some(name) || name == "main",
            _ => return false,
        };
        name == "~"
            || name == "operator"
            || is_constructor && self.is(Punct::LParen) && !self.is_at(1, Punct::Star)
    }

    /// An `auto` parameter stands for a template parameter.
    fn auto(&mut self, place: Place) -> TypeKind {
        let span = self.bump();
        if place != Place::Param {
            return TypeKind::Auto;
        }
        let ident = Ident { name: Name::new(&format!("auto:{}", self.at)), span };
        self.invented.push(TemplateParam { ident, ty: None, is_pack: false, default: None });
        TypeKind::Named(Path::single(ident))
    }

    /// `decltype = "decltype" "(" ("auto" | expression) ")" ["::" path]`
    pub(super) fn decltype(&mut self) -> Parsed<TypeKind> {
        let start = self.bump();
        let kind = self.parenthesised(|parser| {
            if parser.eat_keyword(Keyword::Auto) {
                Ok(TypeKind::DecltypeAuto)
            } else {
                parser.expression().map(TypeKind::Decltype)
            }
        })?;
        let span = self.since(start);
        if !self.eat(Punct::ColonColon) {
            return Ok(kind);
        }
        Ok(TypeKind::Named(self.path_from(Root::Type(Type::new(kind, span)), start, Expect::Anything)?.0))
    }

    /// Reads any properties and attributes.
    pub(super) fn attributes(&mut self, specifiers: &mut Specifiers) -> Parsed<()> {
        loop {
            match self.kind() {
                TokenKind::Keyword(keyword) if is_property(keyword) => {
                    specifiers.add(keyword);
                    self.bump();
                    self.eat_if(keyword == Keyword::Extern && matches!(self.kind(), TokenKind::Str(_)));
                }
                _ if self.attribute(specifiers)? => {}
                _ => return Ok(()),
            }
        }
    }

    /// Reads one attribute, if there is one.
    pub(super) fn attribute(&mut self, specifiers: &mut Specifiers) -> Parsed<bool> {
        match self.kind() {
            TokenKind::Keyword(Keyword::Alignas) => {
                self.bump();
                specifiers.alignments.push(Rc::new(self.parenthesised(Self::argument)?));
            }
            TokenKind::Keyword(Keyword::LaunchBounds) => {
                self.bump();
                specifiers.max_threads = self.call_arguments()?.into_iter().next().map(Rc::new);
            }
            TokenKind::Keyword(Keyword::Attribute) => {
                self.bump();
                self.attribute_list(specifiers)?;
            }
            TokenKind::Punct(Punct::LBracket) if self.is_at(1, Punct::LBracket) => {
                self.attribute_list(specifiers)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Picks the attributes that matter out of a pair of brackets.
    fn attribute_list(&mut self, specifiers: &mut Specifiers) -> Parsed<()> {
        let end = self.group_end()?;
        while self.at < end {
            let word = self.kind().spelling();
            self.bump();
            match (word.trim_matches('_'), self.kind_at(1)) {
                ("aligned" | "align", _) if self.is(Punct::LParen) => {
                    specifiers.alignments.push(Rc::new(self.parenthesised(Self::argument)?));
                }
                ("packed", _) => specifiers.is_packed = true,
                ("noinline", _) => specifiers.add(Keyword::NoInline),
                ("always_inline", _) => specifiers.add(Keyword::ForceInline),
                ("intrinsic", TokenKind::Str(text)) if self.span().is_library() => {
                    specifiers.intrinsic = Some(Name::new(text.as_str().trim_matches('"')));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
