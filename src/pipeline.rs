//! From a checked program to an output file.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::mem;
use std::path::Path;
use std::time::Instant;

use patc_codegen_c::CBackend;
use patc_codegen_llvm::{Format, Llvm};
use patc_frontend::tree::Program;
use patc_ir::{Backend, Module, OptLevel, Unit};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::link::link;
use crate::options::{BackendKind, Emit, Options, RuntimeChecks};
use crate::runtime::{self, Runtime};
use crate::stack::with_large_stack;
use crate::{c_compiler, output, progress, timings, units};

/// Compiles the program as the options say, and writes the result to `output`.
pub fn build(program: &Program, options: &Options, output: &Path) -> Result<()> {
    options.validate()?;
    with_large_stack(|| match (options.backend, options.emit) {
        (BackendKind::Interp, _) => Err(Error::Usage("the interpreter writes no file; use `patc run`".into())),
        (BackendKind::C, _) | (_, Emit::C) => build_through_c(program, options, output),
        (BackendKind::Llvm, _) => build_through_llvm(program, options, output),
    })
}

/// Like [`build`], with a back end of the caller's that emits object files.
pub fn build_with(program: &Program, options: &Options, backend: &dyn Backend, output: &Path) -> Result<()> {
    with_large_stack(|| {
        let module = lower(program, options, backend)?;
        finish(emit_whole(backend, &module, options)?, &module, program, options, output)
    })
}

fn build_through_llvm(program: &Program, options: &Options, output: &Path) -> Result<()> {
    let format = match options.emit {
        Emit::Asm => Format::Assembly,
        Emit::LlvmIr => Format::LlvmIr,
        Emit::Exe | Emit::Staticlib | Emit::Cdylib | Emit::Js | Emit::Obj | Emit::C | Emit::Ir => Format::Object,
    };
    let backend = Llvm { format, hot_paths: None, is_library: options.emit.is_library() };
    let mut module = lower(program, options, &backend)?;
    if options.opt_level != OptLevel::O0 && !options.optimise_all {
        units::keep_to_budget(&mut module);
    }
    if options.emit == Emit::Ir {
        return output::write(output, module.to_string().as_bytes(), false);
    }
    let runtime = Runtime::select(options, module.threaded)?;
    let backend = Llvm { hot_paths: runtime.hot_paths, ..backend };
    match options.emit {
        Emit::Exe | Emit::Cdylib | Emit::Js => {}
        // In one object, the program's own names are hidden from the host's linker.
        Emit::Staticlib => return link(&[emit_whole(&backend, &module, options)?], &runtime, program, options, output),
        Emit::Obj | Emit::Asm | Emit::LlvmIr | Emit::C | Emit::Ir => {
            return output::write(output, &emit_whole(&backend, &module, options)?, false);
        }
    }
    let cache = if options.cache { Cache::open()? } else { None };
    let objects = units::compile(&backend, &module, options.for_ir(), cache.as_ref())?;
    // Freeing a large module takes as long as linking it.
    rayon::spawn(move || drop(module));
    link(&objects, &runtime, program, options, output)
}

fn build_through_c(program: &Program, options: &Options, output: &Path) -> Result<()> {
    let backend = CBackend { runtime: runtime::SOURCES };
    let module = lower(program, options, &backend)?;
    if options.emit == Emit::Ir {
        return output::write(output, module.to_string().as_bytes(), false);
    }
    let text = String::from_utf8_lossy(&emit_whole(&backend, &module, options)?).into_owned();
    if options.emit == Emit::C {
        return output::write(output, backend.self_contained(&text, options.target, module.threaded).as_bytes(), false);
    }
    progress::show("running the C compiler");
    let object = timings::time("C compiler", || c_compiler::compile(&text, options, module.threaded))?;
    finish(object, &module, program, options, output)
}

fn lower(program: &Program, options: &Options, backend: &dyn Backend) -> Result<Module> {
    let mut passes = BTreeSet::<&str>::new();
    let intrinsics = backend.intrinsics(options.target);
    let mut verify = patc_ir::verify::after_each_pass(intrinsics, program.catches);
    let mut start = Instant::now();
    let mut observe = |pass: &'static str, module: &Module| {
        timings::record(&format!("IR: {pass}"), mem::replace(&mut start, Instant::now()).elapsed());
        progress::show(&format!("optimising: {pass}"));
        passes.insert(pass);
        if options.dump_ir.as_deref() == Some(pass) {
            progress::clear();
            _ = io::stderr().write_all(format!("; after {pass}\n{module}\n").as_bytes());
        }
        if options.checks != RuntimeChecks::None {
            verify(pass, module);
        }
    };
    let module = patc_ir::compile(program, options.for_ir(), intrinsics, &mut observe);
    match options.dump_ir.as_deref().filter(|pass| !passes.iter().any(|ran| ran == pass)) {
        Some(pass) => {
            Err(Error::Usage(format!("no pass `{pass}` ran; these did: {}", Vec::from_iter(passes).join(", "))))
        }
        None => Ok(module),
    }
}

fn emit_whole(backend: &dyn Backend, module: &Module, options: &Options) -> Result<Vec<u8>> {
    let phase = format!("back end: {}", backend.name());
    timings::time(&phase, || backend.emit(module, &Unit::whole(module), options.for_ir())).map_err(Error::Internal)
}

/// Writes the program's one object file, or the executable made from it.
fn finish(object: Vec<u8>, module: &Module, program: &Program, options: &Options, output: &Path) -> Result<()> {
    if options.emit == Emit::Obj {
        return output::write(output, &object, false);
    }
    link(&[object], &Runtime::select(options, module.threaded)?, program, options, output)
}
