//! Typed SSA: its form, lowering from the resolved tree, and every optimisation that needs PatLang's meaning.
//!
//! Knows neither LLVM nor C. [`compile`] leaves only [`Machine`] operations on scalars, for a [`Backend`] to spell out.

mod analysis;
mod backend;
mod builder;
mod by_name;
mod counting;
mod flatten;
mod form;
mod helpers;
mod infer;
mod known;
mod lower;
mod passes;
mod pipeline;
mod specialise;
mod target;
mod text;
pub mod verify;

pub use analysis::has_loops;
pub use backend::*;
pub use by_name::Passes;
pub use form::*;
pub use patc_frontend::builtins::Capability;
pub use patc_frontend::tree::{CSignature, CType, Extern, ExternId};
pub use pipeline::compile;
pub use target::*;
pub use text::ParseError;
