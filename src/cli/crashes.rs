//! Reporting a crash while compiling, as inside LLVM, as the internal error that it is.

use std::sync::OnceLock;
use std::{mem, ptr};

use libc::c_int;

use super::Reporter;
use crate::Error;

const SIGNALS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT];

/// Made beforehand, as a signal handler may not allocate.
static MESSAGE: OnceLock<String> = OnceLock::new();

/// Watches only during `work`, because the C code that an interpreted program calls can crash by itself.
pub fn watch<T>(reporter: Reporter, work: impl FnOnce() -> T) -> T {
    MESSAGE.get_or_init(|| reporter.render_error(&Error::Internal("it crashed, or ran out of memory".into())));
    // SAFETY: all zeros is a valid `sigaction`.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    action.sa_sigaction = report_and_exit as extern "C" fn(c_int) as libc::sighandler_t;
    // The standard library gives each thread a spare stack, so this runs after an overflow too.
    action.sa_flags = libc::SA_ONSTACK;
    let previous = SIGNALS.map(|signal| {
        let mut previous = action;
        // SAFETY: the handler makes only calls that are safe in one.
        unsafe { libc::sigaction(signal, &action, &mut previous) };
        previous
    });
    let result = work();
    for (signal, previous) in SIGNALS.into_iter().zip(previous) {
        // SAFETY: it puts back what was there.
        unsafe { libc::sigaction(signal, &previous, ptr::null_mut()) };
    }
    result
}

extern "C" fn report_and_exit(_signal: c_int) {
    let message = MESSAGE.get().map_or("", String::as_str);
    // SAFETY: both are bare system calls, and the message lives for ever.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(Error::INTERNAL_STATUS.into())
    }
}
