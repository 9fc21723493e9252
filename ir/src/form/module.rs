//! A whole program.

use std::sync::LazyLock;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Extern, ExternId, Function};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "fn");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site(u32);
entity_impl!(Site, "site");

/// It defines the functions that `runtime-c/program.h` asks for.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub functions: PrimaryMap<FuncId, Function>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub externs: PrimaryMap<ExternId, Extern>,
    /// Lines live here, and in globals made from here, so that moving a function leaves its code as it was.
    pub sites: PrimaryMap<Site, Place>,
    pub files: Vec<String>,
    /// Whether it needs the runtime built with `PAT_THREADS`.
    pub threaded: bool,
}

/// Not rayon's global pool, all of whose threads may be waiting for a compilation.
static WORKERS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system has no room for the compiler's threads"));

impl Module {
    /// Changes each function by itself, on every processor.
    pub(crate) fn change_functions(&mut self, change: impl Fn(FuncId, &mut Function) + Sync) {
        let functions = self.functions.iter_mut().collect::<Vec<_>>().into_par_iter();
        WORKERS.install(|| functions.for_each(|(id, function)| change(id, function)));
    }

    /// What `study` finds in each function, in their order, found on every processor.
    pub(crate) fn study_functions<'m, T: Send>(&'m self, study: impl Fn(FuncId, &'m Function) -> T + Sync) -> Vec<T> {
        let ids = (0..self.functions.len()).into_par_iter().map(FuncId::new);
        WORKERS.install(|| ids.map(|id| study(id, &self.functions[id])).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// An index into `Module::files`.
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug)]
pub struct Global {
    /// Named by content or by its function, never by a counter. It may hold any character.
    pub symbol: String,
    pub contents: Contents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Constant and never empty. It need not be aligned.
    Bytes(Vec<u8>),
    /// A `void *`, null until `pat_program_init` sets it.
    Literal,
    /// A `pat_value`: 16 bytes, aligned to 8, all zero at first.
    Slot,
    /// A constant array, never empty, of `void **`: the addresses of these literals.
    Literals(Vec<GlobalId>),
}
