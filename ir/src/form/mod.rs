//! The data that the IR is made of.

mod function;
mod machine;
mod module;
mod op;
mod types;

pub use function::*;
pub use machine::*;
pub use module::*;
pub use op::*;
pub use types::*;
