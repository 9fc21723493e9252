//! What each dialect refuses.

use patc_frontend::{Dialect, Options};

use crate::{compile, rendered};

fn options(dialect: &str) -> Options {
    let dialect = Dialect::named(dialect).unwrap_or_else(|| Dialect::from_toml("own.toml", dialect).unwrap());
    Options { dialect, ..Options::default() }
}

#[track_caller]
fn assert_refuses(dialect: &str, cases: &[(&str, &str)]) {
    for (source, what) in cases {
        assert!(compile(source, &options(dialect)).program.is_none(), "{source}");
        let report = rendered(source, &options(dialect));
        assert!(report.contains(&format!("does not allow {what}")), "{source}\n{report}");
    }
}

const IMPURE: &[(&str, &str)] = &[
    ("print(read_line())", "access to the system"),
    ("print(now_ms())", "access to the system"),
    ("print(argv())", "access to the system"),
    ("fn unused() { exit(1) }", "access to the system"),
    ("print(read_file(\"a\"))", "the capability `files`"),
    ("print(exec_capture(\"ls\"))", "the capability `process`"),
    ("print(tcp_listen(0))", "the capability `net`"),
    ("print(budgeted(1) { 2 })", "the capability `fibers`"),
    ("print(ptr_string(1))", "the capability `ffi`"),
    ("extern fn abs(n: int) -> int", "`extern`"),
    ("include \"other.patlang\"", "`include`"),
];

#[test]
fn pure_has_no_way_out() {
    assert_refuses("pure", IMPURE);
    let source = "fn f(n) { while n > 0 { return f(n - 1) } }\nprint(list_map([1], |n| { apply(\"f\", n) }))";
    assert_eq!(rendered(source, &options("pure")), "");
}

#[test]
fn formula_cannot_repeat() {
    assert_refuses("formula", IMPURE);
    assert_refuses(
        "formula",
        &[
            ("while false { }", "loops"),
            ("for x in [1] { }", "loops"),
            ("fn f() { return f() }", "recursion"),
            ("fn f() { return g() }\nfn g() { return f() }", "recursion"),
            ("let f = |x| { x }", "closures"),
            ("fn f(x) { return x }\nlet g = f", "closures"),
            ("when tick { }", "closures"),
            ("fn f() { return 1 }\nprint(apply(\"f\"))", "calls by name"),
            ("fn f(x) { return x }\nprint(list_map([1], \"f\"))", "calls by name"),
            ("run_ir([])", "calls by name"),
        ],
    );
    let source = "fn a() { return b() + c() }\nfn b() { return c() }\nfn c() { return max(1, 2) }\nprint(a())";
    assert_eq!(rendered(source, &options("formula")), "");
}

#[test]
fn a_file_lists_what_is_allowed() {
    let dialect = "features = ['loops']\ncapabilities = ['files']\nbuiltins = ['print', 'read_file']";
    assert_eq!(rendered("for c in read_file(\"a\") { print(c[0]) }", &options(dialect)), "");
    assert_refuses(dialect, &[("print(sqrt(2))", "the builtin `sqrt`"), ("let f = { 1 }", "closures")]);
    assert_refuses("builtins = []", &[("print 1", "the builtin `print`")]);
}

#[test]
fn a_refusal_names_the_line_and_the_feature() {
    let source = "let n = 3\nwhile n > 0 do\n  let n = n - 1\nend";
    insta::assert_snapshot!("refusal", rendered(source, &options("formula")), source);
}

#[test]
fn a_wrong_file_is_explained() {
    let files = [
        "features = ['loop']",
        "capabilities = ['disk']",
        "builtins = ['sqr']",
        "feature = []",
        "features = ['closures']",
    ];
    let reports = files.map(|file| Dialect::from_toml("own.toml", file).unwrap_err());
    insta::assert_snapshot!("wrong_files", reports.join("\n\n"), &files.join("\n"));
}
