//! Input, output, files, processes, sockets, threads and fibers.

use super::Primitive;
use crate::machine::Machine;

pub fn find(_name: &str) -> Option<Primitive> {
    None
}

/// What these primitives keep for the whole process.
#[derive(Default)]
pub struct State {}

/// Called when the top level has ended, with or without an error.
pub fn finish(_machine: &mut Machine) {}
