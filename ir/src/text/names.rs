//! How the text form spells the parts of the IR that have no operands of their own.

use patc_frontend::kinds::{Kind, Kinds};

use crate::*;

pub const TYPES: &[(&str, Type)] = &[
    ("bool", Type::Bool),
    ("i32", Type::I32),
    ("i64", Type::I64),
    ("f64", Type::F64),
    ("ptr", Type::Ptr),
    ("any", Type::ANY),
];

pub const CONVENTIONS: &[(&str, Convention)] =
    &[("fast", Convention::Fast), ("tail", Convention::Tail), ("c", Convention::C)];

const fn machine(name: &'static str, machine: Machine) -> (&'static str, Op) {
    (name, Op::Machine(machine))
}

pub static OPS: &[(&str, Op)] = &[
    machine("not", Machine::Unary(Unary::Not)),
    machine("negate", Machine::Unary(Unary::Negate)),
    machine("sqrt", Machine::Unary(Unary::Sqrt)),
    machine("floor", Machine::Unary(Unary::Floor)),
    machine("ceil", Machine::Unary(Unary::Ceil)),
    machine("trunc", Machine::Unary(Unary::Trunc)),
    machine("abs", Machine::Unary(Unary::Abs)),
    machine("add", Machine::Binary(Binary::Add)),
    machine("sub", Machine::Binary(Binary::Subtract)),
    machine("mul", Machine::Binary(Binary::Multiply)),
    machine("div", Machine::Binary(Binary::Divide)),
    machine("rem", Machine::Binary(Binary::Remainder)),
    machine("and", Machine::Binary(Binary::And)),
    machine("or", Machine::Binary(Binary::Or)),
    machine("xor", Machine::Binary(Binary::Xor)),
    machine("shl", Machine::Binary(Binary::ShiftLeft)),
    machine("shr", Machine::Binary(Binary::ShiftRight)),
    machine("shr.unsigned", Machine::Binary(Binary::ShiftRightUnsigned)),
    machine("rotr32", Machine::Binary(Binary::RotateRight32)),
    machine("eq", Machine::Compare(Compare::Equal)),
    machine("ne", Machine::Compare(Compare::NotEqual)),
    machine("lt", Machine::Compare(Compare::Less)),
    machine("le", Machine::Compare(Compare::LessEqual)),
    machine("gt", Machine::Compare(Compare::Greater)),
    machine("ge", Machine::Compare(Compare::GreaterEqual)),
    machine("below", Machine::Compare(Compare::Below)),
    machine("add.checked", Machine::Checked(Checked::Add)),
    machine("sub.checked", Machine::Checked(Checked::Subtract)),
    machine("mul.checked", Machine::Checked(Checked::Multiply)),
    machine("select", Machine::Select),
    machine("convert", Machine::Convert),
    machine("reinterpret", Machine::Reinterpret),
    ("list", Op::Language(Language::List)),
    ("cast", Op::Language(Language::Cast)),
    ("keep", Op::Language(Language::Keep)),
    ("retain", Op::Language(Language::Retain)),
    ("release", Op::Language(Language::Release)),
];

pub fn name_in<T: PartialEq>(table: &[(&'static str, T)], wanted: &T) -> Option<&'static str> {
    table.iter().find(|(_, entry)| entry == wanted).map(|&(name, _)| name)
}

pub fn entry_in<T: Clone>(table: &[(&str, T)], wanted: &str) -> Option<T> {
    table.iter().find(|&&(name, _)| name == wanted).map(|(_, entry)| entry.clone())
}

fn kind_name(kind: Kind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// `int|float`, or `any-unit-list` where that is shorter.
pub fn kinds_name(kinds: Kinds) -> String {
    let others = Kinds::ANY - kinds;
    if others.iter().count() < kinds.iter().count() || kinds.is_empty() {
        return others.iter().fold("any".into(), |name, kind| format!("{name}-{}", kind_name(kind)));
    }
    kinds.iter().map(kind_name).collect::<Vec<_>>().join("|")
}

pub fn kinds_named(name: &str) -> Option<Kinds> {
    let kind = |name: &str| Kind::ALL.into_iter().find(|&kind| kind_name(kind) == name).map(Kinds::of);
    match name.strip_prefix("any") {
        Some("") => Some(Kinds::ANY),
        Some(rest) => rest.strip_prefix('-')?.split('-').try_fold(Kinds::ANY, |kinds, name| Some(kinds - kind(name)?)),
        None => name.split('|').try_fold(Kinds::NONE, |kinds, name| Some(kinds | kind(name)?)),
    }
}

pub fn c_type_named(name: &str) -> Option<CType> {
    let integers = [8, 16, 32, 64].into_iter().flat_map(|bits| [CType::Signed { bits }, CType::Unsigned { bits }]);
    let others = [CType::F32, CType::F64, CType::Bool, CType::Cstr, CType::Ptr, CType::Bytes];
    integers.chain(others).find(|ty| ty.to_string() == name)
}
