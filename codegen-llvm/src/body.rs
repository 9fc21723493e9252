//! One function's blocks and the edges between them.

use cranelift_entity::{EntityRef, SecondaryMap};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::intrinsics::Intrinsic;
use inkwell::values::{BasicValueEnum, FunctionValue, PhiValue, PointerValue};
use patc_ir::{
    Block, BlockData, Edge, FuncId, Function, Inst, Op, OptLevel, Site, Target, Terminator, Value, has_loops,
};

use crate::Result;
use crate::debug::{DebugInfo, FunctionScope};
use crate::symbols::Symbols;

/// How much more often an expected edge is taken than the other, as clang weighs `__builtin_expect`.
const EXPECTED_WEIGHT: u64 = 2000;

pub struct Body<'a, 'ctx> {
    pub symbols: &'a Symbols<'a, 'ctx>,
    pub function: &'a Function,
    pub output: FunctionValue<'ctx>,
    pub builder: Builder<'ctx>,
    /// Stands in a block before the entry, where LLVM wants stack slots made.
    pub prologue: Builder<'ctx>,
    /// Where the runtime functions that are not inlined write their second results.
    pub shared_slot: Option<PointerValue<'ctx>>,
    pub scope: Option<FunctionScope<'a, 'ctx>>,
    blocks: Vec<BasicBlock<'ctx>>,
    values: SecondaryMap<Value, Option<BasicValueEnum<'ctx>>>,
    phis: SecondaryMap<Value, Option<PhiValue<'ctx>>>,
}

pub fn define<'a, 'ctx>(
    symbols: &'a Symbols<'a, 'ctx>,
    debug: Option<&'a DebugInfo<'a, 'ctx>>,
    id: FuncId,
) -> Result<()> {
    let (context, function, output) = (symbols.context, &symbols.module.functions[id], symbols.function(id));
    add_attributes(symbols, function, output);
    let prologue = context.create_builder();
    prologue.position_at_end(context.append_basic_block(output, ""));
    let mut body = Body {
        symbols,
        function,
        output,
        builder: context.create_builder(),
        prologue,
        shared_slot: None,
        scope: debug.and_then(|debug| debug.enter(function, output)),
        blocks: function.blocks.keys().map(|_| context.append_basic_block(output, "")).collect(),
        values: SecondaryMap::new(),
        phis: SecondaryMap::new(),
    };
    body.define_params()?;
    body.keep_if_endless()?;
    for (block, data) in &function.blocks {
        body.builder.position_at_end(body.block(block));
        let insts = if block == Function::ENTRY { body.start(&data.insts)? } else { &data.insts[..] };
        for inst in insts {
            body.locate(inst.site);
            body.instruction(inst)?;
        }
        body.terminator(&data.terminator)?;
    }
    body.prologue.build_unconditional_branch(body.block(Function::ENTRY))?;
    Ok(())
}

fn add_attributes(symbols: &Symbols, function: &Function, output: FunctionValue) {
    let add = |attribute| output.add_attribute(AttributeLoc::Function, attribute);
    if symbols.options.target != Target::Wasm32 {
        // Debuggers and profilers walk the stack with these tables.
        const ASYNCHRONOUS: u64 = 2;
        add(symbols.context.create_enum_attribute(Attribute::get_named_enum_kind_id("uwtable"), ASYNCHRONOUS));
        // The baseline's own tuning is for processors of its day, and spells a rotation with a slow double shift.
        add(symbols.context.create_string_attribute("tune-cpu", "generic"));
    }
    if !is_optimised(symbols, function) {
        add(symbols.attribute("noinline"));
        add(symbols.attribute("optnone"));
    } else if symbols.options.target.optimises_between_calls() && has_loops(function) {
        add(symbols.attribute("noinline"));
    }
}

fn is_optimised(symbols: &Symbols, function: &Function) -> bool {
    !function.cold && symbols.options.level != OptLevel::O0
}

impl<'ctx> Body<'_, 'ctx> {
    /// In a caller that it does not optimise, LLVM drops a call that writes no memory, even if it never returns.
    fn keep_if_endless(&self) -> Result<()> {
        let ends_in_call = |block: &BlockData| matches!(block.terminator, Terminator::TailCall { .. });
        let may_be_endless = has_loops(self.function) || self.function.blocks.values().any(ends_in_call);
        if may_be_endless && is_optimised(self.symbols, self.function) {
            let declare = |intrinsic: Intrinsic| intrinsic.get_declaration(&self.symbols.output, &[]);
            let effect = Intrinsic::find("llvm.sideeffect").and_then(declare).ok_or("LLVM lacks llvm.sideeffect")?;
            self.prologue.build_call(effect, &[], "")?;
        }
        Ok(())
    }

    fn define_params(&mut self) -> Result<()> {
        let function = self.function;
        self.builder.position_at_end(self.block(Function::ENTRY));
        let mut passed = self.output.get_param_iter();
        for (index, &param) in function.params().iter().enumerate() {
            let (symbols, of) = (self.symbols, function.types[param]);
            let mut value = match passed.next() {
                Some(value) => value,
                None => self.builder.build_load(symbols.scalar(of), symbols.argument_word(index), "")?,
            };
            if let Some(signature) = &function.c_signature {
                value = self.widen(value, signature.params[index].1, of)?;
            }
            self.values[param] = Some(value);
        }
        for (block, data) in function.blocks.iter().skip(1) {
            self.builder.position_at_end(self.block(block));
            for &param in &data.params {
                let phi = self.builder.build_phi(self.symbols.scalar(function.types[param]), "")?;
                (self.phis[param], self.values[param]) = (Some(phi), Some(phi.as_basic_value()));
            }
        }
        Ok(())
    }

    /// Writes what comes before the first statement, and returns the rest. With no line, it is what a debugger runs
    /// before it stops in the function, so the parameters can be seen.
    fn start<'i>(&mut self, insts: &'i [Inst]) -> Result<&'i [Inst]> {
        let site = self.function.site;
        let is_preamble = |inst: &&Inst| inst.site.or(site) == site && !matches!(inst.op, Op::Call(_));
        let (preamble, rest) = insts.split_at(insts.iter().take_while(is_preamble).count());
        preamble.iter().try_for_each(|inst| self.instruction(inst))?;
        self.locate(site);
        Ok(rest)
    }

    fn instruction(&mut self, inst: &Inst) -> Result<()> {
        let args = self.operands(&inst.args);
        let types: Vec<_> = inst.results.iter().map(|&result| self.function.types[result]).collect();
        let results = match &inst.op {
            Op::Machine(operation) => self.operation(operation, &args, &types)?,
            Op::Call(callee) => self.call(*callee, &args, &types)?,
            Op::Language(operation) => return Err(format!("{operation:?} has reached the back end").into()),
        };
        for (&result, value) in inst.results.iter().zip(results) {
            self.values[result] = Some(value);
        }
        Ok(())
    }

    fn terminator(&mut self, terminator: &Terminator) -> Result<()> {
        match terminator {
            Terminator::Jump(edge) => _ = self.builder.build_unconditional_branch(self.follow(edge))?,
            Terminator::Branch { condition, edges: [then, otherwise], expect } => {
                let condition = self.value(*condition).into_int_value();
                let branch =
                    self.builder.build_conditional_branch(condition, self.follow(then), self.follow(otherwise))?;
                if let Some(expected) = *expect {
                    let context = self.symbols.context;
                    let weight =
                        |edge| context.i32_type().const_int(if edge == expected { EXPECTED_WEIGHT } else { 1 }, false);
                    let weights =
                        [context.metadata_string("branch_weights").into(), weight(true).into(), weight(false).into()];
                    branch.set_metadata(context.metadata_node(&weights), context.get_kind_id("prof"))?;
                }
            }
            Terminator::Return(results) => self.give(&self.operands(results))?,
            Terminator::TailCall { callee, args, site } => {
                self.locate(*site);
                self.tail_call(*callee, &self.operands(args))?;
            }
            Terminator::Fail(_) => return Err("an error edge has reached the back end".into()),
            Terminator::Unreachable => _ = self.builder.build_unreachable()?,
        }
        Ok(())
    }

    fn give(&self, results: &[BasicValueEnum<'ctx>]) -> Result<()> {
        let c_result = self.function.c_signature.as_ref().and_then(|signature| signature.result);
        match (results, c_result) {
            ([], _) => self.builder.build_return(None)?,
            ([result], None) => self.builder.build_return(Some(result))?,
            ([result], Some(c_type)) => self.builder.build_return(Some(&self.narrow(*result, c_type)?))?,
            _ => self.builder.build_aggregate_return(results)?,
        };
        Ok(())
    }

    /// Hands an edge's arguments to its block, which it returns.
    fn follow(&self, edge: &Edge) -> BasicBlock<'ctx> {
        let from = self.builder.get_insert_block().expect("a block is being built");
        for (&param, &arg) in self.function.blocks[edge.block].params.iter().zip(&edge.args) {
            self.phis[param].expect("nothing jumps to the entry").add_incoming(&[(&self.value(arg), from)]);
        }
        self.block(edge.block)
    }

    /// Gives what follows this line. Code with no site stays on the line before.
    fn locate(&mut self, site: Option<Site>) {
        if let (Some(scope), Some(site)) = (&mut self.scope, site) {
            self.builder.set_current_debug_location(scope.location(site));
        }
    }

    fn block(&self, block: Block) -> BasicBlock<'ctx> {
        self.blocks[block.index()]
    }

    fn value(&self, value: Value) -> BasicValueEnum<'ctx> {
        self.values[value].expect("a block comes after those that dominate it")
    }

    fn operands(&self, values: &[Value]) -> Vec<BasicValueEnum<'ctx>> {
        values.iter().map(|&value| self.value(value)).collect()
    }
}
