//! From a checked program to an output file.

use std::path::Path;

use patc_frontend::tree::Program;
use patc_ir::Backend;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::runtime::Runtime;

/// Compiles the program as the options say, and writes the result to `output`.
pub fn build(program: &Program, options: &Options, output: &Path) -> Result<()> {
    let runtime = Runtime::select(options, program.threaded)?;
    crate::link::link(&[], &runtime, program, options, output)
}

/// Like [`build`], with a back end of the caller's that emits object files.
pub fn build_with(_: &Program, _: &Options, _: &dyn Backend, _: &Path) -> Result<()> {
    Err(Error::Internal("there is no lowering yet".into()))
}
