//! Writing instructions into a function, one block at a time.

use std::borrow::Cow;

use cranelift_entity::{EntitySet, PrimaryMap};

use crate::helpers::Helper;
use crate::*;

pub struct Builder {
    pub function: Function,
    /// Where instructions go.
    pub block: Block,
    pub site: Option<Site>,
}

impl Function {
    /// A function with an empty entry block, and nothing of the source behind it.
    pub fn new(symbol: String, convention: Convention, results: Vec<Type>) -> Function {
        Function {
            name: symbol.clone(),
            symbol,
            site: None,
            convention,
            c_signature: None,
            cold: false,
            results,
            blocks: [BlockData::default()].into_iter().collect(),
            types: PrimaryMap::new(),
            owned: EntitySet::new(),
        }
    }

    /// Returns the function as it was, leaving an empty entry block to build it again from.
    pub fn take_body(&mut self) -> Function {
        let blocks = std::mem::replace(&mut self.blocks, [BlockData::default()].into_iter().collect());
        let (types, owned) = (std::mem::take(&mut self.types), std::mem::take(&mut self.owned));
        Function { blocks, types, owned, ..self.clone() }
    }

    /// Builds with the function in hand, starting at its entry.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Builder) -> T) -> T {
        let placeholder = Function::new(String::new(), Convention::Fast, Vec::new());
        let mut builder = Builder::new(std::mem::replace(self, placeholder));
        let result = edit(&mut builder);
        *self = builder.function;
        result
    }

    /// Empties each block in turn and gives its instructions and its terminator to `inst` and `end` to write again.
    pub fn rewrite(&mut self, mut inst: impl FnMut(&mut Builder, Inst), mut end: impl FnMut(&mut Builder, Terminator)) {
        self.edit(|builder| {
            for block in builder.function.blocks.keys() {
                let data = &mut builder.function.blocks[block];
                let (insts, terminator) = (std::mem::take(&mut data.insts), std::mem::take(&mut data.terminator));
                builder.block = block;
                for old in insts {
                    builder.site = old.site;
                    inst(builder, old);
                }
                end(builder, terminator);
            }
        });
    }
}

impl Builder {
    pub fn new(function: Function) -> Builder {
        Builder { site: function.site, function, block: Function::ENTRY }
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.types[value]
    }

    pub fn is_cold(&self) -> bool {
        self.function.blocks[self.block].cold
    }

    /// As cold as the current one.
    pub fn new_block(&mut self) -> Block {
        self.new_block_with(self.is_cold())
    }

    pub fn new_block_with(&mut self, cold: bool) -> Block {
        self.function.blocks.push(BlockData { cold, ..BlockData::default() })
    }

    pub fn param(&mut self, block: Block, ty: Type) -> Value {
        let value = self.function.types.push(ty);
        self.function.blocks[block].params.push(value);
        value
    }

    pub fn push(&mut self, inst: Inst) {
        self.function.blocks[self.block].insts.push(inst);
    }

    /// Writes an instruction whose results already exist.
    pub fn define(&mut self, results: &[Value], op: impl Into<Op>, args: &[Value]) {
        self.push(Inst { op: op.into(), args: args.into(), results: results.into(), site: self.site });
    }

    pub fn inst(&mut self, op: impl Into<Op>, args: &[Value], results: &[Type]) -> Values {
        let results: Values = results.iter().map(|&ty| self.function.types.push(ty)).collect();
        self.define(&results, op, args);
        results
    }

    pub fn value(&mut self, op: impl Into<Op>, args: &[Value], ty: Type) -> Value {
        self.inst(op, args, &[ty])[0]
    }

    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        self.value(Machine::Const(bits), &[], ty)
    }

    pub fn int(&mut self, number: i64) -> Value {
        self.constant(Type::I64, number)
    }

    pub fn literal(&mut self, literal: Literal) -> Value {
        let ty = Type::of(literal.kinds());
        self.value(Language::Literal(literal), &[], ty)
    }

    pub fn unary(&mut self, op: Unary, operand: Value) -> Value {
        self.value(Machine::Unary(op), &[operand], self.type_of(operand))
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.value(Machine::Binary(op), &[left, right], self.type_of(left))
    }

    pub fn binary_with(&mut self, op: Binary, left: Value, bits: i64) -> Value {
        let right = self.constant(self.type_of(left), bits);
        self.binary(op, left, right)
    }

    pub fn compare(&mut self, op: Compare, left: Value, right: Value) -> Value {
        self.value(Machine::Compare(op), &[left, right], Type::Bool)
    }

    pub fn compare_with(&mut self, op: Compare, left: Value, bits: i64) -> Value {
        let right = self.constant(self.type_of(left), bits);
        self.compare(op, left, right)
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.value(Machine::Select, &[condition, yes, no], self.type_of(yes))
    }

    pub fn address_of(&mut self, function: FuncId) -> Value {
        self.value(Machine::FunctionAddress(function), &[], Type::Ptr)
    }

    pub fn helper(&mut self, helper: &'static Helper, args: &[Value]) -> Values {
        self.inst(helper, args, helper.result.as_slice())
    }

    /// Calls the runtime with scalars, once no PatLang value is left.
    pub fn runtime(&mut self, symbol: &'static str, args: &[Value], results: &[Type]) -> Values {
        let inline = symbol.starts_with("pat_hot_") && !self.is_cold();
        self.inst(Machine::Runtime { symbol: Cow::Borrowed(symbol), inline }, args, results)
    }

    pub fn end(&mut self, terminator: Terminator) {
        self.function.blocks[self.block].terminator = terminator;
    }

    pub fn jump(&mut self, block: Block, args: &[Value]) {
        self.end(Terminator::Jump(Edge { block, args: args.into() }));
    }

    pub fn give(&mut self, result: Value) {
        self.end(Terminator::Return([result].into()));
    }

    /// Ends the block with a branch to two new ones: for true, and for false.
    pub fn branch(&mut self, condition: Value, expect: Option<bool>) -> [Block; 2] {
        let blocks = [self.new_block(), self.new_block()];
        self.end(Terminator::Branch { condition, edges: blocks.map(Edge::from), expect });
        blocks
    }
}
