//! Reads the `settings` block.

use super::children::Children;
use super::items::Context;
use super::outline::Reader;
use super::tree::{Entry, Expr, Item, ItemKind, Section};
use super::{Parsed, Text};
use crate::diagnostic::{Code, Diagnostic, Quoted, Report, nearest};
use crate::source::Span;

pub(crate) const KEYWORD: &str = "settings";
const KEYS: [&str; 3] = ["target", "weights", "allow"];
const FORM: &str = "it looks like `settings { target = \"portable\"; weights = \"m.safetensors\"; allow = [unused]; }`";

/// One value that the block gives.
pub(crate) struct Setting {
    pub key: Key,
    pub value: String,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Key {
    Target,
    Weights,
    Allow,
}

fn invalid(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::new(Code::InvalidSetting, message).at(span)
}

impl Text<'_> {
    /// Those that are right. Reading the graph reports the others.
    pub(crate) fn settings(self) -> Vec<Setting> {
        let opens = |rest: &str| rest.trim_start().starts_with(['{', '#', '/']);
        if !self.all.split(KEYWORD).skip(1).any(opens) {
            return Vec::new();
        }
        let report = &mut Report::default();
        self.parse_graph(&[], report).map(|file| read(&file.items, report)).unwrap_or_default()
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn settings(&mut self, children: &mut Children<'a>) -> Parsed<ItemKind<'a>> {
        let outer = std::mem::take(self.report);
        let body = self.next_body(children, Context::Section(Section::Params));
        let slip = std::mem::replace(self.report, outer).into_first_error();
        match slip {
            Some(slip) if self.unclosed_body.is_some() => self.report.add(slip),
            Some(slip) => {
                let error = invalid("this is no setting", slip.span().unwrap_or_default());
                self.report.add(error.advise(FORM));
            }
            None => {}
        }
        body.map(ItemKind::Settings)
    }
}

/// Of all the blocks among a graph's items.
pub(super) fn read(items: &[Item], report: &mut Report) -> Vec<Setting> {
    let (mut settings, mut firsts) = (Vec::new(), [None; KEYS.len()]);
    for block in items {
        let ItemKind::Settings(body) = &block.kind else { continue };
        for item in &body.items {
            let added = match &item.kind {
                ItemKind::Entry(entry) => add(entry, &mut firsts, &mut settings),
                ItemKind::Broken => Ok(()),
                _ => Err(invalid("this is no setting", item.span).advise(FORM)),
            };
            report.take(added);
        }
    }
    settings
}

fn add(entry: &Entry, firsts: &mut [Option<Span>], settings: &mut Vec<Setting>) -> Parsed<()> {
    let (name, shown) = (&entry.target.name, Quoted(&entry.target.name.text));
    let Some(index) = KEYS.iter().position(|key| *key == name.text) else {
        let error = invalid(format!("a graph has no setting {shown}"), name.span);
        return Err(error.suggest(nearest(&name.text, KEYS)).advise(
            "it takes `target`, `weights` and `allow`; any other is its caller's to give",
        ));
    };
    if let Some(first) = firsts[index].replace(name.span) {
        return Err(invalid(format!("{shown} is set twice"), name.span).related(first, "it is set"));
    }
    let (key, wanted) = [
        (Key::Target, "a string, or a list of strings"),
        (Key::Weights, "a path, as a string"),
        (Key::Allow, "a list of codes, without quotes"),
    ][index];
    let values = match &entry.value {
        Expr::List(items, _) if key != Key::Weights => items,
        only => std::slice::from_ref(only),
    };
    for value in values {
        match value {
            Expr::Name(it) if it.is_quoted != (key == Key::Allow) => {
                settings.push(Setting { key, value: it.text.to_string(), span: it.span });
            }
            _ => return Err(invalid(format!("{shown} takes {wanted}"), value.span()).advise(FORM)),
        }
    }
    Ok(())
}
