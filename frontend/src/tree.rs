//! The resolved tree: what the front end hands to every engine.
//!
//! No sugar and no name is left. Operators, argument conversions, width checks, classes and events have all
//! become calls of primitives or of functions from `std/`, and only reachable functions are present.

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::builtins::{BuiltinId, Capability};
use crate::source::{Sources, Span};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "fn");

/// A variable of one function. Parameters come first, then captures, then the rest, which start as unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(u32);
entity_impl!(Local, "local");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExternId(u32);
entity_impl!(ExternId, "extern");

#[derive(Clone, Debug)]
pub struct Program {
    pub functions: PrimaryMap<FunctionId, Function>,
    /// The top level. It has no parameters, and has printed its own result.
    pub main: FunctionId,
    pub externs: PrimaryMap<ExternId, Extern>,
    pub exports: Vec<Export>,
    pub sources: Sources,
    /// The first call that needs each capability, outside code that only a computed name reaches.
    pub needs: Vec<Need>,
    /// Whether any call can start a thread.
    pub threaded: bool,
    /// Whether any call can catch an error.
    pub catches: bool,
    pub product: crate::Product,
}

#[derive(Clone, Debug)]
pub struct Need {
    pub capability: Capability,
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Unique in the program, and unchanged by edits to other functions: `area`, `area.closure1`, `std.emit`.
    pub symbol: String,
    /// What messages and debuggers call it.
    pub name: String,
    pub span: Span,
    /// Errors in `std/` are reported at the program's call.
    pub in_std: bool,
    pub role: Role,
    pub param_count: u32,
    /// Each local's name, or `None` for a temporary.
    pub locals: PrimaryMap<Local, Option<String>>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Reached only by `Expr::Call`, with exactly `param_count` arguments.
    Named,
    /// Reached only through a closure value. Missing arguments are unit and extra ones are dropped.
    Closure {
        capture_count: u32,
        /// The last parameter takes the further arguments as a list.
        has_rest: bool,
        /// The method it was written as, if any: a hint for guessing what a method call reaches.
        method: Option<String>,
    },
}

/// A body that runs to its end gives unit.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Statement {
    Set {
        local: Local,
        value: Expr,
        span: Span,
    },
    Eval(Expr),
    /// Runs the body of the first arm whose condition is truthy.
    If {
        arms: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    /// `step` runs after `body`, and after `Continue`.
    While {
        condition: Expr,
        body: Vec<Statement>,
        step: Vec<Statement>,
    },
    Break,
    Continue,
    /// Outside `std/`, returning a `Call` or `CallClosure` uses no stack. Inside, only calls to `std/` do not.
    Return(Expr),
}

/// Operands are evaluated from left to right.
#[derive(Clone, Debug)]
#[repr(u8)] // A tag of its own is quicker to read, for the interpreter.
pub enum Expr {
    Constant(Constant),
    /// After a `last` read nothing reads the value again, so an engine may move it out.
    Read {
        local: Local,
        last: bool,
    },
    List(Vec<Expr>),
    Closure {
        function: FunctionId,
        captures: Vec<Expr>,
    },
    /// A row whose body is a primitive, with one argument per parameter, each already of the kinds it takes.
    Primitive {
        builtin: BuiltinId,
        args: Vec<Expr>,
        span: Span,
    },
    Call {
        function: FunctionId,
        args: Vec<Expr>,
        span: Span,
    },
    /// `callee` is already known to give a closure.
    CallClosure {
        callee: Box<Expr>,
        args: Vec<Expr>,
        span: Span,
    },
    /// The arguments are already known to fit their C types.
    CallExtern {
        function: ExternId,
        args: Vec<Expr>,
        span: Span,
    },
    /// Condition, value if it is truthy, value if not.
    Choose(Box<[Expr; 3]>),
    /// Statements that do not leave by `Break`, `Continue` or `Return`, then the value.
    Sequence(Vec<Statement>, Box<Expr>),
}

/// Other numbers are written as a primitive applied to these.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(std::sync::Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Extern {
    pub name: String,
    pub library: Option<String>,
    pub signature: CSignature,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Export {
    pub name: String,
    /// A named function whose result is already known to fit its C type.
    pub function: FunctionId,
    pub signature: CSignature,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CSignature {
    pub params: Vec<(String, CType)>,
    pub result: Option<CType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CType {
    Signed { bits: u8 },
    Unsigned { bits: u8 },
    F32,
    F64,
    Bool,
    Cstr,
    Ptr,
    Bytes,
}
