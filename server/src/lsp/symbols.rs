//! Boxes as document symbols: nested, or in one list for a client that takes nothing else.

#![expect(deprecated, reason = "each symbol must set its field `deprecated`")]

use tower_lsp::lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind,
};

use super::session::Session;
use crate::ide::Symbol;

pub(super) fn list(session: &Session, may_nest: bool) -> DocumentSymbolResponse {
    let symbols = match session.may_edit() {
        true => session.mirror.document.symbols(),
        false => Vec::new(),
    };
    if may_nest {
        return DocumentSymbolResponse::Nested(nested(session, &symbols));
    }
    let mut list = Vec::new();
    flatten(session, &symbols, None, &mut list);
    DocumentSymbolResponse::Flat(list)
}

fn nested(session: &Session, symbols: &[Symbol]) -> Vec<DocumentSymbol> {
    let convert = |symbol: &Symbol| DocumentSymbol {
        name: symbol.name.clone(),
        detail: None,
        kind: kind(symbol),
        tags: None,
        deprecated: None,
        range: session.mirror.range(&symbol.bytes),
        selection_range: session.mirror.range(&symbol.name_bytes),
        children: Some(nested(session, &symbol.children)),
    };
    symbols.iter().map(convert).collect()
}

fn flatten(
    session: &Session,
    symbols: &[Symbol],
    parent: Option<&Symbol>,
    list: &mut Vec<SymbolInformation>,
) {
    for symbol in symbols {
        list.push(SymbolInformation {
            name: symbol.name.clone(),
            kind: kind(symbol),
            tags: None,
            deprecated: None,
            location: Location::new(session.uri.clone(), session.mirror.range(&symbol.bytes)),
            container_name: parent.map(|parent| parent.name.clone()),
        });
        flatten(session, &symbol.children, Some(symbol), list);
    }
}

fn kind(symbol: &Symbol) -> SymbolKind {
    match symbol.is_table {
        true => SymbolKind::STRUCT,
        false => SymbolKind::OBJECT,
    }
}
