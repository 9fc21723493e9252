//! Arithmetic and conversions. Operands are variables or constants, so no order of evaluation is left to C.

use patc_ir::{Binary, CType, Compare, Type, Unary};

use crate::spelling;

pub fn unary(op: Unary, x: &str) -> String {
    match op {
        Unary::Not => format!("!{x}"),
        Unary::Negate => format!("-({x})"),
        Unary::Sqrt => format!("__builtin_sqrt({x})"),
        Unary::Floor => format!("__builtin_floor({x})"),
        Unary::Ceil => format!("__builtin_ceil({x})"),
        Unary::Trunc => format!("__builtin_trunc({x})"),
        Unary::Abs => format!("__builtin_fabs({x})"),
    }
}

pub fn binary(op: Binary, ty: Type, a: &str, b: &str) -> String {
    let infix = |operator: &str| format!("{a} {operator} {b}");
    let helper = |name: &str| format!("pat_{name}{}({a}, {b})", width(ty));
    let arithmetic = |operator: &str, name: &str| if ty == Type::F64 { infix(operator) } else { helper(name) };
    match op {
        Binary::Add => arithmetic("+", "add"),
        Binary::Subtract => arithmetic("-", "subtract"),
        Binary::Multiply => arithmetic("*", "multiply"),
        Binary::Divide => arithmetic("/", "divide"),
        Binary::Remainder => helper("remainder"),
        Binary::And => infix("&"),
        Binary::Or => infix("|"),
        Binary::Xor => infix("^"),
        Binary::ShiftLeft => helper("shift_left"),
        Binary::ShiftRight => helper("shift_right"),
        Binary::ShiftRightUnsigned => helper("shift_right_unsigned"),
        Binary::RotateRight32 => format!("pat_rotate_right32({a}, {b})"),
    }
}

pub fn compare(op: Compare, ty: Type, a: &str, b: &str) -> String {
    let operator = match op {
        Compare::Equal => "==",
        Compare::NotEqual => "!=",
        Compare::Less => "<",
        Compare::LessEqual => "<=",
        Compare::Greater => ">",
        Compare::GreaterEqual => ">=",
        Compare::Below => return format!("pat_below{}({a}, {b})", width(ty)),
    };
    // Compilers warn of `x == x`.
    let cast = if a == b { format!("({})", spelling::scalar(ty)) } else { String::new() };
    format!("{cast}{a} {operator} {b}")
}

pub fn convert(from: Type, to: Type, x: &str) -> String {
    let unsigned = if from == Type::I32 { "(uint32_t)" } else { "" };
    format!("({}){unsigned}{x}", spelling::scalar(to))
}

pub fn reinterpret(from: Type, to: Type, x: &str) -> String {
    match (from, to) {
        (Type::F64, _) => format!("(int64_t)pat_of_float({x})"),
        (Type::Ptr, _) => format!("(int64_t)pat_of_pointer({x})"),
        (_, Type::F64) => format!("pat_as_float({x})"),
        _ => format!("pat_as_pointer({x})"),
    }
}

/// A scalar as the C type that a program declared.
pub fn to_foreign(from: Type, to: CType, x: &str) -> String {
    match (is_address(to), from) {
        (true, Type::Ptr) => x.into(),
        (true, _) => reinterpret(from, Type::Ptr, x),
        (false, _) => format!("({}){x}", to.c_name()),
    }
}

pub fn from_foreign(from: CType, to: Type, x: &str) -> String {
    if is_address(from) && to != Type::Ptr { reinterpret(Type::Ptr, to, x) } else { x.into() }
}

fn is_address(ty: CType) -> bool {
    matches!(ty, CType::Cstr | CType::Ptr | CType::Bytes)
}

fn width(ty: Type) -> u32 {
    if ty == Type::I32 { 32 } else { 64 }
}
