//! `patc compare`: runs one program on every engine, and shows where each first departs from the interpreter.

mod calls;
mod engine;
mod outcome;
mod record;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use engine::Engine;
use outcome::Outcome;
use patc_frontend::tree::Program;
use rayon::prelude::*;
use record::CallSite;

use crate::cli::{Invocation, Reporter};
use crate::{Error, Options, Result, output};

/// A compiled program may take this long, and ten times what the interpreter took, before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Comparison {
    #[command(flatten)]
    invocation: Invocation,
    /// Also record calls, arguments and results, and name the first call that differs
    #[arg(long)]
    trace: bool,
    /// Run only the engines whose names have these parts, such as `c`, `wasm32/O2` or `llvm/linux`; may repeat
    #[arg(long = "engine", value_name = "PARTS")]
    engines: Vec<String>,
    /// Be the interpreter's run, in this folder. It needs a process of its own, for its streams and its status.
    #[arg(long, hide = true, value_name = "FOLDER")]
    reference_in: Option<PathBuf>,
    #[arg(long, hide = true)]
    reference_traced: bool,
}

/// One form of the program, and what the interpreter made of it.
struct Reference {
    program: Program,
    outcome: Outcome,
    patience: Duration,
    /// What the records point to, if this form makes any.
    sites: Option<Vec<CallSite>>,
}

impl Comparison {
    /// Returns 0 if all engines agree, and 1 if not. `command_line` is how patc was started.
    pub fn run(&self, command_line: &[OsString], reporter: Reporter) -> Result<u8> {
        let options = self.invocation.flags.options()?;
        let loaded = crate::load(&self.invocation.file, &options)?;
        if let Some(folder) = &self.reference_in {
            return self.be_reference(loaded.program, folder);
        }
        reporter.diagnostics(&loaded.warnings, &loaded.program.sources);
        let engines = Engine::matching(&self.engines)?;
        let (traced, sites) = record::with_records(&loaded.program);
        let input = if record::reads_input(&loaded.program) { read_input()? } else { Vec::new() };

        let mut references = vec![reference(loaded.program, None, command_line, &input)?];
        if self.trace {
            references.push(reference(traced, Some(sites), command_line, &input)?);
        }
        say(format!("{:<16} {}", "interp", references[0].outcome.summary()))?;

        let folder = tempfile::Builder::new().prefix("patc-compare").tempdir()?;
        let build = |engine: &Engine| self.build(*engine, &references, &options, folder.path());
        let builds: Vec<_> = engines.par_iter().map(build).collect();
        let (mut agreed, mut differed) = (0, 0);
        // One at a time, as a program may use a port or a file outside its folder.
        for (engine, build) in engines.iter().zip(builds) {
            let verdict = match build {
                Build::Skipped(reason) => format!("skipped: {reason}"),
                Build::Failed(error) => {
                    differed += 1;
                    format!("DIFFERS: it does not compile\n{error}")
                }
                Build::Ready(commands) => {
                    let differences = self.differences(commands, &references, &input)?;
                    *if differences.is_empty() { &mut agreed } else { &mut differed } += 1;
                    if differences.is_empty() { "same".into() } else { format!("DIFFERS\n{}", differences.join("\n")) }
                }
            };
            say(format!("{:<16} {}", engine.name(), verdict.replace('\n', "\n    ")))?;
        }
        say(format!("{agreed} same, {differed} different, {} skipped", engines.len() - agreed - differed))?;
        Ok(u8::from(differed > 0 || agreed == 0))
    }

    fn be_reference(&self, program: Program, folder: &Path) -> Result<u8> {
        let program = if self.reference_traced { record::with_records(&program).0 } else { program };
        std::env::set_current_dir(folder)?;
        let args = self.invocation.args.iter().map(|each| each.to_string_lossy().into_owned());
        Ok(crate::interpret(&Arc::new(program), args.collect()))
    }

    fn build(&self, engine: Engine, references: &[Reference], options: &Options, folder: &Path) -> Build {
        if let Some(obstacle) = engine.obstacle(&references[0].program) {
            return Build::Skipped(obstacle);
        }
        let options = engine.options(options);
        let build = |(index, reference): (usize, &Reference)| {
            let executable = folder.join(format!("{}-{index}.exe", engine.name().replace('/', "-")));
            crate::build(&reference.program, &options, &executable)?;
            crate::launch(options.target, &executable)
        };
        references.iter().enumerate().map(build).collect::<Result<_>>().map_or_else(Build::Failed, Build::Ready)
    }

    fn differences(&self, commands: Vec<Command>, references: &[Reference], input: &[u8]) -> Result<Vec<String>> {
        let mut differences = Vec::new();
        for (mut command, reference) in commands.into_iter().zip(references) {
            let scratch = tempfile::Builder::new().prefix("patc-scratch").tempdir()?;
            command.args(&self.invocation.args).current_dir(scratch.path());
            let outcome = Outcome::of(&mut command, input, Some(reference.patience))?;
            let Some(sites) = &reference.sites else {
                differences.extend(outcome.difference_from(&reference.outcome));
                continue;
            };
            let call =
                calls::first_difference(&reference.outcome.stderr, &outcome.stderr, sites, &reference.program.sources);
            let unexplained = (!differences.is_empty()).then(|| "once they are recorded, all calls agree".to_owned());
            differences.extend(call.or(unexplained));
        }
        Ok(differences)
    }
}

enum Build {
    Skipped(String),
    Failed(Error),
    /// A command for each reference.
    Ready(Vec<Command>),
}

fn reference(
    program: Program,
    sites: Option<Vec<CallSite>>,
    command_line: &[OsString],
    input: &[u8],
) -> Result<Reference> {
    let scratch = tempfile::Builder::new().prefix("patc-scratch").tempdir()?;
    let options_start = 1 + command_line.iter().position(|word| word == "compare").expect("it chose this command");
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["compare", "--reference-in"]).arg(scratch.path());
    command.args(sites.is_some().then_some("--reference-traced")).args(&command_line[options_start..]);
    let start = Instant::now();
    let outcome = Outcome::of(&mut command, input, None)?;
    Ok(Reference { program, outcome, patience: PATIENCE + 10 * start.elapsed(), sites })
}

fn read_input() -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        eprintln!("Type the input that every engine will get, then Ctrl+D.");
    }
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    Ok(input)
}

fn say(line: String) -> Result<()> {
    output::write(output::STANDARD_OUTPUT.as_ref(), (line + "\n").as_bytes(), false)
}
