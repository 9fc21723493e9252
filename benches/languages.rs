//! patc's output beside C, LuaJIT and Node, on each benchmark program at its full size.
//!
//! Each figure is the shortest of several interleaved runs of the whole process.

mod common;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::Parser;
use common::Benchmark;
use support::{Engine, capture, scratch};

#[derive(Parser)]
struct Settings {
    /// The programs to time, if not all
    names: Vec<String>,
    /// O0, O2, c, wasm32 or windows
    #[arg(long, default_value = "O2", value_parser = |name: &str| Engine::named(name).ok_or("no such engine"))]
    engine: Engine,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Time user and system time, which a busy machine disturbs less, and not the clock
    #[arg(long)]
    cpu: bool,
    /// What `cargo bench` passes
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

/// Those of patc, C, Node and, where it has the program, LuaJIT.
type Costs = Vec<Cost>;

fn main() -> ExitCode {
    let settings = Settings::parse();
    let mut benchmarks = Benchmark::all("full");
    benchmarks.retain(|benchmark| settings.names.is_empty() || settings.names.contains(&benchmark.name));

    println!(
        "| Program | patc s | C s | LuaJIT s | Node s | Times C's | Lead over the faster JIT | patc MiB | C MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let (mut against_c, mut leads) = (Vec::new(), Vec::new());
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
            "| {} | {:.3} | {:.3} | {luajit} | {:.3} | {times_c:.2} | {lead:.2} | {:.1} | {:.1} |",
            benchmark.name, ours.seconds, c.seconds, node.seconds, ours.mebibytes, c.mebibytes
        );
        against_c.push(times_c);
        leads.push(lead);
    }
    println!("| Geometric mean | | | | | {:.2} | {:.2} | | |", geometric_mean(&against_c), geometric_mean(&leads));
    if leads.len() == benchmarks.len() && !leads.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(benchmark: &Benchmark, settings: &Settings) -> Result<Costs, String> {
    let file = |name| benchmark.folder.join(name);
    let program = settings.engine.compile(&file("main.patlang"), &["--no-cache"]).map_err(|refusal| refusal.stderr)?;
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
    let round =
        || commands.iter().map(|command| run_once(command, benchmark, settings.cpu)).collect::<Result<Costs, _>>();
    let mut best = round()?;
    for _ in 1..settings.runs {
        best = best
            .into_iter()
            .zip(round()?)
            .map(|(old, new)| if new.seconds < old.seconds { new } else { old })
            .collect();
    }
    Ok(best)
}

fn run_once(command: &Command, benchmark: &Benchmark, cpu: bool) -> Result<Cost, String> {
    let mut timed = Command::new("time");
    timed.args(["--format", "%U %S %M"]).arg(command.get_program()).args(command.get_args()).arg(&benchmark.size);
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let start = Instant::now();
    let outcome = capture(&mut timed, b"");
    let clock = start.elapsed().as_secs_f64();
    benchmark.check(&outcome).map_err(|fault| format!("{}: {fault}", command.get_program().display()))?;
    let figures: Vec<f64> =
        outcome.stderr.lines().last().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
    Ok(Cost { seconds: if cpu { figures[0] + figures[1] } else { clock }, mebibytes: figures[2] / 1024.0 })
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
