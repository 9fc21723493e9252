//! Calls: what a name reaches, and calls of functions, closures and methods.

use super::declarations::{Declaration, has_rest};
use super::{Fact, Mode, Origin, Resolver, Target, habits, mistakes};
use crate::builtins::{self, BuiltinId};
use crate::kinds::Kinds;
use crate::library::StdId;
use crate::rewrite::make::{self, choose, is, primitive};
use crate::rewrite::shape::{self, as_string};
use crate::rewrite::update;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Expr, FunctionId, Statement};

/// What a called name reaches.
pub enum Callee {
    Declared,
    Variable,
    Builtin(BuiltinId),
    /// A function without a row, which only `std/` can see.
    Private(Origin),
    Unknown,
}

impl<'a> Resolver<'a> {
    pub(super) fn callee(&self, name: &str) -> Callee {
        let in_std = self.in_std();
        if !in_std && self.declarations.contains_key(name) {
            Callee::Declared
        } else if self.peek(name).is_some_and(|variable| variable.is_bound) {
            Callee::Variable
        } else if let Some(builtin) = if in_std { builtins::find(name) } else { builtins::find_public(name) } {
            Callee::Builtin(builtin)
        } else {
            private(name).filter(|_| in_std).map_or(Callee::Unknown, Callee::Private)
        }
    }

    pub(super) fn call(&mut self, callee: &'a ast::Expr, args: &'a [ast::Expr], span: Span) -> Expr {
        match &callee.kind {
            ExprKind::Name(name) => self.call_name(name, callee.span, args, span),
            ExprKind::Member { object, member } => {
                let (object, args) = (self.expr(object), self.exprs(args));
                self.send(object, make::string(&member.text), args, member.span)
            }
            _ => {
                let (callee, args) = (self.expr(callee), self.exprs(args));
                self.call_value(callee, args, span, |_, callee| {
                    make::expect(callee, Kinds::CLOSURE, "the called value", span)
                })
            }
        }
    }

    fn call_name(&mut self, name: &'a str, name_span: Span, written: &'a [ast::Expr], span: Span) -> Expr {
        match self.callee(name) {
            Callee::Declared => {
                let (_, declaration) = self.declaration(name, name_span).expect("it has just been found");
                self.check_declared_count(declaration, written, name_span);
                let args = match declaration {
                    Declaration::Function(..) => self.exprs(written),
                    Declaration::Extern(_, function) => self.extern_args(function, written),
                };
                self.call_declared(declaration, args, span)
            }
            Callee::Variable => {
                let callee = make::read(self.read_variable(name, name_span).expect("it has just been found"));
                let (args, place) = (self.exprs(written), format!("`{name}`, which is called,"));
                self.call_value(callee, args, span, |_, callee| make::expect(callee, Kinds::CLOSURE, &place, span))
            }
            Callee::Builtin(builtin) => {
                self.note_occurrence(name_span, Target::Builtin(builtin));
                self.call_written_builtin(builtin, name_span, written, span)
            }
            Callee::Private(origin) => {
                let (function, args) = (self.function_for(origin), self.exprs(written));
                let Origin::Std(id) = origin else { return Expr::Call { function, args, span } };
                let Some(definition) = self.library.function(id) else { return make::UNIT };
                self.check_declared_count(Declaration::Function(function, definition), written, name_span);
                self.call_function(function, definition.params.len(), has_rest(&definition.params), args, span)
            }
            Callee::Unknown => {
                let args = self.exprs(written);
                let near = self.nearest_callable(name);
                self.report(mistakes::unknown_function(name, name_span, near));
                if matches!(self.mode, Mode::Prompt(_)) {
                    return Expr::CallClosure { callee: Box::new(self.placeholder(name, near)), args, span: name_span };
                }
                failing(args, &mistakes::no_such_function(name, near), name_span)
            }
        }
    }

    fn nearest_callable(&mut self, name: &'a str) -> Option<&'a str> {
        let variables = self.frames.iter().flat_map(|frame| frame.variables.keys());
        let builtins = builtins::public().map(|builtin| -> &'a str { builtin.row().name });
        let known = self.declarations.keys().chain(variables).copied().chain(builtins);
        habits::builtin_for(name).or_else(|| self.lints.suggest(name, known))
    }

    fn check_declared_count(&mut self, declaration: Declaration<'a>, args: &[ast::Expr], span: Span) {
        let fixed = &declaration.params()[..declaration.params().len() - usize::from(declaration.has_rest())];
        let mut diagnostic = match args.get(fixed.len()) {
            Some(extra) if !declaration.has_rest() => {
                mistakes::extra_arguments(declaration.name(), fixed.len(), extra.span)
            }
            _ if args.len() < fixed.len() => {
                mistakes::missing_arguments(declaration.name(), &fixed[args.len()..], span)
            }
            _ => return,
        };
        if let Declaration::Extern(_, function) = declaration {
            diagnostic = mistakes::extern_count(&function.name, fixed.len(), args.len(), span);
        }
        self.report(diagnostic);
    }

    pub(super) fn call_declared(&mut self, declaration: Declaration<'a>, args: Vec<Expr>, span: Span) -> Expr {
        match declaration {
            // The definition may yet be replaced, by one with other parameters.
            Declaration::Function(_, function) if matches!(self.mode, Mode::Prompt(_)) => {
                self.note_call(function, span);
                let index = self.declarations.get_index_of(&*function.name.text).expect("it is declared");
                Expr::CallClosure { callee: Box::new(self.function_value(index)), args, span }
            }
            Declaration::Function(id, function) => {
                self.note_call(function, span);
                self.call_function(id, function.params.len(), declaration.has_rest(), args, span)
            }
            Declaration::Extern(id, function) => self.call_extern(id, function, args, span),
        }
    }

    /// Passes exactly as many arguments as the function has parameters.
    fn call_function(
        &mut self,
        function: FunctionId,
        params: usize,
        has_rest: bool,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let mut before = Vec::new();
        if has_rest {
            let rest = args.split_off(args.len().min(params - 1));
            args.resize(params - 1, make::UNIT);
            args.push(Expr::List(rest));
        } else if args.len() > params {
            args = args.into_iter().map(|arg| self.hoisted(arg, span, &mut before)).collect();
        }
        args.resize(params, make::UNIT);
        make::sequence(before, Expr::Call { function, args, span })
    }

    /// Calls the closure that `to_closure` makes of `callee`, which it may refuse only after the arguments have run.
    fn call_value(
        &mut self,
        callee: Expr,
        mut args: Vec<Expr>,
        span: Span,
        to_closure: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let mut before = Vec::new();
        args.insert(0, callee);
        self.settle(&mut args, 0, span, &mut before);
        let callee = Box::new(to_closure(self, args.remove(0)));
        make::sequence(before, Expr::CallClosure { callee, args, span })
    }

    /// Runs arguments ahead of the call, until none after `first` has an effect that a failure there could prevent.
    pub(super) fn settle(&mut self, args: &mut [Expr], first: usize, span: Span, out: &mut Vec<Statement>) {
        if let Some(last) = args.iter().rposition(|arg| !shape::is_quiet(arg)).filter(|&last| last > first) {
            for arg in &mut args[..=last] {
                make::hoist(arg, &mut self.frame_mut().locals, span, out);
            }
        }
    }

    /// `apply(name, args...)`
    pub(super) fn apply(&mut self, name: Expr, args: Vec<Expr>, span: Span) -> Expr {
        if let Some(&declaration) = as_string(&name).and_then(|name| self.declarations.get(name)) {
            return self.call_declared(declaration, args, span);
        }
        self.call_value(name, args, span, |resolver, name| {
            let name = make::expect(name, Kinds::STRING, "argument `name` of `apply`", span);
            resolver.function_named(name, span)
        })
    }

    /// A closure that calls the function whose name this string is.
    pub(super) fn function_named(&mut self, name: Expr, span: Span) -> Expr {
        let Some(text) = as_string(&name) else { return self.call_std("__function_named", [name], span) };
        if let Some(index) = self.declarations.get_index_of(text) {
            return self.function_value(index);
        }
        let near = self.lints.suggest(text, self.declarations.keys().copied());
        self.report(mistakes::unknown_function(text, span, near));
        if matches!(self.mode, Mode::Prompt(_)) {
            return self.placeholder(text, near);
        }
        make::fail(&mistakes::no_such_function(text, near), span)
    }

    pub(super) fn function_value(&mut self, declaration: usize) -> Expr {
        Expr::Closure { function: self.function_for(Origin::Value(declaration)), captures: Vec::new() }
    }

    /// `object.method(args)`, where `method` gives a string.
    pub(super) fn send(&mut self, object: Expr, method: Expr, mut args: Vec<Expr>, span: Span) -> Expr {
        match (as_string(&method), args.len()) {
            (Some("set"), 2) if !self.holds(Fact::HasSetMethod) => {
                args.insert(0, object);
                return self.set_field(args, span);
            }
            (Some("set"), 2) => return self.set_unless_intercepted(object, args, span),
            (Some("to_s"), 0) if !self.holds(Fact::HasToSMethod) => return make::text(object, span),
            _ => {}
        }
        self.call_method(object, method, args, span)
    }

    /// One class with a method `set` must not slow the fields of all the others.
    fn set_unless_intercepted(&mut self, object: Expr, mut args: Vec<Expr>, span: Span) -> Expr {
        let mut out = Vec::new();
        let (object, key) = (self.hoisted(object, span, &mut out), self.hoisted(args.remove(0), span, &mut out));
        let mut value = args.remove(0);
        // An update must come just before its store, to be done in place.
        if !update::may_reuse_place(&value, None) {
            value = self.hoisted(value, span, &mut out);
        }
        let is_intercepted = self.call_std("__has_set_method", [object.clone()], span);
        let is_direct = self.hoisted(primitive("__not", [is_intercepted], span), span, &mut out);
        let value = self.hoisted(value, span, &mut out);

        let (result, mut direct, mut by_method) = (self.temporary(), Vec::new(), Vec::new());
        make::eval(self.set_field(vec![object.clone(), key.clone(), value.clone()], span), &mut direct);
        make::set(result, make::UNIT, span, &mut direct);
        make::set(result, self.call_method(object, make::string("set"), vec![key, value], span), span, &mut by_method);
        out.push(make::when(is_direct, direct, by_method));
        make::sequence(out, make::read(result))
    }

    fn call_method(&mut self, object: Expr, method: Expr, mut args: Vec<Expr>, span: Span) -> Expr {
        let mut before = Vec::new();
        let (object, method) = (self.hoisted(object, span, &mut before), self.hoisted(method, span, &mut before));
        args.insert(0, object.clone());
        self.settle(&mut args, 0, span, &mut before);
        let method = make::expect(method, Kinds::STRING, "argument `method` of `send`", span);
        let method = self.hoisted(method, span, &mut before);
        let cached =
            self.hoisted(primitive("__method_cached", [object.clone(), method.clone()], span), span, &mut before);
        let found = self.call_std("__method_find", [object, method], span);
        let callee = Box::new(choose(is(cached.clone(), Kinds::CLOSURE, span), cached, found));
        make::sequence(before, Expr::CallClosure { callee, args, span })
    }

    /// The arguments are the object, the key and the value.
    pub(super) fn set_field(&mut self, mut args: Vec<Expr>, span: Span) -> Expr {
        let mut before = Vec::new();
        if let Some(first) = args[..2].iter().position(|arg| shape::kinds(arg) != Kinds::STRING) {
            self.settle(&mut args, first, span, &mut before);
        }
        for (arg, place) in args.iter_mut().zip(["the object whose field is set", "the name of the field"]) {
            *arg = make::expect(std::mem::replace(arg, make::UNIT), Kinds::STRING, place, span);
        }
        make::sequence(before, primitive("__field_set", args, span))
    }

    /// Calls a builtin, or a function of `std/` without a row, whatever the program has defined.
    pub(super) fn call_std(&mut self, name: &str, args: impl Into<Vec<Expr>>, span: Span) -> Expr {
        match (builtins::find(name), private(name)) {
            (Some(builtin), _) => self.call_builtin(builtin, args.into(), span),
            (None, Some(origin)) => Expr::Call { function: self.function_for(origin), args: args.into(), span },
            (None, None) => failing(args.into(), &format!("the standard library has no `{name}`"), span),
        }
    }
}

fn private(name: &str) -> Option<Origin> {
    match name {
        "__function" => Some(Origin::FunctionByName),
        "__function_names" => Some(Origin::FunctionNames),
        "__call_builtin" => Some(Origin::BuiltinByName),
        _ => StdId::find(name).map(Origin::Std),
    }
}

/// Evaluates the arguments, and then fails.
pub fn failing(args: Vec<Expr>, message: &str, span: Span) -> Expr {
    let mut before = Vec::new();
    for arg in args {
        make::eval(arg, &mut before);
    }
    make::sequence(before, make::fail(message, span))
}
