//! What may be written at the cursor, and the call that it is in.

use std::collections::HashSet;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionTextEdit,
    Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams,
    SignatureInformation, TextDocumentPositionParams, TextEdit,
};
use wg_core::TokenClass;
use wg_core::editor::{Role, Term, spelt};

use super::hover::{describe, markdown};
use super::view::View;
use super::workspace::Workspace;
use super::{Answer, weight_names};

/// In a converter's graph there may be far more. The client asks again as the word grows.
const MAX_OFFERED: usize = 1000;

/// With the part of a word that is before the cursor.
fn view_at<'a>(
    workspace: &'a Workspace,
    at: &TextDocumentPositionParams,
) -> Option<(View<'a>, std::ops::Range<usize>)> {
    let lines = workspace.file(&at.text_document.uri)?.lines;
    let end = lines.offset(at.position);
    let start = lines.text[..end].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    Some((View::of(workspace, &at.text_document.uri, Some(start))?, start..end))
}

pub fn complete(workspace: &Workspace, params: CompletionParams) -> Answer<CompletionList> {
    let Some((view, word)) = view_at(workspace, &params.text_document_position) else {
        return Ok(None);
    };
    let before = &view.text()[..word.start];
    match view.prose_at(word.end).map(|token| (token.class(), token.range().start + 1..word.end)) {
        Some((TokenClass::Comment, _)) => return Ok(None),
        Some((_, typed))
            if view.text()[typed.clone()].rfind('{') <= view.text()[typed.clone()].rfind('}') =>
        {
            let items = weight_names::complete(&view, typed);
            return Ok(items.map(|items| CompletionList { is_incomplete: true, items }));
        }
        // These only look like the end of a `::` and the start of a string.
        None if before.ends_with('"') || before.ends_with(':') && !before.ends_with("::") => {
            return Ok(None);
        }
        _ => {}
    }
    let (scopes, call) = (&view.outline.glossary.scopes, view.outline.call.as_ref());
    let in_sight = std::iter::successors(view.outline.glossary.offered, |at| scopes[*at].parent);
    let keys = call.filter(|call| call.wants_key).and_then(|call| call.keys);
    let mut terms =
        Vec::from_iter(keys.iter().flat_map(|at| &scopes[*at].terms).map(|it| (it, true)));
    let in_sight = in_sight.filter(|at| Some(*at) != keys).flat_map(|at| &scopes[at].terms);
    let mut seen = HashSet::new();
    terms.extend(
        in_sight.filter(|it| !it.name.contains('{') && seen.insert(&it.name)).map(|it| (it, false)),
    );

    let is_incomplete = terms.len() > MAX_OFFERED;
    terms.retain(|(term, _)| !is_incomplete || term.name.contains(&view.text()[word.clone()]));
    let range = view.file.lines.range(word);
    let item = |(term, is_key): (&Term, bool)| {
        let written = spelt(&term.name).into_owned();
        let new_text = if is_key { format!("{written} = ") } else { written };
        let about = Some(describe(&view, term)).filter(|about| !about.is_empty());
        CompletionItem {
            label: term.name.clone(),
            kind: Some(if is_key { CompletionItemKind::PROPERTY } else { kind(&term.role) }),
            documentation: about.map(|about| Documentation::MarkupContent(markdown(about))),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit { range, new_text })),
            ..CompletionItem::default()
        }
    };
    let items = terms.into_iter().take(MAX_OFFERED).map(item).collect();
    Ok(Some(CompletionList { is_incomplete, items }))
}

fn kind(role: &Role) -> CompletionItemKind {
    match role {
        Role::Callable(_) => CompletionItemKind::FUNCTION,
        Role::Module => CompletionItemKind::MODULE,
        Role::Parameter | Role::Constant => CompletionItemKind::CONSTANT,
        Role::Option | Role::Field => CompletionItemKind::FIELD,
        Role::DataType => CompletionItemKind::TYPE_PARAMETER,
        _ => CompletionItemKind::VARIABLE,
    }
}

pub fn signature(workspace: &Workspace, params: SignatureHelpParams) -> Answer<SignatureHelp> {
    let view = view_at(workspace, &params.text_document_position_params);
    let Some(call) = view.and_then(|(view, _)| view.outline.call) else { return Ok(None) };
    let (mut label, mut parameters) = (format!("{}(", call.name), Vec::new());
    for argument in &call.arguments {
        label += if parameters.is_empty() { "" } else { ", " };
        let ends = [label.len(), label.len() + argument.len()].map(|at| at as u32);
        parameters.push(ParameterInformation {
            label: ParameterLabel::LabelOffsets(ends),
            documentation: None,
        });
        label += argument;
    }
    // One past the last marks none.
    let active_parameter = Some(call.active.unwrap_or(parameters.len()) as u32);
    let signature = SignatureInformation {
        label: label + ")",
        documentation: Some(Documentation::MarkupContent(markdown(call.about))),
        parameters: Some(parameters),
        active_parameter,
    };
    Ok(Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter,
    }))
}
