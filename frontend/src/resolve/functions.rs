//! Whole bodies: the top level, named functions and closures.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::declarations::has_rest;
use super::scope::{Frame, FrameKind};
use super::statements::Ending;
use super::{Draft, Mode, Resolver, Target, mistakes};
use crate::dialect::Feature;
use crate::rewrite::make::{self, Locals};
use crate::rewrite::visit::{Visit, walk_block, walk_expr};
use crate::source::{FileId, Span};
use crate::syntax::ast::{self, StatementKind};
use crate::tree::{Expr, Function, FunctionId, Local, Role, Statement};

/// A closure in any of its spellings.
pub struct Closure<'a> {
    /// What messages call it, unless it is to be named after the function around it.
    pub name: Option<String>,
    pub method: Option<&'a str>,
    /// Parameters that it has without listing them, before those that it lists.
    pub implied: &'static [&'static str],
    pub params: &'a [ast::Name],
    pub returns: Option<&'a ast::Name>,
    pub body: &'a [ast::Statement],
    pub budgeted: bool,
    pub span: Span,
}

impl<'a> Closure<'a> {
    pub fn new(params: &'a [ast::Name], body: &'a [ast::Statement], span: Span) -> Self {
        Self { name: None, method: None, implied: &[], params, returns: None, body, budgeted: false, span }
    }
}

/// The start of the program's own file, which is always the first.
pub fn program_start() -> Span {
    Span { file: FileId::new(0), start: 0, end: 0 }
}

impl<'a> Resolver<'a> {
    pub(super) fn top_level(&mut self) -> FunctionId {
        let statements = &self.program.statements;
        self.frames.push(Frame::new(FrameKind::TopLevel, "main".into(), "main".into(), program_start(), statements));
        let mut body = Vec::new();
        for statement in statements {
            if !matches!(statement.kind, StatementKind::Function(_) | StatementKind::Extern(_)) {
                self.statement(statement, Ending::Continues, &mut body);
            }
        }
        let id = self.drafts.push(Draft::default());
        self.finish(id, Role::Named, body);
        id
    }

    pub(super) fn named_function(&mut self, id: FunctionId, function: &'a ast::Function, in_std: bool) {
        let name = &function.name.text;
        let symbol = if in_std { format!("std.{name}") } else { name.clone() };
        self.frames.push(Frame::new(FrameKind::Function, symbol, name.clone(), function.name.span, &function.body));
        self.frame_mut().in_std = in_std;
        self.params(&function.params);
        let body = self.body(&function.body, function.returns.as_ref());
        self.finish(id, Role::Named, body);
    }

    pub(super) fn closure(&mut self, closure: Closure<'a>) -> Expr {
        self.require_feature(Feature::Closures, closure.span);
        let owner = &mut self.frames[0];
        owner.closure_count += 1;
        let mut symbol = format!("{}.closure{}", owner.symbol, owner.closure_count);
        let name = closure.name.unwrap_or_else(|| format!("{}.closure{}", owner.name, owner.closure_count));
        if let (Mode::Prompt(prompt), false) = (self.mode, owner.in_std) {
            symbol = format!("{symbol}.{}", prompt.entry);
        }
        let mut frame = Frame::new(FrameKind::Closure, symbol, name, closure.span, closure.body);
        frame.in_std = self.in_std();
        frame.budgeted = closure.budgeted || self.frame().budgeted;
        for name in closure.implied {
            frame.add_variable(name, closure.span);
            frame.param_count += 1;
        }
        self.frames.push(frame);

        self.params(closure.params);
        let body = self.body(closure.body, closure.returns);
        self.check_unread_changes();
        let captures: Vec<Expr> = self.frame().captures.iter().map(|&(_, outer)| make::read(outer)).collect();
        let role = Role::Closure {
            capture_count: captures.len() as u32,
            has_rest: has_rest(closure.params),
            method: closure.method.map(str::to_owned),
        };
        let function = self.drafts.push(Draft::default());
        self.finish(function, role, body);
        Expr::Closure { function, captures }
    }

    fn params(&mut self, params: &'a [ast::Name]) {
        for param in params {
            if let Some(earlier) = self.frame().variables.get(param.text.as_str()) {
                self.report(mistakes::repeated_parameter(param, earlier.first_binding));
            }
            let frame = self.frame_mut();
            frame.add_variable(&param.text, param.span);
            frame.param_count += 1;
            self.note_occurrence(param.span, Target::Variable(param.span));
        }
    }

    fn body(&mut self, statements: &'a [ast::Statement], returns: Option<&'a ast::Name>) -> Vec<Statement> {
        let returns = returns.filter(|name| self.peek(&name.text).is_some() || self.frame().binds(&name.text));
        let mut body = Vec::new();
        self.statements(statements, if returns.is_some() { Ending::Continues } else { Ending::Gives }, &mut body);
        if let Some(local) = returns.and_then(|name| self.read_variable(&name.text, name.span)) {
            body.push(Statement::Return(make::read(local)));
        }
        body
    }

    /// Starts a function that the compiler writes.
    pub(super) fn begin_generated(&mut self, symbol: String, name: &str, span: Span, in_std: bool) {
        self.frames.push(Frame::new(FrameKind::Function, symbol, name.to_owned(), span, &[]));
        self.frame_mut().in_std = in_std;
    }

    /// Ends the present function.
    pub(super) fn finish(&mut self, id: FunctionId, role: Role, mut body: Vec<Statement>) {
        let Frame { symbol, name, span, in_std, mut locals, param_count, captures, notes, .. } =
            self.frames.pop().expect("a function is being resolved");
        if !captures.is_empty() {
            locals = put_captures_after_params(locals, param_count, &captures, &mut body);
        }
        let draft = &mut self.drafts[id];
        draft.function = Some(Function { symbol, name, span, in_std, role, param_count, locals, body });
        draft.notes = notes;
    }
}

fn put_captures_after_params(
    mut locals: Locals,
    param_count: u32,
    captures: &[(Local, Local)],
    body: &mut Vec<Statement>,
) -> Locals {
    let mut ordered = Locals::new();
    let mut renumbered = Renumbered(SecondaryMap::new());
    let params = locals.keys().take(param_count as usize);
    for old in params.chain(captures.iter().map(|&(copy, _)| copy)).chain(locals.keys()) {
        if renumbered.0[old].is_none() {
            renumbered.0[old] = Some(ordered.push(locals[old].take()));
        }
    }
    renumbered.block(body);
    ordered
}

struct Renumbered(SecondaryMap<Local, Option<Local>>);

impl Renumbered {
    fn apply(&self, local: &mut Local) {
        *local = self.0[*local].expect("every local has a new number");
    }
}

impl Visit for Renumbered {
    fn block(&mut self, block: &mut Vec<Statement>) {
        for statement in block.iter_mut() {
            if let Statement::Set { local, .. } = statement {
                self.apply(local);
            }
        }
        walk_block(self, block);
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let Expr::Read { local, .. } = expr {
            self.apply(local);
        }
        walk_expr(self, expr);
    }
}
