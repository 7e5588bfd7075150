//! Where a name is defined, and where else it stands.

use std::ops::Range;
use std::path::PathBuf;

use lsp_types::{GotoDefinitionParams, Location, ReferenceParams, Url};
use wg_core::editor::{FileId, Outline, Span, Subject, Term};

use super::view::{View, touches};
use super::workspace::{File, Workspace, path_of};
use super::{Answer, refuse};

/// A text that is open, or that an open one uses.
pub struct Reached<'a> {
    pub file: File<'a>,
    pub outline: Outline,
}

/// A file, or `None` for `std::nn`, and the offset of a definition there.
type Home = (Option<Url>, usize);

pub fn outline_of(url: &Url, text: &str, buffers: &[(PathBuf, String)]) -> Outline {
    Outline::of(Subject { path: path_of(url).as_deref(), text, buffers }, None)
}

pub fn reached(workspace: &Workspace) -> Vec<Reached<'_>> {
    let (buffers, mut all) = (workspace.buffers(), Vec::<Reached>::new());
    for (url, document) in workspace.documents().iter().filter(|(_, it)| !it.is_library()) {
        let used = document.analysis.used.iter().map(|used| workspace.used_file(used));
        for file in used.chain([workspace.file(url)]).flatten() {
            if all.iter().all(|known| known.file.url != file.url) {
                all.push(Reached {
                    outline: outline_of(&file.url, file.lines.text, &buffers),
                    file,
                });
            }
        }
    }
    all
}

fn home(workspace: &Workspace, url: &Url, outline: &Outline, span: Span) -> Option<Home> {
    let url = match span.file {
        FileId::LIBRARY => None,
        FileId::MAIN => Some(url.clone()),
        FileId(id) => Some(workspace.used_file(outline.used.get(id - 1)?)?.url),
    };
    Some((url, span.start))
}

/// For each of the texts, where a term of this view stands in it, and whether as its definition.
pub fn occurrences(view: &View, term: &Term, texts: &[Reached]) -> Vec<Vec<(Range<usize>, bool)>> {
    let wanted =
        term.home.and_then(|span| home(view.workspace, &view.file.url, &view.outline, span));
    let in_text = |Reached { file, outline }: &Reached| {
        let is_same = |other: &&Term| match other.home {
            _ if other.name != term.name || other.role != term.role => false,
            Some(span) => {
                wanted.is_some() && home(view.workspace, &file.url, outline, span) == wanted
            }
            None => {
                wanted.is_none()
                    && (term.role != wg_core::editor::Role::Option || other.about == term.about)
            }
        };
        let mut places = Vec::new();
        for same in outline.terms().filter(is_same) {
            places.extend(same.definition().map(|place| (place, true)));
            places.extend(same.uses.iter().map(|place| (place.clone(), false)));
        }
        places.sort_by_key(|(place, is_definition)| (place.start, !is_definition));
        places.dedup_by_key(|(place, _)| place.start);
        places
    };
    texts.iter().map(in_text).collect()
}

pub fn definition(workspace: &Workspace, params: GotoDefinitionParams) -> Answer<Location> {
    let Some((view, offset)) = View::at(workspace, &params.text_document_position_params) else {
        return Ok(None);
    };
    let import = view.outline.imports.iter().find(|(path, _)| touches(path, offset));
    let term = view.term_at(offset).and_then(|(term, _)| term.home);
    let Some(span) = term.or(import.map(|(_, file)| file.span(0, 0))) else { return Ok(None) };
    let file = match span.file {
        FileId::LIBRARY => {
            let copy = workspace.library_file();
            Some(copy.map_err(|error| refuse(format!("cannot copy `std::nn`: {error}")))?)
        }
        id => view.file_of(id),
    };
    Ok(file.map(|file| Location::new(file.url, file.lines.range(span.range()))))
}

pub fn references(workspace: &Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    let Some((view, offset)) = View::at(workspace, &params.text_document_position) else {
        return Ok(None);
    };
    let Some((term, _)) = view.term_at(offset) else { return Ok(None) };
    let (texts, mut found) = (reached(workspace), Vec::new());
    for (Reached { file, .. }, places) in texts.iter().zip(occurrences(&view, term, &texts)) {
        for (place, is_definition) in places {
            if params.context.include_declaration || !is_definition {
                found.push(Location::new(file.url.clone(), file.lines.range(place)));
            }
        }
    }
    Ok(Some(found))
}
