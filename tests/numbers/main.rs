//! Properties of numbers: each engine against Rust's bigints, rationals and floats, and the runtime against the
//! interpreter. `PATC_NUMBER_SEEDS=N` tries N sets of questions instead of one.

mod generator;
mod questions;
#[path = "../support/mod.rs"]
mod support;

use std::sync::LazyLock;

use questions::Questions;
use support::{Engine, first_difference, repository};

static FIRST_QUESTIONS: LazyLock<Questions> = LazyLock::new(|| Questions::generate(0));

fn answers_as_rust_does(engine: Engine) {
    let calculator = engine
        .compile(&repository("tests/numbers/calculator.patlang"), &[] as &[&str])
        .unwrap_or_else(|refusal| panic!("{}", refusal.stderr));
    let examine = |Questions(questions): &Questions| {
        let input: String = questions.iter().flat_map(|(question, _)| [question, "\n"]).collect();
        let printed = calculator.run(&[] as &[&str], input.as_bytes()).printed();
        for ((question, expected), answer) in questions.iter().zip(printed.lines()) {
            assert_eq!(answer, expected, "{question}");
        }
        assert_eq!(printed.lines().count(), questions.len());
    };
    examine(&FIRST_QUESTIONS);
    for seed in 1..std::env::var("PATC_NUMBER_SEEDS").map_or(1, |count| count.parse().unwrap()) {
        examine(&Questions::generate(seed));
    }
}

#[test]
fn interpreter_answers_as_rust_does() {
    answers_as_rust_does(Engine::Interp);
}

#[test]
fn checked_runtime_answers_as_rust_does() {
    answers_as_rust_does(Engine::Checked);
}

#[test]
fn c_answers_as_rust_does() {
    answers_as_rust_does(Engine::C);
}

/// The only target that takes the portable limb loops.
#[test]
fn wasm32_answers_as_rust_does() {
    answers_as_rust_does(Engine::Wasm32);
}

#[test]
fn windows_answers_as_rust_does() {
    answers_as_rust_does(Engine::Windows);
}

#[test]
fn every_pair_of_kinds_gives_the_interpreters_result_or_message() {
    let run = |engine: Engine| engine.run(include_str!("tower.patlang"), &[]).printed();
    let expected = run(Engine::Interp);
    for engine in [Engine::Checked, Engine::Wasm32, Engine::Windows] {
        assert_eq!(first_difference(expected.as_bytes(), run(engine).as_bytes()), None, "{}", engine.name());
    }
}
