//! Finds what diagnostics point at in the source.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::{Code, Diagnostic};
use crate::source::{Cursor, FileId, Origin, Part, Place, Position, Source, Span};

/// Bytes kept on each side of a mark's start. A graph can be one line of megabytes.
const WINDOW: usize = 120;

#[derive(Clone, PartialEq)]
pub enum Location {
    Span(Span),
    Place(Place),
    /// The key of an option that the operator table does not have.
    Key(Origin, Box<str>),
}

impl From<Span> for Location {
    fn from(span: Span) -> Self {
        Self::Span(span)
    }
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

/// A front end's knowledge of where its origins are.
pub trait Locator {
    /// `None` if the graph came from no text.
    fn span(&self, origin: Origin, part: Part) -> Option<Span>;

    /// Adds what the span does not tell, such as the calls that led there.
    fn explain(&self, origin: Origin, diagnostic: Diagnostic) -> Diagnostic;

    /// A number for each call that led there, the innermost first. Each run of a call has its own.
    /// The first is for the call of the library that the span is, and 0 if it is none.
    fn calls(&self, _: Origin) -> Vec<usize> {
        Vec::new()
    }

    /// Whether the origin's text may have run more than once.
    fn repeats(&self, _: Origin) -> bool {
        false
    }
}

/// For diagnostics that name no place.
pub struct Nowhere;

impl Locator for Nowhere {
    fn span(&self, _: Origin, _: Part) -> Option<Span> {
        None
    }

    fn explain(&self, _: Origin, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
    }
}

/// A place in the source, with enough of the text to show it.
#[derive(Clone)]
pub struct Mark {
    /// Counted from the start of the text as it was given.
    pub span: Span,
    pub file_name: Option<Arc<str>>,
    pub position: Position,
    /// What is there, unless this is the place of the fault itself.
    pub label: Option<String>,
    /// The line, or a window of it, and the part to underline.
    pub(super) excerpt: (String, Range<usize>),
}

impl Location {
    pub(super) fn origin(&self) -> Option<Origin> {
        match self {
            Self::Span(_) => None,
            Self::Place(Place { origin, .. }) | Self::Key(origin, _) => Some(*origin),
        }
    }

    fn span(&self, locator: &dyn Locator) -> Option<Span> {
        match self {
            Self::Span(span) => Some(*span).filter(|span| span.file != FileId::LIBRARY),
            Self::Place(place) => locator.span(place.origin, place.part),
            Self::Key(origin, key) => locator.span(*origin, Part::Key(key)),
        }
    }
}

/// The diagnostics with their marks, in source order, and each mistake only once.
pub(super) fn all(
    diagnostics: Vec<Diagnostic>,
    sources: &[Source],
    locator: &dyn Locator,
) -> Vec<Diagnostic> {
    let (mut seen, mut spanned) = (HashSet::new(), Vec::with_capacity(diagnostics.len()));
    for diagnostic in diagnostics {
        // Each test that a loop makes has numbers of its own, and each call asks for other weights.
        if let Some(location) = &diagnostic.0.location
            && let Some(origin) = location.origin()
            && !matches!(diagnostic.kind(), Code::WrongExpectation | Code::MissingWeight)
            && !seen.insert((diagnostic.kind(), location.span(locator)))
            && locator.repeats(origin)
        {
            continue;
        }
        spanned.push(with_spans(diagnostic, locator));
    }
    spanned.sort_by_key(|(_, spans)| spans.first().map(|(span, _)| (span.file, span.start)));
    marked(spanned, sources)
}

/// The diagnostics with their marks, all of them and in the same order.
pub fn locate_each(
    diagnostics: Vec<Diagnostic>,
    sources: &[Source],
    locator: &dyn Locator,
) -> Vec<Diagnostic> {
    let mut spanned = Vec::with_capacity(diagnostics.len());
    for diagnostic in diagnostics {
        spanned.push(with_spans(diagnostic, locator));
    }
    marked(spanned, sources)
}

/// A diagnostic with its own span and then the related ones, which have labels.
type Spanned = (Diagnostic, Vec<(Span, Option<String>)>);

fn with_spans(mut diagnostic: Diagnostic, locator: &dyn Locator) -> Spanned {
    let location = diagnostic.0.location.take();
    let span = location.as_ref().and_then(|location| location.span(locator));
    if let Some(origin) = location.and_then(|location| location.origin()) {
        diagnostic = locator.explain(origin, diagnostic);
    }
    let related = std::mem::take(&mut diagnostic.0.related).into_iter();
    let related = related.filter_map(|(at, label)| Some((at.span(locator)?, Some(label))));
    let spans = span.map(|span| Vec::from_iter([(span, None)].into_iter().chain(related)));
    (diagnostic, spans.unwrap_or_default())
}

fn marked(spanned: Vec<Spanned>, sources: &[Source]) -> Vec<Diagnostic> {
    let all_spans = spanned.iter().flat_map(|(_, spans)| spans).map(|(span, _)| *span);
    let positions = positions(all_spans.collect(), sources);
    let names = Vec::from_iter(sources.iter().map(|source| source.name.map(Arc::from)));
    let mark = |(span, label): (Span, Option<String>)| {
        let source = sources[span.file.0];
        let skipped = source.text.len() - source.body().len();
        Mark {
            span: span.file.span(span.start + skipped, span.end + skipped),
            file_name: names[span.file.0].clone(),
            position: positions[positions.partition_point(|(known, _)| *known < span)].1,
            label,
            excerpt: excerpt(source.body(), span),
        }
    };
    let marked = spanned.into_iter().map(|(mut diagnostic, spans)| {
        diagnostic.0.marks.extend(spans.into_iter().map(mark));
        diagnostic
    });
    marked.collect()
}

/// Sorted by span. It goes through each text once, however many spans there are.
fn positions(mut spans: Vec<Span>, sources: &[Source]) -> Vec<(Span, Position)> {
    spans.sort_unstable();
    let mut cursors = Vec::from_iter(sources.iter().map(|source| Cursor::new(source.body())));
    spans.into_iter().map(|span| (span, cursors[span.file.0].advance_to(span.start))).collect()
}

fn excerpt(text: &str, span: Span) -> (String, Range<usize>) {
    let boundary = |at: usize| (at..text.len()).find(|&at| text.is_char_boundary(at));
    let [low, high] = [span.start.saturating_sub(WINDOW), span.start + WINDOW]
        .map(|at| boundary(at).unwrap_or(text.len()));
    let (before, after) = (&text[low..span.start], &text[span.start..high]);
    let (opening, before) = match before.rsplit_once('\n') {
        Some((_, line)) => ("", line),
        None => (if low == 0 { "" } else { "..." }, before),
    };
    let (after, closing) = match after.split_once('\n') {
        Some((line, _)) => (line.trim_end_matches('\r'), ""),
        None => (after, if high == text.len() { "" } else { "..." }),
    };
    let start = opening.len() + before.len();
    let marked = start..start + after.len().min(span.end - span.start);
    ([opening, before, after, closing].concat(), marked)
}
