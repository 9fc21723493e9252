//! What a running program consists of.

use std::sync::Arc;

use patc_frontend::tree::Program;

use crate::error::{Error, Result};
use crate::primitives::system;
use crate::value::{Closure, Value};

/// The size of the stack that each thread and fiber must give its `Machine`. Only what is used takes memory.
pub const STACK_SIZE: usize = 1 << 30;

/// What all threads of a program share.
pub struct Process {
    pub program: Arc<Program>,
    pub arguments: Vec<String>,
    pub system: system::State,
}

impl Process {
    pub fn new(program: Arc<Program>, arguments: Vec<String>) -> Process {
        Process { program, arguments, system: system::State::default() }
    }
}

/// One stack of calls: a thread's or a fiber's.
pub struct Machine {
    pub process: Arc<Process>,
}

impl Machine {
    /// Must be called near the base of a stack of `STACK_SIZE` bytes, and used only there.
    pub fn new(process: Arc<Process>) -> Machine {
        Machine { process }
    }

    pub fn run_main(&mut self) -> Result<()> {
        Err(Error::new("the interpreter cannot run programs yet"))
    }

    /// Missing arguments are unit and extra ones are dropped.
    pub fn call(&mut self, _closure: &Closure, _args: Vec<Value>) -> Result<Value> {
        Err(Error::new("the interpreter cannot run programs yet"))
    }
}
