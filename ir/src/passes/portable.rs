//! Replaces the arithmetic intrinsics that a back end lacks.

use crate::builder::Builder;
use crate::*;

impl Machine {
    /// What a back end must declare before it is given this operation.
    pub(crate) fn intrinsic(&self) -> Option<Intrinsic> {
        match self {
            Machine::Checked(Checked::Add | Checked::Subtract) => Some(Intrinsic::CheckedAdd),
            Machine::Checked(Checked::Multiply) => Some(Intrinsic::CheckedMultiply),
            Machine::Binary(Binary::RotateRight32) => Some(Intrinsic::Rotate),
            Machine::Unary(Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Trunc | Unary::Abs) => {
                Some(Intrinsic::FloatMath)
            }
            _ => None,
        }
    }
}

pub fn make_portable(function: &mut Function, intrinsics: &[Intrinsic]) {
    if Intrinsic::ALL.iter().all(|needed| intrinsics.contains(needed)) {
        return;
    }
    function.rewrite(
        |builder, inst| match &inst.op {
            Op::Machine(machine) if machine.intrinsic().is_some_and(|needed| !intrinsics.contains(&needed)) => {
                replace(builder, machine, &inst.args, &inst.results);
            }
            _ => builder.push(inst),
        },
        Builder::end,
    );
}

fn replace(builder: &mut Builder, machine: &Machine, args: &[Value], results: &[Value]) {
    let runtime = |symbol: &'static str| Machine::Runtime { symbol: symbol.into(), inline: true };
    match machine {
        Machine::Checked(Checked::Multiply) => {
            builder.define(&results[..1], Machine::Binary(Binary::Multiply), args);
            builder.define(&results[1..], runtime("pat_hot_product_overflows"), args);
        }
        // A sum overflows when its sign differs from that of both addends. A difference is an addend of the minuend.
        Machine::Checked(op) => {
            let adds = *op == Checked::Add;
            builder.define(&results[..1], Machine::Binary(if adds { Binary::Add } else { Binary::Subtract }), args);
            let (sum, addend) = if adds { (results[0], args[0]) } else { (args[0], results[0]) };
            let [first, second] = [addend, args[1]].map(|addend| builder.binary(Binary::Xor, sum, addend));
            let operands = [builder.binary(Binary::And, first, second), builder.int(0)];
            builder.define(&results[1..], Machine::Compare(Compare::Less), &operands);
        }
        Machine::Binary(_) => {
            let low = builder.binary_with(Binary::And, args[0], u32::MAX.into());
            let high = builder.binary_with(Binary::ShiftLeft, low, 32);
            let doubled = builder.binary(Binary::Or, high, low);
            let operands = [builder.binary(Binary::ShiftRightUnsigned, doubled, args[1]), builder.int(u32::MAX.into())];
            builder.define(results, Machine::Binary(Binary::And), &operands);
        }
        Machine::Unary(Unary::Sqrt) => builder.define(results, runtime("pat_hot_sqrt"), args),
        Machine::Unary(Unary::Floor) => builder.define(results, runtime("pat_hot_floor"), args),
        Machine::Unary(Unary::Ceil) => builder.define(results, runtime("pat_hot_ceil"), args),
        Machine::Unary(Unary::Trunc) => builder.define(results, runtime("pat_hot_trunc"), args),
        Machine::Unary(Unary::Abs) => builder.define(results, runtime("pat_hot_fabs"), args),
        _ => unreachable!("{machine:?} needs no intrinsic"),
    }
}
