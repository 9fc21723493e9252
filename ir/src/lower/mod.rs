//! From the resolved tree to SSA on PatLang values, one operation for each node.

mod body;
mod foreign;
mod variables;

use cranelift_entity::{EntityRef, SecondaryMap};
use patc_frontend::source::Span;
use patc_frontend::tree::{self, FunctionId, Program, Role};

pub use self::foreign::CALLBACK;
use crate::builder::Builder;
use crate::*;

/// The symbol of the function that runs the top level.
pub const TOP_LEVEL: &str = "main.top";

struct Lowering<'p> {
    program: &'p Program,
    options: Options,
    /// Each of the tree's functions keeps its number here.
    module: Module,
    closure_codes: SecondaryMap<FunctionId, Option<ClosureCode>>,
    boundary: foreign::Boundary,
}

pub fn lower(program: &Program, options: Options) -> Module {
    let module = Module {
        externs: program.externs.clone(),
        files: program.sources.files().map(|(_, file)| file.name.clone()).collect(),
        threaded: program.threaded,
        ..Module::default()
    };
    let mut lowering =
        Lowering { program, options, module, closure_codes: SecondaryMap::new(), boundary: Default::default() };
    for function in program.functions.values() {
        let header = lowering.header(function);
        lowering.module.functions.push(header);
    }
    lowering.module.functions[function_id(program.main)].symbol = TOP_LEVEL.into();
    for id in program.functions.keys() {
        lowering.closure_codes[id] = lowering.closure_code(id);
    }
    foreign::declare(&mut lowering);
    for id in program.functions.keys() {
        lowering.module.functions[function_id(id)] = body::lower(&mut lowering, id);
    }
    lowering.module
}

fn function_id(function: FunctionId) -> FuncId {
    FuncId::new(function.index())
}

fn capture_count(function: &tree::Function) -> u32 {
    match function.role {
        Role::Named => 0,
        Role::Closure { capture_count, .. } => capture_count,
    }
}

impl Lowering<'_> {
    fn header(&mut self, function: &tree::Function) -> Function {
        Function {
            name: function.name.clone(),
            site: (!function.in_std).then(|| self.site(function.span)),
            ..Function::new(function.symbol.clone(), Convention::Fast, vec![Type::ANY])
        }
    }

    /// Gives a closure an entry with the signature that all closures share, so that its body's can be inferred.
    fn closure_code(&mut self, id: FunctionId) -> Option<ClosureCode> {
        let function = &self.program.functions[id];
        let Role::Closure { capture_count, has_rest, method } = &function.role else { return None };
        let mut builder =
            Builder::new(Function::new(format!("{}.code", function.symbol), Convention::Tail, vec![Type::ANY]));
        let closure = builder.param(Function::ENTRY, Type::CLOSURE);
        let params = (0..function.param_count).map(|_| builder.param(Function::ENTRY, Type::ANY));
        let args = (*capture_count > 0).then_some(closure).into_iter().chain(params).collect();
        builder.end(Terminator::TailCall { callee: Callee::Direct(function_id(id)), args, site: None });
        let code = self.module.functions.push(builder.function);
        Some(ClosureCode { code, has_rest: *has_rest, method: method.as_deref().map(Into::into) })
    }

    fn site(&mut self, span: Span) -> Site {
        let position = self.program.sources.position(span);
        self.module.sites.push(Place { file: span.file.as_u32(), line: position.line, column: position.column })
    }
}
