//! Which values a function reads. C compilers warn of a variable that is only set, and unoptimised IR has many.

use cranelift_entity::SecondaryMap;
use patc_ir::{Function, Inst, Machine, Op, Value, Values};

/// How many times each value is read by something that has an effect, or by something else that is read.
pub fn read_counts(function: &Function) -> SecondaryMap<Value, u32> {
    let mut sources: SecondaryMap<Value, Values> = SecondaryMap::new();
    let mut pending: Vec<Value> = Vec::new();
    for block in function.blocks.values() {
        for inst in &block.insts {
            match inst.op {
                Op::Machine(Machine::Variable(_)) => {}
                _ if is_expression(inst) => sources[inst.results[0]].extend(inst.args.iter().copied()),
                _ => pending.extend(&inst.args),
            }
        }
        pending.extend(block.terminator.operands());
        for edge in block.terminator.edges() {
            for (&param, &arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                sources[param].push(arg);
            }
        }
    }
    let mut counts = SecondaryMap::new();
    while let Some(value) = pending.pop() {
        counts[value] += 1;
        pending.extend(std::mem::take(&mut sources[value]));
    }
    counts
}

/// Whether it only computes one result.
pub fn is_expression(inst: &Inst) -> bool {
    let Op::Machine(machine) = &inst.op else { return false };
    !matches!(machine, Machine::Checked(_) | Machine::Runtime { .. } | Machine::Extern(_) | Machine::Variable(_))
}
