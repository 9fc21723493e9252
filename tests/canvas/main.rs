//! `examples/canvas_host`. These tests need an X server and more, so `make canvas-test` runs them and `make test` does not.

mod desktop;
mod images;
mod ollama;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod window;

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use support::{Engine, capture, patc, repository};

const TOKEN: &str = "a-token-for-the-tests";

fn source(name: &str) -> PathBuf {
    repository("examples/canvas_host").join(name)
}

/// Where the executables and screenshots are left.
fn kept(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("canvas");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn build(engine: Engine, flags: &[&str], name: &str) -> PathBuf {
    let mut executable = kept(name.rsplit('/').next().unwrap());
    executable.set_extension(if engine == Engine::Windows { "exe" } else { "" });
    capture(patc().args(engine.flags()).args(flags).arg(source(name)).arg("-o").arg(&executable), b"").printed();
    executable
}

/// Tries until it works. Nothing here depends on how long a step takes, so the limit is only for a failure.
#[track_caller]
fn eventually<T, E: Debug>(wanted: &str, mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        match attempt() {
            Ok(result) => return result,
            Err(last) => assert!(Instant::now() < deadline, "waited in vain for {wanted}: {last:?}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A child that ends with the test, however that ends.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Running {
        Running(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "make canvas-test"]
fn the_tests_in_patlang_pass() {
    capture(patc().args(["test", "--backend", "interp"]).arg(source("tests")), b"").printed();
}
