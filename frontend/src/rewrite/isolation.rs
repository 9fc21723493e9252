//! Finds the functions that work on their arguments alone, and so cannot notice that a field is empty.

use cranelift_entity::SecondaryMap;

use super::visit::{EachExpr, Visit};
use crate::tree::{Expr, FunctionId, Program};

/// Whether each function, or anything that it calls, may touch an object, run a closure or deal with the system.
pub fn reaching_out(program: &mut Program) -> SecondaryMap<FunctionId, bool> {
    let mut callers: SecondaryMap<FunctionId, Vec<FunctionId>> = SecondaryMap::new();
    let mut found = Vec::new();
    for (id, function) in program.functions.iter_mut() {
        let mut reaches_out = false;
        let note = |expr: &mut Expr| {
            if let Expr::Call { function, .. } = expr {
                callers[*function].push(id);
            } else if let Expr::Primitive { builtin, .. } = expr {
                reaches_out |= !builtin.is_on_values();
            }
            reaches_out |= matches!(expr, Expr::CallClosure { .. } | Expr::CallExtern { .. });
        };
        EachExpr(note).block(&mut function.body);
        found.extend(reaches_out.then_some(id));
    }

    let mut reaches_out = SecondaryMap::new();
    while let Some(function) = found.pop() {
        reaches_out[function] = true;
        found.append(&mut callers[function]);
    }
    reaches_out
}
