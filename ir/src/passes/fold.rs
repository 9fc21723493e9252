//! Local simplifications that need PatLang's meaning: constants, tests of kinds, and lists and closures that are
//! taken apart where they are made.

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_frontend::kinds::{Kind, Kinds};

use super::tidy::{Replacements, tidy};
use crate::known::Known;
use crate::*;

/// Without a limit, a long sum of strings would take quadratic time.
const LONGEST_JOIN: usize = 1024;

/// What folding needs to know of the rest of the module.
pub struct Surroundings {
    threaded: bool,
    param_counts: SecondaryMap<FuncId, usize>,
}

impl Surroundings {
    pub fn of(module: &Module) -> Surroundings {
        let param_counts = module.functions.iter().map(|(id, function)| (id, function.params().len())).collect();
        Surroundings { threaded: module.threaded, param_counts }
    }

    /// Whether a call with these operands, the closure first, can go straight to its code.
    pub fn fits(&self, closure: &ClosureCode, operands: &[Value]) -> bool {
        !closure.has_rest && self.param_counts[closure.code] == operands.len()
    }
}

pub fn fold_where(module: &mut Module, is_chosen: impl Fn(FuncId) -> bool + Sync) {
    let surroundings = Surroundings::of(module);
    module.change_functions(|id, function| {
        if is_chosen(id) {
            fold(function, &surroundings);
        }
    });
}

pub fn fold(function: &mut Function, surroundings: &Surroundings) {
    // Each round can only remove branches, which shows more to the next.
    for _ in 0..4 {
        tidy(function);
        let mut folder =
            Folder { function, surroundings, places: SecondaryMap::new(), replacements: Replacements::default() };
        let mut changed = false;
        for block in folder.function.blocks.keys() {
            changed |= folder.block(block);
        }
        folder.replacements.apply(folder.function);
        if !(thread_known_branches(function) | changed) {
            break;
        }
    }
    tidy(function);
}

struct Folder<'f> {
    function: &'f mut Function,
    surroundings: &'f Surroundings,
    /// Where each result that has been folded so far is defined.
    places: SecondaryMap<Value, Option<(Block, usize)>>,
    replacements: Replacements,
}

enum Simpler {
    Value(Value),
    Inst(Op, Values),
}

impl From<Literal> for Simpler {
    fn from(literal: Literal) -> Simpler {
        Simpler::Inst(Language::Literal(literal).into(), Values::new())
    }
}

impl Folder<'_> {
    /// Returns whether it removed a branch.
    fn block(&mut self, block: Block) -> bool {
        for inst in std::mem::take(&mut self.function.blocks[block].insts) {
            let Some(inst) = self.inst(inst) else { continue };
            let stops =
                matches!(inst.op, Op::Language(Language::Primitive(builtin)) if builtin.row().result.is_empty());
            let data = &mut self.function.blocks[block];
            inst.results.iter().for_each(|&result| self.places[result] = Some((block, data.insts.len())));
            data.insts.push(inst);
            if stops {
                return !std::mem::take(&mut data.terminator).edges().is_empty();
            }
        }
        let mut terminator = std::mem::take(&mut self.function.blocks[block].terminator);
        terminator.map_uses(|value| self.replacements.resolve(value));
        let removed_branch = self.terminator(&mut terminator);
        self.function.blocks[block].terminator = terminator;
        removed_branch
    }

    fn inst(&mut self, mut inst: Inst) -> Option<Inst> {
        inst.args.iter_mut().for_each(|arg| *arg = self.replacements.resolve(*arg));
        while let Some(simpler) = self.simplify(&inst) {
            match simpler {
                Simpler::Value(value) => {
                    self.replacements.insert(inst.results[0], value);
                    return None;
                }
                Simpler::Inst(op, args) => (inst.op, inst.args) = (op, args),
            }
        }
        if let Some(literal) = inst.op.literal() {
            self.function.types[inst.results[0]] = Type::of(literal.kinds());
        }
        Some(inst)
    }

    fn terminator(&self, terminator: &mut Terminator) -> bool {
        match terminator {
            Terminator::Branch { condition, edges, expect } => {
                while let Some(&[inner]) = self.operands_of(Known::Not, *condition)
                    && self.kinds(inner) == Kinds::BOOL
                {
                    *condition = inner;
                    *expect = expect.map(|expected| !expected);
                    edges.swap(0, 1);
                }
                let Some(&Literal::Bool(truth)) = self.literal(*condition) else { return false };
                *terminator = Terminator::Jump(edges[usize::from(!truth)].clone());
                return true;
            }
            Terminator::TailCall { callee: callee @ Callee::Closure, args, .. } => {
                *callee = self.direct_callee(args).unwrap_or(Callee::Closure);
            }
            _ => {}
        }
        false
    }

    fn definition(&self, value: Value) -> Option<&Inst> {
        self.places[value].map(|(block, position)| &self.function.blocks[block].insts[position])
    }

    fn operands_of(&self, known: Known, value: Value) -> Option<&[Value]> {
        self.definition(value).filter(|inst| inst.op.known() == Some(known)).map(|inst| &inst.args[..])
    }

    fn literal(&self, value: Value) -> Option<&Literal> {
        self.definition(value)?.op.literal()
    }

    fn int(&self, value: Value) -> Option<i64> {
        if let Literal::Int(number) = *self.literal(value)? { Some(number) } else { None }
    }

    fn kinds(&self, value: Value) -> Kinds {
        self.function.types[value].kinds()
    }

    fn closure(&self, value: Value) -> Option<(&ClosureCode, &[Value])> {
        let inst = self.definition(value)?;
        if let Op::Language(Language::Closure(closure)) = &inst.op { Some((closure, &inst.args)) } else { None }
    }

    fn items(&self, value: Value) -> Option<&[Value]> {
        self.definition(value).filter(|inst| inst.op == Language::List.into()).map(|inst| &inst.args[..])
    }

    fn direct_callee(&self, operands: &[Value]) -> Option<Callee> {
        let (closure, _) = self.closure(operands[0])?;
        self.surroundings.fits(closure, operands).then_some(Callee::Direct(closure.code))
    }

    fn simplify(&self, inst: &Inst) -> Option<Simpler> {
        let args = &inst.args[..];
        Some(match &inst.op {
            Op::Call(Callee::Closure) => Simpler::Inst(self.direct_callee(args)?.into(), args.into()),
            Op::Language(Language::List) => Literal::List(
                args.iter()
                    .map(|&item| self.literal(item).filter(|item| item.kinds() != Kinds::BIGINT).cloned())
                    .collect::<Option<_>>()?,
            )
            .into(),
            Op::Language(Language::Capture { index, .. }) => {
                Simpler::Value(*self.closure(args[0])?.1.get(*index as usize)?)
            }
            Op::Language(Language::HasCode(code)) => Literal::Bool(self.closure(args[0])?.0.code == *code).into(),
            Op::Language(Language::Is(kinds)) if self.kinds(args[0]).within(*kinds) => Literal::Bool(true).into(),
            Op::Language(Language::Is(kinds)) if !self.kinds(args[0]).meets(*kinds) => Literal::Bool(false).into(),
            op => return self.primitive(op.known()?, args),
        })
    }

    fn primitive(&self, known: Known, args: &[Value]) -> Option<Simpler> {
        let first_is = |kinds: Kinds| self.kinds(args[0]).within(kinds).then(|| Simpler::Value(args[0]));
        let arithmetic =
            |op: fn(i64, i64) -> Option<i64>| Some(Literal::Int(op(self.int(args[0])?, self.int(args[1])?)?).into());
        match known {
            Known::Add => arithmetic(i64::checked_add).or_else(|| self.joined(args)),
            Known::Bigint => {
                let Literal::String(digits) = self.literal(args[0])? else { return None };
                Some(Literal::Bigint(digits.clone()).into())
            }
            Known::Chr => {
                let character = char::from_u32(self.int(args[0])?.try_into().ok()?)?;
                Some(Literal::String(character.to_string().into()).into())
            }
            Known::Subtract => arithmetic(i64::checked_sub),
            Known::Multiply => arithmetic(i64::checked_mul),
            Known::Truthy => first_is(Kinds::BOOL),
            Known::Text => first_is(Kinds::STRING),
            Known::Real => first_is(Kinds::FLOAT),
            Known::Num | Known::I64 => first_is(Kinds::INT),
            Known::ToNum => first_is(Kinds::NUMBER),
            Known::Pos | Known::Index => (self.int(args[0])? >= 0).then(|| Simpler::Value(args[0])),
            Known::Expect => first_is(Kinds::from_bits(self.int(args[1])? as u32)),
            Known::Is => Some(test(args[0], Kinds::from_bits(self.int(args[1])? as u32))),
            Known::Equal => self.equal(args[0], args[1]).or_else(|| self.equal(args[1], args[0])),
            Known::Length => Some(Literal::Int(self.items(args[0])?.len() as i64).into()),
            Known::Item => {
                let position = usize::try_from(self.int(args[1])?).ok()?;
                if let Some(Literal::List(items)) = self.literal(args[0]) {
                    return Some(items.get(position)?.clone().into());
                }
                Some(Simpler::Value(*self.items(args[0])?.get(position)?))
            }
            Known::Lock | Known::Unlock => (!self.surroundings.threaded).then(|| Literal::Unit.into()),
            _ => None,
        }
    }

    fn joined(&self, args: &[Value]) -> Option<Simpler> {
        let (Literal::String(left), Literal::String(right)) = (self.literal(args[0])?, self.literal(args[1])?) else {
            return None;
        };
        (left.len() + right.len() <= LONGEST_JOIN).then(|| Literal::String(format!("{left}{right}").into()).into())
    }

    fn equal(&self, value: Value, constant: Value) -> Option<Simpler> {
        match (self.literal(value), self.literal(constant)?) {
            (Some(Literal::Int(left)), Literal::Int(right)) => Some(Literal::Bool(left == right).into()),
            (Some(Literal::String(left)), Literal::String(right)) => Some(Literal::Bool(left == right).into()),
            (_, Literal::Unit) => Some(test(value, Kinds::UNIT)),
            (_, Literal::String(name)) => {
                let named = Kind::ALL.into_iter().filter(|kind| kind.type_name() == &**name);
                Some(test(
                    self.operands_of(Known::TypeOf, value)?[0],
                    named.map(Kinds::of).fold(Kinds::NONE, Kinds::or),
                ))
            }
            _ => None,
        }
    }
}

fn test(value: Value, kinds: Kinds) -> Simpler {
    Simpler::Inst(Language::Is(kinds).into(), [value].into())
}

/// Where a block only branches on its parameter, as after `and` and `or`, its predecessors branch for themselves.
fn thread_known_branches(function: &mut Function) -> bool {
    let mut use_counts: SecondaryMap<Value, u32> = SecondaryMap::new();
    let mut headers = EntitySet::new();
    for (block, data) in &function.blocks {
        let used = data.insts.iter().flat_map(|inst| &inst.args).copied().chain(data.terminator.uses());
        used.for_each(|value| use_counts[value] += 1);
        headers.extend(data.terminator.edges().iter().map(|edge| edge.block).filter(|&target| target <= block));
    }
    let mut changed = false;
    for block in function.blocks.keys().rev() {
        let Terminator::Jump(Edge { block: target, args }) = &function.blocks[block].terminator else { continue };
        let data = &function.blocks[*target];
        let ([param], Terminator::Branch { condition, edges, expect }) = (&data.params[..], &data.terminator) else {
            continue;
        };
        let only_tests = match &data.insts[..] {
            [] => condition == param,
            [test] => test.op.known() == Some(Known::Truthy) && test.args[0] == *param && test.results[0] == *condition,
            _ => false,
        };
        let is_private = use_counts[*param] == 1 && use_counts[*condition] == 1;
        if only_tests && is_private && function.types[args[0]] == Type::Bool && !headers.contains(*target) {
            function.blocks[block].terminator =
                Terminator::Branch { condition: args[0], edges: edges.clone(), expect: *expect };
            changed = true;
        }
    }
    changed
}
