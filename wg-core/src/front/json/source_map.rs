//! Finds the parts of a graph in its JSON text, through the addresses of serde's raw values.

use std::collections::{BTreeMap, HashMap};

use serde_json::value::RawValue;

use crate::front::source_map::{DeclSpans, NodeSpans, OptionSpans, SourceMap};
use crate::source::FileId;
use crate::source::Span;

/// One JSON value within the whole text.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a str,
    span: Span,
}

impl<'a> Part<'a> {
    fn child(self, raw: &RawValue) -> Self {
        let span = FileId::MAIN.span_of(raw.get(), self.text);
        Self { span, ..self }
    }

    /// Empty unless this is a list.
    fn items(self) -> Vec<Self> {
        let raw: Vec<&RawValue> =
            serde_json::from_str(&self.text[self.span.range()]).unwrap_or_default();
        raw.into_iter().map(|item| self.child(item)).collect()
    }

    /// Empty unless this is an object.
    fn fields(self) -> HashMap<String, Self> {
        let raw: BTreeMap<String, &RawValue> =
            serde_json::from_str(&self.text[self.span.range()]).unwrap_or_default();
        let fields = raw.into_iter();
        fields.map(|(key, raw)| (key, self.child(raw))).collect()
    }

    /// The key that this value stands under. With an escaped quote in it, only its end.
    fn key_span(self) -> Span {
        let before = &self.text[..self.span.start];
        let close = before.rfind('"').unwrap_or_default();
        FileId::MAIN.span(before[..close].rfind('"').unwrap_or(close), close + 1)
    }
}

fn item_spans(list: Option<&Part>) -> Vec<Span> {
    let items = list.into_iter().flat_map(|list| list.items());
    items.map(|item| item.span).collect()
}

fn entries<T>(object: Option<&Part>, spans: impl Fn(Part) -> T) -> HashMap<String, T> {
    let fields = object.into_iter().flat_map(|object| object.fields());
    fields.map(|(key, value)| (key, spans(value))).collect()
}

/// `text` must be JSON that reads as a graph.
pub(crate) fn source_map(text: &str) -> SourceMap {
    let span = FileId::MAIN.span(0, text.len());
    let graph = Part { text, span }.fields();
    let nodes = graph.get("nodes").into_iter().flat_map(|list| list.items());
    SourceMap {
        version: graph.get("version").map(|version| version.span),
        inputs: entries(graph.get("inputs"), declaration),
        consts: entries(graph.get("consts"), declaration),
        nodes: nodes.map(node).collect(),
        outputs: entries(graph.get("outputs"), |value| value.span),
        outputs_block: graph.get("outputs").map(|outputs| outputs.span),
    }
}

/// The `value` of each constant that has one.
pub(super) fn scalar_spans(text: &str) -> HashMap<String, Span> {
    let graph = Part { text, span: FileId::MAIN.span(0, text.len()) }.fields();
    let value = |constant: Part| Some(constant.fields().get("init")?.fields().get("value")?.span);
    let values = entries(graph.get("consts"), value).into_iter();
    values.filter_map(|(name, span)| Some((name, span?))).collect()
}

fn declaration(part: Part) -> DeclSpans {
    let fields = part.fields();
    DeclSpans {
        name: part.key_span(),
        ty: fields.get("shape").unwrap_or(&part).span,
        sizes: item_spans(fields.get("shape")),
        init: fields.get("init").unwrap_or(&part).span,
    }
}

fn node(part: Part) -> NodeSpans {
    let fields = part.fields();
    let op = fields.get("op").unwrap_or(&part).span;
    let mut results = item_spans(fields.get("outputs"));
    if results.is_empty() {
        results.push(fields.get("id").unwrap_or(&part).span);
    }
    NodeSpans {
        call: op,
        op,
        operands: item_spans(fields.get("inputs")),
        options: entries(fields.get("options"), |value| OptionSpans {
            key: value.key_span(),
            value: value.span,
            items: item_spans(Some(&value)),
        }),
        results: results.into_iter().map(|span| (span, None)).collect(),
    }
}
