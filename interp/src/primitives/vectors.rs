//! Primitives on vectors, and on the stores that wrap them.

use std::sync::Arc;

use parking_lot::MutexGuard;

use super::args::unconverted;
use super::lists::no_such_item;
use super::{Args, Primitive};
use crate::error::Result;
use crate::machine::Machine;
use crate::value::{Items, Value};

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "vec_new" => |_, _| Ok(Value::Vec(Arc::default())),
        "vec_push" => |_, args| {
            let item = args.take(1);
            items(args).push(item);
            Ok(Value::Unit)
        },
        "vec_get" => |_, args| Ok(items(args).get(args.int(1) as usize).cloned().unwrap_or_default()),
        "vec_set" => set,
        "vec_len" => |_, args| Ok(items(args).len().into()),
        "vec_to_list" => |_, args| Ok(items(args).to_vec().into()),
        "__store_new" => |_, args| Ok(Value::Store(Arc::new(Items(vec![args[0].clone()])))),
        "__store_cell" => |_, args| {
            let Value::Store(store) = &args[0] else { unconverted() };
            Ok(store[0].clone())
        },
        _ => return None,
    })
}

fn items<'a>(args: &'a Args) -> MutexGuard<'a, Items> {
    let Value::Vec(items) = &args[0] else { unconverted() };
    items.lock()
}

fn set(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let item = args.take(2);
    let mut items = items(args);
    let length = items.len();
    *items.get_mut(args.int(1) as usize).ok_or_else(|| no_such_item("a vec", length, &args[1]))? = item;
    Ok(Value::Unit)
}
