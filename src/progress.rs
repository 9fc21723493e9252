//! One line on a terminal that shows how far a long build has come.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A build that ends sooner shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(500);
const CLEAR_LINE: &str = "\r\x1b[K";

static START: OnceLock<Instant> = OnceLock::new();
static SHOWING: AtomicBool = AtomicBool::new(false);

/// Until this is called, nothing is shown.
pub fn enable() {
    START.get_or_init(Instant::now);
}

pub fn show(status: &str) {
    if START.get().is_some_and(|start| start.elapsed() >= QUIET_TIME) {
        SHOWING.store(true, Ordering::Relaxed);
        _ = io::stderr().write_all(format!("{CLEAR_LINE}{status}").as_bytes());
    }
}

pub fn clear() {
    if SHOWING.swap(false, Ordering::Relaxed) {
        _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
    }
}
