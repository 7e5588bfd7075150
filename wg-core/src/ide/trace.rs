//! What evaluation shows about a text's names. It is recorded only when asked for.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use super::Role;
use crate::diagnostic::clip;
use crate::source::{FileId, Span};
use crate::syntax::Text;
use crate::syntax::tree::Function;

const MAX_SHOWN: usize = 4;

/// What the evaluator has noted. Offsets are in the graph's own text.
#[derive(Default)]
pub struct Trace {
    /// The first few types or values that differ, by the offset of the name that took them.
    taken: HashMap<usize, Vec<String>>,
    /// The functions of used files.
    pub(crate) imported: Vec<Signature>,
    /// Where each input is named.
    pub inputs: HashMap<String, usize>,
    /// Where each output is named.
    pub outputs: HashMap<String, usize>,
}

pub(crate) struct Signature {
    pub(super) name: String,
    /// Each with its default as it is written.
    pub(super) arguments: Vec<(String, Option<String>)>,
}

impl Trace {
    pub(crate) fn record(&mut self, name: Span, value: impl Display) {
        if name.file != FileId::MAIN {
            return;
        }
        let taken = self.taken.entry(name.start).or_default();
        // One more than is shown tells that there are more.
        if taken.len() <= MAX_SHOWN {
            let value = value.to_string();
            if !taken.contains(&value) {
                taken.push(value);
            }
        }
    }

    /// What was recorded at any of these places, in Markdown.
    pub(super) fn describe<'a>(&self, places: impl Iterator<Item = &'a Range<usize>>) -> String {
        let mut distinct = Vec::new();
        for value in places.filter_map(|place| self.taken.get(&place.start)).flatten() {
            if distinct.len() <= MAX_SHOWN && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        let mut shown = Vec::from_iter(distinct.iter().take(MAX_SHOWN).map(|value| code(value)));
        shown.extend((distinct.len() > MAX_SHOWN).then(|| "...".to_owned()));
        shown.join(", ")
    }
}

impl Signature {
    pub(crate) fn of(function: &Function, text: Text) -> Self {
        let arguments = function.parameters.iter().map(|(name, default)| {
            (name.text.to_string(), default.as_ref().map(|expr| text.at(expr.span()).to_owned()))
        });
        Self { name: function.name.text.to_string(), arguments: arguments.collect() }
    }

    pub(super) fn role(&self) -> Role {
        let required = self.arguments.iter().filter(|(_, default)| default.is_none());
        Role::Callable(required.map(|(name, _)| name.clone()).collect())
    }

    pub(super) fn about(&self) -> String {
        let arguments = self.arguments.iter().map(|(name, default)| match default {
            Some(default) => format!("{name} = {default}"),
            None => name.clone(),
        });
        code(&format!("{}({})", self.name, Vec::from_iter(arguments).join(", ")))
    }
}

/// A Markdown code span that the text cannot break out of.
fn code(text: &str) -> String {
    format!("`{}`", clip(text).replace('`', "'"))
}
