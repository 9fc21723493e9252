//! Keeps `o.items = list_push(o.items, v)` and its kind linear.
//!
//! The place holds a count on the old value, so the update would copy it. This pass evaluates the operands first,
//! then has the place let go, so that only the updates run while it is empty:
//!
//! ```text
//! old = get(o, "items");  __field_detach(o, "items", old);  new = list_push(old, v);  __field_set(o, "items", new)
//! ```
//!
//! It reads a block backwards. From a store it follows the stored variable up through the updates that made it,
//! which may store items in their turn, and puts each store's detachment above them all, the outermost first.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::make::{self, Locals, primitive, read};
use super::shape::{as_local, as_primitive, is_atom, unconverted, unconverted_mut};
use super::update;
use super::visit::{EachExpr, Visit, walk_block};
use crate::kinds::Kinds;
use crate::source::Span;
use crate::tree::{Expr, Function, FunctionId, Local, Statement};

/// If the program `catches`, a field or a vector can be seen after an update has failed.
pub fn rewrite(function: &mut Function, catches: bool, reaches_out: &SecondaryMap<FunctionId, bool>) {
    Pass { locals: &mut function.locals, catches, reaches_out }.block(&mut function.body);
}

/// What a primitive with the arguments `holder, key, value` stores into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Field,
    VecItem,
    /// Of a list or map, which is gone if an error ends the function.
    Item,
}

/// A store that is waiting for the top of its run.
struct Store {
    place: Place,
    /// Where it is in `Run::done`.
    at: usize,
    span: Span,
    holder: Option<Local>,
    /// The variable that says whether it runs, if it is the first thing in an `if`.
    condition: Option<Local>,
    /// The variable that the stored value comes from, above `updates`.
    source: Local,
    /// Last first.
    updates: Vec<Expr>,
}

#[derive(Default)]
struct Run {
    /// The rest of the block, last first.
    done: Vec<Statement>,
    /// Outermost first. Each stores into what the one before it stores.
    stores: Vec<Store>,
    /// Operands that the detachments read, so that they cannot rise above an assignment of one.
    pinned: FxHashSet<Local>,
}

struct Pass<'a> {
    locals: &'a mut Locals,
    catches: bool,
    reaches_out: &'a SecondaryMap<FunctionId, bool>,
}

impl Visit for Pass<'_> {
    fn block(&mut self, block: &mut Vec<Statement>) {
        // A statement that has been split is known to be worth it, though it no longer shows why.
        let mut pending: Vec<(Statement, bool)> = block.drain(..).map(|statement| (statement, false)).collect();
        let mut run = Run::default();
        while let Some((mut statement, was_split)) = pending.pop() {
            let feeds = run.store_fed_by(&statement, was_split);
            if !was_split && let Some(parts) = self.split(&mut statement, feeds.is_some()) {
                pending.extend(parts.operands.into_iter().map(|operand| (operand, false)));
                pending.extend(parts.updates.into_iter().chain([statement]).map(|update| (update, true)));
                continue;
            }
            match (feeds, &statement) {
                (Some(index), Statement::Set { value, .. }) => run.pass_over(index, value),
                _ => self.detach(&mut run),
            }
            self.begin_store(&statement, &mut run);
            run.done.push(statement);
        }
        self.detach(&mut run);
        block.extend(run.done.into_iter().rev());
        walk_block(self, block);
    }
}

impl Run {
    /// The store whose value this statement updates, if the run can go on over it.
    fn store_fed_by(&self, statement: &Statement, was_split: bool) -> Option<usize> {
        let Statement::Set { local, value: value @ (Expr::Primitive { .. } | Expr::Call { .. }), .. } = statement
        else {
            return None;
        };
        let innermost = self.stores.len().checked_sub(1)?;
        // A store of a plain value has nothing to detach, and does not hold up the one around it.
        let outermost = innermost.saturating_sub(usize::from(self.stores[innermost].updates.is_empty()));
        let index = (outermost..=innermost).find(|&index| self.stores[index].source == *local)?;
        let is_needed_above = self.pinned.contains(local) || self.stores[index].holder == Some(*local);
        let is_update =
            was_split && update::operations(value).next().is_some() && as_local(update::root(value)).is_some();
        (!is_needed_above && (is_update || update::may_reuse_place(value, Some(*local)))).then_some(index)
    }

    fn pass_over(&mut self, index: usize, value: &Expr) {
        self.stores.truncate(index + 1);
        for (name, operands) in update::operations(value) {
            // The operand that `update::cannot_fail` tests.
            if name != "list_push" {
                self.pinned.extend(operands.first().and_then(as_local));
            }
        }
        let store = &mut self.stores[index];
        self.pinned.extend(store.holder);
        store.source = as_local(update::root(value)).expect("a split update starts from a variable");
        store.updates.push(value.clone());
    }
}

#[derive(Default)]
struct Parts {
    operands: Vec<Statement>,
    updates: Vec<Statement>,
}

impl Pass<'_> {
    /// Moves the operands of an update or a store into statements of their own, if that can spare a copy.
    fn split(&mut self, statement: &mut Statement, feeds_store: bool) -> Option<Parts> {
        let value = top_mut(statement)?;
        let (Expr::Primitive { span, .. } | Expr::Call { span, .. }) = *value else { return None };
        let mut parts = Parts::default();
        if self.stores_update(value) || feeds_store && !update::is_flat(value) {
            self.flatten(value, span, &mut parts);
        } else if reads_operand_again(value) {
            // The variable's own read then comes last, and can move it.
            for operand in operands_mut(value) {
                make::hoist(operand, self.locals, span, &mut parts.operands);
            }
        } else {
            return None;
        }
        Some(parts)
    }

    fn flatten(&mut self, value: &mut Expr, span: Span, parts: &mut Parts) {
        if !self.stores_update(value) {
            for operand in update::operands_mut(value) {
                make::hoist(operand, self.locals, span, &mut parts.operands);
            }
            return;
        }
        let Expr::Primitive { args, .. } = value else { unreachable!("a store is a primitive") };
        let [holder, key, stored] = args.as_mut_slice() else { unreachable!("a store has three arguments") };
        for operand in [holder, key] {
            make::hoist(unconverted_mut(operand), self.locals, span, &mut parts.operands);
        }
        *stored = make::unwrap_sequence(std::mem::replace(stored, make::UNIT), &mut parts.operands);
        self.flatten(stored, span, parts);
        make::hoist(stored, self.locals, span, &mut parts.updates);
    }

    fn place(&self, value: &Expr) -> Option<Place> {
        match as_primitive(value)?.0 {
            "__field_set" => Some(Place::Field),
            "vec_set" => Some(Place::VecItem),
            "list_set" | "map_set" | "__item_set" => Some(Place::Item),
            _ => None,
        }
    }

    fn stores_update(&self, value: &Expr) -> bool {
        self.place(value).is_some()
            && as_primitive(value).is_some_and(|(_, args)| update::may_reuse_place(&args[2], None))
    }

    fn begin_store(&self, statement: &Statement, run: &mut Run) {
        let (condition, statement) = match statement {
            Statement::If { arms, .. } => match &arms[0] {
                (Expr::Read { local, .. }, body) if !body.is_empty() => (Some(*local), &body[0]),
                _ => return,
            },
            _ => (None, statement),
        };
        let Some(value) = top(statement) else { return };
        let (Some(place), Expr::Primitive { args, span, .. }) = (self.place(value), value) else { return };
        if let Some(source) = as_local(&args[2])
            && (condition.is_none() || place == Place::Field)
            && args[..2].iter().all(|operand| is_atom(unconverted(operand)))
        {
            run.pinned.extend(as_local(unconverted(&args[1])).into_iter().chain(condition));
            let holder = as_local(unconverted(&args[0]));
            run.stores.push(Store {
                place,
                at: run.done.len(),
                span: *span,
                holder,
                condition,
                source,
                updates: Vec::new(),
            });
        }
    }

    /// Ends the run here.
    fn detach(&mut self, run: &mut Run) {
        run.pinned.clear();
        run.stores.retain(|store| !store.updates.is_empty());
        let is_exposed = self.catches && run.stores.first().is_some_and(|store| store.place != Place::Item);
        // These are of the stores within this one too, which also run while its place is empty.
        let (mut all_succeed, mut callees) = (Vec::new(), Vec::new());
        while let Some(Store { place, at, span, condition, source, updates, .. }) = run.stores.pop() {
            callees.extend(updates.iter().filter_map(update::callee));
            let is_seen = match place {
                Place::Field => callees.iter().any(|&callee| self.catches || self.reaches_out[callee]),
                Place::VecItem => !callees.is_empty(),
                Place::Item => false,
            };
            if is_seen {
                continue;
            }
            let mut tests = Vec::from_iter(condition.map(read));
            tests.extend(worth_detaching(&updates).map(|kinds| make::is(read(source), kinds, span)));
            if is_exposed {
                all_succeed.push(update::cannot_fail(&updates, source, span));
            }
            if place != Place::Item {
                tests.append(&mut all_succeed);
            }
            let store = match &mut run.done[at] {
                Statement::If { arms, .. } => &mut arms[0].1[0],
                plain => plain,
            };
            let Some(Expr::Primitive { args, .. }) = top_mut(store) else { unreachable!("it is a store") };
            if place == Place::Item && (self.catches || !callees.is_empty()) {
                // A vector in its place would let go where that can be seen, and then the store would fail.
                tests.push(make::is(unconverted(&args[0]).clone(), Kinds::LIST | Kinds::MAP, span));
            }
            let detachment = self.detachment(place, args, source, tests, span);
            run.done.push(detachment);
        }
    }

    fn detachment(&mut self, place: Place, args: &mut [Expr], old: Local, tests: Vec<Expr>, span: Span) -> Statement {
        let key = args[1].clone();
        let holder = unconverted(&args[0]).clone();
        let detach = match place {
            Place::Field => primitive("__field_detach", [holder.clone(), key, read(old)], span),
            Place::VecItem => primitive("__item_detach", [args[0].clone(), key], span),
            Place::Item => primitive("__item_detach", [holder.clone(), key], span),
        };
        if place == Place::Item {
            let local = self.locals.push(None);
            *unconverted_mut(&mut args[0]) = read(local);
            let value = if tests.is_empty() { detach } else { make::choose(make::all(tests), detach, holder) };
            Statement::Set { local, value, span }
        } else if tests.is_empty() {
            Statement::Eval(detach)
        } else {
            make::when(make::all(tests), vec![Statement::Eval(detach)], Vec::new())
        }
    }
}

/// The kinds of old value that the updates can reuse, if they may well be working on numbers.
fn worth_detaching(updates: &[Expr]) -> Option<Kinds> {
    updates.iter().flat_map(update::operations).try_fold(Kinds::NONE, |kinds, (name, _)| match name {
        "__add" => Some(kinds | Kinds::STRING),
        update::CALL => Some(Kinds::STRING | Kinds::LIST | Kinds::MAP),
        _ => None,
    })
}

fn top(statement: &Statement) -> Option<&Expr> {
    use Statement::{Eval, Return, Set};
    if let Set { value, .. } | Eval(value) | Return(value) = statement { Some(value) } else { None }
}

fn top_mut(statement: &mut Statement) -> Option<&mut Expr> {
    use Statement::{Eval, Return, Set};
    if let Set { value, .. } | Eval(value) | Return(value) = statement { Some(value) } else { None }
}

/// The operands of a call or an update, in the order of evaluation.
fn operands_mut(value: &mut Expr) -> Vec<&mut Expr> {
    if let Expr::Call { args, .. } = value { args.iter_mut().collect() } else { update::operands_mut(value) }
}

/// Whether a variable that it could reuse is read again by a later operand, as in `list_set(xs, i, xs[j])`.
fn reads_operand_again(value: &mut Expr) -> bool {
    let is_call = matches!(value, Expr::Call { .. });
    if !is_call && !update::operations(value).next().is_some_and(update::may_be_on_heap) {
        return false;
    }
    // A long sum is left alone: its first terms must fail before its later terms run.
    if update::operations(value).nth(1).is_some() {
        return false;
    }
    let mut passed = FxHashSet::default();
    let mut found = false;
    for (index, operand) in operands_mut(value).into_iter().enumerate() {
        if let Some(local) = as_local(operand) {
            passed.extend((is_call || index == 0).then_some(local));
        } else if !passed.is_empty() {
            EachExpr(|expr: &mut Expr| found |= as_local(expr).is_some_and(|local| passed.contains(&local)))
                .expr(operand);
        }
    }
    found
}
