//! A fiber's stack. corosensei's own takes two of the 65,530 mappings that a process may have, and neighbours of this
//! kind merge into one.

use std::ffi::c_void;

use corosensei::stack::{Stack, StackPointer};

use crate::machine::STACK_SIZE;

const GUARD_SIZE: usize = 4096;
const MAPPED_SIZE: usize = GUARD_SIZE + STACK_SIZE;
/// Known from Linux 6.13 on.
const MADV_GUARD_INSTALL: i32 = 102;

pub struct FiberStack(*mut c_void);

impl FiberStack {
    pub fn new() -> Option<FiberStack> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
        // SAFETY: the mapping is new, and the later calls touch only it.
        unsafe {
            let start = libc::mmap(std::ptr::null_mut(), MAPPED_SIZE, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
            let stack = (start != libc::MAP_FAILED).then(|| FiberStack(start))?;
            libc::madvise(start, MAPPED_SIZE, libc::MADV_NOHUGEPAGE);
            let guarded = libc::madvise(start, GUARD_SIZE, MADV_GUARD_INSTALL) == 0
                || libc::mprotect(start, GUARD_SIZE, libc::PROT_NONE) == 0;
            guarded.then_some(stack)
        }
    }
}

impl Drop for FiberStack {
    fn drop(&mut self) {
        // SAFETY: the coroutine that owned it has ended.
        unsafe { libc::munmap(self.0, MAPPED_SIZE) };
    }
}

// SAFETY: the range is aligned to pages, and starts with a guard page.
unsafe impl Stack for FiberStack {
    fn base(&self) -> StackPointer {
        self.limit().saturating_add(MAPPED_SIZE)
    }

    fn limit(&self) -> StackPointer {
        StackPointer::new(self.0 as usize).expect("nothing is mapped at address 0")
    }
}
