//! The types of SSA values.

use patc_frontend::kinds::{Kind, Kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// C's `bool`.
    Bool,
    /// A tag, or another 32-bit argument of the runtime.
    I32,
    I64,
    F64,
    /// An address that holds no count.
    Ptr,
    /// A PatLang value of one of these kinds. No back end sees one.
    Value(Kinds),
}

impl Type {
    pub const ANY: Type = Type::Value(Kinds::ANY);
    pub const UNIT: Type = Type::Value(Kinds::UNIT);
    pub const STRING: Type = Type::Value(Kinds::STRING);
    pub const LIST: Type = Type::Value(Kinds::LIST);
    pub const CLOSURE: Type = Type::Value(Kinds::CLOSURE);

    /// The cheapest type that holds a value of any of these kinds.
    pub const fn of(kinds: Kinds) -> Type {
        match kinds.single() {
            Some(Kind::Bool) => Type::Bool,
            Some(Kind::Int) => Type::I64,
            Some(Kind::Float) => Type::F64,
            _ if kinds.is_empty() => Type::UNIT,
            _ => Type::Value(kinds),
        }
    }

    /// The kinds of PatLang value that it stands for.
    pub const fn kinds(self) -> Kinds {
        match self {
            Type::Bool => Kinds::BOOL,
            Type::I64 => Kinds::INT,
            Type::F64 => Kinds::FLOAT,
            Type::I32 | Type::Ptr => Kinds::NONE,
            Type::Value(kinds) => kinds,
        }
    }

    pub const fn is_counted(self) -> bool {
        self.kinds().meets(Kinds::HEAP)
    }
}
