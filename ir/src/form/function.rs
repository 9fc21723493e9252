//! Functions, their blocks and their instructions.
//!
//! An index means nothing outside its function, so an analysis keeps its facts in a `SecondaryMap` beside the IR.

use cranelift_entity::{EntitySet, PrimaryMap, entity_impl};
use smallvec::SmallVec;

use crate::{CSignature, Callee, Op, Site, Type};

/// An SSA value, written `v7`: one instruction's result or one block parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "b");

pub type Values = SmallVec<Value, 4>;

/// In what a back end gets, every block is reachable and comes after the blocks that dominate it. Loops may have
/// several entries.
#[derive(Clone, Debug)]
pub struct Function {
    /// Unique in the module, and unchanged by edits to other functions. It may hold any character.
    pub symbol: String,
    /// What messages and debuggers call it.
    pub name: String,
    /// Where it is defined, unless that is `std/` or nowhere.
    pub site: Option<Site>,
    pub convention: Convention,
    /// If set, the parameters and result cross as these C types, as for `Machine::Extern` but the other way.
    pub c_signature: Option<CSignature>,
    /// Not expected to run often, so quick to compile matters more than quick to run.
    pub cold: bool,
    pub results: Vec<Type>,
    /// The first is the entry: nothing jumps to it, and its parameters are the function's.
    pub blocks: PrimaryMap<Block, BlockData>,
    pub types: PrimaryMap<Value, Type>,
    /// The parameters, of any block, that arrive with a count. Empty until counts are inserted.
    pub owned: EntitySet<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whatever the back end finds fastest. Two functions with the same types are called alike.
    Fast,
    /// Likewise, but able to make and receive tail calls, between any parameter lists with the same results.
    Tail,
    /// C's, with at most one result, and visible to the runtime or the host under exactly its symbol.
    C,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// Not expected to run often, so it calls the runtime where other code has fast paths in line.
    pub cold: bool,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub args: Values,
    pub results: Values,
    /// Where its errors are reported, and its line for a debugger. Code from `std/` has none: its caller's is used.
    pub site: Option<Site>,
}

#[derive(Clone, Debug, Default)]
pub enum Terminator {
    Jump(Edge),
    /// Takes the first edge if the `Bool` is true. The two never lead to the same block.
    Branch {
        condition: Value,
        edges: [Edge; 2],
        expect: Option<bool>,
    },
    Return(Values),
    TailCall {
        callee: Callee,
        args: Values,
        site: Option<Site>,
    },
    /// An error is pending. Gone before any back end runs.
    Fail(Option<Site>),
    #[default]
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub block: Block,
    /// All are read before any of the block's parameters is set.
    pub args: Values,
}

impl From<Block> for Edge {
    fn from(block: Block) -> Edge {
        Edge { block, args: Values::new() }
    }
}

impl Function {
    pub const ENTRY: Block = Block(0);

    pub fn params(&self) -> &[Value] {
        &self.blocks[Function::ENTRY].params
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts)
    }

    pub fn size(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len() + 1).sum()
    }
}

impl BlockData {
    /// How many of its instructions do something, which a literal does not.
    pub fn work(&self) -> usize {
        self.insts.iter().filter(|inst| inst.op.literal().is_none()).count()
    }
}

impl Terminator {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_ref(edge),
            Terminator::Branch { edges, .. } => edges,
            Terminator::Return(_) | Terminator::TailCall { .. } | Terminator::Fail(_) | Terminator::Unreachable => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_mut(edge),
            Terminator::Branch { edges, .. } => edges,
            Terminator::Return(_) | Terminator::TailCall { .. } | Terminator::Fail(_) | Terminator::Unreachable => {
                &mut []
            }
        }
    }

    /// The values it uses itself, not counting its edges' arguments.
    pub fn operands(&self) -> &[Value] {
        match self {
            Terminator::Branch { condition, .. } => std::slice::from_ref(condition),
            Terminator::Return(args) | Terminator::TailCall { args, .. } => args,
            Terminator::Jump(_) | Terminator::Fail(_) | Terminator::Unreachable => &[],
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operands().iter().chain(self.edges().iter().flat_map(|edge| &edge.args)).copied()
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        match self {
            Terminator::Branch { condition, .. } => *condition = map(*condition),
            Terminator::Return(args) | Terminator::TailCall { args, .. } => {
                args.iter_mut().for_each(|arg| *arg = map(*arg))
            }
            Terminator::Jump(_) | Terminator::Fail(_) | Terminator::Unreachable => {}
        }
        self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args).for_each(|arg| *arg = map(*arg));
    }
}
