//! The types of machine operations, which convert nothing.

use rustc_hash::FxHashMap;

use super::types::signature;
use super::{Check, ensure};
use crate::Type::{Bool, F64, I32, I64, Ptr};
use crate::*;

/// The operands and results of each function of the runtime, as it was first called.
pub type Signatures<'m> = FxHashMap<&'m str, (Vec<Type>, Vec<Type>)>;

pub fn check<'m>(
    module: &Module,
    machine: &'m Machine,
    args: &[Type],
    results: &[Type],
    signatures: &mut Signatures<'m>,
) -> Check {
    let are_scalars = !args.iter().chain(results).any(|ty| matches!(ty, Type::Value(_)));
    ensure!(are_scalars && fits(module, machine, args, results), "{machine:?} cannot be {}", signature(args, results));
    if let Machine::Runtime { symbol, .. } = machine {
        let (first_args, first_results) = signatures.entry(symbol).or_insert_with(|| (args.into(), results.into()));
        ensure!(
            first_args == args && first_results == results,
            "{symbol} is {} here and {} elsewhere",
            signature(args, results),
            signature(first_args, first_results)
        );
    }
    Ok(())
}

fn fits(module: &Module, machine: &Machine, args: &[Type], results: &[Type]) -> bool {
    match (machine, args, results) {
        (&Machine::Const(bits), [], &[ty]) => match ty {
            Bool => matches!(bits, 0 | 1),
            I32 => i32::try_from(bits).is_ok() || u32::try_from(bits).is_ok(),
            Ptr => bits == 0,
            I64 | F64 | Type::Value(_) => true,
        },
        (Machine::Unary(op), _, &[ty]) => args == [ty] && ty == if *op == Unary::Not { Bool } else { F64 },
        (Machine::Binary(op), _, &[ty]) => args == [ty, ty] && binary_types(*op).contains(&ty),
        (Machine::Compare(op), [left, right], [Bool]) => left == right && compared_types(*op).contains(left),
        (Machine::Select, [Bool, yes, no], [ty]) => yes == ty && no == ty,
        (Machine::LoadLiteral(global), [], [Ptr]) => module.globals[*global].contents == Contents::Literal,
        (Machine::Extern(function), _, _) => {
            // On Windows the function's address comes first.
            let fits = |args| is_widened(&module.externs[*function].signature, args, results);
            fits(args) || args.strip_prefix(&[Ptr]).is_some_and(fits)
        }
        (Machine::Checked(_), [I64, I64], [I64, Bool])
        | (Machine::Convert, [Bool], [I32 | I64])
        | (Machine::Convert, [I32 | F64], [I64])
        | (Machine::Convert, [I64], [Bool | I32 | F64])
        | (Machine::Reinterpret, [I64], [F64 | Ptr])
        | (Machine::Reinterpret, [F64 | Ptr], [I64])
        | (Machine::Address(..) | Machine::FunctionAddress(_), [], [Ptr])
        | (Machine::Runtime { .. }, _, [] | [_] | [_, I64])
        | (Machine::Variable(_), [I32, I64], []) => true,
        _ => false,
    }
}

fn binary_types(op: Binary) -> &'static [Type] {
    match op {
        Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => &[I32, I64, F64],
        Binary::And | Binary::Or | Binary::Xor => &[Bool, I32, I64],
        Binary::Remainder | Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightUnsigned => &[I32, I64],
        Binary::RotateRight32 => &[I64],
    }
}

fn compared_types(op: Compare) -> &'static [Type] {
    match op {
        Compare::Equal | Compare::NotEqual => &[Bool, I32, I64, F64, Ptr],
        Compare::Less | Compare::LessEqual | Compare::Greater | Compare::GreaterEqual => &[I32, I64, F64],
        Compare::Below => &[I32, I64],
    }
}

/// Whether these are the types in which the values of a C function cross.
pub fn is_widened(signature: &CSignature, args: &[Type], results: &[Type]) -> bool {
    let widened = |ty, text| match ty {
        CType::F32 | CType::F64 => F64,
        CType::Bool => Bool,
        CType::Cstr | CType::Bytes => text,
        CType::Signed { .. } | CType::Unsigned { .. } | CType::Ptr => I64,
    };
    signature.params.iter().map(|&(_, ty)| widened(ty, Ptr)).eq(args.iter().copied())
        && signature.result.map(|ty| widened(ty, I64)).as_slice() == results
}
