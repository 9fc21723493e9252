//! The bodies of the builtin table's primitives, found by the names of their rows.

mod args;
pub mod numbers;
pub mod system;

pub use args::Args;

use crate::error::Result;
use crate::machine::Machine;
use crate::value::Value;

pub type Primitive = fn(&mut Machine, &mut Args) -> Result<Value>;

/// Each area answers for its own rows.
pub fn find(name: &str) -> Option<Primitive> {
    numbers::find(name).or_else(|| system::find(name))
}
