//! Compile PatLang once, then call its exported functions from Rust.
//!
//! ```
//! use patc::Options;
//! use patc::embed::Artifact;
//!
//! let source = "export fn price(base: f64, count: i64) -> f64 { return base * count }";
//! let artifact = Artifact::from_text("pricing.patlang", source, &Options::default())?;
//! let price = artifact.function::<(f64, i64), f64>("price")?;
//! assert_eq!(price.call((2.5, 4))?, 10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod types;

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use patc_frontend::tree::Program;
pub use types::{Argument, Arguments, Output};

use crate::library::{declaration, declared};
use crate::{BackendKind, Emit, Error, Loaded, Options, Result, Target};

/// A program whose top level has run. `Options::backend` decides whether it is interpreted or native code.
/// Any number of threads may call it at once.
pub struct Artifact {
    program: Arc<Program>,
    engine: Engine,
}

enum Engine {
    Interpreted(patc_interp::Library),
    Native { library: libloading::Library, last_error: unsafe extern "C" fn() -> *const c_char },
}

/// An exported function whose signature has been checked.
pub struct Function<'a, A, R> {
    artifact: &'a Artifact,
    index: usize,
    /// `None` in the interpreter.
    code: Option<unsafe extern "C" fn()>,
    signature: PhantomData<fn(A) -> R>,
}

/// An error in a call: `FILE:LINE:COLUMN: error: MESSAGE`. The artifact stays usable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallError(Box<str>);

impl Artifact {
    pub fn from_file(path: &Path, options: &Options) -> Result<Artifact> {
        Artifact::new(options, |options| crate::load(path, options))
    }

    /// `name` is what errors call the text, and where its includes are looked for from.
    pub fn from_text(name: &str, text: &str, options: &Options) -> Result<Artifact> {
        let read = |path: &Path| if path == Path::new(name) { Ok(text.into()) } else { fs::read(path) };
        Artifact::new(options, |options| crate::load_with(Path::new(name), options, &read))
    }

    fn new(options: &Options, load: impl FnOnce(&Options) -> Result<Loaded>) -> Result<Artifact> {
        if options.target != Target::Linux {
            return Err(Error::Usage("an artifact runs in this process, so its target must be the host".into()));
        }
        let options = &Options { emit: Emit::Cdylib, private_exports: true, ..options.clone() };
        let program = Arc::new(load(options)?.program);
        let engine = match options.backend {
            BackendKind::Interp => {
                Engine::Interpreted(patc_interp::Library::start(program.clone()).map_err(Error::Run)?)
            }
            BackendKind::Llvm | BackendKind::C => start_native(&program, options)?,
        };
        Ok(Artifact { program, engine })
    }

    /// Finds an exported function. `A` is a tuple of its parameters' types, and `R` its result's, or `()`.
    pub fn function<A: Arguments, R: Output>(&self, name: &str) -> Result<Function<'_, A, R>> {
        let exports = &self.program.exports;
        let Some(index) = exports.iter().position(|export| export.name == name) else {
            return Err(Error::Usage(format!("the program exports no function `{name}`")));
        };
        let signature = &exports[index].signature;
        if !signature.params.iter().map(|(_, ty)| ty).eq(A::TYPES) || signature.result != R::TYPE {
            let asked = declared(name, A::TYPES.iter().map(ToString::to_string), R::TYPE);
            return Err(Error::Usage(format!("the program exports `{}`, not `{asked}`", declaration(&exports[index]))));
        }
        let code = match &self.engine {
            Engine::Interpreted(_) => None,
            // SAFETY: it is only called through the type that was just checked.
            Engine::Native { library, .. } => Some(unsafe { symbol(library, &exports[index].symbol()) }?),
        };
        Ok(Function { artifact: self, index, code, signature: PhantomData })
    }
}

fn start_native(program: &Program, options: &Options) -> Result<Engine> {
    let folder = tempfile::Builder::new().prefix("patc-artifact").tempdir()?;
    let path = folder.path().join("artifact.so");
    crate::build(program, options, &path)?;
    // SAFETY: patc has just made the library, and these are the types in `runtime-c/ffi.h`.
    unsafe {
        let library = libloading::Library::new(&path).map_err(|error| Error::System(error.to_string()))?;
        let init: unsafe extern "C" fn() -> i32 = symbol(&library, "pat_library_init")?;
        let last_error: unsafe extern "C" fn() -> *const c_char = symbol(&library, "pat_library_error")?;
        if init() != 0 {
            return Err(Error::Run(CStr::from_ptr(last_error()).to_string_lossy().into_owned()));
        }
        Ok(Engine::Native { library, last_error })
    }
}

unsafe fn symbol<T: Copy>(library: &libloading::Library, name: &str) -> Result<T> {
    unsafe { library.get::<T>(name.as_bytes()) }.map(|found| *found).map_err(|error| Error::Internal(error.to_string()))
}

impl<A: Arguments, R: Output> Function<'_, A, R> {
    #[inline]
    pub fn call(&self, args: A) -> Result<R, CallError> {
        let held = args.hold().ok_or_else(CallError::nul)?;
        let Some(code) = self.code else { return self.interpret(&held) };
        let mut result = MaybeUninit::<R::Raw>::uninit();
        // SAFETY: the signature was checked at the look-up, and a status of 0 says that the result was written.
        unsafe {
            if A::call(&held, code, result.as_mut_ptr().cast()) == 0 {
                return Ok(R::from_raw(result.assume_init()));
            }
        }
        Err(self.last_error())
    }

    #[cold]
    fn last_error(&self) -> CallError {
        let Engine::Native { last_error, .. } = &self.artifact.engine else { unreachable!("only native code has one") };
        // SAFETY: it gives a text that lasts until this thread's next call.
        CallError(unsafe { CStr::from_ptr(last_error()) }.to_string_lossy().into())
    }

    #[inline(never)]
    fn interpret(&self, held: &A::Held) -> Result<R, CallError> {
        let Engine::Interpreted(library) = &self.artifact.engine else { unreachable!("native code has an address") };
        let word = library.call(self.index, &A::words(held)).map_err(|message| CallError(message.into()))?;
        // SAFETY: the word's first bytes are a value of the C type that was checked at the look-up.
        Ok(unsafe { R::from_raw((&raw const word).cast::<R::Raw>().read()) })
    }
}

impl CallError {
    #[cold]
    fn nul() -> CallError {
        CallError("error: a `cstr` argument holds a NUL character".into())
    }
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CallError {}
