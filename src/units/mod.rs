//! Separate compilation: a module's units, compiled in parallel or taken from the cache.

mod effort;
mod key;
mod partition;

use std::cmp::Reverse;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, panic, thread};

pub use effort::keep_to_budget;
use patc_codegen_llvm::{Llvm, llvm_version};
use patc_ir::{Backend, Module, OptLevel, Unit};

use crate::cache::{Cache, Key};
use crate::error::{Error, Result};
use crate::stack::LARGE_STACK;
use crate::{progress, timings};

/// Returns the module's object files, in an order that depends only on the module.
pub fn compile(
    backend: &Llvm,
    module: &Module,
    options: patc_ir::Options,
    cache: Option<&Cache>,
) -> Result<Vec<Vec<u8>>> {
    let start = Instant::now();
    let units = partition::partition(module, options.level != OptLevel::O0);
    let cache = cache.zip(identity(backend));
    let (done, reused) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let compile_unit = |unit: &Unit| {
        let entry = cache.map(|(cache, compiler)| (cache, key::key(compiler, module, unit, options)));
        if let Some(object) = entry.and_then(|(cache, key)| cache.get(key)) {
            reused.fetch_add(1, Ordering::Relaxed);
            return Ok(object);
        }
        let finished = done.load(Ordering::Relaxed) + reused.load(Ordering::Relaxed);
        progress::show(&format!("compiling: {finished} of {} units done", units.len()));
        let object = backend.emit(module, unit, options).map_err(Error::Internal)?;
        entry.inspect(|(cache, key)| cache.put(*key, &object));
        done.fetch_add(1, Ordering::Relaxed);
        Ok(object)
    };
    let objects = largest_first(&units, module, compile_unit);
    let phase = format!("LLVM: {} units compiled, {} from the cache", done.into_inner(), reused.into_inner());
    timings::record(&phase, start.elapsed());
    objects
}

/// Maps the units on every processor. Starting with the largest keeps all of them busy to the end.
fn largest_first(
    units: &[Unit],
    module: &Module,
    work: impl Fn(&Unit) -> Result<Vec<u8>> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let size =
        |unit: &Unit| unit.functions.iter().map(|&function| effort::cost(&module.functions[function])).sum::<usize>();
    let mut queue: Vec<usize> = (0..units.len()).collect();
    queue.sort_by_cached_key(|&index| Reverse(size(&units[index])));
    let next = AtomicUsize::new(0);
    let worker = || {
        let taken = std::iter::from_fn(|| queue.get(next.fetch_add(1, Ordering::Relaxed)));
        taken.map(|&index| (index, work(&units[index]))).collect::<Vec<_>>()
    };
    let others = thread::available_parallelism().map_or(1, usize::from).min(units.len()) - 1;
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(LARGE_STACK).spawn_scoped(scope, worker).ok();
        let threads: Vec<_> = (0..others).map_while(spawn).collect();
        let mut results = worker();
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, object)| object).collect()
}

/// What tells this compiler from another. Hashing all of patc's file would take longer than a small build.
fn identity(backend: &Llvm) -> Option<Key> {
    let patc = fs::metadata("/proc/self/exe").ok()?;
    let file = (patc.len(), patc.mtime(), patc.mtime_nsec());
    let settings = (env!("CARGO_PKG_VERSION"), file, llvm_version(), backend.format, backend.is_library);
    let mut hasher = blake3::Hasher::new();
    hasher.update(format!("{settings:?}").as_bytes()).update(backend.hot_paths.unwrap_or_default());
    Some(hasher.finalize())
}
