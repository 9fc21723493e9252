//! The library written in `std/`: classes, events, strings, lists, maps, paths and JSON.

use super::*;

pub const SECTIONS: &[Section] = &[];
