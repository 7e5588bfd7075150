//! Finds the names in an item that has a syntax error, from its tokens alone. Its variables then
//! cause no more errors, and a rename does not miss it.

use super::pass::Pass;
use super::{Meaning, VariableKind};
use crate::source::Span;
use crate::syntax::{Lexeme, Rule, Word};

/// A bracket that is open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bracket<'t> {
    /// The word before it, if it is a call's.
    pub callee: Option<&'t str>,
    /// The arguments so far that have ended.
    pub arguments: usize,
    pub has_named: bool,
    /// The name of the argument that is being written.
    pub key: Option<&'t str>,
}

#[derive(Default)]
pub(crate) struct Brackets<'t> {
    pub open: Vec<Bracket<'t>>,
    /// The token that was passed last.
    pub last: &'t str,
}

impl<'t> Brackets<'t> {
    pub(crate) fn pass(&mut self, token: &'t str) {
        let before = std::mem::replace(&mut self.last, token);
        match (token, self.open.last_mut()) {
            ("(", _) => self.open.push(Bracket { callee: Some(before), ..Bracket::default() }),
            ("[" | "{", _) => self.open.push(Bracket::default()),
            (")" | "]" | "}", _) => drop(self.open.pop()),
            (",", Some(bracket)) => {
                (bracket.arguments, bracket.key) = (bracket.arguments + 1, None)
            }
            ("=", Some(bracket)) => {
                (bracket.has_named, bracket.key) = (true, bracket.key.or(Some(before)))
            }
            _ => {}
        }
    }
}

impl<'t> Pass<'t> {
    pub(super) fn broken(&mut self, item: Span) {
        let tokens = self.program.text(item.file).lex(item.start);
        let tokens = Vec::from_iter(tokens.take_while(|token| token.span.end <= item.end));
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let (mut brackets, mut spoiled) = (Brackets::default(), Vec::new());
        // They are bound at the end of their statement, since `let h = h + ` reads the earlier `h`.
        let (mut bindings, mut is_in_pattern, mut is_first) = (Vec::new(), false, true);
        for (index, &token) in tokens.iter().enumerate() {
            let (word, after) = (Word { text: token.text, span: token.span }, text(index + 1));
            let starts_item = matches!(brackets.last, "" | ";" | "{" | "}");
            let is_target = matches!(after, "=" | ":") && text(index + 2) != "=";
            match (token.rule, token.text) {
                (_, "let" | "const" | "for") if !is_target => is_in_pattern = true,
                (_, "=" | ":" | "in") => is_in_pattern = false,
                (Rule::word, _) if is_in_pattern => bindings.push(word),
                (Rule::word, _) if after == "(" => drop(self.callee(word)),
                (Rule::word, _) if is_target && starts_item => match self.assigned(word) {
                    Some(variable) => spoiled.push(variable),
                    None => self.declare(word, None),
                },
                (Rule::word, _) if is_target && matches!(brackets.last, "(" | ",") => {
                    if let Some(name) = brackets.open.last().and_then(|open| open.callee) {
                        let callee = self.names.functions.callee(name, self.context.sight.function);
                        self.mention(word, Meaning::Key(callee, name));
                    }
                }
                // As in `h += x;` and `[a, b = f(x);`.
                (Rule::word, _) if is_first => match self.assigned(word) {
                    Some(variable) => spoiled.push(variable),
                    None => self.parts(word),
                },
                (Rule::word, _) => self.parts(word),
                (Rule::string, _) => self.words_in_holes(token),
                _ => {}
            }
            if matches!(token.text, ";" | "{") || index + 1 == tokens.len() {
                for name in bindings.drain(..) {
                    spoiled.push(self.bind(name, VariableKind::Local, token.span.end));
                }
            }
            is_first &= !matches!(token.text, "=" | "(" | "{" | "if" | "in");
            brackets.pass(token.text);
        }
        self.names.spoiled.insert(item, spoiled);
    }

    fn parts(&mut self, word: Word<'t>) {
        for part in self.program.file(word.span.file).defined.parts(word) {
            self.word(part, self.reach());
        }
    }

    fn words_in_holes(&mut self, string: Lexeme<'t>) {
        let text = self.program.text(string.span.file);
        for part in string.text.split("{{") {
            for (hole, _) in part.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
                let hole = text.span(hole);
                for token in text.lex(hole.start).take_while(|token| token.span.end <= hole.end) {
                    if token.rule == Rule::word {
                        self.parts(Word { text: token.text, span: token.span });
                    }
                }
            }
        }
    }
}
