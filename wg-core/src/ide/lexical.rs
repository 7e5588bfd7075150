//! What tokens alone tell: about an item that is half typed, and about the place of the cursor.

use super::resolve::{ANYWHERE, Resolver};
use super::scopes::{FIELDS, TermId};
use crate::source::Span;
use crate::syntax::{Lexeme, Rule};

/// A bracket that is open.
#[derive(Default)]
struct Bracket {
    callee: Option<TermId>,
    /// The arguments so far that have ended.
    arguments: usize,
    has_named: bool,
}

#[derive(Default)]
struct Brackets(Vec<Bracket>);

impl Brackets {
    /// `callee` is what the token before this one names.
    fn pass(&mut self, token: &str, callee: impl FnOnce() -> Option<TermId>) {
        match (token, self.0.last_mut()) {
            ("(", _) => self.0.push(Bracket { callee: callee(), ..Bracket::default() }),
            ("[" | "{", _) => self.0.push(Bracket::default()),
            (")" | "]" | "}", _) => drop(self.0.pop()),
            (",", Some(bracket)) => bracket.arguments += 1,
            ("=", Some(bracket)) => bracket.has_named = true,
            _ => {}
        }
    }
}

impl<'t> Resolver<'t> {
    /// Finds the names in an item that has a syntax error, so that a rename does not miss them.
    pub(super) fn broken(&mut self, item: Span) {
        let tokens = self.text.lex(item.start).take_while(|token| token.span.end <= item.end);
        let (tokens, mut brackets) = (Vec::from_iter(tokens), Brackets::default());
        let text = |index: Option<usize>| tokens.get(index?).map(|token| token.text);
        // They are bound at the end of their statement, since `let h = h + ` reads the earlier `h`.
        let (mut bindings, mut is_in_pattern) = (Vec::<Lexeme>::new(), false);
        for (index, &token) in tokens.iter().enumerate() {
            let (before, after) = (text(index.checked_sub(1)), text(Some(index + 1)));
            let starts_item = matches!(before, None | Some(";" | "{" | "}"));
            let is_target = matches!(after, Some("=" | ":")) && text(Some(index + 2)) != Some("=");
            match (token.rule, token.text) {
                (_, "let" | "const" | "for") if !is_target => is_in_pattern = true,
                (_, "=" | ":" | "in") => is_in_pattern = false,
                (_, ";" | "{") => self.bind_tokens(&mut bindings, token.span.end),
                (Rule::word, _) if is_in_pattern => bindings.push(token),
                (Rule::word, name) if after == Some("(") => drop(self.callee(name, token.span)),
                (Rule::word, name) if is_target && starts_item => {
                    self.assign(name, token.span, true)
                }
                (Rule::word, name) if is_target && matches!(before, Some("(" | ",")) => {
                    self.key(brackets.0.last().and_then(|open| open.callee), name, token.span);
                }
                (Rule::word, _) => self.parts(token),
                (Rule::string, _) => self.words_in_holes(token),
                _ => {}
            }
            brackets.pass(token.text, || self.find_callee(before?));
        }
        self.bind_tokens(&mut bindings, item.end);
    }

    fn bind_tokens(&mut self, names: &mut Vec<Lexeme<'t>>, from: usize) {
        names.drain(..).for_each(|name| self.bind(name.text, name.span, from));
    }

    /// Reads a word such as `n/2` or `m..n`.
    fn parts(&mut self, word: Lexeme<'t>) {
        if self.is_defined(word.text) {
            return self.word(word.text, word.span, ANYWHERE);
        }
        for part in word.text.split('/').flat_map(|part| part.split("..")) {
            let part = part.trim_end_matches('.');
            self.word(part, self.text.span(part), ANYWHERE);
        }
    }

    fn words_in_holes(&mut self, string: Lexeme<'t>) {
        let opened = string.text.split("{{").flat_map(|part| part.split('{').skip(1));
        for (hole, _) in opened.filter_map(|rest| rest.split_once('}')) {
            let hole = self.text.span(hole);
            let tokens = self.text.lex(hole.start).take_while(|token| token.span.end <= hole.end);
            tokens.filter(|token| token.rule == Rule::word).for_each(|word| self.parts(word));
        }
    }

    /// The scope to offer at `cursor`, where a word starts. `visible` is the scope that is open there.
    pub(super) fn offer(&mut self, cursor: usize, visible: usize) -> Option<usize> {
        let before = &self.text.all[..cursor];
        if before.ends_with('.') && !before.ends_with("..") {
            return Some(FIELDS);
        }
        let (mut brackets, mut last) = (Brackets::default(), "");
        for token in self.text.lex(0).take_while(|token| token.span.start < cursor) {
            brackets.pass(token.text, || self.find_callee(last));
            last = token.text;
        }
        match (brackets.0.last(), last) {
            _ if last.starts_with('@') || matches!(last, "let" | "const" | "for" | "fn") => None,
            (Some(&Bracket { callee: Some(callee), arguments, has_named }), "(" | ",") => {
                let op = self.scopes.operator(callee);
                let is_past = op.is_some_and(|op| op.is_past_operands(arguments));
                if has_named || is_past { self.scopes.keys(callee) } else { Some(visible) }
            }
            _ => Some(visible),
        }
    }
}
