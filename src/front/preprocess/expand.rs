//! Expands macros: collects arguments, substitutes them, stringises and pastes.

use super::macros::{Definition, Macro};
use super::{Limited, MAX_MACRO_NESTING, Preprocessor, refuse};
use crate::diagnostic::Diagnostic;
use crate::front::lex;
use crate::front::token::{Name, Punct, Token, TokenKind, literal};
use crate::source::{FileId, Span};

/// One use of a macro.
struct Call<'d> {
    definition: &'d Definition,
    /// From the name to the closing parenthesis.
    span: Span,
    arguments: Vec<Vec<Token>>,
    /// Each argument after its own expansion, once that is needed.
    expanded: Vec<Option<Vec<Token>>>,
}

impl Call<'_> {
    fn token(&self, kind: TokenKind, like: &Token) -> Token {
        Token { kind, span: self.span, from_macro: true, starts_line: false, ..*like }
    }

    fn is_variadic(&self, parameter: usize) -> bool {
        self.definition.variadic && parameter + 1 == self.arguments.len()
    }
}

impl Preprocessor<'_> {
    /// The next token that is no macro.
    #[inline]
    pub(super) fn next_expanded(&mut self) -> Limited<Option<Token>> {
        while let Some(token) = self.next_token()? {
            let found = token
                .ident()
                .filter(|_| !token.inert)
                .and_then(|name| Some((name, self.macros.get(&name)?.clone())));
            match found {
                Some((name, found)) if self.expand(name, &found, token)? => {}
                _ => return Ok(Some(token)),
            }
        }
        Ok(None)
    }

    #[inline]
    fn next_token(&mut self) -> Limited<Option<Token>> {
        if self.floor == Some(self.pending.len()) {
            return Ok(None);
        }
        while self.active.pop_if(|(_, beneath)| *beneath >= self.pending.len()).is_some() {}
        let Some(mut token) = self.pending.pop() else { return self.next_from_files() };
        if let Some(name) = token.ident() {
            token.inert |= self.active.iter().any(|&(active, _)| active == name);
        }
        Ok(Some(token))
    }

    fn parenthesis_follows(&self) -> bool {
        let next = self.pending.last().or_else(|| self.files.last()?.peek());
        self.floor != Some(self.pending.len()) && next.is_some_and(|token| token.is(Punct::LParen))
    }

    /// Expands a list of tokens that nothing follows: an argument, or a directive's line.
    pub(super) fn expand_alone(&mut self, tokens: &[Token]) -> Limited<Vec<Token>> {
        let is_macro = |token: &&Token| token.ident().is_some_and(|name| self.macros.contains_key(&name));
        let Some(first) = tokens.iter().find(is_macro) else { return Ok(tokens.to_vec()) };
        self.check_nesting(first.span)?;
        let (floor, active) = (self.floor.replace(self.pending.len()), self.active.len());
        self.pending.extend(tokens.iter().rev());
        self.argument_depth += 1;
        let mut expanded = Vec::new();
        while let Some(token) = self.next_expanded()? {
            expanded.push(token);
        }
        self.argument_depth -= 1;
        self.active.truncate(active);
        self.floor = floor;
        Ok(expanded)
    }

    fn check_nesting(&self, span: Span) -> Limited<()> {
        if self.active.len() + self.argument_depth >= MAX_MACRO_NESTING {
            return Err(refuse(span, format!("macros nest past the limit of {MAX_MACRO_NESTING} levels")));
        }
        Ok(())
    }

    /// Pushes a macro's expansion. False where it takes arguments and is given none.
    fn expand(&mut self, name: Name, found: &Macro, token: Token) -> Limited<bool> {
        let number = |value: usize| TokenKind::Number(Name::new(&value.to_string()));
        let kind = match found {
            Macro::Defined(definition) => return self.expand_defined(name, definition, token),
            Macro::Pragma => return self.pragma_operator(token),
            Macro::Line => number(self.line_of(token.span)),
            Macro::File => {
                TokenKind::Str(Name::new(&format!("\"{}\"", escape(self.sources.name(token.span.file)))))
            }
            Macro::Counter => {
                self.counter += 1;
                number(self.counter as usize - 1)
            }
        };
        self.charge(16 + kind.spelling().len(), token.span)?;
        self.pending.push(Token { kind, from_macro: true, ..token });
        Ok(true)
    }

    fn expand_defined(&mut self, name: Name, definition: &Definition, token: Token) -> Limited<bool> {
        let mut call = Call { definition, span: token.span, arguments: Vec::new(), expanded: Vec::new() };
        if let Some(parameters) = &definition.parameters {
            if !self.parenthesis_follows() {
                return Ok(false);
            }
            if !self.read_arguments(&mut call, parameters.len())? {
                self.error(
                    token.span,
                    format!("the arguments of the macro `{name}` are never closed by `)`"),
                );
                return Ok(true);
            }
            self.match_arguments(name, &mut call, parameters.len());
        }
        self.check_nesting(call.span)?;
        let mut expansion = self.substitute(&mut call)?;
        if let Some(first) = expansion.first_mut() {
            (first.starts_line, first.after_space) = (token.starts_line, token.after_space);
        }
        self.active.push((name, self.pending.len()));
        self.pending.extend(expansion.iter().rev());
        Ok(true)
    }

    /// Reads from `(` to `)`, and says whether it found the latter.
    fn read_arguments(&mut self, call: &mut Call, parameters: usize) -> Limited<bool> {
        let (mut depth, mut argument) = (0, Vec::new());
        self.next_token()?;
        while let Some(token) = self.next_token()? {
            self.charge(1, call.span)?;
            let takes_commas = call.definition.variadic && call.arguments.len() + 1 == parameters;
            if depth == 0 && (token.is(Punct::RParen) || (token.is(Punct::Comma) && !takes_commas)) {
                call.arguments.push(std::mem::take(&mut argument));
                if token.is(Punct::RParen) {
                    call.span = call.span.to(token.span);
                    return Ok(true);
                }
            } else {
                depth += i32::from(token.is(Punct::LParen)) - i32::from(token.is(Punct::RParen));
                argument.push(token);
            }
        }
        Ok(false)
    }

    /// Leaves one argument for each parameter, reporting a wrong count.
    fn match_arguments(&mut self, name: Name, call: &mut Call, parameters: usize) {
        let given = if parameters == 0 && call.arguments == [[]] { 0 } else { call.arguments.len() };
        let wanted = parameters - usize::from(call.definition.variadic);
        if given != parameters && given != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("the macro `{name}` takes {wanted} argument{plural}, but is given {given}");
            self.report(
                Diagnostic::error("syntax", call.span, message)
                    .hint_at(call.definition.span, "it is defined here"),
            );
        }
        call.arguments.resize(parameters, Vec::new());
        call.expanded.resize(parameters, None);
    }

    fn substitute(&mut self, call: &mut Call) -> Limited<Vec<Token>> {
        let mut body = &call.definition.body[..];
        let mut output: Vec<Token> = Vec::with_capacity(body.len());
        // Where the operand on the left of a `##` starts in the output.
        let mut left = None;
        while !body.is_empty() {
            let (start, operand) = (output.len(), body);
            body = self.push_operand(call, body, left.is_some(), &mut output)?;
            self.charge(weight(&output[start..]) + 1, call.span)?;
            if left.is_some_and(|left| left < start) {
                let is_rest =
                    call.definition.parameter(&operand[0]).is_some_and(|index| call.is_variadic(index));
                self.paste(call, &mut output, start, is_rest)?;
            }
            let pastes = body.first().is_some_and(|next| next.is(Punct::HashHash));
            left = pastes.then(|| left.unwrap_or(start));
            body = &body[usize::from(pastes)..];
        }
        Ok(output)
    }

    /// Pushes what the start of `body` stands for, and returns the rest of the body.
    fn push_operand<'b>(
        &mut self,
        call: &mut Call,
        body: &'b [Token],
        after_paste: bool,
        output: &mut Vec<Token>,
    ) -> Limited<&'b [Token]> {
        let (token, rest) = (&body[0], &body[1..]);
        if token.is(Punct::Hash)
            && let Some(index) = rest.first().and_then(|next| call.definition.parameter(next))
        {
            let text = stringise(&call.arguments[index]);
            self.charge(text.len(), call.span)?;
            output.push(call.token(TokenKind::Str(Name::new(&text)), token));
            return Ok(&rest[1..]);
        }
        if call.definition.variadic && token.ident().is_some_and(|name| name == "__VA_OPT__") {
            return self.push_optional(call, rest, output);
        }
        let Some(index) = call.definition.parameter(token) else {
            output.push(call.token(token.kind, token));
            return Ok(rest);
        };
        let start = output.len();
        if after_paste || rest.first().is_some_and(|next| next.is(Punct::HashHash)) {
            output.extend(&call.arguments[index]);
        } else {
            if call.expanded[index].is_none() {
                call.expanded[index] = Some(self.expand_alone(&call.arguments[index])?);
            }
            output.extend(call.expanded[index].iter().flatten());
        }
        if let Some(first) = output.get_mut(start) {
            first.after_space = token.after_space;
        }
        Ok(rest)
    }

    /// Handles the parentheses after `__VA_OPT__`.
    fn push_optional<'b>(
        &mut self,
        call: &mut Call,
        body: &'b [Token],
        output: &mut Vec<Token>,
    ) -> Limited<&'b [Token]> {
        let mut depth = 0;
        let close = body.iter().position(|token| {
            depth += i32::from(token.is(Punct::LParen)) - i32::from(token.is(Punct::RParen));
            depth <= 0
        });
        let Some(close) = close.filter(|&close| close > 0) else { return Ok(body) };
        self.charge(close, call.span)?;
        self.check_nesting(call.span)?;
        self.argument_depth += 1;
        let mut inside = &body[1..close];
        while !inside.is_empty() && call.arguments.last().is_some_and(|rest| !rest.is_empty()) {
            let start = output.len();
            inside = self.push_operand(call, inside, false, output)?;
            self.charge(weight(&output[start..]), call.span)?;
        }
        self.argument_depth -= 1;
        Ok(&body[close + 1..])
    }

    /// Joins the tokens on either side of `at`. Two that make no token stay apart, as in MSVC.
    fn paste(&mut self, call: &Call, output: &mut Vec<Token>, at: usize, right_is_rest: bool) -> Limited<()> {
        let left = output[at - 1];
        match output.get(at) {
            // GNU's `, ## __VA_ARGS__` drops the comma where no arguments follow.
            None if right_is_rest && left.is(Punct::Comma) => output.truncate(at - 1),
            None => {}
            Some(right) => {
                self.charge(left.kind.spelling().len() + right.kind.spelling().len(), call.span)?;
                if let Some(kind) = lex::join(left.kind, right.kind) {
                    output[at - 1] = Token { inert: false, ..call.token(kind, &left) };
                    output.remove(at);
                }
            }
        }
        Ok(())
    }

    fn pragma_operator(&mut self, operator: Token) -> Limited<bool> {
        if !self.parenthesis_follows() {
            return Ok(false);
        }
        let definition =
            Definition { parameters: None, variadic: true, body: Vec::new(), span: operator.span };
        let mut call = Call {
            definition: &definition,
            span: operator.span,
            arguments: Vec::new(),
            expanded: Vec::new(),
        };
        self.read_arguments(&mut call, 1)?;
        let argument = self.expand_alone(&call.arguments.concat())?;
        let [Token { kind: TokenKind::Str(spelling), .. }] = argument[..] else {
            self.error(call.span, "`_Pragma` takes one string");
            return Ok(true);
        };
        self.charge(spelling.as_str().len(), call.span)?;
        let text = literal::string(spelling.as_str()).unwrap_or_default();
        let line = lex::tokens(&String::from_utf8_lossy(&text), FileId::LIBRARY);
        let line: Vec<_> = line.iter().map(|token| call.token(token.kind, token)).collect();
        self.pragma(&line, call.span);
        Ok(true)
    }

    /// The line in the user's own text, before any repair.
    fn line_of(&mut self, span: Span) -> usize {
        let sources = self.sources;
        let known = self.line_starts.iter().position(|(file, _)| *file == span.file).unwrap_or_else(|| {
            let text = if span.file == FileId::MAIN { sources.original() } else { sources.text(span.file) };
            self.line_starts.push((span.file, text.match_indices('\n').map(|(end, _)| end + 1).collect()));
            self.line_starts.len() - 1
        });
        let offset = sources.original_range(span).map_or(0, |range| range.start);
        self.line_starts[known].1.partition_point(|&start| start <= offset) + 1
    }
}

/// What tokens count for against the limit. A long one counts as many, since each copy is read again.
fn weight(tokens: &[Token]) -> usize {
    let length = |token: &Token| match token.kind {
        TokenKind::Ident(text) | TokenKind::Number(text) | TokenKind::Str(text) => text.as_str().len(),
        _ => 0,
    };
    tokens.iter().map(|token| 1 + length(token) / 32).sum()
}

/// The tokens as they were written, with one space wherever there was any.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.after_space && !text.is_empty() {
            text.push(' ');
        }
        text += &token.kind.spelling();
    }
    text
}

fn stringise(tokens: &[Token]) -> String {
    format!("\"{}\"", escape(&spell(tokens)))
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
