//! The codes of the messages about syntax.

pub const UNREADABLE: &str = "E0101";
pub const INCLUDE: &str = "E0102";
pub const LIMIT: &str = "E0103";
pub const SYNTAX_BLOCK: &str = "E0104";
pub const EXPECTED: &str = "E0110";
pub const UNCLOSED: &str = "E0111";
pub const STRAY: &str = "E0112";
pub const FOREIGN: &str = "E0113";
pub const LITERAL: &str = "E0114";
pub const RESERVED: &str = "E0115";
pub const ASSIGNMENT: &str = "E0116";
pub const UNKNOWN_WORD: &str = "E0117";
pub const STRAY_END: &str = "W0101";
pub const LEFT_OVER: &str = "W0102";
