//! The operations that back ends spell out. Their operands and results are scalars.

use std::borrow::Cow;

use crate::{ExternId, FuncId, GlobalId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Machine {
    /// A value of the result's type with these bits. The only constant `Ptr` is null.
    Const(i64),
    Unary(Unary),
    /// Both operands and the result have one type.
    Binary(Binary),
    /// Gives a `Bool`. Integers are signed unless it says otherwise; of floats, only `NotEqual` holds for NaN.
    Compare(Compare),
    /// Of two `I64`s, gives the wrapped result and a `Bool`: whether it overflowed.
    Checked(Checked),
    /// Condition, value if true, value if false.
    Select,
    /// The same number in the result's type: `Bool` to `I32` or `I64`, `I32` (unsigned) to and from `I64`,
    /// `I64` (0 or 1) to `Bool`, `I64` to the nearest `F64`, and an `F64` that fits to `I64`, truncated.
    Convert,
    /// The same bits in the result's type: `I64` to and from `F64` or `Ptr`. A short pointer is zero-extended.
    Reinterpret,
    /// The address of a global, plus an offset in bytes.
    Address(GlobalId, u32),
    FunctionAddress(FuncId),
    /// The pointer in a `Contents::Literal`. It is never null, and never changes once any code that loads it runs.
    LoadLiteral(GlobalId),
    /// Calls a C function of the runtime, whose signature is that of the operands and results. Of two results, the
    /// first is returned and the second, an `I64`, is written through a further, last argument.
    /// With `inline` the function is in `hot.h` and should be inlined; without, it should not, wherever it is.
    Runtime {
        symbol: Cow<'static, str>,
        inline: bool,
    },
    /// Calls a C function that the program declared. Each operand is narrowed to its C type and the result widened:
    /// integers and `ptr` are `I64` here, floats `F64`, and `cstr` and `bytes` `Ptr`, but a `cstr` result is `I64`.
    /// On Windows a further, first operand is the function's address.
    Extern(ExternId),
    /// Tells the debugger that the variable of this name now has this tag and these bits.
    /// With no name it only needs some code, for the debugger to stop at.
    Variable(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// Of a `Bool`; the others are of an `F64`.
    Not,
    Negate,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// These three are IEEE on floats, with no contraction, and wrap on integers.
    Add,
    Subtract,
    Multiply,
    /// IEEE on floats. On integers it truncates; the divisor is never 0, and never -1.
    Divide,
    /// Of integers, likewise, with the sign of the dividend.
    Remainder,
    /// These three are on integers or `Bool`s.
    And,
    Or,
    Xor,
    /// A shift's count is always below the type's width.
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    /// Rotates the low 32 bits of an `I64` by a count below 32, and zero-extends them.
    RotateRight32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// Unsigned `Less`.
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Checked {
    Add,
    Subtract,
    Multiply,
}
