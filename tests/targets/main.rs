//! The C back end, `patc compare`, and everything that crosses to another language.

mod c_output;
mod compare;
mod externs;
mod hosts;
mod intrinsics;
mod platforms;
mod rust_host;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use support::{Outcome, capture};

/// Runs a command line, split at its spaces, in `folder`. The word `patc` is the one under test.
fn shell(folder: &Path, line: &str) -> Outcome {
    capture(&mut command(folder, line), b"")
}

fn command(folder: &Path, line: &str) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = match words[0].as_str() {
        "patc" => support::patc(),
        "wine" => support::wine(),
        local if local.starts_with("./") => Command::new(folder.join(local)),
        other => Command::new(other),
    };
    command.args(&words[1..]).current_dir(folder);
    command
}

/// A scratch folder that holds these files.
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = support::scratch();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[track_caller]
fn assert_fails(outcome: &Outcome, status: i32, texts: &[&str]) {
    assert_eq!(outcome.status, Some(status), "{}", outcome.stderr);
    for text in texts {
        assert!(outcome.stderr.contains(text), "{text:?} is not in:\n{}", outcome.stderr);
    }
}
