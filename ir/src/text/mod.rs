//! The IR as text, for `--emit ir` and for the tests of passes.

mod cursor;
mod names;
mod parse;
mod print;

pub use parse::ParseError;
