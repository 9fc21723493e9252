//! Which code can run often, and which hardly ever does.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::{Cycles, Loops, address_taken, calls};
use crate::known::Known;
use crate::lower::TOP_LEVEL;
use crate::*;

/// It runs once for each class, after which the runtime remembers.
pub const METHOD_FINDER: &str = "std.__method_find";
/// It reaches the whole library, of which any one program runs little.
const BUILTIN_BY_NAME: &str = "std.__call_builtin";

pub struct Heat {
    /// The functions that a loop or a recursion may call, or that are closures.
    hot: EntitySet<FuncId>,
    /// All but the parts of `std/` that only an error or one of the two above leads to.
    usual: EntitySet<FuncId>,
    /// The blocks from which every way ends in `fail`.
    doomed: SecondaryMap<FuncId, EntitySet<Block>>,
}

impl Heat {
    /// Of tidy functions.
    pub fn of(module: &Module) -> Heat {
        let mut heat = Heat { hot: EntitySet::new(), usual: EntitySet::new(), doomed: SecondaryMap::new() };
        let cycles = Cycles::through(module, |_| true);
        cycles.bottom_up.iter().for_each(|&id| heat.doomed[id] = heat.doomed_blocks(&module.functions[id]));

        let is_root = |function: &Function| function.convention == Convention::C || function.symbol == TOP_LEVEL;
        let roots = module.functions.keys().filter(|&id| is_root(&module.functions[id]));
        heat.usual = heat.reach(module, roots.collect());

        let entries = address_taken(module);
        let mut repeated = Vec::new();
        for (id, function) in module.functions.iter().filter(|&(id, _)| heat.usual.contains(id)) {
            let recurses = calls(function).any(|call| cycles.close(id, call.callee));
            repeated.extend((function.c_signature.is_some() || recurses || entries.contains(id)).then_some(id));
            let loops = Loops::of(function);
            function.blocks.keys().filter(|&block| loops.contain(block)).for_each(|block| {
                heat.add_usual_callees(module, id, block, &mut repeated);
            });
        }
        heat.hot = heat.reach(module, repeated);
        heat
    }

    pub fn is_hot(&self, function: FuncId) -> bool {
        self.hot.contains(function)
    }

    pub fn is_seldom_run(&self, function: FuncId) -> bool {
        !self.usual.contains(function)
    }

    pub fn is_doomed(&self, function: FuncId, block: Block) -> bool {
        self.doomed[function].contains(block)
    }

    fn doomed_blocks(&self, function: &Function) -> EntitySet<Block> {
        let mut doomed = EntitySet::new();
        let fails = |inst: &Inst| match inst.op {
            Op::Call(Callee::Direct(callee)) => self.is_doomed(callee, Function::ENTRY),
            _ => inst.op.known() == Some(Known::Fail),
        };
        for (block, data) in function.blocks.iter().rev() {
            let edges = data.terminator.edges();
            if data.insts.iter().any(fails)
                || (!edges.is_empty() && edges.iter().all(|edge| doomed.contains(edge.block)))
            {
                doomed.insert(block);
            }
        }
        doomed
    }

    fn reach(&self, module: &Module, mut pending: Vec<FuncId>) -> EntitySet<FuncId> {
        let mut reached = EntitySet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                module.functions[id]
                    .blocks
                    .keys()
                    .for_each(|block| self.add_usual_callees(module, id, block, &mut pending));
            }
        }
        reached
    }

    /// The program's own functions always count, since it may fail only to report what they have worked out.
    fn add_usual_callees(&self, module: &Module, id: FuncId, block: Block, callees: &mut Vec<FuncId>) {
        let data = &module.functions[id].blocks[block];
        let called =
            data.insts.iter().filter_map(|inst| if let Op::Call(callee) = inst.op { callee.direct() } else { None });
        let in_tail = if let Terminator::TailCall { callee, .. } = data.terminator { callee.direct() } else { None };
        callees.extend(called.chain(in_tail).filter(|&callee| {
            let Function { symbol, .. } = &module.functions[callee];
            let is_rare = symbol == METHOD_FINDER || symbol.starts_with(BUILTIN_BY_NAME);
            let explains_error = symbol.starts_with("std.") && self.is_doomed(id, block);
            !is_rare && !explains_error
        }));
        callees.extend(data.insts.iter().flat_map(|inst| inst.op.addresses()).flatten());
    }
}
