//! What an instruction does.

use std::sync::Arc;

use patc_frontend::builtins::{BuiltinId, Effect};
use patc_frontend::kinds::Kinds;

use crate::helpers::{self, Helper};
use crate::{Convention, FuncId, Machine};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Machine(Machine),
    Call(Callee),
    /// Gone before any back end runs.
    Language(Language),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Direct(FuncId),
    /// The first operand is the function's address, and the others are its arguments.
    Indirect(Convention),
    /// The first operand is a closure. Gone before any back end runs.
    Closure,
}

/// Operations on PatLang values. An operand converts by itself to the type that is wanted, wider or narrower:
/// whoever passes it has made sure of its kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Literal(Literal),
    Primitive(BuiltinId),
    Helper(&'static Helper),
    /// A list of the operands.
    List,
    /// A closure that captures the operands.
    Closure(ClosureCode),
    /// One of the captures of the operand, a closure with this code.
    Capture {
        code: FuncId,
        index: u32,
    },
    /// Whether the operand, a closure, has this code.
    HasCode(FuncId),
    /// Whether the operand is of one of these kinds.
    Is(Kinds),
    /// The operand, at the result's type. Both share one count.
    Cast,
    /// Keeps the operand alive up to here, for the sake of a pointer into it.
    Keep,
    /// Tells the debugger that the variable of this name holds the operand.
    Variable(Box<str>),
    Retain,
    Release,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClosureCode {
    /// Takes the closure and its arguments, and owns them all.
    pub code: FuncId,
    pub has_rest: bool,
    /// The method that it was written as.
    pub method: Option<Arc<str>>,
}

/// A value that exists for the whole run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Unit,
    Bool(bool),
    Int(i64),
    /// A float's bits.
    Float(u64),
    String(Arc<str>),
    /// Its decimal digits.
    Bigint(Arc<str>),
    /// It holds no closure and no bigint.
    List(Arc<[Literal]>),
    Closure {
        code: FuncId,
        spread: FuncId,
        arity: i32,
    },
}

impl Literal {
    pub fn kinds(&self) -> Kinds {
        match self {
            Literal::Unit => Kinds::UNIT,
            Literal::Bool(_) => Kinds::BOOL,
            Literal::Int(_) => Kinds::INT,
            Literal::Float(_) => Kinds::FLOAT,
            Literal::String(_) => Kinds::STRING,
            Literal::Bigint(_) => Kinds::BIGINT,
            Literal::List(_) => Kinds::LIST,
            Literal::Closure { .. } => Kinds::CLOSURE,
        }
    }

    /// Its bits, unless it lives on the heap.
    pub fn bits(&self) -> Option<i64> {
        match *self {
            Literal::Unit => Some(0),
            Literal::Bool(truth) => Some(truth.into()),
            Literal::Int(number) => Some(number),
            Literal::Float(bits) => Some(bits as i64),
            Literal::String(_) | Literal::Bigint(_) | Literal::List(_) | Literal::Closure { .. } => None,
        }
    }
}

impl From<Machine> for Op {
    fn from(machine: Machine) -> Op {
        Op::Machine(machine)
    }
}

impl From<Language> for Op {
    fn from(language: Language) -> Op {
        Op::Language(language)
    }
}

impl From<&'static Helper> for Op {
    fn from(helper: &'static Helper) -> Op {
        Op::Language(Language::Helper(helper))
    }
}

impl From<Callee> for Op {
    fn from(callee: Callee) -> Op {
        Op::Call(callee)
    }
}

impl Op {
    pub fn literal(&self) -> Option<&Literal> {
        if let Op::Language(Language::Literal(literal)) = self { Some(literal) } else { None }
    }

    /// The C function that it calls, if it is a primitive or a helper.
    pub fn helper(&self) -> Option<&'static Helper> {
        match *self {
            Op::Language(Language::Primitive(builtin)) => Some(helpers::of_primitive(builtin)),
            Op::Language(Language::Helper(helper)) => Some(helper),
            _ => None,
        }
    }

    pub fn effect(&self) -> Effect {
        match self {
            Op::Call(_) | Op::Machine(Machine::Extern(_) | Machine::Runtime { .. }) => Effect::Calls,
            Op::Language(Language::Retain | Language::Release) => Effect::Writes,
            _ => self.helper().map_or(Effect::Pure, |helper| helper.effect),
        }
    }

    /// Whether it can go when nothing uses its results.
    pub fn is_removable(&self) -> bool {
        let only_marks =
            matches!(self, Op::Language(Language::Keep | Language::Variable(_)) | Op::Machine(Machine::Variable(_)));
        !only_marks && self.effect() < Effect::Writes && !self.helper().is_some_and(|helper| helper.fails)
    }

    /// The functions whose address it takes.
    pub fn addresses(&self) -> [Option<FuncId>; 2] {
        match *self {
            Op::Machine(Machine::FunctionAddress(code)) | Op::Language(Language::Closure(ClosureCode { code, .. })) => {
                [Some(code), None]
            }
            Op::Language(Language::Literal(Literal::Closure { code, spread, .. })) => [Some(code), Some(spread)],
            _ => [None, None],
        }
    }

    pub fn map_functions(&mut self, mut map: impl FnMut(FuncId) -> FuncId) {
        match self {
            Op::Call(Callee::Direct(function))
            | Op::Machine(Machine::FunctionAddress(function))
            | Op::Language(
                Language::HasCode(function)
                | Language::Capture { code: function, .. }
                | Language::Closure(ClosureCode { code: function, .. }),
            ) => {
                *function = map(*function);
            }
            Op::Language(Language::Literal(Literal::Closure { code, spread, .. })) => {
                (*code, *spread) = (map(*code), map(*spread));
            }
            _ => {}
        }
    }
}

impl Callee {
    pub fn direct(self) -> Option<FuncId> {
        if let Callee::Direct(function) = self { Some(function) } else { None }
    }
}
