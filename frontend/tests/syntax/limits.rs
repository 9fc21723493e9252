//! Input at each limit is accepted, and input past it is refused with its place.

use std::assert_matches;

use patc_frontend::syntax::limits;

use crate::{parse, parse_files, render};

/// The messages about `text`, from a thread with a stack like the compiler's.
fn messages(text: String) -> Vec<String> {
    let work = move || {
        let (parsed, _) = parse(&text);
        assert!(parsed.diagnostics.iter().all(|diagnostic| diagnostic.span().is_some()));
        parsed.diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
    };
    std::thread::Builder::new().stack_size(1 << 29).spawn(work).unwrap().join().unwrap()
}

fn assert_refused(text: String, limit: usize) {
    let messages = messages(text);
    assert_matches!(&messages[..], [only] if only.contains(&limit.to_string()));
}

#[test]
fn nesting() {
    let forms =
        [("(", ")"), ("[", "]"), ("f(", ")"), ("a[", "]"), ("if end then ", " end"), ("|| {", "}"), ("$\"{", "}\"")];
    for (open, close) in forms {
        let nested = |depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(messages(nested(limits::NESTING)), [""; 0], "{open}");
        assert_refused(nested(limits::NESTING + 1), limits::NESTING);
    }
    assert_refused("(".repeat(1_000_000), limits::NESTING);
}

#[test]
fn mixed_styles() {
    // Three levels of nesting each.
    let nested = |depth| "if a then if b { 1 } elif f(|| {".repeat(depth) + &"}) then 2 end".repeat(depth);
    assert_eq!(messages(nested(33)), [""; 0]);
    assert_ne!(messages(nested(34)), [""; 0]);
}

/// Each of these would take longer than anyone could wait if a level were parsed twice.
#[test]
fn nothing_is_parsed_twice() {
    for (open, close) in [("match(|| {", "})"), ("budgeted(|| {", "})"), ("f(|| {", "}).x")] {
        assert_eq!(messages(format!("{}1{}", open.repeat(100), close.repeat(100))), [""; 0]);
        assert_ne!(messages(open.repeat(100)), [""; 0]);
    }
}

#[test]
fn chains() {
    assert_eq!(messages("1".to_owned() + &"+1".repeat(limits::CHAIN)), [""; 0]);
    assert_refused("-".repeat(limits::CHAIN + 1) + "1", limits::CHAIN);
    assert_refused(format!("{0}({0}1)", "-".repeat(limits::CHAIN / 2 + 1)), limits::CHAIN);
}

#[test]
fn numbers() {
    assert_eq!(messages(format!("1e{0} 1e-{0}", limits::EXPONENT)), [""; 0]);
    assert_refused("1e99999999999999999999".to_owned(), limits::EXPONENT as usize);
    assert_refused("9".repeat(limits::DIGITS + 1), limits::DIGITS);
}

#[test]
fn size() {
    assert_refused(" ".repeat(limits::SOURCE_BYTES + 1), limits::SOURCE_BYTES >> 20);
    let half = format!("#{}", " ".repeat(limits::SOURCE_BYTES / 2));
    let result = parse_files(&[("main", b"include \"half\"\ninclude \"half\""), ("half", half.as_bytes())]);
    assert!(render(&result).starts_with("error[E0103]: the program is larger than the limit of 16 MiB\n --> main:2:1"));
}

#[test]
fn syntax_blocks() {
    let program =
        |rules: String, line: &str| format!("syntax S {{ trigger: Keyword(\"s\"); {rules} }}\ns {{\n{line}\n}}");
    let pattern = |pattern: &str| format!("tokens {{ T = regex(\"{pattern}\"); }} rule R {{ expect T; return 1; }}");
    assert_eq!(
        messages(program(pattern("(a*)*b"), &"a".repeat(10_000))),
        ["no rule of the syntax `S` matches this line"]
    );
    assert_eq!(messages(program(pattern(&"a".repeat(limits::PATTERN_BYTES + 1)), "a")).len(), 1);
    assert_refused(
        program("rule R { expect Symbol(\"b\"); return 1; }".repeat(1001), &"a".repeat(100_000)),
        limits::MATCHING_STEPS,
    );
    let doubling = format!("rule R {{ let w = expect Identifier; return {}; }}", "w ".repeat(200));
    assert_refused(program(doubling, &"a".repeat(100_000)), limits::SOURCE_BYTES >> 20);
}

#[test]
fn messages_are_counted() {
    assert_eq!(messages("@\n".repeat(1000)).len(), limits::MESSAGES);
}
