//! Numbers the keys that the program spells out, and gives those of `"__vars"` static slots.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::analysis::Definitions;
use crate::known::Known;
use crate::*;

pub const VARS: &str = "__vars";
/// Setting it chooses an object's methods, which is the runtime's business.
pub const TYPE: &str = "type";

#[derive(Default)]
pub struct Keys {
    /// Numbered from 1 as they come in the program, so that the fields of one class do not share a home.
    pub numbered: IndexSet<Arc<str>>,
    pub vars: IndexMap<Arc<str>, GlobalId>,
}

impl Keys {
    /// With threads there are none, as every access takes a lock.
    pub fn assign(module: &mut Module) -> Keys {
        let mut keys = Keys::default();
        let mut methods = Vec::new();
        for function in module.functions.values().filter(|_| !module.threaded) {
            let definitions = Definitions::of(function);
            for inst in function.insts() {
                let Some(known @ (Known::Get | Known::FieldSet | Known::MethodCached)) = inst.op.known() else {
                    continue;
                };
                // An object that lacks this one field has a value for it all the same.
                let Some(key) = definitions.string(inst.args[1]).filter(|key| &key[..] != "to_s") else { continue };
                if keys.numbered.is_empty() {
                    keys.numbered.insert(TYPE.into());
                }
                if known == Known::MethodCached {
                    methods.push(key.clone());
                } else if definitions.string(inst.args[0]).is_some_and(|object| &**object == VARS) && &**key != TYPE {
                    let slot =
                        || module.globals.push(Global { symbol: format!("var.{key}"), contents: Contents::Slot });
                    keys.vars.entry(key.clone()).or_insert_with(slot);
                } else {
                    keys.numbered.insert(key.clone());
                }
            }
        }
        keys.numbered.extend(methods);
        keys
    }

    pub fn number(&self, key: &str) -> Option<i64> {
        self.numbered.get_index_of(key).map(|position| position as i64 + 1)
    }
}
