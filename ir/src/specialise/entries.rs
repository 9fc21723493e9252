//! Which loops choose a version at their header, so that a failed check costs one pass and not the rest of the run.
//!
//! All do but the short inner ones, which are entered too often to pay for the choice. They go on in the version that
//! they are entered in, or that a failed check has left them in. So does a loop in which a hot function calls
//! itself, as each call starts afresh: with the versions apart, it can walk a tree without counting its nodes.

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_frontend::kinds::Kinds;

use super::uses::Uses;
use crate::analysis::{Definitions, Loops};
use crate::infer::Guesses;
use crate::known::Known;
use crate::*;

/// The most instructions in a short loop.
const SHORT: usize = 130;

pub struct Entries {
    choosing: EntitySet<Block>,
    around_choice: EntitySet<Block>,
    short: EntitySet<Block>,
}

impl Entries {
    pub fn of(id: FuncId, function: &Function, loops: &Loops, settling: &EntitySet<Value>) -> Entries {
        let mut entries =
            Entries { choosing: EntitySet::new(), around_choice: EntitySet::new(), short: EntitySet::new() };
        let mut sizes: SecondaryMap<Block, usize> = SecondaryMap::new();
        let mut recursing = EntitySet::new();
        // A loop's blocks, and its inner loops, all come after its header.
        for (block, data) in function.blocks.iter().rev() {
            let mut headers = loops.around(block);
            let Some(header) = headers.next() else { continue };
            sizes[header] += data.insts.len();
            recursing.extend(data.insts.iter().any(|inst| inst.op == Callee::Direct(id).into()).then_some(header));
            if header != block {
                continue;
            }
            let outer = headers.next();
            if outer.is_some() && sizes[header] <= SHORT && !entries.chooses(header) {
                entries.short.insert(header);
                entries.choosing.extend(data.params.iter().any(|&param| settling.contains(param)).then_some(header));
            } else if !recursing.contains(header) {
                entries.choosing.insert(header);
            }
            if let Some(outer) = outer {
                entries.choosing.insert(outer);
                entries.around_choice.extend(entries.choosing.contains(header).then_some(outer));
            }
        }
        entries
    }

    pub fn chooses(&self, header: Block) -> bool {
        self.choosing.contains(header)
    }

    pub fn is_short(&self, header: Block) -> bool {
        self.short.contains(header)
    }

    /// Where the versions meet within a loop, a header of its fast version's own would give it a second entry.
    pub fn chooses_on_every_pass(&self, header: Block) -> bool {
        self.around_choice.contains(header)
    }
}

/// The loops' parameters that start as ints and are floats from the second pass on, as after `let x = 0`.
///
/// Their first pass is left to the general version. That is not worth it for one that only meets floats, as a sum does.
pub fn settling_floats(
    id: FuncId,
    function: &Function,
    loops: &Loops,
    definitions: &Definitions,
    uses: &Uses,
    guesses: &Guesses,
) -> EntitySet<Value> {
    let is_arithmetic =
        |inst: &Inst| matches!(inst.op.known(), Some(Known::Add | Known::Subtract | Known::Multiply | Known::Divide));
    let is_float = |value| guesses.kinds(id, value) == Kinds::FLOAT;
    let settles = |&param: &Value| {
        let &[_, next] = uses.sources(param) else { return false };
        guesses.kinds(id, param) == Kinds::INT | Kinds::FLOAT
            && is_float(next)
            && definitions.inst(next).is_some_and(is_arithmetic)
    };
    let without_floats =
        function.insts().filter(|inst| is_arithmetic(inst) && !inst.args.iter().copied().any(is_float));
    let (mut mixed, mut settling) = (EntitySet::new(), EntitySet::new());
    mixed.extend(without_floats.flat_map(|inst| inst.args.iter().copied()));
    let params = function.blocks.iter().filter(|&(block, _)| loops.is_header(block)).flat_map(|(_, data)| &data.params);
    settling.extend(params.copied().filter(|&param| mixed.contains(param)).filter(settles));
    settling
}
