//! Input, output, files, processes, sockets, threads and fibers.

use super::*;
use crate::kinds::Kinds;

pub const SECTIONS: &[Section] = &[Section {
    title: "Input and output",
    rows: &[
        primitive("print", "pat_io_print", &[text("text").optional()], Kinds::UNIT).writes(),
        primitive("argv", "pat_io_arguments", &[], Kinds::LIST),
        // One lock for the shared state of `std/`, which a thread may take several times over.
        primitive("__lock", "pat_thread_lock_std", &[], Kinds::UNIT).writes(),
        primitive("__unlock", "pat_thread_unlock_std", &[], Kinds::UNIT).writes(),
        // A value of the thread's own, unit at first.
        primitive("__thread_state_get", "pat_thread_state_get", &[int("slot")], Kinds::ANY).reads(),
        primitive("__thread_state_set", "pat_thread_state_set", &[int("slot"), any("value").owned()], Kinds::UNIT)
            .writes(),
    ],
}];
