//! What ends up in a program.

use patc_frontend::builtins::Capability;
use patc_frontend::source::Sources;
use patc_frontend::syntax::parse_text;
use patc_frontend::tree::Program;
use patc_frontend::{Options, Target, analyse};

use crate::program;

fn has_function(program: &Program, symbol: &str) -> bool {
    program.functions.values().any(|function| function.symbol == symbol)
}

/// How often the program's own code calls a primitive.
fn calls(source: &str, primitive: &str) -> usize {
    let wanted = format!("builtin: {:?},", patc_frontend::builtins::find(primitive).unwrap());
    let program = program(source);
    let own = program.functions.values().filter(|function| !function.in_std);
    own.map(|function| format!("{:?}", function.body).matches(&wanted).count()).sum()
}

#[test]
fn hello_world_parses_nothing_of_std() {
    let program = program("fn unused() { return json_encode(1) }\nprint(\"hello\")");
    assert_eq!((program.functions.len(), program.sources.files().count()), (1, 1));
    assert!(!program.threaded && !program.catches);
}

#[test]
fn only_a_computed_name_reaches_every_function() {
    let reaches = |call: &str| {
        has_function(&program(&format!("fn unused() {{ return 1 }}\nfn used(x) {{ return x }}\n{call}")), "unused")
    };
    assert!(!reaches("apply(\"used\", 1)"));
    assert!(!reaches("list_map([1], \"used\")"));
    assert!(!reaches("list_map([1], used)"));
    assert!(!reaches("let f = |x| { x }\nlet g = { list_sort_by([1], f) }"));
    assert!(reaches("apply(read_line(), 1)"));
    assert!(reaches("let f = |x| { x }\nif argv() { let f = \"used\" }\nlist_map([1], f)"));
}

#[test]
fn needs_follow_from_reachability() {
    let needs = |call: &str| -> Vec<Capability> {
        let source = format!("fn serve() {{ return tcp_listen(0) }}\n{call}");
        program(&source).needs.iter().map(|need| need.capability).collect()
    };
    assert_eq!(needs("print(1)"), []);
    assert_eq!(needs("serve()"), [Capability::Net]);
    assert_eq!(needs("apply(read_file(\"a\"))"), [Capability::Files]);
    assert_eq!(needs("run_ir([])"), []);
    assert!(program("try_call({ 1 })").catches);
    assert!(program("thread_spawn({ 1 })").threaded);
}

#[test]
fn contracts_are_recorded_only_for_a_reader() {
    assert!(!has_function(&program("assert 1 < 2"), "std.__contract_passed"));
    assert!(has_function(&program("assert 1 < 2\nsolve(\"p\", [])"), "std.__contract_passed"));
}

#[test]
fn a_field_is_set_directly_unless_a_class_may_intercept_it() {
    let class = "class C { make a function called set takes k, v returns r end }";
    assert_eq!(calls("\"o\".x = 1", "__method_cached"), 0);
    assert_eq!(calls(&format!("\"o\".x = 1\n{class}"), "__method_cached"), 1);
    assert_eq!(calls(&format!("\"o\".x = list_push(\"o\".x, 1)\n{class}"), "__field_detach"), 1);
}

#[test]
fn common_pairs_become_one_primitive() {
    assert_eq!(calls("let a = 7\nprint(floor(a / 2))", "__floor_quotient"), 1);
    assert_eq!(calls("let n = to_num(list_len([]))", "__text"), 0);
    assert_eq!(calls("let n = type_of(1) == \"int\"", "type_of"), 0);
    assert!(!has_function(&program("for i in list_range(0, 9) { print(i) }"), "std.list_range"));
}

#[test]
fn a_place_lets_go_of_the_value_that_is_updated() {
    let detachments = |statements: &str| {
        let source = format!("fn f(o, i, v) {{ {statements}; return o }}\nfn peek(x) {{ x.y }}\nf(1, 2, 3)");
        (calls(&source, "__field_detach"), calls(&source, "__item_detach"))
    };
    assert_eq!(detachments("o.items = list_push(o.items, v)"), (1, 0));
    assert_eq!(detachments("o.items = list_push(o.items, v())"), (1, 0));
    assert_eq!(detachments("o.text += v"), (1, 0));
    assert_eq!(detachments("set_var(i, get(\"__vars\", i) + v + \"!\")"), (1, 0));
    assert_eq!(detachments("let xs = o.items; let xs = list_push(xs, v); o.items = xs"), (1, 0));
    assert_eq!(detachments("o.rows = list_set(o.rows, i, list_push(o.rows[i], v()))"), (1, 1));
    assert_eq!(detachments("let o[i][i][i] = v"), (0, 2));
    assert_eq!(detachments("let row = o[i]; let row = list_set(row, 0, v); let o = list_set(o, i, row)"), (0, 1));
    assert_eq!(detachments("let o = map_set(o, i, list_push(map_get(o, i, []), v))"), (0, 1));
    assert_eq!(detachments("vec_set(o, i, list_pop(vec_get(o, i)))"), (0, 1));
    assert_eq!(detachments("o.text = $\"{o.text}{v}\""), (1, 0));
    assert_eq!(detachments("o.items = list_concat(o.items, v)"), (1, 0));
    assert_eq!(detachments("o.table = map_remove(o.table, i)"), (1, 0));
    assert_eq!(detachments("let o[i] = peek(o[i]); o.x = peek(o.x)"), (0, 1));
    assert_eq!(detachments("o.items = list_concat(o.items, v); try_call({ 1 })"), (0, 0));
    let lend = |between: &str| detachments(&format!("let xs = o.items; {between}; o.size += 1; o.items = xs")).0;
    assert_eq!(lend("if v { let xs[i] = v } else { let xs = list_push(xs, v) }"), 1);
    assert_eq!(lend("for x in v { if x { break }; let xs = list_push(xs, x) }"), 1);
    for spoiler in ["peek(v)", "v()", "print(v.items)", "if v { return }", "let o = v", "try_call({ 1 })"] {
        assert_eq!(lend(&format!("let xs = list_push(xs, v); {spoiler}")), 0, "{spoiler}");
    }
    assert_eq!(detachments("o.count += 1; o.x = o.x + v * 2; let o[i] = v"), (0, 0));
}

#[test]
fn occurrences_lead_to_bindings() {
    let mut sources = Sources::default();
    let parsed = parse_text(&mut sources, "test", "let n = 1\nlet f = |x| { g(n + x) }\nfn g(n) { print(n) }");
    let at = |span| format!("{}:{}", sources.position(span).line, sources.position(span).column);
    let mut found: Vec<String> = Vec::new();
    for occurrence in analyse(&parsed.program, &Options::default()).occurrences {
        let target = match occurrence.target {
            Target::Variable(span) | Target::Function(span) => at(span),
            Target::Builtin(builtin) => builtin.row().name.to_owned(),
        };
        found.push(format!("{}>{target}", at(occurrence.span)));
    }
    found.sort();
    let wanted = "1:5>1:5 2:10>2:10 2:15>3:4 2:17>1:5 2:21>2:10 2:5>2:5 3:11>print 3:17>3:6 3:4>3:4 3:6>3:6";
    assert_eq!(found.join(" "), wanted);
}
