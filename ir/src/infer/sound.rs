//! The kinds that each value may have. Lists, vectors and fields may hold anything.

use cranelift_entity::{EntityRef, EntitySet};
use patc_frontend::kinds::Kinds;
use smallvec::SmallVec;

use super::numbers::{Outlook, result_kinds};
use super::solver::{Cell, Domain, Solver};
use crate::analysis::address_taken;
use crate::known::Known;
use crate::*;

struct Possible;

/// Narrows the type of every value and result to the kinds that can reach it. Returns the functions in which
/// a value's type changed.
pub fn narrow_types(module: &mut Module) -> EntitySet<FuncId> {
    let entries = address_taken(module);
    let is_fixed = |id, function: &Function| entries.contains(id) || function.convention == Convention::C;
    let mut solver = Solver::new(module, Possible);
    for (id, function) in module.functions.iter().filter(|&(id, function)| is_fixed(id, function)) {
        function.params().iter().for_each(|&param| solver.raise(id, param, function.types[param].kinds()));
    }
    solver.solve();

    let facts = solver.all_facts();
    let results_of = |(id, function): (FuncId, &Function)| {
        (0..function.results.len()).map(|position| Type::of(solver.peek(&Cell::Result(id, position)))).collect()
    };
    let mut results: Vec<Vec<Type>> = module.functions.iter().map(results_of).collect();
    drop(solver);
    let mut changed = EntitySet::new();
    for (id, function) in &mut module.functions {
        for (value, ty) in &mut function.types {
            // What nothing reaches keeps its type, which the code around it already fits.
            let kinds = facts[id][value] & ty.kinds();
            if !kinds.is_empty() && *ty != Type::of(kinds) {
                *ty = Type::of(kinds);
                changed.insert(id);
            }
        }
        if !is_fixed(id, function) {
            function.results = std::mem::take(&mut results[id.index()]);
        }
    }
    changed
}

impl Domain for Possible {
    type Fact = Kinds;

    fn join(&mut self, old: Kinds, new: Kinds, _changes: u32) -> Kinds {
        old | new
    }

    fn transfer(solver: &mut Solver<Possible>, function: FuncId, op: &Op, args: &[Value]) -> Kinds {
        let types = &solver.module.functions[function].types;
        let kinds: SmallVec<Kinds, 4> =
            args.iter().map(|&arg| solver.fact(function, arg) & types[arg].kinds()).collect();
        let definitions = &solver.definitions[function.index()];
        match op {
            Op::Language(Language::Literal(literal)) => literal.kinds(),
            Op::Language(Language::List) => Kinds::LIST,
            Op::Language(Language::Closure(closure)) => {
                kinds
                    .iter()
                    .zip(0..)
                    .for_each(|(&capture, index)| solver.write(Cell::Capture(closure.code, index), capture));
                Kinds::CLOSURE
            }
            Op::Language(Language::Capture { code, index }) => solver.read(Cell::Capture(*code, *index)),
            Op::Language(Language::Is(_) | Language::HasCode(_)) => Kinds::BOOL,
            Op::Language(Language::Primitive(_)) if kinds.iter().any(|kinds| kinds.is_empty()) => Kinds::NONE,
            Op::Language(Language::Primitive(builtin)) => {
                let result = match op.known() {
                    Some(Known::Expect) => {
                        kinds[0] & definitions.int(args[1]).map_or(Kinds::ANY, |bits| Kinds::from_bits(bits as u32))
                    }
                    Some(Known::ItemDetach) => kinds[0],
                    Some(Known::Item) if kinds[0] == Kinds::STRING => Kinds::STRING,
                    Some(Known::ToNum) if kinds[0] == Kinds::STRING => Kinds::INTEGER | Kinds::FLOAT,
                    known => {
                        known.and_then(|known| result_kinds(known, &kinds, Outlook::Possible)).unwrap_or(Kinds::ANY)
                    }
                };
                result & builtin.row().result
            }
            Op::Machine(_) | Op::Call(_) | Op::Language(_) => Kinds::ANY,
        }
    }
}
