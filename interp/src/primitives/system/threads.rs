//! Threads, and what `std/` keeps for each.

use std::cell::RefCell;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, ReentrantMutex};
use rustc_hash::FxHashMap;

use super::reason::{Attempt, give};
use super::streams::exit_with_report;
use crate::error::Result;
use crate::machine::{Machine, STACK_SIZE};
use crate::primitives::Primitive;
use crate::value::{Closure, Value};

#[derive(Default)]
pub struct Threads {
    by_handle: Mutex<FxHashMap<i64, Arc<Ending>>>,
    std_lock: ReentrantMutex<()>,
}

#[derive(Default)]
struct Ending {
    result: Mutex<Option<Result<Value>>>,
    happened: Condvar,
}

thread_local! {
    static SLOTS: RefCell<[Value; 8]> = RefCell::default();
}

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__thread_start" => {
            |machine, args| give(start(machine, args.closure(0).clone(), args.list(1).to_vec(), args.bool(2)))
        }
        "__thread_wait" => |machine, args| {
            let ending = threads(machine).by_handle.lock()[&args.int(0)].clone();
            Ok(ending.wait(args.int(1)).into())
        },
        "__thread_join" => |machine, args| {
            let ending = threads(machine).by_handle.lock().remove(&args.int(0));
            ending.and_then(|ending| ending.result.lock().clone()).expect("`std/` joins only threads that have ended")
        },
        "__thread_forget" => |machine, args| {
            threads(machine).by_handle.lock().remove(&args.int(0));
            Ok(Value::Unit)
        },
        "__lock" => |machine, _| {
            std::mem::forget(threads(machine).std_lock.lock());
            Ok(Value::Unit)
        },
        "__unlock" => |machine, _| {
            threads(machine).unlock_std();
            Ok(Value::Unit)
        },
        "__thread_state_get" => |_, args| Ok(SLOTS.with_borrow(|slots| slots[args.int(0) as usize].clone())),
        "__thread_state_set" => |_, args| {
            let (slot, value) = (args.int(0) as usize, args.take(1));
            SLOTS.with_borrow_mut(|slots| slots[slot] = value);
            Ok(Value::Unit)
        },
        _ => return None,
    })
}

fn threads(machine: &Machine) -> &Threads {
    &machine.process.system.threads
}

fn start(machine: &Machine, closure: Arc<Closure>, args: Vec<Value>, keep_error: bool) -> Attempt<i64> {
    let process = machine.process.clone();
    let ending = Arc::new(Ending::default());
    let its_ending = ending.clone();
    thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let mut machine = Machine::new(process);
        let result = machine.call(&closure, args);
        if let (Err(error), false) = (&result, keep_error) {
            exit_with_report(1, &error.report(&machine.process.program));
        }
        end(&machine);
        *its_ending.result.lock() = Some(result);
        its_ending.happened.notify_all();
    })?;
    let handle = Arc::as_ptr(&ending) as i64;
    threads(machine).by_handle.lock().insert(handle, ending);
    Ok(handle)
}

/// Gives up what the calling thread holds. An error may have left it with the lock.
pub fn end(machine: &Machine) {
    super::fibers::drop_unfinished();
    while threads(machine).unlock_std() {}
}

impl Threads {
    /// Gives whether the calling thread held the lock.
    fn unlock_std(&self) -> bool {
        let held = self.std_lock.is_owned_by_current_thread();
        if held {
            // SAFETY: this thread holds the lock, through a guard that `__lock` forgot.
            unsafe { self.std_lock.force_unlock() };
        }
        held
    }
}

impl Ending {
    /// Waits for ever if `ms` is negative.
    fn wait(&self, ms: i64) -> bool {
        let mut result = self.result.lock();
        let limit = ms.try_into().map_or(Duration::MAX, Duration::from_millis);
        self.happened.wait_while_for(&mut result, |result| result.is_none(), limit);
        result.is_some()
    }
}
