//! Words that people bring from other languages, and what PatLang has in their place.

use crate::builtins;

/// Advice for an unknown variable with this name.
pub fn advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "None" | "nil" | "NULL" | "undefined" => "the absent value is `null`",
        "var" | "const" | "local" => "declare a variable with `let`, or with `let mut` to assign it later",
        "elseif" | "elsif" => "write `elif`",
        "def" | "func" | "fun" => "define a function with `fn name(...) { ... }`",
        "import" | "use" => "bring in a file with `include \"path\"`; the builtins need no import",
        "this" => "a method's object is `self`",
        "throw" | "raise" => "stop with `fail(message)`, which `try_call` can catch",
        _ => return None,
    })
}

/// The builtin that does what a function of this name does elsewhere: `str_split` for `split`.
pub fn builtin_for(name: &str) -> Option<&'static str> {
    let known = match name {
        "str" | "string" | "tostring" | "to_string" => "to_str",
        "int" | "float" | "tonumber" | "parse_int" => "to_num",
        "length" | "size" => "len",
        "input" => "read_line",
        "append" => "list_push",
        "reduce" => "list_fold",
        "strip" => "str_trim",
        "sorted" => "list_sort",
        "ord" => "char_code",
        "type" => "type_of",
        _ => "",
    };
    let with_prefix = |prefix| builtins::find_public(&format!("{prefix}_{name}"));
    let builtin = builtins::find_public(known).or_else(|| ["list", "str", "map"].into_iter().find_map(with_prefix))?;
    Some(builtin.row().name)
}
