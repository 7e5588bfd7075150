//! Takes a word such as `n/2` or `m..n` apart, unless it is a name.

use std::collections::HashSet;

use super::spelling::{inside_quotes, is_bare_name, is_built_in};
use super::{Pairs, Rule};

/// A word with more parts than this is never taken apart.
const MAX_PARTS: usize = 64;
/// Past this many forms of template, any name might be one that a template defines.
const MAX_TEMPLATES: usize = 256;

/// Every name that a file defines anywhere, of any kind.
#[derive(Default)]
pub(crate) struct DefinedNames {
    exact: HashSet<String>,
    templates: HashSet<Template>,
    /// Whether any has a `/` or a `..` in it.
    has_compound: bool,
}

/// What is known of the names that a string with braces may give.
#[derive(PartialEq, Eq, Hash)]
struct Template {
    start: String,
    end: String,
    joints: usize,
}

/// A word's parts, each with what follows it: `/`, `..`, or nothing.
pub(super) type Parts<'a> = Vec<(&'a str, &'a str)>;

impl<'a> FromIterator<&'a str> for DefinedNames {
    fn from_iter<I: IntoIterator<Item = &'a str>>(written: I) -> Self {
        let mut names = Self::default();
        for name in written {
            names.has_compound |= joints(name).next().is_some();
            if let (Some((start, _)), Some((_, end))) =
                (name.split_once('{'), name.rsplit_once('}'))
            {
                let joints = joints(start).chain(joints(end)).count();
                names.templates.insert(Template { start: start.into(), end: end.into(), joints });
            }
            names.exact.insert(name.to_owned());
        }
        names
    }
}

impl DefinedNames {
    pub(super) fn of(pairs: &Pairs) -> Self {
        let new = pairs.clone().flatten().filter(|pair| pair.as_rule() == Rule::new_name);
        new.map(|pair| inside_quotes(pair.as_str())).collect()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.exact.contains(name)
    }

    /// Whether the text defines this name, or has a template that could.
    pub(crate) fn may_have(&self, name: &str) -> bool {
        let fits = |template: &Template| {
            name.starts_with(&template.start)
                && name.ends_with(&template.end)
                && joints(name).count() == template.joints
        };
        self.exact.contains(name)
            || self.templates.len() > MAX_TEMPLATES && joints(name).next().is_none()
            || self.templates.iter().take(MAX_TEMPLATES).any(fits)
    }

    /// The same for a word that may end in a field, as `x.shape` does.
    pub(crate) fn may_have_stem(&self, word: &str) -> bool {
        let stem = word.rsplit_once('.').filter(|(_, field)| !field.contains('/'));
        self.may_have(word)
            || stem.is_some_and(|(stem, _)| !stem.ends_with('.') && self.may_have(stem))
    }

    pub(super) fn has_compound(&self) -> bool {
        self.has_compound
    }

    /// The parts of a word, its longest defined start first. `None` if it is to stay whole.
    pub(super) fn split<'a>(&self, word: &'a str) -> Option<Parts<'a>> {
        joints(word).next().filter(|_| joints(word).nth(MAX_PARTS).is_none())?;
        let (mut parts, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let ends = Vec::from_iter(joints(rest).chain([(rest.len(), "")]));
            let defined = ends.iter().rfind(|(end, _)| self.may_have_stem(&rest[..*end]));
            // An unknown start is more likely a misspelt name than a misspelt operand.
            let first =
                ends.first().filter(|(end, _)| !parts.is_empty() || is_built_in(&rest[..*end]));
            let (end, joint) = *defined.or(first)?;
            let part = &rest[..end];
            let is_number = part.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
            if !is_number && !is_bare_name(part) {
                return None;
            }
            parts.push((part, &rest[end..end + joint.len()]));
            rest = &rest[end + joint.len()..];
        }
        let is_whole = matches!(parts[..], [(_, "")] | [.., (_, "/")]);
        (!is_whole).then_some(parts)
    }
}

/// Each `/` and `..` of a word, with its offset.
fn joints(word: &str) -> impl Iterator<Item = (usize, &'static str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let at = from + word[from..].find(['/', '.'])?;
            let joint = ["/", ".."].into_iter().find(|joint| word[at..].starts_with(joint));
            from = at + joint.map_or(1, str::len);
            if let Some(joint) = joint {
                return Some((at, joint));
            }
        }
    })
}
