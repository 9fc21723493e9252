//! The command line's shape. The comments here are its help, its completions and its man page.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use target_lexicon::{Architecture, BinaryFormat, Environment, OperatingSystem, Triple};

use super::report::MessageFormat;
use crate::{BackendKind, Dialect, Emit, Error, IntWidth, OptLevel, Options, Result, RuntimeChecks, Subsystem, Target};

/// An ahead-of-time compiler for PatLang
#[derive(Parser)]
#[command(name = "patc", version, arg_required_else_help = true, args_override_self = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(override_usage = "patc [OPTIONS] <FILE> [-o <OUT>]\n       patc <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The program to compile
    #[arg(required = true)]
    pub file: Option<PathBuf>,
    /// Where to write, or `-` for standard output [default: FILE's stem, with the extension due]
    #[arg(short, long, value_name = "OUT", alias = "out")]
    pub output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "exe")]
    pub emit: Emit,
    #[command(flatten)]
    pub flags: Flags,
    /// How errors and warnings are written on standard error
    #[arg(long, value_name = "FORMAT", default_value = "human", global = true)]
    pub message_format: MessageFormat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile and run a program
    Run(Invocation),
    /// Report a program's errors and warnings
    Check {
        /// The program to check
        file: PathBuf,
        #[command(flatten)]
        flags: Flags,
    },
    /// Compile a program with -O0 -g and start gdb on it
    Debug(Invocation),
    /// Run a program on every engine, and show where each first differs from the interpreter
    Compare(crate::compare::Comparison),
    /// Format source files in place
    Fmt {
        /// Files, folders to search, or `-` to format standard input onto standard output
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Change nothing: list the files that are not formatted, and fail if there are any
        #[arg(long)]
        check: bool,
    },
    /// Run each function whose name starts with `test_`
    Test(crate::test_runner::Arguments),
    /// Run entries as you type them, in the interpreter
    Repl {
        #[command(flatten)]
        flags: Flags,
    },
    /// Run the language server, on standard input and output
    Lsp {
        /// Changes nothing, but some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List each back end and target, with its integer widths and capabilities
    Targets,
    /// Write the runtime's sources and archive in a folder
    Runtime {
        /// Where to write
        folder: PathBuf,
        /// Write the build for programs with threads
        #[arg(long)]
        threads: bool,
        #[command(flatten)]
        flags: Flags,
    },
    /// Manage the cache of compiled code
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// Remove every entry
    Clean,
    /// Print the folder that holds the entries
    Dir,
}

/// A program to run, how to compile it, and what to give it.
#[derive(Args)]
pub struct Invocation {
    /// The program to run
    pub file: PathBuf,
    /// The program's arguments; put `--` before any that starts with `-`
    pub args: Vec<OsString>,
    #[command(flatten)]
    pub flags: Flags,
}

/// The options that every command that compiles has.
#[derive(Args, Clone)]
pub struct Flags {
    /// How hard to optimise
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", value_parser = opt_level_parser())]
    opt_level: OptLevel,
    /// Optimise all of a large program, however long that takes
    #[arg(long)]
    optimise_all: bool,
    /// Add debug information, and list the calls in a run-time error
    #[arg(short = 'g')]
    debug: bool,
    /// What compiles or runs the program
    #[arg(long, default_value = "llvm")]
    backend: BackendKind,
    /// x86_64-unknown-linux-gnu, x86_64-pc-windows-msvc or wasm32
    #[arg(long, value_name = "TRIPLE", default_value = Target::Linux.name(), value_parser = parse_target)]
    target: Target,
    /// The width of integers: big, i64 or i32
    #[arg(long = "int", value_name = "WIDTH", default_value = "big")]
    int_width: IntWidth,
    /// Allow only a part of the language: full, pure, formula or a TOML file
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "full")]
    dialect: PathBuf,
    /// Look in this folder for the libraries that `extern` names
    #[arg(short = 'L', value_name = "FOLDER")]
    library_dirs: Vec<PathBuf>,
    /// The kind of Windows program
    #[arg(long, default_value = "console")]
    subsystem: Subsystem,
    /// Link a runtime that asserts, and reports objects that were never freed
    #[arg(long)]
    checked: bool,
    /// Like --checked, with a sanitizer too
    #[arg(long, value_name = "SANITIZER")]
    sanitize: Option<Sanitizer>,
    /// Neither read nor write the cache of compiled code
    #[arg(long)]
    no_cache: bool,
    /// Show where the time went
    #[arg(long)]
    pub timings: bool,
    /// Write the IR on standard error after each run of this pass; --timings lists them
    #[arg(long, value_name = "PASS")]
    dump_ir: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sanitizer {
    /// AddressSanitizer and UndefinedBehaviorSanitizer
    Address,
    /// ThreadSanitizer
    Thread,
}

impl Flags {
    pub fn options(&self) -> Result<Options> {
        let options = Options {
            opt_level: self.opt_level,
            optimise_all: self.optimise_all,
            debug: self.debug,
            backend: self.backend,
            target: self.target,
            int_width: self.int_width,
            dialect: self.read_dialect()?,
            library_dirs: self.library_dirs.clone(),
            subsystem: self.subsystem,
            checks: match self.sanitize {
                Some(Sanitizer::Address) => RuntimeChecks::Address,
                Some(Sanitizer::Thread) => RuntimeChecks::Thread,
                None if self.checked => RuntimeChecks::Counts,
                None => RuntimeChecks::None,
            },
            cache: !self.no_cache,
            dump_ir: self.dump_ir.clone(),
            ..Options::default()
        };
        options.validate().map(|()| options)
    }

    /// The file that `--dialect` names, unless it names a built-in dialect.
    pub fn dialect_file(&self) -> Option<PathBuf> {
        self.dialect.to_str().and_then(Dialect::named).is_none().then(|| self.dialect.clone())
    }

    fn read_dialect(&self) -> Result<Dialect> {
        let name = self.dialect.to_string_lossy();
        if let Some(dialect) = Dialect::named(&name) {
            return Ok(dialect);
        }
        let text = fs::read_to_string(&self.dialect).map_err(|error| {
            Error::Usage(format!("the dialect `{name}` is not `full`, `pure`, `formula` or a file to read: {error}"))
        })?;
        Dialect::from_toml(&name, &text).map_err(Error::Usage)
    }
}

fn opt_level_parser() -> impl TypedValueParser<Value = OptLevel> {
    PossibleValuesParser::new(["0", "1", "2"]).map(|level| match level.as_str() {
        "0" => OptLevel::O0,
        "1" => OptLevel::O1,
        _ => OptLevel::O2,
    })
}

fn parse_target(text: &str) -> Result<Target, String> {
    let supported = |triple: Triple| match (triple.architecture, triple.operating_system, triple.environment) {
        (Architecture::X86_64, OperatingSystem::Linux, Environment::Gnu | Environment::Unknown) => {
            (triple.binary_format == BinaryFormat::Elf).then_some(Target::Linux)
        }
        (Architecture::X86_64, OperatingSystem::Windows, Environment::Msvc | Environment::Unknown) => {
            (triple.binary_format == BinaryFormat::Coff).then_some(Target::Windows)
        }
        (Architecture::Wasm32, OperatingSystem::Wasi | OperatingSystem::WasiP1, Environment::Unknown) => {
            Some(Target::Wasm32)
        }
        _ => None,
    };
    let by_name = Target::ALL.into_iter().find(|target| target.name() == text);
    by_name
        .or_else(|| supported(text.parse().ok()?))
        .ok_or_else(|| format!("the supported targets are {}", Target::ALL.map(Target::name).join(", ")))
}
