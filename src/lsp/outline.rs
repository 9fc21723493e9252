//! The symbols that a document defines at its top level.

use std::collections::BTreeSet;

use lsp_types::{DocumentSymbol, DocumentSymbolParams, SymbolKind};
use patc_frontend::source::Span;
use patc_frontend::syntax::ast::{Name, StatementKind};

use super::Answer;
use super::program::holds;
use super::workspace::{FileKey, Workspace};

pub fn symbols(workspace: &mut Workspace, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
    let key = FileKey::of_uri(&params.text_document.uri);
    let program = workspace.program(&key);
    let symbol = |name: &Name, kind: SymbolKind, whole: Span, children: Vec<DocumentSymbol>| {
        #[expect(deprecated, reason = "the protocol's type has a deprecated field and no default")]
        (!name.text.is_empty() && *program.key(name.span.file) == key).then(|| DocumentSymbol {
            name: name.text.clone(),
            detail: None,
            kind,
            tags: None,
            deprecated: None,
            range: program.range(if holds(whole, name.span) { whole } else { name.span }),
            selection_range: program.range(name.span),
            children: Some(children),
        })
    };
    let mut variables = BTreeSet::new();
    let definitions = program.statements().iter().filter_map(|statement| {
        let (name, kind) = match &statement.kind {
            StatementKind::Function(function) => (&function.name, SymbolKind::FUNCTION),
            StatementKind::Extern(function) => (&function.name, SymbolKind::FUNCTION),
            StatementKind::Let { name, .. } if variables.insert(&name.text) => (name, SymbolKind::VARIABLE),
            StatementKind::When { event, .. } => (event, SymbolKind::EVENT),
            StatementKind::Rule { head, .. } => (&head.name, SymbolKind::OPERATOR),
            StatementKind::Goal { name, .. } => (name, SymbolKind::OBJECT),
            StatementKind::Class(class) => {
                let fields =
                    class.fields.iter().map(|(name, value)| (name, SymbolKind::FIELD, name.span.to(value.span)));
                let methods = class.methods.iter().map(|method| (&method.name, SymbolKind::METHOD, method.span));
                let members =
                    fields.chain(methods).filter_map(|(name, kind, whole)| symbol(name, kind, whole, Vec::new()));
                return symbol(&class.name, SymbolKind::CLASS, statement.span, members.collect());
            }
            _ => return None,
        };
        symbol(name, kind, statement.span, Vec::new())
    });
    let syntaxes = program.parsed.program.syntax_definitions.iter();
    let syntaxes = syntaxes.filter_map(|name| symbol(name, SymbolKind::MODULE, name.span, Vec::new()));
    Ok(Some(definitions.chain(syntaxes).collect()))
}
