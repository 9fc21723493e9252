//! Generated programs must do the same on every engine as in the interpreter. See `docs/fuzzing.md`.

#[path = "../support/mod.rs"]
mod support;

mod compare;
mod forms;
mod generate;
mod shrink;
mod tree;

use std::ops::Range;
use std::path::{Path, PathBuf};

use compare::{Batch, Subject};

#[test]
fn generated_programs_agree() {
    fuzz(0..3, &subjects("O2,c"));
}

/// A program that fails at once tests nothing, and some must fail to test the paths of errors.
#[test]
fn most_generated_programs_run_to_their_end() {
    let batches = (0..12).map(Batch::generate).filter(|batch| batch.catches);
    let printed: String = batches.map(|batch| compare::reference(&batch.text()).unwrap().printed()).collect();
    let [ended, failed] = [": [Ok", ": [Err"].map(|outcome| printed.matches(outcome).count());
    assert!(failed > 0 && ended > 2 * failed, "{ended} ended and {failed} failed");
}

/// What `make fuzz` runs.
#[test]
#[ignore = "takes minutes"]
fn many_generated_programs_agree() {
    let setting = |name| std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set"));
    let [first, count] = ["SEED", "FILES"].map(|name| setting(name).parse::<u64>().expect("a number"));
    fuzz(first..first + count, &subjects(&setting("ENGINES")));
}

fn subjects(names: &str) -> Vec<Subject> {
    names.split(',').map(|name| Subject::named(name).unwrap_or_else(|| panic!("no engine is called {name}"))).collect()
}

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}.patlang"))
}

/// Each seed makes one file of several programs, since compiling costs far more than running.
fn fuzz(seeds: Range<u64>, subjects: &[Subject]) {
    let mut agreed = 0;
    for seed in seeds {
        let batch = Batch::generate(seed);
        let text = batch.text();
        std::fs::write(kept("latest"), &text).unwrap();
        let expected = compare::reference(&text).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        for subject in subjects {
            if let Some(failure) = subject.failure(&text, &expected) {
                println!("seed {seed}: {} {failure}\nshrinking...", subject.name());
                let (text, failure) = shrink::shrink(batch, subject, failure);
                std::fs::write(kept("shrunk"), &text).unwrap();
                panic!("seed {seed}: {} {failure}\n\n{text}", subject.name());
            }
        }
        agreed += batch.programs.len();
        println!("seed {seed}: {agreed} programs agree");
    }
}
