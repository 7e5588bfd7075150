//! What a word is made of. A name may hold `/` and `.`, so `n/2`, `m..n` and `x.shape` are each one
//! token, and only this file takes one apart.

use std::collections::HashSet;

use super::spelling::{inside_quotes, is_bare_name, is_built_in};
use super::usual::usual_targets;
use super::{Pairs, Rule};
use crate::source::Span;

/// A word with more parts than this is never taken apart.
const MAX_PARTS: usize = 64;
/// Fields in a row that are taken off a word.
const MAX_FIELDS: usize = 4;
/// The same, off a record's name.
const MAX_RECORD_FIELDS: usize = 16;
/// Past this many forms of template, any name might be one that a template defines.
const MAX_TEMPLATES: usize = 256;

/// A word, or a part of one, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Word<'a> {
    /// `part` is a slice of its text.
    fn part(self, part: &'a str) -> Self {
        let Span { start, end, file } = self.span.file.span_of(part, self.text);
        Self { text: part, span: file.span(self.span.start + start, self.span.start + end) }
    }

    /// What is before its last `.`, and what is after it.
    pub(crate) fn field(self) -> Option<(Self, Self)> {
        let (stem, field) = self.text.rsplit_once('.')?;
        Some((self.part(stem), self.part(field)))
    }

    /// The same, if a tensor has that field.
    pub(crate) fn tensor_field(self) -> Option<(Self, Self)> {
        let has_field = self.text.ends_with(".shape") || self.text.ends_with(".dtype");
        if has_field { self.field() } else { None }
    }

    /// What it may name: itself, then itself with one field fewer each time. In `layer.0.bias`, no
    /// field is a tensor's, so only the last can be a slip for one.
    pub(crate) fn stems(self) -> impl Iterator<Item = Self> {
        let (mut next, mut left) = (Some(self), MAX_FIELDS);
        std::iter::from_fn(move || {
            let word = next.take()?;
            if left > 0 {
                next = word.field().map(|(stem, _)| stem);
                left = if word.tensor_field().is_some() { left - 1 } else { 0 };
            }
            Some(word)
        })
    }

    /// What is left of it, with one field fewer each time, while they could be a record's.
    pub(crate) fn records(self) -> impl Iterator<Item = Self> {
        let shorter = |word: &Self| word.field().filter(|(_, field)| is_field(field.text));
        let first = shorter(&self).map(|(stem, _)| stem);
        std::iter::successors(first, move |word| Some(shorter(word)?.0)).take(MAX_RECORD_FIELDS)
    }

    /// The `nn` and the `linear` of `nn::linear`.
    pub(crate) fn path(self) -> Option<(Self, Self)> {
        let (namespace, rest) = self.text.split_once(':')?;
        Some((self.part(namespace), self.part(rest.strip_prefix(':')?)))
    }

    /// Its sides and the `/` or `..` between them, if `is_known` or a number would explain both.
    pub(crate) fn other_reading(
        self,
        is_known: &dyn Fn(&str) -> bool,
    ) -> Option<(&'a str, &'static str, &'a str)> {
        let is_operand = |part: &str| is_number(part) || is_known(part);
        let sides = |word: &'a str, (at, joint): (usize, &'static str)| {
            (&word[..at], joint, &word[at + joint.len()..])
        };
        let last = sides(self.text, last_joint(self.text)?);
        let (mut left, _, mut right) = last;
        for _ in 0..MAX_PARTS {
            if !is_operand(right) {
                break;
            }
            if is_known(left) {
                return Some(last);
            }
            (left, _, right) = sides(left, last_joint(left)?);
        }
        let first @ (left, _, right) = sides(self.text, joints(self.text).next()?);
        (!left.is_empty() && is_known(left) && is_known(right)).then_some(first)
    }
}

/// Every name that a file defines anywhere, of any kind.
#[derive(Default)]
pub(crate) struct DefinedNames<'a> {
    exact: HashSet<&'a str>,
    templates: Vec<Template<'a>>,
    /// Names that fit a template, but that evaluation has shown it not to give.
    unmade: Vec<String>,
    /// Whether any has a `/` or a `..` in it.
    has_compound: bool,
    /// Those that `use` gives.
    pub(super) namespaces: Vec<&'a str>,
}

/// What is known of the names that a string with braces may give.
#[derive(PartialEq)]
struct Template<'a> {
    start: &'a str,
    end: &'a str,
    joints: usize,
}

/// A word's parts, each with what follows it: `/`, `..`, or nothing.
pub(super) type Parts<'a> = Vec<(&'a str, &'a str)>;

impl<'a> DefinedNames<'a> {
    pub(super) fn of(pairs: &Pairs<'a>, unmade: &[String]) -> Self {
        let mut names = Self { unmade: unmade.to_vec(), ..Self::default() };
        names.learn(pairs);
        names
    }

    pub(super) fn learn(&mut self, pairs: &Pairs<'a>) {
        for pair in pairs.clone().flatten() {
            match pair.as_rule() {
                Rule::new_name => self.add(inside_quotes(pair.as_str())),
                Rule::import => self.namespaces.extend(super::imports::namespace(pair)),
                Rule::usual_statement | Rule::usual_declaration => {
                    usual_targets(pair.as_str(), &mut |name| self.add(name));
                }
                _ => {}
            }
        }
    }

    pub(crate) fn add(&mut self, name: &'a str) {
        self.has_compound = self.has_compound || joints(name).next().is_some();
        if name.contains('{')
            && let (Some((start, _)), Some((_, end))) =
                (name.split_once('{'), name.rsplit_once('}'))
        {
            let template =
                Template { start, end, joints: joints(start).count() + joints(end).count() };
            if self.templates.len() <= MAX_TEMPLATES && !self.templates.contains(&template) {
                self.templates.push(template);
            }
        }
        self.exact.insert(name);
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.exact.contains(name)
    }

    /// Whether the text defines this name, or has a template that could.
    pub(crate) fn may_have(&self, name: &str) -> bool {
        self.has(name) || self.may_make(name)
    }

    /// Whether a template could give this name.
    pub(crate) fn may_make(&self, name: &str) -> bool {
        let fits = |template: &Template| {
            name.starts_with(template.start)
                && name.ends_with(template.end)
                && joints(name).count() == template.joints
        };
        self.templates.len() > MAX_TEMPLATES && joints(name).next().is_none()
            || self.templates.iter().any(fits) && self.unmade.iter().all(|other| other != name)
    }

    /// [`has`](Self::has) for a word that may end in a field, as `x.shape` does.
    pub(crate) fn has_stem(&self, word: &str) -> bool {
        self.has(word) || stem(word).is_some_and(|stem| self.has(stem))
    }

    /// Likewise [`may_have`](Self::may_have).
    pub(crate) fn may_have_stem(&self, word: &str) -> bool {
        self.may_have(word) || stem(word).is_some_and(|stem| self.may_have(stem))
    }

    /// Whether it is like `nn::linear`, and the file has a `use` for that.
    pub(crate) fn is_path(&self, word: &str) -> bool {
        !self.namespaces.is_empty()
            && unplaced(word).path().is_some_and(|(namespace, name)| {
                self.namespaces.contains(&namespace.text) && is_field(name.text)
            })
    }

    pub(super) fn has_compound(&self) -> bool {
        self.has_compound
    }

    /// Whether a word of the flat grammar is one word, and a name, in the whole one too.
    pub(super) fn leaves_whole(&self, word: &str) -> bool {
        last_joint(word).is_none()
            || !matches!(word.as_bytes(), [.., b'/' | b'.']) && self.split(word).is_none()
    }

    /// The operands that a word has in it.
    pub(crate) fn parts<'w>(&self, word: Word<'w>) -> Vec<Word<'w>> {
        match self.split(word.text) {
            Some(parts) => parts.into_iter().map(|(part, _)| word.part(part)).collect(),
            None => vec![word],
        }
    }

    /// The parts of a word, its longest defined start first. `None` if it is to stay whole.
    pub(super) fn split<'w>(&self, word: &'w str) -> Option<Parts<'w>> {
        if last_joint(word).is_none() || self.has(word) {
            return None;
        }
        joints(word).nth(MAX_PARTS).is_none().then_some(())?;
        let (mut parts, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let mut ends = Vec::from_iter(joints(rest));
            ends.push((rest.len(), ""));
            let defined = ends.iter().rfind(|(end, _)| self.may_have_stem(&rest[..*end]));
            // An unknown start is more likely a misspelt name than a misspelt operand.
            let is_known = |start| {
                is_built_in(start) || unplaced(start).records().any(|record| self.has(record.text))
            };
            let first =
                ends.first().filter(|(end, _)| !parts.is_empty() || is_known(&rest[..*end]));
            let (end, joint) = *defined.or(first)?;
            let part = &rest[..end];
            if !is_number(part) && !is_bare_name(part) && !self.is_path(part) {
                return None;
            }
            parts.push((part, &rest[end..end + joint.len()]));
            rest = &rest[end + joint.len()..];
        }
        let is_whole = matches!(parts[..], [(_, "")] | [.., (_, "/")]);
        (!is_whole).then_some(parts)
    }
}

pub(super) fn is_number(part: &str) -> bool {
    part.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

fn unplaced(text: &str) -> Word<'_> {
    Word { text, span: Span::default() }
}

fn is_field(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn stem(word: &str) -> Option<&str> {
    let (stem, field) = word.rsplit_once('.')?;
    (!field.contains('/') && !stem.ends_with('.')).then_some(stem)
}

fn last_joint(word: &str) -> Option<(usize, &'static str)> {
    let bytes = word.as_bytes();
    let mut end = bytes.len();
    while end > 0 {
        end -= 1;
        match bytes[end] {
            b'/' => return Some((end, "/")),
            b'.' if end > 0 && bytes[end - 1] == b'.' => return Some((end - 1, "..")),
            _ => {}
        }
    }
    None
}

/// Each `/` and `..` of a word, with its offset.
fn joints(word: &str) -> impl Iterator<Item = (usize, &'static str)> {
    let (bytes, mut at) = (word.as_bytes(), 0);
    std::iter::from_fn(move || {
        while at < bytes.len() {
            let joint = match bytes[at] {
                b'/' => "/",
                b'.' if bytes.get(at + 1) == Some(&b'.') => "..",
                _ => "",
            };
            at += if joint.is_empty() { 1 } else { joint.len() };
            if !joint.is_empty() {
                return Some((at - joint.len(), joint));
            }
        }
        None
    })
}
