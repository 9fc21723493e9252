//! Integer literals, and the checks of `--int`, which does not apply inside `std/`.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Resolver, mistakes};
use crate::kinds::Kinds;
use crate::rewrite::make::{self, primitive};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, UnaryOperator};
use crate::tree::Expr;

/// The value of an integer literal, of which a minus sign is part.
pub fn integer_literal(expr: &ast::Expr) -> Option<BigInt> {
    match &expr.kind {
        ExprKind::Int(value) => Some(value.clone()),
        ExprKind::Unary(UnaryOperator::Negate, operand) => {
            if let ExprKind::Int(value) = &operand.kind {
                Some(-value)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// The least and the greatest value with this many bits.
pub fn bounds(bits: u32, signed: bool) -> (BigInt, BigInt) {
    let count = BigInt::from(1) << bits;
    let least = if signed { -(&count / 2u8) } else { BigInt::ZERO };
    (least.clone(), least + count - 1)
}

fn fits(value: &BigInt, bits: u32) -> bool {
    value.to_i64().is_some_and(|value| value >> (bits - 1) == value >> 63)
}

impl Resolver<'_> {
    pub(super) fn int_bits(&self) -> Option<u32> {
        self.options.int_width.bits().filter(|_| !self.in_std())
    }

    pub(super) fn integer(&mut self, value: &BigInt, span: Span) -> Expr {
        if let Some(bits) = self.int_bits().filter(|&bits| !fits(value, bits)) {
            return self.reject(mistakes::literal_too_wide(span, bits, self.options.int_width));
        }
        if let Some(value) = value.to_i64() {
            return make::int(value);
        }
        let magnitude = primitive("__bigint", [make::string(&value.magnitude().to_string())], span);
        if value.is_negative() { primitive("__negate", [magnitude], span) } else { magnitude }
    }

    /// Under `--int`, `integer` has checked it already.
    pub(super) fn check_bitwise_operand(&mut self, operand: &ast::Expr) {
        if self.int_bits().is_none() && integer_literal(operand).is_some_and(|value| !fits(&value, 64)) {
            self.report(mistakes::bitwise_literal_too_wide(operand.span));
        }
    }

    /// Checks a new value of these kinds against the width.
    pub(super) fn fitted(&self, value: Expr, kinds: Kinds, span: Span) -> Expr {
        let Some(bits) = self.int_bits() else { return value };
        let may_be_too_wide = Kinds::BIGINT | Kinds::RATIONAL | if bits < 64 { Kinds::INT } else { Kinds::NONE };
        if kinds.meets(may_be_too_wide) { primitive("__fit", [value, make::int(bits.into())], span) } else { value }
    }
}
