//! Arithmetic, conversions and addresses.

use inkwell::intrinsics::Intrinsic;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValue, BasicValueEnum, FloatValue, IntValue};
use inkwell::{FloatPredicate, IntPredicate};
use patc_ir::{Binary, Checked, Compare, Convention, GlobalId, Machine, Type, Unary};

use crate::Result;
use crate::body::Body;

type Scalar<'ctx> = BasicValueEnum<'ctx>;

impl<'ctx> Body<'_, 'ctx> {
    pub fn operation(
        &mut self,
        operation: &Machine,
        args: &[Scalar<'ctx>],
        results: &[Type],
    ) -> Result<Vec<Scalar<'ctx>>> {
        let symbols = self.symbols;
        let result = match operation {
            Machine::Const(bits) => self.constant(*bits, results[0]),
            Machine::Unary(operator) => self.unary(*operator, args[0])?,
            Machine::Binary(operator) if results[0] == Type::F64 => {
                self.float_binary(*operator, args[0].into_float_value(), args[1].into_float_value())?.into()
            }
            Machine::Binary(operator) => {
                self.int_binary(*operator, args[0].into_int_value(), args[1].into_int_value())?.into()
            }
            Machine::Compare(comparison) => self.compare(*comparison, args[0], args[1])?.into(),
            Machine::Checked(operator) => {
                let name = match operator {
                    Checked::Add => "llvm.sadd.with.overflow",
                    Checked::Subtract => "llvm.ssub.with.overflow",
                    Checked::Multiply => "llvm.smul.with.overflow",
                };
                return self.unpack(Some(self.intrinsic(name, args)?));
            }
            Machine::Select => self.builder.build_select(args[0].into_int_value(), args[1], args[2], "")?,
            Machine::Convert => self.convert(args[0], symbols.scalar(results[0]), false)?,
            Machine::Reinterpret if args[0].is_float_value() || results[0] == Type::F64 => {
                self.builder.build_bit_cast(args[0], symbols.scalar(results[0]), "")?
            }
            Machine::Reinterpret => self.convert(args[0], symbols.scalar(results[0]), false)?,
            Machine::Address(global, offset) => {
                let offset = symbols.context.i32_type().const_int(u64::from(*offset), false);
                // SAFETY: a byte offset suits any pointer, and LLVM only records it.
                unsafe { symbols.global(*global).as_pointer_value().const_gep(symbols.context.i8_type(), &[offset]) }
                    .into()
            }
            Machine::FunctionAddress(function) => symbols.function(*function).as_global_value().as_basic_value_enum(),
            Machine::LoadLiteral(global) => self.load_literal(*global)?,
            Machine::Runtime { symbol, inline } => {
                return self.call_runtime(symbol, *inline && !self.function.cold, args, results);
            }
            Machine::Extern(id) => return self.call_extern(&symbols.module.externs[*id], args, results),
            Machine::Variable(name) => {
                if let Some(scope) = &mut self.scope {
                    scope.set_variable(name, args[0], args[1], &self.prologue, &self.builder)?;
                }
                return Ok(Vec::new());
            }
        };
        Ok(vec![result])
    }

    fn constant(&self, bits: i64, of: Type) -> Scalar<'ctx> {
        match self.symbols.scalar(of) {
            BasicTypeEnum::IntType(int) => {
                int.const_int(bits as u64 & u64::MAX >> (64 - int.get_bit_width()), false).into()
            }
            BasicTypeEnum::FloatType(float) => float.const_float(f64::from_bits(bits as u64)).into(),
            pointer => pointer.const_zero(),
        }
    }

    fn load_literal(&self, global: GlobalId) -> Result<Scalar<'ctx>> {
        let (symbols, context) = (self.symbols, self.symbols.context);
        let literal =
            self.builder.build_load(symbols.scalar(Type::Ptr), symbols.global(global).as_pointer_value(), "")?;
        // The function that makes the literals also loads some, and that must stay after it has made them.
        if self.function.convention != Convention::C {
            let load = literal.as_instruction_value().ok_or("a load is not an instruction")?;
            for promise in ["invariant.load", "nonnull"] {
                load.set_metadata(context.metadata_node(&[]), context.get_kind_id(promise))?;
            }
        }
        Ok(literal)
    }

    fn unary(&self, operator: Unary, operand: Scalar<'ctx>) -> Result<Scalar<'ctx>> {
        let name = match operator {
            Unary::Not => return Ok(self.builder.build_not(operand.into_int_value(), "")?.into()),
            Unary::Negate => return Ok(self.builder.build_float_neg(operand.into_float_value(), "")?.into()),
            Unary::Sqrt => "llvm.sqrt",
            Unary::Floor => "llvm.floor",
            Unary::Ceil => "llvm.ceil",
            Unary::Trunc => "llvm.trunc",
            Unary::Abs => "llvm.fabs",
        };
        self.intrinsic(name, &[operand])
    }

    fn float_binary(
        &self,
        operator: Binary,
        left: FloatValue<'ctx>,
        right: FloatValue<'ctx>,
    ) -> Result<FloatValue<'ctx>> {
        Ok(match operator {
            Binary::Add => self.builder.build_float_add(left, right, "")?,
            Binary::Subtract => self.builder.build_float_sub(left, right, "")?,
            Binary::Multiply => self.builder.build_float_mul(left, right, "")?,
            Binary::Divide => self.builder.build_float_div(left, right, "")?,
            _ => return Err(format!("{operator:?} of floats").into()),
        })
    }

    fn int_binary(&self, operator: Binary, left: IntValue<'ctx>, right: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let builder = &self.builder;
        Ok(match operator {
            Binary::Add => builder.build_int_add(left, right, "")?,
            Binary::Subtract => builder.build_int_sub(left, right, "")?,
            Binary::Multiply => builder.build_int_mul(left, right, "")?,
            Binary::Divide => builder.build_int_signed_div(left, right, "")?,
            Binary::Remainder => builder.build_int_signed_rem(left, right, "")?,
            Binary::And => builder.build_and(left, right, "")?,
            Binary::Or => builder.build_or(left, right, "")?,
            Binary::Xor => builder.build_xor(left, right, "")?,
            Binary::ShiftLeft => builder.build_left_shift(left, right, "")?,
            Binary::ShiftRight => builder.build_right_shift(left, right, true, "")?,
            Binary::ShiftRightUnsigned => builder.build_right_shift(left, right, false, "")?,
            Binary::RotateRight32 => {
                let low = |value: IntValue<'ctx>| self.convert(value.into(), self.symbols.scalar(Type::I32), false);
                let word = low(left)?;
                let rotated = self.intrinsic("llvm.fshr", &[word, word, low(right)?])?;
                self.convert(rotated, left.get_type().into(), false)?.into_int_value()
            }
        })
    }

    fn compare(&self, comparison: Compare, left: Scalar<'ctx>, right: Scalar<'ctx>) -> Result<IntValue<'ctx>> {
        let (of_ints, of_floats) = match comparison {
            Compare::Equal => (IntPredicate::EQ, FloatPredicate::OEQ),
            Compare::NotEqual => (IntPredicate::NE, FloatPredicate::UNE),
            Compare::Less => (IntPredicate::SLT, FloatPredicate::OLT),
            Compare::LessEqual => (IntPredicate::SLE, FloatPredicate::OLE),
            Compare::Greater => (IntPredicate::SGT, FloatPredicate::OGT),
            Compare::GreaterEqual => (IntPredicate::SGE, FloatPredicate::OGE),
            Compare::Below => (IntPredicate::ULT, FloatPredicate::OLT),
        };
        let builder = &self.builder;
        Ok(match left {
            Scalar::FloatValue(left) => builder.build_float_compare(of_floats, left, right.into_float_value(), "")?,
            Scalar::PointerValue(left) => builder.build_int_compare(of_ints, left, right.into_pointer_value(), "")?,
            _ => builder.build_int_compare(of_ints, left.into_int_value(), right.into_int_value(), "")?,
        })
    }

    /// The same number, or address, in another type. `signed` says how a narrower integer is extended.
    pub fn convert(&self, value: Scalar<'ctx>, to: BasicTypeEnum<'ctx>, signed: bool) -> Result<Scalar<'ctx>> {
        use BasicTypeEnum::{FloatType, IntType, PointerType};
        let builder = &self.builder;
        Ok(match (value, to) {
            _ if value.get_type() == to => value,
            (Scalar::IntValue(int), IntType(to)) => builder.build_int_cast_sign_flag(int, to, signed, "")?.into(),
            (Scalar::IntValue(int), FloatType(to)) => builder.build_signed_int_to_float(int, to, "")?.into(),
            (Scalar::IntValue(int), PointerType(to)) => builder.build_int_to_ptr(int, to, "")?.into(),
            (Scalar::FloatValue(float), IntType(to)) => builder.build_float_to_signed_int(float, to, "")?.into(),
            (Scalar::FloatValue(float), FloatType(to)) => builder.build_float_cast(float, to, "")?.into(),
            (Scalar::PointerValue(pointer), IntType(to)) => builder.build_ptr_to_int(pointer, to, "")?.into(),
            _ => return Err(format!("no conversion of {value} to {to}").into()),
        })
    }

    /// Calls an intrinsic that is overloaded on the type of its first operand.
    fn intrinsic(&self, name: &str, args: &[Scalar<'ctx>]) -> Result<Scalar<'ctx>> {
        let declare = |intrinsic: Intrinsic| intrinsic.get_declaration(&self.symbols.output, &[args[0].get_type()]);
        let function = Intrinsic::find(name).and_then(declare).ok_or_else(|| format!("LLVM lacks {name}"))?;
        Ok(self
            .call_as(function.get_type(), function.as_global_value().as_pointer_value(), args)?
            .try_as_basic_value()
            .unwrap_basic())
    }
}
