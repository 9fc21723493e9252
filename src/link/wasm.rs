//! wasm32: a WASI command, which Binaryen then optimises and, if it has fibers, makes able to unwind.

use std::fs;

use patc_ir::OptLevel;

use super::{Job, LINKED};
use crate::error::{Error, Result};
use crate::tool;

/// The stack in linear memory, which holds only what has its address taken. It lies first, so an overflow traps.
/// It leaves the heap half of the 64 MB beyond which Node 20's WASI can crash; see `launch_wasi.cjs`.
const STACK_SIZE: u32 = 32 << 20;
/// How the import section spells the module that a fiber switch calls.
const ASYNCIFY_IMPORT: &[u8] = b"\x08asyncify";
const START_FILE: &str = "crt1-command.o";
/// What the generated ES module uses, besides the program's own functions.
const LOADER_NEEDS: [&str; 5] =
    ["__wasm_call_ctors", "__stack_pointer", "pat_stack_calls_left", "pat_library_allocate", "pat_library_free"];

pub(super) fn link(job: &Job) -> Result<()> {
    let mut linker = tool::WASM_LINKER.command()?;
    linker.args(["--stack-first", "-z", &format!("stack-size={STACK_SIZE}"), "--fatal-warnings", "-o", LINKED]);
    if !job.options.debug {
        linker.arg("--strip-all");
    }
    let is_library = job.options.emit.is_library();
    if let Some(interface) = job.interface {
        linker.args(LOADER_NEEDS.map(|symbol| format!("--export={symbol}")));
        if is_library {
            linker.arg("--no-entry").args(interface.symbols().iter().map(|(_, inner)| format!("--export={inner}")));
        }
    }
    let runtime = job.runtime.iter().filter(|&&file| !is_library || file != START_FILE);
    job.run(linker.args(&job.objects).args(runtime))?;

    let module = fs::read(job.folder.join(LINKED))?;
    let has_fibers = module.windows(ASYNCIFY_IMPORT.len()).any(|bytes| bytes == ASYNCIFY_IMPORT);
    run_binaryen(job, has_fibers, job.options.opt_level == OptLevel::O2 && !job.options.debug)
}

#[cfg(feature = "wasm-opt")]
fn run_binaryen(job: &Job, has_fibers: bool, optimise: bool) -> Result<()> {
    use wasm_opt::{Feature, OptimizationOptions, Pass};

    let path = job.folder.join(LINKED);
    let run = |phase: &str, options: &mut OptimizationOptions| {
        for feature in [Feature::BulkMemory, Feature::TruncSat, Feature::ReferenceTypes, Feature::Multivalue] {
            options.enable_feature(feature);
        }
        let result = crate::timings::time(phase, || options.debug_info(job.options.debug).run(&path, &path));
        result.map_err(|error| Error::Internal(format!("{phase}: {error:?}")))
    };
    // Asyncify tells the scheduler from the fibers by which functions call its imports, so it comes before inlining.
    if has_fibers {
        let mut options = OptimizationOptions::new_opt_level_0();
        if optimise {
            options = OptimizationOptions::new_opt_level_2();
        }
        options.add_default_passes(false).add_pass(Pass::Asyncify).set_pass_arg("asyncify-ignore-imports", "1");
        run("asyncify", &mut options)?;
    }
    if optimise {
        // LLVM has inlined what is worth it, and a host can only speed up a running function by its next call.
        run("wasm-opt", OptimizationOptions::new_opt_level_2().one_caller_inline_max_size(0))?;
    }
    Ok(())
}

#[cfg(not(feature = "wasm-opt"))]
fn run_binaryen(_: &Job, has_fibers: bool, _optimise: bool) -> Result<()> {
    if has_fibers {
        return Err(Error::System("fibers on wasm32 need a patc that is built with its `wasm-opt` feature".into()));
    }
    Ok(())
}
