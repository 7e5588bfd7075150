//! Words the error for each slip that the grammar recovers from.

use super::spelling::quote;
use super::{BLOCKS, Lexeme, Pair, Rule, lex, span_of};
use crate::diagnostic::limits::too_deep;
use crate::diagnostic::{Code, Diagnostic, Quoted, clip, nearest};
use crate::source::FileId;
use crate::source::Span;

const HEADER: &str = "a graph starts with `webnn_graph \"name\" v1 {`";
const DECLARATION: &str = "a declaration looks like `x: f32[1, 4];`, or `x: f32[];` for a scalar";
const STATEMENT: &str = "a node looks like `y = relu(x);` or `[a, b] = split(x, splits=2);`";
const NO_ARITHMETIC: &str = "there is no arithmetic; call `add`, `sub`, `mul` or `div`";
const OUTPUT: &str = "an output is a name, as in `y;`, or renames one, as in `probs = y;`";

pub(super) struct Slips<'a> {
    text: &'a str,
}

fn error(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(span)
}

impl<'a> Slips<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text }
    }

    /// `slip` is one of the grammar's recovery rules, and `parent` is what it interrupted.
    pub(super) fn explain(&self, slip: &Pair, parent: Span) -> Diagnostic {
        let at = span_of(slip).start;
        let expected = |wanted: &str| self.expected(wanted, at);
        match slip.as_rule() {
            Rule::no_header if self.found(at) == "{" => expected("`webnn_graph`")
                .advise("this looks like JSON, which is read from a `.json` file or with serde"),
            Rule::no_header => expected("`webnn_graph`").advise(HEADER),
            Rule::no_title => expected("the graph's name in quotes").advise(HEADER),
            Rule::no_version => expected("`v1` or `v2`").advise(HEADER),
            Rule::no_graph_brace => expected("`{`").advise(HEADER),
            Rule::no_block => self.not_a_block(at),
            Rule::no_closing_brace => self.unclosed_block(parent, at),
            Rule::no_item => self.not_an_item(parent, at),
            Rule::no_name => expected("a name"),
            Rule::no_colon => expected("`:` and a type").advise(DECLARATION),
            Rule::no_type => expected("a type").advise(DECLARATION),
            Rule::no_shape => expected("a shape in `[ ]`").advise(DECLARATION),
            Rule::no_arguments => expected("`(`").advise(
                "a constant takes `@weights(\"name\")`, `@scalar(0)`, `@values([1, 2])` or `@bytes([0, 255])`",
            ),
            Rule::no_equals if self.found(parent.start) == "let" => {
                error("nodes are defined without `let`", self.token_span(parent.start))
                    .advise(STATEMENT)
            }
            Rule::no_equals => expected("`=`").advise(STATEMENT),
            Rule::no_value => expected("a value"),
            Rule::no_entry => expected("`:`").advise("an object looks like `{key: 1}`"),
            Rule::unclosed => self.unclosed(parent, span_of(slip)),
            Rule::too_deep => too_deep().at(FileId::MAIN.span(parent.start, at)),
            _ => self.leftover(at),
        }
    }

    /// `end` is where the item's last token ends.
    pub(super) fn missing_semicolon(&self, end: usize, slip: &Pair) -> Diagnostic {
        match slip.as_str().starts_with(',') {
            true => self.expected("`;`", span_of(slip).start),
            false => {
                error("missing `;` after this", FileId::MAIN.last_character(&self.text[..end]))
            }
        }
    }

    pub(super) fn incomplete(&self, item: Span) -> Diagnostic {
        error("this is incomplete", item)
    }

    pub(super) fn unclosed_graph(&self) -> Diagnostic {
        let opening = self.tokens(0).find(|token| token.text == "{");
        let error = error("missing `}` at the end of the graph", self.end_of_text());
        opening.iter().fold(error, |error, token| error.related(token.span, "the graph opens"))
    }

    pub(super) fn after_graph_end(
        &self,
        end: Span,
        excess: &Pair,
        closes_twice: bool,
    ) -> Diagnostic {
        let span = self.token_span(span_of(excess).start);
        match excess.as_rule() {
            Rule::graph_end => error("this `}` has nothing to close", span),
            _ if closes_twice => return error("this `}` closes the graph too early", end),
            _ => error("nothing may follow the graph's closing `}`", span),
        }
        .related(end, "the graph ends")
    }

    pub(super) fn needs_quotes(&self, span: Span) -> Diagnostic {
        let name = &self.text[span.range()];
        let message = format!("the name {} needs quotes", Quoted(name));
        let error = Diagnostic::new(Code::InvalidName, message).at(span);
        if name.contains(['“', '”']) {
            return error.advise("strings take straight quotes: `\"`");
        }
        let error = if name.contains('-') { error.note(NO_ARITHMETIC) } else { error };
        error.advise(format_args!(
            "write {}; a bare name has only ASCII letters, digits, `_`, `.` and `/`",
            clip(&quote(name))
        ))
    }

    fn not_a_block(&self, at: usize) -> Diagnostic {
        let word = self.found(at);
        if BLOCKS.contains(&word) {
            return self.expected(&format!("`{{` after `{word}`"), at + word.len());
        }
        let by_stem = || BLOCKS.into_iter().find(|b| word.starts_with(&b[..4]));
        self.expected("`inputs`, `consts`, `nodes` or `outputs`", at)
            .suggest(nearest(word, BLOCKS).or_else(by_stem))
    }

    fn unclosed_block(&self, block: Span, at: usize) -> Diagnostic {
        let keyword = self.found(block.start);
        let message = format!("missing `}}` at the end of the `{keyword}` block");
        error(message, self.token_span(at)).related(self.token_span(block.start), "the block opens")
    }

    fn not_an_item(&self, block: Span, at: usize) -> Diagnostic {
        let error = self.expected("a name", at);
        match self.found(block.start) {
            _ if self.found(at) == ";" => error.advise("remove it"),
            _ if self.found(at).starts_with(|c: char| c.is_ascii_digit()) => {
                error.advise("a name that starts with a digit needs quotes")
            }
            "nodes" => error.advise(STATEMENT),
            "outputs" => error.advise(OUTPUT),
            _ => error.advise(DECLARATION),
        }
    }

    fn unclosed(&self, brackets: Span, skipped: Span) -> Diagnostic {
        let at = skipped.start;
        let before = self.text[..at].trim_end();
        let opening = FileId::MAIN.span(brackets.start, brackets.start + 1);
        let open = &self.text[opening.range()];
        let close = match open {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        match self.found(at) {
            ";" if skipped.end > at => self.expected("`,`", at),
            "" | ";" | ")" | "]" | "}" => {
                let message = format!("missing `{close}` to close `{open}`");
                error(message, self.token_span(at)).related(opening, format!("`{open}` opens"))
            }
            "," => self.expected("a value", at),
            ":" if open == "(" => {
                self.expected("`=`", at).advise("an option is written `key=value`")
            }
            _ if self.text[before.len()..at].contains('\n') => error(
                format!("missing `,` or `{close}` after this"),
                FileId::MAIN.last_character(before),
            ),
            _ => self.expected(&format!("`,` or `{close}`"), at),
        }
    }

    fn leftover(&self, at: usize) -> Diagnostic {
        match self.found(at) {
            close @ (")" | "]") => {
                error(format!("this `{close}` has nothing to close"), self.token_span(at))
            }
            _ => self.expected("`;`", at),
        }
    }

    fn expected(&self, wanted: &str, at: usize) -> Diagnostic {
        let found = self.found(at);
        let shown = match found {
            "" => "the end of the text".to_owned(),
            _ if found.trim().is_empty() => format!("`{}`", found.escape_unicode()),
            _ => Quoted(found).to_string(),
        };
        let error = error(format!("expected {wanted}, found {shown}"), self.token_span(at));
        match found {
            "+" | "-" | "*" | "/" => error.advise(NO_ARITHMETIC),
            "'" => error.advise("strings take double quotes"),
            _ => error,
        }
    }

    fn tokens(&self, from: usize) -> impl Iterator<Item = Lexeme<'a>> {
        lex(self.text, from).filter(|token| token.rule != Rule::comment)
    }

    /// The next token's text, or `""` at the end.
    fn found(&self, at: usize) -> &'a str {
        self.tokens(at).next().map_or("", |token| token.text)
    }

    fn token_span(&self, at: usize) -> Span {
        match self.tokens(at).next() {
            Some(token) => token.span,
            None => self.end_of_text(),
        }
    }

    fn end_of_text(&self) -> Span {
        FileId::MAIN.last_character(self.text.trim_end())
    }
}
