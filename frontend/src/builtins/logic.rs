//! Logic, planning, virtual files and `run_ir`, all written in `std/`.

use super::*;

pub const SECTIONS: &[Section] = &[];
