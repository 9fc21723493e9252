//! The control-flow graph: order, predecessors and loops.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::{Block, Function};

/// The reachable blocks, each before its successors except along back edges, and true before false.
pub fn reverse_postorder(function: &Function) -> Vec<Block> {
    let mut seen = EntitySet::new();
    let mut order = Vec::with_capacity(function.blocks.len());
    let mut stack = vec![(Function::ENTRY, 0)];
    while let Some((block, visited)) = stack.last_mut() {
        match function.blocks[*block].terminator.edges().iter().rev().nth(*visited) {
            Some(edge) => {
                *visited += 1;
                if seen.insert(edge.block) {
                    stack.push((edge.block, 0));
                }
            }
            None => order.extend(stack.pop().map(|(block, _)| block)),
        }
    }
    order.reverse();
    order
}

pub type Predecessors = SecondaryMap<Block, SmallVec<Block, 2>>;

pub fn predecessors(function: &Function) -> Predecessors {
    let mut predecessors = Predecessors::with_capacity(function.blocks.len());
    for (block, data) in &function.blocks {
        data.terminator.edges().iter().for_each(|edge| predecessors[edge.block].push(block));
    }
    predecessors
}

/// The loops of a tidy function, whose blocks are numbered in reverse postorder and whose loops have one entry.
pub struct Loops {
    /// The header of the innermost loop around each block. A header is in its own loop.
    innermost: SecondaryMap<Block, Option<Block>>,
    /// For each header, that of the loop around its loop.
    outer: SecondaryMap<Block, Option<Block>>,
    /// The headers of those that have a way out besides the header's own.
    left_early: EntitySet<Block>,
}

impl Loops {
    pub fn of(function: &Function) -> Loops {
        let predecessors = predecessors(function);
        let mut loops =
            Loops { innermost: SecondaryMap::new(), outer: SecondaryMap::new(), left_early: EntitySet::new() };
        // Inner loops come first, so each later walk steps over them.
        for header in function.blocks.keys().rev() {
            let mut pending: Vec<Block> = predecessors[header].iter().copied().filter(|&from| from >= header).collect();
            if !pending.is_empty() {
                loops.innermost[header] = Some(header);
            }
            while let Some(block) = pending.pop() {
                match loops.around(block).last() {
                    Some(inner) if inner == header => {}
                    Some(inner) => {
                        loops.outer[inner] = Some(header);
                        pending.extend(&predecessors[inner]);
                    }
                    None => {
                        loops.innermost[block] = Some(header);
                        pending.extend(&predecessors[block]);
                    }
                }
            }
        }
        for (block, data) in &function.blocks {
            for edge in data.terminator.edges() {
                let is_left = |&header: &Block| !loops.is_within(edge.block, header);
                let left: SmallVec<Block, 2> = loops.around(block).take_while(is_left).collect();
                loops.left_early.extend(left.into_iter().filter(|&header| header != block));
            }
        }
        loops
    }

    pub fn is_left_early(&self, header: Block) -> bool {
        self.left_early.contains(header)
    }

    /// The headers of the loops around a block, from the inside out.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(self.innermost[block], |&header| self.outer[header])
    }

    pub fn is_within(&self, block: Block, header: Block) -> bool {
        self.around(block).any(|around| around == header)
    }

    pub fn contain(&self, block: Block) -> bool {
        self.innermost[block].is_some()
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block] == Some(block)
    }
}

/// Of a tidy function.
pub fn has_loops(function: &Function) -> bool {
    function.blocks.iter().any(|(block, data)| data.terminator.edges().iter().any(|edge| edge.block <= block))
}
