//! Statements typed at a prompt. Each is a function of its own, which fetches the variables and then puts them back,
//! so that one that fails leaves them as they were.

use super::functions::program_start;
use super::scope::{Frame, FrameKind};
use super::statements::Ending;
use super::{Draft, Origin, Resolver, mistakes};
use crate::kinds::Kinds;
use crate::rewrite::make::{self, primitive, read, string};
use crate::source::Span;
use crate::syntax::ast::{self, StatementKind};
use crate::tree::{Expr, FunctionId, Role, Statement};

/// A variable that outlives its statement.
#[derive(Clone, Debug)]
pub struct Kept {
    pub name: String,
    pub first_binding: Span,
    immutable_since: Option<Span>,
}

#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    /// Tells this entry's closures from those of earlier ones, which may still be running.
    pub entry: usize,
    pub variables: &'a [Kept],
}

impl<'a> Resolver<'a> {
    /// Gives a function for each statement, and notes the variables that there are after it.
    pub(super) fn steps(&mut self, prompt: Prompt<'a>) -> Vec<FunctionId> {
        let mut variables: Vec<(&'a str, Kept)> =
            prompt.variables.iter().map(|kept| (&*kept.name, kept.clone())).collect();
        self.note_top_level(variables.iter().map(|(name, kept)| (*name, kept.first_binding)));
        let mut steps = Vec::new();
        for statement in &self.program.statements {
            if matches!(statement.kind, StatementKind::Function(_) | StatementKind::Extern(_)) {
                continue;
            }
            let (symbol, span) = (format!("main.{}.{}", prompt.entry, steps.len()), statement.span);
            self.frames.push(Frame::new(
                FrameKind::TopLevel,
                symbol,
                "main".into(),
                span,
                std::slice::from_ref(statement),
            ));
            let mut body = Vec::new();
            for (name, kept) in &variables {
                let variable = self.frame_mut().add_variable(name, kept.first_binding);
                variable.immutable_since = kept.immutable_since;
                make::set(variable.local, primitive("__state_get", [key(name)], span), span, &mut body);
            }
            self.step(statement, &mut body);

            variables.clear();
            for (&name, variable) in &self.frame().variables {
                body.push(Statement::Eval(primitive("__state_set", [key(name), read(variable.local)], span)));
                let (first_binding, immutable_since) = (variable.first_binding, variable.immutable_since);
                variables.push((name, Kept { name: name.to_owned(), first_binding, immutable_since }));
            }
            self.kept.push(variables.iter().map(|(_, kept)| kept.clone()).collect());
            let step = self.drafts.push(Draft::default());
            self.finish(step, Role::Named, body);
            steps.push(step);
        }
        // Old code reaches these, and they must list the functions that there are now.
        steps.extend([Origin::FunctionByName, Origin::FunctionNames].map(|origin| self.function_for(origin)));
        steps
    }

    /// The value of the last statement is shown.
    fn step(&mut self, statement: &'a ast::Statement, out: &mut Vec<Statement>) {
        let is_last = self.program.statements.last().is_some_and(|last| std::ptr::eq(last, statement));
        let (StatementKind::Expr(expr), true) = (&statement.kind, is_last) else {
            return self.statement(statement, Ending::Continues, out);
        };
        let value = self.evaluated(expr, out);
        let shown = self.call_std("inspect", [value.clone()], expr.span);
        let print = Statement::Eval(self.call_std("print", [shown], expr.span));
        out.push(make::when(make::is(value, Kinds::ANY - Kinds::UNIT, expr.span), vec![print], Vec::new()));
    }

    /// Stands where the closure of the function `name` will, if one is ever defined, and fails until then.
    pub(super) fn placeholder(&mut self, name: &str, near: Option<&str>) -> Expr {
        let function = self.drafts.push(Draft::default());
        self.begin_generated(format!("{name}.value"), name, program_start(), true);
        let body = vec![Statement::Eval(make::fail(&mistakes::no_such_function(name, near), program_start()))];
        self.finish(function, Role::Closure { capture_count: 0, has_rest: false, method: None }, body);
        Expr::Closure { function, captures: Vec::new() }
    }
}

/// No name in `std/`'s own state has this form.
fn key(variable: &str) -> Expr {
    string(&format!("let {variable}"))
}
