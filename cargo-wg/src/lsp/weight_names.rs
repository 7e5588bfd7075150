//! Strings that name tensors or modules of the checkpoint.

use std::collections::BTreeMap;
use std::ops::Range;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionTextEdit, TextEdit};
use wg_core::command::weights::Stored;
use wg_core::command::{count, quote};
use wg_core::editor::code;

use super::view::View;

const MAX_DESCRIBED: usize = 8;
const MAX_OFFERED: usize = 1000;

fn catalogs<'a>(view: &View<'a>) -> impl Iterator<Item = &'a wg_core::command::weights::Catalog> {
    let analyses = view.workspace.analyses_of(&view.file.url).into_iter();
    analyses.filter_map(|(analysis, _)| Some(&analysis.weights.as_ref()?.catalog))
}

/// A part of a string, with the first value of each hole. `None` if a hole is more than a name.
fn filled(view: &View, part: Range<usize>) -> Option<String> {
    let (mut text, mut done) = (String::new(), part.start);
    while let Some((before, rest)) = view.text()[done..part.end].split_once('{') {
        let (hole, start) = (rest.split_once('}')?.0, done + before.len() + 1);
        let (term, _) = view.term_at(start).filter(|(_, range)| range.len() == hole.len())?;
        let value = view.taken_by(term).first()?.values.first()?;
        text = text + before + value.trim_matches('"');
        done = start + hole.len() + 1;
    }
    Some(text + &view.text()[done..part.end])
}

/// In Markdown: the tensor that a string or a word names, or else those whose names start so.
pub fn describe(view: &View, written: Range<usize>) -> Option<String> {
    let name = filled(view, written)?;
    let name = Some(name.trim_matches('"')).filter(|name| !name.is_empty())?;
    let found = catalogs(view).find_map(|catalog| {
        let goes_on = |it: &Stored| {
            it.name.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '_']))
        };
        let exact = catalog.find(name).map(|stored| vec![stored]);
        exact
            .or_else(|| Some(Vec::from_iter(catalog.all().filter(goes_on))))
            .filter(|all| !all.is_empty())
    })?;
    let line = |it: &Stored| format!("- {} is stored as {}\n", code(it.name), code(&it.describe()));
    let more = found.len().saturating_sub(MAX_DESCRIBED);
    let last = (more > 0).then(|| format!("- and {}", count(more, "more tensor")));
    Some(found.iter().take(MAX_DESCRIBED).map(line).chain(last).collect())
}

/// `typed` is what a string has before the cursor. What follows its last hole is completed.
pub fn complete(view: &View, typed: Range<usize>) -> Option<Vec<CompletionItem>> {
    let start =
        view.text()[typed.clone()].rfind('}').map_or(typed.start, |at| typed.start + at + 1);
    let (head, tail) = (filled(view, typed.start..start)?, &view.text()[start..typed.end]);
    let mut offers = BTreeMap::new();
    for stored in catalogs(view).flat_map(|catalog| catalog.all()) {
        let Some(rest) = stored.name.strip_prefix(&head) else { continue };
        // The layers of `std::nn` take a module's path.
        offers.extend(rest.rsplit_once('.').map(|(module, _)| (module, None)));
        offers.insert(rest, Some(stored.describe()));
    }
    let offers = offers.into_iter().filter(|(name, _)| !name.is_empty() && name.contains(tail));
    let item = |(name, detail): (&str, Option<String>)| {
        let quoted = quote(name);
        let edit = TextEdit::new(
            view.file.lines.range(start..typed.end),
            quoted[1..quoted.len() - 1].to_owned(),
        );
        CompletionItem {
            label: edit.new_text.clone(),
            kind: Some(if detail.is_some() {
                CompletionItemKind::CONSTANT
            } else {
                CompletionItemKind::MODULE
            }),
            detail,
            text_edit: Some(CompletionTextEdit::Edit(edit)),
            ..CompletionItem::default()
        }
    };
    Some(offers.take(MAX_OFFERED).map(item).collect())
}
