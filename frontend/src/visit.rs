//! Looking at every expression of a function.

use crate::tree::{Expr, Function, Statement};

impl Function {
    /// Calls `see` with each expression, before its parts.
    pub fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Expr)) {
        visit_block(&self.body, see);
    }
}

fn visit_block<'a>(statements: &'a [Statement], see: &mut impl FnMut(&'a Expr)) {
    for statement in statements {
        match statement {
            Statement::Set { value, .. } | Statement::Eval(value) | Statement::Return(value) => visit(value, see),
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    visit(condition, see);
                    visit_block(body, see);
                }
                visit_block(otherwise, see);
            }
            Statement::While { condition, body, step } => {
                visit(condition, see);
                visit_block(body, see);
                visit_block(step, see);
            }
            Statement::Break | Statement::Continue => {}
        }
    }
}

fn visit<'a>(expr: &'a Expr, see: &mut impl FnMut(&'a Expr)) {
    see(expr);
    let parts: &[Expr] = match expr {
        Expr::Constant(_) | Expr::Read { .. } => &[],
        Expr::List(parts)
        | Expr::Closure { captures: parts, .. }
        | Expr::Primitive { args: parts, .. }
        | Expr::Call { args: parts, .. }
        | Expr::CallExtern { args: parts, .. } => parts,
        Expr::CallClosure { callee, args, .. } => {
            visit(callee, see);
            args
        }
        Expr::Choose(parts) => &parts[..],
        Expr::Sequence(statements, value) => {
            visit_block(statements, see);
            std::slice::from_ref(value)
        }
    };
    parts.iter().for_each(|part| visit(part, see));
}
