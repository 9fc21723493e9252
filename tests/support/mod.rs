//! Running programs through the `patc` command line, on any engine. Shared by the test binaries and the benchmarks.

// Each binary uses its own part of this.
#![allow(dead_code, unused_imports)]

mod engine;
mod process;

pub use engine::{Engine, Program, wine};
pub use process::{Outcome, capture};

use std::path::{Path, PathBuf};
use std::process::Command;

/// The `patc` under test: this build's, unless `PATC_UNDER_TEST` gives the full path of another.
pub fn patc() -> Command {
    Command::new(std::env::var_os("PATC_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_patc").into()))
}

/// A path in the repository.
pub fn repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder, removed when it is dropped.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().expect("a scratch folder")
}

/// Says where `actual` first departs from `expected`, if it does.
pub fn first_difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    let lines = |text: &[u8]| -> Vec<String> {
        let shown = text.split(|&byte| byte == b'\n').map(|line| format!("\"{}\"", line.escape_ascii()));
        shown.chain(["the end of the output".to_owned()]).collect()
    };
    let (index, (want, got)) = lines(expected).into_iter().zip(lines(actual)).enumerate().find(|(_, (a, b))| a != b)?;
    Some(format!("line {}: expected {want}, got {got}", index + 1))
}
