//! What a row of the builtin table holds, and the constructors that keep rows short.

use crate::kinds::Kinds;

#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub body: Body,
    pub params: &'static [Param],
    /// Every kind it can return. The optimiser relies on this, and a single kind is returned unboxed.
    pub result: Kinds,
    pub effect: Effect,
    /// Whether a primitive can fail once its arguments are converted. Running out of memory does not count.
    pub fails: bool,
    /// Whether it catches errors of the code that it runs.
    pub catches: bool,
    pub needs: Option<Capability>,
    pub doc: &'static str,
    pub example: Option<Example>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Written twice: in `interp/`, and in the runtime under this symbol. `runtime-c/value.h` gives the C signature.
    Primitive(&'static str),
    /// The function of the same name in `std/`.
    Std,
    /// The front end rewrites each call into others.
    Sugar,
}

/// In rising order of what the optimiser must assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Equal arguments give an equal result.
    Pure,
    /// Reads something that can change, or makes something with an identity.
    Reads,
    /// Changes state, or the world outside.
    Writes,
    /// Other PatLang code may run before it returns.
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Capability {
    Files,
    Process,
    Net,
    Threads,
    Fibers,
    Ffi,
}

impl Capability {
    pub const ALL: [Capability; 6] = [Self::Files, Self::Process, Self::Net, Self::Threads, Self::Fibers, Self::Ffi];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Process => "process",
            Self::Net => "net",
            Self::Threads => "threads",
            Self::Fibers => "fibers",
            Self::Ffi => "ffi",
        }
    }
}

/// A whole program, which the tests run on every engine.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub source: &'static str,
    pub prints: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub takes: Takes,
    pub presence: Presence,
    /// The primitive consumes the argument, even when it fails, and may then change it in place.
    pub owned: bool,
}

/// How the front end converts an argument before the body sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Unchanged, and an error unless it is one of these kinds: `__expect`.
    Only(Kinds),
    /// A string, by `__text`.
    Text,
    /// A float, by `__real`.
    Real,
    /// An int, by `__num`.
    Num,
    /// An int, -1 for no position, by `__pos`.
    Pos,
    /// An int that is not negative, by `__index`.
    Index,
    /// An int, by `__i64`.
    I64,
    /// A closure, or the name of a function, which becomes one.
    Callable,
}

impl Takes {
    /// What the body receives.
    pub const fn kinds(self) -> Kinds {
        match self {
            Takes::Only(kinds) => kinds,
            Takes::Text => Kinds::STRING,
            Takes::Real => Kinds::FLOAT,
            Takes::Num | Takes::Pos | Takes::Index | Takes::I64 => Kinds::INT,
            Takes::Callable => Kinds::CLOSURE,
        }
    }
}

/// A left-out argument is replaced before it is converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    OrUnit,
    OrInt(i64),
    OrString(&'static str),
    /// All further arguments, as a list.
    Rest,
}

pub const fn param(name: &'static str, takes: Takes) -> Param {
    Param { name, takes, presence: Presence::Required, owned: false }
}

pub const fn only(name: &'static str, kinds: Kinds) -> Param {
    param(name, Takes::Only(kinds))
}

pub const fn any(name: &'static str) -> Param {
    only(name, Kinds::ANY)
}

pub const fn string(name: &'static str) -> Param {
    only(name, Kinds::STRING)
}

pub const fn int(name: &'static str) -> Param {
    only(name, Kinds::INT)
}

pub const fn list(name: &'static str) -> Param {
    only(name, Kinds::LIST)
}

pub const fn text(name: &'static str) -> Param {
    param(name, Takes::Text)
}

pub const fn rest(name: &'static str) -> Param {
    list(name).presence(Presence::Rest)
}

impl Param {
    pub const fn owned(self) -> Param {
        Param { owned: true, ..self }
    }

    pub const fn optional(self) -> Param {
        self.presence(Presence::OrUnit)
    }

    pub const fn presence(self, presence: Presence) -> Param {
        Param { presence, ..self }
    }
}

/// A pure primitive that cannot fail, until the methods below say otherwise.
pub const fn primitive(name: &'static str, symbol: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    Builtin {
        name,
        body: Body::Primitive(symbol),
        params,
        result,
        effect: Effect::Pure,
        fails: false,
        catches: false,
        needs: None,
        doc: "",
        example: None,
    }
}

pub const fn in_std(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    Builtin { body: Body::Std, ..primitive(name, "", params, result) }
}

pub const fn sugar(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    Builtin { body: Body::Sugar, ..primitive(name, "", params, result) }
}

impl Builtin {
    pub const fn fails(self) -> Builtin {
        Builtin { fails: true, ..self }
    }

    pub const fn reads(self) -> Builtin {
        Builtin { effect: Effect::Reads, ..self }
    }

    pub const fn writes(self) -> Builtin {
        Builtin { effect: Effect::Writes, ..self }
    }

    pub const fn calls(self) -> Builtin {
        Builtin { effect: Effect::Calls, ..self }
    }

    pub const fn catches(self) -> Builtin {
        Builtin { catches: true, ..self.calls() }
    }

    pub const fn needs(self, capability: Capability) -> Builtin {
        Builtin { needs: Some(capability), ..self }
    }

    pub const fn doc(self, doc: &'static str) -> Builtin {
        Builtin { doc, ..self }
    }

    pub const fn example(self, source: &'static str, prints: &'static str) -> Builtin {
        Builtin { example: Some(Example { source, prints }), ..self }
    }

    pub fn is_private(&self) -> bool {
        self.name.starts_with("__")
    }
}
