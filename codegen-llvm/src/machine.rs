//! The processors that code is made for.

use std::ffi::CStr;
use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;
use inkwell::targets::{self, CodeModel, InitializationConfig, RelocMode, TargetMachine, TargetTriple};
use patc_ir::{OptLevel, Options, Target};

use crate::Result;

/// The first x86-64 level that rounds a float in one instruction. The runtime is compiled for the same.
const X86_BASELINE: &str = "x86-64-v2";

/// Two checks in a row stay two branches, which are never taken. LLVM would combine their flags, at twice the cost.
const SETTINGS: [&CStr; 3] = [c"patc", c"-disable-cgp-select2branch", c"-x86-br-merging-base-cost=-1"];

pub fn for_options(options: Options) -> Result<TargetMachine> {
    static INITIALISE: Once = Once::new();
    INITIALISE.call_once(|| {
        targets::Target::initialize_x86(&InitializationConfig::default());
        targets::Target::initialize_webassembly(&InitializationConfig::default());
        let settings = SETTINGS.map(CStr::as_ptr);
        // SAFETY: the strings are static, and no other thread is in LLVM before this has run.
        unsafe { LLVMParseCommandLineOptions(settings.len() as i32, settings.as_ptr(), c"".as_ptr()) };
    });
    let (triple, processor, relocation) = match options.target {
        Target::Linux | Target::Windows => (options.target.name(), X86_BASELINE, RelocMode::PIC),
        Target::Wasm32 => ("wasm32-unknown-wasi", "generic", RelocMode::Static),
    };
    let level = match options.level {
        OptLevel::O0 => OptimizationLevel::None,
        OptLevel::O1 => OptimizationLevel::Less,
        OptLevel::O2 => OptimizationLevel::Default,
    };
    let triple = TargetTriple::create(triple);
    let target = targets::Target::from_triple(&triple)?;
    let machine = target.create_target_machine(&triple, processor, "", level, relocation, CodeModel::Default);
    Ok(machine.ok_or("LLVM has no code generator for the target")?)
}
