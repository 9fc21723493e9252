//! What a module may hold at each point of the pipeline.

use super::{At, Check, Rules, ensure};
use crate::*;

/// Each keeps the promises of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Lowered,
    /// Closures are spelled out.
    Closed,
    /// So are lists, and functions have their conventions.
    Specialised,
    /// What can fail has an edge for its error.
    Checked,
    /// Reference counts are spelled out.
    Counted,
    /// Only scalars, machine operations and calls are left.
    Flat,
    /// Ready for a back end.
    Portable,
}

impl Stage {
    /// The stage of a module that was at this one before the pass of this name.
    #[must_use]
    pub fn after(self, pass: &str) -> Stage {
        match pass {
            "closures" => Stage::Closed,
            "specialise" => Stage::Specialised,
            "errors" => Stage::Checked,
            "count" => Stage::Counted,
            "flatten" => Stage::Flat,
            "portable" => Stage::Portable,
            _ => self,
        }
    }
}

pub fn check(function: &Function, rules: Rules) -> Check {
    for (block, data) in &function.blocks {
        for (position, inst) in data.insts.iter().enumerate() {
            At(block, Some(position)).locate(check_op(&inst.op, rules))?;
        }
        At(block, None).locate(check_terminator(&data.terminator, rules))?;
    }
    Ok(())
}

fn check_op(op: &Op, rules: Rules) -> Check {
    match op {
        Op::Call(Callee::Closure)
        | Op::Language(Language::Closure(_) | Language::Capture { .. } | Language::HasCode(_)) => {
            gone_by(Stage::Closed, "an operation on a closure", rules)
        }
        Op::Language(Language::List) => gone_by(Stage::Specialised, "`list`", rules),
        Op::Language(Language::Retain | Language::Release) if rules.stage < Stage::Counted => {
            Err("a count changes before counts are inserted".into())
        }
        Op::Language(_) => gone_by(Stage::Flat, "an operation on PatLang values", rules),
        Op::Machine(machine) => machine.intrinsic().map_or(Ok(()), |needed| declared(needed, rules)),
        Op::Call(Callee::Direct(_) | Callee::Indirect(_)) => Ok(()),
    }
}

fn check_terminator(terminator: &Terminator, rules: Rules) -> Check {
    match terminator {
        Terminator::TailCall { callee, .. } => {
            check_op(&Op::Call(*callee), rules).and_then(|()| declared(Intrinsic::TailCalls, rules))
        }
        Terminator::Fail(_) => gone_by(Stage::Flat, "`fail`", rules),
        Terminator::Jump(_) | Terminator::Branch { .. } | Terminator::Return(_) | Terminator::Unreachable => Ok(()),
    }
}

fn gone_by(stage: Stage, what: &str, rules: Rules) -> Check {
    ensure!(rules.stage < stage, "{what} is left at the stage {:?}", rules.stage);
    Ok(())
}

fn declared(intrinsic: Intrinsic, rules: Rules) -> Check {
    let is_allowed = rules.stage < Stage::Portable || rules.intrinsics.contains(&intrinsic);
    ensure!(is_allowed, "the back end does not declare the intrinsic `{}`", intrinsic.name());
    Ok(())
}
