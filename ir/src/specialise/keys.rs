//! Numbers the keys that the program spells out, and gives those of `"__vars"` static slots.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::analysis::{Class, Definitions, classes};
use crate::known::Known;
use crate::*;

pub const VARS: &str = "__vars";
/// Setting it chooses an object's methods, which is the runtime's business.
pub const TYPE: &str = "type";
/// As in `runtime-c/layout.h`.
const FIRST_SLOTS: u32 = 8;
/// Beyond these, keys are numbered as they come.
const MOST_FIELDS: usize = 256;
const MOST_ANCESTORS: usize = 16;
/// Every object that `new` makes has these two.
const UNIVERSAL: [(&str, u32); 2] = [(TYPE, 1), ("name", FIRST_SLOTS)];

#[derive(Default)]
pub struct Keys {
    pub numbered: IndexMap<Arc<str>, u32>,
    pub vars: IndexMap<Arc<str>, GlobalId>,
}

impl Keys {
    /// With threads there are none, as every access takes a lock.
    pub fn assign(module: &mut Module) -> Keys {
        let mut keys = Keys::default();
        let (mut fields, mut methods) = (IndexSet::new(), Vec::new());
        for function in module.functions.values().filter(|_| !module.threaded) {
            let definitions = Definitions::of(function);
            for inst in function.insts() {
                let Some(known @ (Known::Get | Known::FieldSet | Known::MethodCached)) = inst.op.known() else {
                    continue;
                };
                // An object that lacks this one field has a value for it all the same.
                let Some(key) = definitions.string(inst.args[1]).filter(|key| &key[..] != "to_s") else { continue };
                if known == Known::MethodCached {
                    methods.push(key.clone());
                } else if definitions.string(inst.args[0]).is_some_and(|object| &**object == VARS) && &**key != TYPE {
                    let slot =
                        || module.globals.push(Global { symbol: format!("var.{key}"), contents: Contents::Slot });
                    keys.vars.entry(key.clone()).or_insert_with(slot);
                } else {
                    fields.insert(key.clone());
                }
            }
        }
        keys.numbered = numbers(&classes(module), &fields, methods);
        keys
    }

    pub fn number(&self, key: &str) -> Option<i64> {
        self.numbered.get(key).map(|&number| number.into())
    }
}

/// A key's home is its number modulo the count of slots, so the fields of a class get numbers with different homes.
fn numbers(classes: &[Class], fields: &IndexSet<Arc<str>>, methods: Vec<Arc<str>>) -> IndexMap<Arc<str>, u32> {
    if fields.is_empty() && methods.is_empty() {
        return IndexMap::new();
    }
    let mut numbers: IndexMap<Arc<str>, u32> = UNIVERSAL.map(|(key, number)| (key.into(), number)).into();
    let (mut skipped, mut next) = (BTreeSet::new(), 2..);
    let mut assign = |numbers: &mut IndexMap<_, _>, key: &Arc<str>, suits: &dyn Fn(u32) -> bool| {
        *numbers.entry(key.clone()).or_insert_with(|| {
            while !skipped.iter().any(|&number| suits(number)) {
                skipped.extend(next.next().filter(|&number| number != FIRST_SLOTS));
            }
            let number = skipped.iter().copied().find(|&number| suits(number)).expect("one was added");
            skipped.remove(&number);
            number
        })
    };
    let by_name: IndexMap<&Arc<str>, &Class> = classes.iter().map(|class| (&class.name, class)).collect();
    for class in classes {
        let lineage = std::iter::successors(Some(class), |class| by_name.get(class.parent.as_ref()?).copied());
        let keys = lineage.take(MOST_ANCESTORS).flat_map(|class| &class.fields).map(|(key, _)| key);
        let keys: Vec<&Arc<str>> = keys.filter(|&key| fields.contains(key)).take(MOST_FIELDS).collect();
        let slots = ((keys.len() + UNIVERSAL.len()) as u32).next_power_of_two().max(FIRST_SLOTS);
        let known = keys.iter().filter_map(|&key| numbers.get(key).copied());
        let mut homes: BTreeSet<u32> =
            known.chain(UNIVERSAL.map(|(_, number)| number)).map(|number| number % slots).collect();
        for key in keys {
            let number = assign(&mut numbers, key, &|number| !homes.contains(&(number % slots)));
            homes.insert(number % slots);
        }
    }
    let is_clear = |number| UNIVERSAL.iter().all(|(_, taken)| number % FIRST_SLOTS != taken % FIRST_SLOTS);
    fields.iter().take(MOST_FIELDS).for_each(|key| _ = assign(&mut numbers, key, &is_clear));
    let last = numbers.values().copied().max().unwrap_or_default();
    let others: IndexSet<&Arc<str>> = fields.iter().chain(&methods).filter(|&key| !numbers.contains_key(key)).collect();
    numbers.extend(others.into_iter().cloned().zip(last + 1..));
    numbers
}
