//! Timing whole processes.

use std::process::Command;
use std::time::Instant;

use clap::Parser;

use super::Benchmark;
use crate::support::capture;

#[derive(Parser)]
pub struct Settings {
    /// The programs to time, if not all
    names: Vec<String>,
    /// Which set of programs
    #[arg(long, default_value = "programs", value_parser = ["programs", "further"])]
    folder: String,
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
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Settings {
    pub fn benchmarks(&self) -> Vec<Benchmark> {
        let mut benchmarks = Benchmark::all(&self.folder, "full");
        benchmarks.retain(|benchmark| self.names.is_empty() || self.names.contains(&benchmark.name));
        benchmarks
    }

    /// The shortest run of each command. They take turns, so that a busy moment does not fall on one alone.
    pub fn least_costs(&self, benchmark: &Benchmark, commands: &[Command]) -> Result<Vec<Cost>, String> {
        let mut best = vec![Cost { seconds: f64::INFINITY, mebibytes: 0.0 }; commands.len()];
        for _ in 0..self.runs {
            for (best, command) in best.iter_mut().zip(commands) {
                let cost = self.run_once(benchmark, command)?;
                if cost.seconds < best.seconds {
                    *best = cost;
                }
            }
        }
        Ok(best)
    }

    fn run_once(&self, benchmark: &Benchmark, command: &Command) -> Result<Cost, String> {
        let mut timed = Command::new("time");
        timed.args(["--format", "%U %S %M"]).arg(command.get_program()).args(command.get_args()).arg(&benchmark.size);
        timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let start = Instant::now();
        let outcome = capture(&mut timed, b"");
        let clock = start.elapsed().as_secs_f64();
        benchmark.check(&outcome).map_err(|fault| format!("{}: {fault}", command.get_program().display()))?;
        let figures: Vec<f64> =
            outcome.stderr.lines().last().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        Ok(Cost { seconds: if self.cpu { figures[0] + figures[1] } else { clock }, mebibytes: figures[2] / 1024.0 })
    }
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
