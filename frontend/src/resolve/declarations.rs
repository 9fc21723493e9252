//! The functions that a program defines, which exist from its start.

use super::{Draft, Resolver, Target, mistakes};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::ast::{self, StatementKind};
use crate::tree::{ExternId, FunctionId};

#[derive(Clone, Copy)]
pub enum Declaration<'a> {
    Function(FunctionId, &'a ast::Function),
    Extern(ExternId, &'a ast::Extern),
}

impl<'a> Declaration<'a> {
    pub fn name(self) -> &'a ast::Name {
        match self {
            Self::Function(_, function) => &function.name,
            Self::Extern(_, function) => &function.name,
        }
    }

    pub fn params(self) -> &'a [ast::Name] {
        match self {
            Self::Function(_, function) => &function.params,
            Self::Extern(_, function) => &function.params,
        }
    }

    pub fn has_rest(self) -> bool {
        matches!(self, Self::Function(_, function) if function.export.is_none() && has_rest(&function.params))
    }
}

pub fn has_rest(params: &[ast::Name]) -> bool {
    params.last().is_some_and(|param| param.text == "rest")
}

impl<'a> Resolver<'a> {
    /// The last definition of a name wins.
    pub(super) fn declare_all(&mut self) {
        for statement in &self.program.statements {
            let declaration = if let StatementKind::Function(function) = &statement.kind {
                Declaration::Function(self.drafts.push(Draft::default()), function)
            } else if let StatementKind::Extern(function) = &statement.kind {
                self.require_feature(Feature::Extern, function.name.span);
                Declaration::Extern(self.declare_extern(function), function)
            } else {
                continue;
            };
            let name = declaration.name();
            if name.text == "main" {
                self.report(mistakes::function_named_main(name.span));
            }
            self.declarations.insert(&name.text, declaration);
        }
    }

    /// A definition that another replaces is still checked.
    pub(super) fn define_all(&mut self) {
        for statement in &self.program.statements {
            if let StatementKind::Extern(function) = &statement.kind {
                self.declaration(&function.name.text, function.name.span);
            }
            let StatementKind::Function(function) = &statement.kind else { continue };
            let calls_before = self.calls.len();
            match self.declaration(&function.name.text, function.name.span) {
                Some((_, Declaration::Function(id, winner))) if std::ptr::eq(winner, &**function) => {
                    self.named_function(id, function, false);
                    self.export(id, function);
                }
                _ => {
                    let unreachable = self.drafts.push(Draft::default());
                    self.named_function(unreachable, function, false);
                    self.calls.truncate(calls_before);
                }
            }
        }
    }

    /// Looks up a name that is written at `span`, and gives the declaration with its index.
    pub(super) fn declaration(&mut self, name: &str, span: Span) -> Option<(usize, Declaration<'a>)> {
        let (index, _, &declaration) = self.declarations.get_full(name)?;
        self.note_occurrence(span, Target::Function(declaration.name().span));
        Some((index, declaration))
    }
}
