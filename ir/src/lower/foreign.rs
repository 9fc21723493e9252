//! Calls of C functions, and the functions that C calls. `flatten/boundary.rs` finishes the latter.

use cranelift_entity::EntityRef;
use patc_frontend::Product;
use patc_frontend::builtins::{self, BuiltinId};
use patc_frontend::kinds::Kinds;
use patc_frontend::source::Span;
use patc_frontend::tree::{Constant, Export, Expr, Program};

use super::body::Body;
use super::{Lowering, function_id};
use crate::builder::Builder;
use crate::helpers::*;
use crate::*;

/// How the symbol of a function that C calls through a pointer starts.
pub const CALLBACK: &str = "pat_callback_to_";

/// Where exports are entered, and where externs are found.
#[derive(Default)]
pub(super) struct Boundary {
    /// By the name of each export whose address the program takes.
    callbacks: Vec<(String, FuncId)>,
    /// On Windows, the place of the first extern's address, which the others' follow.
    first_slot: Option<GlobalId>,
}

pub(super) fn declare(lowering: &mut Lowering) {
    let Lowering { program, module, boundary, .. } = lowering;
    let addressed = addressed_exports(program);
    for export in &program.exports {
        if program.product == Product::Library {
            module.functions.push(entry(export, export.symbol()));
        }
        if addressed.contains(&export.name) {
            let callback = module.functions.push(entry(export, format!("{CALLBACK}{}", export.name)));
            boundary.callbacks.push((export.name.clone(), callback));
        }
    }
    if lowering.options.target == Target::Windows {
        boundary.first_slot = Some(module.globals.next_key());
        for declared in program.externs.values() {
            module.globals.push(Global { symbol: format!("extern.{}", declared.name), contents: Contents::Literal });
        }
    }
}

fn addressed_exports(program: &Program) -> Vec<String> {
    let mut names = Vec::new();
    for function in program.functions.values() {
        function.visit(&mut |expr| {
            if let Expr::Primitive { builtin, args, .. } = expr {
                names.extend(addressed_export(*builtin, args).map(String::from));
            }
        });
    }
    names
}

fn addressed_export(builtin: BuiltinId, args: &[Expr]) -> Option<&str> {
    let ("__export_address", [Expr::Constant(Constant::String(name))]) = (builtin.row().name, args) else {
        return None;
    };
    Some(name)
}

/// A function with the export's C signature, in which `cstr` is an address.
fn entry(export: &Export, symbol: String) -> Function {
    let as_address = |ty| if ty == CType::Cstr { CType::Ptr } else { ty };
    let params = export.signature.params.iter().map(|(name, ty)| (name.clone(), as_address(*ty))).collect();
    let signature = CSignature { params, result: export.signature.result.map(as_address) };
    let results = signature.result.map(widened).into_iter().collect();
    let mut builder = Builder::new(Function::new(symbol, Convention::C, results));
    let args: Values = signature.params.iter().map(|&(_, ty)| builder.param(Function::ENTRY, widened(ty))).collect();
    let result = builder.inst(Callee::Direct(function_id(export.function)), &args, &[Type::ANY]);
    builder.end(Terminator::Return(if signature.result.is_some() { result } else { Values::new() }));
    Function { name: export.name.clone(), c_signature: Some(signature), ..builder.function }
}

/// The address of an export's function, if that is what the primitive asks for.
pub(super) fn export_address(body: &mut Body, builtin: BuiltinId, args: &[Expr]) -> Option<Value> {
    let wanted = addressed_export(builtin, args)?;
    let &(_, callback) = body.lowering.boundary.callbacks.iter().find(|(name, _)| name == wanted)?;
    let address = body.builder.address_of(callback);
    Some(body.builder.value(Machine::Reinterpret, &[address], Type::I64))
}

/// What the top level starts with. Only the machine that runs a Windows program can tell which DLLs it has.
pub(super) fn prepare_externs(body: &mut Body) {
    let (externs, site) = (&body.lowering.program.externs, body.builder.site);
    if !externs.is_empty() {
        body.builder.helper(&SHARE_OUTPUT, &[]);
    }
    for (id, declared) in externs {
        let Some(slot) = slot(body, id) else { return };
        body.at(declared.span);
        let library = declared.other_library().unwrap_or_default();
        let texts = [library, &declared.name, &declared.missing_library(), &declared.missing_symbol()];
        let [library, name, no_library, no_symbol] = texts.map(|text| {
            let text = body.builder.literal(Literal::String(text.into()));
            body.builder.helper(&STRING_DATA, &[text])[0]
        });
        body.builder.helper(&BIND_EXTERN, &[slot, library, name, no_library, no_symbol]);
    }
    body.builder.site = site;
}

fn slot(body: &mut Body, function: ExternId) -> Option<Value> {
    let slot = GlobalId::new(body.lowering.boundary.first_slot?.index() + function.index());
    Some(body.builder.value(Machine::Address(slot, 0), &[], Type::Ptr))
}

pub(super) fn call(body: &mut Body, function: ExternId, args: &[Expr], span: Span) -> Value {
    let values = body.exprs(args);
    body.at(span);
    let signature = &body.lowering.program.externs[function].signature;
    let may_call_back = !body.lowering.boundary.callbacks.is_empty();
    let slot = slot(body, function);
    let builder = &mut body.builder;

    let mut operands: Values = slot.map(|slot| builder.helper(&BOUND_EXTERN, &[slot])).unwrap_or_default();
    let mut pointed_into = Vec::new();
    for (&value, &(_, ty)) in values.iter().zip(&signature.params) {
        operands.push(match ty {
            CType::Cstr | CType::Bytes => {
                pointed_into.push(value);
                builder.helper(if ty == CType::Cstr { &STRING_DATA } else { &BYTES_DATA }, &[value])[0]
            }
            _ => builder.value(Language::Cast, &[value], widened(ty)),
        });
    }
    if may_call_back {
        builder.helper(&EXPECT_CALLBACKS, &[]);
    }
    let mut result = builder.inst(Machine::Extern(function), &operands, signature.result.map(widened).as_slice());
    if may_call_back {
        builder.helper(&COLLECT_CALLBACKS, &[]);
    }
    // The text may lie in an argument, so it is copied while they live.
    if signature.result == Some(CType::Cstr) {
        let copy = builtins::find("__c_of_cstr").expect("a row of the table");
        result = builder.inst(Language::Primitive(copy), &result, &[Type::of(copy.row().result)]);
    }
    for value in pointed_into {
        builder.inst(Language::Keep, &[value], &[]);
    }
    result.first().copied().unwrap_or_else(|| builder.literal(Literal::Unit))
}

/// The type in which a C value crosses.
fn widened(ty: CType) -> Type {
    Type::of(match ty {
        CType::F32 | CType::F64 => Kinds::FLOAT,
        CType::Bool => Kinds::BOOL,
        CType::Signed { .. } | CType::Unsigned { .. } | CType::Ptr | CType::Cstr | CType::Bytes => Kinds::INT,
    })
}
