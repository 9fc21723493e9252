//! The `patc` command.

mod arguments;
mod compile;
mod crashes;
mod describe;
mod report;
mod spellings;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, panic};

use arguments::{CacheCommand, Cli, Command};
pub(crate) use arguments::{Flags, Invocation};
use clap::Parser;
pub(crate) use compile::temporary_executable;
pub(crate) use report::Reporter;

use crate::cache::Cache;
use crate::runtime::{self, Runtime};
use crate::{Error, Result, with_large_stack};

pub fn main() -> ExitCode {
    let cli = Cli::parse_from(command_line());
    let reporter = Reporter::new(cli.message_format);
    reporter.report_panics();
    let status = match panic::catch_unwind(|| with_large_stack(|| execute(cli, reporter))) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            reporter.error(&error);
            error.exit_status()
        }
        Err(_) => Error::INTERNAL_STATUS,
    };
    ExitCode::from(status)
}

/// patc's own name and arguments, in its own spelling.
fn command_line() -> Vec<OsString> {
    spellings::normalise(env::args_os().collect())
}

/// Returns the exit status.
fn execute(cli: Cli, reporter: Reporter) -> Result<u8> {
    let Some(command) = cli.command else {
        let file = cli.file.expect("clap asks for a file when there is no command");
        return compile::compile(&file, cli.output, cli.emit, &cli.flags, reporter).map(|()| 0);
    };
    match command {
        Command::Run(invocation) => return compile::run(&invocation, reporter),
        Command::Debug(invocation) => return compile::debug(&invocation, reporter),
        Command::Compare(comparison) => return comparison.run(&command_line(), reporter),
        Command::Check { file, flags } => compile::check(&file, &flags, reporter)?,
        Command::Fmt { paths, check } => return Ok(crate::fmt::run(&paths, check, reporter)),
        Command::Test(arguments) => return crate::test_runner::run(&arguments, reporter),
        Command::Repl { flags } => return crate::repl::run(&flags.options()?, reporter),
        Command::Lsp { .. } => return crate::lsp::serve(),
        Command::Targets => describe::targets()?,
        Command::Runtime { folder, threads, flags } => {
            Runtime::select(&flags.options()?, threads)?.write_libraries(&folder)?;
            runtime::write_sources(&folder)?;
        }
        Command::Cache(command) => {
            let cache = Cache::open()?.ok_or(Error::System("there is no cache: set HOME or PATC_CACHE_DIR".into()))?;
            match command {
                CacheCommand::Clean => cache.clean()?,
                CacheCommand::Dir => describe::print(format!("{}\n", cache.folder().display()).as_bytes())?,
            }
        }
        Command::Completions { shell } => describe::completions(shell)?,
        Command::Man => describe::man_page()?,
    }
    Ok(0)
}
