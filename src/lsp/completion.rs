//! The names and words that could be typed at a position. The editor narrows them by what has been typed.

use std::collections::BTreeMap;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionParams, Documentation};
use patc_frontend::source::Span;
use patc_frontend::syntax::ast::StatementKind;
use patc_frontend::syntax::{RESERVED_WORDS, scan};
use patc_frontend::{Target, builtins};

use super::program::{Program, holds};
use super::workspace::{FileKey, Workspace};
use super::{Answer, hover};

const CONTEXTUAL_WORDS: &str = "activate as assert begin break budgeted called case continue do end ensure export \
    extern field for from function in include inherits make match mut null pursue require returns syntax takes then \
    traits using when";

/// By label. A later entry hides an earlier one, as it does in the language.
type Items = BTreeMap<String, CompletionItem>;

pub fn complete(workspace: &mut Workspace, params: CompletionParams) -> Answer<Vec<CompletionItem>> {
    let at = params.text_document_position;
    let key = FileKey::of_uri(&at.text_document.uri);
    let program = workspace.program(&key);
    let Some(cursor) = program.cursor(&key, at.position) else { return Ok(None) };
    let before = program.text(Span { start: 0, ..cursor });
    let word_start = before.trim_end_matches(|last: char| last.is_ascii() && scan::is_word_byte(last as u8));
    let items = if word_start.ends_with('.') { members(&program) } else { names(&program, cursor) };
    Ok(Some(items.into_values().collect()))
}

fn names(program: &Program, cursor: Span) -> Items {
    let mut items = Items::new();
    for word in RESERVED_WORDS.iter().copied().chain(CONTEXTUAL_WORDS.split(' ')) {
        add(&mut items, word, CompletionItemKind::KEYWORD, None);
    }
    for row in builtins::public().map(|builtin| builtin.row()) {
        let about = (hover::builtin_signature(row), row.doc.to_owned());
        add(&mut items, row.name, CompletionItemKind::FUNCTION, Some(about));
    }
    let scope = program.scopes();
    let here = scope(cursor);
    for name in &program.analysis.occurrences {
        let is_earlier = name.span.file != cursor.file || name.span.end < cursor.start;
        if name.target == Target::Variable(name.span) && is_earlier && scope(name.span) == here {
            add(&mut items, program.text(name.span), CompletionItemKind::VARIABLE, None);
        }
    }
    for function in program.functions().filter(|function| !holds(function.name.span, cursor)) {
        let about = (hover::signature(function), hover::comment_above(program, function.name.span));
        add(&mut items, &function.name.text, CompletionItemKind::FUNCTION, Some(about));
    }
    for statement in program.statements() {
        if let StatementKind::Extern(function) = &statement.kind {
            let about = (program.text(statement.span).to_owned(), hover::comment_above(program, statement.span));
            add(&mut items, &function.name.text, CompletionItemKind::FUNCTION, Some(about));
        }
    }
    items
}

/// A value's class is known only when it runs, so these are the members of every class.
fn members(program: &Program) -> Items {
    let mut items = Items::new();
    for name in ["length", "to_s"] {
        add(&mut items, name, CompletionItemKind::PROPERTY, None);
    }
    for statement in program.statements() {
        let StatementKind::Class(class) = &statement.kind else { continue };
        for (field, _) in &class.fields {
            add(&mut items, &field.text, CompletionItemKind::FIELD, None);
        }
        for method in &class.methods {
            let about = (hover::signature(method), hover::comment_above(program, method.name.span));
            add(&mut items, &method.name.text, CompletionItemKind::METHOD, Some(about));
        }
    }
    items
}

/// `about` is a signature and a description. What is missing or generated has no name to offer.
fn add(items: &mut Items, label: &str, kind: CompletionItemKind, about: Option<(String, String)>) {
    if label.is_empty() || !label.bytes().all(scan::is_word_byte) {
        return;
    }
    let (detail, description) = about.unzip();
    let documentation = description.map(|description| Documentation::MarkupContent(hover::markdown(description)));
    let item =
        CompletionItem { label: label.to_owned(), kind: Some(kind), detail, documentation, ..Default::default() };
    items.insert(label.to_owned(), item);
}
