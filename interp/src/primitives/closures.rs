//! Primitives on closures.

use super::Primitive;
use crate::machine::has_rest;
use crate::value::Value;

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__call" => |machine, args| {
            let arguments = args.take_list(1).into_items();
            machine.call(args.closure(0), arguments)
        },
        "__arity" => |machine, args| {
            let function = &machine.process.program.functions[args.closure(0).function];
            Ok(Value::Int(if has_rest(function) { -1 } else { function.param_count.into() }))
        },
        "try_call" => |machine, args| match machine.call(args.closure(0), Vec::new()) {
            Ok(value) => Ok(vec!["Ok".into(), value].into()),
            Err(error) => Ok(vec!["Err".into(), error.message().into()].into()),
        },
        _ => return None,
    })
}
