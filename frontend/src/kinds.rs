//! The kinds of run-time value, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A kind's number is its tag in compiled code. Those from `String` on live on the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Unit,
    Bool,
    Int,
    Float,
    /// A modint modulo 2^32, which needs no heap.
    Word32,
    /// A modint modulo 2^64.
    Word64,
    String,
    List,
    Closure,
    Vec,
    Builder,
    Map,
    Bigint,
    Rational,
    Complex,
    /// A modint of any other modulus.
    Modint,
    Interval,
    Bytes,
    Store,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: [Kind; 19] = [
        Kind::Unit, Kind::Bool, Kind::Int, Kind::Float, Kind::Word32, Kind::Word64, Kind::String, Kind::List,
        Kind::Closure, Kind::Vec, Kind::Builder, Kind::Map, Kind::Bigint, Kind::Rational, Kind::Complex,
        Kind::Modint, Kind::Interval, Kind::Bytes, Kind::Store,
    ];

    /// What `type_of` calls it.
    pub const fn type_name(self) -> &'static str {
        match self {
            Kind::Unit => "unit",
            Kind::Bool => "bool",
            Kind::Int => "int",
            Kind::Float => "float",
            Kind::Word32 | Kind::Word64 | Kind::Modint => "modint",
            Kind::String => "string",
            Kind::List => "list",
            Kind::Closure => "closure",
            Kind::Vec => "vec",
            Kind::Builder => "string_builder",
            Kind::Map => "map",
            Kind::Bigint => "bigint",
            Kind::Rational => "rational",
            Kind::Complex => "complex",
            Kind::Interval => "interval",
            Kind::Bytes => "bytes",
            Kind::Store => "rule_store",
        }
    }
}

/// A set of kinds: bit `n` stands for the kind numbered `n`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u32);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const ANY: Kinds = Kinds((1 << Kind::ALL.len()) - 1);
    pub const UNIT: Kinds = Kinds::of(Kind::Unit);
    pub const BOOL: Kinds = Kinds::of(Kind::Bool);
    pub const INT: Kinds = Kinds::of(Kind::Int);
    pub const FLOAT: Kinds = Kinds::of(Kind::Float);
    pub const STRING: Kinds = Kinds::of(Kind::String);
    pub const LIST: Kinds = Kinds::of(Kind::List);
    pub const CLOSURE: Kinds = Kinds::of(Kind::Closure);
    pub const VEC: Kinds = Kinds::of(Kind::Vec);
    pub const BUILDER: Kinds = Kinds::of(Kind::Builder);
    pub const MAP: Kinds = Kinds::of(Kind::Map);
    pub const BIGINT: Kinds = Kinds::of(Kind::Bigint);
    pub const RATIONAL: Kinds = Kinds::of(Kind::Rational);
    pub const COMPLEX: Kinds = Kinds::of(Kind::Complex);
    pub const INTERVAL: Kinds = Kinds::of(Kind::Interval);
    pub const BYTES: Kinds = Kinds::of(Kind::Bytes);
    pub const STORE: Kinds = Kinds::of(Kind::Store);
    pub const WORD: Kinds = Kinds::of(Kind::Word32).or(Kinds::of(Kind::Word64));
    pub const MODINT: Kinds = Kinds::WORD.or(Kinds::of(Kind::Modint));
    pub const INTEGER: Kinds = Kinds::INT.or(Kinds::BIGINT);
    pub const EXACT: Kinds = Kinds::INTEGER.or(Kinds::RATIONAL);
    pub const REAL: Kinds = Kinds::EXACT.or(Kinds::FLOAT);
    pub const NUMBER: Kinds = Kinds::REAL.or(Kinds::COMPLEX).or(Kinds::MODINT).or(Kinds::INTERVAL);
    pub const HEAP: Kinds = Kinds(Kinds::ANY.0 & !((1 << Kind::String as u32) - 1));

    pub const fn of(kind: Kind) -> Kinds {
        Kinds(1 << kind as u32)
    }

    pub const fn from_bits(bits: u32) -> Kinds {
        Kinds(bits & Kinds::ANY.0)
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    pub const fn or(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has(self, kind: Kind) -> bool {
        self.meets(Kinds::of(kind))
    }

    pub const fn meets(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn within(self, other: Kinds) -> bool {
        self.0 & !other.0 == 0
    }

    /// The only kind in the set, if it has exactly one.
    pub const fn single(self) -> Option<Kind> {
        if self.0.is_power_of_two() { Some(Kind::ALL[self.0.trailing_zeros() as usize]) } else { None }
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Kinds {
        Kinds::of(kind)
    }
}

impl BitOr for Kinds {
    type Output = Kinds;
    fn bitor(self, other: Kinds) -> Kinds {
        self.or(other)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Kinds) {
        self.0 |= other.0;
    }
}

impl BitAnd for Kinds {
    type Output = Kinds;
    fn bitand(self, other: Kinds) -> Kinds {
        Kinds(self.0 & other.0)
    }
}

impl Sub for Kinds {
    type Output = Kinds;
    fn sub(self, other: Kinds) -> Kinds {
        Kinds(self.0 & !other.0)
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
