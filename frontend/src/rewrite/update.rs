//! Updates: expressions such as `list_push(list_pop(xs), 1)`, which reuse their first operand if it is unshared.
//!
//! The *root* of an update is the operand at the bottom, here `xs`.

use super::make::{self, all, int, is, primitive};
use super::shape::{self, as_primitive};
use crate::kinds::Kinds;
use crate::source::Span;
use crate::tree::{Expr, Local};

/// Primitives that give their first operand back, unless they fail.
const CHECKS: [&str; 2] = ["__expect", "__fit"];
const OPERATIONS: [&str; 6] = ["list_push", "list_pop", "list_set", "map_set", "__item_set", "__add"];
const PLACE_READS: [&str; 4] = ["get", "list_get", "vec_get", "__map_get_or"];

fn is_link(name: &str) -> bool {
    OPERATIONS.contains(&name) || CHECKS.contains(&name)
}

/// The operations and checks from the outermost in, each with its operands after the first.
pub fn links(update: &Expr) -> impl Iterator<Item = (&'static str, &[Expr])> {
    let link = |expr| as_primitive(expr).filter(|(name, _)| is_link(name));
    std::iter::successors(link(update), move |(_, args)| link(&args[0])).map(|(name, args)| (name, &args[1..]))
}

pub fn operations(update: &Expr) -> impl Iterator<Item = (&'static str, &[Expr])> {
    links(update).filter(|(name, _)| !CHECKS.contains(name))
}

pub fn root(mut update: &Expr) -> &Expr {
    while let Some((_, args)) = as_primitive(update).filter(|(name, _)| is_link(name)) {
        update = &args[0];
    }
    update
}

/// The root and then the other operands, in the order of evaluation.
pub fn operands_mut(mut update: &mut Expr) -> Vec<&mut Expr> {
    let mut operands = Vec::new();
    while as_primitive(update).is_some_and(|(name, _)| is_link(name)) {
        let Expr::Primitive { args, .. } = update else { unreachable!("it has just been matched") };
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
    shape::is_atom(root(update)) && links(update).all(|(_, operands)| operands.iter().all(shape::is_atom))
}

/// Whether it is an update whose root may be held by the place that it is about to be stored in.
/// `target` is the variable that gets the result first, if there is one.
pub fn may_reuse_place(update: &Expr, target: Option<Local>) -> bool {
    if let Expr::Sequence(_, value) = update {
        return may_reuse_place(value, target);
    }
    let root = root(update);
    let from_place = as_primitive(root).is_some_and(|(name, _)| PLACE_READS.contains(&name));
    if operations(update).any(|(name, _)| name != "__add") {
        return from_place || shape::kinds(root) == Kinds::ANY;
    }
    // Sums of numbers are far commoner than joins, and must stay cheap.
    let may_join = operations(update).any(|(_, operands)| shape::kinds(&operands[0]).meets(Kinds::STRING));
    may_join && (from_place || target.is_some() && shape::as_local(root) == target)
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

    let checks_width = updates.iter().flat_map(links).any(|(name, _)| name == "__fit");
    let mut tests = Vec::new();
    let mut needs_length = false;
    for (name, operands) in updates.iter().flat_map(operations) {
        if name == "list_pop" && needs_length {
            return make::boolean(false);
        }
        needs_length |= name != "list_push";
        tests.push(match name {
            "list_push" => list(),
            "list_pop" => all([list(), length()]),
            "list_set" => has_position(&operands[0]),
            "map_set" => takes_key(&operands[0]),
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
