//! Code actions: each "did you mean", and the reference's numbers.

use std::collections::HashMap;
use std::ops::Range;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit, Url, WorkspaceEdit};
use wg_core::Diagnostic;
use wg_core::command::{Quoted, nearest, quote};
use wg_core::editor::{Advice, Code, spelt};

use super::Answer;
use super::diagnostics::Places;
use super::view::View;
use super::workspace::{Document, Workspace};

struct Fix {
    title: String,
    url: Url,
    edit: TextEdit,
}

pub fn actions(workspace: &Workspace, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
    let (wanted, mut actions) = (params.range, Vec::<CodeAction>::new());
    for (url, document) in workspace.documents() {
        let places = Places::of(workspace, url, document);
        for found in places.diagnostics() {
            let shown = places.convert(found).into_iter().find(|(url, shown)| {
                *url == params.text_document.uri
                    && shown.range.start <= wanted.end
                    && wanted.start <= shown.range.end
            });
            let Some((_, shown)) = shown else { continue };
            let fix = match found.kind() {
                Code::WrongExpectation => correction(workspace, url, document, found),
                _ => respelling(&places, found),
            };
            let Some(Fix { title, url, edit }) = fix else { continue };
            let edit = Some(WorkspaceEdit::new(HashMap::from([(url, vec![edit])])));
            if actions.iter().all(|known| known.edit != edit) {
                let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), Some(vec![shown]));
                actions.push(CodeAction {
                    title,
                    kind,
                    diagnostics,
                    edit,
                    ..CodeAction::default()
                });
            }
        }
    }
    Ok(Some(actions))
}

/// Not for a test in a loop, nor for `_`: there one expression has to serve several tensors.
fn correction(
    workspace: &Workspace,
    url: &Url,
    document: &Document,
    found: &Diagnostic,
) -> Option<Fix> {
    let (view, trace) = (View::of(workspace, url, None)?, &document.analysis.trace);
    let start = found.marks().first()?.span.start;
    let test =
        view.outline.tests.iter().map(|[_, name]| name.start).filter(|at| *at < start).max()?;
    let [name, value] = view.outline.entries.iter().find(|[name, _]| name.start == start)?.clone();
    let name = &view.text()[name];
    if trace.tests.iter().filter(|(at, ..)| *at == test).count() > 1
        || name == "_"
        || name.contains('{')
    {
        return None;
    }
    let (_, numbers) = trace.corrections.iter().find(|(at, _)| *at == start)?;
    let edit = TextEdit::new(view.file.lines.range(value), numbers.clone());
    Some(Fix {
        title: format!("Expect the reference's numbers for {}", Quoted(name)),
        url: url.clone(),
        edit,
    })
}

fn respelling(places: &Places, found: &Diagnostic) -> Option<Fix> {
    let meant = found.advice().iter().find_map(|advice| match advice {
        Advice::Help(help) => match help.strip_prefix("write `") {
            Some(rest) => rest.strip_suffix('`').filter(|it| it.chars().all(char::is_alphanumeric)),
            None => help.strip_prefix("did you mean `")?.strip_suffix("`?"),
        },
        Advice::Note(_) => None,
    })?;
    let fix = |url: &Url, range, new: String| {
        Some(Fix {
            title: format!("Write {}", Quoted(&new)),
            url: url.clone(),
            edit: TextEdit::new(range, new),
        })
    };
    // The message names the slip. It may be written in pieces, at any of the calls that led there.
    let named = Vec::from_iter(found.summary().split('`').skip(1).step_by(2));
    let slip = nearest(meant, named.iter().copied())
        .or_else(|| named.iter().copied().rfind(|it| shares_a_part(it, meant)));
    if let Some((wrong, right)) = slip.map(|slip| differing_parts(slip, meant)) {
        for (file, range) in found.marks().iter().filter_map(|mark| places.find(mark.span)) {
            let text = file.lines.text.get(range.clone())?;
            if let Some(at) = find_word(text, wrong) {
                let is_quoted = text[..at.start].matches('"').count() % 2 == 1;
                let is_whole = right == meant && !is_quoted;
                let new = if is_whole { spelt(right).into_owned() } else { right.to_owned() };
                return fix(
                    &file.url,
                    file.lines.range(range.start + at.start..range.start + at.end),
                    new,
                );
            }
        }
    }
    let (file, range) = places.find(found.marks().first()?.span)?;
    let text = file.lines.text.get(range.clone())?;
    let new = match meant.split_once('=') {
        Some((_, value)) if text.parse::<u32>().is_ok() => value.to_owned(),
        _ if text.contains(['(', '{', '[', ' ']) => return None,
        _ if text.starts_with('"') => quote(meant),
        _ => spelt(meant).into_owned(),
    };
    fix(&file.url, file.lines.range(range), new)
}

fn shares_a_part(a: &str, b: &str) -> bool {
    differing_parts(a, b).0.len() < a.len()
}

/// Without the parts between dots that both have at either end, though each keeps one.
fn differing_parts<'a>(mut a: &'a str, mut b: &'a str) -> (&'a str, &'a str) {
    while let Some(((rest_a, x), (rest_b, y))) = a.rsplit_once('.').zip(b.rsplit_once('.'))
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    while let Some(((x, rest_a), (y, rest_b))) = a.split_once('.').zip(b.split_once('.'))
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    (a, b)
}

/// The last place, since a call's own name and its tensors come before its strings.
fn find_word(text: &str, word: &str) -> Option<Range<usize>> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut places = text.rmatch_indices(word).map(|(at, _)| at..at + word.len());
    places
        .find(|at| !text[..at.start].ends_with(is_letter) && !text[at.end..].starts_with(is_letter))
}
