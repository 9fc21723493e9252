//! Lets a variable have a field's value to itself, from the read of the field to its next store:
//!
//! ```text
//! let xs = o.items
//! if found { let xs[i] = v } else { let xs = list_push(xs, v) }
//! o.items = xs
//! ```
//!
//! The field is empty all that while, so nothing in between may read it or leave. In a program that catches errors
//! or has threads that cannot be known.

use cranelift_entity::SecondaryMap;

use super::make::{self, primitive, read};
use super::shape::{as_local, as_primitive, as_string, is_atom, unconverted};
use super::update;
use super::visit::{Visit, walk_block, walk_expr};
use crate::kinds::Kinds;
use crate::tree::{Expr, Function, FunctionId, Local, Statement};

/// How many statements and expressions after a read are searched for its store.
const REACH: u32 = 400;

pub fn rewrite(function: &mut Function, reaches_out: &SecondaryMap<FunctionId, bool>) {
    Pass { reaches_out }.block(&mut function.body);
}

struct Pass<'a> {
    reaches_out: &'a SecondaryMap<FunctionId, bool>,
}

impl Visit for Pass<'_> {
    fn block(&mut self, block: &mut Vec<Statement>) {
        let mut detachments = Vec::new();
        for next in 1..=block.len() {
            let (before, after) = block.split_at_mut(next);
            detachments.push(self.detachment(&before[next - 1], after));
        }
        walk_block(self, block);
        let pairs = std::mem::take(block).into_iter().zip(detachments);
        block.extend(pairs.flat_map(|(statement, detachment)| std::iter::once(statement).chain(detachment)));
    }
}

impl Pass<'_> {
    /// What to put after this statement, if it starts a loan.
    fn detachment(&self, statement: &Statement, after: &mut [Statement]) -> Option<Statement> {
        let &Statement::Set { local, ref value, span } = statement else { return None };
        let ("get", [object, key]) = as_primitive(value)? else { return None };
        let mut loan = Loan {
            borrower: local,
            object,
            key: unconverted(key),
            reaches_out: self.reaches_out,
            budget: REACH,
            loops: 0,
            is_safe: true,
            is_updated: false,
        };
        loan.assigns(local);
        if !is_atom(object) || !is_atom(loan.key) {
            return None;
        }
        // An update just before the store is left to `in_place`, which knows more about it.
        let mut is_updated_earlier = false;
        for statement in after {
            let is_store = matches!(statement, Statement::Eval(value) if loan.is_repaid_by(value));
            if !is_store {
                is_updated_earlier = loan.is_updated;
                loan.statement(statement);
                is_updated_earlier |= loan.is_updated && !matches!(statement, Statement::Set { .. });
            } else if let Statement::Eval(Expr::Primitive { args, .. }) = statement {
                loan.expr(&mut args[2]);
            }
            if !loan.is_safe {
                return None;
            } else if is_store {
                let detach = primitive("__field_detach", [object.clone(), key.clone(), read(local)], span);
                let is_reusable = make::is(read(local), Kinds::STRING | Kinds::LIST | Kinds::MAP, span);
                return is_updated_earlier.then(|| make::when(is_reusable, vec![Statement::Eval(detach)], Vec::new()));
            }
        }
        None
    }
}

/// What the statements after a read have done so far.
struct Loan<'a> {
    borrower: Local,
    object: &'a Expr,
    key: &'a Expr,
    reaches_out: &'a SecondaryMap<FunctionId, bool>,
    budget: u32,
    loops: u32,
    is_safe: bool,
    is_updated: bool,
}

impl Loan<'_> {
    fn is_repaid_by(&self, value: &Expr) -> bool {
        let is_same = |ours: &Expr, theirs: &Expr| match (ours, unconverted(theirs)) {
            (Expr::Constant(ours), Expr::Constant(theirs)) => ours == theirs,
            (ours, theirs) => as_local(ours).is_some() && as_local(ours) == as_local(theirs),
        };
        matches!(as_primitive(value), Some(("__field_set", [object, key, _])) if is_same(self.object, object) && is_same(self.key, key))
    }

    fn assigns(&mut self, local: Local) {
        self.is_safe &= as_local(self.object) != Some(local) && as_local(self.key) != Some(local);
    }

    /// Gives whether to go on looking.
    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.is_safe &= self.budget > 0;
        self.is_safe
    }

    fn statement(&mut self, statement: &mut Statement) {
        let is_loop = matches!(statement, Statement::While { .. });
        match statement {
            Statement::Set { local, value, .. } => {
                self.assigns(*local);
                let is_own = as_local(update::root(value)) == Some(self.borrower);
                self.is_updated |= is_own && update::may_reuse_place(value, Some(*local));
            }
            Statement::Return(_) => self.is_safe = false,
            Statement::Break | Statement::Continue => self.is_safe &= self.loops > 0,
            Statement::Eval(_) | Statement::If { .. } | Statement::While { .. } => {}
        }
        self.loops += u32::from(is_loop);
        walk_block(self, std::slice::from_mut(statement));
        self.loops -= u32::from(is_loop);
    }
}

impl Visit for Loan<'_> {
    fn block(&mut self, block: &mut Vec<Statement>) {
        for statement in block {
            if !self.spend() {
                return;
            }
            self.statement(statement);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        self.is_safe &= match &*expr {
            Expr::Primitive { builtin, args, .. } => match builtin.row().name {
                "get" | "__field_set" => as_string(&args[1]).zip(as_string(self.key)).is_some_and(|(a, b)| a != b),
                name => name == "print" || builtin.is_on_values(),
            },
            Expr::Call { function, .. } => !self.reaches_out[*function],
            Expr::CallClosure { .. } | Expr::CallExtern { .. } => false,
            Expr::Constant(_) | Expr::Read { .. } | Expr::List(_) | Expr::Closure { .. } => true,
            Expr::Choose(_) | Expr::Sequence(..) => true,
        };
        if self.spend() {
            walk_expr(self, expr);
        }
    }
}
