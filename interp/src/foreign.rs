//! Calls to C and from it, through libffi.
//!
//! Each argument and result crosses as one 64-bit word. A narrower C type is its low bytes, which come first.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_void};
use std::sync::{Arc, OnceLock, Weak};

use cranelift_entity::PrimaryMap;
use libffi::low::ffi_cif;
use libffi::middle::{Arg, Cif, Closure, CodePtr, Type};
use libloading::Library;
use patc_frontend::tree::{CSignature, CType, Export, Extern, ExternId, Program};

use crate::error::{Error, Result};
use crate::library::with_machine;
use crate::machine::{Machine, Process};
use crate::primitives::foreign::copy_string;
use crate::primitives::system::flush;
use crate::value::Value;
use crate::versions::Versions;

/// The libraries that a declaration without one is looked up in.
const C_LIBRARY: [&str; 2] = ["libc.so.6", "libm.so.6"];

/// What a process has bound, which it does before its top level runs.
#[derive(Default)]
pub struct State(OnceLock<Versions<Bindings>>);

struct Bindings {
    functions: PrimaryMap<ExternId, (Cif, CodePtr)>,
    /// One for each export. Each closure is dropped before the data that it borrows.
    callbacks: Vec<(Closure<'static>, Arc<Callback>)>,
}

// SAFETY: libffi only reads a call interface or closure once it is made.
unsafe impl Send for Bindings {}
unsafe impl Sync for Bindings {}

struct Callback {
    process: Weak<Process>,
    export: Export,
}

thread_local! {
    /// The machine that is waiting on this thread for a C function to return.
    static CALLER: Cell<*mut Machine> = const { Cell::new(std::ptr::null_mut()) };
    /// A callback's error, which waits until then, as C's frames cannot be unwound.
    static WAITING_ERROR: RefCell<Option<Error>> = const { RefCell::new(None) };
}

impl Machine {
    /// Finds each declared function. The error is at the first declaration that cannot be found.
    pub(crate) fn bind_externs(&self, program: &Program) -> Result<()> {
        let bind = |function: &Extern| match find(function) {
            Ok(code) => Ok((interface(&function.signature), code)),
            Err(message) => Err(Error::new(message).through(program.main, function.span)),
        };
        let functions = program.externs.values().map(bind).collect::<Result<_>>()?;
        let callbacks = program.exports.iter().map(|export| {
            let data = Arc::new(Callback { process: Arc::downgrade(&self.process), export: export.clone() });
            // SAFETY: the data stays in place, beside the closure.
            let borrowed = unsafe { &*Arc::as_ptr(&data) };
            (Closure::new(interface(&export.signature), receive, borrowed), data)
        });
        let bindings = Arc::new(Bindings { functions, callbacks: callbacks.collect() });
        match self.process.foreign.0.get() {
            Some(versions) => versions.add(bindings),
            None => _ = self.process.foreign.0.set(Versions::new(bindings)),
        }
        Ok(())
    }

    pub(crate) fn call_extern(&mut self, id: ExternId, args: &[Value]) -> Result<Value> {
        let process = self.process.clone();
        let signature = &process.program.externs[id].signature;
        let (cif, code) = &process.foreign.bindings().functions[id];
        let mut texts = Vec::new();
        let words: Vec<u64> = (args.iter().zip(&signature.params))
            .map(|(arg, &(_, ty))| match arg {
                Value::String(text) => {
                    texts.push(CString::new(&**text).expect("the front end refuses a NUL"));
                    texts[texts.len() - 1].as_ptr() as u64
                }
                Value::Bytes(bytes) => bytes.lock().as_mut_ptr() as u64,
                scalar => to_word(scalar, ty),
            })
            .collect();

        flush();
        let outer = CALLER.replace(self);
        // SAFETY: the program's declaration is trusted, as a C header is.
        let word: u64 = unsafe { cif.call(*code, &words.iter().map(Arg::new).collect::<Vec<_>>()) };
        CALLER.set(outer);
        flush_c_output();
        match (WAITING_ERROR.take(), signature.result) {
            (Some(error), _) => Err(error),
            (None, Some(CType::Cstr)) => copy_string(word as *const c_char),
            (None, result) => Ok(result.map_or(Value::Unit, |ty| from_word(word, ty))),
        }
    }

    pub(crate) fn export_address(&self, name: &str) -> i64 {
        let mut callbacks = self.process.foreign.bindings().callbacks.iter();
        let (closure, _) = callbacks.find(|(_, data)| data.export.name == name).expect("the front end found it");
        *closure.code_ptr() as usize as i64
    }
}

impl State {
    fn bindings(&self) -> &Bindings {
        self.0.get().expect("the top level runs first")
    }
}

/// Whether this machine's C library has something of this name.
pub fn is_in_c_library(name: &str) -> bool {
    // SAFETY: both are loaded already, and the symbol is not used.
    C_LIBRARY.iter().any(|file| unsafe {
        Library::new(*file).is_ok_and(|library| library.get::<*mut c_void>(name.as_bytes()).is_ok())
    })
}

fn find(function: &Extern) -> std::result::Result<CodePtr, String> {
    let files = function.library_file().map_or(C_LIBRARY.map(String::from).into(), |file| vec![file]);
    for file in files {
        // SAFETY: a library's start-up code is trusted like its functions, and the symbol is only taken as an address.
        let library = unsafe { Library::new(file) }.map_err(|_| function.missing_library())?;
        if let Ok(symbol) = unsafe { library.get::<*mut c_void>(function.name.as_bytes()) } {
            let code = CodePtr(*symbol);
            // It may have threads or exit handlers, so it is never unloaded.
            std::mem::forget(library);
            return Ok(code);
        }
    }
    Err(function.missing_symbol())
}

/// What C calls in place of an exported function.
unsafe extern "C" fn receive(_: &ffi_cif, result: &mut u64, args: *const *const c_void, callback: &Callback) {
    let Export { function, signature, .. } = &callback.export;
    let read = |(index, &(_, ty)): (usize, &(String, CType))| {
        let mut word = 0u64;
        // SAFETY: libffi gives the address of each argument.
        unsafe { (&raw mut word).cast::<u8>().copy_from((*args.add(index)).cast(), ty.size(8)) };
        from_word(word, ty)
    };
    let args: Vec<Value> = signature.params.iter().enumerate().map(read).collect();
    flush_c_output();
    // SAFETY: that machine does nothing until the C function returns.
    let value = match unsafe { CALLER.replace(std::ptr::null_mut()).as_mut() } {
        Some(machine) => {
            let outcome = WAITING_ERROR.take().map_or_else(|| machine.call_function(*function, args), Err);
            CALLER.set(machine);
            outcome.map_err(|error| WAITING_ERROR.set(Some(error))).ok()
        }
        None => callback.process.upgrade().map(|process| call_on_foreign_thread(process, &callback.export, args)),
    };
    flush();
    if let Some(ty) = signature.result {
        *result = value.map_or(0, |value| to_word(&value, ty));
    }
}

/// No PatLang call is waiting that could take an error, so one ends the program.
fn call_on_foreign_thread(process: Arc<Process>, export: &Export, args: Vec<Value>) -> Value {
    let outcome = with_machine(&process, |machine| machine.call_function(export.function, args));
    outcome.unwrap_or_else(|error| {
        flush();
        eprint!("{}", error.report(&process.program));
        std::process::exit(1)
    })
}

/// Keeps what C prints in order with what the program does.
fn flush_c_output() {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    // SAFETY: the stream is the C library's own.
    unsafe { libc::fflush(stdout) };
}

fn interface(signature: &CSignature) -> Cif {
    let ffi_type = |ty| match ty {
        CType::Signed { bits: 8 } => Type::i8(),
        CType::Signed { bits: 16 } => Type::i16(),
        CType::Signed { bits: 32 } => Type::i32(),
        CType::Signed { .. } => Type::i64(),
        CType::Unsigned { bits: 8 } | CType::Bool => Type::u8(),
        CType::Unsigned { bits: 16 } => Type::u16(),
        CType::Unsigned { bits: 32 } => Type::u32(),
        CType::Unsigned { .. } => Type::u64(),
        CType::F32 => Type::f32(),
        CType::F64 => Type::f64(),
        CType::Cstr | CType::Ptr | CType::Bytes => Type::pointer(),
    };
    Cif::new(signature.params.iter().map(|&(_, ty)| ffi_type(ty)), signature.result.map_or(Type::void(), ffi_type))
}

pub fn to_word(value: &Value, ty: CType) -> u64 {
    match *value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value as u64,
        Value::Float(value) if ty == CType::F32 => (value as f32).to_bits().into(),
        Value::Float(value) => value.to_bits(),
        _ => unreachable!("the front end converts each value to what its C type holds"),
    }
}

pub fn from_word(word: u64, ty: CType) -> Value {
    match ty {
        CType::Signed { bits } => Value::Int((word as i64) << (64 - bits) >> (64 - bits)),
        CType::Unsigned { bits } => Value::Int((word << (64 - bits) >> (64 - bits)) as i64),
        CType::F32 => Value::Float(f32::from_bits(word as u32).into()),
        CType::F64 => Value::Float(f64::from_bits(word)),
        CType::Bool => Value::Bool(word as u8 != 0),
        CType::Cstr | CType::Ptr | CType::Bytes => Value::Int(word as i64),
    }
}
