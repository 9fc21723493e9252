//! The hash of everything that decides a unit's object file, and of nothing else.
//!
//! An index into the module changes with edits elsewhere, so each is replaced by what it stands for.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use patc_ir::{
    CSignature, Callee, Contents, FuncId, Function, GlobalId, Machine, Module, Op, Options, Site, Terminator, Unit,
};

use crate::cache::Key;

/// `compiler` covers all that is not in the module or the options.
pub fn key(compiler: Key, module: &Module, unit: &Unit, options: Options) -> Key {
    let mut description = Description { module, with_lines: options.debug, bytes: Vec::new() };
    let is_whole = unit.has_globals && unit.functions.len() == module.functions.len();
    (options, module.threaded, is_whole, unit.has_globals, unit.functions.len()).hash(&mut description);
    unit.functions.iter().for_each(|&function| description.function(function));
    if unit.has_globals {
        module.globals.keys().for_each(|global| description.global_definition(global));
    }
    blake3::keyed_hash(compiler.as_bytes(), &description.bytes)
}

struct Description<'a> {
    module: &'a Module,
    with_lines: bool,
    bytes: Vec<u8>,
}

impl Hasher for Description<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("a description is only written")
    }
}

impl Description<'_> {
    fn function(&mut self, id: FuncId) {
        let Function {
            name,
            site,
            cold,
            blocks,
            types,
            symbol: _,
            convention: _,
            c_signature: _,
            results: _,
            owned: _,
        } = &self.module.functions[id];
        self.function_declaration(id);
        (name, cold, blocks.len()).hash(self);
        self.site(*site);
        types.values().as_slice().hash(self);
        for block in blocks.values() {
            (&block.params, block.insts.len()).hash(self);
            for inst in &block.insts {
                self.operation(&inst.op);
                (&inst.args, &inst.results, self.with_lines && inst.site == *site).hash(self);
                self.site(inst.site);
            }
            self.terminator(&block.terminator);
        }
    }

    fn operation(&mut self, operation: &Op) {
        match operation {
            Op::Machine(Machine::Address(global, offset)) => {
                ("address", offset).hash(self);
                self.global_declaration(*global);
            }
            Op::Machine(Machine::LoadLiteral(global)) => {
                "literal".hash(self);
                self.global_declaration(*global);
            }
            Op::Machine(Machine::FunctionAddress(function)) => {
                "function".hash(self);
                self.function_declaration(*function);
            }
            Op::Machine(Machine::Extern(id)) => {
                let declaration = &self.module.externs[*id];
                ("extern", &declaration.name, &declaration.library).hash(self);
                self.c_signature(Some(&declaration.signature));
            }
            Op::Call(callee) => {
                "call".hash(self);
                self.callee(*callee);
            }
            Op::Machine(_) | Op::Language(_) => ("", operation).hash(self),
        }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        (discriminant(terminator), terminator.operands()).hash(self);
        terminator.edges().iter().for_each(|edge| (edge.block, &edge.args).hash(self));
        match terminator {
            Terminator::Branch { expect, .. } => expect.hash(self),
            Terminator::TailCall { callee, site, .. } => {
                self.callee(*callee);
                self.site(*site);
            }
            Terminator::Jump(_) | Terminator::Return(_) | Terminator::Fail(_) | Terminator::Unreachable => {}
        }
    }

    fn callee(&mut self, callee: Callee) {
        discriminant(&callee).hash(self);
        match callee {
            Callee::Direct(function) => self.function_declaration(function),
            Callee::Indirect(_) | Callee::Closure => callee.hash(self),
        }
    }

    fn function_declaration(&mut self, id: FuncId) {
        let function = &self.module.functions[id];
        (&function.symbol, function.convention, &function.results, function.params().len()).hash(self);
        function.params().iter().for_each(|&param| function.types[param].hash(self));
        self.c_signature(function.c_signature.as_ref());
    }

    fn c_signature(&mut self, signature: Option<&CSignature>) {
        signature.map(|signature| (&signature.params, signature.result)).hash(self);
    }

    fn global_declaration(&mut self, id: GlobalId) {
        let global = &self.module.globals[id];
        let length = match &global.contents {
            Contents::Bytes(bytes) => bytes.len(),
            Contents::Literals(literals) => literals.len(),
            Contents::Literal | Contents::Slot => 1,
        };
        (&global.symbol, discriminant(&global.contents), length).hash(self);
    }

    fn global_definition(&mut self, id: GlobalId) {
        self.global_declaration(id);
        match &self.module.globals[id].contents {
            Contents::Bytes(bytes) => bytes.hash(self),
            Contents::Literals(literals) => literals.iter().for_each(|&literal| self.global_declaration(literal)),
            Contents::Literal | Contents::Slot => {}
        }
    }

    fn site(&mut self, site: Option<Site>) {
        if self.with_lines {
            let place = site.map(|site| self.module.sites[site]);
            place.map(|place| (&self.module.files[place.file as usize], place.line)).hash(self);
        }
    }
}
