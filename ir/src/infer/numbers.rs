//! The kinds that the primitives on numbers give.

use patc_frontend::kinds::Kinds;

use crate::known::Known;

/// Whether to count what ordinary programs seldom see: an overflow, the root of a negative number.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    Possible,
    Likely,
}

/// `None` if the primitive is not one of those. The caller narrows the answer to its row's.
pub fn result_kinds(known: Known, args: &[Kinds], outlook: Outlook) -> Option<Kinds> {
    let seldom = |kinds| if outlook == Outlook::Possible { kinds } else { Kinds::NONE };
    let number = |position: usize| as_number(args[position]);
    let when = |condition: bool, kinds| if condition { kinds } else { Kinds::NONE };
    let integer =
        |from: Kinds| when(from.meets(Kinds::EXACT), Kinds::INT | seldom(Kinds::BIGINT) | from & Kinds::BIGINT);
    Some(match known {
        Known::Add | Known::Subtract | Known::Multiply | Known::Divide | Known::Remainder | Known::FloorQuotient => {
            let (left, right) = (number(0), number(1));
            let both = when(!left.is_empty() && !right.is_empty(), left | right);
            let exact = when(left.meets(Kinds::EXACT) && right.meets(Kinds::EXACT), both & Kinds::EXACT);
            let joins = known == Known::Add && (args[0] | args[1]).meets(Kinds::STRING);
            let exact = match known {
                Known::Divide => integer(exact) | when(!exact.is_empty(), Kinds::RATIONAL),
                Known::Remainder if right == Kinds::INT => {
                    when(!exact.is_empty(), Kinds::INT) | exact & Kinds::RATIONAL
                }
                Known::FloorQuotient => integer(exact),
                _ => integer(exact) | exact & Kinds::RATIONAL,
            };
            let inexact = both - Kinds::EXACT;
            exact
                | inexact
                | when(both.meets(Kinds::COMPLEX | Kinds::INTERVAL), Kinds::REAL)
                | when(joins, Kinds::STRING)
        }
        Known::Negate | Known::Abs => {
            integer(number(0)) | number(0) | when(number(0).meets(Kinds::COMPLEX), Kinds::REAL)
        }
        Known::Floor | Known::Ceil | Known::Trunc | Known::Round => integer(number(0)) | number(0) & Kinds::FLOAT,
        Known::Sqrt => Kinds::FLOAT | integer(number(0)) | number(0) & Kinds::RATIONAL | seldom(Kinds::COMPLEX),
        Known::Max | Known::Min => number(0) | number(1),
        Known::Band | Known::Bor | Known::Bxor => (args[0] | args[1]) & Kinds::MODINT | args[0] & args[1] & Kinds::INT,
        Known::Shl | Known::Shr | Known::Bnot | Known::Rotl | Known::Rotr | Known::Fit => args[0],
        Known::Pow if outlook == Outlook::Likely => {
            let is_exact = number(1).meets(Kinds::INT);
            when(is_exact, number(0)) | when(number(1).meets(Kinds::FLOAT | Kinds::RATIONAL), Kinds::FLOAT)
        }
        _ => return None,
    })
}

/// Unit counts as the int 0.
fn as_number(kinds: Kinds) -> Kinds {
    kinds & Kinds::NUMBER | if kinds.meets(Kinds::UNIT) { Kinds::INT } else { Kinds::NONE }
}
