//! Facts about functions and modules. Nothing here changes the IR.

mod calls;
mod classes;
mod definitions;
mod flow;
mod liveness;

pub use calls::*;
pub use classes::*;
pub use definitions::*;
pub use flow::*;
pub use liveness::*;
