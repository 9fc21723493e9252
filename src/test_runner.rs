//! `patc test`: each file is compiled once, and each of its tests runs in a process of its own.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use clap::Args;
use patc_frontend::syntax::ast::Name;
use patc_frontend::{TEST_CHOICE, TEST_RETURNED};

use crate::cli::{Flags, Reporter, temporary_executable};
use crate::load::{load_by, read_source};
use crate::{BackendKind, Error, Loaded, Options, Result, progress, tool, walk};

#[derive(Args)]
pub struct Arguments {
    /// Files, and folders to search for .patlang files
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names contain this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    #[command(flatten)]
    flags: Flags,
    /// Interpret the chosen test of this file: how patc runs itself for each test
    #[arg(long, hide = true)]
    interpret: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    broken_files: usize,
    /// Each test's file and name, since several files may include the same tests.
    seen: HashSet<(PathBuf, String)>,
}

/// Returns the exit status.
pub fn run(arguments: &Arguments, reporter: Reporter) -> Result<u8> {
    let options = arguments.flags.options()?;
    if let Some(file) = &arguments.interpret {
        return Ok(crate::interpret(&Arc::new(load(file, &options)?.0.program), Vec::new()));
    }

    let mut tally = Tally::default();
    for path in &arguments.paths {
        for file in walk::source_files(path) {
            let outcome = file.and_then(|file| {
                let is_wanted = file == *path || may_define_tests(&file);
                if is_wanted { run_file(&file, arguments, &options, reporter, &mut tally) } else { Ok(()) }
            });
            if let Err(error) = outcome {
                reporter.error(&error);
                tally.broken_files += 1;
            }
        }
    }

    let Tally { passed, failed, broken_files, .. } = tally;
    if passed + failed + broken_files == 0 {
        let wanted = if arguments.filter.is_empty() {
            String::new()
        } else {
            format!(" with `{}` in its name", arguments.filter)
        };
        let what = "a test is a function without parameters whose name starts with `test_`";
        return Err(Error::System(format!("no test{wanted} was found; {what}")));
    }
    let broken = match broken_files {
        0 => String::new(),
        1 => ", 1 file could not be tested".to_owned(),
        _ => format!(", {broken_files} files could not be tested"),
    };
    writeln!(io::stdout(), "\n{passed} passed, {failed} failed{broken}")?;
    Ok(u8::from(failed + broken_files > 0))
}

/// Other files in a folder are left alone: they may be fragments that compile only where they are included.
fn may_define_tests(file: &Path) -> bool {
    let Ok(bytes) = read_source(file) else { return true };
    let text = String::from_utf8_lossy(&bytes);
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || matches!(c, ';' | '\u{feff}'))
        .filter(|word| !word.is_empty())
        .collect();
    words.windows(2).any(|pair| matches!(pair[0], "fn" | "function" | "called") && pair[1].starts_with("test_"))
}

fn load(file: &Path, options: &Options) -> Result<(Loaded, Vec<Name>)> {
    let mut tests = Vec::new();
    let loaded = load_by(options, &read_source, |options, loader| {
        let compilation;
        (compilation, tests) = patc_frontend::compile_tests(file, options, loader);
        compilation
    })?;
    Ok((loaded, tests))
}

fn run_file(
    file: &Path,
    arguments: &Arguments,
    options: &Options,
    reporter: Reporter,
    tally: &mut Tally,
) -> Result<()> {
    let (Loaded { program, warnings, .. }, mut tests) = load(file, options)?;
    let home = |test: &Name| &program.sources.file(test.span.file).name;
    tests.retain(|test| {
        let home = fs::canonicalize(home(test)).unwrap_or_else(|_| home(test).into());
        test.text.contains(&arguments.filter) && tally.seen.insert((home, test.text.clone()))
    });
    if tests.is_empty() {
        return Ok(());
    }
    reporter.diagnostics(&warnings, &program.sources);

    let (_folder, executable) = temporary_executable(file, options)?;
    if options.backend != BackendKind::Interp {
        crate::build(&program, options, &executable)?;
        progress::clear();
    }
    for test in &tests {
        let command = match options.backend {
            BackendKind::Interp => interpreter(file)?,
            BackendKind::Llvm | BackendKind::C => crate::launch(options.target, &executable)?,
        };
        // The name comes first, to show which test it is that never ends.
        write!(io::stdout(), "{} {} ... ", home(test), test.text)?;
        io::stdout().flush()?;
        let failure = run_test(command, &test.text)?;
        writeln!(io::stdout(), "{}", if failure.is_some() { "FAILED" } else { "ok" })?;
        for line in failure.iter().flat_map(|output| output.lines()) {
            writeln!(io::stdout(), "    {line}")?;
        }
        *if failure.is_some() { &mut tally.failed } else { &mut tally.passed } += 1;
    }
    Ok(())
}

/// This command again, with the same options, to interpret one test of `file`.
fn interpreter(file: &Path) -> Result<Command> {
    let mut words: Vec<_> = env::args_os().skip(1).collect();
    let mut choice = std::ffi::OsString::from("--interpret=");
    choice.push(file);
    words.insert(words.iter().position(|word| word == "--").unwrap_or(words.len()), choice);
    let mut command = Command::new(env::current_exe()?);
    command.args(words);
    Ok(command)
}

/// Gives what the test wrote, on both streams, if it failed.
fn run_test(mut command: Command, name: &str) -> Result<Option<String>> {
    // A file, and not a pipe, which a process that the test leaves running could hold open.
    let log = tempfile::NamedTempFile::new()?;
    let stream = fs::OpenOptions::new().append(true).open(log.path())?;
    command.env(TEST_CHOICE, name).stdin(Stdio::null()).stdout(stream.try_clone()?).stderr(stream);
    let status = command.status().map_err(|error| tool::cannot_run(&command, error))?;
    let mut bytes = Vec::new();
    log.as_file().read_to_end(&mut bytes)?;

    let output = String::from_utf8_lossy(&bytes);
    let last_line = format!("{TEST_RETURNED}\n");
    if status.success() && output.contains(&last_line) {
        return Ok(None);
    }
    let mut output = output.replace(&last_line, "");
    if status.code() != Some(1) {
        output += &format!("\nthe test did not end normally ({status})");
    }
    Ok(Some(output.trim_start_matches('\n').to_owned()))
}
