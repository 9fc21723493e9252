//! Primitives on strings and string builders.

use std::sync::Arc;

use parking_lot::MutexGuard;

use super::args::unconverted;
use super::{Args, Primitive, numbers};
use crate::error::Result;
use crate::machine::Machine;
use crate::value::{Text, Value};

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "char_code" => |_, args| Ok(or_minus_one(args.text(0).char_at(args.int(1) as usize).map(|c| c as usize))),
        "substr" => part,
        "chr" => |_, args| Ok(character(&args[0]).map_or_else(Text::default, Text::from).into()),
        "str_find" => |_, args| Ok(or_minus_one(search(args.text(0), args.str(1), args.int(2).max(0) as usize))),
        "byte_length" => |_, args| Ok(args.str(0).len().into()),
        "__byte_at" => |_, args| Ok(or_minus_one(args.str(0).as_bytes().get(args.int(1) as usize).map(|&b| b.into()))),
        "__byte_slice" => |_, args| Ok(args.str(0)[args.range(1)].into()),
        "__byte_find" => |_, args| {
            let from = args.int(2) as usize;
            Ok(or_minus_one(args.str(0)[from..].find(args.str(1)).map(|offset| from + offset)))
        },
        "__split" => |_, args| Ok(args.str(0).split(args.str(1)).map(Value::from).collect()),
        "sb_new" => |_, _| Ok(Value::Builder(Arc::default())),
        "sb_push" => |_, args| {
            args[1].write_text(&mut builder(args));
            Ok(Value::Unit)
        },
        "__builder_push_slice" => |_, args| {
            builder(args).push_str(&args.str(1)[args.range(2)]);
            Ok(Value::Unit)
        },
        "sb_str" => |_, args| Ok(builder(args).as_str().into()),
        _ => return None,
    })
}

fn or_minus_one(found: Option<usize>) -> Value {
    found.map_or(Value::Int(-1), Value::from)
}

fn builder<'a>(args: &'a Args) -> MutexGuard<'a, String> {
    let Value::Builder(builder) = &args[0] else { unconverted() };
    builder.lock()
}

fn part(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let text = args.text(0);
    let [start, count] = [1, 2].map(|index| args.int(index).max(0) as usize);
    Ok(text[text.offset(start)..text.offset(start.saturating_add(count))].into())
}

fn character(code: &Value) -> Option<char> {
    char::from_u32(numbers::try_num(code)?.try_into().ok()?)
}

fn search(text: &Text, part: &str, from: usize) -> Option<usize> {
    let rest = &text[text.offset(from)..];
    let offset = rest.find(part).filter(|_| from <= text.length())?;
    Some(from + rest[..offset].chars().count())
}
