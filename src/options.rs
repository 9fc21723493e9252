//! What to make of a program. The comments on the enums are also the command line's help.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use patc_frontend::{Dialect, IntWidth, Product};
use patc_ir::{OptLevel, Target};

use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Options {
    pub opt_level: OptLevel,
    /// Whether LLVM optimises all of a large program, however long that takes.
    pub optimise_all: bool,
    /// Adds debug information, and the calls to a run-time error.
    pub debug: bool,
    pub backend: BackendKind,
    pub target: Target,
    pub emit: Emit,
    pub int_width: IntWidth,
    pub dialect: Dialect,
    /// Where the libraries that `extern` names are looked for first.
    pub library_dirs: Vec<PathBuf>,
    /// Whether a library's functions keep their inner names, which nothing in the host can clash with.
    pub private_exports: bool,
    pub subsystem: Subsystem,
    pub checks: RuntimeChecks,
    /// Whether compiled units are kept in the user's cache folder, and taken from it.
    pub cache: bool,
    /// The pass after each run of which the IR is written on standard error.
    pub dump_ir: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            opt_level: OptLevel::O2,
            optimise_all: false,
            debug: false,
            backend: BackendKind::Llvm,
            target: Target::Linux,
            emit: Emit::Exe,
            int_width: IntWidth::default(),
            dialect: Dialect::default(),
            library_dirs: Vec::new(),
            private_exports: false,
            subsystem: Subsystem::Console,
            checks: RuntimeChecks::None,
            cache: true,
            dump_ir: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BackendKind {
    /// Machine code through LLVM
    Llvm,
    /// C11, compiled by $CC
    C,
    /// The reference interpreter, which runs programs and writes nothing
    Interp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// A program that runs by itself
    Exe,
    /// A static library of the `export` functions, and its C header
    Staticlib,
    /// A shared library or DLL, and its C header; for wasm32, a library and an ES module that loads it
    Cdylib,
    /// For wasm32, a program and an ES module that runs it
    Js,
    /// An object file, to link with what `patc runtime` writes
    Obj,
    /// Assembly
    Asm,
    /// LLVM's IR, after optimisation
    LlvmIr,
    /// Self-contained C11
    C,
    /// patc's own IR, after optimisation
    Ir,
}

impl Emit {
    pub fn is_library(self) -> bool {
        matches!(self, Emit::Staticlib | Emit::Cdylib)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Subsystem {
    /// The program has a console
    Console,
    /// No console opens
    Windows,
}

/// Which build of the runtime a program is linked with. Each but the first counts live objects and asserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuntimeChecks {
    None,
    Counts,
    /// AddressSanitizer and UndefinedBehaviorSanitizer too.
    Address,
    /// ThreadSanitizer too.
    Thread,
}

impl Options {
    /// Refuses options that contradict each other.
    pub fn validate(&self) -> Result<()> {
        let sanitized = matches!(self.checks, RuntimeChecks::Address | RuntimeChecks::Thread);
        let conflicts = [
            (
                self.backend == BackendKind::Interp && self.target != Target::Linux,
                "the interpreter runs on this machine; leave out `--target` or `--backend interp`",
            ),
            (
                self.backend == BackendKind::C && matches!(self.emit, Emit::Asm | Emit::LlvmIr),
                "`--emit asm` and `--emit llvm-ir` need `--backend llvm`",
            ),
            (
                self.subsystem == Subsystem::Windows && self.target != Target::Windows,
                "`--subsystem windows` needs `--target x86_64-pc-windows-msvc`",
            ),
            (self.emit == Emit::Js && self.target != Target::Wasm32, "`--emit js` needs `--target wasm32`"),
            (self.emit == Emit::Staticlib && self.target == Target::Wasm32, "a library for wasm32 is `--emit cdylib`"),
            (sanitized && self.target != Target::Linux, "`--sanitize` works only when the target is Linux"),
        ];
        match conflicts.into_iter().find(|(holds, _)| *holds) {
            Some((_, message)) => Err(Error::Usage(message.into())),
            None => Ok(()),
        }
    }

    pub(crate) fn for_front_end(&self) -> patc_frontend::Options {
        let product = if self.emit.is_library() { Product::Library } else { Product::Program };
        let marks_statements = self.debug && self.opt_level == OptLevel::O0 && self.backend == BackendKind::Llvm;
        patc_frontend::Options { int_width: self.int_width, dialect: self.dialect.clone(), product, marks_statements }
    }

    pub(crate) fn for_ir(&self) -> patc_ir::Options {
        patc_ir::Options { target: self.target, level: self.opt_level, debug: self.debug }
    }

    /// The source's stem with the extension that the output is due, in the working folder.
    pub fn default_output(&self, source: &Path) -> PathBuf {
        let extension = match (self.emit, self.target) {
            (Emit::Exe, Target::Linux) => "",
            (Emit::Exe, Target::Windows) => "exe",
            (Emit::Exe | Emit::Cdylib, Target::Wasm32) | (Emit::Js, _) => "wasm",
            (Emit::Staticlib, Target::Windows) => "lib",
            (Emit::Staticlib, Target::Linux | Target::Wasm32) => "a",
            (Emit::Cdylib, Target::Windows) => "dll",
            (Emit::Cdylib, Target::Linux) => "so",
            (Emit::Obj, Target::Windows) => "obj",
            (Emit::Obj, Target::Linux | Target::Wasm32) => "o",
            (Emit::Asm, _) => "s",
            (Emit::LlvmIr, _) => "ll",
            (Emit::C, _) => "c",
            (Emit::Ir, _) => "ir",
        };
        let mut path =
            OsString::from(if self.emit.is_library() && self.target == Target::Linux { "./lib" } else { "./" });
        path.push(source.file_stem().unwrap_or("program".as_ref()));
        PathBuf::from(path).with_added_extension(extension)
    }
}
