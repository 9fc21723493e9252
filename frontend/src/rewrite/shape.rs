//! What is evident of an expression at a glance. Each answer takes constant time.

use crate::builtins::Effect;
use crate::kinds::Kinds;
use crate::tree::{Constant, Expr, Local};

/// How many nodes a glance takes in.
const GLANCE: u32 = 48;

/// No operand assigns a variable of the program, so an atom means the same anywhere in its statement.
pub fn is_atom(expr: &Expr) -> bool {
    matches!(expr, Expr::Constant(_) | Expr::Read { .. })
}

pub fn as_local(expr: &Expr) -> Option<Local> {
    if let Expr::Read { local, .. } = expr { Some(*local) } else { None }
}

pub fn as_string(expr: &Expr) -> Option<&str> {
    if let Expr::Constant(Constant::String(text)) = expr { Some(text) } else { None }
}

pub fn as_int(expr: &Expr) -> Option<i64> {
    if let Expr::Constant(Constant::Int(value)) = expr { Some(*value) } else { None }
}

/// A primitive's name and arguments.
pub fn as_primitive(expr: &Expr) -> Option<(&'static str, &[Expr])> {
    if let Expr::Primitive { builtin, args, .. } = expr { Some((builtin.row().name, args)) } else { None }
}

pub fn is_primitive(expr: &Expr, name: &str) -> bool {
    as_primitive(expr).is_some_and(|(found, _)| found == name)
}

fn is_conversion(expr: &Expr) -> bool {
    matches!(as_primitive(expr), Some(("__expect" | "__index", _)))
}

/// What is under the check of a holder or a key.
pub fn unconverted(expr: &Expr) -> &Expr {
    as_primitive(expr).filter(|_| is_conversion(expr)).map_or(expr, |(_, args)| &args[0])
}

pub fn unconverted_mut(expr: &mut Expr) -> &mut Expr {
    match (is_conversion(expr), expr) {
        (true, Expr::Primitive { args, .. }) => &mut args[0],
        (_, expr) => expr,
    }
}

/// Takes the arguments out of a primitive or a call.
pub fn into_args(expr: Expr) -> Vec<Expr> {
    if let Expr::Primitive { args, .. } | Expr::Call { args, .. } = expr { args } else { Vec::new() }
}

/// Every kind that it may give.
pub fn kinds(expr: &Expr) -> Kinds {
    kinds_within(expr, &mut { GLANCE })
}

fn kinds_within(expr: &Expr, budget: &mut u32) -> Kinds {
    if *budget == 0 {
        return Kinds::ANY;
    }
    *budget -= 1;
    match expr {
        Expr::Constant(Constant::Unit) => Kinds::UNIT,
        Expr::Constant(Constant::Bool(_)) => Kinds::BOOL,
        Expr::Constant(Constant::Int(_)) => Kinds::INT,
        Expr::Constant(Constant::Float(_)) => Kinds::FLOAT,
        Expr::Constant(Constant::String(_)) => Kinds::STRING,
        Expr::List(_) => Kinds::LIST,
        Expr::Closure { .. } => Kinds::CLOSURE,
        Expr::Primitive { builtin, args, .. } => match (builtin.row().name, args.as_slice()) {
            ("__expect", [_, Expr::Constant(Constant::Int(bits)), _]) => Kinds::from_bits(*bits as u32),
            ("__fit", [value, _]) => kinds_within(value, budget),
            ("__add", [left, right]) if [right, left].iter().any(|x| kinds_within(x, budget) == Kinds::STRING) => {
                Kinds::STRING
            }
            _ => builtin.row().result,
        },
        Expr::Choose(parts) => kinds_within(&parts[1], budget) | kinds_within(&parts[2], budget),
        Expr::Sequence(_, value) => kinds_within(value, budget),
        Expr::Read { .. } | Expr::Call { .. } | Expr::CallClosure { .. } | Expr::CallExtern { .. } => Kinds::ANY,
    }
}

/// Whether it evidently does nothing that can be seen, other than fail.
pub fn is_quiet(expr: &Expr) -> bool {
    quiet_within(expr, &mut { GLANCE })
}

fn quiet_within(expr: &Expr, budget: &mut u32) -> bool {
    if *budget == 0 {
        return false;
    }
    *budget -= 1;
    let operands: &[Expr] = match expr {
        Expr::Constant(_) | Expr::Read { .. } | Expr::Closure { .. } => &[],
        Expr::List(items) => items,
        Expr::Primitive { builtin, args, .. } if builtin.row().effect <= Effect::Reads => args,
        Expr::Choose(parts) => &**parts,
        Expr::Primitive { .. }
        | Expr::Call { .. }
        | Expr::CallClosure { .. }
        | Expr::CallExtern { .. }
        | Expr::Sequence(..) => return false,
    };
    operands.iter().all(|operand| quiet_within(operand, budget))
}
