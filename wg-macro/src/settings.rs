//! The settings of a macro call, such as `allow(...)` and `weights = "..."`.

use proc_macro::{Delimiter, TokenTree};
use proc_macro2::Span;
use wg_core::Options;
use wg_core::compiler::check_allowable;

use crate::input::{flatten, is_punct, split_commas};
use crate::messages::Errors;
use crate::path::PathArgument;

#[derive(Default)]
pub(crate) struct Settings {
    unchecked: Option<Span>,
    allowed: Vec<proc_macro::Ident>,
    weights: Option<PathArgument>,
    embed: Option<Span>,
}

impl Settings {
    /// The settings that Rust has no attribute for.
    pub(crate) const OWN_NAMES: [&str; 3] = ["unchecked", "weights", "embed"];

    /// Reads settings that are separated by commas.
    pub(crate) fn read(&mut self, tokens: &[TokenTree]) -> Result<(), Errors> {
        split_commas(tokens).try_for_each(|setting| self.read_one(&setting[0], &setting[1..]))
    }

    fn read_one(&mut self, name: &TokenTree, rest: &[TokenTree]) -> Result<(), Errors> {
        let span = name.span().into();
        match (name.to_string().as_str(), Argument::of(rest)) {
            ("unchecked", Argument::None) => self.unchecked = Some(span),
            ("embed", Argument::None) => self.embed = Some(span),
            (word @ ("unchecked" | "embed"), _) => {
                return Err(invalid(span, &format!("`{word}` takes no value")));
            }
            ("allow", Argument::List(list)) => {
                for item in split_commas(&list).filter(|item| !is_reason(item)) {
                    self.allow(item)?;
                }
            }
            ("allow", _) => return Err(invalid(span, "`allow` needs codes in parentheses")),
            ("weights", _) if self.weights.is_some() => {
                return Err(invalid(span, "`weights` is set twice"));
            }
            ("weights", Argument::Value(value)) => self.weights = Some(whole_path(value)?),
            ("weights", _) => return Err(invalid(span, "`weights` needs a path")),
            // A `///` comment before the graph.
            ("doc", Argument::Value(_)) => {}
            _ => return Err(invalid(span, "unknown setting")),
        }
        Ok(())
    }

    /// Reads one item of `allow(...)`.
    pub(crate) fn allow(&mut self, item: &[TokenTree]) -> Result<(), Errors> {
        self.allowed.push(code(item)?);
        Ok(())
    }

    pub(crate) fn is_unchecked(&self) -> bool {
        self.unchecked.is_some()
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathArgument> {
        self.weights.iter()
    }

    /// Where to point when the weights cannot be used.
    pub(crate) fn weights_span(&self) -> Span {
        let path = self.weights.as_ref().map(|path| path.spans.0);
        path.or(self.embed).unwrap_or_else(Span::call_site)
    }

    pub(crate) fn options(&self) -> Result<Options, Errors> {
        let mut options = Options::new();
        for code in &self.allowed {
            let word = code.to_string();
            check_allowable(&word)
                .map_err(|message| Errors::about(code.span().into(), &message))?;
            options = options.allow(&word);
        }
        if let Some(path) = &self.weights {
            if let Some(span) = self.unchecked {
                let text =
                    "`unchecked` would skip the check that `weights` asks for [invalid_setting]";
                return Err(Errors::at(span, text));
            }
            options = options.weights(&path.text);
        }
        Ok(if self.embed.is_some() { options.embed() } else { options })
    }
}

/// What follows a setting's name.
enum Argument<'a> {
    None,
    /// `(...)`
    List(Vec<TokenTree>),
    /// `= ...`
    Value(&'a [TokenTree]),
    Other,
}

impl<'a> Argument<'a> {
    fn of(tokens: &'a [TokenTree]) -> Self {
        match tokens {
            [] => Self::None,
            [TokenTree::Group(list)] if list.delimiter() == Delimiter::Parenthesis => {
                Self::List(flatten(list.stream()))
            }
            [equals, value @ ..] if is_punct(equals, '=') && !value.is_empty() => {
                Self::Value(value)
            }
            _ => Self::Other,
        }
    }
}

/// `reason = "..."`, which Rust takes in a list of lints.
pub(crate) fn is_reason(item: &[TokenTree]) -> bool {
    matches!(item, [name, equals, _] if name.to_string() == "reason" && is_punct(equals, '='))
}

fn code(item: &[TokenTree]) -> Result<proc_macro::Ident, Errors> {
    match item {
        [TokenTree::Ident(code)] => Ok(code.clone()),
        _ => Err(invalid(item[0].span().into(), "expected a code, such as `unknown_op`")),
    }
}

fn whole_path(value: &[TokenTree]) -> Result<PathArgument, Errors> {
    match PathArgument::read(value)? {
        (path, []) => Ok(path),
        (_, [next, ..]) => Err(invalid(next.span().into(), "expected `,` after the path")),
    }
}

fn invalid(span: Span, problem: &str) -> Errors {
    let text = format!(
        "{problem} [invalid_setting]\n\
         help: the settings are `unchecked`, `allow(code)`, `weights = \"path\"` and `embed`"
    );
    Errors::at(span, &text)
}
