//! What an instruction does.

use crate::{Convention, FuncId, Machine};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Machine(Machine),
    Call(Callee),
    /// Gone before any back end runs.
    Language(Language),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Direct(FuncId),
    /// The first operand is the function's address, and the others are its arguments.
    Indirect(Convention),
    /// The first operand is a closure. Gone before any back end runs.
    Closure,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Language {}
