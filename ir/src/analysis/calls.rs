//! The call graph and its cycles.

use cranelift_entity::{EntityRef, EntitySet};
use patc_frontend::builtins::Effect;
use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{Callee, FuncId, Function, Module, Op, Terminator};

pub struct Call {
    pub callee: Callee,
    pub is_tail: bool,
}

/// The calls that a function makes. Whatever runs other PatLang code counts as a call of a closure.
pub fn calls(function: &Function) -> impl Iterator<Item = Call> {
    let plain = function.insts().filter_map(|inst| match inst.op {
        Op::Call(callee) => Some(callee),
        _ => (inst.op.effect() == Effect::Calls).then_some(Callee::Closure),
    });
    let tail = function.blocks.values().filter_map(|block| match block.terminator {
        Terminator::TailCall { callee, .. } => Some(Call { callee, is_tail: true }),
        _ => None,
    });
    plain.map(|callee| Call { callee, is_tail: false }).chain(tail)
}

/// The functions that a call through an address can reach. Their signatures are fixed.
pub fn address_taken(module: &Module) -> EntitySet<FuncId> {
    let taken_in = |_, function: &Function| {
        let mut found = Vec::new();
        function.insts().for_each(|inst| found.extend(inst.op.addresses().into_iter().flatten()));
        found
    };
    let mut taken = EntitySet::new();
    taken.extend(module.study_functions(taken_in).into_iter().flatten());
    taken
}

/// The groups of functions that reach each other through some of their calls.
pub struct Cycles {
    /// Each function's group, and last that of every call through an address.
    groups: Vec<usize>,
    /// Callees before callers.
    pub bottom_up: Vec<FuncId>,
}

impl Cycles {
    pub fn through(module: &Module, follows: impl Fn(&Call) -> bool + Sync) -> Cycles {
        let unknown = module.functions.len();
        let mut graph = DiGraph::<(), ()>::new();
        let nodes: Vec<NodeIndex> = (0..=unknown).map(|_| graph.add_node(())).collect();
        let callees = module.study_functions(|_, function| {
            calls(function).filter(&follows).map(|call| nodes[node_of(call.callee, unknown)]).collect::<Vec<_>>()
        });
        for (&caller, callees) in nodes.iter().zip(callees) {
            callees.into_iter().for_each(|callee| _ = graph.add_edge(caller, callee, ()));
        }
        for id in address_taken(module).iter() {
            graph.add_edge(nodes[unknown], nodes[id.index()], ());
        }

        let mut cycles = Cycles { groups: vec![0; unknown + 1], bottom_up: Vec::new() };
        for (group, members) in tarjan_scc(&graph).into_iter().enumerate() {
            for member in members.into_iter().map(NodeIndex::index) {
                cycles.groups[member] = group;
                cycles.bottom_up.extend((member != unknown).then(|| FuncId::new(member)));
            }
        }
        cycles
    }

    /// Whether a call that the cycles follow can lead back to its caller.
    pub fn close(&self, caller: FuncId, callee: Callee) -> bool {
        self.groups[caller.index()] == self.groups[node_of(callee, self.groups.len() - 1)]
    }
}

fn node_of(callee: Callee, unknown: usize) -> usize {
    match callee {
        Callee::Direct(function) => function.index(),
        Callee::Indirect(_) | Callee::Closure => unknown,
    }
}
