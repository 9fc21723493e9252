//! References, definitions and dominance. The other checks rely on these.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{At, Check, Stage, ensure};
use crate::*;

pub fn check(module: &Module, function: &Function, stage: Stage) -> Check {
    ensure!(!function.blocks.is_empty(), "it has no entry block");
    site_exists(module, function.site)?;
    let mut defined = EntitySet::new();
    let mut define = |values: &[Value]| {
        for &value in values {
            ensure!(function.types.is_valid(value), "{value} has no type");
            ensure!(defined.insert(value), "{value} is defined twice");
        }
        Ok(())
    };
    for (block, data) in &function.blocks {
        define(&data.params)?;
        for (position, inst) in data.insts.iter().enumerate() {
            At(block, Some(position)).locate(define(&inst.results).and_then(|()| inst_references(module, inst)))?;
        }
        At(block, None).locate(terminator_references(module, function, &data.terminator))?;
    }

    let dominators = immediate_dominators(function);
    if stage >= Stage::Flat {
        for block in function.blocks.keys().skip(1) {
            let Some(dominator) = dominators[block] else { return Err(format!("{block} is unreachable")) };
            ensure!(dominator < block, "{block} comes before {dominator}, which dominates it");
        }
    }
    check_uses(function, &dominators)
}

fn site_exists(module: &Module, site: Option<Site>) -> Check {
    ensure!(site.is_none_or(|site| module.sites.is_valid(site)), "its site does not exist");
    Ok(())
}

fn inst_references(module: &Module, inst: &Inst) -> Check {
    let mut exists = match inst.op {
        Op::Machine(Machine::Address(global, _) | Machine::LoadLiteral(global)) => module.globals.is_valid(global),
        Op::Machine(Machine::Extern(function)) => module.externs.is_valid(function),
        _ => true,
    };
    inst.op.clone().map_functions(|function| {
        exists &= module.functions.is_valid(function);
        function
    });
    ensure!(exists, "{:?} mentions something that does not exist", inst.op);
    site_exists(module, inst.site)
}

fn terminator_references(module: &Module, function: &Function, terminator: &Terminator) -> Check {
    for &Edge { block, .. } in terminator.edges() {
        ensure!(function.blocks.is_valid(block), "{block} does not exist");
        ensure!(block != Function::ENTRY, "it jumps to the entry block");
    }
    match *terminator {
        Terminator::Branch { edges: [ref yes, ref no], .. } if yes.block == no.block => {
            Err(format!("both edges lead to {}", yes.block))
        }
        Terminator::TailCall { callee: Callee::Direct(callee), .. } if !module.functions.is_valid(callee) => {
            Err(format!("{callee} does not exist"))
        }
        Terminator::TailCall { site, .. } | Terminator::Fail(site) => site_exists(module, site),
        _ => Ok(()),
    }
}

/// The entry and unreachable blocks have none.
fn immediate_dominators(function: &Function) -> SecondaryMap<Block, Option<Block>> {
    let node = |block: Block| NodeIndex::new(block.index());
    let mut graph = DiGraph::<(), ()>::new();
    function.blocks.keys().for_each(|_| _ = graph.add_node(()));
    for (block, data) in &function.blocks {
        graph.extend_with_edges(data.terminator.edges().iter().map(|edge| (node(block), node(edge.block))));
    }
    let dominators = simple_fast(&graph, node(Function::ENTRY));
    let dominator = |block| dominators.immediate_dominator(node(block)).map(|found| Block::new(found.index()));
    function.blocks.keys().map(|block| (block, dominator(block))).collect()
}

/// Walks the dominator tree, keeping the set of values whose definitions dominate the point reached.
fn check_uses(function: &Function, dominators: &SecondaryMap<Block, Option<Block>>) -> Check {
    enum Step {
        Enter(Block),
        Leave(Block),
    }
    let mut children: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
    for (block, dominator) in dominators.iter() {
        dominator.iter().for_each(|&dominator| children[dominator].push(block));
    }
    let mut available = EntitySet::new();
    let mut steps = vec![Step::Enter(Function::ENTRY)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(block) => {
                let data = &function.blocks[block];
                available.extend(data.params.iter().copied());
                for (position, inst) in data.insts.iter().enumerate() {
                    At(block, Some(position)).locate(all_available(inst.args.iter().copied(), &available))?;
                    available.extend(inst.results.iter().copied());
                }
                At(block, None).locate(all_available(data.terminator.uses(), &available))?;
                steps.push(Step::Leave(block));
                steps.extend(children[block].iter().copied().map(Step::Enter));
            }
            Step::Leave(block) => {
                let data = &function.blocks[block];
                let results = data.insts.iter().flat_map(|inst| &inst.results);
                data.params.iter().chain(results).for_each(|&value| _ = available.remove(value));
            }
        }
    }
    Ok(())
}

fn all_available(mut used: impl Iterator<Item = Value>, available: &EntitySet<Value>) -> Check {
    used.find(|&value| !available.contains(value))
        .map_or(Ok(()), |value| Err(format!("no definition of {value} dominates this use")))
}
