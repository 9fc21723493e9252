//! `patc repl`: reads entries, and runs each in one interpreter that lasts for the session.

mod editor;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use patc_frontend::Session;
use patc_interp::machine::{self, Machine, Process};
use patc_interp::primitives::system;

use self::editor::Editor;
use crate::cli::Reporter;
use crate::load::read_source;
use crate::{Options, Result};

/// Returns the exit status.
pub fn run(options: &Options, reporter: Reporter) -> Result<u8> {
    let session = Session::new(options.for_front_end());
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(machine::STACK_SIZE);
        let thread = thread.spawn_scoped(scope, || converse(session, reporter))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn converse(mut session: Session, reporter: Reporter) -> Result<u8> {
    let program = session.enter("", &read_source).0.program.expect("an empty entry has no error");
    let process = Arc::new(Process::new(Arc::new(program), Vec::new()));
    let mut machine = Machine::new(process.clone());
    let mut editor = Editor::new()?;
    signal_hook::flag::register(signal_hook::consts::SIGINT, process.interrupted.clone())?;

    let mut all_ran = true;
    while let Some(text) = editor.read_entry(&session)? {
        process.interrupted.store(false, Ordering::Relaxed);
        all_ran &= run_entry(&text, &mut session, &mut machine, reporter);
    }
    system::finish(&mut machine);
    // A script that pipes its entries in has no other way to learn of an error.
    Ok(u8::from(!all_ran && !editor.is_interactive()))
}

/// Gives whether it ran to its end.
fn run_entry(text: &str, session: &mut Session, machine: &mut Machine, reporter: Reporter) -> bool {
    let before = session.clone();
    let (compilation, steps) = session.enter(text, &read_source);
    reporter.diagnostics(&compilation.diagnostics, &compilation.sources);
    let Some(program) = compilation.program.map(Arc::new) else { return false };

    // A C function that cannot be found takes its entry with it.
    let outcome = machine.extend(program.clone()).inspect_err(|_| *session = before).and_then(|()| {
        steps
            .into_iter()
            .try_for_each(|step| machine.call_function(step.function, Vec::new()).map(|_| session.completed(step)))
    });
    system::flush();
    outcome.inspect_err(|error| _ = writeln!(io::stderr(), "{}", error.report(&program).trim_end())).is_ok()
}
