//! The passes that fit in one file each. `pipeline` orders them.

pub mod base_cases;
pub mod closures;
pub mod devirtualise;
pub mod errors;
pub mod fold;
pub mod heat;
pub mod inline;
pub mod portable;
pub mod prune;
pub mod records;
pub mod split;
pub mod tail_calls;
pub mod tidy;
pub mod trampolines;
