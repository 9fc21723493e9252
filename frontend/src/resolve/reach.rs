//! Finds the functions that a program can reach, and makes the program of those alone.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::{Fact, Facts, Mode, Origin, Resolver};
use crate::builtins::{self, Capability};
use crate::options::Product;
use crate::rewrite::visit::{EachExpr, Visit};
use crate::source::Sources;
use crate::tree::{Expr, ExternId, FunctionId, Need, Program};

#[derive(Default)]
pub struct Reached {
    pub facts: Facts,
    /// The roots first.
    functions: Vec<FunctionId>,
    new_ids: SecondaryMap<FunctionId, Option<FunctionId>>,
    needs: Vec<Need>,
    threaded: bool,
    catches: bool,
}

impl Reached {
    fn add(&mut self, function: FunctionId) {
        if self.new_ids[function].is_none() {
            self.new_ids[function] = Some(FunctionId::from_u32(self.functions.len() as u32));
            self.functions.push(function);
        }
    }

    fn new_id(&self, function: FunctionId) -> FunctionId {
        self.new_ids[function].expect("it has been reached")
    }
}

impl Resolver<'_> {
    pub(super) fn reach(&mut self, roots: &[FunctionId]) -> Reached {
        // Code that is yet to be written may start threads and catch errors.
        let is_open = self.options.product == Product::Library || matches!(self.mode, Mode::Prompt(_));
        let mut reached = Reached { threaded: is_open, catches: is_open, ..Reached::default() };
        for root in roots.iter().copied().chain(self.exports.iter().map(|export| export.function)) {
            reached.add(root);
        }

        // What only a computed name reaches comes last, and needs nothing of the target.
        let (mut by_name, mut is_by_name) = (Vec::new(), false);
        let mut next = 0;
        while next < reached.functions.len() || !by_name.is_empty() {
            let id = if let Some(&id) = reached.functions.get(next) {
                next += 1;
                if matches!(self.drafts[id].origin, Some(Origin::FunctionByName | Origin::BuiltinByName)) {
                    by_name.push(id);
                    continue;
                }
                id
            } else {
                is_by_name = true;
                by_name.remove(0)
            };
            self.follow(id, &mut reached);
            if !is_by_name {
                reached.needs.append(&mut self.drafts[id].notes.needs);
            }
        }
        reached.needs.sort_by_key(|need| (need.capability, need.span.file, need.span.start));
        reached.needs.dedup_by_key(|need| need.capability);
        reached
    }

    fn follow(&mut self, id: FunctionId, reached: &mut Reached) {
        self.complete(id);
        let draft = &mut self.drafts[id];
        reached.facts = reached.facts.or(draft.notes.facts);
        if let Some(Origin::Std(function)) = draft.origin {
            reached.catches |= builtins::find(function.name()).is_some_and(|builtin| builtin.row().catches);
            if function.name() == "__rules_read" {
                reached.facts = reached.facts.with(Fact::ReadsContracts);
            }
        }
        let Some(function) = &mut draft.function else { return };
        let note = |expr: &mut Expr| {
            if let Expr::Call { function, .. } | Expr::Closure { function, .. } = expr {
                reached.add(*function);
            } else if let Expr::Primitive { builtin, .. } = expr {
                reached.catches |= builtin.row().catches;
                reached.threaded |= builtin.row().needs == Some(Capability::Threads);
                // C may call back on any thread, and an error then waits for the `extern` call to return.
                if builtin.row().name == "__export_address" {
                    (reached.threaded, reached.catches) = (true, true);
                }
            }
        };
        EachExpr(note).block(&mut function.body);
    }

    /// The program, without its sources.
    pub(super) fn assemble(mut self, reached: Reached) -> Program {
        let (mut functions, mut externs) = (PrimaryMap::new(), PrimaryMap::new());
        let mut new_externs: SecondaryMap<ExternId, Option<ExternId>> = SecondaryMap::new();
        let mut renumber = EachExpr(|expr: &mut Expr| {
            if let Expr::Call { function, .. } | Expr::Closure { function, .. } = expr {
                *function = reached.new_id(*function);
            } else if let Expr::CallExtern { function, .. } = expr {
                *function =
                    *new_externs[*function].get_or_insert_with(|| externs.push(self.externs[*function].clone()));
            }
        });
        // A function of `std/` that did not parse is missing, and has been reported.
        for mut function in reached.functions.iter().filter_map(|&id| self.drafts[id].function.take()) {
            renumber.block(&mut function.body);
            functions.push(function);
        }
        for export in &mut self.exports {
            export.function = reached.new_id(export.function);
        }
        let Reached { needs, threaded, catches, .. } = reached;
        let product = self.options.product;
        let (main, sources) = (FunctionId::from_u32(0), Sources::default());
        Program { functions, main, externs, exports: self.exports, sources, needs, threaded, catches, product }
    }
}
