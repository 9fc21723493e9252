//! Rewrites a program to record its own calls on standard error, so that no engine needs to know of tracing.
//!
//! A record is `START`, the site's number, then `(` and the arguments or `=` and the result, then `END`. A tail call
//! stays one and records no result: that is the result of the last call that was not a tail call.

use std::mem;

use cranelift_entity::PrimaryMap;
use patc_frontend::builtins::{self, Body};
use patc_frontend::source::Span;
use patc_frontend::tree::{Constant, Expr, Local, Program, Statement};

pub const START: &str = "\u{1e}call ";
pub const END: &str = "\u{1f}\n";

pub struct CallSite {
    pub callee: String,
    pub span: Span,
}

pub fn with_records(original: &Program) -> (Program, Vec<CallSite>) {
    let mut program = original.clone();
    let mut sites = Vec::new();
    for function in program.functions.values_mut().filter(|function| !function.in_std) {
        Recorder { program: original, locals: &mut function.locals, sites: &mut sites }.block(&mut function.body);
    }
    (program, sites)
}

/// Whether the program, or C code that it calls, can read standard input.
pub fn reads_input(program: &Program) -> bool {
    let mut reads = !program.externs.is_empty();
    for function in program.functions.values() {
        function.visit(&mut |expr| {
            let Expr::Primitive { builtin, .. } = expr else { return };
            reads |= matches!(builtin.row().body, Body::Primitive("pat_io_read" | "pat_io_read_byte"));
        });
    }
    reads
}

struct Recorder<'a> {
    program: &'a Program,
    locals: &'a mut PrimaryMap<Local, Option<String>>,
    sites: &'a mut Vec<CallSite>,
}

impl Recorder<'_> {
    fn block(&mut self, statements: &mut Vec<Statement>) {
        for mut statement in mem::take(statements) {
            match &mut statement {
                Statement::Return(call @ (Expr::Call { .. } | Expr::CallClosure { .. })) => {
                    self.parts(call);
                    statements.extend(self.record_arguments(call).into_iter().flat_map(|(_, before)| before));
                }
                Statement::Set { value, .. } | Statement::Eval(value) | Statement::Return(value) => self.expr(value),
                Statement::If { arms, otherwise } => {
                    for (condition, body) in arms {
                        self.expr(condition);
                        self.block(body);
                    }
                    self.block(otherwise);
                }
                Statement::While { condition, body, step } => {
                    self.expr(condition);
                    self.block(body);
                    self.block(step);
                }
                Statement::Break | Statement::Continue => {}
            }
            statements.push(statement);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        self.parts(expr);
        let Some((site, mut statements)) = self.record_arguments(expr) else { return };
        let span = self.sites[site].span;
        let result = self.hold(expr, span, &mut statements);
        statements.push(record(format!("{START}{site}="), vec![result], span));
        *expr = Expr::Sequence(statements, Box::new(expr.clone()));
    }

    fn parts(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Constant(_) | Expr::Read { .. } => {}
            Expr::List(args)
            | Expr::Closure { captures: args, .. }
            | Expr::Primitive { args, .. }
            | Expr::Call { args, .. }
            | Expr::CallExtern { args, .. } => args.iter_mut().for_each(|arg| self.expr(arg)),
            Expr::CallClosure { callee, args, .. } => {
                self.expr(callee);
                args.iter_mut().for_each(|arg| self.expr(arg));
            }
            Expr::Choose(parts) => parts.iter_mut().for_each(|part| self.expr(part)),
            Expr::Sequence(statements, value) => {
                self.block(statements);
                self.expr(value);
            }
        }
    }

    /// If this is a call that the program spells out, gives its new site and the statements that must come before it.
    fn record_arguments(&mut self, expr: &mut Expr) -> Option<(usize, Vec<Statement>)> {
        let mut before = Vec::new();
        let (callee, args, span) = match expr {
            Expr::Primitive { builtin, args, span } => (builtin.row().name, args, *span),
            Expr::Call { function, args, span } => (self.program.functions[*function].name.as_str(), args, *span),
            Expr::CallExtern { function, args, span } => (self.program.externs[*function].name.as_str(), args, *span),
            Expr::CallClosure { callee, args, span } => {
                self.hold(callee, *span, &mut before);
                ("<closure>", args, *span)
            }
            _ => return None,
        };
        if callee.starts_with("__") {
            return None;
        }
        let site = self.sites.len();
        self.sites.push(CallSite { callee: callee.into(), span });
        let values = args.iter_mut().map(|arg| self.hold(arg, span, &mut before)).collect();
        before.push(record(format!("{START}{site}("), values, span));
        Some((site, before))
    }

    /// Moves an expression into `before`, leaves the last read of its value in its place, and gives an earlier read.
    fn hold(&mut self, expr: &mut Expr, span: Span, before: &mut Vec<Statement>) -> Expr {
        if matches!(expr, Expr::Constant(_)) {
            return expr.clone();
        }
        let local = self.locals.push(None);
        before.push(Statement::Set { local, value: mem::replace(expr, Expr::Read { local, last: true }), span });
        Expr::Read { local, last: false }
    }
}

fn record(start: String, values: Vec<Expr>, span: Span) -> Statement {
    let text = |text: &str| Expr::Constant(Constant::String(text.into()));
    let call = |name, args| Expr::Primitive { builtin: builtins::find(name).expect("a row of the table"), args, span };
    let mut line = text(&start);
    for (index, value) in values.into_iter().enumerate() {
        if index > 0 {
            line = call("__add", vec![line, text(", ")]);
        }
        line = call("__add", vec![line, call("__shown", vec![value])]);
    }
    let line = call("__text", vec![call("__add", vec![line, text(END.trim_end_matches('\n'))])]);
    Statement::Eval(call("print_error", vec![line]))
}
