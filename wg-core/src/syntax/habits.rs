//! Recognizes what Rust or Python would take, and says what to write instead.

use super::slips::{Slips, error};
use super::spelling::is_bare_name;
use super::tree::Section;
use super::{Lexeme, Parsed, Rule};
use crate::diagnostic::{Diagnostic, Quoted, clip};
use crate::source::Span;

pub(super) const PATTERN: &str = "several names are written as a list, as in `[a, b]`";
pub(super) const JUMPS: [&str; 2] = ["break", "continue"];

const STATEMENTS: [(&[&str], &str); 6] = [
    (
        &["return"],
        "a function gives its last expression, without `;`; to choose one, use `if` and `else`",
    ),
    (
        &["while", "loop"],
        "a graph is fixed when it is built, so count the rounds: `for i in 0..n { ... }`",
    ),
    (&JUMPS, "put the rest of the loop's body in an `if`"),
    (&["match"], "use `if`, `else if` and `else`"),
    (&["elif"], "write `else if`"),
    (&["def"], "a function looks like `fn f(x) { ... }`, and stands at graph level"),
];

const PASTED_SIGNS: [(&str, &str); 6] = [
    ("\u{2212}\u{2013}\u{2014}\u{2010}\u{2011}", "-"),
    ("×·⋅", "*"),
    ("÷", "/"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
];

/// As `crate::N` and `Config::WIDTH` are, and a converter's `onnx::Conv_3` is not.
pub(super) fn is_rust_path(name: &str) -> bool {
    let is_constant = |last: &str| last.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    name.split_once("::")
        .is_some_and(|(root, _)| matches!(root, "crate" | "super" | "self" | "std"))
        || name.rsplit_once("::").is_some_and(|(_, last)| is_constant(last))
}

/// What to write for a function that Rust or Python has. `first` is its first argument.
pub(crate) fn foreign_function(name: &str, first: Option<&str>) -> Option<String> {
    match name {
        "range" => Some("a list of integers is written `0..n`".to_owned()),
        "print" | "dbg" => Some("to see a value, write `assert(false, \"{x.shape}\")`".to_owned()),
        "enumerate" | "zip" | "reversed" => foreign_method(first?, name, None),
        _ => None,
    }
}

/// Likewise for a method.
pub(crate) fn foreign_method(receiver: &str, method: &str, first: Option<&str>) -> Option<String> {
    let adapters = [".iter()", ".into_iter()"];
    let list = adapters.iter().find_map(|adapter| receiver.strip_suffix(adapter));
    let (list, item) = (clip(list.unwrap_or(receiver)), clip(first.unwrap_or("v")));
    Some(match method {
        "len" => format!("write `len({list})`"),
        "shape" | "size" | "dim" | "dims" => format!("its sizes are the list `{list}.shape`"),
        "push" | "append" => format!("write `{list} = [..{list}, {item}];`"),
        "extend" => format!("write `{list} = [..{list}, ..{item}];`"),
        "pop" => format!("the last item is `{list}[-1]`, and the rest are `{list}[..-1]`"),
        "iter" | "into_iter" | "clone" => format!("write only `{list}`"),
        "enumerate" | "zip" => {
            format!("count instead: `for i in 0..len({list}) {{ let item = {list}[i]; ... }}`")
        }
        "rev" | "reversed" => {
            format!(
                "count from the end: `for i in 0..len({list}) {{ let item = {list}[-1 - i]; ... }}`"
            )
        }
        "map" => format!("write `[for item in {list} {{ ... }}]`"),
        _ => return None,
    })
}

impl Slips<'_> {
    /// The error for an item that starts as another language's statement does.
    pub(super) fn foreign_statement(self, item: Span) -> Option<Diagnostic> {
        let mut tokens = self.tokens(item.start);
        let (word, next) = (tokens.next()?, tokens.next()?);
        match (word.text, next.text) {
            ("assert", "!") => {
                let slip = error("`assert` is a function here", next.span);
                return Some(slip.advise("remove the `!`"));
            }
            ("let" | "for", "(") => {
                let has_tuple = tokens.nth(1).is_some_and(|token| token.text == ",");
                let advice = if has_tuple { PATTERN } else { "remove the parentheses" };
                return Some(self.expected("a name", next.span.start).advise(advice));
            }
            _ => {}
        }
        let (_, advice) = STATEMENTS.iter().find(|(words, _)| words.contains(&word.text))?;
        let is_statement =
            next.rule != Rule::symbol || "([{-!".contains(next.text) || JUMPS.contains(&word.text);
        is_statement
            .then(|| error(format!("there is no `{}`", word.text), word.span).advise(advice))
    }

    /// Where `webnn_graph "name"` next stands.
    pub(super) fn header_after(self, at: usize) -> Option<Span> {
        self.0.all[at..].find("webnn_graph")?;
        let is_header = |token: &Lexeme| {
            token.text == "webnn_graph" && self.found(token.span.end).starts_with('"')
        };
        self.tokens(at).find(is_header).map(|token| token.span)
    }

    /// `use` and `fn` stand at the top of a Rust file. The first token is at `at`.
    pub(super) fn refuse_items_above_header(self, at: usize) -> Parsed<()> {
        let word = self.found(at);
        let is_item =
            matches!(word, "use" | "fn" | "test" | "settings") || Section::named(word).is_some();
        match is_item.then(|| self.header_after(at)).flatten() {
            Some(header) => {
                Err(error(format!("this `{word}` stands outside the graph"), self.token_span(at))
                    .related(header, "the graph starts")
                    .advise("move it inside the graph's braces"))
            }
            None if matches!(word, "use" | "fn") => {
                Err(error("this is a file of functions, with no graph", self.token_span(at))
                    .advise("name it in a `use`, inside `webnn_graph \"name\" v2 { ... }`"))
            }
            None => Ok(()),
        }
    }

    /// `at` follows the graph's last brace.
    pub(super) fn refuse_second_graph(self, at: usize) -> Parsed<()> {
        self.header_after(at).map_or(Ok(()), |header| {
            Err(error("this is a second graph, and a text holds only one", header)
                .advise("give each graph a file or a macro call of its own; they can `use` one file of functions"))
        })
    }

    /// What such a comment holds would be read as code, so it is reported alone.
    pub(super) fn refuse_block_comment(self) -> Parsed<()> {
        let mut end_of_slash = None;
        for token in self.tokens(0) {
            if token.text == "*" && end_of_slash == Some(token.span.start) {
                let opening = Span { start: token.span.start - 1, ..token.span };
                return Err(error("graph text has no `/* */` comments", opening)
                    .advise("start each line of the comment with `//`"));
            }
            end_of_slash = (token.text == "/").then_some(token.span.end);
        }
        Ok(())
    }

    /// `x: [1, 2];`, as in JSON, where `x = [1, 2];` is wanted.
    pub(super) fn refuse_colon_for_equals(self, name: Span, item: Span) -> Parsed<()> {
        if !self.0.all[name.end..item.end].trim_start().starts_with(':') {
            return Ok(());
        }
        let mut tokens = self.tokens(name.end).take_while(|token| token.span.end <= item.end);
        let (Some(colon), Some(next)) = (tokens.next(), tokens.next()) else { return Ok(()) };
        let is_type = next.rule == Rule::word && self.found(next.span.end) == "[";
        if is_type || tokens.any(|token| token.text == "=") {
            return Ok(());
        }
        let value = self.0.all[colon.span.end..item.end].trim().trim_end_matches([';', ',']);
        let right = format!("{} = {value};", self.0.at(name));
        Err(error("expected `=`, found `:`", colon.span)
            .advise(format_args!("write {}", Quoted(&right))))
    }

    /// `s[0] = 1;`
    pub(super) fn assigned_item(self, list: Span, index: Span) -> Diagnostic {
        let (name, at) = (clip(self.0.at(list)), clip(self.0.at(index)));
        let items = match &*at {
            "0" => format!("new, ..{name}[1..]"),
            "-1" => format!("..{name}[..-1], new"),
            _ => format!("..{name}[..{at}], new, ..{name}[{at} + 1..]"),
        };
        error("an item cannot be assigned", list.to(self.token_span(index.end)))
            .advise(format_args!("make the list anew: `{name} = [{items}];`"))
            .note("a tensor's elements are replaced with `where` or `scatterND`")
    }

    /// `{i:02}`. `rest` is the string from that brace on.
    pub(super) fn formatted_hole(self, brace: Span, rest: &str) -> Option<Diagnostic> {
        let (value, format) = rest.strip_prefix('{')?.split_once('}')?.0.split_once(':')?;
        is_bare_name(Some(value).filter(|value| !value.is_empty())?).then_some(())?;
        let (slip, value) = (error("a value in braces takes no format", brace), clip(value));
        Some(match format.trim_end_matches('d') {
            "02" => slip
                .advise(format_args!("for two digits, write `{{{value} / 10}}{{{value} % 10}}`")),
            "03" => slip.advise(format_args!(
                "for three digits, write `{{{value} / 100}}{{{value} / 10 % 10}}{{{value} % 10}}`"
            )),
            _ => slip.advise(format_args!("write `{{{value}}}`")),
        })
    }

    /// The error for a sign from typeset text, which is read as part of a word.
    pub(super) fn pasted_sign(self, word: Span) -> Option<Diagnostic> {
        let text = self.0.at(word);
        let (at, (pasted, meant)) = text.char_indices().find_map(|(at, c)| {
            Some((
                at,
                PASTED_SIGNS
                    .iter()
                    .find(|(signs, _)| signs.contains(c))
                    .map(|(_, meant)| (c, meant))?,
            ))
        })?;
        let span = self.0.span(&text[at..at + pasted.len_utf8()]);
        let message = format!("`{pasted}` (U+{:04X}) is not `{meant}`", u32::from(pasted));
        Some(error(message, span).advise(format_args!("write `{meant}`")))
    }

    /// Advice for an unexpected token.
    pub(super) fn foreign_token(self, token: Span) -> Option<&'static str> {
        let is_called = || matches!(self.found(token.end), "(" | "[" | "{");
        Some(match self.0.at(token) {
            word if word
                .starts_with(|c| PASTED_SIGNS.iter().any(|(signs, _)| signs.contains(c))) =>
            {
                "this sign is from typeset text; write one of ASCII's, such as `-`, `*` or `/`"
            }
            "!" if is_called() => {
                "Rust macros are not expanded inside a graph; define a `fn`, and call it without `!`"
            }
            "'" => "strings take double quotes",
            "^" => "a power is written `pow(x, 2)`",
            "?" => {
                "a choice is written `if c { a } else { b }`, or between tensors `where(c, a, b)`"
            }
            "|" if self.starts_a_value(token.start) => {
                "there are no closures; define a `fn` at graph level, and pass its name"
            }
            "&" if self.starts_a_value(token.start) => "there are no references; remove the `&`",
            "&" | "|" | "and" | "or" => "conditions are joined with `&&` and `||`",
            "as" => "a tensor is converted with `cast(x, to = f32)`, and an integer with `1.0 * n`",
            // The token form has lost the space in `x @ w`.
            marker if marker == "@" || marker.starts_with('@') && !is_called() => {
                "a matrix product is written `matmul(x, w)`"
            }
            _ => return None,
        })
    }
}
