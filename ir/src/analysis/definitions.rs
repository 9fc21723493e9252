//! From a value to the instruction that defines it.

use std::sync::Arc;

use cranelift_entity::SecondaryMap;

use crate::known::Known;
use crate::{Function, Inst, Literal, Value};

pub struct Definitions<'f>(SecondaryMap<Value, Option<&'f Inst>>);

impl<'f> Definitions<'f> {
    pub fn of(function: &'f Function) -> Definitions<'f> {
        let mut insts = SecondaryMap::with_capacity(function.types.len());
        for inst in function.insts() {
            inst.results.iter().for_each(|&result| insts[result] = Some(inst));
        }
        Definitions(insts)
    }

    /// `None` for a block's parameter.
    pub fn inst(&self, value: Value) -> Option<&'f Inst> {
        self.0[value]
    }

    /// The operands, if this primitive defines the value.
    pub fn operands_of(&self, known: Known, value: Value) -> Option<&'f [Value]> {
        self.inst(value).filter(|inst| inst.op.known() == Some(known)).map(|inst| &inst.args[..])
    }

    pub fn literal(&self, value: Value) -> Option<&'f Literal> {
        self.inst(value)?.op.literal()
    }

    pub fn int(&self, value: Value) -> Option<i64> {
        if let Literal::Int(number) = *self.literal(value)? { Some(number) } else { None }
    }

    /// Whether they are one value, but for a check of its kind, or equal ints.
    pub fn are_same(&self, left: Value, right: Value) -> bool {
        let unchecked = |value| self.operands_of(Known::Expect, value).map_or(value, |operands| operands[0]);
        unchecked(left) == unchecked(right) || (self.int(left).is_some() && self.int(left) == self.int(right))
    }

    pub fn string(&self, value: Value) -> Option<&'f Arc<str>> {
        if let Literal::String(text) = self.literal(value)? { Some(text) } else { None }
    }
}
