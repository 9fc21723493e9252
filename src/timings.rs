//! Where a build's time goes, for `--timings`.

use std::fmt::Write;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Each finished phase, once recording has started.
static PHASES: Mutex<Option<Vec<(String, Duration)>>> = Mutex::new(None);

pub fn start_recording() {
    *PHASES.lock().unwrap() = Some(Vec::new());
}

pub fn time<T>(phase: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    record(phase, start.elapsed());
    result
}

/// A phase that comes again keeps its first place in the table, with the sum of its times.
pub fn record(phase: &str, time: Duration) {
    let mut phases = PHASES.lock().unwrap();
    let Some(phases) = phases.as_mut() else { return };
    match phases.iter_mut().find(|(name, _)| name == phase) {
        Some((_, sum)) => *sum += time,
        None => phases.push((phase.to_owned(), time)),
    }
}

/// Ends the recording, if there is one, and gives it as a table.
pub fn report(total: Duration) -> Option<String> {
    let phases = PHASES.lock().unwrap().take()?;
    let mut table = String::new();
    for (phase, time) in phases.iter().chain(&[("total".to_owned(), total)]) {
        writeln!(table, "{:>9.1} ms  {phase}", time.as_secs_f64() * 1e3).unwrap();
    }
    Some(table)
}
