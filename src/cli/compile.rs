//! The commands that take one program: compiling, checking and running it.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use tempfile::TempDir;

use super::{Flags, Invocation, Reporter, crashes};
use crate::{BackendKind, Emit, Error, Loaded, OptLevel, Options, Result, Target, output, progress, timings, tool};

pub fn compile(file: &Path, output: Option<PathBuf>, emit: Emit, flags: &Flags, reporter: Reporter) -> Result<()> {
    let options = Options { emit, ..flags.options()? };
    let output = output.unwrap_or_else(|| options.default_output(file));
    with_program(file, flags, &options, reporter, |loaded| {
        output::protect_sources(&output, &[loaded.files.clone(), Vec::from_iter(flags.dialect_file())].concat())?;
        crate::build(&loaded.program, &options, &output)
    })
    .map(leave_to_exit)
}

pub fn check(file: &Path, flags: &Flags, reporter: Reporter) -> Result<()> {
    with_program(file, flags, &flags.options()?, reporter, |_| Ok(())).map(leave_to_exit)
}

/// Returns the program's exit status, unless the program has taken this process's place.
pub fn run(Invocation { file, args, flags }: &Invocation, reporter: Reporter) -> Result<u8> {
    let options = flags.options()?;
    if options.backend == BackendKind::Interp {
        let program = Arc::new(with_program(file, flags, &options, reporter, |_| Ok(()))?.program);
        return Ok(crate::interpret(&program, args.iter().map(|each| each.to_string_lossy().into_owned()).collect()));
    }
    let (folder, executable) = temporary_executable(file, &options)?;
    let mut command = crate::launch(options.target, &executable)?;
    with_program(file, flags, &options, reporter, |loaded| {
        crate::launch::provide_libraries(&loaded.program, &options, folder.path())?;
        crate::build(&loaded.program, &options, &executable)
    })?;
    if options.target != Target::Linux || options.checks != crate::RuntimeChecks::None {
        return wait_for(command.args(args));
    }
    // Run from its descriptor, the program can take patc's place with no file left to remove.
    let open = File::open(&executable)?;
    folder.close()?;
    let failure = Command::new(format!("/proc/self/fd/{}", open.as_raw_fd())).arg0(file).args(args).exec();
    Err(Error::file("run", file, failure))
}

/// Returns gdb's exit status.
pub fn debug(Invocation { file, args, flags }: &Invocation, reporter: Reporter) -> Result<u8> {
    let options = Options { opt_level: OptLevel::O0, debug: true, ..flags.options()? };
    if (options.target, options.backend) != (Target::Linux, BackendKind::Llvm) {
        return Err(Error::Usage("`patc debug` works only for Linux, through LLVM".into()));
    }
    let mut gdb = tool::GDB.command()?;
    let (folder, executable) = temporary_executable(file, &options)?;
    with_program(file, flags, &options, reporter, |loaded| crate::build(&loaded.program, &options, &executable))?;
    // gdb runs the executable's script, which prints PatLang's values, only from a folder that it is told to trust.
    let trust = format!("add-auto-load-safe-path {}", folder.path().display());
    wait_for(
        gdb.args(["--quiet", "-iex", &trust, "-iex", "set print frame-arguments all", "--args"])
            .arg(&executable)
            .args(args),
    )
}

/// Ending the process frees a large program much faster than dropping it would.
fn leave_to_exit(loaded: Loaded) {
    std::mem::forget(loaded);
}

/// Where to put an executable that goes when the folder is dropped.
pub fn temporary_executable(file: &Path, options: &Options) -> Result<(TempDir, PathBuf)> {
    let folder = tempfile::Builder::new().prefix("patc-run").tempdir()?;
    let executable = folder.path().join(options.default_output(file).file_name().unwrap_or("program".as_ref()));
    Ok((folder, executable))
}

/// Loads the program, shows its warnings and does `work`, all under `--timings`.
fn with_program(
    file: &Path,
    flags: &Flags,
    options: &Options,
    reporter: Reporter,
    work: impl FnOnce(&Loaded) -> Result<()>,
) -> Result<Loaded> {
    let start = Instant::now();
    if flags.timings {
        timings::start_recording();
    }
    let loaded = crashes::watch(reporter, || {
        let loaded = crate::load(file, options)?;
        reporter.diagnostics(&loaded.warnings, &loaded.program.sources);
        work(&loaded).map(|()| loaded)
    })?;
    progress::clear();
    if let Some(table) = timings::report(start.elapsed()) {
        eprint!("{table}");
    }
    Ok(loaded)
}

/// Runs a program as a shell would: Ctrl+C is the program's to handle, and the program does not outlive patc.
fn wait_for(command: &mut Command) -> Result<u8> {
    // SAFETY: `prctl` is a bare system call, so it may be made between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
    let mut child = command.spawn().map_err(|error| tool::cannot_run(command, error))?;
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
    let status = child.wait()?;
    Ok(status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0)) as u8)
}
