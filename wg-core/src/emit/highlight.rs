//! Classes for the grammar's tokens, and text coloured by them.

use std::ops::Range;

use crate::diagnostic::is_invisible;
use crate::model::DataType;
use crate::model::Number;
use crate::source::{Cursor, FileId, Position, Span, without_byte_order_mark};
use crate::syntax::tree::Section;
use crate::syntax::{Lexeme, Rule, Text};

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenClass {
    /// `webnn_graph`, the version, a block's name, `dyn`, `true`, `false`, `null`, or a word that
    /// starts a statement, such as `fn` or `for`.
    Keyword,
    /// The name in a call.
    Operator,
    /// A data type, such as `f32`.
    Dtype,
    /// The bare name of a value, or any other word.
    Name,
    /// The key of an option.
    Option,
    /// A number, `inf` and `nan` included.
    Number,
    /// Anything in quotes.
    String,
    /// `@weights` and its kin.
    Annotation,
    /// From `#` or `//` to the end of the line.
    Comment,
}

impl TokenClass {
    /// The end of its CSS class, and its ANSI style.
    fn styles(self) -> (&'static str, &'static str) {
        match self {
            Self::Keyword => ("keyword", "1;35"),
            Self::Operator => ("operator", "1;34"),
            Self::Dtype => ("dtype", "36"),
            Self::Name => ("name", "39"),
            Self::Option => ("option", "33"),
            Self::Number => ("number", "31"),
            Self::String => ("string", "32"),
            Self::Annotation => ("annotation", "35"),
            Self::Comment => ("comment", "2"),
        }
    }
}

/// One token of graph text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    class: TokenClass,
    span: Span,
    position: Position,
}

impl Token {
    /// What the token is.
    pub fn class(&self) -> TokenClass {
        self.class
    }

    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }

    /// The line that it starts on, from 1.
    pub fn line(&self) -> usize {
        self.position.line
    }

    /// The column that it starts in, in characters from 1.
    pub fn column(&self) -> usize {
        self.position.column
    }
}

/// The tokens of any text, with errors or without, in order. Punctuation and whitespace are the
/// gaps between them.
pub fn tokenize(text: &str) -> Vec<Token> {
    let lexemes = lexemes(Text { file: FileId::MAIN, all: text });
    let code = Vec::from_iter(lexemes.iter().filter(|l| l.rule != Rule::comment).map(|l| l.text));
    let (mut cursor, mut tokens) = (Cursor::new(text), Vec::new());
    let (mut index, mut parentheses) = (0, 0_usize);
    for lexeme in &lexemes {
        let around = Around {
            before: &code[..index],
            after: code.get(index + 1).copied().unwrap_or_default(),
            further: code.get(index + 2).copied().unwrap_or_default(),
            is_argument: parentheses > 0,
        };
        if let Some(class) = classify(lexeme, &around) {
            let (span, position) = (lexeme.span, cursor.advance_to(lexeme.span.start));
            tokens.push(Token { class, span, position });
        }
        index += usize::from(lexeme.rule != Rule::comment);
        parentheses = match lexeme.text {
            "(" => parentheses + 1,
            ")" => parentheses.saturating_sub(1),
            ";" => 0,
            _ => parentheses,
        };
    }
    tokens
}

/// A `-` that is only a sign goes with its number.
fn lexemes(text: Text<'_>) -> Vec<Lexeme<'_>> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    for lexeme in text.lex(text.all.len() - without_byte_order_mark(text.all).len()) {
        match &mut lexemes[..] {
            [.., before, sign]
                if sign.text == "-"
                    && sign.span.end == lexeme.span.start
                    && (before.rule == Rule::comment
                        || before.rule == Rule::symbol && !")]".contains(before.text))
                    && (lexeme.rule == Rule::number || Number::parse(lexeme.text).is_ok()) =>
            {
                let span = sign.span.to(lexeme.span);
                *sign = Lexeme { rule: Rule::number, text: text.at(span), span };
            }
            _ => lexemes.push(lexeme),
        }
    }
    lexemes
}

/// A token's neighbours, without comments.
struct Around<'a> {
    before: &'a [&'a str],
    after: &'a str,
    further: &'a str,
    is_argument: bool,
}

fn classify(lexeme: &Lexeme, around: &Around) -> Option<TokenClass> {
    Some(match lexeme.rule {
        Rule::comment => TokenClass::Comment,
        Rule::string => TokenClass::String,
        Rule::number => TokenClass::Number,
        Rule::marker => TokenClass::Annotation,
        Rule::word => classify_word(lexeme.text, around),
        _ => return None,
    })
}

fn classify_word(word: &str, around: &Around) -> TokenClass {
    let is_dtype = DataType::from_short_name(word).is_some();
    let is_number = || Number::parse(word).is_ok();
    match (around.before, word, around.after) {
        ([], "webnn_graph", _) | (["webnn_graph", _], ..) | (_, "dyn", "(") => TokenClass::Keyword,
        (_, _, "{") if Section::named(word).is_some() => TokenClass::Keyword,
        ([.., "{" | "}" | ";"], "settings", "{") => TokenClass::Keyword,
        _ if is_keyword(word, around) => TokenClass::Keyword,
        (_, _, "(") => TokenClass::Operator,
        (_, _, "[") | ([.., "to" | "type" | "dataType", "="], ..) if is_dtype => TokenClass::Dtype,
        // The value of a parameter or a variable.
        ([.., "="], "true" | "false", ";") => TokenClass::Keyword,
        ([.., "="], _, ";") if is_dtype => TokenClass::Dtype,
        _ if !around.is_argument => TokenClass::Name,
        (_, _, "=" | ":") => TokenClass::Option,
        (_, "true" | "false" | "null", _) => TokenClass::Keyword,
        ([.., "="] | [.., "@scalar", "("] | [.., "["], ..) | (_, _, "]") if is_number() => {
            TokenClass::Number
        }
        _ => TokenClass::Name,
    }
}

/// No word is reserved, so its neighbours tell.
fn is_keyword(word: &str, around: &Around) -> bool {
    let is_string = around.after.starts_with('"');
    let is_word = around.after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    match word {
        "use" if around.after.starts_with("std::") => true,
        "use" | "test" => {
            is_string
                && (matches!(around.further, ";" | "{" | "as") || around.further.starts_with('@'))
        }
        "as" => matches!(around.before, [.., "use", _]),
        "fn" => is_word && around.further == "(",
        "const" => is_word && around.further == ":",
        "let" | "for" => is_word || around.after == "[",
        "if" => is_word || is_string || matches!(around.after, "!" | "-"),
        "in" => matches!(around.before, [.., "for", _] | [.., "]"]),
        "else" => matches!(around.before, [.., "}"]),
        "assert" | "len" | "kind" => around.after == "(",
        _ => false,
    }
}

/// The text with ANSI colours for a terminal. Control characters in it are replaced, so that the
/// text itself cannot steer the terminal.
pub fn highlight_ansi(text: &str) -> String {
    let defuse =
        |part: &str| part.replace(|c| is_invisible(c) && !"\n\r\t\u{feff}".contains(c), "\u{fffd}");
    paint(text, defuse, |class, part| format!("\x1b[{}m{part}\x1b[0m", class.styles().1))
}

/// The text as escaped HTML for a `<pre>`. Each token is a `<span>` of the class `wg-keyword`,
/// `wg-operator` and so on.
pub fn highlight_html(text: &str) -> String {
    let escape = |part: &str| {
        let part = part.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        part.replace('"', "&quot;").replace('\'', "&#39;")
    };
    paint(text, escape, |class, part| {
        format!("<span class=\"wg-{}\">{part}</span>", class.styles().0)
    })
}

fn paint(text: &str, escape: fn(&str) -> String, wrap: fn(TokenClass, &str) -> String) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for token in tokenize(text) {
        out += &escape(&text[done..token.span.start]);
        out += &wrap(token.class, &escape(&text[token.range()]));
        done = token.span.end;
    }
    out + &escape(&text[done..])
}
