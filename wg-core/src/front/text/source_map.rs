//! Finds the parts of a lowered graph in the text that it came from.

use std::collections::HashMap;

use crate::front::source_map::{DeclSpans, NodeSpans, OptionSpans, SourceMap};
use crate::source::Span;
use crate::syntax::tree::{Declaration, Expr, File, Statement};

/// What one node was lowered from. A nested call has no statement of its own.
pub(super) struct Origin<'t> {
    pub expr: &'t Expr<'t>,
    pub statement: Option<&'t Statement<'t>>,
}

pub(crate) struct Origins<'t> {
    file: &'t File<'t>,
    nodes: Vec<Origin<'t>>,
}

impl<'t> Origins<'t> {
    pub(super) fn new(file: &'t File<'t>, nodes: Vec<Origin<'t>>) -> Self {
        Self { file, nodes }
    }

    pub(crate) fn source_map(&self) -> SourceMap {
        let file = self.file;
        // Reversed, so that the first of two outputs with one name is the one that stays.
        let outputs = file.outputs.iter().rev();
        SourceMap {
            version: file.header.as_ref().map(|header| header.version.span),
            inputs: declarations(&file.inputs),
            consts: declarations(&file.consts),
            nodes: self.nodes.iter().map(node).collect(),
            outputs: outputs
                .map(|output| (output.name.text.to_string(), output.value().span))
                .collect(),
            outputs_block: Some(file.outputs_span),
        }
    }
}

fn declarations(declarations: &[Declaration]) -> HashMap<String, DeclSpans> {
    let spans = declarations.iter().map(|declaration| {
        let Declaration { name, ty, .. } = declaration;
        let init = declaration.annotations.first();
        let spans = DeclSpans {
            name: name.span,
            ty: ty.span,
            sizes: ty.sizes.iter().map(Expr::span).collect(),
            init: init.map_or(name.span, |annotation| annotation.span()),
        };
        (name.text.to_string(), spans)
    });
    spans.collect()
}

fn node(origin: &Origin) -> NodeSpans {
    let whole = origin.expr.span();
    let targets = origin.statement.iter().flat_map(|s| &s.targets);
    let mut spans = NodeSpans {
        call: whole,
        op: whole,
        results: targets
            .map(|target| (target.name.span, target.assertion.as_ref().map(|ty| ty.span)))
            .collect(),
        ..NodeSpans::default()
    };
    if let Expr::Call(call) = origin.expr {
        spans.op = call.name.span;
        spans.operands = call.positional.iter().flat_map(items).collect();
        for (key, value) in &call.named {
            let option = OptionSpans { key: key.span, value: value.span(), items: items(value) };
            spans.options.insert(key.text.to_string(), option);
        }
    }
    spans
}

/// The items of a list, or else the value itself.
fn items(expr: &Expr) -> Vec<Span> {
    match expr {
        Expr::List(items, _) => items.iter().map(Expr::span).collect(),
        _ => vec![expr.span()],
    }
}
