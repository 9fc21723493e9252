//! The scalars that stand for a value of each type, and the conversions between them.

use crate::builder::Builder;
use crate::*;

pub fn scalar_types(ty: Type) -> &'static [Type] {
    match ty {
        Type::Bool => &[Type::Bool],
        Type::I32 => &[Type::I32],
        Type::I64 => &[Type::I64],
        Type::F64 => &[Type::F64],
        Type::Ptr => &[Type::Ptr],
        Type::UNIT => &[],
        Type::Value(kinds) if kinds.single().is_none() => &[Type::I32, Type::I64],
        Type::Value(_) if ty.is_counted() => &[Type::Ptr],
        Type::Value(_) => &[Type::I64],
    }
}

#[derive(Clone, Copy)]
pub struct Scalars<'a> {
    pub ty: Type,
    pub parts: &'a [Value],
}

impl Scalars<'_> {
    /// Keeps the bits, and adds or drops the tag.
    pub fn convert(self, to: Type, out: &mut Builder) -> Values {
        match *scalar_types(to) {
            ref types if types == scalar_types(self.ty) => self.parts.into(),
            [] => Values::new(),
            [only] => {
                let bits = self.bits(out);
                [change(bits, only, out)].into_iter().collect()
            }
            _ => {
                let kind = self.ty.kinds().single().expect("a value with no tag has one kind");
                [out.constant(Type::I32, kind as i64), self.bits(out)].into_iter().collect()
            }
        }
    }

    fn bits(self, out: &mut Builder) -> Value {
        match self.parts.last() {
            Some(&payload) => change(payload, Type::I64, out),
            None => out.int(0),
        }
    }
}

/// To or from an `I64`.
pub fn change(scalar: Value, to: Type, out: &mut Builder) -> Value {
    match [out.type_of(scalar), to] {
        [from, to] if from == to => scalar,
        [Type::Bool | Type::I32, _] | [_, Type::Bool | Type::I32] => out.value(Machine::Convert, &[scalar], to),
        _ => out.value(Machine::Reinterpret, &[scalar], to),
    }
}
