//! The command line, the outputs it writes, the cache and debugging.

mod cache;
mod command_line;
mod debugging;
mod outputs;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use support::{Outcome, capture};

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const HELLO: &str = "print(\"hello\")\n";

/// A working folder with a cache of its own.
struct Project(tempfile::TempDir);

impl Project {
    /// Starts with `main.patlang`.
    fn new(main: &str) -> Project {
        let project = Project(support::scratch());
        project.write("main.patlang", main);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The words are split at spaces. The first may be `patc`, or a file here written as `./NAME`.
    fn command(&self, words: &str) -> Command {
        let mut words = words.split(' ');
        let mut command = match words.next().unwrap() {
            "patc" => support::patc(),
            local if local.starts_with("./") => Command::new(self.path(local)),
            tool => Command::new(tool),
        };
        command.args(words).current_dir(self.0.path()).env("PATC_CACHE_DIR", self.path("cache"));
        command
    }

    fn run(&self, words: &str) -> Outcome {
        capture(&mut self.command(words), b"")
    }

    /// What a terminal shows of a line for the shell, in which `$PATC` is patc.
    fn on_terminal(&self, line: &str, no_color: &str) -> String {
        let mut terminal = self.command("script --quiet /dev/null --command");
        terminal.arg(line).env("PATC", env!("CARGO_BIN_EXE_patc")).env("SHELL", "/bin/sh");
        capture(terminal.env("TERM", "xterm").env("NO_COLOR", no_color), b"").printed()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
fn assert_fails(outcome: &Outcome, status: i32, says: &str) {
    assert_eq!(outcome.status, Some(status), "{}", outcome.stderr);
    assert_has(&outcome.stderr, says);
}
