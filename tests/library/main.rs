//! The builtin reference, the examples in the docs, and the programs in `examples/`.

#[path = "../support/mod.rs"]
mod support;

mod docs;
mod examples;
mod reference;
