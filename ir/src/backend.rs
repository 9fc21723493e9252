//! What the IR asks of a back end.

use crate::{FuncId, Module, Target};

/// Something a back end can do directly. For one that cannot, the IR holds a portable form instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `Machine::Checked` with `Add` and `Subtract`.
    CheckedAdd,
    /// `Machine::Checked` with `Multiply`.
    CheckedMultiply,
    /// `Binary::RotateRight32`.
    Rotate,
    /// `Unary::Sqrt`, `Floor`, `Ceil`, `Trunc` and `Abs`.
    FloatMath,
    /// `Terminator::TailCall`, in constant stack at every level of optimisation.
    TailCalls,
}

impl Intrinsic {
    pub const ALL: [Intrinsic; 5] =
        [Self::CheckedAdd, Self::CheckedMultiply, Self::Rotate, Self::FloatMath, Self::TailCalls];

    pub const fn name(self) -> &'static str {
        match self {
            Self::CheckedAdd => "checked-add",
            Self::CheckedMultiply => "checked-multiply",
            Self::Rotate => "rotate",
            Self::FloatMath => "float-math",
            Self::TailCalls => "tail-calls",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OptLevel {
    O0,
    O1,
    O2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub target: Target,
    pub level: OptLevel,
    /// `-g`: no function is inlined in the IR, errors list their calls, and at `O0` variables are named.
    pub debug: bool,
}

/// The part of a module that one output defines. Whatever else it mentions is defined by another.
#[derive(Clone, Debug)]
pub struct Unit {
    pub functions: Vec<FuncId>,
    /// Whether it defines the module's globals.
    pub has_globals: bool,
}

impl Unit {
    pub fn whole(module: &Module) -> Unit {
        Unit { functions: module.functions.keys().collect(), has_globals: true }
    }
}

pub trait Backend: Sync {
    fn name(&self) -> &'static str;

    fn intrinsics(&self, target: Target) -> &'static [Intrinsic];

    /// Returns the bytes of an object file or of source text, or what went wrong inside the back end.
    fn emit(&self, module: &Module, unit: &Unit, options: Options) -> Result<Vec<u8>, String>;
}
