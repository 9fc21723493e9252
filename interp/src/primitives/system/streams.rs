//! The standard streams and the terminal.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::FromRawFd;
use std::sync::{LazyLock, OnceLock};

use parking_lot::Mutex;

use super::data;
use super::reason::{Attempt, Reason, give};
use crate::primitives::Primitive;
use crate::value::Value;

const BUFFER_SIZE: usize = 65536;

/// What has been printed and not yet written.
struct Output {
    bytes: [u8; BUFFER_SIZE],
    size: usize,
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { bytes: [0; BUFFER_SIZE], size: 0 });
static OUTPUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "print" => |_, args| Ok(print(args.str(0), "\n")),
        "print_inline" => |_, args| Ok(print(args.str(0), "")),
        "print_error" => |_, args| {
            write_error(&format!("{}\n", args.str(0)));
            Ok(Value::Unit)
        },
        "__flush" => |_, _| {
            flush();
            Ok(Value::Unit)
        },
        "__exit" => |_, args| exit(args.int(0) as i32),
        "__input_read" => |_, args| give(read(args.bool(0))),
        "console_read_raw_byte" => |_, _| {
            flush();
            let mut byte = [0];
            Ok(Value::Int(io::stdin().read_exact(&mut byte).map_or(-1, |()| byte[0].into())))
        },
        "console_raw_enable" => |_, _| Ok(Value::Int(enable_raw_mode().unwrap_or(-1))),
        "console_raw_disable" => |_, args| {
            restore_mode(args.int(0));
            Ok(Value::Unit)
        },
        "__bytes_decode" => |_, args| Ok((*String::from_utf8_lossy(&data(&args[0]))).into()),
        _ => return None,
    })
}

/// Nothing is allocated under the lock, as running out of memory flushes the output.
fn print(text: &str, ending: &str) -> Value {
    let is_terminal = *OUTPUT_IS_TERMINAL;
    let mut output = OUTPUT.lock();
    for part in [text, ending].map(str::as_bytes) {
        if part.len() > BUFFER_SIZE - output.size {
            or_exit(output.drain());
        }
        if part.len() > BUFFER_SIZE {
            or_exit(write_out(part));
        } else {
            output.push(part);
        }
    }
    if is_terminal {
        or_exit(output.drain());
    }
    Value::Unit
}

/// Writes what has been printed. A failed write ends the program.
pub fn flush() {
    or_exit(OUTPUT.lock().drain());
}

impl Output {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.size..][..bytes.len()].copy_from_slice(bytes);
        self.size += bytes.len();
    }

    fn drain(&mut self) -> Result<(), i32> {
        write_out(&self.bytes[..std::mem::take(&mut self.size)])
    }
}

fn or_exit(written: Result<(), i32>) {
    if let Err(status) = written {
        std::process::exit(status);
    }
}

/// Says why a write failed, and gives the status to end with. A reader that has seen enough is no error.
fn write_out(bytes: &[u8]) -> Result<(), i32> {
    // SAFETY: the descriptor is never closed. `io::stdout()` would buffer the bytes again.
    let written = ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDOUT_FILENO) }).write_all(bytes);
    let reason = match written.map_err(Reason::from) {
        Ok(()) => return Ok(()),
        Err(Reason::Closed) => return Err(0),
        Err(reason) => reason,
    };
    let detail = if reason == Reason::NoSpace { ": the disk is full" } else { "" };
    let _ = writeln!(io::stderr(), "error: cannot write to standard output{detail}");
    Err(1)
}

fn write_error(text: &str) {
    let mut output = OUTPUT.lock();
    or_exit(output.drain());
    let _ = io::stderr().write_all(text.as_bytes());
}

fn exit(status: i32) -> ! {
    exit_with_report(status, "")
}

/// Ends the program from any thread. The lock is kept, so that no other prints half a line.
pub fn exit_with_report(status: i32, report: &str) -> ! {
    let mut output = OUTPUT.lock();
    let write_status = output.drain().err().unwrap_or(0);
    let _ = io::stderr().write_all(report.as_bytes());
    std::process::exit(status.max(write_status))
}

fn read(all: bool) -> Attempt<Value> {
    flush();
    let mut bytes = Vec::new();
    if all {
        io::stdin().read_to_end(&mut bytes)?;
        return Ok(String::from_utf8(bytes)?.into());
    }
    if io::stdin().lock().read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Value::Int(0));
    }
    Ok(String::from_utf8(bytes)?.trim_end_matches(['\n', '\r']).into())
}

/// A mode is the input flags above the local flags.
fn enable_raw_mode() -> Option<i64> {
    static FIRST_MODE: OnceLock<i64> = OnceLock::new();
    extern "C" fn restore_first_mode() {
        restore_mode(FIRST_MODE.get().copied().unwrap_or(-1));
    }
    let mode = change_terminal(|settings| {
        settings.c_iflag &= !(libc::ICRNL | libc::IXON);
        settings.c_lflag &= !(libc::ICANON | libc::ECHO | libc::ISIG | libc::IEXTEN);
        settings.c_cc[libc::VMIN] = 1;
        settings.c_cc[libc::VTIME] = 0;
    })?;
    if FIRST_MODE.set(mode).is_ok() {
        // SAFETY: the function lives as long as the process.
        unsafe { libc::atexit(restore_first_mode) };
    }
    Some(mode)
}

fn restore_mode(mode: i64) {
    if mode >= 0 {
        change_terminal(|settings| (settings.c_iflag, settings.c_lflag) = ((mode >> 32) as u32, mode as u32));
    }
}

/// Gives the mode from before the change.
fn change_terminal(change: impl FnOnce(&mut libc::termios)) -> Option<i64> {
    let mut settings = MaybeUninit::zeroed();
    // SAFETY: the settings are read only once the first call has filled them in.
    unsafe {
        if libc::tcgetattr(libc::STDIN_FILENO, settings.as_mut_ptr()) != 0 {
            return None;
        }
        let settings = settings.assume_init_mut();
        let mode = i64::from(settings.c_iflag) << 32 | i64::from(settings.c_lflag);
        change(settings);
        (libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, settings) == 0).then_some(mode)
    }
}
