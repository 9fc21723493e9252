//! Calls of builtins: the count, the defaults and the conversions that each row asks for.

use super::calls::failing;
use super::{Fact, Origin, Resolver, mistakes};
use crate::builtins::{self, Body, Builtin, BuiltinId, Capability, Presence, Takes};
use crate::dialect::Feature;
use crate::kinds::Kinds;
use crate::library::StdId;
use crate::rewrite::make::{self, choose, is, primitive};
use crate::rewrite::shape::{self, as_int, as_local};
use crate::source::Span;
use crate::syntax::ast;
use crate::tree::{Constant, Expr, Statement};

/// How many arguments a builtin takes.
#[derive(Clone, Copy)]
pub struct Arity {
    pub least: usize,
    pub most: Option<usize>,
}

impl Arity {
    pub fn of(row: &Builtin) -> Arity {
        let least = row.params.iter().filter(|param| param.presence == Presence::Required).count();
        let has_rest = row.params.iter().any(|param| param.presence == Presence::Rest);
        Arity { least, most: (!has_rest).then_some(row.params.len()) }
    }

    fn allows(self, count: usize) -> bool {
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }
}

impl std::fmt::Display for Arity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.least, self.most) {
            (least, None) => write!(f, "at least {}", mistakes::arguments(least)),
            (least, Some(most)) if least == most => f.write_str(&mistakes::arguments(most)),
            (0, Some(most)) => write!(f, "at most {}", mistakes::arguments(most)),
            (least, Some(most)) if least + 1 == most => write!(f, "{least} or {most} arguments"),
            (least, Some(most)) => write!(f, "{least} to {most} arguments"),
        }
    }
}

impl<'a> Resolver<'a> {
    /// A call that names the builtin.
    pub(super) fn call_written_builtin(
        &mut self,
        builtin: BuiltinId,
        name_span: Span,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Expr {
        let row = builtin.row();
        let mut args = match (row.name, written) {
            ("callback", [function]) if self.refusal(builtin).is_none() => {
                self.require_capability(Capability::Ffi, row.name, span);
                let address = self.export_address(function);
                return address.unwrap_or_else(|| self.reject(mistakes::not_an_export(function.span)));
            }
            _ => self.exprs(written),
        };
        if !Arity::of(row).allows(args.len()) {
            return self.reject(mistakes::builtin_count(row, written, name_span));
        }
        if let Some(reason) = self.refusal(builtin) {
            let diagnostic = mistakes::not_in_dialect(&self.options.dialect, &reason, name_span);
            // `std/` offers more than any one program asks of it.
            return if self.in_std() { failing(args, &diagnostic.message, span) } else { self.reject(diagnostic) };
        }
        self.note_events(row.name, written);
        if row.name == "class_def" && args.len() > 3 {
            self.establish(Fact::HasSetMethod);
            self.establish(Fact::HasToSMethod);
        }
        match self.redirection(row.name) {
            Some((with_store, store)) => {
                args.insert(0, store);
                self.call_std(with_store, args, span)
            }
            None => self.call_builtin(builtin, args, span),
        }
    }

    /// `print x` and its kind: a call without parentheses, which no function of the program hides.
    pub(super) fn call_by_keyword(&mut self, name: &str, arg: Expr, span: Span) -> Expr {
        match builtins::find(name).and_then(|builtin| self.refusal(builtin)) {
            Some(reason) => self.reject(mistakes::not_in_dialect(&self.options.dialect, &reason, span)),
            None => self.call_std(name, [arg], span),
        }
    }

    /// The count must be one that the row allows.
    pub(super) fn call_builtin(&mut self, builtin: BuiltinId, mut args: Vec<Expr>, span: Span) -> Expr {
        let row = builtin.row();
        if let Some(capability) = row.needs {
            self.note_need(capability, row.name, span);
        }
        if row.body == Body::Sugar {
            return self.sugar(row, args, span);
        }
        if let Some(shorter) = self.shortcut(row.name, &mut args, span) {
            return shorter;
        }
        fill_in(row, &mut args);
        self.call_filled(builtin, args, span)
    }

    /// There is one argument for each parameter.
    pub(super) fn call_filled(&mut self, builtin: BuiltinId, mut args: Vec<Expr>, span: Span) -> Expr {
        let row = builtin.row();
        let mut before = Vec::new();
        self.convert_all(row, &mut args, span, &mut before);
        let call = match (row.body, StdId::find(row.name)) {
            (Body::Primitive(_), _) => Expr::Primitive { builtin, args, span },
            (_, Some(id)) => Expr::Call { function: self.function_for(Origin::Std(id)), args, span },
            (_, None) => failing(args, &format!("the standard library has no `{}`", row.name), span),
        };
        // A primitive that can give anything only hands on a value that the program has made.
        let is_handed_on = row.result == Kinds::ANY && row.body != Body::Std;
        make::sequence(before, if is_handed_on { call } else { self.fitted(call, row.result, span) })
    }

    pub(super) fn convert_all(&mut self, row: &Builtin, args: &mut [Expr], span: Span, before: &mut Vec<Statement>) {
        let may_refuse = |(arg, param): (&Expr, &builtins::Param)| {
            !matches!(param.takes, Takes::Text | Takes::Pos) && !is_converted(arg, param.takes)
        };
        if let Some(first) = args.iter().zip(row.params).position(may_refuse) {
            self.settle(args, first, span, before);
        }
        for (arg, param) in args.iter_mut().zip(row.params) {
            let place = || format!("argument `{}` of `{}`", param.name, row.name);
            *arg = self.convert(std::mem::replace(arg, make::UNIT), param.takes, &place, span);
        }
    }

    pub(super) fn convert(&mut self, value: Expr, takes: Takes, place: &dyn Fn() -> String, span: Span) -> Expr {
        if is_converted(&value, takes) {
            return value;
        }
        let by = |converter, value| primitive(converter, [value, make::string(&place())], span);
        match takes {
            Takes::Only(kinds) => make::expect(value, kinds, &place(), span),
            Takes::Text => make::text(value, span),
            Takes::Real => match as_int(&value) {
                Some(whole) => Expr::Constant(Constant::Float(whole as f64)),
                None => by("__real", value),
            },
            Takes::Num => by("__num", value),
            Takes::Pos => primitive("__pos", [value], span),
            Takes::Index => by("__index", value),
            Takes::I64 => by("__i64", value),
            Takes::Callable => self.callable(value, &place(), span),
        }
    }

    fn callable(&mut self, value: Expr, place: &str, span: Span) -> Expr {
        if self.in_std() || as_local(&value).is_some_and(|local| self.holds_only_closures(local)) {
            return make::expect(value, Kinds::CLOSURE, place, span);
        }
        if shape::kinds(&value) == Kinds::STRING {
            self.require_feature(Feature::CallsByName, span);
            return self.function_named(value, span);
        }
        if !self.options.dialect.has(Feature::CallsByName) {
            return make::expect(value, Kinds::CLOSURE, place, span);
        }
        let mut before = Vec::new();
        let value = self.hoisted(value, span, &mut before);
        let named = self.call_std("__callable", [value.clone(), make::string(place)], span);
        make::sequence(before, choose(is(value.clone(), Kinds::CLOSURE, span), value, named))
    }
}

/// Whether the conversion would evidently change nothing.
fn is_converted(value: &Expr, takes: Takes) -> bool {
    match takes {
        Takes::Only(Kinds::ANY) => true,
        Takes::Pos | Takes::Index => as_int(value).is_some_and(|position| position >= 0),
        Takes::Only(_) | Takes::Text | Takes::Real | Takes::Num | Takes::I64 | Takes::Callable => {
            shape::kinds(value).within(takes.kinds())
        }
    }
}

/// Supplies the arguments that were left out, and gathers the further ones.
fn fill_in(row: &Builtin, args: &mut Vec<Expr>) {
    for (position, param) in row.params.iter().enumerate() {
        let filler = match param.presence {
            Presence::Rest => Expr::List(args.split_off(position)),
            _ if position < args.len() => continue,
            presence => default(presence),
        };
        args.push(filler);
    }
}

pub fn default(presence: Presence) -> Expr {
    match presence {
        Presence::Required | Presence::OrUnit => make::UNIT,
        Presence::OrInt(value) => make::int(value),
        Presence::OrString(text) => make::string(text),
        Presence::Rest => Expr::List(Vec::new()),
    }
}
