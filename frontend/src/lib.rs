//! PatLang source to a resolved tree, with diagnostics. Knows no engine, and does no I/O of its own.

pub mod builtins;
pub mod diagnostic;
pub mod kinds;
pub mod source;
pub mod syntax;
pub mod tree;
