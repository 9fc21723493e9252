//! The reference interpreter: it walks the resolved tree, and is kept plain enough to be obviously right.

pub mod error;
mod foreign;
mod glance;
mod library;
pub mod machine;
mod memory;
pub mod primitives;
pub mod value;
mod versions;
mod walk;

use std::sync::Arc;

use patc_frontend::tree::Program;

pub use error::Error;
pub use foreign::is_in_c_library;
pub use library::Library;
use machine::{Machine, Process};
pub use memory::Allocator;

/// Runs a program on this process's own streams, with `arguments` as its `argv()`.
pub fn run(program: Arc<Program>, arguments: Vec<String>) -> Result<(), Error> {
    let process = Arc::new(Process::new(program, arguments));
    let thread = std::thread::Builder::new().stack_size(machine::STACK_SIZE).spawn(move || {
        let mut machine = Machine::new(process);
        let result = machine.run_main();
        primitives::system::finish(&mut machine);
        result
    });
    let thread = thread.map_err(|error| Error::new(format!("cannot make the program's stack: {error}")))?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
