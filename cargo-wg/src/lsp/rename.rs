//! Renames a name everywhere, unless that would change what any other means.

use std::collections::HashMap;
use std::ops::Range;

use lsp_types::{
    PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use wg_core::command::{Quoted, quote};
use wg_core::editor::{Analysis, FileId, Outline, Role, Subject, Term, spelt};

use super::navigation::{Reached, occurrences, outline_of, reached};
use super::view::View;
use super::workspace::{Workspace, identity, path_of};
use super::{Answer, Refusal, refuse};

fn renamable<'v>(view: &'v View, offset: usize) -> Result<(&'v Term, Range<usize>), Refusal> {
    let (term, range) = view.term_at(offset).ok_or_else(|| refuse("there is no name here"))?;
    let is_library =
        view.workspace.documents().get(&view.file.url).is_some_and(|it| it.is_library());
    if term.role == Role::Field && term.home.is_none() && term.about.is_empty() {
        Err(refuse(format!("several records have a field {}", Quoted(&term.name))))
    } else if is_library || term.home.is_none_or(|home| home.file == FileId::LIBRARY) {
        Err(refuse(format!("{} belongs to the language", Quoted(&term.name))))
    } else if term.name.contains('{') {
        Err(refuse("a name with holes stands for several"))
    } else {
        Ok((term, range))
    }
}

pub fn prepare(
    workspace: &Workspace,
    at: TextDocumentPositionParams,
) -> Answer<PrepareRenameResponse> {
    let Some((view, offset)) = View::at(workspace, &at) else { return Ok(None) };
    let (term, range) = renamable(&view, offset)?;
    let (range, placeholder) = (view.file.lines.range(range), term.name.clone());
    Ok(Some(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder }))
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    let Some((view, offset)) = View::at(workspace, &params.text_document_position) else {
        return Ok(None);
    };
    let ((term, _), name) = (renamable(&view, offset)?, params.new_name.trim());
    let is_word = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let takes_quotes =
        matches!(term.role, Role::Input | Role::Constant | Role::Value | Role::Output);
    if !is_word && (!takes_quotes || name.is_empty() || name.contains(['{', '}'])) {
        return Err(refuse(format!("{} is no name for this", Quoted(name))));
    }
    let (texts, mut changes, mut renamed) = (reached(workspace), HashMap::new(), Vec::new());
    for (Reached { file, .. }, places) in texts.iter().zip(occurrences(&view, term, &texts)) {
        let (old, mut new, mut done) = (file.lines.text, String::new(), 0);
        for (place, _) in places {
            let word =
                if old[place.clone()].starts_with('"') { quote(name) } else { spelt(name).into() };
            new = new + &old[done..place.start] + &word;
            done = place.end;
            let edits: &mut Vec<_> = changes.entry(file.url.clone()).or_default();
            edits.push(TextEdit::new(file.lines.range(place), word));
        }
        renamed.push(new + &old[done..]);
    }
    require_same_meaning(workspace, &texts, &renamed).map_err(|why| {
        refuse(format!("{} cannot become {}: {why}", Quoted(&term.name), Quoted(name)))
    })?;
    Ok(Some(WorkspaceEdit::new(changes)))
}

/// How often each name stands in a text, in the order in which they first do.
fn census(outline: &Outline) -> Vec<usize> {
    let count =
        |term: &Term| Some((term.places().map(|it| it.start).min()?, term.places().count()));
    let mut counts = Vec::from_iter(outline.terms().filter_map(count));
    counts.sort_unstable();
    counts.into_iter().map(|(_, count)| count).collect()
}

fn require_same_meaning(
    workspace: &Workspace,
    texts: &[Reached],
    renamed: &[String],
) -> Result<(), String> {
    let pairs = || texts.iter().zip(renamed);
    let buffer =
        |(old, new): (&Reached, &String)| Some((identity(&path_of(&old.file.url)?), new.clone()));
    let buffers = Vec::from_iter(pairs().filter_map(buffer));
    for (Reached { file, outline }, text) in pairs() {
        if census(outline) != census(&outline_of(&file.url, text, &buffers)) {
            return Err("it would be taken for another name".to_owned());
        }
        // A string with holes may name it too, and only evaluation shows that.
        let Some(document) = workspace.documents().get(&file.url) else { continue };
        let after = Analysis::of(Subject { text, ..document.subject(&buffers) }, None);
        let errors =
            |analysis: &Analysis| analysis.diagnostics.iter().filter(|it| it.is_error()).count();
        if errors(&after) > errors(&document.analysis) {
            let first = after.diagnostics.iter().find(|it| it.is_error());
            return Err(format!("then {}", first.map_or("", |error| error.summary())));
        }
    }
    Ok(())
}
