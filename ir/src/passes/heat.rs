//! Which code can run often.

use cranelift_entity::EntitySet;

use crate::analysis::{Cycles, Loops, address_taken, calls};
use crate::*;

/// It reaches the whole library, of which any one program runs little.
const BUILTIN_BY_NAME: &str = "std.__call_builtin";

/// The function that looks for a method runs once for each class, after which the runtime remembers.
pub fn is_seldom_called(function: &Function) -> bool {
    function.symbol == "std.__method_find"
}

/// The functions that a loop or a recursion may call, or that are closures.
pub fn hot_functions(module: &Module) -> EntitySet<FuncId> {
    let cycles = Cycles::through(module, |_| true);
    let mut pending: Vec<FuncId> = address_taken(module).iter().collect();
    for (id, function) in &module.functions {
        if function.c_signature.is_some() || calls(function).any(|call| cycles.close(id, call.callee)) {
            pending.push(id);
        }
        let loops = Loops::of(function);
        let repeated = function.blocks.iter().filter(|&(block, _)| loops.contain(block));
        pending.extend(repeated.flat_map(|(_, data)| &data.insts).filter_map(|inst| match inst.op {
            Op::Call(callee) => callee.direct(),
            _ => None,
        }));
    }
    let mut hot = EntitySet::new();
    while let Some(id) = pending.pop() {
        let function = &module.functions[id];
        if !function.symbol.starts_with(BUILTIN_BY_NAME) && !is_seldom_called(function) && hot.insert(id) {
            pending.extend(calls(&module.functions[id]).filter_map(|call| call.callee.direct()));
        }
    }
    hot
}
