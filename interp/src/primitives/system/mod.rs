//! Input, output, files, processes, sockets, threads and fibers.

mod environment;
mod fiber_stack;
mod fibers;
mod files;
mod processes;
mod reason;
mod sockets;
mod streams;
mod threads;

use std::borrow::Cow;

pub use streams::flush;

use super::Primitive;
use crate::machine::Machine;
use crate::value::Value;

pub fn find(name: &str) -> Option<Primitive> {
    let areas =
        [streams::find, environment::find, files::find, processes::find, sockets::find, threads::find, fibers::find];
    areas.into_iter().find_map(|find| find(name))
}

/// What these primitives keep for the whole process.
#[derive(Default)]
pub struct State {
    threads: threads::Threads,
    fibers: fibers::Ids,
}

/// Called when the top level has ended, with or without an error.
pub fn finish(machine: &mut Machine) {
    threads::end(machine);
    flush();
}

/// The bytes of a string or a byte buffer.
fn data(value: &Value) -> Cow<'_, [u8]> {
    if let Value::String(text) = value {
        return Cow::Borrowed(text.as_bytes());
    }
    let Value::Bytes(bytes) = value else { super::args::unconverted() };
    Cow::Owned(bytes.lock().clone())
}
