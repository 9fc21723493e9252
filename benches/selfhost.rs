//! The compiler in `examples/selfhost` as a benchmark program: at `-O2`, it compiles its own source.

#[path = "../tests/support/mod.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use support::{Engine, Program, capture, repository};

fn compile_itself(compiler: &Program) -> String {
    let mut command = compiler.command();
    command.args(["library.patlang", "main.patlang"]).current_dir(repository("examples/selfhost"));
    capture(&mut command, b"").printed()
}

fn selfhost(criterion: &mut Criterion) {
    let build = |engine: Engine| {
        let built = engine.compile(&repository("examples/selfhost/main.patlang"), &[] as &[&str]);
        built.unwrap_or_else(|refusal| panic!("{}", refusal.stderr))
    };
    let (compiled, interpreted) = (build(Engine::O2), build(Engine::Interp));
    assert!(compile_itself(&compiled) == compile_itself(&interpreted), "the two emit different C");

    let mut group = criterion.benchmark_group("selfhost");
    group.sample_size(10);
    group.bench_function("run/llvm", |timer| timer.iter(|| compile_itself(&compiled)));
    group.bench_function("run/interp", |timer| timer.iter(|| compile_itself(&interpreted)));
}

criterion_group!(benches, selfhost);
criterion_main!(benches);
