//! How much the front end takes. `docs/limits.md` states these.

/// Bytes in a program, with every `include` spliced in and every `syntax` block expanded.
pub const SOURCE_BYTES: usize = 16 << 20;
/// Brackets and blocks inside one another. `patlang.pest` enforces it.
pub const NESTING: usize = 1000;
/// Operators, calls, indexes and members applied one to the result of another.
pub const CHAIN: usize = 100_000;
pub const INCLUDE_DEPTH: usize = 16;
/// Characters in a number.
pub const DIGITS: usize = 100_000;
/// The size of the exponent in a number such as `1e9`.
pub const EXPONENT: u32 = 1000;
/// Bytes in one pattern of a `syntax` block.
pub const PATTERN_BYTES: usize = 1000;
/// Patterns in all the `syntax` blocks of a program.
pub const PATTERNS: usize = 1000;
/// Work in matching the lines of `syntax` blocks: each step tried costs one, and the bytes that it could read.
pub const MATCHING_STEPS: usize = 100_000_000;
/// Syntax errors and warnings reported in one run.
pub const MESSAGES: usize = 50;
