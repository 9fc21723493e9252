//! The C back end, Windows under Wine and wasm32 under Node, each against native LLVM code, at the programs' full size.
//!
//! Each time is the shortest of several interleaved runs, less that of a program that does nothing on the same engine.

mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use clap::Parser;
use common::{Benchmark, Settings, geometric_mean};
use support::{Engine, Program, scratch};

const ENGINES: [Engine; 4] = [Engine::O2, Engine::C, Engine::Windows, Engine::Wasm32];

fn main() -> ExitCode {
    let settings = Settings::parse();
    let idle = scratch();
    std::fs::write(idle.path().join("main.patlang"), "let nothing = 0").unwrap();
    let start_up = seconds(&Benchmark::silent(idle.path()), &settings).unwrap();

    println!("| Program | Native s | C | Windows | wasm32 |\n|---|--:|--:|--:|--:|");
    let benchmarks = settings.benchmarks();
    let mut rows: Vec<Vec<f64>> = Vec::new();
    for benchmark in &benchmarks {
        match seconds(benchmark, &settings) {
            Ok(times) => {
                let net: Vec<f64> = times.iter().zip(&start_up).map(|(time, start_up)| time - start_up).collect();
                let ratios: Vec<f64> = net[1..].iter().map(|time| time / net[0]).collect();
                println!("| {} | {:.3} |{}", benchmark.name, net[0], cells(ratios.iter().copied()));
                rows.push(ratios);
            }
            Err(fault) => eprintln!("{}: {fault}", benchmark.name),
        }
    }
    let column = |index| geometric_mean(&Vec::from_iter(rows.iter().map(|row: &Vec<f64>| row[index])));
    println!("| Geometric mean | |{}", cells((0..ENGINES.len() - 1).map(column)));
    if rows.len() == benchmarks.len() && !rows.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn seconds(benchmark: &Benchmark, settings: &Settings) -> Result<Vec<f64>, String> {
    let programs = ENGINES.into_iter().map(|engine| benchmark.compile(engine)).collect::<Result<Vec<_>, _>>()?;
    let costs = settings.least_costs(benchmark, &Vec::from_iter(programs.iter().map(Program::command)))?;
    Ok(costs.iter().map(|cost| cost.seconds).collect())
}

fn cells(ratios: impl Iterator<Item = f64>) -> String {
    ratios.map(|ratio| format!(" {ratio:.2} |")).collect()
}
