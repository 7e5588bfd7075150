//! Diagnostics as the protocol has them, and what the client was last told.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    PublishDiagnosticsParams, Range, Url,
};
use wg_core::Diagnostic;
use wg_core::command::Quoted;
use wg_core::editor::{FileId, Span, without_byte_order_mark};

use super::workspace::{Document, File, Workspace};

/// Of one check. An editor cannot show more.
const MAX_SHOWN: usize = 500;

/// The files that the diagnostics of one document can point into.
pub struct Places<'a> {
    document: &'a Document,
    /// By id.
    files: Vec<Option<File<'a>>>,
}

impl<'a> Places<'a> {
    pub fn of(workspace: &'a Workspace, url: &Url, document: &'a Document) -> Self {
        let used = document.analysis.used.iter().map(|used| workspace.used_file(used));
        Self { document, files: [workspace.file(url)].into_iter().chain(used).collect() }
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
        let all = &self.document.analysis.diagnostics;
        let of_kind = move |is_error| all.iter().filter(move |it| it.is_error() == is_error);
        of_kind(true).chain(of_kind(false)).take(MAX_SHOWN)
    }

    /// A mark's span, as offsets of its file's lines.
    pub fn find(&self, span: Span) -> Option<(&File<'a>, std::ops::Range<usize>)> {
        let used = span.file.0.checked_sub(1).and_then(|at| self.document.analysis.used.get(at));
        let mark = used.map_or(0, |it| it.text.len() - without_byte_order_mark(&it.text).len());
        let range = span.start.saturating_sub(mark)..span.end.saturating_sub(mark);
        Some((self.files.get(span.file.0)?.as_ref()?, range))
    }

    fn location(&self, span: Span) -> Option<Location> {
        self.find(span)
            .map(|(file, range)| Location::new(file.url.clone(), file.lines.range(range)))
    }

    /// At its own place; and if that is in a used file, also where the document leads there.
    pub fn convert(&self, found: &Diagnostic) -> Vec<(Url, lsp_types::Diagnostic)> {
        let Some(main) = &self.files[0] else { return Vec::new() };
        let (marks, mut related) = (found.marks(), Vec::new());
        for mark in marks {
            let message = format!("{} here", mark.label.as_deref().unwrap_or("the fault is"));
            let location = self.location(mark.span);
            related.extend(
                location.map(|location| DiagnosticRelatedInformation { location, message }),
            );
        }
        let shown = |Location { uri, range }: Location, message: String| {
            let others =
                related.iter().filter(|it| (&it.location.uri, it.location.range) != (&uri, range));
            let severity = if found.is_error() {
                DiagnosticSeverity::ERROR
            } else {
                DiagnosticSeverity::WARNING
            };
            let shown = lsp_types::Diagnostic {
                code: Some(NumberOrString::String(found.code().to_owned())),
                severity: Some(severity),
                source: Some("wg".to_owned()),
                related_information: Some(others.cloned().collect()),
                ..lsp_types::Diagnostic::new_simple(range, message)
            };
            (uri, shown)
        };
        let own = marks.first().map_or(FileId::MAIN.span(0, 0), |mark| mark.span);
        let location =
            self.location(own).unwrap_or(Location::new(main.url.clone(), Range::default()));
        let mut all = vec![shown(location, found.message().to_owned())];
        if let Some(used) =
            own.file.0.checked_sub(1).and_then(|at| self.document.analysis.used.get(at))
        {
            let call = marks.iter().rfind(|mark| mark.span.file == FileId::MAIN);
            let door = format!("\"{}\"", used.door);
            let range = call.map(|mark| mark.span.range());
            let range = range.or_else(|| main.lines.text.find(&door).map(|at| at..at + door.len()));
            let location =
                Location::new(main.url.clone(), main.lines.range(range.unwrap_or_default()));
            let name = used.path.file_name().unwrap_or_default().to_string_lossy();
            all.push(shown(location, format!("in {}: {}", Quoted(&name), found.message())));
        }
        all
    }
}

/// Those of each file that has any.
#[derive(Default)]
pub struct Published(BTreeMap<Url, Vec<lsp_types::Diagnostic>>);

impl Published {
    /// What to tell: of the texts that were `checked`, and of any other whose diagnostics have changed.
    pub fn update(
        &mut self,
        workspace: &Workspace,
        checked: &[Url],
    ) -> Vec<PublishDiagnosticsParams> {
        let mut now = BTreeMap::<Url, Vec<lsp_types::Diagnostic>>::new();
        for (url, document) in
            workspace.documents().iter().filter(|(_, it)| !it.analysis.diagnostics.is_empty())
        {
            let places = Places::of(workspace, url, document);
            for (url, new) in places.diagnostics().flat_map(|found| places.convert(found)) {
                // Each graph that uses a file finds its slips again.
                let known = now.entry(url).or_default();
                if !known.iter().any(|old| old.range == new.range && old.message == new.message) {
                    known.push(new);
                }
            }
        }
        let before = std::mem::replace(&mut self.0, now);
        let changed =
            before.keys().chain(self.0.keys()).filter(|url| before.get(url) != self.0.get(url));
        let news = BTreeSet::from_iter(changed.chain(checked)).into_iter().map(|url| {
            let version = workspace.documents().get(url).map(|document| document.version);
            PublishDiagnosticsParams::new(
                url.clone(),
                self.0.get(url).cloned().unwrap_or_default(),
                version,
            )
        });
        news.collect()
    }
}
