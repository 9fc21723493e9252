//! Running a command to its end, with a time limit.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::Command;
use std::time::Duration;

use wait_timeout::ChildExt;

/// Only a hang takes this long.
const LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone, Debug)]
pub struct Outcome {
    /// `None` if a signal or the time limit ended it.
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    /// Its standard output. Panics unless it succeeded.
    #[track_caller]
    pub fn printed(&self) -> String {
        let stdout = String::from_utf8_lossy(&self.stdout);
        assert_eq!(self.status, Some(0), "stdout:\n{stdout}\nstderr:\n{}", self.stderr);
        stdout.into_owned()
    }

    pub fn first_error_line(&self) -> &str {
        self.stderr.lines().next().unwrap_or_default()
    }
}

/// The streams are files, because a pipe stays open as long as any process that Wine starts on the side.
pub fn capture(command: &mut Command, input: &[u8]) -> Outcome {
    let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    command.stdin(stdin).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let status = child.wait_timeout(LIMIT).unwrap().unwrap_or_else(|| {
        child.kill().unwrap();
        child.wait().unwrap()
    });
    let stderr = String::from_utf8_lossy(&contents(stderr)).into_owned();
    Outcome { status: status.code(), stdout: contents(stdout), stderr }
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    file.read_to_end(&mut bytes).unwrap();
    bytes
}
