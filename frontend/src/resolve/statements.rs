//! Statements, but for loops, `match` and those of the paradigms.

use super::scope::{FrameKind, Mutability};
use super::{Resolver, mistakes};
use crate::kinds::Kinds;
use crate::options::Product;
use crate::rewrite::make::{self, primitive, read};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, StatementKind};
use crate::tree::{Expr, Statement};

/// What follows a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Continues,
    /// Nothing: its value is the function's result.
    Gives,
}

impl<'a> Resolver<'a> {
    pub(super) fn statements(&mut self, statements: &'a [ast::Statement], ending: Ending, out: &mut Vec<Statement>) {
        let Some((last, others)) = statements.split_last() else { return };
        for statement in others {
            self.statement(statement, Ending::Continues, out);
        }
        self.statement(last, ending, out);
    }

    /// Statements that may not run.
    pub(super) fn block(&mut self, statements: &'a [ast::Statement], ending: Ending, out: &mut Vec<Statement>) {
        self.frame_mut().blocks += 1;
        self.statements(statements, ending, out);
        self.frame_mut().blocks -= 1;
    }

    pub(super) fn statement(&mut self, statement: &'a ast::Statement, ending: Ending, out: &mut Vec<Statement>) {
        let span = statement.span;
        if self.options.marks_statements {
            out.push(Statement::Eval(primitive("__truthy", [make::UNIT], span)));
        }
        match &statement.kind {
            StatementKind::Let { name, mutable, indexes, value } if indexes.is_empty() => {
                let value = self.new_value(name, value);
                let local = self.bind(name, if *mutable { Mutability::Mutable } else { Mutability::Immutable });
                self.note_change(name);
                make::set(local, value, span, out);
            }
            StatementKind::Let { name, indexes, value, .. } => self.set_item(name, indexes, value, span, out),
            StatementKind::Assign { name, operator, value } => self.assignment(name, *operator, value, span, out),
            StatementKind::SetMember { object, member, operator, value } => {
                self.set_member(object, member, *operator, value, out);
            }
            StatementKind::Function(function) => self.report(mistakes::nested_function(&function.name)),
            StatementKind::Extern(function) => self.report(mistakes::nested_function(&function.name)),
            StatementKind::Return(value) => self.return_statement(value.as_ref(), span, out),
            StatementKind::If { arms, otherwise } => self.if_chain(arms, otherwise.as_deref(), ending, out),
            StatementKind::While { condition, body } => self.while_loop(condition, body, span, out),
            StatementKind::For { first, second, items, body } => {
                self.for_loop((first, second.as_ref()), items, body, span, out);
            }
            StatementKind::Match { subject, cases } => self.match_statement(subject, cases, span, ending, out),
            StatementKind::Using { store, body } => self.using(store, body, ending, out),
            StatementKind::Class(class) => make::eval(self.class(class), out),
            StatementKind::When { event, body } => make::eval(self.when(event, body, span), out),
            StatementKind::Contract { kind, condition } => self.contract(*kind, condition, span, out),
            StatementKind::Rule { head, store, body } => make::eval(self.rule(head, store.as_ref(), body, span), out),
            StatementKind::Goal { name, terms } => make::eval(self.goal(name, terms, span), out),
            StatementKind::Print(value) => {
                let value = self.expr(value);
                make::eval(self.call_by_keyword("print", value, span), out);
            }
            StatementKind::AstTemplate(_) if self.peek("AST").is_none() => self.report(mistakes::ast_template(span)),
            StatementKind::Expr(expr) | StatementKind::AstTemplate(expr) => self.expr_statement(expr, ending, out),
            StatementKind::Error => {}
        }
    }

    fn new_value(&mut self, name: &'a ast::Name, value: &'a ast::Expr) -> Expr {
        self.frame_mut().assigning = Some(&name.text);
        let value = self.expr(value);
        self.frame_mut().assigning = None;
        value
    }

    fn assignment(
        &mut self,
        name: &'a ast::Name,
        operator: Option<ast::Operator>,
        value: &'a ast::Expr,
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        let mut value = self.new_value(name, value);
        if let Some(operator) = operator {
            let Some(local) = self.variable(&name.text).map(|variable| variable.local) else {
                return self.report_unknown_variable(&name.text, name.span);
            };
            value = self.operate(operator, read(local), value);
        }
        let local = self.assign(name);
        self.note_change(name);
        make::set(local, value, span, out);
    }

    /// `let grid[r][c] = v`
    fn set_item(
        &mut self,
        name: &'a ast::Name,
        indexes: &'a [ast::Expr],
        value: &'a ast::Expr,
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        let Some(local) = self.read_variable(&name.text, name.span) else {
            return self.report_unknown_variable(&name.text, name.span);
        };
        let keys: Vec<Expr> = indexes.iter().map(|index| self.evaluated(index, out)).collect();
        let mut holders = vec![read(local)];
        for (depth, key) in keys[..keys.len() - 1].iter().enumerate() {
            let row = primitive("list_get", [holders[depth].clone(), key.clone()], span);
            holders.push(self.hoisted(row, span, out));
        }
        let store = |item, (holder, key)| primitive("__item_set", [holder, key, item], span);
        let value = holders.into_iter().zip(keys).rev().fold(self.expr(value), store);
        self.note_change(name);
        make::set(local, value, span, out);
    }

    fn set_member(
        &mut self,
        object: &'a ast::Expr,
        member: &'a ast::Name,
        operator: Option<ast::Operator>,
        value: &'a ast::Expr,
        out: &mut Vec<Statement>,
    ) {
        let object = self.evaluated(object, out);
        let mut value = self.expr(value);
        if let Some(operator) = operator {
            let old = self.member(object.clone(), member);
            value = self.operate(operator, old, value);
        }
        let args = vec![make::string(&member.text), value];
        make::eval(self.send(object, make::string("set"), args, member.span), out);
    }

    fn return_statement(&mut self, value: Option<&'a ast::Expr>, span: Span, out: &mut Vec<Statement>) {
        let Some(value) = value else { return out.push(Statement::Return(make::UNIT)) };
        if self.frame().kind != FrameKind::TopLevel {
            return make::give(self.expr(value), out);
        }
        let result = self.evaluated(value, out);
        if self.options.product == Product::Program {
            let print = Statement::Eval(self.call_std("print", [result.clone()], span));
            out.push(make::when(make::is(result, Kinds::ANY - Kinds::UNIT, span), vec![print], Vec::new()));
        }
        out.push(Statement::Return(make::UNIT));
    }

    fn if_chain(
        &mut self,
        arms: &'a [(ast::Expr, ast::Block)],
        otherwise: Option<&'a [ast::Statement]>,
        ending: Ending,
        out: &mut Vec<Statement>,
    ) {
        let mut resolved = Vec::with_capacity(arms.len());
        for (condition, statements) in arms {
            let (condition, mut body) = (self.condition(condition), Vec::new());
            self.block(statements, ending, &mut body);
            resolved.push((condition, body));
        }
        let mut rest = Vec::new();
        self.block(otherwise.unwrap_or_default(), ending, &mut rest);
        out.push(Statement::If { arms: resolved, otherwise: rest });
    }

    fn expr_statement(&mut self, expr: &'a ast::Expr, ending: Ending, out: &mut Vec<Statement>) {
        if let ExprKind::Name(name) = &expr.kind
            && matches!(name.as_str(), "break" | "continue")
            && self.peek(name).is_none()
        {
            if self.frame().loops == 0 {
                return self.report(mistakes::outside_loop(name, expr.span));
            }
            return out.push(if name == "break" { Statement::Break } else { Statement::Continue });
        }
        let reported = self.diagnostics.len();
        let value = self.expr(expr);
        if ending == Ending::Gives {
            return make::give(value, out);
        }
        if self.diagnostics.len() == reported {
            self.check_discarded(expr);
        }
        make::eval(value, out);
    }

    /// Evaluates the expression now, and gives an atom for its value.
    pub(super) fn evaluated(&mut self, expr: &'a ast::Expr, out: &mut Vec<Statement>) -> Expr {
        let value = self.expr(expr);
        self.hoisted(value, expr.span, out)
    }

    pub(super) fn hoisted(&mut self, mut value: Expr, span: Span, out: &mut Vec<Statement>) -> Expr {
        make::hoist(&mut value, &mut self.frame_mut().locals, span, out);
        value
    }

    /// Like `hoisted`, for a value that must outlast assignments to the variable that it came from.
    pub(super) fn kept(&mut self, value: Expr, span: Span, out: &mut Vec<Statement>) -> Expr {
        if matches!(value, Expr::Constant(_)) {
            return value;
        }
        let local = self.temporary();
        make::set(local, value, span, out);
        read(local)
    }
}
