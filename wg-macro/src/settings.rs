//! The settings of a macro call, such as `allow(...)` and `weights = "..."`.

use proc_macro::{Delimiter, TokenTree};
use proc_macro2::Span;
use syn::spanned::Spanned;
use wg_core::Options;
use wg_core::compiler::{Code, Message, Setting, check_allowable, expectable, is_target_file};

use crate::input::{flatten, is_punct, split_commas};
use crate::messages::{Errors, Spans};
use crate::path::PathArgument;
use crate::skip::Skips;
use crate::tokens::Tokens;

#[derive(Default)]
pub(crate) struct Settings {
    unchecked: Option<Span>,
    allowed: Vec<Code>,
    expected: Vec<(Code, Span)>,
    targets: Vec<PathArgument>,
    weights: Option<PathArgument>,
    embed: Option<Span>,
    pub model: Option<Span>,
    pub sets: Vec<Set>,
    pub runner: Option<syn::Path>,
    pub skips: Skips,
}

/// `NAME = value` in `set(...)`.
pub(crate) struct Set {
    pub name: Tokens,
    pub value: Tokens,
    spans: Spans,
}

impl Settings {
    /// The settings that Rust has no attribute for.
    pub(crate) const OWN_NAMES: [&str; 8] =
        ["unchecked", "set", "target", "weights", "embed", "model", "runner", "skip"];

    /// Reads settings that are separated by commas.
    pub(crate) fn read(&mut self, tokens: &[TokenTree]) -> Result<(), Errors> {
        split_commas(tokens).try_for_each(|setting| self.read_one(&setting[0], &setting[1..]))
    }

    fn read_one(&mut self, name: &TokenTree, rest: &[TokenTree]) -> Result<(), Errors> {
        let span = Span::from(name.span());
        match (name.to_string().as_str(), Argument::of(rest)) {
            ("unchecked", Argument::None) => self.unchecked = Some(span),
            ("embed", Argument::None) => self.embed = Some(span),
            ("model", Argument::None) => self.model = Some(span),
            (word @ ("unchecked" | "embed" | "model"), _) => {
                return Err(invalid(span, &format!("`{word}` takes no value")));
            }
            (word @ ("allow" | "expect"), Argument::List(list)) if !list.is_empty() => {
                for item in split_commas(&flatten(list)).filter(|item| !is_reason(item)) {
                    self.add_code(word, item)?;
                }
            }
            (word @ ("allow" | "expect"), _) => {
                return Err(invalid(span, &format!("`{word}` needs codes in parentheses")));
            }
            ("set", Argument::List(list)) => {
                split_commas(&Vec::from_iter(list)).try_for_each(|item| self.add_set(item))?;
            }
            ("set", _) => return Err(invalid(span, "`set` needs `NAME = value` in parentheses")),
            ("target", Argument::Value(value)) if !matches!(value, [TokenTree::Ident(_)]) => {
                let target = whole_path(value)?;
                if self.targets.iter().all(|known| known.text != target.text) {
                    self.targets.push(target);
                }
            }
            ("target", _) => {
                return Err(invalid(span, "`target` needs a name or a path, in quotes"));
            }
            ("weights", _) if self.weights.is_some() => {
                return Err(invalid(span, "`weights` is set twice"));
            }
            ("weights", Argument::Value(value)) => self.weights = Some(whole_path(value)?),
            ("weights", _) => return Err(invalid(span, "`weights` needs a path")),
            ("runner", _) if self.runner.is_some() => {
                return Err(invalid(span, "`runner` is set twice"));
            }
            ("runner", argument) => {
                let path =
                    if let Argument::List(list) = argument { syn::parse(list).ok() } else { None };
                let problem =
                    "`runner` needs the path of a function, as in `runner(wg_rustnn::run)`";
                self.runner = Some(path.ok_or_else(|| invalid(span, problem))?);
            }
            ("skip", Argument::List(list)) if !list.is_empty() => {
                for item in split_commas(&flatten(list)) {
                    let problem = "`skip` takes patterns in quotes, or `unsupported`";
                    self.skips.add(item).ok_or_else(|| invalid(item, problem))?;
                }
            }
            ("skip", _) => {
                return Err(invalid(span, "`skip` needs patterns, as in `skip(\"lstm*\")`"));
            }
            // A `///` comment before the graph.
            ("doc", Argument::Value(_)) => {}
            _ => return Err(invalid(span, "unknown setting")),
        }
        Ok(())
    }

    /// Reads one item of the setting `allow` or `expect`.
    pub(crate) fn add_code(&mut self, setting: &str, item: &[TokenTree]) -> Result<(), Errors> {
        let [TokenTree::Ident(code)] = item else {
            return Err(invalid(item, "expected a code, such as `unknown_op`"));
        };
        let (word, refuse) = (code.to_string(), |why: Box<_>| Errors::about(item, &why));
        if setting == "expect" {
            self.expected.push((expectable(&word).map_err(refuse)?, code.span().into()));
        } else {
            self.allowed.push(check_allowable(&word).map_err(refuse)?);
        }
        Ok(())
    }

    fn add_set(&mut self, item: &[TokenTree]) -> Result<(), Errors> {
        // A fragment of `macro_rules!` may hold the whole item, or be one operand of its value.
        let item = match item {
            [_] => &flatten(item.iter().cloned().collect())[..],
            _ => item,
        };
        let equals = item.iter().position(|tree| is_punct(tree, '='));
        let Some(equals) = equals.filter(|&at| at > 0 && at + 1 < item.len()) else {
            return Err(invalid(item, "expected `NAME = value`"));
        };
        let name = Tokens::new(item[..equals].to_vec())?;
        if self.sets.iter().any(|set| set.name.text == name.text) {
            return Err(invalid(item, &format!("`{}` is set twice", name.text)));
        }
        let value = Tokens::new(item[equals + 1..].to_vec())?;
        self.sets.push(Set { name, value, spans: item.into() });
        Ok(())
    }

    pub(crate) fn expected(&self) -> Vec<Code> {
        self.expected.iter().map(|(code, _)| *code).collect()
    }

    pub(crate) fn allows(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    /// For the macros that give an expression, and no module to put tests in.
    pub(crate) fn refuse_runner(&self) -> Result<(), Errors> {
        let (span, summary) = match (&self.runner, self.skips.span(), self.model) {
            (Some(path), ..) => (path.span(), "only `wg_module!` has a `runner`"),
            (None, Some(span), _) => (span, "only `wg_module!` has tests to `skip`"),
            (None, None, Some(span)) => {
                (span, "only `wg_module!` has a place for the types of a `model`")
            }
            (None, None, None) => return Ok(()),
        };
        Err(Errors::about(span, &Message::new(Code::InvalidSetting, summary)))
    }

    pub(crate) fn is_unchecked(&self) -> bool {
        self.unchecked.is_some()
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathArgument> {
        self.weights.iter().chain(&self.targets)
    }

    pub(crate) fn targets(&self) -> Vec<&str> {
        self.targets.iter().map(|target| target.text.as_str()).collect()
    }

    pub(crate) fn name_a_file(&self) -> bool {
        self.weights.is_some() || self.targets.iter().any(|target| is_target_file(&target.text))
    }

    pub(crate) fn spans_of(&self, setting: Setting) -> Spans {
        let spans = match setting {
            Setting::Weights => {
                self.weights.as_ref().map(|path| path.spans).or(self.embed.map(Spans::from))
            }
            Setting::SkipUnsupported => self.skips.unsupported.map(Spans::from),
            Setting::Runner => self.runner.as_ref().map(|path| path.span().into()),
            Setting::Skip(index) => {
                self.skips.patterns.get(index).map(|pattern| pattern.span.into())
            }
            Setting::Target(index) => self.targets.get(index).map(|target| target.spans),
            Setting::Set(index) => self.sets.get(index).map(|set| set.spans),
            Setting::Expect(index) => self.expected.get(index).map(|(_, span)| (*span).into()),
        };
        spans.unwrap_or_else(|| Span::call_site().into())
    }

    pub(crate) fn options(&self) -> Result<Options, Errors> {
        self.check_agreement()?;
        let mut options =
            self.allowed.iter().fold(Options::new(), |all, code| all.allow(code.word()));
        options =
            self.sets.iter().fold(options, |all, set| all.set(&set.name.text, &set.value.text));
        if let Some(path) = &self.weights {
            options = options.weights(&path.text);
        }
        Ok(if self.embed.is_some() { options.embed() } else { options })
    }

    /// Refuses a setting that another would silently undo.
    pub(crate) fn check_agreement(&self) -> Result<(), Errors> {
        let refuse =
            |span, summary| Err(Errors::about(span, &Message::new(Code::InvalidSetting, summary)));
        if let Some(pattern) = self.skips.patterns.first().filter(|_| self.runner.is_none()) {
            return refuse(pattern.span, "without a `runner`, there is no `#[test]` to `skip`");
        }
        let is_checked = self.unchecked.is_none() && self.expected.is_empty();
        if let Some(span) = self.model.filter(|_| !is_checked) {
            return refuse(span, "a graph that need not be valid cannot be a `model`");
        }
        let (span, summary) = match (self.unchecked, self.embed) {
            _ if self.runner.is_some() && !is_checked => (
                self.spans_of(Setting::Runner).first,
                "an invalid graph has no tests for `runner` to run",
            ),
            (_, Some(span)) if !self.expected.is_empty() => {
                (span, "`expect` keeps the graph as it is written, so it cannot `embed`")
            }
            (Some(span), _) if self.expected.is_empty() && self.weights.is_some() => {
                (span, "`unchecked` would skip the check that `weights` asks for")
            }
            (Some(span), _) if self.expected.is_empty() && !self.targets.is_empty() => {
                (span, "`unchecked` would skip the check that `target` asks for")
            }
            _ => return Ok(()),
        };
        refuse(span, summary)
    }
}

/// What follows a setting's name.
enum Argument<'a> {
    None,
    /// `(...)`
    List(proc_macro::TokenStream),
    /// `= ...`
    Value(&'a [TokenTree]),
    Other,
}

impl<'a> Argument<'a> {
    fn of(tokens: &'a [TokenTree]) -> Self {
        match tokens {
            [] => Self::None,
            [TokenTree::Group(list)] if list.delimiter() == Delimiter::Parenthesis => {
                Self::List(list.stream())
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

fn whole_path(value: &[TokenTree]) -> Result<PathArgument, Errors> {
    match PathArgument::read(value)? {
        (path, []) => Ok(path),
        (_, [next, ..]) => Err(invalid(next.span(), "expected `,` after the path")),
    }
}

fn invalid(spans: impl Into<Spans>, problem: &str) -> Errors {
    let message = Message::new(Code::InvalidSetting, problem).advise(
        "the settings are `unchecked`, `allow(code)`, `expect(code)`, `set(NAME = value)`, \
         `target = \"name\"`, `weights = \"path\"`, `embed`, `model`, `runner(path)` and `skip(\"pattern\")`",
    );
    Errors::about(spans, &message)
}
