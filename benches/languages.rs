//! patc's output beside C, LuaJIT and Node, on each benchmark program at its full size.
//!
//! Each figure is the shortest of several interleaved runs of the whole process.

mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::Parser;
use common::chart::chart;
use common::{Benchmark, Cost, Settings, geometric_mean};
use support::{Engine, capture, scratch};

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    settings: Settings,
    /// Also draw the times in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Arguments { settings, chart: chart_file } = Arguments::parse();
    let benchmarks = settings.benchmarks();

    println!(
        "| Program | patc s | C s | LuaJIT s | Node s | Times C's | Lead over the faster JIT | patc MiB | C MiB | Node MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let (mut against_c, mut leads, mut bars) = (Vec::new(), Vec::new(), Vec::new());
    for benchmark in &benchmarks {
        let Ok(costs) = measure(benchmark, &settings).inspect_err(|fault| eprintln!("{}: {fault}", benchmark.name))
        else {
            continue;
        };
        let (ours, c, node) = (costs[0], costs[1], costs[2]);
        let luajit = costs.get(3).map_or("-".into(), |cost| format!("{:.3}", cost.seconds));
        let faster_jit = costs[2..].iter().map(|cost| cost.seconds).fold(f64::INFINITY, f64::min);
        let (times_c, lead) = (ours.seconds / c.seconds, faster_jit / ours.seconds);
        println!(
            "| {} | {:.3} | {:.3} | {luajit} | {:.3} | {times_c:.2} | {lead:.2} | {:.1} | {:.1} | {:.1} |",
            benchmark.name, ours.seconds, c.seconds, node.seconds, ours.mebibytes, c.mebibytes, node.mebibytes
        );
        against_c.push(times_c);
        leads.push(lead);
        bars.push((benchmark.name.clone(), [0, 3, 2].map(|place| Some(costs.get(place)?.seconds / c.seconds))));
    }
    println!("| Geometric mean | | | | | {:.2} | {:.2} | | | |", geometric_mean(&against_c), geometric_mean(&leads));
    if let Some(file) = chart_file {
        fs::write(file, chart(&bars)).unwrap();
    }
    if leads.len() == benchmarks.len() && !leads.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The costs of patc, C, Node and, where it has the program, LuaJIT.
fn measure(benchmark: &Benchmark, settings: &Settings) -> Result<Vec<Cost>, String> {
    let file = |name| benchmark.folder.join(name);
    let program = benchmark.compile(Engine::O2)?;
    let folder = scratch();
    let native = folder.path().join("main");
    let flags = ["-O2", "-ffp-contract=off", "-lm", "-lgmp", "-o"];
    capture(Command::new("clang-22").arg(file("main.c")).args(flags).arg(&native), b"").printed();

    let mut commands = vec![program.command(), Command::new(native)];
    for (runner, script) in [("node", "main.js"), ("luajit", "main.lua")] {
        if file(script).exists() {
            commands.push(Command::new(runner));
            commands.last_mut().unwrap().arg(file(script));
        }
    }
    settings.least_costs(benchmark, &commands)
}
