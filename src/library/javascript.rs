//! The ES module that loads a wasm32 program or library, and its TypeScript types.

use std::fmt::Write;

use patc_frontend::tree::{CSignature, CType};
use serde_json::{Value, json};

use super::{Interface, MARK, declaration, is_identifier};

pub fn module(interface: &Interface) -> String {
    let program = interface.program;
    let function = |name: &str, signature: &CSignature| {
        let params: Vec<Value> = signature.params.iter().map(|(name, ty)| json!([name, ty.to_string()])).collect();
        json!({ "name": name, "params": params, "result": signature.result.map(|ty| ty.to_string()) })
    };
    let exports = program.exports.iter().map(|export| {
        let mut entry = function(&export.name, &export.signature);
        entry["symbol"] = export.symbol().into();
        entry
    });
    let imports = program.externs.values().filter_map(|each| {
        let mut entry = function(&each.name, &each.signature);
        entry["library"] = each.other_library()?.into();
        let (file, line) = (&program.sources.file(each.span.file).name, program.sources.position(each.span).line);
        entry["place"] = format!("{file}:{line}").into();
        Some(entry)
    });
    let file = interface.output.file_name().unwrap_or_default().to_string_lossy();
    let description =
        json!({ "file": file, "exports": Value::from_iter(exports), "imports": Value::from_iter(imports) });
    let entry = if interface.options.emit.is_library() {
        include_str!("js/library.mjs")
    } else {
        include_str!("js/program.mjs")
    };
    let parts = [entry, include_str!("js/instance.mjs"), include_str!("js/wasi.mjs")].join("\n");
    // The parts become one file, without the lines that tie them together.
    let lines = parts.lines().filter(|line| !line.starts_with("import {") && !line.starts_with("export {"));
    format!("// {MARK}\n\nconst description = {description};\n{}", lines.collect::<Vec<_>>().join("\n"))
}

pub fn types(interface: &Interface) -> String {
    let mut text = format!("// {MARK}\n\n{}\n", include_str!("js/options.types.mts"));
    if !interface.options.emit.is_library() {
        return text + include_str!("js/program.types.mts");
    }
    text += "export interface Library {\n";
    for export in &interface.program.exports {
        let param = |(index, (name, ty)): (usize, &(String, CType))| {
            let name = if is_identifier(name) { name.clone() } else { format!("${index}") };
            format!("{name}: {}", if is_wide(*ty) { "bigint | number" } else { script_type(*ty) })
        };
        let params: Vec<String> = export.signature.params.iter().enumerate().map(param).collect();
        let result = export.signature.result.map_or("void", script_type);
        let (name, params) = (json!(export.name), params.join(", "));
        writeln!(text, "  /** {} */\n  {name}({params}): {result};", declaration(export)).unwrap();
    }
    text + "}\n\n" + include_str!("js/library.types.mts")
}

fn is_wide(ty: CType) -> bool {
    matches!(ty, CType::Signed { bits: 64 } | CType::Unsigned { bits: 64 })
}

fn script_type(ty: CType) -> &'static str {
    match ty {
        _ if is_wide(ty) => "bigint",
        CType::Bool => "boolean",
        CType::Cstr => "string",
        CType::Signed { .. } | CType::Unsigned { .. } | CType::F32 | CType::F64 | CType::Ptr | CType::Bytes => "number",
    }
}
