//! Calls of C functions, and the functions that C calls.

use patc_frontend::builtins::BuiltinId;
use patc_frontend::kinds::Kinds;
use patc_frontend::source::Span;
use patc_frontend::tree::{Constant, Expr};

use super::body::Body;
use super::{Lowering, function_id};
use crate::builder::Builder;
use crate::helpers::{BYTES_DATA, STRING_DATA};
use crate::*;

pub(super) fn call(body: &mut Body, function: ExternId, args: &[Expr], span: Span) -> Value {
    let values = body.exprs(args);
    body.at(span);
    let signature = &body.lowering.program.externs[function].signature;
    let builder = &mut body.builder;
    let mut pointed_into = Vec::new();
    let mut operand = |(&value, &(_, ty)): (&Value, &(String, CType))| {
        let data = match ty {
            CType::Cstr => &STRING_DATA,
            CType::Bytes => &BYTES_DATA,
            _ => return builder.value(Language::Cast, &[value], widened(ty)),
        };
        pointed_into.push(value);
        builder.helper(data, &[value])[0]
    };
    let operands: Values = values.iter().zip(&signature.params).map(&mut operand).collect();
    let result = builder.inst(Machine::Extern(function), &operands, signature.result.map(widened).as_slice());
    for value in pointed_into {
        builder.inst(Language::Keep, &[value], &[]);
    }
    result.first().copied().unwrap_or_else(|| builder.literal(Literal::Unit))
}

/// Gives each export a function with its C signature, in which `cstr` and `bytes` are addresses.
pub(super) fn lower_exports(lowering: &mut Lowering) {
    let as_address = |ty| if matches!(ty, CType::Cstr | CType::Bytes) { CType::Ptr } else { ty };
    for export in &lowering.program.exports {
        let params = export.signature.params.iter().map(|(name, ty)| (name.clone(), as_address(*ty))).collect();
        let signature = CSignature { params, result: export.signature.result.map(as_address) };
        let results = signature.result.map(widened).into_iter().collect();
        let mut builder = Builder::new(Function::new(export_symbol(&export.name), Convention::C, results));
        let args: Values =
            signature.params.iter().map(|&(_, ty)| builder.param(Function::ENTRY, widened(ty))).collect();
        let result = builder.inst(Callee::Direct(function_id(export.function)), &args, &[Type::ANY]);
        builder.end(Terminator::Return(if signature.result.is_some() { result } else { Values::new() }));
        lowering.module.functions.push(Function { c_signature: Some(signature), ..builder.function });
    }
}

/// The address of an export's function, if that is what the primitive asks for.
pub(super) fn export_address(body: &mut Body, builtin: BuiltinId, args: &[Expr]) -> Option<Value> {
    let ("__export_address", [Expr::Constant(Constant::String(name))]) = (builtin.row().name, args) else {
        return None;
    };
    let symbol = export_symbol(name);
    let (id, _) = body.lowering.module.functions.iter().find(|(_, function)| function.symbol == symbol)?;
    let address = body.builder.address_of(id);
    Some(body.builder.value(Machine::Reinterpret, &[address], Type::I64))
}

fn export_symbol(name: &str) -> String {
    format!("pat_export_{name}")
}

/// The type in which a C value crosses.
fn widened(ty: CType) -> Type {
    Type::of(match ty {
        CType::F32 | CType::F64 => Kinds::FLOAT,
        CType::Bool => Kinds::BOOL,
        CType::Signed { .. } | CType::Unsigned { .. } | CType::Ptr | CType::Cstr | CType::Bytes => Kinds::INT,
    })
}
