//! One function: a variable for each value, a label for each block, and a statement for each instruction.

use std::fmt::Write;

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_ir::{
    Block, Callee, Checked, Contents, Edge, ExternId, Function, Inst, Machine, Op, Site, Terminator, Type, Value,
};

use crate::spelling::{self, declaration, parameters};
use crate::unit::File;
use crate::{expression, needed};

struct Writer<'a, 'm> {
    file: &'a mut File<'m>,
    function: &'a Function,
    reads: SecondaryMap<Value, u32>,
    /// The text of each value that is written where it is used, and has no variable.
    inlined: SecondaryMap<Value, Option<String>>,
    assigned: EntitySet<Value>,
    labels: EntitySet<Block>,
    uses_out: bool,
    site: Option<Site>,
    text: String,
}

pub fn write(file: &mut File, function: &Function) -> Result<String, String> {
    let mut writer = Writer {
        file,
        function,
        reads: needed::read_counts(function),
        inlined: SecondaryMap::new(),
        assigned: EntitySet::new(),
        labels: EntitySet::new(),
        uses_out: false,
        site: function.site,
        text: String::new(),
    };
    writer.receive_parameters();
    let mut blocks = Vec::new();
    for block in function.blocks.keys() {
        writer.block(block)?;
        blocks.push((block, std::mem::take(&mut writer.text)));
    }
    writer.open();
    for (block, statements) in blocks {
        if writer.labels.contains(block) {
            writeln!(writer.text, "{block}:").unwrap();
        }
        writer.text += &statements;
    }
    Ok(writer.text + "}\n\n")
}

impl Writer<'_, '_> {
    /// The head and the variables, which are known once the statements have been written.
    fn open(&mut self) {
        let module = self.file.module;
        if let Some(place) = self.function.site.map(|site| module.sites[site]) {
            let title = format!("{}, {}:{}", self.function.name, module.files[place.file as usize], place.line);
            self.text += &(spelling::comment(&title) + "\n");
        }
        self.site = self.function.site;
        self.mark_line();
        writeln!(self.text, "{} {{", self.file.head(self.function)).unwrap();
        for ty in [Type::Bool, Type::I32, Type::I64, Type::F64, Type::Ptr] {
            let (base, star) = if ty == Type::Ptr { ("void", "*") } else { (spelling::scalar(ty), "") };
            let values = self.function.types.iter().filter(|&(value, &of)| of == ty && self.assigned.contains(value));
            let names: Vec<String> = values.map(|(value, _)| format!("{star}{value}")).collect();
            names.chunks(14).for_each(|line| writeln!(self.text, "    {base} {};", line.join(", ")).unwrap());
        }
        if self.uses_out {
            self.text += "    pat_bits out = 0;\n";
        }
    }

    fn receive_parameters(&mut self) {
        for (index, &param) in self.function.params().iter().enumerate() {
            let foreign = self.function.c_signature.as_ref().map(|signature| signature.params[index].1);
            match foreign {
                Some(ty) => {
                    let received = expression::from_foreign(ty, self.function.types[param], &format!("{param}_c"));
                    let statement = self.assignment(param, &received);
                    self.line(&statement);
                }
                None if self.reads[param] == 0 => self.line(&format!("(void){param};")),
                None => {}
            }
        }
    }

    fn block(&mut self, block: Block) -> Result<(), String> {
        let data = &self.function.blocks[block];
        for inst in &data.insts {
            self.site = inst.site.or(self.site);
            self.inst(inst, &data.terminator)?;
        }
        let next = Block::from_u32(block.as_u32() + 1);
        match &data.terminator {
            Terminator::Jump(edge) => self.leave(edge, next),
            Terminator::Branch { condition, edges, expect } => {
                let negated = edges[0].block == next;
                let (taken, other) = if negated { (&edges[1], &edges[0]) } else { (&edges[0], &edges[1]) };
                let mut test = self.operand(*condition);
                if negated {
                    test = if test.contains(' ') { format!("!({test})") } else { format!("!{test}") };
                }
                if let Some(expected) = *expect {
                    test = format!("{}({test})", if expected == negated { "PAT_UNLIKELY" } else { "PAT_LIKELY" });
                }
                let (moves, jump) = (self.moves(taken), self.goto(taken.block));
                let arm = if moves.is_empty() { jump } else { format!("{{ {moves} {jump} }}") };
                self.line(&format!("if ({test}) {arm}"));
                self.leave(other, next);
            }
            Terminator::Return(values) => {
                let foreign = self.function.c_signature.as_ref().map(|signature| signature.result);
                let returned = match (values.as_slice(), foreign) {
                    ([], _) => String::new(),
                    (&[value], Some(Some(ty))) => {
                        format!(" {}", expression::to_foreign(self.function.types[value], ty, &self.operand(value)))
                    }
                    (&[value], _) => format!(" {}", self.operand(value)),
                    _ => format!(
                        " ({}){{{}}}",
                        self.file.results(&self.function.results),
                        self.operands(values).join(", ")
                    ),
                };
                self.line(&format!("return{returned};"));
            }
            Terminator::Unreachable => self.line("__builtin_unreachable();"),
            other @ (Terminator::TailCall { .. } | Terminator::Fail(_)) => {
                return Err(format!("C cannot spell {other:?}"));
            }
        }
        Ok(())
    }

    fn leave(&mut self, edge: &Edge, next: Block) {
        let moves = self.moves(edge);
        if !moves.is_empty() {
            self.line(&moves);
        }
        if edge.block != next {
            let jump = self.goto(edge.block);
            self.line(&jump);
        }
    }

    fn goto(&mut self, block: Block) -> String {
        self.labels.insert(block);
        format!("goto {block};")
    }

    /// Sets a block's parameters. An argument that is itself one of them is first put aside.
    fn moves(&mut self, edge: &Edge) -> String {
        let pairs = self.function.blocks[edge.block].params.iter().copied().zip(edge.args.iter().copied());
        let pairs: Vec<(Value, Value)> = pairs.filter(|&(param, arg)| param != arg && self.reads[param] > 0).collect();
        let (mut saves, mut sets) = (Vec::new(), Vec::new());
        for (index, &(param, arg)) in pairs.iter().enumerate() {
            let mut source = self.operand(arg);
            if pairs[..index].iter().any(|&(earlier, _)| earlier == arg) {
                let saved = format!("t{index}");
                saves.push(format!("{} = {source};", declaration(spelling::scalar(self.function.types[arg]), &saved)));
                source = saved;
            }
            sets.push(self.assignment(param, &source));
        }
        if saves.is_empty() { sets.join(" ") } else { format!("{{ {} {} }}", saves.join(" "), sets.join(" ")) }
    }

    fn inst(&mut self, inst: &Inst, terminator: &Terminator) -> Result<(), String> {
        if needed::is_expression(inst) && self.reads[inst.results[0]] == 0 {
            return Ok(());
        }
        let args = self.operands(&inst.args);
        let machine = match &inst.op {
            Op::Machine(machine) => machine,
            Op::Call(callee) => return self.call(*callee, inst, &args),
            other @ Op::Language(_) => return Err(format!("C cannot spell {other:?}")),
        };
        let types = &self.function.types;
        let (arg_type, result_type) = (|| types[inst.args[0]], || types[inst.results[0]]);
        let text = match *machine {
            Machine::Const(bits) => spelling::constant(result_type(), bits),
            Machine::Unary(op) => expression::unary(op, &args[0]),
            Machine::Binary(op) => expression::binary(op, arg_type(), &args[0], &args[1]),
            Machine::Compare(op) => expression::compare(op, arg_type(), &args[0], &args[1]),
            Machine::Select => format!("{} ? {} : {}", args[0], args[1], args[2]),
            Machine::Convert => expression::convert(arg_type(), result_type(), &args[0]),
            Machine::Reinterpret => expression::reinterpret(arg_type(), result_type(), &args[0]),
            Machine::Address(global, offset) => {
                let is_array = matches!(self.file.module.globals[global].contents, Contents::Bytes(_));
                let name = self.file.global(global);
                match offset {
                    0 => format!("(void *)&{name}"),
                    _ if is_array => format!("(void *)&{name}[{offset}]"),
                    _ => format!("(char *)&{name} + {offset}"),
                }
            }
            Machine::FunctionAddress(function) => format!("(void *){}", self.file.function(function)),
            Machine::LoadLiteral(global) => self.file.global(global).into(),
            Machine::Checked(op) => {
                self.checked(op, inst, &args);
                return Ok(());
            }
            Machine::Runtime { ref symbol, inline } => {
                self.runtime_call(symbol, inline, inst, args);
                return Ok(());
            }
            Machine::Extern(function) => {
                self.extern_call(function, inst, &args);
                return Ok(());
            }
            Machine::Variable(_) => return Ok(()),
        };
        let result = inst.results[0];
        let only_decides = self.reads[result] == 1
            && matches!(terminator, Terminator::Branch { condition, .. } if *condition == result);
        if matches!(machine, Machine::Const(_)) || (only_decides && matches!(machine, Machine::Compare(_))) {
            self.inlined[result] = Some(text);
        } else {
            let statement = self.assignment(result, &text);
            self.line(&statement);
        }
        Ok(())
    }

    fn checked(&mut self, op: Checked, inst: &Inst, args: &[String]) {
        let name = match op {
            Checked::Add => "add",
            Checked::Subtract => "sub",
            Checked::Multiply => "mul",
        };
        let result = inst.results[0];
        self.assigned.insert(result);
        let call = format!("__builtin_{name}_overflow((int64_t){}, (int64_t){}, &{result})", args[0], args[1]);
        self.call_statement(&inst.results[1..], &call);
    }

    fn call(&mut self, callee: Callee, inst: &Inst, args: &[String]) -> Result<(), String> {
        let result_type = self.file.results(&self.types(&inst.results));
        let call = match callee {
            Callee::Direct(function) => format!("{}({})", self.file.function(function), args.join(", ")),
            Callee::Indirect(_) => {
                let params = parameters(self.types(&inst.args[1..]).into_iter().map(spelling::scalar));
                format!("(({result_type} (*)({params})){})({})", args[0], args[1..].join(", "))
            }
            Callee::Closure => return Err("C cannot spell a closure call".into()),
        };
        let read: Vec<_> = inst.results.iter().enumerate().filter(|&(_, &result)| self.reads[result] > 0).collect();
        if inst.results.len() > 1 && !read.is_empty() {
            let sets: Vec<_> =
                read.iter().map(|&(index, &result)| self.assignment(result, &format!("r.r{index}"))).collect();
            self.line(&format!("{{ {result_type} r = {call}; {} }}", sets.join(" ")));
        } else {
            self.call_statement(&inst.results, &call);
        }
        Ok(())
    }

    fn runtime_call(&mut self, symbol: &str, inline: bool, inst: &Inst, mut args: Vec<String>) {
        let results = self.types(&inst.results);
        let name =
            if inline { symbol.into() } else { self.file.out_of_line(symbol, &self.types(&inst.args), &results) };
        let cast = if results.first() == Some(&Type::Ptr) { "(void *)" } else { "" };
        let &[first, second] = inst.results.as_slice() else {
            return self.call_statement(&inst.results, &format!("{cast}{name}({})", args.join(", ")));
        };
        // An inlined call has a variable of its own, which can then stay in a register.
        let out = if inline { "bits" } else { "out" };
        args.push(format!("&{out}"));
        let mut statements = self.assignment(first, &format!("{cast}{name}({})", args.join(", ")));
        if self.reads[second] > 0 {
            statements = format!("{statements} {}", self.assignment(second, out));
        }
        self.uses_out |= !inline;
        self.line(&if inline { format!("{{ pat_bits bits = 0; {statements} }}") } else { statements });
    }

    fn extern_call(&mut self, function: ExternId, inst: &Inst, args: &[String]) {
        let signature = &self.file.module.externs[function].signature;
        let (address, args) = args.split_at(args.len() - signature.params.len());
        let callee = self.file.external(function, address.first());
        let given = self.types(&inst.args[address.len()..]).into_iter().zip(&signature.params).zip(args);
        let args: Vec<_> = given.map(|((from, &(_, to)), arg)| expression::to_foreign(from, to, arg)).collect();
        let mut call = format!("{callee}({})", args.join(", "));
        if let (Some(from), Some(&result)) = (signature.result, inst.results.first()) {
            call = expression::from_foreign(from, self.function.types[result], &call);
        }
        self.call_statement(&inst.results, &call);
    }

    fn call_statement(&mut self, results: &[Value], call: &str) {
        let statement = results.first().map_or_else(|| format!("{call};"), |&result| self.assignment(result, call));
        self.line(&statement);
    }

    fn assignment(&mut self, value: Value, source: &str) -> String {
        if self.reads[value] == 0 {
            return format!("(void){source};");
        }
        self.assigned.insert(value);
        format!("{value} = {source};")
    }

    fn operand(&self, value: Value) -> String {
        self.inlined[value].clone().unwrap_or_else(|| value.to_string())
    }

    fn operands(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.function.types[value]).collect()
    }

    fn line(&mut self, statement: &str) {
        self.mark_line();
        writeln!(self.text, "    {statement}").unwrap();
    }

    /// Under `-g`, has the debugger show the PatLang line for the next line of C.
    fn mark_line(&mut self) {
        let module = self.file.module;
        if let Some(place) = self.site.filter(|_| self.file.options.debug).map(|site| module.sites[site]) {
            let file = spelling::string(module.files[place.file as usize].as_bytes());
            writeln!(self.text, "#line {} {file}", place.line).unwrap();
        }
    }
}
