//! What the way that a value is used says about checking its kind early.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

use crate::analysis::{Definitions, Loops};
use crate::known::Known;
use crate::passes::tidy::incoming;
use crate::*;

pub struct Uses {
    tested: EntitySet<Value>,
    demanded: EntitySet<Value>,
    scanned: EntitySet<Value>,
    demanded_in_loops: FxHashSet<(Block, Value)>,
    /// The primitive that uses a value, while nothing else does.
    sole_users: SecondaryMap<Value, Option<Option<Known>>>,
}

impl Uses {
    pub fn of(function: &Function, definitions: &Definitions, loops: &Loops) -> Uses {
        let mut uses = Uses {
            tested: EntitySet::new(),
            demanded: EntitySet::new(),
            scanned: EntitySet::new(),
            demanded_in_loops: FxHashSet::default(),
            sole_users: SecondaryMap::new(),
        };
        let mut tested = Vec::new();
        for (block, data) in &function.blocks {
            data.terminator.uses().for_each(|value| uses.sole_users[value] = Some(None));
            for (inst, &value) in data.insts.iter().flat_map(|inst| inst.args.iter().map(move |value| (inst, value))) {
                let known = inst.op.known();
                uses.sole_users[value] = Some(known.filter(|_| uses.sole_users[value].is_none()));
                if matches!(known, Some(Known::Substr | Known::CharCode)) && value == inst.args[0] {
                    uses.scanned.extend(definitions.operands_of(Known::Text, value).map(|operands| operands[0]));
                }
                if matches!(known, Some(Known::Truthy | Known::Not | Known::TypeOf))
                    || matches!(inst.op, Op::Language(Language::Is(_)))
                {
                    tested.push(value);
                } else if known.is_some() {
                    uses.demanded.insert(value);
                    uses.demanded_in_loops.extend(loops.around(block).map(|header| (header, value)));
                }
            }
        }
        let incoming = incoming(function);
        while let Some(value) = tested.pop() {
            if uses.tested.insert(value) {
                tested.extend(&incoming[value]);
            }
        }
        uses
    }

    /// Whether the program asks what the value is, as it does of one that may be absent.
    pub fn is_tested(&self, value: Value) -> bool {
        self.tested.contains(value)
    }

    /// Whether some operation would check its kind anyway.
    pub fn is_demanded(&self, value: Value) -> bool {
        self.demanded.contains(value)
    }

    /// Whether the program takes its text apart, as it hardly would that of anything but a string.
    pub fn is_scanned(&self, value: Value) -> bool {
        self.scanned.contains(value) && !self.is_tested(value)
    }

    pub fn is_demanded_in(&self, header: Block, value: Value) -> bool {
        self.demanded_in_loops.contains(&(header, value))
    }

    pub fn sole_user(&self, value: Value) -> Option<Known> {
        self.sole_users[value].flatten()
    }
}
