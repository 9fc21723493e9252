//! The choices that change what a program means.

use std::fmt;
use std::str::FromStr;

use crate::dialect::Dialect;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub int_width: IntWidth,
    pub dialect: Dialect,
    pub product: Product,
    /// Whether each statement starts with an operation that does nothing, so that a debugger can stop at its line.
    pub marks_statements: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Product {
    #[default]
    Program,
    /// A host calls it, from any thread, and is told of its errors.
    Library,
}

/// How large an exact number may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IntWidth {
    #[default]
    Big,
    I64,
    I32,
}

impl IntWidth {
    pub const fn bits(self) -> Option<u32> {
        match self {
            Self::Big => None,
            Self::I64 => Some(64),
            Self::I32 => Some(32),
        }
    }
}

impl fmt::Display for IntWidth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Big => "big",
            Self::I64 => "i64",
            Self::I32 => "i32",
        })
    }
}

impl FromStr for IntWidth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let width = [Self::Big, Self::I64, Self::I32].into_iter().find(|width| width.to_string() == text);
        width.ok_or_else(|| "the integer widths are `big`, `i64` and `i32`".to_owned())
    }
}
