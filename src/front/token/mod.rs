//! The tokens that pass from the lexer, through the preprocessor, to the parser.

pub mod literal;
mod name;

use std::borrow::Cow;

pub use name::Name;

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    /// A token from a macro's body spans the macro's use. One from an argument keeps its own span.
    pub span: Span,
    /// It is the first token on its line.
    pub starts_line: bool,
    /// White space or a comment comes before it.
    pub after_space: bool,
    /// It comes from a macro's body, so the text at its span is not its spelling.
    pub from_macro: bool,
    /// It names a macro but was met within that macro's expansion, so it never expands.
    pub inert: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Ident(Name),
    /// Only the preprocessor makes these: to the lexer, a keyword is an identifier.
    Keyword(Keyword),
    Punct(Punct),
    /// As spelled; [`literal::number`] reads it.
    Number(Name),
    /// As spelled, with its quotes; [`literal::character`] reads it.
    Char(Name),
    /// As spelled, with its quotes; [`literal::string`] reads it.
    Str(Name),
    /// `#pragma unroll`. The tokens of its count, if any, follow, and then [`TokenKind::PragmaEnd`].
    PragmaUnroll,
    PragmaEnd,
    /// A character that starts no token, such as a lone quote. The preprocessor reports and drops it.
    Stray(char),
    End,
}

impl Token {
    pub fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, starts_line: false, after_space: false, from_macro: false, inert: false }
    }

    #[inline]
    pub fn is(&self, punct: Punct) -> bool {
        matches!(self.kind, TokenKind::Punct(own) if own == punct)
    }

    #[inline]
    pub fn ident(&self) -> Option<Name> {
        if let TokenKind::Ident(name) = self.kind { Some(name) } else { None }
    }
}

impl TokenKind {
    pub fn spelling(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Ident(text) | Self::Number(text) | Self::Char(text) | Self::Str(text) => text.as_str(),
            Self::Keyword(keyword) => keyword.into(),
            Self::Punct(punct) => punct.as_str(),
            Self::PragmaUnroll => "#pragma unroll",
            Self::Stray(stray) => return stray.to_string().into(),
            Self::PragmaEnd | Self::End => "",
        })
    }
}

/// Words that mean something only in one place, such as `final` and `override`, are identifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Keyword {
    #[strum(to_string = "alignas", serialize = "__align__", serialize = "_Alignas")]
    Alignas,
    #[strum(to_string = "alignof", serialize = "__alignof__", serialize = "__alignof")]
    Alignof,
    #[strum(to_string = "asm", serialize = "__asm__", serialize = "__asm")]
    Asm,
    #[strum(to_string = "__attribute__", serialize = "__declspec")]
    Attribute,
    Auto,
    #[strum(to_string = "bool", serialize = "_Bool")]
    Bool,
    Break,
    Case,
    Catch,
    Char,
    Class,
    #[strum(to_string = "const", serialize = "__const__", serialize = "__const")]
    Const,
    ConstCast,
    #[strum(to_string = "__constant__")]
    Constant,
    #[strum(to_string = "constexpr", serialize = "consteval")]
    Constexpr,
    Continue,
    #[strum(to_string = "decltype", serialize = "__typeof__", serialize = "typeof")]
    Decltype,
    Default,
    Delete,
    #[strum(to_string = "__device__")]
    Device,
    Do,
    Double,
    DynamicCast,
    Else,
    Enum,
    Explicit,
    Extern,
    False,
    Float,
    For,
    #[strum(to_string = "__forceinline__", serialize = "__forceinline")]
    ForceInline,
    Friend,
    #[strum(to_string = "__global__")]
    Global,
    Goto,
    #[strum(to_string = "__host__")]
    Host,
    If,
    #[strum(to_string = "inline", serialize = "__inline__", serialize = "__inline")]
    Inline,
    Int,
    #[strum(to_string = "__launch_bounds__")]
    LaunchBounds,
    Long,
    #[strum(to_string = "__managed__")]
    Managed,
    Mutable,
    Namespace,
    New,
    Noexcept,
    #[strum(to_string = "__noinline__")]
    NoInline,
    Nullptr,
    Operator,
    Private,
    Protected,
    Public,
    Register,
    ReinterpretCast,
    #[strum(to_string = "__restrict__", serialize = "__restrict")]
    Restrict,
    Return,
    #[strum(to_string = "__shared__")]
    Shared,
    Short,
    #[strum(to_string = "signed", serialize = "__signed__")]
    Signed,
    Sizeof,
    Static,
    #[strum(to_string = "static_assert", serialize = "_Static_assert")]
    StaticAssert,
    StaticCast,
    Struct,
    Switch,
    Template,
    This,
    Throw,
    True,
    Try,
    Typedef,
    Typeid,
    Typename,
    Union,
    Unsigned,
    Using,
    Virtual,
    Void,
    #[strum(to_string = "volatile", serialize = "__volatile__")]
    Volatile,
    While,
}

macro_rules! punctuation {
    ($($name:ident $text:literal)*) => {
        /// A launch's `<<<` is `<<` then `<`, and its `>>>` is `>>` then `>`, so `<< <` needs no rule.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, logos::Logos)]
        pub enum Punct {
            $(#[token($text)] $name,)*
        }

        impl Punct {
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }
    };
}

punctuation! {
    LParen "(" RParen ")" LBracket "[" RBracket "]" LBrace "{" RBrace "}"
    Comma "," Semi ";" Colon ":" ColonColon "::" Question "?" Dot "." Ellipsis "..." Arrow "->"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    Shl "<<" Shr ">>" AmpAmp "&&" PipePipe "||" PlusPlus "++" MinusMinus "--"
    Lt "<" Gt ">" Le "<=" Ge ">=" EqEq "==" Ne "!="
    Eq "=" PlusEq "+=" MinusEq "-=" StarEq "*=" SlashEq "/=" PercentEq "%="
    AmpEq "&=" PipeEq "|=" CaretEq "^=" ShlEq "<<=" ShrEq ">>="
    Hash "#" HashHash "##"
}
