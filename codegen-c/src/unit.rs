//! One C file: declarations, globals, then functions.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use cranelift_entity::SecondaryMap;
use patc_ir::{
    CType, Contents, Convention, Extern, ExternId, FuncId, Function, GlobalId, Module, Options, Target, Type, Unit,
};

use crate::body;
use crate::spelling::{self, declaration, parameters};

/// The functions that `program.h` declares, with the result and parameter types that it gives them.
const PROGRAM_INTERFACE: [(&str, &str, &[&str]); 3] = [
    ("pat_program_init", "void", &[]),
    ("pat_program_main", "pat_tag", &[]),
    ("pat_program_call", "pat_tag", &["pat_closure *", "pat_list *", "pat_bits *"]),
];

/// What the functions of a file share, and a record of what they mention, so that only that is declared.
pub struct File<'a> {
    pub module: &'a Module,
    pub options: Options,
    hot: &'a [&'a str],
    /// How the file's own definitions start. Part of a module must show them to the other parts.
    linkage: &'static str,
    functions: BTreeSet<FuncId>,
    globals: BTreeSet<GlobalId>,
    global_names: SecondaryMap<GlobalId, String>,
    externs: BTreeSet<ExternId>,
    /// Definitions that the code needs, by name.
    result_types: BTreeMap<String, String>,
    out_of_line: BTreeMap<String, String>,
}

pub fn write(module: &Module, unit: &Unit, options: Options, hot: &[&str]) -> Result<String, String> {
    let is_whole = unit.has_globals && unit.functions.len() == module.functions.len();
    let mut file = File {
        module,
        options,
        hot,
        linkage: if is_whole { "PAT_LOCAL " } else { "__attribute__((visibility(\"hidden\"))) " },
        functions: unit.functions.iter().copied().collect(),
        globals: if unit.has_globals { module.globals.keys().collect() } else { BTreeSet::new() },
        global_names: SecondaryMap::new(),
        externs: BTreeSet::new(),
        result_types: BTreeMap::new(),
        out_of_line: BTreeMap::new(),
    };
    let mut bodies = String::new();
    for &id in &unit.functions {
        bodies += &body::write(&mut file, &module.functions[id])?;
    }
    let prototypes: String =
        file.functions.clone().into_iter().map(|id| file.prototype(&module.functions[id])).collect();
    // A table of literals comes after them.
    let mut globals: Vec<GlobalId> = file.globals.iter().copied().collect();
    globals.sort_by_key(|&id| matches!(module.globals[id].contents, Contents::Literals(_)));
    let sections: [String; 8] = [
        "#include \"runtime.h\"\n#include \"hot.h\"\n".into(),
        include_str!("prelude.h").into(),
        file.result_types.values().map(String::as_str).collect(),
        file.out_of_line.values().map(String::as_str).collect(),
        file.externs.iter().map(|&id| extern_prototype(&module.externs[id], options.target)).collect(),
        globals.into_iter().map(|id| file.global_declaration(id, unit.has_globals)).collect(),
        prototypes,
        bodies,
    ];
    Ok(sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n"))
}

impl File<'_> {
    pub fn function(&mut self, id: FuncId) -> String {
        self.functions.insert(id);
        function_name(&self.module.functions[id])
    }

    pub fn global(&mut self, id: GlobalId) -> &str {
        self.globals.insert(id);
        if self.global_names[id].is_empty() {
            self.global_names[id] = spelling::identifier("gl", &self.module.globals[id].symbol);
        }
        &self.global_names[id]
    }

    /// The function that the program declared, or one of its type at `address`.
    pub fn external(&mut self, id: ExternId, address: Option<&String>) -> String {
        self.externs.insert(id);
        let name = extern_name(&self.module.externs[id]);
        address.map_or(name.clone(), |address| format!("((__typeof__({name}) *){address})"))
    }

    pub fn results(&mut self, types: &[Type]) -> String {
        let name = spelling::results(types);
        if types.len() > 1 && !self.result_types.contains_key(&name) {
            let field = |(index, &ty)| format!("    {};\n", declaration(spelling::scalar(ty), &format!("r{index}")));
            let fields: String = types.iter().enumerate().map(field).collect();
            self.result_types.insert(name.clone(), format!("typedef struct {{\n{fields}}} {name};\n"));
        }
        name
    }

    /// The name by which to call a runtime function so that it is not inlined.
    pub fn out_of_line(&mut self, symbol: &str, params: &[Type], results: &[Type]) -> String {
        if !self.hot.contains(&symbol) {
            return symbol.into();
        }
        // A call may leave out a result that it does not use.
        let name = format!("{symbol}_{}", if results.is_empty() { "statement" } else { "call" });
        self.out_of_line.entry(name.clone()).or_insert_with(|| {
            let mut types: Vec<&str> = params.iter().map(|&ty| spelling::scalar(ty)).collect();
            types.extend((results.len() > 1).then_some("pat_bits *"));
            let names: Vec<String> = (0..types.len()).map(|index| format!("a{index}")).collect();
            let params = parameters(types.iter().zip(&names).map(|(ty, name)| declaration(ty, name)));
            let result = spelling::results(&results[..results.len().min(1)]);
            let give = if results.is_empty() { String::new() } else { format!("return ({result})") };
            let head = declaration(&result, &name);
            format!(
                "static __attribute__((noinline)) {head}({params}) {{\n    {give}{symbol}({});\n}}\n",
                names.join(", ")
            )
        });
        name
    }

    /// A function's result type, name and parameters. Where C's types are not the IR's, parameter `vN` is `vN_c`.
    pub fn head(&mut self, function: &Function) -> String {
        let params = function.params();
        let (result, types, suffix): (String, Vec<String>, &str) = if let Some(signature) = &function.c_signature {
            let types = signature.params.iter().map(|&(_, ty)| ty.c_name()).collect();
            (signature.result.map_or("void".into(), CType::c_name), types, "_c")
        } else if let Some((_, result, types)) = interface(function) {
            (result.into(), types.iter().map(|&ty| ty.into()).collect(), "")
        } else {
            let types = params.iter().map(|&param| spelling::scalar(function.types[param]).into()).collect();
            (self.results(&function.results), types, "")
        };
        let params = types.iter().zip(params).map(|(ty, param)| declaration(ty, &format!("{param}{suffix}")));
        format!("{}({})", declaration(&result, &function_name(function)), parameters(params))
    }

    fn prototype(&mut self, function: &Function) -> String {
        if interface(function).is_some() {
            return String::new();
        }
        let head = self.head(function);
        let cold = if function.cold { "__attribute__((cold)) " } else { "" };
        match function.convention {
            Convention::C => {
                format!("PAT_PUBLIC {cold}{head} __asm__({});\n", spelling::string(function.symbol.as_bytes()))
            }
            Convention::Fast | Convention::Tail => format!("{}{cold}{head};\n", self.linkage),
        }
    }

    fn global_declaration(&mut self, id: GlobalId, is_defined: bool) -> String {
        let name = self.global(id).to_owned();
        let mut value = String::new();
        let declarator = match &self.module.globals[id].contents {
            Contents::Literal => format!("void *{name}"),
            Contents::Slot => format!("pat_value {name}"),
            Contents::Bytes(bytes) => {
                let lines: Vec<String> = bytes.chunks(80).map(spelling::string).collect();
                value = format!(" = {}", lines.join("\n    "));
                format!("const char {name}[]")
            }
            Contents::Literals(literals) => {
                value += " = {\n";
                literals.iter().for_each(|&literal| writeln!(value, "    &{},", self.global(literal)).unwrap());
                value += "}";
                format!("void **const {name}[]")
            }
        };
        if is_defined {
            format!("{}{declarator}{value};\n", self.linkage)
        } else {
            format!("extern {}{declarator};\n", self.linkage)
        }
    }
}

fn interface(function: &Function) -> Option<(&'static str, &'static str, &'static [&'static str])> {
    PROGRAM_INTERFACE
        .into_iter()
        .find(|&(symbol, ..)| function.convention == Convention::C && symbol == function.symbol)
}

fn function_name(function: &Function) -> String {
    if interface(function).is_some() { function.symbol.clone() } else { spelling::identifier("fn", &function.symbol) }
}

fn extern_name(function: &Extern) -> String {
    spelling::identifier("extern", &function.name)
}

/// It gets a name of its own, as a header may declare the real one with other types.
fn extern_prototype(function: &Extern, target: Target) -> String {
    let result = function.signature.result.map_or("void".into(), CType::c_name);
    let params = parameters(function.signature.params.iter().map(|&(_, ty)| ty.c_name()));
    let symbol = spelling::string(function.name.as_bytes());
    let binding = match function.other_library().filter(|_| target == Target::Wasm32) {
        Some(module) => {
            format!("__attribute__((import_module({}), import_name({symbol})))", spelling::string(module.as_bytes()))
        }
        None => format!("__asm__({symbol})"),
    };
    format!("{}({params}) {binding};\n", declaration(&result, &extern_name(function)))
}
