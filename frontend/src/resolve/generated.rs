//! Functions that are made only when reached: those of `std/`, and those that the compiler writes.

use super::calls::failing;
use super::declarations::Declaration;
use super::functions::program_start;
use super::rows::{Arity, default};
use super::{Fact, Origin, Resolver, mistakes};
use crate::builtins::{self, Body, BuiltinId, Presence};
use crate::rewrite::make::{self, choose, count, primitive, read, string};
use crate::source::Span;
use crate::tree::{Expr, FunctionId, Local, Role, Statement};

/// The most names that one function searches. More are shared out, so that no function grows with the program.
const SEARCH_SIZE: usize = 64;

/// A name, and what to give for it.
type Choice<'a> = (&'a str, Expr);

impl<'a> Resolver<'a> {
    /// Makes the function, if it is still to be made.
    pub(super) fn complete(&mut self, id: FunctionId) {
        let draft = &self.drafts[id];
        let Some(origin) = draft.origin.filter(|_| draft.function.is_none()) else { return };
        match origin {
            Origin::Std(std) => {
                if let Some(function) = self.library.function(std) {
                    self.named_function(id, function, true);
                }
                if std.name() == "__contract_passed"
                    && !self.holds(Fact::ReadsContracts)
                    && let Some(recorder) = &mut self.drafts[id].function
                {
                    recorder.body.clear();
                }
            }
            Origin::Value(index) => self.function_as_closure(id, self.declarations[index], false),
            Origin::StdValue(std) => {
                if let Some(function) = self.library.function(std) {
                    let declaration = Declaration::Function(self.function_for(Origin::Std(std)), function);
                    self.function_as_closure(id, declaration, true);
                }
            }
            Origin::FunctionByName => {
                let names: Vec<&str> = self.declarations.keys().copied().collect();
                let choices = names.into_iter().enumerate().map(|(index, name)| (name, self.function_value(index)));
                let choices = choices.collect();
                self.search_function(id, "__function", 1, choices, &make::UNIT);
            }
            Origin::FunctionNames => {
                self.begin_helper("__function_names", 0);
                let names = Expr::List(self.declarations.keys().map(|name| string(name)).collect());
                self.finish(id, Role::Named, vec![Statement::Return(names)]);
            }
            Origin::BuiltinByName => self.builtin_by_name(id),
            Origin::BuiltinOnList(builtin) => self.builtin_on_list(id, builtin),
        }
    }

    /// Starts a function that counts as part of `std/`. Its parameters are the first locals.
    fn begin_helper(&mut self, name: &str, params: u32) {
        self.begin_generated(format!("std.{name}"), name, program_start(), true);
        for _ in 0..params {
            self.frame_mut().add_param();
        }
    }

    fn function_as_closure(&mut self, id: FunctionId, declaration: Declaration<'a>, in_std: bool) {
        let name = declaration.name();
        let symbol = format!("{}{}.value", if in_std { "std." } else { "" }, name.text);
        self.begin_generated(symbol, &name.text, name.span, in_std);
        let args = declaration.params().iter().map(|_| read(self.frame_mut().add_param())).collect();
        let call = match declaration {
            Declaration::Function(function, _) => Expr::Call { function, args, span: name.span },
            Declaration::Extern(id, function) => self.call_extern(id, function, args, name.span),
        };
        let mut body = Vec::new();
        make::give(call, &mut body);
        self.finish(id, Role::Closure { capture_count: 0, has_rest: declaration.has_rest(), method: None }, body);
    }

    fn builtin_by_name(&mut self, id: FunctionId) {
        let (span, name, args) = (program_start(), Local::from_u32(0), Local::from_u32(1));
        let mut choices = Vec::new();
        for builtin in builtins::public() {
            let function = self.function_for(Origin::BuiltinOnList(builtin));
            choices.push((builtin.row().name, Expr::Call { function, args: vec![read(args)], span }));
        }
        let message = self.joined(vec![string("no builtin is named `"), read(name), string("`")], span);
        self.search_function(id, "__call_builtin", 2, choices, &primitive("fail", [message], span));
    }

    /// A function that gives the choice that its first parameter names, or else `missing`.
    pub(super) fn search_function(
        &mut self,
        id: FunctionId,
        name: &str,
        params: u32,
        mut choices: Vec<Choice>,
        missing: &Expr,
    ) {
        choices.sort_by_key(|&(name, _)| (name.len(), name));
        self.search_among(id, name, params, choices, missing);
    }

    fn search_among(&mut self, id: FunctionId, name: &str, params: u32, mut choices: Vec<Choice>, missing: &Expr) {
        let span = program_start();
        let is_shared_out = choices.len() > SEARCH_SIZE;
        if is_shared_out {
            let share = choices.len().div_ceil(SEARCH_SIZE).max(SEARCH_SIZE);
            let mut rest = std::mem::take(&mut choices).into_iter().peekable();
            while let Some(&(first, _)) = rest.peek() {
                let function = self.drafts.push(super::Draft::default());
                self.search_among(
                    function,
                    &format!("{name}.{first}"),
                    params,
                    rest.by_ref().take(share).collect(),
                    missing,
                );
                let args = (0..params).map(|param| read(Local::from_u32(param))).collect();
                choices.push((first, Expr::Call { function, args, span }));
            }
        }
        self.begin_helper(name, params);
        let body = vec![bisect(choices, !is_shared_out, span), Statement::Return(missing.clone())];
        self.finish(id, Role::Named, body);
    }

    fn builtin_on_list(&mut self, id: FunctionId, builtin: BuiltinId) {
        let (row, span, list) = (builtin.row(), program_start(), Local::from_u32(0));
        self.begin_helper(&format!("__call_builtin.for.{}", row.name), 1);
        let mut body = Vec::new();
        let arity = Arity::of(row);
        let has_at_least =
            |wanted| primitive("__greater_equal", [primitive("len", [read(list)], span), count(wanted)], span);
        let too_many = arity.most.map(|most| primitive("__not", [has_at_least(most + 1)], span));
        let complaint =
            self.stop_with("__wrong_count_message", [string(row.name), string(&arity.to_string()), read(list)], span);
        body.push(make::when(
            make::all([has_at_least(arity.least)].into_iter().chain(too_many)),
            Vec::new(),
            complaint,
        ));

        let item = |position| primitive("list_get", [read(list), count(position)], span);
        let mut args = Vec::new();
        for (position, param) in row.params.iter().enumerate() {
            args.push(match param.presence {
                Presence::Rest => self.call_std("list_slice", [read(list), count(position)], span),
                Presence::Required | Presence::OrUnit => item(position),
                presence => choose(has_at_least(position + 1), item(position), default(presence)),
            });
        }
        if row.name == "class_def" {
            self.establish(Fact::HasSetMethod);
            self.establish(Fact::HasToSMethod);
        }
        let result = if let Some(reason) = self.refusal_by_name(builtin) {
            failing(Vec::new(), &mistakes::not_in_dialect(&self.options.dialect, &reason, span).message, span)
        } else if row.body != Body::Sugar {
            self.call_filled(builtin, args, span)
        } else {
            match arity.most {
                Some(most) if most > arity.least => {
                    let shorter = self.sugar(row, args[..most - 1].to_vec(), span);
                    choose(has_at_least(most), self.sugar(row, args, span), shorter)
                }
                _ => self.sugar(row, args, span),
            }
        };
        make::give(result, &mut body);
        self.finish(id, Role::Named, body);
    }
}

/// Returns the last choice whose name is not after the first local, or with `exact` only one that equals it.
/// The names are in order of length and then of text, so that most steps compare two ints.
fn bisect(mut choices: Vec<Choice>, exact: bool, span: Span) -> Statement {
    let wanted = || read(Local::from_u32(0));
    if choices.len() <= 1 {
        let is_named =
            |name| if exact { primitive("__equal", [wanted(), string(name)], span) } else { make::boolean(true) };
        return match choices.pop() {
            Some((name, value)) => make::when(is_named(name), vec![Statement::Return(value)], Vec::new()),
            None => Statement::Eval(make::UNIT),
        };
    }
    let later = choices.split_off(choices.len() / 2);
    let pivot = later[0].0;
    let length = |comparison| primitive(comparison, [primitive("len", [wanted()], span), count(pivot.len())], span);
    let is_before = choose(length("__equal"), primitive("__less", [wanted(), string(pivot)], span), length("__less"));
    make::when(is_before, vec![bisect(choices, exact, span)], vec![bisect(later, exact, span)])
}
