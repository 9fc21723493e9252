//! Names, types and literals as C writes them. Nothing from a program reaches the output except through here.

use std::fmt::Write;

use patc_ir::Type;

/// An identifier that only this symbol has. One that C could not spell keeps what it can, and gains a hash.
pub fn identifier(prefix: &str, symbol: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if symbol.chars().all(is_plain) {
        return format!("{prefix}_{symbol}");
    }
    let readable: String = symbol.chars().take(40).map(|c| if is_plain(c) { c } else { '_' }).collect();
    format!("{prefix}x_{readable}_{}", &blake3::hash(symbol.as_bytes()).to_hex()[..12])
}

pub fn string(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            // `?` could start a trigraph.
            b'"' | b'\\' | b'?' => text.extend(['\\', byte.into()]),
            b'\n' => text.push_str("\\n"),
            b' '..=b'~' => text.push(byte.into()),
            _ => write!(text, "\\{byte:03o}").unwrap(),
        }
    }
    text + "\""
}

/// Text that cannot end a comment, start another or join lines.
pub fn comment(text: &str) -> String {
    let safe = text.chars().map(|c| if c.is_alphanumeric() || " ._-:,/".contains(c) { c } else { '_' });
    format!("/* {} */", safe.collect::<String>())
}

pub fn scalar(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::I32 => "int32_t",
        Type::I64 => "int64_t",
        Type::F64 => "double",
        Type::Ptr => "void *",
        Type::Value(_) => unreachable!("the verifier lets no PatLang value reach a back end"),
    }
}

/// The type that a function with these results returns.
pub fn results(types: &[Type]) -> String {
    match types {
        [] => "void".into(),
        &[only] => scalar(only).into(),
        _ => types.iter().fold("pat_results".into(), |name, ty| format!("{name}_{ty:?}").to_lowercase()),
    }
}

pub fn declaration(ty: &str, name: &str) -> String {
    if ty.ends_with('*') { format!("{ty}{name}") } else { format!("{ty} {name}") }
}

pub fn parameters(declarations: impl IntoIterator<Item = impl Into<String>>) -> String {
    let declarations: Vec<String> = declarations.into_iter().map(Into::into).collect();
    if declarations.is_empty() { "void".into() } else { declarations.join(", ") }
}

pub fn constant(ty: Type, bits: i64) -> String {
    let float = f64::from_bits(bits as u64);
    match ty {
        Type::Bool => (bits != 0).to_string(),
        Type::I32 if bits as i32 == i32::MIN => "INT32_MIN".into(),
        Type::I32 => (bits as i32).to_string(),
        Type::I64 if bits == i64::MIN => "INT64_MIN".into(),
        Type::I64 => bits.to_string(),
        Type::F64 if float.is_finite() => format!("{float:?}"),
        Type::F64 => format!("pat_as_float({bits:#x}u)"),
        Type::Ptr => "NULL".into(),
        Type::Value(_) => unreachable!("the verifier lets no PatLang value reach a back end"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_that_look_alike_get_different_identifiers() {
        let names = ["a_b", "a.b", "a b", "aéb"].map(|symbol| identifier("fn", symbol));
        assert_eq!(names[0], "fn_a_b");
        assert!(names[1..].iter().all(|name| name.starts_with("fnx_a_b_")));
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len());
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(string("\"\\??/\n\u{0}1é".as_bytes()), r#""\"\\\?\?/\n\0001\303\251""#);
        assert_eq!(comment("*/ x /*\\\n"), "/* _/ x /___ */");
    }
}
