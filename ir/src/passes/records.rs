//! Passes the items of a short list instead of the list, where it is only made to be taken apart: the pair that a
//! parser returns, the point that a loop carries.
//!
//! A *place* is a parameter of a block or function, or a function's result. A place that is split gets one value for
//! each item, and makes the list again on arrival. Folding then removes the lists that nothing needs.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::analysis::{Definitions, address_taken, calls};
use crate::builder::Builder;
use crate::known::Known;
use crate::*;

const MOST_ITEMS: usize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Length {
    /// Nothing has arrived yet.
    Open,
    Always(usize),
    #[default]
    Unsplit,
}

/// A value, or a function's result.
#[derive(Clone, Default)]
struct Node {
    length: Length,
    receivers: Vec<usize>,
    senders: Vec<usize>,
    is_param: bool,
    is_call: bool,
    is_needed_whole: bool,
    /// Of a function's result, the calls that do not need it whole.
    takers: usize,
}

struct Flows {
    nodes: Vec<Node>,
    /// Where each function's nodes start: its result, and then its values.
    starts: SecondaryMap<FuncId, usize>,
}

/// Returns whether any place was split.
pub fn split_records(module: &mut Module) -> bool {
    let mut flows = Flows::of(module);
    flows.solve();
    let mut params: SecondaryMap<FuncId, Vec<Option<usize>>> = SecondaryMap::new();
    for (id, function) in &module.functions {
        params[id] = function.params().iter().map(|&param| flows.split(flows.value(id, param))).collect();
    }
    let is_place = |node: &Node| !node.senders.is_empty() && matches!(node.length, Length::Always(_));
    let changed = flows.nodes.iter().any(is_place);
    for (id, function) in module.functions.iter_mut().filter(|_| changed) {
        rewrite(id, function, &flows, &params);
    }
    changed
}

impl Flows {
    fn of(module: &Module) -> Flows {
        let mut flows = Flows { nodes: vec![Node::default()], starts: SecondaryMap::new() };
        let mut fixed = address_taken(module);
        for (id, function) in &module.functions {
            flows.starts[id] = flows.nodes.len();
            flows.nodes.resize(flows.nodes.len() + 1 + function.types.len(), Node::default());
            for call in calls(function).filter(|call| call.is_tail) {
                fixed.extend([id].into_iter().chain(call.callee.direct()));
            }
            fixed.extend((function.convention == Convention::C || function.symbol == lower::TOP_LEVEL).then_some(id));
        }
        module.functions.keys().for_each(|id| flows.add_function(id, module, &fixed));
        flows
    }

    fn value(&self, function: FuncId, value: Value) -> usize {
        self.starts[function] + 1 + value.index()
    }

    fn split(&self, node: usize) -> Option<usize> {
        if let Length::Always(length) = self.nodes[node].length { Some(length) } else { None }
    }

    fn connect(&mut self, sender: usize, receiver: usize) {
        self.nodes[sender].receivers.push(receiver);
        self.nodes[receiver].senders.push(sender);
    }

    fn add_function(&mut self, id: FuncId, module: &Module, fixed: &EntitySet<FuncId>) {
        let function = &module.functions[id];
        let definitions = Definitions::of(function);
        let (result, start) = (self.starts[id], self.starts[id] + 1);
        let node = |value: Value| start + value.index();
        if !fixed.contains(id) && function.results == [Type::LIST] {
            self.nodes[result].length = Length::Open;
        }
        for (block, data) in &function.blocks {
            for &param in data.params.iter().filter(|_| block != Function::ENTRY || !fixed.contains(id)) {
                self.nodes[node(param)].is_param = true;
                if function.types[param] == Type::LIST {
                    self.nodes[node(param)].length = Length::Open;
                }
            }
            for inst in &data.insts {
                let made = match &inst.op {
                    Op::Language(Language::List) => Some(inst.args.len()),
                    Op::Language(Language::Literal(Literal::List(items))) => Some(items.len()),
                    _ => None,
                };
                if let Some(length) = made.filter(|length| (1..=MOST_ITEMS).contains(length)) {
                    self.nodes[node(inst.results[0])].length = Length::Always(length);
                }
                match (&inst.op, inst.op.known()) {
                    (&Op::Call(Callee::Direct(callee)), _) => {
                        for (&arg, &param) in inst.args.iter().zip(module.functions[callee].params()) {
                            self.connect(node(arg), self.value(callee, param));
                        }
                        if let [value] = inst.results[..] {
                            self.connect(self.starts[callee], node(value));
                            self.nodes[self.starts[callee]].takers += 1;
                            (self.nodes[node(value)].length, self.nodes[node(value)].is_call) = (Length::Open, true);
                        }
                    }
                    (_, Some(Known::Length)) => {}
                    (_, Some(Known::Item)) if definitions.int(inst.args[1]).is_some() => {}
                    _ => inst.args.iter().for_each(|&arg| self.need_whole(node(arg))),
                }
            }
            for edge in data.terminator.edges() {
                let params = &function.blocks[edge.block].params;
                edge.args.iter().zip(params).for_each(|(&arg, &param)| self.connect(node(arg), node(param)));
            }
            match &data.terminator {
                Terminator::Return(values) => values.iter().for_each(|&value| self.connect(node(value), result)),
                other => other.operands().iter().for_each(|&value| self.need_whole(node(value))),
            }
        }
    }

    /// Any other use is as a flow into the first node, which is never split.
    fn need_whole(&mut self, node: usize) {
        self.nodes[0].senders.push(node);
    }

    fn solve(&mut self) {
        let mut pending: Vec<usize> =
            (0..self.nodes.len()).filter(|&node| self.nodes[node].length != Length::Open).collect();
        while let Some(node) = pending.pop() {
            let length = self.nodes[node].length;
            for receiver in self.nodes[node].receivers.clone() {
                self.meet(receiver, length, &mut pending);
            }
            if length != Length::Unsplit || self.nodes[node].is_call {
                continue;
            }
            for sender in std::mem::take(&mut self.nodes[node].senders) {
                if std::mem::replace(&mut self.nodes[sender].is_needed_whole, true) {
                    continue;
                }
                if self.nodes[sender].is_param {
                    self.meet(sender, Length::Unsplit, &mut pending);
                } else if self.nodes[sender].is_call {
                    // The other calls still gain, and this one makes the list in place of its callee.
                    let result = self.nodes[sender].senders[0];
                    self.nodes[result].takers -= 1;
                    if self.nodes[result].takers == 0 {
                        self.meet(result, Length::Unsplit, &mut pending);
                    }
                }
            }
        }
    }

    fn meet(&mut self, node: usize, length: Length, pending: &mut Vec<usize>) {
        let old = self.nodes[node].length;
        let new = if old == Length::Open || old == length { length } else { Length::Unsplit };
        if new != old {
            self.nodes[node].length = new;
            pending.push(node);
        }
    }
}

fn rewrite(id: FuncId, function: &mut Function, flows: &Flows, params: &SecondaryMap<FuncId, Vec<Option<usize>>>) {
    let lengths: SecondaryMap<Block, Vec<Option<usize>>> = function
        .blocks
        .iter()
        .map(|(block, data)| (block, data.params.iter().map(|&param| flows.split(flows.value(id, param))).collect()))
        .collect();
    let result = flows.split(flows.starts[id]);
    function.rewrite(
        |builder, mut inst| {
            let Op::Call(Callee::Direct(callee)) = inst.op else { return builder.push(inst) };
            inst.args = take_apart(builder, &inst.args, &params[callee]);
            let Some(length) = flows.split(flows.starts[callee]) else { return builder.push(inst) };
            let items = builder.inst(inst.op, &inst.args, &vec![Type::ANY; length]);
            builder.define(&inst.results, Language::List, &items);
        },
        |builder, mut terminator| {
            for edge in terminator.edges_mut() {
                edge.args = take_apart(builder, &edge.args, &lengths[edge.block]);
            }
            if let (Terminator::Return(values), Some(_)) = (&mut terminator, result) {
                *values = take_apart(builder, values, &[result]);
            }
            builder.end(terminator);
        },
    );
    if let Some(length) = result {
        function.results = vec![Type::ANY; length];
    }
    function.edit(|builder| {
        for (block, lengths) in lengths.iter().filter(|(_, lengths)| lengths.iter().any(Option::is_some)) {
            let data = &mut builder.function.blocks[block];
            let (params, insts) = (std::mem::take(&mut data.params), std::mem::take(&mut data.insts));
            builder.block = block;
            for (param, length) in params.into_iter().zip(lengths) {
                let Some(length) = *length else {
                    builder.function.blocks[block].params.push(param);
                    continue;
                };
                let items: Values = (0..length).map(|_| builder.param(block, Type::ANY)).collect();
                builder.define(&[param], Language::List, &items);
            }
            builder.function.blocks[block].insts.extend(insts);
        }
    });
}

fn take_apart(builder: &mut Builder, values: &[Value], lengths: &[Option<usize>]) -> Values {
    let mut parts = Values::new();
    for (&value, length) in values.iter().zip(lengths) {
        let Some(length) = *length else {
            parts.push(value);
            continue;
        };
        for position in 0..length {
            let position = builder.literal(Literal::Int(position as i64));
            parts.push(builder.value(Known::Item, &[value, position], Type::ANY));
        }
    }
    parts
}
