//! The PatLang compiler as a library. It owns files, tools and terminals; the crates under it only compute.
//!
//! [`load`] turns a source file into a checked program, which [`build`] compiles and [`interpret`] runs.

mod c_compiler;
mod cache;
pub mod cli;
mod compare;
pub mod embed;
mod error;
mod fmt;
mod launch;
mod library;
mod link;
mod load;
mod lsp;
mod options;
mod output;
mod pipeline;
mod progress;
mod repl;
pub mod runtime;
mod stack;
mod test_runner;
mod timings;
mod tool;
mod units;
mod walk;

pub use error::{Error, Result};
pub use launch::{interpret, launch};
pub use load::{Loaded, load, load_with};
pub use options::{BackendKind, Emit, Options, RuntimeChecks, Subsystem};
pub use patc_frontend::{Dialect, IntWidth};
pub use patc_ir::{OptLevel, Target};
pub use pipeline::{build, build_with};
pub use stack::with_large_stack;
