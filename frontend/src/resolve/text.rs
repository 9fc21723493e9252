//! An expression printed back from its tree, as contracts and the terms of rules show it.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_integer::Integer;

use crate::syntax::ast::{Expr, ExprKind};

pub fn of(expr: &Expr) -> String {
    Text(expr).to_string()
}

struct Text<'a>(&'a Expr);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0.kind {
            ExprKind::Bool(value) => write!(f, "{value}"),
            ExprKind::Int(value) => write!(f, "{value}"),
            ExprKind::Float(value) if value.fract() == 0.0 && *value < i64::MAX as f64 => write!(f, "{value:.0}"),
            ExprKind::Float(value) => write!(f, "{value}"),
            ExprKind::Rational(parts) => {
                let (numerator, denominator) = lowest_terms(parts);
                write!(f, "{numerator}/{denominator}")
            }
            ExprKind::String(text) => write!(f, "\"{text}\""),
            ExprKind::Interpolation(parts) => {
                f.write_str("$\"")?;
                for part in parts {
                    match &part.kind {
                        ExprKind::String(text) => f.write_str(text)?,
                        _ => write!(f, "{{{}}}", Text(part))?,
                    }
                }
                f.write_str("\"")
            }
            ExprKind::Name(name) => f.write_str(name),
            ExprKind::List(items) => write!(f, "[{}]", listed(items)),
            ExprKind::Map(pairs) if pairs.is_empty() => f.write_str("[:]"),
            ExprKind::Map(pairs) => {
                let pairs: Vec<_> =
                    pairs.iter().map(|(key, value)| format!("{}: {}", Text(key), Text(value))).collect();
                write!(f, "[{}]", pairs.join(", "))
            }
            ExprKind::Closure { .. } => f.write_str("<closure>"),
            ExprKind::Unary(operator, operand) => write!(f, "{}{}", operator.symbol(), Text(operand)),
            ExprKind::Binary { operator, left, right } => {
                write!(f, "{} {} {}", Text(left), operator.kind.symbol(), Text(right))
            }
            ExprKind::Pipe { value, function } => write!(f, "{}({})", Text(function), Text(value)),
            ExprKind::Call { callee, args } => write!(f, "{}({})", Text(callee), listed(args)),
            ExprKind::Index { target, index } => write!(f, "{}[{}]", Text(target), Text(index)),
            ExprKind::Member { object, member } => write!(f, "{}.{}", Text(object), member.text),
            ExprKind::Pursue(goal) => write!(f, "pursue(\"{}\")", goal.text),
            ExprKind::Activate(plan) => write!(f, "activate({})", Text(plan)),
            ExprKind::Budgeted { milliseconds, .. } => write!(f, "budgeted({}) <closure>", Text(milliseconds)),
            ExprKind::Error => Ok(()),
        }
    }
}

fn listed(items: &[Expr]) -> String {
    items.iter().map(of).collect::<Vec<_>>().join(", ")
}

pub fn lowest_terms((numerator, denominator): &(BigInt, BigInt)) -> (BigInt, BigInt) {
    let divisor = numerator.gcd(denominator);
    (numerator / &divisor, denominator / divisor)
}
