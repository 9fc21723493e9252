//! Primitives on objects, their remembered methods, and the private state of `std/`.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Args, Primitive};
use crate::error::Result;
use crate::machine::Machine;
use crate::value::{Text, Value};

type Named<T> = FxHashMap<Text, T>;

#[derive(Default)]
pub struct State {
    /// A field is `None` from when it is detached until it is set.
    fields: Mutex<Named<Named<Option<Value>>>>,
    /// By the name of the type, then that of the method.
    methods: Mutex<Named<Named<Value>>>,
    library: Mutex<Named<Value>>,
}

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "get" => |machine, args| match field(machine, &args[0], args.str(1)) {
            None if args.str(1) == "to_s" => Ok(args.take(0).into_text().into()),
            found => Ok(found.unwrap_or_default()),
        },
        "__field_set" => set,
        "__field_detach" => detach,
        "object_delete" => |machine, args| {
            state(machine).fields.lock().remove(args.str(0));
            Ok(Value::Unit)
        },
        "__method_cached" => |machine, args| Ok(remembered(machine, args).unwrap_or_default()),
        "__method_remember" => remember,
        "__methods_forget" => |machine, _| {
            *state(machine).methods.lock() = Named::default();
            Ok(Value::Unit)
        },
        "__state_get" => {
            |machine, args| Ok(state(machine).library.lock().get(args.str(0)).cloned().unwrap_or_default())
        }
        "__state_take" => |machine, args| Ok(state(machine).library.lock().remove(args.str(0)).unwrap_or_default()),
        "__state_set" => |machine, args| {
            state(machine).library.lock().insert(args.text(0).clone(), args.take(1));
            Ok(Value::Unit)
        },
        _ => return None,
    })
}

fn state(machine: &Machine) -> &State {
    &machine.process.objects
}

fn field(machine: &Machine, object: &Value, key: &str) -> Option<Value> {
    let Value::String(object) = object else { return None };
    loop {
        let value = state(machine).fields.lock().get(object)?.get(key)?.clone();
        if value.is_some() || !machine.process.program.threaded {
            return value;
        }
        // Another thread has detached the field, and is about to set it.
        std::thread::yield_now();
    }
}

fn set(machine: &mut Machine, args: &mut Args) -> Result<Value> {
    let value = Some(args.take(2));
    let mut objects = state(machine).fields.lock();
    match objects.get_mut(args.str(0)).and_then(|fields| fields.get_mut(args.str(1))) {
        Some(field) => *field = value,
        None => drop(objects.entry(args.text(0).clone()).or_default().insert(args.text(1).clone(), value)),
    }
    Ok(Value::Unit)
}

fn detach(machine: &mut Machine, args: &mut Args) -> Result<Value> {
    if let Value::String(object) = &args[0]
        && let Some(fields) = state(machine).fields.lock().get_mut(object)
        && let Some(field) = fields.get_mut(args.str(1))
    {
        field.take_if(|value| value.shares_storage_with(&args[2]));
    }
    Ok(Value::Unit)
}

fn remembered(machine: &Machine, args: &Args) -> Option<Value> {
    let Value::String(class) = field(machine, &args[0], "type")? else { return None };
    state(machine).methods.lock().get(&class)?.get(args.str(1)).cloned()
}

fn remember(machine: &mut Machine, args: &mut Args) -> Result<Value> {
    if let Some(Value::String(class)) = field(machine, &args[0], "type") {
        state(machine).methods.lock().entry(class).or_default().insert(args.text(1).clone(), args[2].clone());
    }
    Ok(Value::Unit)
}
