//! What names came to: on hover, and as inlay hints.

use std::ops::Range;

use lsp_types::{
    Hover, HoverContents, HoverParams, InlayHint, InlayHintKind, InlayHintLabel, InlayHintParams,
    MarkupContent, MarkupKind,
};
use wg_core::TokenClass;
use wg_core::command::{clip, count};
use wg_core::editor::{Role, Taken, Term, code, comment_above};

use super::view::{View, touches};
use super::workspace::Workspace;
use super::{Answer, weight_names};

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub fn hints(workspace: &Workspace, params: InlayHintParams) -> Answer<Vec<InlayHint>> {
    let Some(view) = View::of(workspace, &params.text_document.uri, None) else { return Ok(None) };
    let (wanted, mut hints) = (view.file.lines.offsets(params.range), Vec::new());
    for target in view.outline.targets.iter().filter(|target| touches(&wanted, target.end)) {
        let mut taken = view.taken_at(&[target.start]).into_iter().filter(|taken| taken.has_tensor);
        let types = Taken::list(&mut taken, clip);
        hints.extend((!types.is_empty()).then(|| InlayHint {
            position: view.file.lines.position(target.end),
            label: InlayHintLabel::String(format!(": {}", types.join(" | "))),
            kind: Some(InlayHintKind::TYPE),
            text_edits: None,
            tooltip: None,
            padding_left: None,
            padding_right: None,
            data: None,
        }));
    }
    hints.sort_by_key(|hint| hint.position);
    Ok(Some(hints))
}

pub fn hover(workspace: &Workspace, params: HoverParams) -> Answer<Hover> {
    let Some((view, offset)) = View::at(workspace, &params.text_document_position_params) else {
        return Ok(None);
    };
    let found = of_term(&view, offset).or_else(|| of_test(&view, offset)).or_else(|| {
        let string =
            view.prose_at(offset + 1).filter(|token| token.class() == TokenClass::String)?;
        Some((weight_names::describe(&view, string.range())?, string.range()))
    });
    Ok(found.map(|(text, range)| Hover {
        contents: HoverContents::Markup(markdown(text)),
        range: Some(view.file.lines.range(range)),
    }))
}

/// In Markdown.
pub fn describe(view: &View, term: &Term) -> String {
    if !term.about.is_empty() {
        return term.about.clone();
    }
    let values = Taken::list(&mut view.taken_by(term).into_iter(), code).join(", ");
    // What is above an argument is about its function.
    let own = term.definition().filter(|_| term.role != Role::Argument);
    values + &own.map(|at| comment_above(view.text(), at.start)).unwrap_or_default()
}

fn of_term(view: &View, offset: usize) -> Option<(String, Range<usize>)> {
    let (term, range) = view.term_at(offset)?;
    let weight =
        view.outline.weights.iter().find(|[name, _]| term.definition().as_ref() == Some(name));
    let stored = weight.and_then(|[_, stored]| weight_names::describe(view, stored.clone()));
    let text = format!("{}\n\n{}", describe(view, term), stored.unwrap_or_default());
    (!text.trim().is_empty()).then(|| (text.trim().to_owned(), range))
}

fn of_test(view: &View, offset: usize) -> Option<(String, Range<usize>)> {
    let mut tests = view.outline.tests.iter();
    let [keyword, name] =
        tests.find(|[keyword, name]| touches(&(keyword.start..name.end), offset))?;
    let analysis = &view.workspace.documents().get(&view.file.url)?.analysis;
    let runs =
        Vec::from_iter(analysis.trace.tests.iter().filter(|(start, ..)| *start == name.start));
    let (computed, given) = runs.iter().fold((0, 0), |all, run| (all.0 + run.1, all.1 + run.2));
    let it =
        if runs.len() > 1 { format!("these {} tests", runs.len()) } else { "this test".to_owned() };
    let why = "Either the budget for tests is spent, `wrong_expectation` is allowed, or an output \
               needs weights or an unknown operator. `cargo wg test` has no budget.";
    let text = match (runs.len(), computed) {
        (0, _) if analysis.diagnostics.iter().any(wg_core::Diagnostic::is_error) => {
            "The reference did not run this test, since there is an error.".to_owned()
        }
        (0, _) => "This test has no data, so it is only checked.".to_owned(),
        (_, 0) => format!("The reference did not run {it}. {why}"),
        _ if computed == given => format!("The reference ran {it}."),
        _ => format!("The reference ran {it} for {computed} of {}. {why}", count(given, "output")),
    };
    Some((text, keyword.start..name.end))
}
