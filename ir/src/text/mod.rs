//! The IR as text, for `--emit ir` and for the tests of passes.

mod names;
mod print;
