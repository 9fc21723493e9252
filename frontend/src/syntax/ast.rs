//! The surface tree: a program as it was written, after `include` and `syntax` blocks.
//!
//! The parser checks form only. Where a statement may stand, and what a name means, are for name resolution.

use num_bigint::BigInt;

use crate::source::Span;
use crate::tree::CType;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub statements: Vec<Statement>,
    /// Each `include` line that was spliced in.
    pub includes: Vec<Include>,
    /// The name in each `syntax` definition.
    pub syntax_definitions: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Include {
    pub file: crate::source::FileId,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `let x = v` and `let mut x = v`; with `indexes`, `let grid[r][c] = v`.
    Let {
        name: Name,
        mutable: bool,
        indexes: Vec<Expr>,
        value: Expr,
    },
    /// `x = v`; with `operator`, `x += v`.
    Assign {
        name: Name,
        operator: Option<Operator>,
        value: Expr,
    },
    /// `object.member = v`; with `operator`, `object.member += v`.
    SetMember {
        object: Expr,
        member: Name,
        operator: Option<Operator>,
        value: Expr,
    },
    Function(Box<Function>),
    Extern(Box<Extern>),
    Return(Option<Expr>),
    /// `elif`, and `else if` in the brace style, are further arms.
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    While {
        condition: Expr,
        body: Block,
    },
    /// `for first in items` or `for first, second in items`.
    For {
        first: Name,
        second: Option<Name>,
        items: Expr,
        body: Block,
    },
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
    /// `using store as logic do ... end`. The parser has checked the roles.
    Using {
        store: Expr,
        body: Block,
    },
    Class(Box<Class>),
    When {
        event: Name,
        body: Block,
    },
    Contract {
        kind: ContractKind,
        condition: Expr,
    },
    /// `rule head in store :- body.`
    Rule {
        head: Box<Term>,
        store: Option<Name>,
        body: Vec<Term>,
    },
    Goal {
        name: Name,
        terms: Vec<Term>,
    },
    /// `print value`, without parentheses. `print(value)` is an ordinary call.
    Print(Expr),
    /// `break` and `continue` come as a `Name`, since a variable may have that name.
    Expr(Expr),
    /// What a `syntax` rule with the template `AST.name(...)` made: skipped unless a variable `AST` is visible.
    AstTemplate(Expr),
    /// Text that did not parse. It has been reported.
    Error,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    /// As written: a method may or may not list `self`. `takes none` is empty.
    pub params: Vec<Name>,
    /// The `r` of `returns r`.
    pub returns: Option<Name>,
    pub body: Block,
    /// The C types of an `export fn`.
    pub export: Option<Signature>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Extern {
    pub name: Name,
    pub library: Option<String>,
    pub params: Vec<Name>,
    pub signature: Signature,
}

#[derive(Clone, Debug)]
pub struct Signature {
    /// One for each parameter.
    pub params: Vec<TypeName>,
    pub result: Option<TypeName>,
}

#[derive(Clone, Debug)]
pub struct TypeName {
    pub ty: CType,
    /// As written, which tells `int` from `i32`.
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    pub parent: Option<Name>,
    pub fields: Vec<(Name, Expr)>,
    pub traits: Vec<Name>,
    pub methods: Vec<Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContractKind {
    Require,
    Ensure,
    Assert,
}

/// `name(args)` in a rule or goal. The arguments are not evaluated.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: Name,
    pub args: Vec<Expr>,
    /// `from store`, in a rule's body.
    pub from: Option<Name>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Wildcard,
    Bind(Name),
    /// `subject OPERATOR value`. A literal pattern is a comparison by `Equal`.
    Compare(Operator, Expr),
    /// With its spaces dropped.
    Glob(String),
    List(Vec<Pattern>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Grouping parentheses leave no node, though the spans of the nodes around them cover them.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Bool(bool),
    /// Never negative: a minus sign is a `Unary`.
    Int(BigInt),
    Float(f64),
    /// A literal with an exponent that is not whole, such as `2.5e-2`: numerator and denominator, not reduced.
    Rational(Box<(BigInt, BigInt)>),
    /// With its escapes decoded.
    String(String),
    /// `$"total {a + b}"`: the parts' texts joined. Plain text is a `String` part.
    Interpolation(Vec<Expr>),
    /// `null` and `unit` too.
    Name(String),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Closure {
        params: Vec<Name>,
        body: Block,
    },
    /// The operator is at the start of the span.
    Unary(UnaryOperator, Box<Expr>),
    /// A chain of any length nests to the left.
    Binary {
        operator: Operator,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `value |> function`
    Pipe {
        value: Box<Expr>,
        function: Box<Expr>,
    },
    /// A method call has a `Member` as its callee. A trailing block is the last argument, a `Closure`.
    Call {
        callee: Box<Expr>,
        args: Vec<Expr>,
    },
    Index {
        target: Box<Expr>,
        index: Box<Expr>,
    },
    Member {
        object: Box<Expr>,
        member: Name,
    },
    /// `pursue goal`. `pursue("goal")` is an ordinary call.
    Pursue(Name),
    /// `activate plan`. `activate(plan)` is an ordinary call.
    Activate(Box<Expr>),
    Budgeted {
        milliseconds: Box<Expr>,
        resume: Option<Box<Expr>>,
        body: Block,
    },
    /// Text that did not parse. It has been reported.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Not,
    Negate,
    BitNot,
}

/// A binary operator where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Operator {
    pub kind: BinaryOperator,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    /// `==`, and `=` where it is not an assignment.
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    BitAnd,
    BitOr,
    BitXor,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Multiply,
    Divide,
    Remainder,
}

impl BinaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
            Self::BitAnd => "band",
            Self::BitOr => "bor",
            Self::BitXor => "bxor",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "shl",
            Self::ShiftRight => "shr",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Not => "not",
            Self::Negate => "-",
            Self::BitNot => "bnot",
        }
    }
}
