//! What it costs to embed PatLang: compiling, setting up, a prepared call, and a call out to C. Each call stands beside C's.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use criterion::{Criterion, criterion_group, criterion_main};
use libloading::Library;
use patc::embed::Artifact;
use patc::{BackendKind, Options};

const BACK_ENDS: [(&str, BackendKind); 3] =
    [("interp", BackendKind::Interp), ("llvm", BackendKind::Llvm), ("c", BackendKind::C)];
const ORDER: (f64, i64, f64) = (19.99, 120, 0.2);
const EXTERN_CALLS: i32 = 1000;

fn embedding(criterion: &mut Criterion) {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/embedding");
    let folder = tempfile::tempdir().unwrap();
    let baseline = folder.path().join("libbaseline.so");
    let mut gcc = Command::new("gcc");
    gcc.args(["-O2", "-fPIC", "-shared"]).arg(sources.join("baseline.c")).arg("-o").arg(&baseline);
    assert!(gcc.status().unwrap().success());
    // SAFETY: these are the types in baseline.c.
    let baseline = unsafe { Library::new(baseline) }.unwrap();
    let c_price = *unsafe { baseline.get::<extern "C" fn(f64, i64, f64) -> f64>(b"price") }.unwrap();
    let c_mix_many = *unsafe { baseline.get::<extern "C" fn(i32) -> f64>(b"mix_many") }.unwrap();

    let c_call = |(base, count, rate)| c_price(base, count, rate);
    criterion.bench_function("prepared call/C baseline", |timer| timer.iter(|| c_call(black_box(ORDER))));
    criterion
        .bench_function("1000 extern calls/C baseline", |timer| timer.iter(|| c_mix_many(black_box(EXTERN_CALLS))));

    for (name, backend) in BACK_ENDS {
        let options = Options { backend, cache: false, library_dirs: vec![folder.path().into()], ..Options::default() };
        let compile = |file| Artifact::from_file(&sources.join(file), &options).unwrap();
        let (pricing, calls) = (compile("pricing.patlang"), compile("calls.patlang"));
        let look_up = || pricing.function::<(f64, i64, f64), f64>(black_box("price")).unwrap();
        let (price, mix_many) = (look_up(), calls.function::<(i32,), f64>("mix_many").unwrap());
        assert_eq!(price.call(ORDER), Ok(c_call(ORDER)));
        assert_eq!(mix_many.call((EXTERN_CALLS,)), Ok(c_mix_many(EXTERN_CALLS)));

        let mut slow = criterion.benchmark_group("compile");
        slow.sample_size(10).bench_function(name, |timer| timer.iter(|| compile("pricing.patlang")));
        slow.finish();
        criterion.bench_function(&format!("set up a call/{name}"), |timer| timer.iter(look_up));
        criterion.bench_function(&format!("prepared call/{name}"), |timer| {
            timer.iter(|| price.call(black_box(ORDER)).unwrap())
        });
        criterion.bench_function(&format!("1000 extern calls/{name}"), |timer| {
            timer.iter(|| mix_many.call((black_box(EXTERN_CALLS),)).unwrap())
        });
    }
}

criterion_group!(benches, embedding);
criterion_main!(benches);
