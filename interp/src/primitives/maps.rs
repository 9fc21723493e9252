//! Primitives on maps.

use super::args::unconverted;
use super::{Args, Primitive};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::value::{Key, Map, Value};

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__map_empty" => |_, _| Ok(Value::Map(Map::default())),
        "__map_get_or" => |_, args| Ok(map(args).get(&key(&args[1])?).unwrap_or(&args[2]).clone()),
        "map_has" => |_, args| Ok(map(args).get(&key(&args[1])?).is_some().into()),
        "map_set" => set,
        "map_remove" => remove,
        "map_keys" => |_, args| Ok(map(args).in_order().map(|(key, _)| key.value().clone()).collect()),
        "map_values" => |_, args| Ok(map(args).in_order().map(|(_, value)| value.clone()).collect()),
        _ => return None,
    })
}

fn map<'a>(args: &'a Args) -> &'a Map {
    let Value::Map(map) = &args[0] else { unconverted() };
    map
}

fn key(value: &Value) -> Result<Key> {
    Key::new(value).map_err(|part| {
        Error::new(format!(
            "a map's key must be a bool, an exact number, a string or a list of them, not {}",
            part.shown()
        ))
    })
}

pub fn get(map: &Map, wanted: &Value) -> Result<Value> {
    map.get(&key(wanted)?).cloned().ok_or_else(|| {
        Error::new(format!(
            "the map lacks {} as a key; test with `map_has`, or give `map_get` a default",
            wanted.shown()
        ))
    })
}

pub fn set(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let Value::Map(mut map) = args.take(0) else { unconverted() };
    let key = key(&args[1])?;
    map.pairs_mut().set(key, args.take(2));
    Ok(Value::Map(map))
}

fn remove(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let Value::Map(mut map) = args.take(0) else { unconverted() };
    let key = key(&args[1])?;
    if map.get(&key).is_some() {
        map.pairs_mut().remove(&key);
    }
    Ok(Value::Map(map))
}
