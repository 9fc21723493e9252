//! How long builds take: hello world beside clang's, a large program, and growth with each shape of program.
//!
//! Each figure is the least of several runs of the whole process.

mod shapes;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use support::{capture, repository, scratch};

const PATC: &str = env!("CARGO_BIN_EXE_patc");

#[derive(Parser)]
struct Settings {
    /// The large program, if not the self-hosting compiler
    program: Option<PathBuf>,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// What `cargo bench` passes
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    clock: f64,
    /// User and system time, on all processors.
    processor: f64,
    mebibytes: f64,
}

/// Where commands run, with a cache of its own.
struct Bench<'a> {
    folder: &'a Path,
    runs: u32,
}

fn main() {
    let settings = Settings::parse();
    let folder = scratch();
    let bench = Bench { folder: folder.path(), runs: settings.runs };
    println!("| Command | Clock s | Processor s | MiB |\n|---|--:|--:|--:|");
    hello_world(&bench);
    large_program(&bench, &settings.program.unwrap_or(repository("examples/selfhost/main.patlang")));
    growth(&bench);
}

fn hello_world(bench: &Bench) {
    bench.write("hello.patlang", "print(\"hello\")\n");
    bench.write("hello.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n");
    let many = Bench { runs: bench.runs * 10, ..*bench };
    many.measure(&[PATC, "-O2", "--no-cache", "hello.patlang"]).print("Hello world: patc -O2");
    many.measure(&["clang-22", "-O2", "hello.c", "-o", "hello-c"]).print("Hello world: clang-22 -O2");
    for executable in ["./hello", "./hello-c"] {
        bench.run(&["llvm-strip-22", executable]);
        let size = fs::metadata(bench.folder.join(executable)).unwrap().len();
        many.measure(&[executable]).print(&format!("{executable}, {size} bytes stripped"));
    }
}

fn large_program(bench: &Bench, program: &Path) {
    let program = std::path::absolute(program).unwrap().display().to_string();
    bench.measure(&[PATC, "check", &program]).print("Large program: check");
    for level in ["-O0", "-O2"] {
        bench.measure(&[PATC, level, "--no-cache", &program, "-o", "large"]).print(&format!("Large program: {level}"));
    }
    let build_version = |version| {
        let edited = format!("fn edited() {{ print(\"version {version}\") }}\nedited()\n");
        bench.write("large.patlang", &format!("{edited}include \"{program}\"\n"));
        bench.run(&[PATC, "-O2", "large.patlang"])
    };
    build_version(0);
    (1..=bench.runs).map(build_version).reduce(Cost::least).unwrap().print("Large program: -O2 after an edit");
}

fn growth(bench: &Bench) {
    println!("\n| Shape | Level | 5,000: processor s | MiB | 50,000: processor s | MiB |\n|---|---|--:|--:|--:|--:|");
    for shape in shapes::SHAPES {
        for level in ["-O0", "-O2"] {
            let figures = [5_000, 50_000].map(|count| {
                bench.write("shape.patlang", &shape.source(count));
                let cost = bench.measure(&[PATC, level, "--no-cache", "shape.patlang"]);
                format!("{:.2} | {:.0}", cost.processor, cost.mebibytes)
            });
            println!("| {} | `{level}` | {} |", shape.name, figures.join(" | "));
        }
    }
}

impl Bench<'_> {
    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    fn measure(&self, words: &[&str]) -> Cost {
        (0..self.runs).map(|_| self.run(words)).reduce(Cost::least).unwrap()
    }

    /// Panics unless the command succeeds.
    fn run(&self, words: &[&str]) -> Cost {
        let mut timed = Command::new("time");
        timed.args(["--format", "%U %S %M"]).args(words).current_dir(self.folder).env("PATC_CACHE_DIR", self.folder);
        let start = Instant::now();
        let outcome = capture(&mut timed, b"");
        let clock = start.elapsed().as_secs_f64();
        outcome.printed();
        let figures: Vec<f64> = outcome.stderr.lines().last().unwrap().split(' ').flat_map(str::parse).collect();
        Cost { clock, processor: figures[0] + figures[1], mebibytes: figures[2] / 1024.0 }
    }
}

impl Cost {
    fn least(self, other: Cost) -> Cost {
        Cost {
            clock: self.clock.min(other.clock),
            processor: self.processor.min(other.processor),
            mebibytes: self.mebibytes.min(other.mebibytes),
        }
    }

    fn print(self, name: &str) {
        println!("| {name} | {:.4} | {:.2} | {:.0} |", self.clock, self.processor, self.mebibytes);
    }
}
