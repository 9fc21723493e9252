//! Updates: expressions such as `list_push(list_pop(xs), 1)`, which reuse their first operand if it is unshared.
//!
//! The *root* of an update is the operand at the bottom, here `xs`. A call of a function is an update too, when it
//! stands alone: nothing can be moved past it.

use super::make::{self, all, int, is, primitive};
use super::shape::{self, as_primitive};
use crate::kinds::Kinds;
use crate::source::Span;
use crate::tree::{Expr, FunctionId, Local};

/// Primitives that give back a first operand that could be reused, unless they fail.
const CHECKS: [&str; 3] = ["__expect", "__fit", "__text"];
const OPERATIONS: [&str; 7] = ["list_push", "list_pop", "list_set", "map_set", "map_remove", "__item_set", "__add"];
const PLACE_READS: [&str; 4] = ["get", "list_get", "vec_get", "__map_get_or"];
/// The name that a call has among the operations.
pub const CALL: &str = "call";

/// The operations and checks from the outermost in, each with its arguments.
fn chain(mut update: &Expr) -> impl Iterator<Item = (&'static str, &[Expr])> {
    let mut last_operation = None;
    std::iter::from_fn(move || {
        let (name, args) = match update {
            Expr::Call { args, .. } if last_operation.is_none() => (CALL, args.as_slice()),
            _ => as_primitive(update)?,
        };
        if !CHECKS.contains(&name) {
            if last_operation == Some(CALL) || name != CALL && !OPERATIONS.contains(&name) {
                return None;
            }
            last_operation = Some(name);
        }
        update = args.first()?;
        Some((name, args))
    })
}

/// The operations from the outermost in, each with its operands after the first.
pub fn operations(update: &Expr) -> impl Iterator<Item = (&'static str, &[Expr])> {
    chain(update).filter(|(name, _)| !CHECKS.contains(name)).map(|(name, args)| (name, &args[1..]))
}

pub fn root(update: &Expr) -> &Expr {
    chain(update).last().map_or(update, |(_, args)| &args[0])
}

/// The function, if the update is a call.
pub fn callee(update: &Expr) -> Option<FunctionId> {
    let mut links = std::iter::once(update).chain(chain(update).map(|(_, args)| &args[0]));
    links.find_map(|link| if let Expr::Call { function, .. } = link { Some(*function) } else { None })
}

/// The root and then the other operands, in the order of evaluation.
pub fn operands_mut(mut update: &mut Expr) -> Vec<&mut Expr> {
    let mut operands = Vec::new();
    for _ in 0..chain(update).count() {
        let (Expr::Primitive { args, .. } | Expr::Call { args, .. }) = update else { unreachable!("it is a link") };
        let (first, others) = args.split_first_mut().expect("a link has an operand");
        operands.extend(others.iter_mut().rev());
        update = first;
    }
    operands.push(update);
    operands.reverse();
    operands
}

/// Whether all its operands are atoms, so that it can see nothing but them.
pub fn is_flat(update: &Expr) -> bool {
    shape::is_atom(root(update)) && chain(update).all(|(_, args)| args[1..].iter().all(shape::is_atom))
}

/// Whether it is an update whose root may be held by the place that it is about to be stored in.
/// `target` is the variable that gets the result first, if there is one.
pub fn may_reuse_place(update: &Expr, target: Option<Local>) -> bool {
    if let Expr::Sequence(_, value) = update {
        return may_reuse_place(value, target);
    }
    let root = root(update);
    let from_place = as_primitive(root).is_some_and(|(name, _)| PLACE_READS.contains(&name));
    if operations(update).any(|(name, _)| name != "__add" && name != CALL) {
        return from_place || shape::kinds(root) == Kinds::ANY;
    }
    // Sums of numbers are far commoner than joins, and must stay cheap.
    operations(update).any(may_be_on_heap) && (from_place || target.is_some() && shape::as_local(root) == target)
}

/// False for a sum that is evidently of numbers.
pub fn may_be_on_heap((name, operands): (&str, &[Expr])) -> bool {
    name != "__add" || shape::kinds(&operands[0]).meets(Kinds::STRING)
}

/// A cheap test that none of these flat updates fails, the last being applied to `root` and each to the next's result.
pub fn cannot_fail(updates: &[Expr], root: Local, span: Span) -> Expr {
    let root = || make::read(root);
    let length = || primitive("len", [root()], span);
    let list = || is(root(), Kinds::LIST, span);
    let has_position = |position: &Expr| {
        let from_zero = primitive("__greater_equal", [position.clone(), int(0)], span);
        let below_length = primitive("__less", [position.clone(), length()], span);
        all([list(), is(position.clone(), Kinds::INT, span), from_zero, below_length])
    };
    let takes_key = |key: &Expr| {
        all([is(root(), Kinds::MAP, span), is(key.clone(), Kinds::STRING | Kinds::EXACT | Kinds::BOOL, span)])
    };

    let has_check = |check| updates.iter().flat_map(chain).any(|(name, _)| name == check);
    let checks_width = has_check("__fit");
    let mut tests = Vec::from_iter(has_check("__text").then(|| is(root(), Kinds::STRING, span)));
    let mut needs_length = false;
    for (name, operands) in updates.iter().flat_map(operations) {
        if name == CALL || name == "list_pop" && needs_length {
            return make::boolean(false);
        }
        needs_length |= name != "list_push";
        tests.push(match name {
            "list_push" => list(),
            "list_pop" => all([list(), length()]),
            "list_set" => has_position(&operands[0]),
            "map_set" | "map_remove" => takes_key(&operands[0]),
            "__item_set" => make::either(has_position(&operands[0]), takes_key(&operands[0])),
            _ if checks_width => is(root(), Kinds::STRING, span),
            _ => {
                let small = |term: Expr| is(term, Kinds::INT | Kinds::FLOAT | Kinds::UNIT, span);
                make::either(is(root(), Kinds::STRING, span), all([small(root()), small(operands[0].clone())]))
            }
        });
    }
    all(tests)
}
