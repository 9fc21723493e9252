//! A program that stays loaded, for a host to call its exported functions.

use std::cell::RefCell;
use std::sync::Arc;

use corosensei::stack::DefaultStack;
use patc_frontend::tree::Program;

use crate::error::Result;
use crate::foreign::{from_word, to_word};
use crate::machine::{Machine, Process, STACK_SIZE};
use crate::primitives::system::flush;

pub struct Library(Arc<Process>);

/// An error is the first line of its report.
type Outcome<T> = std::result::Result<T, String>;

thread_local! {
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

impl Library {
    /// Runs the top level.
    pub fn start(program: Arc<Program>) -> Outcome<Library> {
        let library = Library(Arc::new(Process::new(program, Vec::new())));
        library.run(Machine::run_main).map(|()| library)
    }

    /// Calls the export with this index. Each argument and the result is a C value in the first bytes of a word.
    pub fn call(&self, index: usize, words: &[u64]) -> Outcome<u64> {
        let export = &self.0.program.exports[index];
        let args = words.iter().zip(&export.signature.params).map(|(&word, &(_, ty))| from_word(word, ty)).collect();
        let result = self.run(|machine| machine.call_function(export.function, args))?;
        Ok(export.signature.result.map_or(0, |ty| to_word(&result, ty)))
    }

    fn run<T>(&self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Outcome<T> {
        let result = with_machine(&self.0, work);
        flush();
        result.map_err(|error| error.headline(&self.0.program))
    }
}

/// Gives `work` a machine on a thread that the interpreter did not start, whose own stack may be small.
pub fn with_machine<T>(process: &Arc<Process>, work: impl FnOnce(&mut Machine) -> T) -> T {
    let spare = SPARE_STACKS.with_borrow_mut(Vec::pop);
    let mut stack = spare.unwrap_or_else(|| DefaultStack::new(STACK_SIZE).expect("the system has no room for a stack"));
    let result = corosensei::on_stack(&mut stack, || work(&mut Machine::new(process.clone())));
    SPARE_STACKS.with_borrow_mut(|stacks| stacks.push(stack));
    result
}
