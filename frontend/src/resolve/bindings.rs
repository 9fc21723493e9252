//! Finds the names that statements bind, ahead of resolving them.

use crate::syntax::ast::{Expr, Name, Pattern, PatternKind, Statement, StatementKind};

/// Calls `found` with each binding outside closures, and with the value if that is written out.
pub fn each<'a>(block: &'a [Statement], found: &mut impl FnMut(&'a Name, Option<&'a Expr>)) {
    for statement in block {
        match &statement.kind {
            StatementKind::Let { name, indexes, value, .. } if indexes.is_empty() => found(name, Some(value)),
            StatementKind::Assign { name, operator: None, value } => found(name, Some(value)),
            StatementKind::If { arms, otherwise } => {
                for body in arms.iter().map(|(_, body)| body).chain(otherwise) {
                    each(body, found);
                }
            }
            StatementKind::While { body, .. } | StatementKind::Using { body, .. } => each(body, found),
            StatementKind::For { first, second, body, .. } => {
                for name in std::iter::once(first).chain(second) {
                    found(name, None);
                }
                each(body, found);
            }
            StatementKind::Match { cases, .. } => {
                for case in cases {
                    in_pattern(&case.pattern, found);
                    each(&case.body, found);
                }
            }
            // The first two change a variable that must be there already.
            StatementKind::Let { .. }
            | StatementKind::Assign { .. }
            | StatementKind::SetMember { .. }
            | StatementKind::Function(_)
            | StatementKind::Extern(_)
            | StatementKind::Return(_)
            | StatementKind::Class(_)
            | StatementKind::When { .. }
            | StatementKind::Contract { .. }
            | StatementKind::Rule { .. }
            | StatementKind::Goal { .. }
            | StatementKind::Print(_)
            | StatementKind::Expr(_)
            | StatementKind::AstTemplate(_)
            | StatementKind::Error => {}
        }
    }
}

fn in_pattern<'a>(pattern: &'a Pattern, found: &mut impl FnMut(&'a Name, Option<&'a Expr>)) {
    match &pattern.kind {
        PatternKind::Bind(name) => found(name, None),
        PatternKind::List(items) => items.iter().for_each(|item| in_pattern(item, found)),
        PatternKind::Wildcard | PatternKind::Compare(..) | PatternKind::Glob(_) => {}
    }
}
