//! The numbers and types of operands, results and arguments.

use super::machine::{self, Signatures};
use super::{At, Check, Stage, ensure};
use crate::*;

struct Checker<'m> {
    module: &'m Module,
    function: &'m Function,
    stage: Stage,
}

pub fn check<'m>(module: &'m Module, function: &'m Function, stage: Stage, signatures: &mut Signatures<'m>) -> Check {
    let checker = Checker { module, function, stage };
    checker.header()?;
    for (block, data) in &function.blocks {
        data.params.iter().try_for_each(|&param| checker.is_allowed(function.types[param]))?;
        let last = last_operation(data);
        for (position, inst) in data.insts.iter().enumerate() {
            let ends_with = (Some(position) == last).then_some(&data.terminator);
            At(block, Some(position)).locate(checker.inst(inst, ends_with, signatures))?;
        }
        At(block, None).locate(checker.terminator(&data.terminator))?;
    }
    Ok(())
}

pub fn signature(args: &[Type], results: &[Type]) -> String {
    format!("{} -> {}", tuple(args), tuple(results))
}

/// The position of the last instruction that does more than change a count.
pub fn last_operation(data: &BlockData) -> Option<usize> {
    data.insts.iter().rposition(|inst| !matches!(inst.op, Op::Language(Language::Retain | Language::Release)))
}

/// Whether it has a further, last result that says if it failed.
pub fn has_failure_flag(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::Call(Callee::Direct(callee)) => inst.results.len() > module.functions[callee].results.len(),
        Op::Call(Callee::Indirect(_) | Callee::Closure) => inst.results.len() > 1,
        _ => inst.op.helper().is_some_and(|helper| helper.fails),
    }
}

fn tuple(types: &[Type]) -> String {
    format!("({})", types.iter().map(Type::to_string).collect::<Vec<_>>().join(", "))
}

fn param_types(function: &Function, block: Block) -> Vec<Type> {
    function.blocks[block].params.iter().map(|&param| function.types[param]).collect()
}

impl<'m> Checker<'m> {
    /// An unreachable block may still mention values that have gone.
    fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.function.types.get(value).copied().unwrap_or(Type::ANY)).collect()
    }

    fn is_allowed(&self, ty: Type) -> Check {
        if let Type::Value(kinds) = ty {
            ensure!(self.stage < Stage::Flat, "the type {ty} is left at the stage {:?}", self.stage);
            ensure!(ty == Type::of(kinds), "the type {ty:?} should be written {}", Type::of(kinds));
        }
        Ok(())
    }

    fn header(&self) -> Check {
        let Function { results, convention, c_signature, .. } = self.function;
        results.iter().try_for_each(|&ty| self.is_allowed(ty))?;
        if *convention == Convention::C {
            ensure!(results.len() <= 1, "a function of C's convention has several results");
        } else {
            ensure!(self.stage >= Stage::Flat || !results.is_empty(), "it has no result");
            ensure!(c_signature.is_none(), "it has a C signature and another convention");
        }
        let params = param_types(self.function, Function::ENTRY);
        let fits = c_signature.iter().all(|signature| machine::is_widened(signature, &params, results));
        ensure!(fits, "{} does not fit its C signature", signature(&params, results));
        Ok(())
    }

    /// Until the module is flat, a PatLang value converts to any other, and an address can stand for one on the heap.
    /// Even disjoint kinds pass, as they meet in code that a failed test never lets run.
    fn converts(&self, from: Type, to: Type) -> bool {
        let is_value = |ty: Type| !ty.kinds().is_empty();
        let is_address = |ty: Type| ty == Type::Ptr || (ty.is_counted() && ty.kinds().single().is_some());
        from == to
            || (self.stage < Stage::Flat && ((is_value(from) && is_value(to)) || (is_address(from) && is_address(to))))
    }

    fn pass(&self, what: &str, given: &[Type], wanted: &[Type]) -> Check {
        let fit = given.len() == wanted.len() && given.iter().zip(wanted).all(|(&from, &to)| self.converts(from, to));
        ensure!(fit, "{what} are {}, not {}", tuple(given), tuple(wanted));
        Ok(())
    }

    /// `ends_with` is the terminator, if this is the block's last operation.
    fn inst(&self, inst: &'m Inst, ends_with: Option<&Terminator>, signatures: &mut Signatures<'m>) -> Check {
        let (args, mut results) = (self.types(&inst.args), self.types(&inst.results));
        results.iter().try_for_each(|&ty| self.is_allowed(ty))?;
        if (Stage::Checked..Stage::Flat).contains(&self.stage) && self.can_fail(inst) {
            let is_tested = matches!(ends_with, Some(Terminator::Branch { condition, .. }) if Some(condition) == inst.results.last());
            ensure!(results.pop() == Some(Type::Bool) && is_tested, "it can fail, but no branch on that follows");
        }
        let wanted = match &inst.op {
            Op::Machine(machine) => return machine::check(self.module, machine, &args, &results, signatures),
            Op::Call(callee) => self.call(*callee, &args)?.unwrap_or_else(|| results.clone()),
            Op::Language(language) => {
                let (params, result) = self.language(&inst.op, language, &args)?;
                self.pass("the operands", &args, &params)?;
                result.into_iter().collect()
            }
        };
        self.pass("the results", &results, &wanted)
    }

    fn can_fail(&self, inst: &Inst) -> bool {
        let fails_to_caller = |block: &BlockData| matches!(block.terminator, Terminator::Fail(None));
        let must = match inst.op {
            Op::Call(Callee::Direct(callee)) => self.module.functions[callee].blocks.values().any(fails_to_caller),
            _ => false,
        };
        must || has_failure_flag(self.module, inst)
    }

    /// The types that it takes and gives.
    fn language(&self, op: &Op, language: &Language, args: &[Type]) -> Result<(Vec<Type>, Option<Type>), String> {
        Ok(match language {
            Language::Primitive(_) | Language::Helper(_) => {
                let helper = op.helper().expect("it is one");
                (helper.params.to_vec(), helper.result)
            }
            Language::Literal(literal) => (Vec::new(), Some(Type::of(literal.kinds()))),
            Language::List => (vec![Type::ANY; args.len()], Some(Type::LIST)),
            Language::Closure(closure) => {
                let code = &self.module.functions[closure.code];
                let params = param_types(code, Function::ENTRY);
                let is_general = params.iter().skip(1).chain(&code.results).all(|&ty| ty == Type::ANY);
                ensure!(params.first() == Some(&Type::CLOSURE) && is_general, "@{} is no closure's code", code.symbol);
                (vec![Type::ANY; args.len()], Some(Type::CLOSURE))
            }
            Language::Capture { .. } | Language::Cast => (vec![Type::ANY], Some(Type::ANY)),
            Language::HasCode(_) | Language::Is(_) => (vec![Type::ANY], Some(Type::Bool)),
            Language::Keep | Language::Variable(_) => (vec![Type::ANY], None),
            Language::Retain | Language::Release => {
                ensure!(args.iter().all(|ty| ty.is_counted()), "{} has no count", tuple(args));
                (vec![Type::ANY], None)
            }
        })
    }

    /// Gives the callee's results, if they are known.
    fn call(&self, callee: Callee, args: &[Type]) -> Result<Option<Vec<Type>>, String> {
        let (mut params, results) = match callee {
            Callee::Direct(callee) => {
                let callee = &self.module.functions[callee];
                self.pass(
                    &format!("the arguments of @{}", callee.symbol),
                    args,
                    &param_types(callee, Function::ENTRY),
                )?;
                return Ok(Some(callee.results.clone()));
            }
            Callee::Indirect(_) if self.stage >= Stage::Flat => {
                ensure!(args.first() == Some(&Type::Ptr), "the first operand is not an address");
                return Ok(None);
            }
            Callee::Indirect(_) => (vec![Type::Ptr, Type::CLOSURE], Type::ANY),
            Callee::Closure => (vec![Type::CLOSURE], Type::ANY),
        };
        params.resize(args.len().max(params.len()), Type::ANY);
        self.pass("the operands", args, &params).map(|()| Some(vec![results]))
    }

    fn terminator(&self, terminator: &Terminator) -> Check {
        for edge in terminator.edges() {
            let what = format!("the arguments of {}", edge.block);
            self.pass(&what, &self.types(&edge.args), &param_types(self.function, edge.block))?;
        }
        let operands = self.types(terminator.operands());
        match terminator {
            Terminator::Branch { .. } => self.pass("the operands", &operands, &[Type::Bool]),
            Terminator::Return(_) => self.pass("the results", &operands, &self.function.results),
            Terminator::TailCall { callee, .. } => self.tail_call(*callee, &operands),
            Terminator::Jump(_) | Terminator::Fail(_) | Terminator::Unreachable => Ok(()),
        }
    }

    fn tail_call(&self, callee: Callee, args: &[Type]) -> Check {
        let results = self.call(callee, args)?;
        if self.stage >= Stage::Specialised {
            let convention = match callee {
                Callee::Direct(callee) => self.module.functions[callee].convention,
                Callee::Indirect(convention) => convention,
                Callee::Closure => Convention::Tail,
            };
            let conventions = [self.function.convention, convention];
            ensure!(conventions == [Convention::Tail; 2], "a tail call is between the conventions {conventions:?}");
            ensure!(results.is_none_or(|results| results == self.function.results), "the callee has other results");
        }
        Ok(())
    }
}
