//! The C back end: IR to C11 text, with the few extensions that gcc and clang share.
//!
//! [`Backend::emit`] gives a file that includes the runtime's headers. [`CBackend::self_contained`] pastes the runtime
//! into such a file. Neither runs a compiler.

mod amalgamate;
mod body;
mod expression;
mod needed;
mod spelling;
mod unit;

use patc_ir::{Backend, Intrinsic, Module, Options, Target, Unit};

/// Each file of the runtime: its path under `runtime-c/`, and its text.
pub type RuntimeSources = &'static [(&'static str, &'static str)];

pub struct CBackend {
    pub runtime: RuntimeSources,
}

impl Backend for CBackend {
    fn name(&self) -> &'static str {
        "c"
    }

    fn intrinsics(&self, target: Target) -> &'static [Intrinsic] {
        use Intrinsic::{CheckedAdd, CheckedMultiply, FloatMath, Rotate};
        match target {
            Target::Linux | Target::Windows => &[CheckedAdd, CheckedMultiply, Rotate, FloatMath],
            Target::Wasm32 => &[CheckedAdd, Rotate, FloatMath],
        }
    }

    fn emit(&self, module: &Module, unit: &Unit, options: Options) -> Result<Vec<u8>, String> {
        unit::write(module, unit, options, &self.hot_functions()).map(String::into_bytes)
    }
}

impl CBackend {
    /// The text of a whole program, as [`Backend::emit`] gave it, after all of the runtime for its target.
    pub fn self_contained(&self, program: &str, target: Target, threaded: bool) -> String {
        amalgamate::paste(self.runtime, program, target, threaded)
    }

    /// The functions that `hot.h` defines, which a compiler would inline wherever they are called.
    fn hot_functions(&self) -> Vec<&'static str> {
        let lines = self.runtime.iter().filter(|(path, _)| path.starts_with("hot")).flat_map(|(_, text)| text.lines());
        let heads = lines.filter_map(|line| line.strip_prefix("PAT_HOT ")?.split_once('('));
        heads.filter_map(|(head, _)| head.rsplit([' ', '*']).next()).collect()
    }
}
