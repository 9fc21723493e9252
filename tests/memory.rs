//! A program that outgrows its memory keeps its output, says why it stops, and ends with status 1.

mod support;

use std::process::Command;

use support::{Engine, Outcome, capture, scratch};

const ONE_HUGE_LIST: &str = "print(list_fill(2000000000, \"x\").length)";
const EVER_MORE_SMALL_LISTS: &str =
    "let mut chain = []\nfor i in list_range(0, 100000000) { chain = [i, chain] }\nprint(chain)";

/// Runs the statements after some output, in an address space of this size.
fn run_within(mebibytes: u32, engine: Engine, statements: &str) -> Outcome {
    let folder = scratch();
    let source = folder.path().join("main.patlang");
    std::fs::write(&source, format!("print(\"before\")\ntry_call(|| {{\n{statements}\n}})\nprint(\"after\")\n"))
        .unwrap();
    let program = engine.compile(&source, &[] as &[&str]).unwrap_or_else(|refusal| panic!("{}", refusal.stderr));
    let command = program.command();
    let mut limited = Command::new("prlimit");
    limited.arg(format!("--as={}", u64::from(mebibytes) << 20)).arg(command.get_program()).args(command.get_args());
    capture(&mut limited, b"")
}

#[track_caller]
fn assert_ran_out(outcome: &Outcome) {
    assert_eq!(outcome.stderr, "error: out of memory\n");
    assert_eq!(outcome.stdout, b"before\n");
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn one_request_is_too_large() {
    for engine in [Engine::Interp, Engine::O0, Engine::O2, Engine::C] {
        assert_ran_out(&run_within(8192, engine, ONE_HUGE_LIST));
    }
}

#[test]
fn one_request_is_too_large_for_wasm32() {
    assert_ran_out(&Engine::Wasm32.run(&format!("print(\"before\")\n{ONE_HUGE_LIST}\n"), &[]));
}

#[test]
fn small_requests_add_up() {
    assert_ran_out(&run_within(200, Engine::O2, EVER_MORE_SMALL_LISTS));
}
