//! Turns PatLang values into scalars, and language operations into calls of the runtime.
//!
//! A value of one kind is its payload alone, or nothing for unit. Any other is a tag and 64 bits.

mod boundary;
mod data;
pub mod scalars;
mod startup;

use cranelift_entity::SecondaryMap;
use patc_frontend::kinds::Kinds;

use self::data::Data;
use self::scalars::{Scalars, scalar_types};
use crate::analysis::reverse_postorder;
use crate::builder::Builder;
use crate::helpers::Helper;
use crate::passes::errors::Failures;
use crate::passes::tidy::tidy;
use crate::specialise::Keys;
use crate::*;

/// The tag that says that an error is pending.
const FAILED: i64 = 31;

/// With `traces`, each function that an error passes adds itself to the report.
pub fn flatten(module: &mut Module, failures: &Failures, keys: &Keys, traces: bool) {
    let signatures: SecondaryMap<FuncId, Signature> = module
        .functions
        .iter()
        .map(|(id, function)| {
            let params = function.params().iter().map(|&param| function.types[param]).collect();
            let mut results = function.results.clone();
            if failures.functions.contains(id) {
                results[0] = Type::ANY;
            }
            (id, Signature { params, results })
        })
        .collect();
    let mut data = Data::new(module);
    for (id, function) in &mut module.functions {
        let source = function.take_body();
        function.results = signatures[id].results.iter().flat_map(|&ty| scalar_types(ty)).copied().collect();
        function.edit(|out| {
            let (values, results) = (SecondaryMap::new(), &signatures[id].results);
            Flattener {
                source: &source,
                results,
                signatures: &signatures,
                failures,
                traces,
                data: &mut data,
                out,
                values,
            }
            .function();
        });
        data.finish_function();
        if function.c_signature.is_some() {
            boundary::finish(function);
        }
    }
    module.change_functions(|_, function| tidy(function));
    startup::add_entry_points(module, data, keys);
}

#[derive(Clone, Default)]
struct Signature {
    params: Vec<Type>,
    /// What it really returns, of which the first has a tag if it can fail.
    results: Vec<Type>,
}

struct Flattener<'a> {
    source: &'a Function,
    results: &'a [Type],
    signatures: &'a SecondaryMap<FuncId, Signature>,
    failures: &'a Failures,
    traces: bool,
    data: &'a mut Data,
    out: &'a mut Builder,
    values: SecondaryMap<Value, Values>,
}

impl Flattener<'_> {
    fn function(&mut self) {
        for (block, data) in &self.source.blocks {
            if block != Function::ENTRY {
                self.out.new_block();
            }
            self.out.function.blocks[block].cold = data.cold;
            for &param in &data.params {
                self.values[param] =
                    scalar_types(self.source.types[param]).iter().map(|&ty| self.out.param(block, ty)).collect();
            }
        }
        for block in reverse_postorder(self.source) {
            self.out.block = block;
            for inst in &self.source.blocks[block].insts {
                self.out.site = inst.site.or(self.out.site);
                self.inst(inst);
            }
            let terminator = self.terminator(&self.source.blocks[block].terminator);
            self.out.end(terminator);
        }
    }

    fn get(&mut self, value: Value, ty: Type) -> Values {
        Scalars { ty: self.source.types[value], parts: &self.values[value] }.convert(ty, self.out)
    }

    fn get_all(&mut self, values: &[Value], types: &[Type]) -> Values {
        values.iter().zip(types).flat_map(|(&value, &ty)| self.get(value, ty)).collect()
    }

    fn set(&mut self, value: Value, ty: Type, parts: &[Value]) {
        self.values[value] = Scalars { ty, parts }.convert(self.source.types[value], self.out);
    }

    fn inst(&mut self, inst: &Inst) {
        let language = match &inst.op {
            Op::Machine(machine) => {
                let args: Values = inst.args.iter().map(|&arg| self.values[arg][0]).collect();
                let types: Vec<Type> = inst.results.iter().map(|&result| self.source.types[result]).collect();
                for (&result, flat) in inst.results.iter().zip(self.out.inst(machine.clone(), &args, &types)) {
                    self.values[result] = [flat].into_iter().collect();
                }
                return;
            }
            Op::Call(callee) => {
                let args = self.arguments(*callee, &inst.args);
                let types = callee.direct().map_or(&[Type::ANY][..], |callee| &self.signatures[callee].results);
                let scalars: Vec<Type> = types.iter().flat_map(|&ty| scalar_types(ty)).copied().collect();
                let parts = self.out.inst(*callee, &args, &scalars);
                return self.finish_call(inst, types, &parts);
            }
            Op::Language(language) => language,
        };
        match language {
            Language::Primitive(_) | Language::Helper(_) => self.helper(inst.op.helper().expect("it is one"), inst),
            Language::Literal(literal) => {
                let ty = Type::of(literal.kinds());
                let parts = match (literal.bits(), scalar_types(ty)) {
                    (None, _) => self.out.inst(Machine::LoadLiteral(self.data.literal(literal)), &[], &[Type::Ptr]),
                    (Some(bits), types) => types.iter().map(|&ty| self.out.constant(ty, bits)).collect(),
                };
                self.set(inst.results[0], ty, &parts);
            }
            Language::Cast => self.values[inst.results[0]] = self.get(inst.args[0], self.source.types[inst.results[0]]),
            Language::Is(kinds) => self.values[inst.results[0]] = [self.is(inst.args[0], *kinds)].into_iter().collect(),
            Language::Variable(name) => {
                let parts = self.get(inst.args[0], Type::ANY);
                self.out.inst(Machine::Variable(name.clone()), &parts, &[]);
            }
            Language::Retain => self.count(inst.args[0], ["pat_hot_retain", "pat_hot_value_retain"]),
            Language::Release => self.count(inst.args[0], ["pat_hot_release", "pat_hot_value_release"]),
            Language::Keep => {}
            Language::List | Language::Closure(_) | Language::Capture { .. } | Language::HasCode(_) => {
                unreachable!("an earlier pass spells out {language:?}")
            }
        }
    }

    /// `symbols` are for a pointer, and for a tag and bits.
    fn count(&mut self, value: Value, symbols: [&'static str; 2]) {
        let parts = &self.values[value];
        self.out.runtime(symbols[parts.len() - 1], parts, &[]);
    }

    fn is(&mut self, value: Value, kinds: Kinds) -> Value {
        let (tag, possible) = (self.get(value, Type::ANY)[0], self.source.types[value].kinds());
        if let Some(kind) = (kinds & possible).single() {
            return self.out.compare_with(Compare::Equal, tag, kind as i64);
        }
        if let Some(kind) = (possible - kinds).single() {
            return self.out.compare_with(Compare::NotEqual, tag, kind as i64);
        }
        let set = self.out.constant(Type::I32, kinds.bits().into());
        let shifted = self.out.binary(Binary::ShiftRightUnsigned, set, tag);
        let bit = self.out.binary_with(Binary::And, shifted, 1);
        self.out.compare_with(Compare::NotEqual, bit, 0)
    }

    fn helper(&mut self, helper: &'static Helper, inst: &Inst) {
        let args = self.get_all(&inst.args, helper.params);
        let result = helper.result.unwrap_or(Type::UNIT);
        let types = match (helper.fails, result) {
            (true, Type::UNIT) => &[Type::I32][..],
            (true, _) => scalar_types(Type::ANY),
            (false, _) => scalar_types(result),
        };
        let parts = self.out.runtime(helper.symbol, &args, types);
        self.finish_call(inst, &[if parts.len() == 2 { Type::ANY } else { result }], &parts);
    }

    fn finish_call(&mut self, inst: &Inst, types: &[Type], mut parts: &[Value]) {
        let mut results = &inst.results[..];
        if self.failures.can_fail(&inst.op) {
            let (&failed, others) = results.split_last().expect("it says whether it failed");
            self.values[failed] = [self.out.compare_with(Compare::Equal, parts[0], FAILED)].into_iter().collect();
            results = others;
        }
        for (&result, &ty) in results.iter().zip(types) {
            let (own, rest) = parts.split_at(scalar_types(ty).len());
            self.set(result, ty, own);
            parts = rest;
        }
    }

    fn arguments(&mut self, callee: Callee, args: &[Value]) -> Values {
        match callee {
            Callee::Direct(callee) => self.get_all(args, &self.signatures[callee].params),
            Callee::Indirect(_) | Callee::Closure => {
                let rest = std::iter::repeat_n(Type::ANY, args.len());
                self.get_all(args, &[Type::Ptr, Type::CLOSURE].into_iter().chain(rest).collect::<Vec<_>>())
            }
        }
    }

    fn edge(&mut self, edge: &Edge) -> Edge {
        let types: Vec<Type> =
            self.source.blocks[edge.block].params.iter().map(|&param| self.source.types[param]).collect();
        Edge { block: edge.block, args: self.get_all(&edge.args, &types) }
    }

    fn terminator(&mut self, terminator: &Terminator) -> Terminator {
        match terminator {
            Terminator::Jump(edge) => Terminator::Jump(self.edge(edge)),
            Terminator::Branch { condition, edges: [yes, no], expect } => Terminator::Branch {
                condition: self.get(*condition, Type::Bool)[0],
                edges: [self.edge(yes), self.edge(no)],
                expect: *expect,
            },
            Terminator::Return(results) => Terminator::Return(self.get_all(results, self.results)),
            Terminator::TailCall { callee, args, site } => {
                Terminator::TailCall { callee: *callee, args: self.arguments(*callee, args), site: *site }
            }
            Terminator::Fail(site) => self.fail(*site),
            Terminator::Unreachable => Terminator::Unreachable,
        }
    }

    fn fail(&mut self, site: Option<Site>) -> Terminator {
        if let Some(site) = site {
            self.out.site = Some(site);
            let record = self.out.value(self.data.site(site, &self.source.symbol), &[], Type::Ptr);
            if !self.failures.unwinds {
                self.out.runtime("pat_error_exit", &[record], &[]);
                return Terminator::Unreachable;
            } else if self.traces {
                let name = self.out.value(self.data.c_string(&self.source.name), &[], Type::Ptr);
                self.out.runtime("pat_error_trace", &[record, name], &[]);
            } else {
                self.out.runtime("pat_error_locate", &[record], &[]);
            }
        }
        if self.source.convention == Convention::C {
            return Terminator::Fail(None);
        }
        let bits = std::iter::once(FAILED).chain(std::iter::repeat(0));
        let scalars = self.results.iter().flat_map(|&ty| scalar_types(ty));
        Terminator::Return(scalars.zip(bits).map(|(&ty, bits)| self.out.constant(ty, bits)).collect())
    }
}
