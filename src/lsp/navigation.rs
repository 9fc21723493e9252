//! Go to definition, find references and rename, across includes in both directions.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use lsp_types::{
    GotoDefinitionParams, Location, ReferenceParams, RenameParams, TextDocumentPositionParams, TextEdit, Uri,
    WorkspaceEdit,
};
use patc_frontend::source::Span;
use patc_frontend::syntax::{RESERVED_WORDS, scan};
use patc_frontend::{Occurrence, Target};

use super::Answer;
use super::program::{Place, Program, holds};
use super::workspace::{FileKey, Workspace};

pub fn definition(workspace: &mut Workspace, params: GotoDefinitionParams) -> Answer<Location> {
    let at = params.text_document_position_params;
    let key = FileKey::of_uri(&at.text_document.uri);
    let program = workspace.program(&key);
    let cursor = program.cursor(&key, at.position);
    let mut includes = program.parsed.program.includes.iter();
    if let Some(include) = includes.find(|include| cursor.is_some_and(|cursor| holds(include.span, cursor))) {
        return Ok(workspace.location(&program, Span { file: include.file, start: 0, end: 0 }));
    }
    let found = find(workspace, &at);
    Ok(found.and_then(|(program, name)| workspace.location(&program, definition_of(&name)?)))
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    let Some((program, name)) = find(workspace, &params.text_document_position) else { return Ok(None) };
    let Some(definition) = definition_of(&name).map(|span| program.place(span)) else {
        let calls = program.analysis.occurrences.iter().filter(|other| other.target == name.target);
        return Ok(Some(calls.filter_map(|call| workspace.location(&program, call.span)).collect()));
    };
    let mut found = BTreeMap::new();
    for root in roots(workspace, &definition) {
        let program = workspace.program(&root);
        for span in uses(&program, &definition) {
            found.insert(program.place(span), workspace.location(&program, span));
        }
    }
    if !params.context.include_declaration {
        found.remove(&definition);
    }
    Ok(Some(found.into_values().flatten().collect()))
}

/// Refuses whenever the result could mean something else.
pub fn rename(workspace: &mut Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    let new = params.new_name;
    let (program, name) =
        find(workspace, &params.text_document_position).ok_or("only a variable or a function can be renamed")?;
    let definition = definition_of(&name).ok_or("a builtin cannot be renamed")?;
    let old = program.text(definition).to_owned();
    if !is_name(&old) || program.text(name.span) != old {
        return Err("this name is not written out where it is defined".to_owned());
    }
    if !is_name(&new) || RESERVED_WORDS.contains(&new.as_str()) {
        return Err(format!("`{new}` cannot be a name"));
    }
    let definition = program.place(definition);
    let (mut found, mut namesakes) = (BTreeMap::new(), BTreeSet::new());
    for root in roots(workspace, &definition) {
        let program = workspace.program(&root);
        let others = program.analysis.occurrences.iter().filter(|other| !is_use(&program, other, &definition));
        namesakes.extend(others.filter(|other| program.text(other.span) == old).map(|other| program.place(other.span)));
        let uses: Vec<Span> = uses(&program, &definition).collect();
        check_rename(&program, &uses, matches!(name.target, Target::Function(_)), &old, &new)?;
        found.extend(uses.into_iter().map(|span| (program.place(span), workspace.location(&program, span))));
    }
    if found.keys().any(|place| namesakes.contains(place)) {
        return Err(format!("a file that includes this one has another `{old}`, which some of these uses then mean"));
    }
    #[expect(clippy::mutable_key_type, reason = "a `Uri` hashes by its text, which never changes")]
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for Location { uri, range } in found.into_values().flatten() {
        changes.entry(uri).or_default().push(TextEdit::new(range, new.clone()));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}

fn check_rename(program: &Program, uses: &[Span], is_function: bool, old: &str, new: &str) -> Result<(), String> {
    let Some(&first) = uses.first() else { return Ok(()) };
    let sources = &program.sources;
    let refuse = |why: String, span: Span| {
        Err(format!("{why}, at {}:{}", sources.file(span.file).name, sources.position(span).line))
    };
    if let Some(error) = program.parsed.diagnostics.iter().filter(|each| each.is_error()).find_map(|error| error.span())
    {
        return refuse("an error may hide some uses".to_owned(), error);
    }
    if let Some(&hidden) = uses.iter().find(|&&span| program.text(span) != old) {
        return refuse(format!("a `syntax` block uses `{old}`"), hidden);
    }
    let scope = program.scopes();
    let clashes = |other: &&Occurrence| {
        program.text(other.span) == new
            && (is_function || matches!(other.target, Target::Function(_)) || scope(other.span) == scope(first))
    };
    if let Some(other) = program.analysis.occurrences.iter().find(clashes).filter(|_| old != new) {
        return refuse(format!("`{new}` is already in use"), other.span);
    }
    Ok(())
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && text.bytes().all(scan::is_word_byte)
}

/// The name at a position, in the first program that knows it: the document's own, or one that includes it.
pub fn find(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Option<(Rc<Program>, Occurrence)> {
    let key = FileKey::of_uri(&at.text_document.uri);
    let look_in = |program: Rc<Program>| {
        let name = *program.occurrence_at(program.cursor(&key, at.position)?)?;
        Some((program.clone(), name))
    };
    let own = workspace.program(&key);
    look_in(own.clone()).or_else(|| {
        // Only a name that was reported as unknown is worth the search.
        let cursor = own.cursor(&key, at.position)?;
        own.analysis.diagnostics.iter().find(|unknown| unknown.span().is_some_and(|span| holds(span, cursor)))?;
        workspace.includers(&key).iter().find_map(|root| look_in(workspace.program(root)))
    })
}

fn definition_of(name: &Occurrence) -> Option<Span> {
    match name.target {
        Target::Variable(span) | Target::Function(span) => Some(span),
        Target::Builtin(_) => None,
    }
}

/// The files whose programs hold a definition.
fn roots(workspace: &Workspace, definition: &Place) -> Vec<FileKey> {
    [vec![definition.file.clone()], workspace.includers(&definition.file)].concat()
}

fn uses<'a>(program: &'a Program, definition: &'a Place) -> impl Iterator<Item = Span> {
    program.analysis.occurrences.iter().filter(|name| is_use(program, name, definition)).map(|name| name.span)
}

fn is_use(program: &Program, name: &Occurrence, definition: &Place) -> bool {
    definition_of(name).is_some_and(|span| program.is_at(span, definition))
}
