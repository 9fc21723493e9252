//! How text is read. Most tests give two spellings that must make one tree.

use std::assert_matches;

use patc_frontend::syntax::ast::{ExprKind, StatementKind};

use crate::{parse, parse_files, shape};

fn same(pairs: &[(&str, &str)]) {
    for (text, spelled_out) in pairs {
        assert_eq!(shape(text), shape(spelled_out), "{text}");
    }
}

#[test]
fn operators_group_by_the_table() {
    same(&[
        ("a or b and c", "a or (b and c)"),
        ("not a == b and c", "(not (a == b)) and c"),
        ("!a < b", "not (a < b)"),
        ("a == b < c", "a == (b < c)"),
        ("a < b band c", "a < (b band c)"),
        ("1 bor 2 band 4", "(1 bor 2) band 4"),
        ("1 band 1 + 1 shl 2 * 3", "1 band (1 + (1 shl (2 * 3)))"),
        ("a - b - c", "(a - b) - c"),
        ("2 * -x |> f |> g == b", "(2 * (((-x) |> f) |> g)) == b"),
        ("-a.b[0](1)", "-(((a.b)[0])(1))"),
        ("if o.x = 1 then end", "if o.x == 1 then end"),
        ("1 + activate a or pursue b", "1 + (activate a or (pursue b))"),
        ("x = y = 1", "x = (y == 1)"),
        ("x += a or b", "x += (a or b)"),
    ]);
    assert!(
        matches!(&parse("activate a or b").0.program.statements[0].kind, StatementKind::Expr(plan) if matches!(plan.kind, ExprKind::Activate(_)))
    );
    assert_ne!(shape("a - b - c"), shape("a - (b - c)"));
}

#[test]
fn lines_continue_only_where_the_grammar_says() {
    same(&[
        ("a\n# note\n\n- b", "a - b"),
        ("a\nand b\n|> f", "a and b |> f"),
        ("let x\n=\n1", "let x = 1"),
        ("f\n(1)", "f; 1"),
        ("f\n[1]", "f; [1]"),
        ("f(1) g(2), h(3). 4", "f(1); g(2); h(3); 4"),
        ("f()\n|| { 1 }", "f(); || { 1 }"),
        ("f(\n1, # one\n2,\n)", "f(1, 2)"),
    ]);
}

#[test]
fn both_block_styles_make_one_tree() {
    same(&[
        ("if a then 1 elif b 2 else 3 end", "if a { 1 } else if b { 2 }\nelse { 3 }"),
        ("while f(x) begin 1 end", "while f(x) { 1 }"),
        ("f(1) { 2 }", "f(1, || do 2 end)"),
        ("make a function called f takes a,\n b returns\n 1 end", "function f(a, b,)\n{ 1 }"),
        ("make function f takes none returns\nend", "fn f() {}"),
        ("for i, x in xs do 1 end", "for i, x in xs { 1 }"),
    ]);
}

#[test]
fn an_arm_without_braces_belongs_to_the_outer_if() {
    same(&[
        ("if a then if b { 1 } else 2 end", "if a { if b { 1 } } else { 2 }"),
        ("if a then if b { 1 } elif f(\")\") then 2 end", "if a { if b { 1 } } elif f(\")\") { 2 }"),
        ("if a then if b { 1 } else if c then 2 end end", "if a { if b { 1 } } else { if c { 2 } }"),
        (
            "if a then if b { 1 } elif not f($\"{g(\")\")}\")[0].x { 2 } end",
            "if a { if b { 1 } else if not f($\"{g(\")\")}\")[0].x { 2 } }",
        ),
    ]);
}

#[test]
fn contextual_words_are_names_elsewhere() {
    let words = "mut make a function called takes returns then do begin end print require ensure assert when \
                 inherits field traits pursue activate budgeted match case using as in from for extern export syntax";
    for word in words.split(' ') {
        let text = "let NAME = 1; NAME = NAME + 1; NAME += f(NAME, [NAME]).NAME; return NAME";
        let expected = shape(&text.replace("NAME", "zzz")).replace("zzz", word);
        assert_eq!(shape(&text.replace("NAME", word)), expected);
    }
    for text in ["match(1)", "match.x", "match - 1", "using(1)", "using + 1", "budgeted(1)", "goal(1)", "print(1)"] {
        assert!(
            matches!(parse(text).0.program.statements[..], [ref only] if matches!(only.kind, StatementKind::Expr(_)))
        );
    }
}

#[test]
fn a_subject_may_start_with_a_bracket() {
    same(&[
        ("match (a).b + 1 do case _ then 1 end", "match a.b + 1 do case _ then 1 end"),
        ("match[a] do end", "match [a] do end"),
        (
            "match x do case 1 then case a *. b when c then end",
            "match x do\ncase == 1 then\ncase a*.b when c then\nend",
        ),
    ]);
}

#[test]
fn literals_have_their_values() {
    same(&[
        ("1_000 0xFf 0b101 007 4E+1 1.5e3 1200e-2 0x1E+2", "1000 255 5 7 40 1500 12 30 + 2"),
        ("1_0.2_5", "10.25"),
        ("2.to_s 2.5.to_s", "(2).to_s; (2.5).to_s"),
        (r#""\d\n""#, "\"\\\\d\n\""),
        ("[a:-1]", "[a: (-1)]"),
    ]);
    assert!(shape("2.5e-2").contains("Rational((25, 1000))"));
    assert!(shape("18446744073709551616").contains("Int(18446744073709551616)"));
    assert_eq!(shape(r#"$"{{a}}\t{f("}")}""#).replace("Interpolation", "List"), shape(r#"["{a}\t", f("}")]"#));
}

#[test]
fn files_as_people_save_them_read_alike() {
    assert_eq!(shape("\u{FEFF}let\ts = \"a\r\nb\"\r\n# note\r\nprint(s)"), shape("let s = \"a\nb\"\nprint(s)\n"));
}

#[test]
fn syntax_blocks_follow_the_pattern_language() {
    let expand = |pattern: &str, line: &str| {
        format!(
            "syntax S {{ trigger: Keyword(\"s\"); tokens {{ T = regex(\"{pattern}\"); }}\n\
             rule R {{ let t = expect T; return f(t, \"t\"); }} }}\ns {{\n{line}\n}}"
        )
    };
    for (pattern, line, matched) in [
        ("a|ab", "ab", "a"),
        ("a{2},", "a{2},", "a{2},"),
        (r"[\d-]+", "d-1", "d-"),
        (r"[^ &&a]+", "xy&", "xy"),
        (r"\d+\b", "12 3", "12"),
        (r"#\w+", "#fff", "#fff"),
        (".+", "5\" pipe\\", "5\\\" pipe\\\\"),
    ] {
        assert_eq!(shape(&expand(pattern, line)), shape(&format!("f(\"{matched}\", \"t\")")), "{pattern}");
    }
}

#[test]
fn spans_name_the_file_and_line_that_were_written() {
    let (parsed, sources) = parse_files(&[
        (
            "main.patlang",
            b"one\n  include \"lib/a.patlang\" # note\nsay {\n\n  hello\n}\nfour \"\ninclude \\\"x\\\"\n\"",
        ),
        ("lib/a.patlang", b"include \"./b.patlang\"\ntwo"),
        (
            "lib/b.patlang",
            b"syntax S { trigger: Keyword(\"say\"); rule R { let w = expect Identifier; return f(w); } }",
        ),
    ]);
    let places = parsed.program.statements.iter().map(|statement| {
        format!("{}:{}", sources.file(statement.span.file).name, sources.position(statement.span).line)
    });
    assert_eq!(parsed.diagnostics, []);
    assert_eq!(
        places.collect::<Vec<_>>(),
        ["main.patlang:1", "lib/a.patlang:2", "main.patlang:5", "main.patlang:7", "main.patlang:7"]
    );
}

#[test]
fn a_half_written_file_keeps_its_other_statements() {
    let (parsed, _) = parse("let a = \nfn f(x) { print(x + ) }\nlet b = g(1,\nfn h() { return 1 }");
    let [first, second, _, fourth] = &parsed.program.statements[..] else { panic!("{parsed:?}") };
    assert_matches!(&first.kind, StatementKind::Let { value, .. } if matches!(value.kind, ExprKind::Error));
    assert_matches!(&second.kind, StatementKind::Function(f) if f.body.len() == 1);
    assert_matches!(&fourth.kind, StatementKind::Function(h) if h.name.text == "h");
}

#[test]
fn an_unfinished_text_is_told_from_a_wrong_one() {
    for text in
        ["if a then", "fn f() {\n", "f(1,", "1 +\n", "\"a", "$\"a", "class A {", "syntax S {", "make a function f"]
    {
        assert!(parse(text).0.unfinished, "{text}");
    }
    for text in ["1 + 2", "f(1))", "let 1", "a && b", "f(1 2)"] {
        assert!(!parse(text).0.unfinished, "{text}");
    }
}
