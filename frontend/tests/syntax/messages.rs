//! One snapshot for each message about syntax, with the source above it.

use crate::{parse, parse_files, render};

macro_rules! mistakes {
    ($($name:ident: $source:expr,)*) => {$(
        #[test]
        fn $name() {
            let source: &[u8] = $source.as_ref();
            let result = parse_files(&[("main.patlang", source)]);
            assert_eq!(result.0.diagnostics.len(), 1, "one mistake gives one message:\n{}", render(&result));
            let shown = String::from_utf8_lossy(source).replace('\r', "\u{240D}").replace('\0', "\u{2400}");
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(format!("{shown}\n\n{}", render(&result)));
            });
        }
    )*};
}

mistakes! {
    missing_end: "if 1 > 2 then\n  print(\"odd\")\nprint(\"done\")",
    missing_inner_end: "make a function f takes n returns r\n  while n > 0 do\n    if n == 1 then\n      print(n)\n    n -= 1\n  end\nend\nf(2)",
    missing_inner_brace: "fn f(n) {\n  if n {\n    print(n)\n  return n\n}\nf(2)",
    missing_end_in_braces: "fn f(n) { while n do print(n) }",
    missing_end_of_match: "match 1 do\n  case 1 then print(1)\nprint(2)",
    else_if: "if n == 1 then\n  print(1)\nelse if n == 2 then\n  print(2)\nend",
    else_if_in_a_function: "make a function f returns r\n  if a then\n    print(1)\n  else if b then\n    print(2)\n  end\nend",
    missing_then: "if 2 > 1\n  print(\"yes\")\nend",
    if_do: "if c do\n  print(1)\nend",
    range: "for i in 0..10 { print(i) }",
    membership: "if x in xs { print(x) }",
    prefixed_string: "print(f\"total {n}\")",
    if_colon: "if c:\n  print(1)",
    while_then: "while c then\n  print(1)\nend",
    mixed_styles: "if a {\n  print(1)\n} else\n  print(2)\nend",
    braces_in_the_word_style: "if a then\n  print(1)\nelse {\n  print(2)\n}\nend",
    stray_else: "while a do\n  print(1)\nelse\n  print(2)\nend",
    stray_brace: "if a then\n  print(1)\n  }\nend",
    stray_bracket: "fn f() {\n  print(1))\n}",
    stray_end: "print(1)\nend",
    stray_symbol: "@total",
    label: "retry:\nprint(1)",
    unknown_trigger: "routes {\n  GET /a -> b\n}",
    try_block: "try { f() } catch e { g() }",
    make_without_returns: "make a function called greet takes name\n  print(\"hello \" + name) end",
    make_with_braces: "make a function called f { print(1) }",
    make_a_template: "make a template called page",
    function_without_parameters: "fn f { return 1 }",
    function_with_words: "fn f() do\n  return 1\nend",
    typed_parameter: "fn f(n: int) { return n }",
    function_in_a_class: "class A {\n  fn f(self) { return 1 }\n}",
    field_without_default: "class A {\n  field total\n}",
    when_without_block: "when saved\nprint(1)",
    closure_without_braces: "let f = |x| x + 1",
    let_without_name: "let = 1",
    let_without_value: "let total\nprint(total)",
    let_of_a_field: "let o.x = 1",
    reserved_name: "let class = \"economy\"",
    reserved_member: "print(ticket.class)",
    missing_operand: "print(1 + )",
    if_as_a_value: "let x = if a then 1 else 2 end",
    missing_comma: "let xs = [\n  1,\n  2 3,\n  4,\n]",
    missing_parenthesis: "print(f(1)\nlet x = 2",
    list_and_map: "let m = [\"a\": 1, 2]",
    assign_to_item: "let xs = [1, 2]\nxs[0] = 5",
    assign_to_key: "ages[\"Ada\"] = 36",
    add_to_nested_item: "grid[r][c] += 1",
    assign_to_item_of_field: "o.items[0] = 5",
    compound_in_expression: "print(n += 1)",
    field_set_in_expression: "print(o.x = 1)",
    ampersands: "if n > 0 && n < 10 { print(n) }",
    ampersands_after_elif: "if a { print(1) } elif b && c { print(2) }",
    bars: "let ok = a || b",
    bars_in_a_condition: "if a || b then\n  print(1)\nend",
    one_ampersand: "print(n & 1)",
    one_bar: "let n = a | 1",
    stars: "print(2 ** 8)",
    caret: "print(2 ^ 8)",
    increment: "n++",
    three_equals: "if a === b then print(1) end",
    single_quotes: "print('hello')",
    curly_quotes: "print(\u{201C}hello\u{201D})",
    slash_comment: "let n = 7\n// show it, if it's there\nprint(n)",
    block_comment: "/* show\n   it */\nprint(1)",
    floor_division: "print(7 // 2)",
    dollar: "let $total = 1",
    backslash: "let n = 1 \\\n  + 2",
    accent: "let caf\u{E9} = 1",
    no_break_space: "let n\u{A0}= 1",
    bare_carriage_return: "# note\rlet n = 1\rprint(n)\r",
    utf_16: b"\xFF\xFEl\0e\0t\0",
    utf_16_without_a_mark: b"#\0\n\0l\0e\0t\0",
    invalid_utf_8: b"print(1)\nprint(\"caf\xE9\")",
    letter_after_number: "let width = 12px",
    leading_point: "let half = .5",
    unclosed_string: "print(\"one)\nprint(\"two\")\nprint(3)",
    missing_quote_and_another_later: "let a = \"one\nprint(\"two\\n\")\n# 5\" long\nprint(3)",
    mistake_after_a_long_string: "print(\"one\ntwo\" && 3)",
    unclosed_hole: "print($\"total {n:2}\")",
    lone_brace: "print($\"a } b\")",
    match_without_do: "match n {\n  case 1 then print(1)\n}",
    case_without_then: "match 1 do\n  case 1 print(1)\n  case _ then print(2)\nend",
    negative_pattern: "match n do\n  case -1 then print(1)\nend",
    statement_before_case: "match n do\n  print(1)\nend",
    two_subjects: "match (a, b) do\nend",
    unknown_role: "using store as cache do\nend",
    role_twice: "using a as logic, b as logic do\nend",
    using_without_role: "using store do\nend",
    rule_without_dot: "rule parent(ann, bob)\nprint(1)",
    rule_without_term: "rule parent.",
    goal_without_term: "goal ready { built }",
    budgeted_without_time: "budgeted() { print(1) }",
    unknown_c_type: "extern fn abs(n: long) -> int",
    missing_c_type: "export fn twice(n) -> i64 { return n * 2 }",
    missing_include: "include \"absent.patlang\"",
    include_cycle: "include \"main.patlang\"\ninclude \"main.patlang\"",
    include_after_code: "print(1) include \"a.patlang\"",
    syntax_without_trigger: "syntax S {\n  rule R { return 1; }\n}",
    syntax_without_rule: "syntax S {\n  trigger: Keyword(\"s\");\n}\ns { a }",
    syntax_unknown_part: "syntax S {\n  triggers: Keyword(\"s\");\n}",
    syntax_wrong_trigger: "syntax S {\n  trigger: \"s\";\n}",
    syntax_trigger_of_two_words: "syntax S {\n  trigger: Keyword(\"my routes\");\n}",
    syntax_wrong_token: "syntax S {\n  tokens { Word = word; }\n}",
    syntax_wrong_step: "syntax S {\n  rule R { expect Identifier; }\n}",
    syntax_unknown_token: "syntax S {\n  trigger: Keyword(\"s\");\n  rule R { expect Word; return 1; }\n}",
    syntax_malformed_pattern: "syntax S {\n  trigger: Keyword(\"s\");\n  tokens { T = regex(\"(a\"); }\n}",
    syntax_unclosed: "syntax S {\n  trigger: Keyword(\"s\");",
    syntax_no_rule_matches: "syntax S { trigger: Keyword(\"s\"); rule R { expect Identifier; return 1; } }\ns {\n  12\n}",
    syntax_left_over: "syntax S { trigger: Keyword(\"s\"); rule R { expect Identifier; return 1; } }\ns {\n  a # note\n  a b\n}",
}

#[test]
fn independent_mistakes_are_all_reported() {
    let (parsed, sources) = parse("let a = 1 && 2\nfn f() {\n  print('x')\n  xs[0] = 1\n}\nwhile a do\n  print(1 +)\n");
    let lines = parsed.diagnostics.iter().filter_map(|error| Some(sources.position(error.span()?).line));
    assert_eq!(lines.collect::<Vec<_>>(), [1, 3, 4, 6, 7]);
}

#[test]
fn json_gives_positions_in_characters() {
    let (parsed, sources) = parse("print(\"\u{E9}\" && 1)");
    let json: serde_json::Value = serde_json::from_str(&parsed.diagnostics[0].to_json(&sources)).unwrap();
    let label = serde_json::json!({
        "file": "main.patlang", "line": 1, "column": 11, "end_line": 1, "end_column": 13, "message": ""
    });
    assert_eq!(json["labels"][0], label);
    assert_eq!([&json["severity"], &json["code"], &json["help"]], ["error", "E0113", "write `and`"]);
}
