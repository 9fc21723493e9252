//! A value that a REPL can replace while running code still borrows an earlier one.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicPtr, Ordering};

use parking_lot::Mutex;

/// Dereferences to the latest version, and keeps them all.
pub struct Versions<T> {
    latest: AtomicPtr<T>,
    all: Mutex<Vec<Arc<T>>>,
}

impl<T> Versions<T> {
    pub fn new(first: Arc<T>) -> Self {
        Self { latest: AtomicPtr::new(Arc::as_ptr(&first).cast_mut()), all: Mutex::new(vec![first]) }
    }

    pub fn add(&self, next: Arc<T>) {
        let address = Arc::as_ptr(&next).cast_mut();
        self.all.lock().push(next);
        self.latest.store(address, Ordering::Release);
    }
}

impl<T> Deref for Versions<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: `all` holds every version for as long as `self` lives, and none is ever changed.
        unsafe { &*self.latest.load(Ordering::Acquire) }
    }
}
