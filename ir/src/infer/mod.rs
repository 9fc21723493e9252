//! Whole-program inference of two things: the kinds that a value may have, and what it likely is.
//!
//! The first narrows types, so it must be sound. The second only chooses fast paths, behind checks.

mod guess;
mod likely;
mod numbers;
mod solver;
mod sound;

pub use likely::{Guesses, Outline, guess};
pub use sound::narrow_types;
