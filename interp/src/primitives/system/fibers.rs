//! Fibers: each is a `Machine` of its own on a coroutine's stack.

use std::cell::RefCell;
use std::sync::Arc;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fiber_stack::FiberStack;
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::primitives::Primitive;
use crate::value::{Closure, Value};

/// The ids of the whole process: the last one given out, and those whose fibers have not finished.
#[derive(Default)]
pub struct Ids(Mutex<(i64, FxHashSet<i64>)>);

type Body = Coroutine<Value, Value, Result<Value>, FiberStack>;

struct Fiber {
    progress: Progress,
    deadline: i64,
    /// Set as it starts, and valid until it finishes.
    yielder: *const Yielder<Value, Value>,
}

enum Progress {
    Unstarted(Arc<Closure>),
    Running,
    Suspended(Body),
}

/// A thread's unfinished fibers.
#[derive(Default)]
struct Fibers {
    by_id: FxHashMap<i64, Fiber>,
    /// The innermost is last.
    running: Vec<i64>,
}

thread_local! {
    static FIBERS: RefCell<Fibers> = RefCell::default();
}

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "fiber_new" => |machine, args| Ok(Value::Int(new(machine, args.closure(0).clone()))),
        "fiber_resume" => |machine, args| resume(machine, args.int(0), args.take(1)),
        "fiber_yield" => |_, args| suspend(args.take(0)),
        "fiber_alive" => |machine, args| Ok(is_alive(machine, args.int(0))?.into()),
        "__fiber_deadline" => |_, _| Ok(Value::Int(with_current(|fiber| fiber.deadline).unwrap_or(-1))),
        "__fiber_deadline_set" => |_, args| {
            with_fiber(args.int(0), |fiber| fiber.deadline = args.int(1));
            Ok(Value::Unit)
        },
        _ => return None,
    })
}

pub fn drop_unfinished() {
    FIBERS.take();
}

fn with_fiber<T>(id: i64, action: impl FnOnce(&mut Fiber) -> T) -> Option<T> {
    FIBERS.with_borrow_mut(|fibers| fibers.by_id.get_mut(&id).map(action))
}

fn with_current<T>(action: impl FnOnce(&mut Fiber) -> T) -> Option<T> {
    with_fiber(FIBERS.with_borrow(|fibers| fibers.running.last().copied())?, action)
}

fn new(machine: &Machine, closure: Arc<Closure>) -> i64 {
    let (last, alive) = &mut *machine.process.system.fibers.0.lock();
    *last += 1;
    alive.insert(*last);
    let fiber = Fiber { progress: Progress::Unstarted(closure), deadline: -1, yielder: std::ptr::null() };
    FIBERS.with_borrow_mut(|fibers| fibers.by_id.insert(*last, fiber));
    *last
}

fn is_alive(machine: &Machine, id: i64) -> Result<bool> {
    let (last, alive) = &*machine.process.system.fibers.0.lock();
    if (1..=*last).contains(&id) { Ok(alive.contains(&id)) } else { Err(Error::new(format!("there is no fiber {id}"))) }
}

fn resume(machine: &Machine, id: i64, value: Value) -> Result<Value> {
    let refusal = |why: &str| Err(Error::new(format!("cannot resume fiber {id}: {why}")));
    let mut body = match with_fiber(id, |fiber| std::mem::replace(&mut fiber.progress, Progress::Running)) {
        Some(Progress::Suspended(body)) => body,
        Some(Progress::Unstarted(closure)) => start(machine, id, closure)?,
        Some(Progress::Running) => return refusal("it is running"),
        None if is_alive(machine, id)? => return refusal("another thread made it"),
        None => return refusal("it has finished; check `fiber_alive` first"),
    };
    FIBERS.with_borrow_mut(|fibers| fibers.running.push(id));
    let outcome = body.resume(value);
    FIBERS.with_borrow_mut(|fibers| fibers.running.pop());
    match outcome {
        CoroutineResult::Yield(value) => {
            with_fiber(id, |fiber| fiber.progress = Progress::Suspended(body));
            Ok(value)
        }
        CoroutineResult::Return(result) => {
            FIBERS.with_borrow_mut(|fibers| fibers.by_id.remove(&id));
            machine.process.system.fibers.0.lock().1.remove(&id);
            result
        }
    }
}

fn start(machine: &Machine, id: i64, closure: Arc<Closure>) -> Result<Body> {
    let Some(stack) = FiberStack::new() else {
        with_fiber(id, |fiber| fiber.progress = Progress::Unstarted(closure));
        return Err(Error::new(format!("cannot start fiber {id}: there is no room for its stack")));
    };
    let process = machine.process.clone();
    Ok(Coroutine::with_stack(stack, move |yielder, argument| {
        with_fiber(id, |fiber| fiber.yielder = yielder);
        Machine::new(process).call(&closure, vec![argument])
    }))
}

fn suspend(value: Value) -> Result<Value> {
    let yielder = with_current(|fiber| fiber.yielder);
    let yielder = yielder.ok_or_else(|| Error::new("`fiber_yield` was called outside a fiber"))?;
    // SAFETY: it belongs to the innermost running fiber, on whose stack this call is.
    Ok(unsafe { &*yielder }.suspend(value))
}
