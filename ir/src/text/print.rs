//! Writing the text form.

use std::fmt::{self, Display, Formatter};

use super::names::*;
use crate::*;

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&name_in(TYPES, self).map_or_else(|| kinds_name(self.kinds()), Into::into))
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.threaded {
            writeln!(f, "threaded")?;
        }
        self.files.iter().try_for_each(|file| writeln!(f, "file {}", quoted(file.as_bytes())))?;
        let printer = Printer { module: self };
        for declared in self.externs.values() {
            let library = declared
                .library
                .as_ref()
                .map_or(String::new(), |library| format!(" from {}", quoted(library.as_bytes())));
            writeln!(f, "extern {}{}{library}", symbol(&declared.name), c_signature(&declared.signature))?;
        }
        for global in self.globals.values() {
            let contents = match &global.contents {
                Contents::Bytes(bytes) => format!("bytes {}", quoted(bytes)),
                Contents::Literal => "literal".into(),
                Contents::Slot => "slot".into(),
                Contents::Literals(all) => format!("literals({})", list(all, |&global| printer.global(global))),
            };
            writeln!(f, "global {} = {contents}", symbol(&global.symbol))?;
        }
        self.functions.values().try_for_each(|function| printer.function(function, f))
    }
}

struct Printer<'m> {
    module: &'m Module,
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

fn symbol(name: &str) -> String {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
    if is_plain && !name.is_empty() { format!("@{name}") } else { format!("@{}", quoted(name.as_bytes())) }
}

fn c_signature(signature: &CSignature) -> String {
    let params = list(&signature.params, |(param, ty)| format!("{}: {ty}", symbol(param)));
    format!("({params}) -> ({})", list(signature.result.as_slice(), CType::to_string))
}

fn operands(values: &[Value]) -> String {
    format!("({})", list(values, Value::to_string))
}

fn edge(edge: &Edge) -> String {
    format!("{}{}", edge.block, if edge.args.is_empty() { String::new() } else { operands(&edge.args) })
}

impl Printer<'_> {
    fn function(&self, function: &Function, f: &mut Formatter) -> fmt::Result {
        let convention = name_in(CONVENTIONS, &function.convention).expect("each has a name");
        write!(f, "\nfn {} {convention} -> ({})", symbol(&function.symbol), list(&function.results, Type::to_string))?;
        if function.name != function.symbol {
            write!(f, " named {}", quoted(function.name.as_bytes()))?;
        }
        if let Some(signature) = &function.c_signature {
            write!(f, " as {}", c_signature(signature))?;
        }
        writeln!(f, "{}{} {{", if function.cold { " cold" } else { "" }, self.site(function.site))?;
        let typed = |values: &[Value]| {
            list(values, |&value| {
                let owned = if function.owned.contains(value) { "owned " } else { "" };
                format!("{owned}{value}: {}", function.types[value])
            })
        };
        for (block, data) in &function.blocks {
            let params = if data.params.is_empty() { String::new() } else { format!("({})", typed(&data.params)) };
            writeln!(f, "{block}{params}{}:", if data.cold { " cold" } else { "" })?;
            for inst in &data.insts {
                let results =
                    if inst.results.is_empty() { String::new() } else { format!("{} = ", typed(&inst.results)) };
                let args = if inst.args.is_empty() { String::new() } else { operands(&inst.args) };
                let site = self.site(inst.site.filter(|_| !inst.args.is_empty() || !inst.op.is_removable()));
                writeln!(f, "    {results}{}{args}{site}", self.op(&inst.op))?;
            }
            writeln!(f, "    {}", self.terminator(&data.terminator))?;
        }
        writeln!(f, "}}")
    }

    fn site(&self, site: Option<Site>) -> String {
        site.map_or(String::new(), |site| {
            let Place { file, line, column } = self.module.sites[site];
            format!(" at {file}:{line}:{column}")
        })
    }

    fn name(&self, function: FuncId) -> String {
        symbol(&self.module.functions[function].symbol)
    }

    fn global(&self, global: GlobalId) -> String {
        symbol(&self.module.globals[global].symbol)
    }

    fn callee(&self, callee: Callee) -> String {
        match callee {
            Callee::Direct(function) => self.name(function),
            Callee::Indirect(convention) => name_in(CONVENTIONS, &convention).expect("each has a name").into(),
            Callee::Closure => "closure".into(),
        }
    }

    fn literal(&self, literal: &Literal) -> String {
        match literal {
            Literal::Unit => "unit".into(),
            Literal::Bool(truth) => truth.to_string(),
            Literal::Int(number) => number.to_string(),
            Literal::Float(bits) => format!("float {:?}", f64::from_bits(*bits)),
            Literal::String(text) => quoted(text.as_bytes()),
            Literal::Bigint(digits) => format!("bigint {}", quoted(digits.as_bytes())),
            Literal::List(items) => format!("[{}]", list(items, |item| self.literal(item))),
            Literal::Closure { code, spread, arity } => {
                format!("closure {} {} {arity}", self.name(*code), self.name(*spread))
            }
        }
    }

    fn op(&self, op: &Op) -> String {
        match op {
            Op::Call(callee) => format!("call {}", self.callee(*callee)),
            Op::Machine(Machine::Const(bits)) => format!("const {bits}"),
            Op::Machine(Machine::Address(global, offset)) => format!("address {} {offset}", self.global(*global)),
            Op::Machine(Machine::FunctionAddress(function)) => format!("code {}", self.name(*function)),
            Op::Machine(Machine::LoadLiteral(global)) => format!("load {}", self.global(*global)),
            Op::Machine(Machine::Runtime { symbol, inline }) => {
                format!("{} {symbol}", if *inline { "inline" } else { "runtime" })
            }
            Op::Machine(Machine::Extern(function)) => {
                format!("extern {}", symbol(&self.module.externs[*function].name))
            }
            Op::Machine(Machine::Variable(name)) => format!("variable.bits {}", symbol(name)),
            Op::Language(Language::Variable(name)) => format!("variable {}", symbol(name)),
            Op::Language(Language::Literal(literal)) => format!("literal {}", self.literal(literal)),
            Op::Language(Language::Primitive(builtin)) => format!("primitive {}", builtin.row().name),
            Op::Language(Language::Helper(helper)) => format!("helper {}", helper.symbol),
            Op::Language(Language::Closure(ClosureCode { code, has_rest, method })) => {
                let method = method.as_ref().map_or(String::new(), |method| format!(" method {}", symbol(method)));
                format!("closure {}{}{method}", self.name(*code), if *has_rest { " rest" } else { "" })
            }
            Op::Language(Language::Capture { code, index }) => format!("capture {} {index}", self.name(*code)),
            Op::Language(Language::HasCode(code)) => format!("has_code {}", self.name(*code)),
            Op::Language(Language::Is(kinds)) => format!("is {}", kinds_name(*kinds)),
            _ => name_in(OPS, op).expect("the table names the rest").into(),
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(only) => format!("jump {}", edge(only)),
            Terminator::Branch { condition, edges, expect } => {
                let expect = expect.map_or(String::new(), |truth| format!(" expect {truth}"));
                format!("branch {condition}, {}{expect}", list(edges, edge))
            }
            Terminator::Return(results) => format!("return{}", operands(results)),
            Terminator::TailCall { callee, args, site } => {
                format!("tail_call {}{}{}", self.callee(*callee), operands(args), self.site(*site))
            }
            Terminator::Fail(site) => format!("fail{}", self.site(*site)),
            Terminator::Unreachable => "unreachable".into(),
        }
    }
}
