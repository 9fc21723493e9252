//! What a running program consists of, and how its functions are called.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cranelift_entity::PrimaryMap;
use patc_frontend::builtins::{self, BuiltinId};
use patc_frontend::source::Span;
use patc_frontend::tree::{Function, FunctionId, Program, Role};
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::glance::Shortcut;
use crate::primitives::{self, Primitive, objects, system};
use crate::value::{Closure, Text, Value};
use crate::versions::Versions;
use crate::walk::{Exit, Frame};

/// The size of the stack that each thread and fiber must give its `Machine`. Only what is used takes memory.
pub const STACK_SIZE: usize = 1 << 30;
/// What is kept free for the deepest expression and for primitives.
const STACK_RESERVE: usize = 16 << 20;
const MAX_DEPTH: u32 = 500_000;

/// What all threads of a program share.
pub struct Process {
    pub program: Versions<Program>,
    /// While this is set, every call and every pass of a loop fails.
    pub interrupted: Arc<AtomicBool>,
    pub arguments: Vec<String>,
    pub system: system::State,
    pub(crate) foreign: crate::foreign::State,
    pub(crate) objects: objects::State,
    pub(crate) primitives: PrimaryMap<BuiltinId, Option<Primitive>>,
}

impl Process {
    pub fn new(program: Arc<Program>, arguments: Vec<String>) -> Process {
        let primitives = builtins::all().map(|id| primitives::find(id.row().name)).collect();
        Process {
            program: Versions::new(program),
            interrupted: Arc::default(),
            arguments,
            system: Default::default(),
            foreign: Default::default(),
            objects: Default::default(),
            primitives,
        }
    }
}

/// One stack of calls: a thread's or a fiber's.
pub struct Machine {
    pub process: Arc<Process>,
    /// The locals of each call in progress, then the arguments gathered for the next.
    pub(crate) stack: Vec<Value>,
    /// The string literals met so far, by their address in the tree.
    pub(crate) literals: FxHashMap<usize, Text>,
    pub(crate) shortcuts: &'static [Option<Shortcut>],
    depth: u32,
    stack_base: usize,
}

impl Machine {
    /// Must be called near the base of a stack of `STACK_SIZE` bytes, and used only there.
    pub fn new(process: Arc<Process>) -> Machine {
        let (literals, shortcuts) = (FxHashMap::default(), Shortcut::by_builtin());
        Machine { process, stack: Vec::new(), literals, shortcuts, depth: 0, stack_base: stack_address() }
    }

    pub fn run_main(&mut self) -> Result<()> {
        self.bind_externs(&self.process.program)?;
        self.call_function(self.process.program.main, Vec::new()).map(drop)
    }

    /// Goes on with a larger program, in which every id of the present one is still valid.
    pub fn extend(&self, program: Arc<Program>) -> Result<()> {
        self.bind_externs(&program)?;
        self.process.program.add(program);
        Ok(())
    }

    #[inline]
    pub(crate) fn check_interruption(&self) -> Result<()> {
        if self.process.interrupted.load(Ordering::Relaxed) { Err(Error::new("interrupted")) } else { Ok(()) }
    }

    /// Calls a named function with exactly its arguments.
    pub fn call_function(&mut self, function: FunctionId, args: Vec<Value>) -> Result<Value> {
        let base = self.stack.len();
        self.stack.extend(args);
        self.enter(&self.process.clone().program, function, base)
    }

    /// Missing arguments are unit and extra ones are dropped.
    pub fn call(&mut self, closure: &Closure, args: Vec<Value>) -> Result<Value> {
        let program = &self.process.clone().program;
        let base = self.stack.len();
        self.stack.extend(args);
        self.bind(program, closure, base);
        self.enter(program, closure.function, base)
    }

    /// Fits the arguments from `base` on to a closure's parameters, and adds its captures.
    pub(crate) fn bind(&mut self, program: &Versions<Program>, closure: &Closure, base: usize) {
        let function = &program.functions[closure.function];
        let end = base + function.param_count as usize;
        if has_rest(function) {
            let rest = self.stack.split_off((end - 1).min(self.stack.len()));
            self.stack.resize(end - 1, Value::Unit);
            self.stack.push(rest.into());
        } else {
            self.stack.resize(end, Value::Unit);
        }
        self.stack.extend_from_slice(&closure.captures);
    }

    /// Runs a function whose first locals are on the stack from `base` on, and removes them.
    #[inline(always)]
    pub(crate) fn enter(&mut self, program: &Versions<Program>, function: FunctionId, base: usize) -> Result<Value> {
        self.depth += 1;
        let outcome = self.run_calls(program, function, base);
        self.depth -= 1;
        if let (Ok(()), Some(&Value::Int(number))) = (&outcome, self.stack.last()) {
            self.leave_frame(base);
            return Ok(Value::Int(number));
        }
        let result = outcome.map(|()| self.stack.pop().expect("a call leaves its result on the stack"));
        self.leave_frame(base);
        result
    }

    #[inline(always)]
    fn leave_frame(&mut self, base: usize) {
        while self.stack.len() > base {
            self.stack.pop().into_iter().for_each(Value::discard);
        }
    }

    /// Runs a function, and then each that it ends by calling, in the same frame. The result is left on top.
    fn run_calls(&mut self, program: &Versions<Program>, function: FunctionId, base: usize) -> Result<()> {
        self.check_depth(program, function)?;
        let mut frame = Frame { program, function, base };
        // An error in `std/` needs the place of the program's call, even once that call's frame is gone.
        let mut call_into_std: Option<(FunctionId, Span)> = None;
        loop {
            let function = &program.functions[frame.function];
            self.check_interruption().map_err(|error| frame.locate(error, function.span))?;
            self.stack.extend((self.stack.len()..base + function.locals.len()).map(|_| Value::Unit));
            match self.run_block(&frame, &function.body) {
                Ok(()) => {
                    self.stack.push(Value::Unit);
                    return Ok(());
                }
                Err(Exit::Return) => return Ok(()),
                Err(Exit::TailCall { callee, span }) => {
                    self.stack.drain(base..base + function.locals.len());
                    if !function.in_std {
                        call_into_std = program.functions[callee].in_std.then_some((frame.function, *span));
                    }
                    frame.function = callee;
                }
                Err(Exit::Error(error)) => {
                    let Some((caller, span)) = call_into_std else { return Err(error) };
                    return Err(error.through(caller, span));
                }
                Err(Exit::Break | Exit::Continue) => unreachable!("only a loop's body can hold these"),
            }
        }
    }

    fn check_depth(&self, program: &Versions<Program>, id: FunctionId) -> Result<()> {
        let function = &program.functions[id];
        // The library gets a little more room, so that the error names a function of the program's own.
        let (more_calls, more_bytes) = if function.in_std { (1000, STACK_RESERVE / 2) } else { (0, 0) };
        let used = self.stack_base.abs_diff(stack_address());
        if self.depth <= MAX_DEPTH + more_calls && used <= STACK_SIZE - STACK_RESERVE + more_bytes {
            return Ok(());
        }
        let message = format!("the stack ran out in `{}`: its recursion is too deep, or never ends", function.name);
        Err(Frame { program, function: id, base: 0 }.locate(Error::new(message), function.span))
    }
}

pub(crate) fn has_rest(function: &Function) -> bool {
    matches!(function.role, Role::Closure { has_rest: true, .. })
}

fn stack_address() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}
