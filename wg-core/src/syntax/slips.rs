//! Words the error for each slip that the grammar recovers from.

use super::habits::{PATTERN, is_rust_path};
use super::imports::FORMS;
use super::spelling::quote;
use super::tree::Section;
use super::{Lexeme, Pair, Rule, Text, settings};
use crate::diagnostic::limits::too_deep;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip, nearest};
use crate::library;
use crate::source::Span;

const HEADER: &str = "a graph starts with `webnn_graph \"name\" v1 {`";
const INITIALIZERS: &str =
    "a constant takes `@weights(\"name\")`, `@scalar(0)`, `@values([1, 2])` or `@bytes([0, 255])`";
const TEST_ANNOTATIONS: &str =
    "a test takes `@ulp(1)`, `@atol(1e-5)`, `@rtol(1e-3)`, `@tensors(\"path\")` or `@error(code)`";
const FUNCTION: &str = "a function looks like `fn f(x, k = 2) { ... }`";
pub(super) const DECLARATION: &str =
    "a declaration looks like `x: f32[1, 4];`, or `x: f32[];` for a scalar";
pub(super) const STATEMENT: &str =
    "a node looks like `y = relu(x);` or `[a, b] = split(x, splits=2);`";
pub(super) const OUTPUT: &str =
    "an output is a name, as in `y;`, or renames one, as in `probs = y;`";

#[derive(Clone, Copy)]
pub(super) struct Slips<'a>(pub Text<'a>);

pub(super) fn error(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(span)
}

impl<'a> Slips<'a> {
    /// `slip` is one of the grammar's recovery rules, and `parent` is what it interrupted.
    pub(super) fn explain(self, slip: &Pair, parent: Span) -> Diagnostic {
        let span = self.0.span(slip.as_str());
        let expected = |wanted: &str| self.expected(wanted, span.start);
        let found = self.found(span.start);
        match slip.as_rule() {
            Rule::no_header if found == "{" => expected("`webnn_graph`").advise(
                "this looks like JSON, which is read from a `.json` file or with `check_json`",
            ),
            Rule::no_header => expected("`webnn_graph`").advise(HEADER),
            Rule::no_title => expected("the graph's name in quotes").advise(HEADER),
            Rule::no_version => expected("`v1` or `v2`").advise(HEADER),
            Rule::no_graph_brace => expected("`{`").advise(HEADER),
            Rule::no_test_name => {
                let written = self.0.at(span).trim_end();
                let name = quote(if written.is_empty() { "name" } else { written });
                expected("the test's name in quotes")
                    .advise(format_args!("write `test {}`", clip(&name)))
            }
            Rule::no_name | Rule::targets => expected("a name"),
            Rule::no_listed if found == "*" => error("there is no `*`", self.token_span(span.start))
                .advise("list the names, as in `use std::nn::{linear, silu};`, or write `use std::nn;` and call `nn::linear`"),
            Rule::no_listed => expected("names between `{` and `}`, with commas").advise(FORMS),
            Rule::no_type => expected("a type").advise(DECLARATION),
            Rule::no_arguments => expected("`(`").advise(match self.found(parent.start) {
                "@ulp" | "@atol" | "@rtol" | "@tensors" | "@error" => TEST_ANNOTATIONS,
                "@state" => "write `@state(output)`, or `@state()` for an input that is only written",
                _ => INITIALIZERS,
            }),
            Rule::no_parameters => expected("`(`").advise(FUNCTION),
            Rule::no_in if found == "," => expected("`in`").advise(PATTERN),
            Rule::no_in => expected("`in`").advise("a loop looks like `for i in 0..4 { ... }`"),
            Rule::no_body if self.0.at(span).starts_with("->") => {
                error("a function has no result type", self.0.span(&slip.as_str()[..2])).advise(
                    "remove it; to assert a type, write `let y: f32[_, 4] = ...;` in the body",
                )
            }
            Rule::no_body if found == "=" => expected("`{`").advise("to compare, write `==`"),
            Rule::no_body => expected("`{`"),
            Rule::no_equals => match self.tokens(parent.start).nth(1) {
                Some(word) if word.text == "mut" => error("there is no `mut`", word.span)
                    .advise("remove it: any variable can be assigned again"),
                _ if found.starts_with('@') => expected("`=`")
                    .advise("a constant of the graph starts with `const`, in place of `let`"),
                _ => expected("`=`").advise("a variable looks like `let h = relu(x);`"),
            },
            Rule::no_value => self.no_value(span.start),
            Rule::no_entry => expected("`:`").advise("a record looks like `{key: 1}`"),
            Rule::no_hole => {
                let brace = self.0.span(&slip.as_str()[..1]);
                self.formatted_hole(brace, slip.as_str()).unwrap_or_else(|| self.not_a_hole(brace))
            }
            Rule::unclosed => self.unclosed(parent, span),
            Rule::too_deep => too_deep().at(self.token_span(parent.start)),
            Rule::no_semicolon | Rule::run_on => self.missing_semicolon(parent, slip),
            _ => self.leftover(span.start),
        }
    }

    fn missing_semicolon(self, item: Span, slip: &Pair) -> Diagnostic {
        let at = self.0.span(slip.as_str()).start;
        let end = self.trimmed(Span { end: at, ..item }).end;
        let is_whole = slip.as_rule() == Rule::no_semicolon || self.0.all[end..at].contains('\n');
        match is_whole && !slip.as_str().starts_with(',') {
            true => error("missing `;` after this", self.0.file.last_character(&self.0.all[..end])),
            false => self.expected("`;`", at),
        }
    }

    fn no_value(self, at: usize) -> Diagnostic {
        let before = self.0.all[..at].trim_end();
        let sign = self.0.file.last_character(before);
        match (self.0.at(sign), self.found(at)) {
            ("*", "*") => {
                error("there is no `**`", sign.to(self.token_span(at))).advise("write `pow(x, 2)`")
            }
            (op @ ("+" | "-" | "*" | "/"), "=") => {
                error(format!("there is no `{op}=`"), sign.to(self.token_span(at)))
                    .advise(format_args!("write `h = h {op} ...;`"))
            }
            _ => self.expected("a value", at),
        }
    }

    pub(super) fn not_a_hole(self, span: Span) -> Diagnostic {
        error("braces in this string must hold an expression, as in `{i}`", span)
            .advise("write `{{` and `}}` for the braces themselves")
    }

    pub(super) fn lacks_type(self, wanted: &str, at: usize) -> Diagnostic {
        let error = self.expected(wanted, at).advise(DECLARATION);
        match self.found(at) {
            "=" => error.note("only a tensor has a type; a number is named with `let n = 3;`"),
            _ => error,
        }
    }

    pub(super) fn typed_argument(self, colon: Span) -> Diagnostic {
        error("a function's arguments have no types", colon)
            .advise("each call is checked with its own; to assert one, write `let x: f32[_, 4] = x;` in the body")
    }

    pub(super) fn used_graph(self) -> Option<Diagnostic> {
        let header = self.tokens(0).next().filter(|token| token.text == "webnn_graph")?;
        let error = error("`use` names a file of functions, but this is a graph", header.span);
        Some(
            error
                .advise("move the functions to a file of their own, and `use` that in both graphs"),
        )
    }

    pub(super) fn unclosed_graph(self) -> Diagnostic {
        let opening = self.tokens(0).find(|token| token.text == "{");
        let error = error("missing `}` at the end of the graph", self.end_of_text());
        opening.iter().fold(error, |error, token| error.related(token.span, "the graph opens"))
    }

    pub(super) fn after_graph_end(
        self,
        end: Span,
        excess: &Pair,
        closes_twice: bool,
    ) -> Diagnostic {
        let span = self.token_span(self.0.span(excess.as_str()).start);
        match excess.as_rule() {
            Rule::graph_end => error("this `}` has nothing to close", span),
            _ if closes_twice => return error("this `}` closes the graph too early", end),
            _ => error("nothing may follow the graph's closing `}`", span),
        }
        .related(end, "the graph ends")
    }

    pub(super) fn needs_quotes(self, span: Span) -> Diagnostic {
        let name = self.0.at(span);
        if let Some((start, last)) = name.rsplit_once("::")
            && matches!(start, library::NAMESPACE | library::PATH)
            && library::find(last).is_some()
        {
            let message = format!("{} is not in scope", Quoted(start));
            let advice = format!("write `use std::nn;` in this file, and then `nn::{last}`");
            return Diagnostic::new(Code::InvalidName, message).at(span).advise(advice);
        }
        if is_rust_path(name) {
            let message = format!("a macro cannot see Rust's items, such as {}", Quoted(name));
            return Diagnostic::new(Code::InvalidName, message)
                .at(span)
                .advise("define the value in the graph, as in `params { N = 8; }`");
        }
        if let Some(slip) = self.pasted_sign(span) {
            return slip;
        }
        let message = format!("the name {} needs quotes", Quoted(name));
        let error = Diagnostic::new(Code::InvalidName, message).at(span);
        if name.contains(['“', '”']) {
            return error.advise("strings take straight quotes: `\"`");
        }
        let rule = "a bare name has only ASCII letters, digits, `_`, `.` and `/`";
        error.advise(format_args!("write {}; {rule}", clip(&quote(name))))
    }

    /// A variable cannot take quotes.
    pub(super) fn needs_respelling(self, span: Span) -> Diagnostic {
        let name = Quoted(self.0.at(span));
        let message = format!("{name} cannot be the name of a parameter, a variable or a function");
        let advice = "spell it with ASCII letters, digits and `_`, as in `epsilon` or `head_size`";
        Diagnostic::new(Code::InvalidName, message).at(span).advise(advice)
    }

    pub(super) fn not_a_section(self, at: usize, is_graph: bool) -> Diagnostic {
        let word = self.found(at);
        let after = self.token_span(at).end;
        match word {
            "pub" => {
                return error("there is no `pub`", self.token_span(at))
                    .advise("remove it: `use` brings in every function of a file");
            }
            "use" => {
                return self.expected("`std::nn` or a path in quotes", after).advise(FORMS);
            }
            "fn" => return self.expected("the function's name", after).advise(FUNCTION),
            "test" if is_graph => return self.expected("the test's name in quotes", after),
            _ => {}
        }
        if !is_graph {
            return self
                .expected("`fn` or `use`", at)
                .note("a file that a `use` names holds nothing else");
        }
        if Section::named(word).is_some() || word == settings::KEYWORD {
            return self.expected(&format!("`{{` after `{word}`"), at + word.len());
        }
        let error = self.expected(
            "`params`, `inputs`, `consts`, `nodes`, `outputs`, `settings`, `fn`, `use`, `let` or `test`",
            at,
        );
        let sections = Section::ALL.map(Section::keyword).into_iter().chain([settings::KEYWORD]);
        let by_stem = || sections.clone().find(|section| word.starts_with(&section[..4]));
        match word {
            "const" => {
                error.advise("a named value for the whole graph goes in `params { N = 4; }`")
            }
            _ => error.suggest(nearest(word, sections.clone()).or_else(by_stem)),
        }
    }

    pub(super) fn unclosed_body(self, owner: Span, at: usize) -> Diagnostic {
        let keyword = self.found(owner.start);
        let message = format!("missing `}}` at the end of the `{keyword}` block");
        let error = error(message, self.token_span(at))
            .related(self.token_span(owner.start), "the block opens");
        match keyword {
            "if" | "for" => error
                .note("`if` and `for` go inside `inputs`, `nodes` and their kin, not around them"),
            _ => error,
        }
    }

    pub(super) fn not_an_item(self, owner: Span, at: usize) -> Diagnostic {
        let error = self.expected("a name", at);
        match self.found(owner.start) {
            "test" => self.expected("`params`, `inputs` or `outputs`", at),
            _ if self.found(at) == ";" => error.advise("remove it"),
            "inputs" | "consts" => error.advise(DECLARATION),
            "outputs" => error.advise(OUTPUT),
            "nodes" => error.advise(STATEMENT),
            _ => error,
        }
    }

    fn unclosed(self, brackets: Span, skipped: Span) -> Diagnostic {
        let at = skipped.start;
        let before = self.0.all[..at].trim_end();
        let opening = Span { end: brackets.start + 1, ..brackets };
        let open = self.0.at(opening);
        let close = match open {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        match self.found(at) {
            ";" if skipped.end > at && open == "[" && self.starts_a_value(brackets.start) => {
                self.expected("`,`", at).advise("a list of `n` zeros is `[for _ in 0..n { 0 }]`")
            }
            ";" if skipped.end > at => self.expected("`,`", at),
            "" | ";" | ")" | "]" | "}" => {
                let message = format!("missing `{close}` to close `{open}`");
                error(message, self.token_span(at)).related(opening, format!("`{open}` opens"))
            }
            "," if before.ends_with([',', '(', '[', '{']) => self.expected("a value", at),
            "," => {
                self.expected("`)`", at).advise("there are no tuples; a list is written `[a, b]`")
            }
            ":" if open == "(" => {
                self.expected("`=`", at).advise("an option is written `key=value`")
            }
            ":" if open == "[" => self.expected("`,` or `]`", at).advise(
                "part of a list is `a[1..3]`; part of a tensor is taken with `slice` or `gather`",
            ),
            _ if self.0.all[before.len()..at].contains('\n') => error(
                format!("missing `,` or `{close}` after this"),
                self.0.file.last_character(before),
            ),
            _ => self.expected(&format!("`,` or `{close}`"), at),
        }
    }

    /// Whether what comes before shows that no shape or index starts here.
    pub(super) fn starts_a_value(self, at: usize) -> bool {
        self.0.all[..at].trim_end().ends_with(['=', '(', ',', '['])
    }

    fn leftover(self, at: usize) -> Diagnostic {
        match self.found(at) {
            close @ (")" | "]") => {
                error(format!("this `{close}` has nothing to close"), self.token_span(at))
            }
            _ => self.expected("`;`", at),
        }
    }

    pub(super) fn expected(self, wanted: &str, at: usize) -> Diagnostic {
        let (found, span) = (self.found(at), self.token_span(at));
        let shown = match found {
            "" => "the end of the text".to_owned(),
            _ if found.trim().is_empty() => format!("`{}`", found.escape_unicode()),
            _ => Quoted(found).to_string(),
        };
        let error = error(format!("expected {wanted}, found {shown}"), span);
        self.foreign_token(span).into_iter().fold(error, Diagnostic::advise)
    }

    pub(super) fn tokens(self, from: usize) -> impl Iterator<Item = Lexeme<'a>> {
        self.0.lex(from).filter(|token| token.rule != Rule::comment)
    }

    /// The next token's text, or `""` at the end.
    pub(super) fn found(self, at: usize) -> &'a str {
        self.tokens(at).next().map_or("", |token| token.text)
    }

    pub(super) fn token_span(self, at: usize) -> Span {
        self.tokens(at).next().map_or_else(|| self.end_of_text(), |token| token.span)
    }

    /// Without the spaces and comments at its end.
    pub(super) fn trimmed(self, span: Span) -> Span {
        let inside = self.tokens(span.start).take_while(|token| token.span.start < span.end);
        inside.last().map_or(span, |last| span.to(last.span))
    }

    fn end_of_text(self) -> Span {
        self.0.file.last_character(self.0.all.trim_end())
    }
}
