//! One snapshot for each message.

use patc_frontend::{IntWidth, Options};

use crate::rendered;

macro_rules! messages {
    ($($name:ident: $source:expr,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(stringify!($name), rendered($source, &Options::default()), $source);
        }
    )*};
}

messages! {
    misspelt_variable: "let total = 40\nprint(totl + 2)\nprint(totl)",
    unknown_variable: "print(hello)",
    words_of_other_languages: "var x = None\nprint(split(\"a b\", \" \"))\nprint(str(x))",
    top_level_variable: "let rate = 2\nfn scale(x) { return x * rate }",
    read_before_binding: "print(n)\nlet n = 1",
    closure_sees_itself: "let down = |n| { down }",
    builtin_as_value: "print(list_map([1], sqrt))",
    immutable: "let count = 0\ncount += 1",
    nested_function: "if true { fn inner() { return 1 } }",
    function_named_main: "fn main() { print(1) }",
    repeated_parameter: "fn f(a, b, a) { return b }",
    break_outside_loop: "while true { let f = || { break } }",
    misplaced_when: "fn f() { when saved { print(1) } }",
    print_with_commas: "print(\"total:\", 42)",
    builtin_count: "print(str_find(\"a\"))",
    extern_count: "extern fn abs(n: int) -> int\nprint(abs())",
    bitwise_literal: "print(1 band 0xFFFFFFFFFFFFFFFF)",
    literal_outside_c_type: "extern fn put(c: u8)\nput(-1)",
    bytes_from_c: "export fn size(data: bytes) -> i64 { return 0 }",
    not_an_export: "fn f() { return 1 }\nprint(callback(f))",
    misspelt_function: "print(list_psh([1], 2))",
    misspelt_function_name: "fn twice(n) { return 2 * n }\nprint(apply(\"twise\", 2))",
    missing_argument: "fn area(width, height) { return width * height }\nprint(area(3))",
    extra_argument: "fn half(n) { return n / 2 }\nprint(half(3, 4))",
    unused_value: "fn greet() { print(1) }\ngreet\nlet n = 1\nn == 2",
    discarded_copy: "let xs = [1]\nlist_push(xs, 3)",
    always_true: "if not file_exists(\"a\") { print(1) }",
    length_is_text: "let xs = [1]\nprint(list_len(xs) + 1)",
    length_as_a_bound: "let xs = [1]\nlet i = 0\nwhile i < list_len(xs) { let i = i + 1 }",
    unread_copy: "let mut n = 0\nlet bump = || { n = n + 1 }",
    unhandled_event: "when saved { print(1) }\nemit(\"save\", 1)",
    several_in_the_order_of_the_text: "fn f() { return a }\nprint(b)\nfn g() { return c }",
    ast_template: "syntax S {\n trigger: Keyword(\"go\");\n rule R { let w = expect Identifier; return AST.Add(w); }\n}\ngo {\n home\n}",
}

#[test]
fn literal_too_wide() {
    let source = "print(-2147483648)\nprint(2147483648)";
    let options = Options { int_width: IntWidth::I32, ..Options::default() };
    insta::assert_snapshot!("literal_too_wide", rendered(source, &options), source);
}

#[test]
fn look_alikes_of_mistakes_get_no_warning() {
    let source = r#"
        let xs = [1]
        print("n=" + list_len(xs))
        print(list_len(xs) == "1")
        let bump = || { let xs = list_push(xs, 2); xs }
        let grow = |ys| { list_push(ys, 1) }
        if file_exists("a") == "1" { emit("ignored") }
        fn all(first, rest) { return rest }
        print(all(1, 2, 3))
    "#;
    assert_eq!(rendered(source, &Options::default()), "");
}
