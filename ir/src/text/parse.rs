//! Reading the text form. Each line is one declaration, label or instruction, and `;` starts a comment.
//!
//! Values and blocks keep their numbers. What the text can spell but the IR forbids is left to the verifier.

use std::fmt;
use std::str::FromStr;

use cranelift_entity::EntityRef;
use patc_frontend::builtins::{self, Body};
use patc_frontend::source::{FileId, Span};
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Parsed};
use super::names::*;
use crate::*;

/// Numbers index tables, so one slip of the hand must not cost gigabytes.
const MOST_VALUES: usize = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ParseError {}

impl FromStr for Module {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Module, ParseError> {
        let lines = || text.lines().map(Cursor).zip(1..).filter(|(line, _)| !line.is_done());
        let mut parser = Parser::default();
        lines().for_each(|(line, _)| parser.declare(line));
        for (mut cursor, line) in lines() {
            let ends = |cursor: Cursor| if cursor.is_done() { Ok(()) } else { Err(cursor.wanted("the line to end")) };
            parser.line(&mut cursor).and_then(|()| ends(cursor)).map_err(|message| ParseError { line, message })?;
        }
        match parser.expects {
            Expects::Declaration => Ok(parser.module),
            _ => Err(ParseError { line: text.lines().count(), message: "a function is not closed".into() }),
        }
    }
}

#[derive(Clone, Copy, Default)]
enum Expects {
    #[default]
    Declaration,
    Label(FuncId),
    Instruction(FuncId, Block),
}

/// The numbers of the symbols of one sort, in the order of their declarations.
#[derive(Default)]
struct Symbols {
    numbers: FxHashMap<String, usize>,
    count: usize,
}

impl Symbols {
    fn read<T: EntityRef>(&self, cursor: &mut Cursor) -> Parsed<T> {
        let symbol = cursor.symbol()?;
        self.numbers.get(&symbol).map(|&number| T::new(number)).ok_or_else(|| format!("@{symbol} is not declared"))
    }
}

#[derive(Default)]
struct Parser {
    module: Module,
    functions: Symbols,
    globals: Symbols,
    externs: Symbols,
    expects: Expects,
}

impl Parser {
    /// Notes the symbol that a line declares, so that earlier lines can mention it.
    fn declare(&mut self, mut line: Cursor) {
        let symbols = match line.0.split(' ').next() {
            Some("fn") => &mut self.functions,
            Some("global") => &mut self.globals,
            Some("extern") => &mut self.externs,
            _ => return,
        };
        line.try_word(Some);
        symbols.numbers.insert(line.symbol().unwrap_or_default(), symbols.count);
        symbols.count += 1;
    }

    fn line(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        match self.expects {
            Expects::Declaration if cursor.0.starts_with(' ') => return Err("a declaration starts its line".into()),
            Expects::Declaration => self.declaration(cursor)?,
            Expects::Label(_) if cursor.eat("}") => self.expects = Expects::Declaration,
            Expects::Label(function) => self.expects = Expects::Instruction(function, self.label(function, cursor)?),
            Expects::Instruction(..) if !cursor.0.starts_with(' ') => {
                return Err(cursor.wanted("an indented instruction or terminator"));
            }
            Expects::Instruction(function, block) => match self.terminator(cursor)? {
                Some(terminator) => {
                    self.module.functions[function].blocks[block].terminator = terminator;
                    self.expects = Expects::Label(function);
                }
                None => {
                    let inst = self.inst(function, cursor)?;
                    self.module.functions[function].blocks[block].insts.push(inst);
                }
            },
        }
        Ok(())
    }

    fn declaration(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        match cursor.word("a declaration", Some)? {
            "threaded" => self.module.threaded = true,
            "file" => self.module.files.push(cursor.string()?),
            "extern" => {
                let (name, signature) = (cursor.symbol()?, c_signature(cursor)?);
                let span = Span { file: FileId::new(0), start: 0, end: 0 };
                let library = cursor.after("from", Cursor::string)?;
                self.module.externs.push(Extern { name, library, signature, span });
            }
            "global" => {
                let symbol = cursor.symbol()?;
                cursor.expect("=")?;
                let contents = match cursor.word("a global's contents", Some)? {
                    "bytes" => Contents::Bytes(cursor.bytes()?),
                    "literal" => Contents::Literal,
                    "slot" => Contents::Slot,
                    "literals" => Contents::Literals(cursor.tuple(|cursor| self.globals.read(cursor))?),
                    other => return Err(format!("a global cannot be `{other}`")),
                };
                self.module.globals.push(Global { symbol, contents });
            }
            "fn" => {
                let function = self.header(cursor)?;
                self.expects = Expects::Label(self.module.functions.push(function));
            }
            other => return Err(format!("`{other}` starts no declaration")),
        }
        Ok(())
    }

    fn header(&mut self, cursor: &mut Cursor) -> Parsed<Function> {
        let (symbol, convention) = (cursor.symbol()?, convention(cursor)?);
        cursor.expect("->")?;
        let mut function = Function::new(symbol, convention, cursor.tuple(value_type)?);
        function.blocks.clear();
        function.name = cursor.after("named", Cursor::string)?.unwrap_or(function.name);
        function.c_signature = cursor.after("as", c_signature)?;
        function.cold = cursor.eat("cold");
        function.site = self.site(cursor)?;
        cursor.expect("{").map(|()| function)
    }

    fn label(&mut self, function: FuncId, cursor: &mut Cursor) -> Parsed<Block> {
        let function = &mut self.module.functions[function];
        cursor.expect(&function.blocks.next_key().to_string())?;
        let params = cursor.tuple(|cursor| {
            let is_owned = cursor.eat("owned");
            let param = definition(function, cursor)?;
            function.owned.extend(is_owned.then_some(param));
            Ok(param)
        })?;
        let cold = cursor.eat("cold");
        cursor.expect(":")?;
        Ok(function.blocks.push(BlockData { params, cold, ..BlockData::default() }))
    }

    fn inst(&mut self, function: FuncId, cursor: &mut Cursor) -> Parsed<Inst> {
        let mut results = Values::new();
        let mut ahead = *cursor;
        if value(&mut ahead).is_ok() {
            results.extend(cursor.separated(|cursor| definition(&mut self.module.functions[function], cursor))?);
            cursor.expect("=")?;
        }
        Ok(Inst { op: self.op(cursor)?, args: operands(cursor)?, results, site: self.site(cursor)? })
    }

    fn site(&mut self, cursor: &mut Cursor) -> Parsed<Option<Site>> {
        let next = |cursor: &mut Cursor| cursor.expect(":").and_then(|()| cursor.number());
        let place =
            |cursor: &mut Cursor| Ok(Place { file: cursor.number()?, line: next(cursor)?, column: next(cursor)? });
        Ok(cursor.after("at", place)?.map(|place| self.module.sites.push(place)))
    }

    fn callee(&self, cursor: &mut Cursor) -> Parsed<Callee> {
        if cursor.sees("@") {
            self.functions.read(cursor).map(Callee::Direct)
        } else if cursor.eat("closure") {
            Ok(Callee::Closure)
        } else {
            convention(cursor).map(Callee::Indirect)
        }
    }

    fn op(&self, cursor: &mut Cursor) -> Parsed<Op> {
        let function = |cursor: &mut Cursor| self.functions.read(cursor);
        Ok(match cursor.word("an operation", Some)? {
            "call" => self.callee(cursor)?.into(),
            "const" => Machine::Const(cursor.number()?).into(),
            "address" => Machine::Address(self.globals.read(cursor)?, cursor.number()?).into(),
            "code" => Machine::FunctionAddress(function(cursor)?).into(),
            "load" => Machine::LoadLiteral(self.globals.read(cursor)?).into(),
            how @ ("inline" | "runtime") => {
                let symbol = cursor.word("a C name", Some)?.to_owned().into();
                Machine::Runtime { symbol, inline: how == "inline" }.into()
            }
            "extern" => Machine::Extern(self.externs.read(cursor)?).into(),
            "variable.bits" => Machine::Variable(cursor.symbol()?.into()).into(),
            "variable" => Language::Variable(cursor.symbol()?.into()).into(),
            "literal" => Language::Literal(self.literal(cursor)?).into(),
            "primitive" => {
                let find = |name| builtins::find(name).filter(|found| matches!(found.row().body, Body::Primitive(_)));
                Language::Primitive(cursor.word("a primitive", find)?).into()
            }
            "helper" => {
                cursor.word("a helper", |name| helpers::ALL.iter().copied().find(|each| each.symbol == name))?.into()
            }
            "closure" => {
                let (code, has_rest) = (function(cursor)?, cursor.eat("rest"));
                let method = cursor.after("method", Cursor::symbol)?.map(Into::into);
                Language::Closure(ClosureCode { code, has_rest, method }).into()
            }
            "capture" => Language::Capture { code: function(cursor)?, index: cursor.number()? }.into(),
            "has_code" => Language::HasCode(function(cursor)?).into(),
            "is" => Language::Is(cursor.word("kinds", kinds_named)?).into(),
            name => entry_in(OPS, name).ok_or_else(|| format!("`{name}` is no operation"))?,
        })
    }

    fn literal(&self, cursor: &mut Cursor) -> Parsed<Literal> {
        if cursor.sees("\"") {
            return Ok(Literal::String(cursor.string()?.into()));
        } else if cursor.eat("[") {
            return Ok(Literal::List(cursor.until("]", |cursor| self.literal(cursor))?.into()));
        }
        Ok(match cursor.word("a literal", Some)? {
            "unit" => Literal::Unit,
            "true" => Literal::Bool(true),
            "false" => Literal::Bool(false),
            "float" => Literal::Float(cursor.number::<f64>()?.to_bits()),
            "bigint" => Literal::Bigint(cursor.string()?.into()),
            "closure" => Literal::Closure {
                code: self.functions.read(cursor)?,
                spread: self.functions.read(cursor)?,
                arity: cursor.number()?,
            },
            number => Literal::Int(number.parse().map_err(|_| format!("`{number}` is no literal"))?),
        })
    }

    fn terminator(&mut self, cursor: &mut Cursor) -> Parsed<Option<Terminator>> {
        Ok(Some(if cursor.eat("jump") {
            Terminator::Jump(edge(cursor)?)
        } else if cursor.eat("branch") {
            let next = |cursor: &mut Cursor| cursor.expect(",").and_then(|()| edge(cursor));
            let truth = |cursor: &mut Cursor| cursor.word("`true` or `false`", |word| word.parse().ok());
            let (condition, edges) = (value(cursor)?, [next(cursor)?, next(cursor)?]);
            Terminator::Branch { condition, edges, expect: cursor.after("expect", truth)? }
        } else if cursor.eat("return") {
            Terminator::Return(operands(cursor)?)
        } else if cursor.eat("tail_call") {
            Terminator::TailCall { callee: self.callee(cursor)?, args: operands(cursor)?, site: self.site(cursor)? }
        } else if cursor.eat("fail") {
            Terminator::Fail(self.site(cursor)?)
        } else if cursor.eat("unreachable") {
            Terminator::Unreachable
        } else {
            return Ok(None);
        }))
    }
}

fn numbered<T: EntityRef>(word: &str, prefix: char) -> Option<T> {
    word.strip_prefix(prefix)?.parse::<usize>().ok().filter(|&number| number < MOST_VALUES).map(T::new)
}

fn value(cursor: &mut Cursor) -> Parsed<Value> {
    cursor.word("a value", |word| numbered(word, 'v'))
}

fn operands(cursor: &mut Cursor) -> Parsed<Values> {
    cursor.tuple(value).map(Values::from)
}

fn edge(cursor: &mut Cursor) -> Parsed<Edge> {
    Ok(Edge { block: cursor.word("a block", |word| numbered(word, 'b'))?, args: operands(cursor)? })
}

/// `v7: i64`. The numbers that a function skips get a type that any stage allows.
fn definition(function: &mut Function, cursor: &mut Cursor) -> Parsed<Value> {
    let value = value(cursor)?;
    cursor.expect(":")?;
    while !function.types.is_valid(value) {
        function.types.push(Type::I64);
    }
    function.types[value] = value_type(cursor)?;
    Ok(value)
}

fn value_type(cursor: &mut Cursor) -> Parsed<Type> {
    cursor.word("a type", |word| entry_in(TYPES, word).or_else(|| kinds_named(word).map(Type::of)))
}

fn convention(cursor: &mut Cursor) -> Parsed<Convention> {
    cursor.word("a convention", |word| entry_in(CONVENTIONS, word))
}

fn c_signature(cursor: &mut Cursor) -> Parsed<CSignature> {
    let c_type = |cursor: &mut Cursor| cursor.word("a C type", c_type_named);
    let params = cursor.tuple(|cursor| Ok((cursor.symbol()?, cursor.expect(":").and_then(|()| c_type(cursor))?)))?;
    cursor.expect("->")?;
    cursor.expect("(")?;
    let result = (!cursor.sees(")")).then(|| c_type(cursor)).transpose()?;
    cursor.expect(")").map(|()| CSignature { params, result })
}
