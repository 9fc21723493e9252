//! Work on the resolved tree alone: making it, looking at it, and the rewrites that spare every engine a copy.

mod in_place;
mod live_set;
mod liveness;
pub mod make;
pub mod shape;
mod update;
pub mod visit;

use crate::tree::Program;

/// Lets unshared values change in place.
pub fn for_speed(program: &mut Program) {
    for function in program.functions.values_mut() {
        in_place::rewrite(function, program.catches);
        liveness::mark_last_reads(function);
    }
}
