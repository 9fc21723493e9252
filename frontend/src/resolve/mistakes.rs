//! The wording of every error and warning about names, widths and dialects.

use num_bigint::BigInt;

use super::habits;
use super::rows::Arity;
use crate::builtins::{Builtin, Presence};
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::options::IntWidth;
use crate::source::Span;
use crate::syntax::ast::{Expr, Name};

pub fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{count} arguments"),
    }
}

pub fn unknown_variable(name: &str, span: Span, near: Option<&str>) -> Diagnostic {
    let help = match (habits::advice(name), near) {
        (Some(advice), _) => advice.to_owned(),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => format!("bind it first with `let {name} = ...`, or write \"{name}\" for the text"),
    };
    Diagnostic::error("E0201", format!("no variable is named `{name}`")).at(span).help(help)
}

pub fn top_level_variable(name: &str, span: Span, binding: Span) -> Diagnostic {
    Diagnostic::error("E0202", format!("a function cannot see the top-level variable `{name}`"))
        .at(span)
        .label(binding, "bound here, outside the function")
        .help("pass it as a parameter")
}

pub fn read_before_binding(name: &str, span: Span, binding: Span) -> Diagnostic {
    Diagnostic::error("E0203", format!("`{name}` is read before it has a value"))
        .at(span)
        .label(binding, "first bound here")
        .help(format!("give it a value earlier, with `let {name} = ...`"))
}

pub fn closure_sees_itself(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0204", format!("a closure cannot see `{name}`, the variable that it is being assigned to"))
        .at(span)
        .help(format!("to recurse, define it with `fn {name}(...)`, or pass the closure to itself"))
}

pub fn builtin_as_value(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0205", format!("the builtin `{name}` is not a value"))
        .at(span)
        .help(format!("call it, or wrap it in a closure: `|x| {{ {name}(x) }}`"))
}

pub fn immutable(name: &Name, binding: Span) -> Diagnostic {
    let text = &name.text;
    Diagnostic::error("E0206", format!("`{text}` cannot be assigned"))
        .at(name.span)
        .label(binding, "bound here without `mut`")
        .help(format!("declare it with `let mut {text}`, or rebind it with `let {text} = ...`"))
}

pub fn nested_function(name: &Name) -> Diagnostic {
    Diagnostic::error("E0207", "a function can be defined only at the top level")
        .at(name.span)
        .help(format!("move it out, or make it a closure: `let {} = |...| {{ ... }}`", name.text))
}

pub fn function_named_main(span: Span) -> Diagnostic {
    Diagnostic::error("E0208", "a function cannot be called `main`")
        .at(span)
        .help("a program starts at its top level: move the body there, or rename the function and call it")
}

pub fn repeated_parameter(param: &Name, earlier: Span) -> Diagnostic {
    Diagnostic::error("E0209", format!("there are two parameters called `{}`", param.text))
        .at(param.span)
        .label(earlier, "the first")
        .help("rename one of them")
}

pub fn outside_loop(word: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0210", format!("`{word}` is not inside a loop of this function or closure"))
        .at(span)
        .help("use `return` to leave a function or closure")
}

pub fn misplaced_when(event: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0211", "`when` cannot stand inside `if`, a loop or a named function").at(span).help(format!(
        "move it to the top level, or call `register_event_handler(\"{event}\", |name, data| {{ ... }})`"
    ))
}

pub fn builtin_count(row: &Builtin, args: &[Expr], callee: Span) -> Diagnostic {
    let arity = Arity::of(row);
    let place = arity.most.and_then(|most| args.get(most)).map_or(callee, |extra| extra.span);
    if row.name == "print" {
        return Diagnostic::error("E0212", "`print` takes one value").at(place).help("join the values with `+`");
    }
    let spelt = |param: &crate::builtins::Param| match param.presence {
        Presence::Required => param.name.to_owned(),
        Presence::Rest => format!("{}...", param.name),
        Presence::OrUnit | Presence::OrInt(_) | Presence::OrString(_) => format!("[{}]", param.name),
    };
    let params: Vec<String> = row.params.iter().map(spelt).collect();
    Diagnostic::error("E0212", format!("`{}` takes {arity}, but is given {}", row.name, args.len()))
        .at(place)
        .help(format!("call it as `{}({})`", row.name, params.join(", ")))
}

pub fn extern_count(function: &Name, takes: usize, given: usize, span: Span) -> Diagnostic {
    Diagnostic::error("E0213", format!("`{}` takes {}, but is given {given}", function.text, arguments(takes)))
        .at(span)
        .label(function.span, "declared here")
        .help("a C function needs exactly the arguments that it declares")
}

pub fn literal_too_wide(span: Span, bits: u32, width: IntWidth) -> Diagnostic {
    Diagnostic::error("E0214", format!("this number does not fit the {bits} bits that `--int {width}` gives integers"))
        .at(span)
        .help("compile with `--int big`, or write it as a float")
}

pub fn bitwise_literal_too_wide(span: Span) -> Diagnostic {
    Diagnostic::error("E0215", "this number does not fit the 64 signed bits that bitwise operators work on")
        .at(span)
        .help("write the bits as a negative number, such as `-1` for all ones, or use `mod_make` for unsigned words")
}

pub fn literal_outside_c_type(span: Span, ty: &Name, bits: u32, (least, greatest): (&BigInt, &BigInt)) -> Diagnostic {
    Diagnostic::error("E0216", format!("this number does not fit the C type `{}`, which has {bits} bits", ty.text))
        .at(span)
        .label(ty.span, "declared here")
        .help(format!("pass a number from {least} to {greatest}"))
}

pub fn bytes_from_c(ty: &Name) -> Diagnostic {
    Diagnostic::error("E0217", "`bytes` can only be a parameter of an `extern` function")
        .at(ty.span)
        .help("C passes no length: use `ptr` and a size, with `ptr_bytes`")
}

pub fn not_an_export(span: Span) -> Diagnostic {
    Diagnostic::error("E0218", "`callback` takes the name of an exported function")
        .at(span)
        .help("define it with `export fn`, and write its name without quotes")
}

pub fn not_in_dialect(dialect: &Dialect, what: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0310", format!("the dialect `{}` does not allow {what}", dialect.name()))
        .at(span)
        .help("do without it, or choose another `--dialect`")
}

pub fn unknown_function(name: &str, span: Span, near: Option<&str>) -> Diagnostic {
    let help = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => "define it, or include the file that does".to_owned(),
    };
    Diagnostic::warning("W0201", format!("no function is named `{name}`"))
        .label(span, "the program stops if this call runs")
        .help(help)
}

/// The error when the call runs.
pub fn no_such_function(name: &str, near: Option<&str>) -> String {
    let suggestion = near.map(|near| format!(". Did you mean `{near}`?")).unwrap_or_default();
    format!("no function is named `{name}`{suggestion}")
}

pub fn missing_arguments(function: &Name, missing: &[Name], span: Span) -> Diagnostic {
    let names: Vec<String> = missing.iter().map(|param| format!("`{}`", param.text)).collect();
    let verb = if missing.len() == 1 { "is" } else { "are" };
    Diagnostic::warning("W0202", format!("{} {verb} missing and will be unit", names.join(", ")))
        .at(span)
        .label(function.span, "defined here")
        .help("pass a value, or `null` if unit is meant")
}

pub fn extra_arguments(function: &Name, takes: usize, first_extra: Span) -> Diagnostic {
    Diagnostic::warning("W0203", format!("`{}` takes {}, so this one is dropped", function.text, arguments(takes)))
        .at(first_extra)
        .label(function.span, "defined here")
        .help("remove it, or add a parameter")
}

pub fn unused_value(span: Span, function: Option<&str>) -> Diagnostic {
    let help = match function {
        Some(function) => format!("to call it, write `{function}()`"),
        None => "print it, return it, or keep it with `let`".to_owned(),
    };
    Diagnostic::warning("W0204", "this value is not used").at(span).help(help)
}

pub fn discarded_copy(builtin: &str, kind: &str, span: Span, repair: Option<String>) -> Diagnostic {
    let help = repair.map_or_else(|| "keep the result with `let`".to_owned(), |repair| format!("write `{repair}`"));
    Diagnostic::warning("W0205", format!("`{builtin}` returns a new {kind}, which is thrown away")).at(span).help(help)
}

pub fn always_true(builtin: &str, span: Span, call: &str) -> Diagnostic {
    Diagnostic::warning("W0206", format!("this is always true: `{builtin}` gives the string \"1\" or \"0\""))
        .at(span)
        .help(format!("compare it with \"1\": `{call} == \"1\"`"))
}

pub fn length_is_text(span: Span, list: &str) -> Diagnostic {
    Diagnostic::warning("W0207", "`list_len` gives a string, not a number")
        .label(span, "for three items this is \"3\": adding 1 gives \"31\", and it does not equal 3")
        .help(format!("use `{list}.length`"))
}

pub fn unread_copy(name: &str, span: Span) -> Diagnostic {
    Diagnostic::warning("W0208", format!("this changes the closure's copy of `{name}`, which nothing reads"))
        .at(span)
        .help("keep shared state in an object")
}

pub fn unhandled_event(event: &str, span: Span, near: &str) -> Diagnostic {
    Diagnostic::warning("W0209", format!("nothing handles the event `{event}`"))
        .at(span)
        .help(format!("did you mean `{near}`?"))
}

pub fn ast_template(span: Span) -> Diagnostic {
    Diagnostic::warning("W0210", "this line does nothing: its `syntax` rule calls `AST`, which is not a variable")
        .at(span)
        .help("have the rule return a call of one of the program's functions")
}
