//! A walk over the resolved tree, in the order of the text.

use crate::tree::{Expr, Statement};

pub trait Visit: Sized {
    fn block(&mut self, block: &mut Vec<Statement>) {
        walk_block(self, block);
    }

    fn expr(&mut self, expr: &mut Expr) {
        walk_expr(self, expr);
    }
}

pub fn walk_block(visitor: &mut impl Visit, block: &mut [Statement]) {
    for statement in block {
        match statement {
            Statement::Set { value, .. } | Statement::Eval(value) | Statement::Return(value) => visitor.expr(value),
            Statement::If { arms, otherwise } => {
                for (condition, body) in arms {
                    visitor.expr(condition);
                    visitor.block(body);
                }
                visitor.block(otherwise);
            }
            Statement::While { condition, body, step } => {
                visitor.expr(condition);
                visitor.block(body);
                visitor.block(step);
            }
            Statement::Break | Statement::Continue => {}
        }
    }
}

pub fn walk_expr(visitor: &mut impl Visit, expr: &mut Expr) {
    let operands: &mut [Expr] = match expr {
        Expr::Constant(_) | Expr::Read { .. } => return,
        Expr::List(operands)
        | Expr::Closure { captures: operands, .. }
        | Expr::Primitive { args: operands, .. }
        | Expr::Call { args: operands, .. }
        | Expr::CallExtern { args: operands, .. } => operands,
        Expr::CallClosure { callee, args, .. } => {
            visitor.expr(callee);
            args
        }
        Expr::Choose(parts) => &mut **parts,
        Expr::Sequence(statements, value) => {
            visitor.block(statements);
            std::slice::from_mut(value)
        }
    };
    for operand in operands {
        visitor.expr(operand);
    }
}

/// Visits each expression before its operands.
pub struct EachExpr<F>(pub F);

impl<F: FnMut(&mut Expr)> Visit for EachExpr<F> {
    fn expr(&mut self, expr: &mut Expr) {
        self.0(expr);
        walk_expr(self, expr);
    }
}
