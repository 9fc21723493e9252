//! The interpreter, LLVM and C on each benchmark program at its small size, with compiling and running timed apart.
//!
//! All three must first print the expected output. One that does not is logged and left out, and the run then fails.

mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::Duration;

use common::Benchmark;
use criterion::{Criterion, SamplingMode};
use support::{Engine, Outcome, Program};

const BACK_ENDS: [(&str, Engine); 3] = [("interp", Engine::Interp), ("llvm", Engine::O2), ("c", Engine::C)];

fn main() -> ExitCode {
    let second = Duration::from_secs(1);
    let criterion = Criterion::default().sample_size(10).warm_up_time(second / 4).measurement_time(2 * second);
    let mut criterion = criterion.configure_from_args();

    let benchmarks = Benchmark::all("programs", "small");
    let (mut sound, mut faults) = (Vec::new(), Vec::new());
    for benchmark in &benchmarks {
        for (name, engine) in BACK_ENDS {
            let program = benchmark.compile(engine);
            match program.and_then(|program| benchmark.check(&run(benchmark, &program)).map(|()| program)) {
                Ok(program) => sound.push((benchmark, name, engine, program)),
                Err(fault) => {
                    eprintln!("{} on {name}: {fault}", benchmark.name);
                    faults.push(format!("{} on {name}", benchmark.name));
                }
            }
        }
    }

    for (benchmark, name, engine, program) in sound {
        let mut group = criterion.benchmark_group(&benchmark.name);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(format!("compile/{name}"), |timer| timer.iter(|| benchmark.compile(engine).unwrap()));
        group.bench_function(format!("run/{name}"), |timer| timer.iter(|| run(benchmark, &program)));
    }
    criterion.final_summary();

    if faults.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("Not timed, because of a fault: {}", faults.join(", "));
    ExitCode::FAILURE
}

fn run(benchmark: &Benchmark, program: &Program) -> Outcome {
    program.run(&[&benchmark.size], b"")
}
