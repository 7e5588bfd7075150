//! What needs no check: formatting, colours and the outline.

use lsp_types::{
    DocumentFormattingParams, DocumentSymbol, DocumentSymbolParams, Position, SemanticToken,
    SemanticTokenType, SemanticTokens, SemanticTokensLegend, SemanticTokensParams, SymbolKind,
    TextEdit,
};
use wg_core::editor::{self, Symbol};
use wg_core::format::format_file;
use wg_core::{TokenClass, tokenize};

use super::Answer;
use super::lines::Lines;
use super::view::View;
use super::workspace::Workspace;

const COLOURS: [(TokenClass, SemanticTokenType); 9] = [
    (TokenClass::Keyword, SemanticTokenType::KEYWORD),
    (TokenClass::Operator, SemanticTokenType::FUNCTION),
    (TokenClass::Dtype, SemanticTokenType::TYPE),
    (TokenClass::Name, SemanticTokenType::VARIABLE),
    (TokenClass::Option, SemanticTokenType::PARAMETER),
    (TokenClass::Number, SemanticTokenType::NUMBER),
    (TokenClass::String, SemanticTokenType::STRING),
    (TokenClass::Annotation, SemanticTokenType::DECORATOR),
    (TokenClass::Comment, SemanticTokenType::COMMENT),
];

/// A text with a syntax error is left as it is. Its diagnostics say why.
pub fn format(workspace: &Workspace, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let (text, whole) = (file.lines.text, file.lines.range(0..file.lines.text.len()));
    let edits = |new: String| Vec::from_iter((new != text).then(|| TextEdit::new(whole, new)));
    Ok(format_file(text, "").ok().map(edits))
}

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: COLOURS.map(|(_, it)| it).into(),
        token_modifiers: Vec::new(),
    }
}

pub fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Answer<SemanticTokens> {
    let Some(file) = workspace.file(&params.text_document.uri) else { return Ok(None) };
    let (mut data, mut last) = (Vec::new(), Position::default());
    for token in tokenize(file.lines.text) {
        let Some(colour) = COLOURS.iter().position(|(class, _)| *class == token.class()) else {
            continue;
        };
        // A string may have several lines, and a token of the protocol may not.
        let mut from = token.range().start;
        for line in file.lines.text[token.range()].split(['\n', '\r']) {
            let lsp_types::Range { start, end } = file.lines.range(from..from + line.len());
            from += line.len() + 1;
            if !line.is_empty() {
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character
                        - if start.line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type: colour as u32,
                    token_modifiers_bitset: 0,
                });
                last = start;
            }
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }))
}

pub fn symbols(workspace: &Workspace, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
    let view = View::of(workspace, &params.text_document.uri, None);
    Ok(view.map(|view| convert(view.outline.symbols, &view.file.lines)))
}

fn convert(symbols: Vec<Symbol>, lines: &Lines) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the struct has no constructor that leaves that field out")]
    let convert = |Symbol { name, kind, range, selection, children }| DocumentSymbol {
        // The protocol forbids a blank one.
        name: if str::trim(&name).is_empty() { format!("{name:?}") } else { name },
        detail: None,
        kind: match kind {
            editor::SymbolKind::Block => SymbolKind::NAMESPACE,
            editor::SymbolKind::Function => SymbolKind::FUNCTION,
            editor::SymbolKind::Test => SymbolKind::METHOD,
            editor::SymbolKind::Entry | editor::SymbolKind::Constant => SymbolKind::CONSTANT,
            editor::SymbolKind::Value => SymbolKind::VARIABLE,
        },
        tags: None,
        deprecated: None,
        range: lines.range(range),
        selection_range: lines.range(selection),
        children: Some(convert(children, lines)),
    };
    symbols.into_iter().map(convert).collect()
}
