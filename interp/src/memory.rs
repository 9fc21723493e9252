//! Running out of memory, which ends a program as it does in compiled code. No program can catch it.

use std::alloc::{GlobalAlloc, Layout};
use std::io::{self, Write};

use crate::primitives::system;
use crate::value::MAX_LENGTH;

/// Wraps an executable's allocator, so that when memory runs out it says so and keeps its output.
pub struct Allocator<A>(pub A);

// SAFETY: every call goes to the inner allocator unchanged.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Allocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { self.0.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(memory, layout) }
    }
}

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { stop(format_args!("out of memory")) } else { memory }
}

/// Stops the program before text grows past `MAX_LENGTH`.
#[inline]
pub fn check_text_size(size: usize) {
    if size > MAX_LENGTH {
        stop(format_args!("a string cannot be longer than {MAX_LENGTH} bytes"));
    }
}

/// Allocates nothing.
#[cold]
fn stop(message: std::fmt::Arguments) -> ! {
    system::flush();
    _ = writeln!(io::stderr(), "error: {message}");
    std::process::exit(1)
}
