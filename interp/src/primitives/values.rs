//! Primitives on values of any kind.

use patc_frontend::kinds::Kinds;

use super::{Primitive, maps, numbers};
use crate::error::{Error, Result};
use crate::value::{Text, Value};

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__truthy" => |_, args| Ok(args[0].is_truthy().into()),
        "__not" => |_, args| Ok((!args[0].is_truthy()).into()),
        "__equal" => |_, args| Ok((args[0] == args[1]).into()),
        "__text" => |_, args| Ok(args.take(0).into_text().into()),
        "__is" => |_, args| Ok(kinds(args.int(1)).has(args[0].kind()).into()),
        "__expect" => |_, args| match kinds(args.int(1)) {
            kinds if kinds.has(args[0].kind()) => Ok(args.take(0)),
            kinds => Err(wrong_kind(&args[0], kinds, args.str(2))),
        },
        "__shown" => |_, args| Ok(args[0].shown().into()),
        "inspect" => |_, args| Ok(args[0].inspect().into()),
        "fail" => |_, args| Err(Error::new(args.str(0))),
        "type_of" => |_, args| Ok(args[0].kind().type_name().into()),
        "len" => |_, args| Ok(length(&args[0]).into()),
        "list_get" => |_, args| item(&args[0], &args[1]),
        _ => return None,
    })
}

fn kinds(bits: i64) -> Kinds {
    Kinds::from_bits(bits as u32)
}

/// The `pos` conversion. No position is one that nothing reaches.
pub fn position(value: &Value) -> usize {
    numbers::position(value) as usize
}

fn length(value: &Value) -> usize {
    match value {
        Value::List(list) => list.len(),
        Value::String(text) => text.length(),
        Value::Map(map) => map.len(),
        Value::Vec(items) => items.lock().len(),
        Value::Bytes(bytes) => bytes.lock().len(),
        _ => 0,
    }
}

fn item(value: &Value, key: &Value) -> Result<Value> {
    let item = match value {
        Value::List(list) => list.get(position(key)).cloned(),
        Value::String(text) => Some(text.char_at(position(key)).map_or_else(Text::default, Text::from).into()),
        Value::Map(map) => return maps::get(map, key),
        Value::Vec(items) => items.lock().get(position(key)).cloned(),
        Value::Bytes(bytes) => bytes.lock().get(position(key)).map(|&byte| Value::Int(byte.into())),
        _ => None,
    };
    Ok(item.unwrap_or_default())
}

/// Wider sets come before those that they include.
const PHRASES: &[(Kinds, &str)] = &[
    (Kinds::NUMBER, "a number"),
    (Kinds::REAL, "a real number"),
    (Kinds::EXACT, "an exact number"),
    (Kinds::INTEGER, "an integer"),
    (Kinds::INT, "an int"),
    (Kinds::BIGINT, "a bigint"),
    (Kinds::RATIONAL, "a rational"),
    (Kinds::FLOAT, "a float"),
    (Kinds::COMPLEX, "a complex number"),
    (Kinds::MODINT, "a modint"),
    (Kinds::INTERVAL, "an interval"),
    (Kinds::BOOL, "a bool"),
    (Kinds::STRING, "a string"),
    (Kinds::LIST, "a list"),
    (Kinds::MAP, "a map"),
    (Kinds::CLOSURE, "a closure"),
    (Kinds::VEC, "a vec"),
    (Kinds::BUILDER, "a string_builder"),
    (Kinds::BYTES, "a byte buffer"),
    (Kinds::STORE, "a rule_store"),
    (Kinds::UNIT, "unit"),
];

pub fn wrong_kind(value: &Value, wanted: Kinds, place: &str) -> Error {
    let mut unnamed = wanted;
    let mut phrases = Vec::new();
    for &(kinds, phrase) in PHRASES {
        if kinds.within(unnamed) {
            unnamed = unnamed - kinds;
            phrases.push(phrase);
        }
    }
    let is_text_for_number = matches!(value, Value::String(_)) && wanted.meets(Kinds::INT);
    let repair = if is_text_for_number { "; convert it with `to_num`" } else { "" };
    Error::new(format!("{place} must be {}, not {}{repair}", phrases.join(" or "), value.shown()))
}
