//! What the way that a value is used says about checking its kind early.

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_frontend::kinds::Kinds;
use rustc_hash::FxHashSet;

use crate::analysis::{Definitions, Loops};
use crate::known::Known;
use crate::passes::tidy::incoming;
use crate::*;

pub struct Uses {
    tested: EntitySet<Value>,
    demanded: EntitySet<Value>,
    suggested: SecondaryMap<Value, Kinds>,
    incoming: SecondaryMap<Value, Values>,
    demanded_in_loops: FxHashSet<(Block, Value)>,
    /// The primitive that uses a value, while nothing else does.
    sole_users: SecondaryMap<Value, Option<Option<Known>>>,
}

impl Uses {
    pub fn of(function: &Function, definitions: &Definitions, loops: &Loops) -> Uses {
        let mut uses = Uses {
            tested: EntitySet::new(),
            demanded: EntitySet::new(),
            suggested: SecondaryMap::new(),
            incoming: incoming(function),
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
                    uses.suggested
                        [definitions.operands_of(Known::Text, value).map_or(value, |operands| operands[0])] |=
                        Kinds::STRING;
                } else if known == Some(Known::Item) && value == inst.args[0] && definitions.int(inst.args[1]) > Some(0)
                {
                    uses.suggested[value] |= Kinds::LIST;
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
        while let Some(value) = tested.pop() {
            if uses.tested.insert(value) {
                tested.extend(&uses.incoming[value]);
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

    /// A value whose text is taken apart is most likely a string, and one whose second item is named a record.
    pub fn suggested(&self, value: Value) -> Kinds {
        if self.is_tested(value) { Kinds::NONE } else { self.suggested[value] }
    }

    /// What a block's parameter is given.
    pub fn sources(&self, param: Value) -> &[Value] {
        &self.incoming[param]
    }

    pub fn is_demanded_in(&self, header: Block, value: Value) -> bool {
        self.demanded_in_loops.contains(&(header, value))
    }

    pub fn sole_user(&self, value: Value) -> Option<Known> {
        self.sole_users[value].flatten()
    }
}
