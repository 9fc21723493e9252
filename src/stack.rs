//! Threads with room to walk a tree recursively. Only the pages that a walk touches cost memory.

use std::{panic, thread};

pub const LARGE_STACK: usize = 1 << 30;

/// Runs `work` on a thread with a very large stack, and waits for it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const NAME: &str = "patc-compiler";
    if thread::current().name() == Some(NAME) {
        return work();
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(NAME.into()).stack_size(LARGE_STACK);
        let worker = builder.spawn_scoped(scope, work).expect("the system has no room for the compiler's stack");
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
