//! Generated programs must do the same on every engine as in the interpreter. See `docs/fuzzing.md`.

#[path = "../support/mod.rs"]
mod support;

mod compare;
mod forms;
mod generate;
mod shrink;
mod tree;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use compare::{Batch, Subject};
use rayon::prelude::*;

/// Starting patc and compiling the library cost as much as dozens of programs.
const PROGRAMS_IN_A_FILE: usize = 200;

#[test]
fn generated_programs_agree() {
    fuzz(0, 300, &subjects("O2"));
}

#[test]
fn generated_programs_agree_with_the_hot_paths_inlined() {
    fuzz(100, 100, &subjects("O2-plain"));
}

/// A program that fails at once tests nothing, and some must fail to test the paths of errors.
#[test]
fn most_generated_programs_run_to_their_end() {
    let run = |seed| compare::reference(&Batch::generate(seed, 30).text()).unwrap().stdout;
    let printed = String::from_utf8((0..10).flat_map(run).collect()).unwrap();
    let [all, failed] = ["program ", ": [Err"].map(|text| printed.matches(text).count());
    assert!(failed > 0 && all > 4 * failed, "{failed} of {all} failed");
}

/// What `make fuzz` runs.
#[test]
#[ignore = "takes minutes"]
fn many_generated_programs_agree() {
    let setting = |name| std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set"));
    let [seed, count] = ["SEED", "PROGRAMS"].map(|name| setting(name).parse::<usize>().expect("a number"));
    fuzz(seed as u64, count, &subjects(&setting("ENGINES")));
}

fn subjects(names: &str) -> Vec<Subject> {
    names.split(',').map(|name| Subject::named(name).unwrap_or_else(|| panic!("no engine is called {name}"))).collect()
}

/// Tries a file for each seed from the first on, until at least `count` programs have agreed.
fn fuzz(first_seed: u64, count: usize, subjects: &[Subject]) {
    let (started, agreed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let seeds = (first_seed..).take_while(|_| started.load(Ordering::Relaxed) < count);
    let batches = seeds.map(|seed| (seed, Batch::generate(seed, PROGRAMS_IN_A_FILE))).inspect(|(_, batch)| {
        started.fetch_add(batch.0.len(), Ordering::Relaxed);
    });
    let found = batches.par_bridge().find_map_any(|(seed, batch)| {
        let text = batch.text();
        let expected = compare::reference(&text).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        let found = subjects.iter().find_map(|subject| Some((subject, subject.failure(&text, &expected)?)));
        if found.is_none() {
            let before = agreed.fetch_add(batch.0.len(), Ordering::Relaxed);
            println!("seed {seed}: {} programs agree", before + batch.0.len());
        }
        found.map(|(subject, failure)| (seed, batch, subject, failure))
    });
    let Some((seed, batch, subject, failure)) = found else { return };
    println!("seed {seed}: {} {failure}\nshrinking...", subject.name);
    keep("generated", &batch.text());
    let (text, failure) = shrink::shrink(batch, subject, failure);
    keep("shrunk", &text);
    panic!("seed {seed}: {} {failure}\n\n{text}", subject.name);
}

fn keep(name: &str, text: &str) {
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}.patlang")), text).unwrap();
}
