//! The bodies of the builtin table's primitives, found by the names of their rows.

mod args;
mod bytes;
mod closures;
pub(crate) mod foreign;
mod lists;
mod maps;
pub mod numbers;
pub(crate) mod objects;
mod strings;
pub mod system;
mod values;
mod vectors;

pub use args::Args;

use crate::error::Result;
use crate::machine::Machine;
use crate::value::Value;

pub type Primitive = fn(&mut Machine, &mut Args) -> Result<Value>;

/// Each area answers for its own rows.
pub fn find(name: &str) -> Option<Primitive> {
    let areas = [
        values::find,
        numbers::find,
        lists::find,
        strings::find,
        maps::find,
        vectors::find,
        bytes::find,
        objects::find,
        closures::find,
        system::find,
        foreign::find,
    ];
    areas.into_iter().find_map(|find| find(name))
}
