//! `patc test` and `patc repl`.

mod repl;
#[path = "../support/mod.rs"]
mod support;
mod test_runner;
