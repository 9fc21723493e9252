//! IR to x86-64 and wasm32 machine code, through LLVM. It spells out instructions and decides nothing about PatLang.

mod body;
mod calls;
mod debug;
mod machine;
mod operations;
mod symbols;

use inkwell::context::Context;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::FileType;
use patc_ir::{Backend, Intrinsic, Module, OptLevel, Options, Target, Unit};

use debug::DebugInfo;
use symbols::Symbols;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Llvm<'a> {
    pub format: Format,
    /// The runtime's `hot.h` as bitcode, to inline. Without it every path is a call.
    pub hot_paths: Option<&'a [u8]>,
    /// Whether the code may be loaded into another program, which slows down its thread-local variables.
    pub is_library: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Object,
    Assembly,
    LlvmIr,
}

/// The version of the LLVM library in use.
pub fn llvm_version() -> (u32, u32, u32) {
    inkwell::support::get_llvm_version()
}

impl Backend for Llvm<'_> {
    fn name(&self) -> &'static str {
        "llvm"
    }

    fn intrinsics(&self, target: Target) -> &'static [Intrinsic] {
        match target {
            Target::Linux | Target::Windows => &Intrinsic::ALL,
            // A checked multiplication would be a slow library call, and Asyncify cannot unwind through a tail call.
            Target::Wasm32 => &[Intrinsic::CheckedAdd, Intrinsic::Rotate, Intrinsic::FloatMath],
        }
    }

    fn emit(&self, module: &Module, unit: &Unit, options: Options) -> std::result::Result<Vec<u8>, String> {
        self.compile(module, unit, options).map_err(|error| error.to_string())
    }
}

impl Llvm<'_> {
    fn compile(&self, module: &Module, unit: &Unit, mut options: Options) -> Result<Vec<u8>> {
        if unit.functions.iter().all(|&function| module.functions[function].cold) {
            options.level = OptLevel::O0;
        }
        let optimising = options.level != OptLevel::O0;
        let machine = machine::for_options(options)?;
        let context = Context::create();
        let hot_paths = self.hot_paths.filter(|_| optimising);
        let symbols = Symbols::new(&context, module, unit, options, hot_paths, self.is_library)?;
        let output = &symbols.output;
        output.set_triple(&machine.get_triple());
        output.set_data_layout(&machine.get_target_data().get_data_layout());

        let debug = options.debug.then(|| DebugInfo::new(&symbols, unit)).transpose()?;
        for &function in &unit.functions {
            body::define(&symbols, debug.as_ref(), function)?;
        }
        if unit.has_globals {
            symbols.define_globals();
        }
        drop(debug);

        output.verify()?;
        if optimising {
            output.run_passes(pipeline(options.level), &machine, pass_options(options.level))?;
            output.verify()?;
        }
        Ok(match self.format {
            Format::Object => machine.write_to_memory_buffer(output, FileType::Object)?.as_slice().to_vec(),
            Format::Assembly => machine.write_to_memory_buffer(output, FileType::Assembly)?.as_slice().to_vec(),
            Format::LlvmIr => output.print_to_string().to_bytes().to_vec(),
        })
    }
}

/// The hot paths go in first, so that the stock pipeline sees each loop whole from its first pass on.
fn pipeline(level: OptLevel) -> &'static str {
    match level {
        OptLevel::O0 | OptLevel::O1 => "globaldce,always-inline,default<O1>",
        OptLevel::O2 => "globaldce,always-inline,default<O3>",
    }
}

fn pass_options(level: OptLevel) -> PassBuilderOptions {
    let options = PassBuilderOptions::create();
    let thorough = level == OptLevel::O2;
    options.set_loop_vectorization(thorough);
    options.set_loop_interleaving(thorough);
    // It pairs the floats that a loop carries, and the shuffles then lengthen every pass by up to a half.
    options.set_loop_slp_vectorization(false);
    options.set_loop_unrolling(thorough);
    options.set_call_graph_profile(false);
    options
}
