//! Primitives on lists.

use patc_frontend::kinds::Kinds;

use super::values::{position, wrong_kind};
use super::{Args, Primitive, maps};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::value::{Key, List, MAX_LENGTH, Value};

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "list_push" => push,
        "list_set" | "__item_set" => set_item,
        "__item_detach" => detach_item,
        "list_fill" => |_, args| Ok(vec![args[1].clone(); checked_length(args.int(0), "a list")?].into()),
        "list_pop" => pop,
        "__list_extend" => extend,
        "__list_slice" => slice,
        "__list_move" => move_item,
        _ => return None,
    })
}

pub fn checked_length(count: i64, what: &str) -> Result<usize> {
    usize::try_from(count)
        .ok()
        .filter(|&count| count <= MAX_LENGTH)
        .ok_or_else(|| Error::new(format!("cannot make {what} of length {count}: the range is 0 to {MAX_LENGTH}")))
}

pub fn no_such_item(what: &str, length: usize, position: &Value) -> Error {
    Error::new(format!("{what} of length {length} has no item at {}", position.shown()))
}

fn push(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let mut list = match args.take(0) {
        Value::List(list) => list,
        Value::Unit => List::default(),
        other => return Err(wrong_kind(&other, Kinds::LIST, "argument `xs` of `list_push`")),
    };
    list.items_mut().push(args.take(1));
    Ok(Value::List(list))
}

fn set_item(machine: &mut Machine, args: &mut Args) -> Result<Value> {
    match &args[0] {
        Value::List(list) if position(&args[1]) >= list.len() => Err(no_such_item("a list", list.len(), &args[1])),
        Value::List(_) => {
            let mut list = args.take_list(0);
            list.items_mut()[position(&args[1])] = args.take(2);
            Ok(Value::List(list))
        }
        Value::Map(_) => maps::set(machine, args),
        other => Err(wrong_kind(other, Kinds::LIST | Kinds::MAP, "a value whose item is set")),
    }
}

fn detach_item(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let mut container = args.take(0);
    let key = &args[1];
    let detached = match &mut container {
        Value::List(list) => list.unshared().and_then(|items| items.get_mut(position(key))).map(std::mem::take),
        Value::Map(map) => map.unshared().and_then(|pairs| pairs.get_mut(&Key::new(key).ok()?)).map(std::mem::take),
        Value::Vec(items) => items.lock().get_mut(position(key)).map(std::mem::take),
        _ => None,
    };
    drop(detached);
    Ok(container)
}

fn pop(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let mut list = args.take_list(0);
    list.items_mut().pop().ok_or_else(|| Error::new("`list_pop` cannot take an item from an empty list"))?;
    Ok(Value::List(list))
}

fn extend(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let mut list = args.take_list(0);
    list.items_mut().extend_from_slice(&args.list(1)[args.range(2)]);
    Ok(Value::List(list))
}

fn slice(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let (mut list, range) = (args.take_list(0), args.range(1));
    let Some(items) = list.unshared().filter(|items| range.len() > items.capacity() / 4) else {
        return Ok(list[range].to_vec().into());
    };
    items.truncate(range.end);
    items.drain(..range.start);
    Ok(Value::List(list))
}

fn move_item(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let mut list = args.take_list(0);
    let item = list.items_mut().remove(args.int(1) as usize);
    list.items_mut().insert(args.int(2) as usize, item);
    Ok(Value::List(list))
}
