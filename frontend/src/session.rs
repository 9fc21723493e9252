//! A program that grows an entry at a time, for a REPL.
//!
//! Values made by earlier entries hold functions by their ids, so ids are never taken back. Each entry is resolved
//! with all the definitions so far, and its functions replace those with the same symbols.

use std::path::{Path, PathBuf};

use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexMap;

use crate::diagnostic::Diagnostic;
use crate::resolve::{self, Kept, Mode, Prompt};
use crate::rewrite::visit::{EachExpr, Visit};
use crate::source::{Sources, Span};
use crate::syntax::ast::{self, StatementKind};
use crate::syntax::{self, Parsed};
use crate::tree::{Expr, Extern, ExternId, Function, FunctionId, Program};
use crate::{Compilation, Loader, Options, restricted};

#[derive(Clone)]
pub struct Session {
    options: Options,
    entries: usize,
    sources: Sources,
    definitions: IndexMap<String, ast::Statement>,
    /// The `syntax` definitions, oldest first.
    syntaxes: Vec<Span>,
    variables: Vec<Kept>,
    /// By symbol. A function's id is its index.
    functions: IndexMap<String, Function>,
    /// By the place of the declaration.
    externs: IndexMap<Span, Extern>,
}

/// One statement of an entry.
pub struct Step {
    /// It has no parameters.
    pub function: FunctionId,
    variables: Vec<Kept>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            entries: 0,
            sources: Sources::default(),
            definitions: IndexMap::new(),
            syntaxes: Vec::new(),
            variables: Vec::new(),
            functions: IndexMap::new(),
            externs: IndexMap::new(),
        }
    }

    /// Gives the program so far, and the steps to run in it. An entry with an error defines nothing.
    pub fn enter(&mut self, text: &str, loader: &Loader) -> (Compilation, Vec<Step>) {
        let ((mut parsed, sources), old_files) = (self.parse(text, loader), self.sources.files().count());
        self.entries += 1;
        let new_definitions: Vec<_> = parsed.program.statements.iter().filter_map(definition).collect();
        parsed.program.statements.splice(..0, self.definitions.values().cloned());

        let mode = Mode::Prompt(Prompt { entry: self.entries, variables: &self.variables });
        let (mut compilation, kept) = resolve::resolve(&parsed, sources, &self.options, mode);
        let is_new = |diagnostic: &Diagnostic| diagnostic.span().is_none_or(|span| span.file.index() >= old_files);
        compilation.diagnostics.retain(|diagnostic| diagnostic.is_error() || is_new(diagnostic));
        let Some(program) = &mut compilation.program else { return (compilation, Vec::new()) };

        self.sources = program.sources.clone();
        self.definitions.extend(new_definitions);
        self.syntaxes.extend(parsed.definitions);
        // The steps are the program's first functions.
        let ids = self.merge(program);
        let steps = ids.values().zip(kept).map(|(&function, variables)| Step { function, variables }).collect();
        (compilation, steps)
    }

    /// Whether more lines could complete this entry.
    pub fn is_unfinished(&self, text: &str) -> bool {
        // What is open in an included file is that file's error.
        self.parse(text, &|_| Ok(Vec::new())).0.unfinished
    }

    fn parse(&self, text: &str, loader: &Loader) -> (Parsed, Sources) {
        let (name, mut sources) = (PathBuf::from(format!("<entry {}>", self.entries)), self.sources.clone());
        let load = |path: &Path| if path == name { Ok(text.into()) } else { loader(path) };
        let mut load = restricted(&load, &name, &self.options);
        (syntax::parse_after(&self.syntaxes, &mut sources, &name, &mut load), sources)
    }

    /// Call this when a step has run to its end, so that later entries see what it bound.
    pub fn completed(&mut self, step: Step) {
        self.variables = step.variables;
    }

    /// The variables and functions that there are.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|kept| &kept.name).chain(self.definitions.keys()).map(String::as_str)
    }

    /// Adds the program's functions to the session's, and gives it all of those. Returns each one's new id.
    fn merge(&mut self, program: &mut Program) -> PrimaryMap<FunctionId, FunctionId> {
        let place = |function: &Function| self.functions.insert_full(function.symbol.clone(), function.clone()).0;
        let ids: PrimaryMap<FunctionId, _> = program.functions.values().map(place).map(FunctionId::new).collect();
        let place = |function: &Extern| self.externs.insert_full(function.span, function.clone()).0;
        let externs: PrimaryMap<ExternId, _> = program.externs.values().map(place).map(ExternId::new).collect();
        let mut renumber = EachExpr(|expr: &mut Expr| {
            if let Expr::Call { function, .. } | Expr::Closure { function, .. } = expr {
                *function = ids[*function];
            } else if let Expr::CallExtern { function, .. } = expr {
                *function = externs[*function];
            }
        });
        // Placeholders for one missing function share a symbol, but they call nothing.
        for id in ids.values() {
            renumber.block(&mut self.functions[id.index()].body);
        }
        for export in &mut program.exports {
            export.function = ids[export.function];
        }
        program.main = ids[program.main];
        program.functions = self.functions.values().cloned().collect();
        program.externs = self.externs.values().cloned().collect();
        ids
    }
}

fn definition(statement: &ast::Statement) -> Option<(String, ast::Statement)> {
    let name = match &statement.kind {
        StatementKind::Function(function) => &function.name,
        StatementKind::Extern(function) => &function.name,
        _ => return None,
    };
    Some((name.text.clone(), statement.clone()))
}
