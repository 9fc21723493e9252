//! Marks each read after which nothing reads that value again, by walking a function backwards.

use super::live_set::LiveSet;
use super::shape;
use crate::tree::{Expr, Function, Statement};

pub fn mark_last_reads(function: &mut Function) {
    let mut walk = Walk { live: LiveSet::empty(function.locals.len()), loops: Vec::new(), exact: true };
    walk.block(&mut function.body);
}

struct Walk {
    /// The locals whose present values may yet be read.
    live: LiveSet,
    loops: Vec<Jumps>,
    /// False on the pass that only finds what is live at a loop's head. The marks of that pass are overwritten.
    exact: bool,
}

/// What is live where `break` and `continue` go.
struct Jumps {
    exit: LiveSet,
    step: LiveSet,
}

impl Walk {
    fn block(&mut self, block: &mut [Statement]) {
        for statement in block.iter_mut().rev() {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Set { local, value, .. } => {
                self.live.put(*local, false);
                self.expr(value);
            }
            Statement::Eval(value) => {
                if shape::is_primitive(value, "fail") {
                    self.live.clear();
                }
                self.expr(value);
            }
            Statement::Return(value) => {
                self.live.clear();
                self.expr(value);
            }
            Statement::If { arms, otherwise } => {
                let after = self.live.clone();
                self.block(otherwise);
                for (condition, body) in arms.iter_mut().rev() {
                    self.branch(after.clone(), |walk| walk.block(body));
                    self.expr(condition);
                }
            }
            Statement::While { condition, body, step } => {
                // Whatever the head can reach by going round, it can reach without, so one pass finds it all.
                let exit = self.live.clone();
                let exact = std::mem::replace(&mut self.exact, false);
                self.pass(condition, body, step, &exit);
                self.exact = exact;
                if exact {
                    self.pass(condition, body, step, &exit);
                }
            }
            Statement::Break => self.live = self.jumps().exit.clone(),
            Statement::Continue => self.live = self.jumps().step.clone(),
        }
    }

    fn jumps(&self) -> &Jumps {
        self.loops.last().expect("`break` and `continue` stand in loops")
    }

    fn pass(&mut self, condition: &mut Expr, body: &mut [Statement], step: &mut [Statement], exit: &LiveSet) {
        self.block(step);
        self.loops.push(Jumps { exit: exit.clone(), step: self.live.clone() });
        self.block(body);
        self.loops.pop();
        self.live.add_all(exit);
        self.expr(condition);
    }

    /// Adds what is live before another way on, which ends where `after` is live.
    fn branch(&mut self, after: LiveSet, walk: impl FnOnce(&mut Self)) {
        let others = std::mem::replace(&mut self.live, after);
        walk(self);
        self.live.add_all(&others);
    }

    fn expr(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Constant(_) => {}
            Expr::Read { local, last } => *last = self.live.put(*local, true),
            Expr::List(operands)
            | Expr::Closure { captures: operands, .. }
            | Expr::Primitive { args: operands, .. }
            | Expr::Call { args: operands, .. }
            | Expr::CallExtern { args: operands, .. } => self.operands(operands),
            Expr::CallClosure { callee, args, .. } => {
                self.operands(args);
                self.expr(callee);
            }
            Expr::Choose(parts) => {
                let [condition, then, otherwise] = &mut **parts;
                let after = self.live.clone();
                self.expr(otherwise);
                self.branch(after, |walk| walk.expr(then));
                self.expr(condition);
            }
            Expr::Sequence(statements, value) => {
                self.expr(value);
                self.block(statements);
            }
        }
    }

    fn operands(&mut self, operands: &mut [Expr]) {
        for operand in operands.iter_mut().rev() {
            self.expr(operand);
        }
    }
}
