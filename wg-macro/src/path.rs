//! A path in a macro call: a string, or `concat!`, `env!` and `stringify!` as Rust reads them.

use proc_macro::{Delimiter, Group, TokenTree};
use syn::Lit;
use wg_core::compiler::{Code, Message, quote};

use crate::input::{flatten, is_punct, split_commas, stream_of};
use crate::messages::{Errors, Spans};
use crate::tokens::string_literal;

#[derive(Clone)]
pub(crate) struct PathArgument {
    pub text: String,
    pub spans: Spans,
    /// The environment variables that it was made from.
    pub variables: Vec<String>,
}

impl PathArgument {
    /// Reads the path that `tokens` start with, and returns what follows it.
    pub(crate) fn read(tokens: &[TokenTree]) -> Result<(Self, &[TokenTree]), Errors> {
        let rest = match (tokens, macro_call(tokens)) {
            ([TokenTree::Literal(literal), rest @ ..], _) if string_literal(literal).is_some() => {
                rest
            }
            (_, Some((_, _, rest))) => rest,
            _ => return Err(not_a_path(tokens)),
        };
        let own = &tokens[..tokens.len() - rest.len()];
        let mut path = Self { text: String::new(), spans: own.into(), variables: Vec::new() };
        // A stack of its own, since rustc allows nesting far deeper than recursion would.
        let mut parts = vec![own.to_vec()];
        while let Some(part) = parts.pop() {
            match macro_call(&part) {
                Some((name, arguments, [])) => {
                    let inside = flatten(arguments.stream());
                    match name.as_str() {
                        "concat" => parts.extend(split_commas(&inside).rev().map(<[_]>::to_vec)),
                        "env" => path.push_variable(&inside, part[..].into())?,
                        "stringify" => path.text += &arguments.stream().to_string(),
                        _ => return Err(not_a_path(&part)),
                    }
                }
                _ => path.text += &literal_text(&part).ok_or_else(|| not_a_path(&part))?,
            }
        }
        Ok((path, rest))
    }

    fn push_variable(&mut self, arguments: &[TokenTree], spans: Spans) -> Result<(), Errors> {
        let string = |argument: &[TokenTree]| match argument {
            [TokenTree::Literal(literal)] => string_literal(literal).map(|string| string.value()),
            _ => None,
        };
        let strings: Option<Vec<_>> = split_commas(arguments).map(string).collect();
        let Some([name, advice @ ..]) = strings.as_deref().filter(|all| all.len() <= 2) else {
            let message = Message::new(Code::Syntax, "`env!` takes a variable's name in quotes");
            return Err(Errors::about(spans, &message));
        };
        self.text += &std::env::var(name).map_err(|cause| {
            let message = Message::new(Code::UnreadableFile, format!("{}: {cause}", quote(name)));
            let message = match advice {
                [advice] => message.advise(advice),
                _ if name == "OUT_DIR" => message.advise("only a package with a `build.rs` has it"),
                _ => message,
            };
            Errors::about(spans, &message)
        })?;
        self.variables.push(name.clone());
        Ok(())
    }
}

/// The last word of a macro's path, such as `::core::env`, its arguments, and what follows them.
pub(crate) fn macro_call(tokens: &[TokenTree]) -> Option<(String, &Group, &[TokenTree])> {
    let is_in_path = |tree: &&_| matches!(tree, TokenTree::Ident(_)) || is_punct(tree, ':');
    let last = tokens.iter().take_while(is_in_path).count().checked_sub(1)?;
    match &tokens[last..] {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), rest @ ..]
            if is_punct(bang, '!') && arguments.delimiter() != Delimiter::None =>
        {
            Some((name.to_string(), arguments, rest))
        }
        _ => None,
    }
}

/// What `concat!` makes of a literal.
fn literal_text(tokens: &[TokenTree]) -> Option<String> {
    Some(match syn::parse2(stream_of(tokens.to_vec())).ok()? {
        Lit::Str(string) => string.value(),
        Lit::Char(character) => character.value().into(),
        Lit::Int(integer) => integer.base10_digits().into(),
        Lit::Float(float) => float.base10_digits().into(),
        Lit::Bool(flag) => flag.value.to_string(),
        _ => return None,
    })
}

fn not_a_path(tokens: &[TokenTree]) -> Errors {
    let message = Message::new(Code::Syntax, "expected a path in quotes")
        .advise("it is a string, or `concat!` and `env!`, from the folder with `Cargo.toml`");
    Errors::about(split_commas(tokens).next().unwrap_or_default(), &message)
}
