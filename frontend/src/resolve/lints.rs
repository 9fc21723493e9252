//! Code that is valid, and rarely what was meant.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashSet;

use super::calls::Callee;
use super::scope::BindingsByName;
use super::{Resolver, mistakes, text};
use crate::source::Span;
use crate::spelling::nearest;
use crate::syntax::ast::{self, BinaryOperator, ExprKind};

/// Each search for a near name reads every name, so only so many are made.
const MOST_SUGGESTIONS: u32 = 200;

/// What a builtin returns, if it is easily taken to change its first argument instead.
fn copy_made_by(builtin: &str) -> Option<&'static str> {
    match builtin {
        "list_push" | "list_set" | "list_pop" | "list_insert" | "list_remove" | "list_concat" | "list_reverse"
        | "list_sort" | "list_sort_by" | "list_sort_with" | "list_filter" | "list_unique" => Some("list"),
        "map_set" | "map_remove" | "map_merge" => Some("map"),
        "str_replace" | "str_trim" | "str_upper" | "str_lower" => Some("string"),
        _ => None,
    }
}

#[derive(Default)]
pub struct Lints<'a> {
    pub top_level: OnceCell<BindingsByName<'a>>,
    suggestions: Cell<u32>,
    handled: FxHashSet<&'a str>,
    has_computed_handler: bool,
    emitted: Vec<(&'a str, Span)>,
}

impl<'a> Lints<'a> {
    pub fn suggest(&self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        self.suggestions.set(self.suggestions.get().saturating_add(1));
        if self.suggestions.get() <= MOST_SUGGESTIONS { nearest(name, known) } else { None }
    }

    /// `None` for an event whose name is computed.
    pub fn note_handler(&mut self, event: Option<&'a str>) {
        self.has_computed_handler |= event.is_none();
        self.handled.extend(event);
    }
}

impl<'a> Resolver<'a> {
    /// The name and arguments, if this is a call of a builtin.
    fn builtin_call(&self, expr: &'a ast::Expr) -> Option<(&'a str, &'a [ast::Expr])> {
        let ExprKind::Call { callee, args } = &expr.kind else { return None };
        let ExprKind::Name(name) = &callee.kind else { return None };
        matches!(self.callee(name), Callee::Builtin(_)).then_some((name, args))
    }

    pub(super) fn check_discarded(&mut self, expr: &'a ast::Expr) {
        if !has_call(expr) {
            let function = if let ExprKind::Name(name) = &expr.kind { Some(name.as_str()) } else { None };
            self.report(mistakes::unused_value(
                expr.span,
                function.filter(|name| self.peek(name).is_none() && self.declarations.contains_key(name)),
            ));
        } else if let Some((name, [first, ..])) = self.builtin_call(expr)
            && let Some(kind) = copy_made_by(name)
        {
            let binder = if matches!(first.kind, ExprKind::Name(_)) { "let " } else { "" };
            let is_place = matches!(first.kind, ExprKind::Name(_) | ExprKind::Member { .. });
            let repair = is_place.then(|| format!("{binder}{} = {}", text::of(first), text::of(expr)));
            self.report(mistakes::discarded_copy(name, kind, expr.span, repair));
        }
    }

    pub(super) fn check_condition(&mut self, expr: &'a ast::Expr) {
        if let Some((name @ ("file_exists" | "vfs_exists"), _)) = self.builtin_call(expr) {
            self.report(mistakes::always_true(name, expr.span, &text::of(expr)));
        }
    }

    pub(super) fn check_length_as_number(
        &mut self,
        operator: ast::Operator,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
    ) {
        use BinaryOperator::{Divide, Greater, GreaterEqual, Less, LessEqual, Multiply, Remainder, Subtract};
        for (operand, other) in [(left, right), (right, left)] {
            let Some(("list_len", [list])) = self.builtin_call(operand) else { continue };
            let takes_numbers = matches!(operator.kind, Subtract | Multiply | Divide | Remainder);
            let is_ordered = matches!(operator.kind, Less | LessEqual | Greater | GreaterEqual)
                && !matches!(other.kind, ExprKind::String(_));
            if takes_numbers || is_ordered || matches!(other.kind, ExprKind::Int(_) | ExprKind::Float(_)) {
                return self.report(mistakes::length_is_text(operand.span, &text::of(list)));
            }
        }
    }

    /// Notes that the variable has just been set.
    pub(super) fn note_change(&mut self, name: &'a ast::Name) {
        let frame = self.frame_mut();
        let in_loop = frame.loops > 0;
        if let Some(variable) = frame.variables.get_mut(name.text.as_str()).filter(|variable| variable.is_captured) {
            variable.unread_change = (!in_loop).then_some(name.span);
        }
    }

    /// At the end of a closure.
    pub(super) fn check_unread_changes(&mut self) {
        let variables = self.frames.last().into_iter().flat_map(|frame| &frame.variables);
        let unread =
            variables.filter_map(|(name, variable)| Some(mistakes::unread_copy(name, variable.unread_change?)));
        self.diagnostics.extend(unread);
    }

    pub(super) fn note_events(&mut self, builtin: &str, args: &'a [ast::Expr]) {
        let Some(first) = args.first().filter(|_| !self.in_std()) else { return };
        let event = if let ExprKind::String(event) = &first.kind { Some(event.as_str()) } else { None };
        match builtin {
            "register_event_handler" => self.lints.note_handler(event),
            "emit" => self.lints.emitted.extend(event.map(|event| (event, first.span))),
            _ => {}
        }
    }

    /// Libraries emit events that their users are free to ignore, so only a likely slip is reported.
    pub(super) fn check_events(&mut self) {
        let lints = &self.lints;
        for &(event, span) in &lints.emitted {
            if !lints.has_computed_handler
                && !lints.handled.contains(event)
                && let Some(near) = lints.suggest(event, lints.handled.iter().copied())
            {
                self.diagnostics.push(mistakes::unhandled_event(event, span, near));
            }
        }
    }
}

fn has_call(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::Call { .. }
        | ExprKind::Pipe { .. }
        | ExprKind::Pursue(_)
        | ExprKind::Activate(_)
        | ExprKind::Budgeted { .. }
        | ExprKind::Error => true,
        ExprKind::Interpolation(parts) | ExprKind::List(parts) => parts.iter().any(has_call),
        ExprKind::Map(pairs) => pairs.iter().any(|(key, value)| has_call(key) || has_call(value)),
        ExprKind::Unary(_, operand) | ExprKind::Member { object: operand, .. } => has_call(operand),
        ExprKind::Binary { left, right, .. } | ExprKind::Index { target: left, index: right } => {
            has_call(right) || has_call(left)
        }
        ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::Rational(_)
        | ExprKind::String(_)
        | ExprKind::Name(_)
        | ExprKind::Closure { .. } => false,
    }
}
