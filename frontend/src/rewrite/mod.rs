//! Work on the resolved tree alone: making it, looking at it, and the rewrites that spare every engine a copy.

mod in_place;
mod isolation;
mod live_set;
mod liveness;
mod loans;
pub mod make;
pub mod shape;
pub mod update;
pub mod visit;

use crate::tree::Program;

/// Lets unshared values change in place.
pub fn for_speed(program: &mut Program) {
    let reaches_out = isolation::reaching_out(program);
    for function in program.functions.values_mut() {
        if !program.catches && !program.threaded {
            loans::rewrite(function, &reaches_out);
        }
        in_place::rewrite(function, program.catches, &reaches_out);
        liveness::mark_last_reads(function);
    }
}
