//! Statements and expressions.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;
use patc_frontend::source::Span;
use patc_frontend::tree::{self, Constant, Expr, FunctionId, Local, Statement};

use super::variables::{Arrival, Mark, Variables};
use super::{Lowering, capture_count, foreign, function_id};
use crate::builder::Builder;
use crate::known::Known;
use crate::*;

const MOST_PENDING_ITEMS: usize = 200;

pub(super) struct Body<'l, 'p> {
    pub lowering: &'l mut Lowering<'p>,
    pub builder: Builder,
    source: &'p tree::Function,
    variables: Variables,
    loops: Vec<Loop>,
    names_variables: bool,
}

struct Loop {
    start: Mark,
    breaks: Vec<Arrival>,
    continues: Vec<Arrival>,
}

/// Whether control goes on after a statement.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    GoesOn,
    Leaves,
}

pub(super) fn lower(lowering: &mut Lowering, id: FunctionId) -> Function {
    let source = &lowering.program.functions[id];
    let mut body = Body {
        builder: Builder::new(lowering.module.functions[function_id(id)].clone()),
        names_variables: lowering.options.debug && lowering.options.level == OptLevel::O0 && !source.in_std,
        lowering,
        source,
        variables: Variables::default(),
        loops: Vec::new(),
    };
    let code =
        body.lowering.closure_codes[id].as_ref().map(|closure| closure.code).filter(|_| capture_count(source) > 0);
    let closure = code.map(|code| (code, body.builder.param(Function::ENTRY, Type::CLOSURE)));
    for position in 0..source.param_count + capture_count(source) {
        let value = match closure.zip(position.checked_sub(source.param_count)) {
            Some(((code, closure), index)) => {
                body.builder.value(Language::Capture { code, index }, &[closure], Type::ANY)
            }
            None => body.builder.param(Function::ENTRY, Type::ANY),
        };
        body.set(Local::new(position as usize), value);
    }
    if id == body.lowering.program.main {
        foreign::prepare_externs(&mut body);
    }
    if body.statements(&source.body) == Flow::GoesOn {
        body.give(&Expr::Constant(Constant::Unit));
    }
    body.builder.function
}

impl Body<'_, '_> {
    fn statements(&mut self, statements: &[Statement]) -> Flow {
        let leaves = statements.iter().any(|statement| self.statement(statement) == Flow::Leaves);
        if leaves { Flow::Leaves } else { Flow::GoesOn }
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::Set { local, value, span } => {
                let value = self.expr(value);
                if self.names_variables {
                    self.at(*span);
                }
                self.set(*local, value);
            }
            Statement::Eval(expr) => {
                self.expr(expr);
                if self.names_variables {
                    // Even a statement that folds away leaves code on its line.
                    let unit = self.builder.literal(Literal::Unit);
                    self.builder.inst(Language::Variable("".into()), &[unit], &[]);
                }
            }
            Statement::If { arms, otherwise } => return self.conditional(arms, otherwise),
            Statement::While { condition, body, step } => self.repeat(condition, body, step),
            Statement::Break | Statement::Continue => {
                let innermost = self.loops.last_mut().expect("the front end checks for a loop");
                let arrival = self.variables.arrival(self.builder.block, innermost.start);
                let is_break = matches!(statement, Statement::Break);
                if is_break { &mut innermost.breaks } else { &mut innermost.continues }.push(arrival);
                return Flow::Leaves;
            }
            Statement::Return(expr) => {
                self.give(expr);
                return Flow::Leaves;
            }
        }
        Flow::GoesOn
    }

    fn set(&mut self, local: Local, value: Value) {
        self.variables.set(local, Some(value));
        self.show(local);
    }

    fn show(&mut self, local: Local) {
        if let (true, Some(name)) = (self.names_variables, &self.source.locals[local]) {
            let value = self.variables.get(local, &mut self.builder);
            self.builder.inst(Language::Variable(name.as_str().into()), &[value], &[]);
        }
    }

    fn give(&mut self, expr: &Expr) {
        if self.names_variables {
            // This keeps each variable's value alive for the debugger.
            self.source.locals.keys().for_each(|local| self.show(local));
        }
        let in_std = self.source.in_std;
        let (callee, args, span) = match expr {
            Expr::Call { function, args, span } if self.lowering.program.functions[*function].in_std == in_std => {
                (Callee::Direct(function_id(*function)), self.exprs(args), span)
            }
            Expr::CallClosure { callee, args, span } if !in_std => {
                (Callee::Closure, self.callee_and(callee, args), span)
            }
            _ => {
                let result = self.expr(expr);
                return self.builder.give(result);
            }
        };
        self.at(*span);
        self.builder.end(Terminator::TailCall { callee, args, site: self.builder.site });
    }

    fn conditional(&mut self, arms: &[(Expr, Vec<Statement>)], otherwise: &[Statement]) -> Flow {
        let start = self.variables.mark();
        let mut arrivals = Vec::new();
        for (condition, body) in arms {
            self.fork(condition, |this| this.run_to(body, start, &mut arrivals));
        }
        self.run_to(otherwise, start, &mut arrivals);
        let flow = if arrivals.is_empty() { Flow::Leaves } else { Flow::GoesOn };
        self.variables.merge(start, arrivals, &mut self.builder);
        flow
    }

    fn run_to(&mut self, statements: &[Statement], start: Mark, arrivals: &mut Vec<Arrival>) {
        if self.statements(statements) == Flow::GoesOn {
            arrivals.push(self.variables.arrival(self.builder.block, start));
        }
    }

    /// Lowers what `if_true` does where the condition holds, and goes on where it does not.
    fn fork(&mut self, condition: &Expr, if_true: impl FnOnce(&mut Self)) {
        let value = self.expr(condition);
        let truth = self.builder.value(Known::Truthy, &[value], Type::Bool);
        let [yes, no] = self.builder.branch(truth, None);
        let (mark, site) = (self.variables.mark(), self.builder.site);
        self.builder.block = yes;
        if_true(self);
        self.variables.undo(mark);
        (self.builder.block, self.builder.site) = (no, site);
    }

    fn repeat(&mut self, condition: &Expr, body: &[Statement], step: &[Statement]) {
        let mut assigned = BTreeSet::new();
        assigned_in_expr(condition, &mut assigned);
        body.iter().chain(step).for_each(|statement| assigned_in(statement, &mut assigned));
        let (header, site) = (self.builder.new_block(), self.builder.site);
        self.jump_with(header, &assigned);
        self.builder.block = header;
        for &local in &assigned {
            self.variables.set(local, Some(self.builder.param(header, Type::ANY)));
        }

        let start = self.variables.mark();
        let mut breaks = Vec::new();
        let value = self.expr(condition);
        let truth = self.builder.value(Known::Truthy, &[value], Type::Bool);
        let [pass, done] = self.builder.branch(truth, None);
        breaks.push(self.variables.arrival(done, start));
        self.loops.push(Loop { start, breaks, continues: Vec::new() });
        self.builder.block = pass;
        let mut continues = Vec::new();
        self.run_to(body, start, &mut continues);
        continues.append(&mut self.loops.last_mut().expect("pushed above").continues);
        if !continues.is_empty() {
            self.variables.merge(start, continues, &mut self.builder);
            if self.statements(step) == Flow::GoesOn {
                self.jump_with(header, &assigned);
            }
        }
        let breaks = self.loops.pop().expect("pushed above").breaks;
        self.builder.site = site;
        self.variables.merge(start, breaks, &mut self.builder);
    }

    fn jump_with(&mut self, block: Block, locals: &BTreeSet<Local>) {
        let args: Values = locals.iter().map(|&local| self.variables.get(local, &mut self.builder)).collect();
        self.builder.jump(block, &args);
    }

    pub fn exprs(&mut self, exprs: &[Expr]) -> Values {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn callee_and(&mut self, callee: &Expr, args: &[Expr]) -> Values {
        std::iter::once(callee).chain(args).map(|expr| self.expr(expr)).collect()
    }

    /// Gives what follows this place.
    pub fn at(&mut self, span: Span) {
        if !self.source.in_std {
            self.builder.site = Some(self.lowering.site(span));
        }
    }

    fn expr(&mut self, expr: &Expr) -> Value {
        let (op, args, span, ty): (Op, _, _, _) = match expr {
            Expr::Constant(constant) => return self.builder.literal(literal(constant)),
            Expr::Read { local, last } => {
                let value = self.variables.get(*local, &mut self.builder);
                if *last && !self.names_variables {
                    self.variables.set(*local, None);
                }
                return value;
            }
            Expr::List(items) if items.len() > MOST_PENDING_ITEMS && !is_constant(expr) => {
                return self.long_list(items);
            }
            Expr::List(items) => (Language::List.into(), self.exprs(items), None, Type::LIST),
            Expr::Closure { function, captures } => {
                let code = self.lowering.closure_codes[*function].clone().expect("it has the role of a closure");
                (Language::Closure(code).into(), self.exprs(captures), None, Type::CLOSURE)
            }
            Expr::Primitive { builtin, args, span } => {
                if let Some(address) = foreign::export_address(self, *builtin, args) {
                    return address;
                }
                (Language::Primitive(*builtin).into(), self.exprs(args), Some(span), Type::of(builtin.row().result))
            }
            Expr::Call { function, args, span } => {
                (Callee::Direct(function_id(*function)).into(), self.exprs(args), Some(span), Type::ANY)
            }
            Expr::CallClosure { callee, args, span } => {
                (Callee::Closure.into(), self.callee_and(callee, args), Some(span), Type::ANY)
            }
            Expr::CallExtern { function, args, span } => return foreign::call(self, *function, args, *span),
            Expr::Choose(parts) => return self.choose(parts),
            Expr::Sequence(statements, result) => {
                self.statements(statements);
                return self.expr(result);
            }
        };
        if let Some(&span) = span {
            self.at(span);
        }
        self.builder.value(op, &args, ty)
    }

    /// Pushes each item as it is made, because the work on a block grows with the values that are live across it.
    fn long_list(&mut self, items: &[Expr]) -> Value {
        let empty = self.builder.value(Language::List, &[], Type::LIST);
        items.iter().fold(empty, |list, item| {
            let item = self.expr(item);
            self.builder.value(Known::ListPush, &[list, item], Type::LIST)
        })
    }

    fn choose(&mut self, [condition, if_true, if_false]: &[Expr; 3]) -> Value {
        let start = self.variables.mark();
        let mut arrivals = Vec::new();
        let mut arrive = |this: &mut Self, expr| {
            let result = Some(this.expr(expr));
            let mut arrival = this.variables.arrival(this.builder.block, start);
            arrival.result = result;
            arrivals.push(arrival);
        };
        self.fork(condition, |this| arrive(this, if_true));
        arrive(self, if_false);
        self.variables.merge(start, arrivals, &mut self.builder).expect("both ways have a result")
    }
}

fn is_constant(expr: &Expr) -> bool {
    matches!(expr, Expr::Constant(_)) || matches!(expr, Expr::List(items) if items.iter().all(is_constant))
}

fn literal(constant: &Constant) -> Literal {
    match constant {
        Constant::Unit => Literal::Unit,
        Constant::Bool(truth) => Literal::Bool(*truth),
        Constant::Int(number) => Literal::Int(*number),
        Constant::Float(number) => Literal::Float(number.to_bits()),
        Constant::String(text) => Literal::String(text.clone()),
    }
}

fn assigned_in(statement: &Statement, locals: &mut BTreeSet<Local>) {
    match statement {
        Statement::Set { local, value, .. } => {
            locals.insert(*local);
            assigned_in_expr(value, locals);
        }
        Statement::Eval(expr) | Statement::Return(expr) => assigned_in_expr(expr, locals),
        Statement::If { arms, otherwise } => {
            arms.iter().for_each(|(condition, _)| assigned_in_expr(condition, locals));
            arms.iter().flat_map(|(_, body)| body).chain(otherwise).for_each(|inner| assigned_in(inner, locals));
        }
        Statement::While { condition, body, step } => {
            assigned_in_expr(condition, locals);
            body.iter().chain(step).for_each(|inner| assigned_in(inner, locals));
        }
        Statement::Break | Statement::Continue => {}
    }
}

fn assigned_in_expr(expr: &Expr, locals: &mut BTreeSet<Local>) {
    let operands = match expr {
        Expr::Constant(_) | Expr::Read { .. } => return,
        Expr::List(args)
        | Expr::Closure { captures: args, .. }
        | Expr::Primitive { args, .. }
        | Expr::Call { args, .. }
        | Expr::CallExtern { args, .. } => &args[..],
        Expr::CallClosure { callee, args, .. } => {
            assigned_in_expr(callee, locals);
            args
        }
        Expr::Choose(parts) => &parts[..],
        Expr::Sequence(statements, result) => {
            statements.iter().for_each(|statement| assigned_in(statement, locals));
            std::slice::from_ref(&**result)
        }
    };
    operands.iter().for_each(|operand| assigned_in_expr(operand, locals));
}
