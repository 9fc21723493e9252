//! The library written in `std/`: strings, lists, maps, paths, JSON, classes and events.

use super::*;
use crate::kinds::Kinds;

const S: Param = string("s");
const XS: Param = list("xs");
const MAP: Param = only("m", Kinds::MAP);
const F: Param = param("f", Takes::Callable);
const PATH: &[Param] = &[string("path")];
const FROM: Param = only("from", Kinds::INTEGER);
const TO: Param = only("to", Kinds::INTEGER).presence(Presence::OrInt(i32::MAX as i64));
const PADDED: &[Param] = &[text("v"), int("width"), string("fill").presence(Presence::OrString(" "))];

pub const SECTIONS: &[Section] = &[
    Section { title: "Strings", rows: STRINGS },
    Section { title: "Lists", rows: LISTS },
    Section { title: "Maps", rows: MAPS },
    Section { title: "Paths", rows: PATHS },
    Section { title: "JSON", rows: JSON },
    Section { title: "Objects", rows: CLASSES },
    Section { title: "Calls and events", rows: CALLS },
];

pub const NOT_SUPPORTED: &[Section] = &[Section { title: "Not supported", rows: UNSUPPORTED }];

const STRINGS: &[Builtin] = &[
    in_std("str_split", &[S, string("separator")], Kinds::LIST)
        .doc("The pieces between the separators, empty ones too. An empty separator is an error.")
        .example(r#"print(inspect(str_split("a,,b", ",")))"#, "[\"a\", \"\", \"b\"]\n"),
    in_std("str_lines", &[S], Kinds::LIST)
        .doc("The lines, without their LF or CRLF. A line break at the very end starts no further line.")
        .example(r#"print(str_lines("one\r\ntwo\n"))"#, "[one, two]\n"),
    in_std("str_words", &[S], Kinds::LIST)
        .doc("The runs of characters that are not Unicode white space.")
        .example(r#"print(str_words(" to be\n or"))"#, "[to, be, or]\n"),
    in_std("str_chars", &[S], Kinds::LIST)
        .doc("The characters, each as a string.")
        .example(r#"print(str_chars("año"))"#, "[a, ñ, o]\n"),
    in_std("str_join", &[XS, string("separator")], Kinds::STRING)
        .doc("The texts of the items, with the separator between them.")
        .example(r#"print(str_join([2027, "01", 4], "-"))"#, "2027-01-4\n"),
    in_std("str_trim", &[S], Kinds::STRING)
        .doc("`s` without Unicode white space at either end.")
        .example(r#"print(str_trim("  a b\n") + "|")"#, "a b|\n"),
    in_std("str_trim_left", &[S], Kinds::STRING)
        .doc("`s` without Unicode white space at its start.")
        .example(r#"print(str_trim_left("  a ") + "|")"#, "a |\n"),
    in_std("str_trim_right", &[S], Kinds::STRING)
        .doc("`s` without Unicode white space at its end.")
        .example(r#"print("|" + str_trim_right(" a  ") + "|")"#, "| a|\n"),
    in_std("str_starts_with", &[S, string("prefix")], Kinds::BOOL)
        .doc("Whether `s` starts with the prefix.")
        .example(r#"print(str_starts_with("patlang", "pat"))"#, "true\n"),
    in_std("str_ends_with", &[S, string("suffix")], Kinds::BOOL)
        .doc("Whether `s` ends with the suffix.")
        .example(r#"print(str_ends_with("notes.txt", ".md"))"#, "false\n"),
    in_std("str_contains", &[S, string("part")], Kinds::BOOL)
        .doc("Whether the part is in `s`. The empty string is in every string.")
        .example(r#"print(str_contains("façade", "ça"))"#, "true\n"),
    in_std("str_find_last", &[S, string("part")], Kinds::INT)
        .doc("The position where the part last starts, or -1.")
        .example(r#"print(str_find_last("a.tar.gz", "."))"#, "5\n"),
    in_std("str_slice", &[S, FROM, TO], Kinds::STRING)
        .doc("From `from` up to but not including `to`, or to the end. Negative positions count from the end, and both are clamped.")
        .example(r#"print(str_slice("compiler", 3, -1))"#, "pile\n"),
    in_std("str_replace", &[S, string("old"), string("new")], Kinds::STRING)
        .doc("`s` with every match of `old` replaced, from left to right. An empty `old` is an error.")
        .example(r#"print(str_replace("a-b-c", "-", " + "))"#, "a + b + c\n"),
    in_std("str_repeat", &[S, int("count")], Kinds::STRING)
        .doc("`s`, `count` times over. A negative count is an error.")
        .example(r#"print(str_repeat("ab", 3))"#, "ababab\n"),
    in_std("str_pad_left", PADDED, Kinds::STRING)
        .doc("The text of `v`, after as many copies of the character `fill`, or spaces, as make it `width` long.")
        .example(r#"print(str_pad_left(7, 3, "0"))"#, "007\n"),
    in_std("str_pad_right", PADDED, Kinds::STRING)
        .doc("The text of `v`, before as many copies of the character `fill`, or spaces, as make it `width` long.")
        .example(r#"print(str_pad_right("ab", 4) + "|")"#, "ab  |\n"),
    in_std("str_upper", &[S], Kinds::STRING)
        .doc("`s` with `a` to `z` in upper case. ASCII only: other letters stay as they are.")
        .example(r#"print(str_upper("café"))"#, "CAFé\n"),
    in_std("str_lower", &[S], Kinds::STRING)
        .doc("`s` with `A` to `Z` in lower case. ASCII only: other letters stay as they are.")
        .example(r#"print(str_lower("ÉCOLE"))"#, "École\n"),
    in_std("str_is_digit", &[S], Kinds::BOOL)
        .doc("Whether `s` is one or more ASCII digits.")
        .example(r#"print([str_is_digit("42"), str_is_digit("-1")])"#, "[true, false]\n"),
    in_std("str_is_alpha", &[S], Kinds::BOOL)
        .doc("Whether `s` is one or more ASCII letters.")
        .example(r#"print([str_is_alpha("Pat"), str_is_alpha("")])"#, "[true, false]\n"),
    in_std("str_is_space", &[S], Kinds::BOOL)
        .doc("Whether `s` is one or more characters of ASCII white space.")
        .example(r#"print(str_is_space(" \t\n"))"#, "true\n"),
    in_std("glob_match", &[any("subject"), text("glob")], Kinds::BOOL)
        .doc("Whether the subject is a string that fits the glob, in which `*` is any run of characters and `?` is one.")
        .example(r#"print(glob_match("boot.log", "*.l?g"))"#, "true\n"),
    in_std("sed", &[string("command"), text("text")], Kinds::STRING)
        .doc("Literal replacement by `s/old/new/flags`: the first match, or all with the flag `g`; `i` ignores ASCII case. Any other command changes nothing.")
        .example(r#"print(sed("s/a/o/gi", "BAnana"))"#, "Bonono\n"),
    in_std("hash_string", &[text("text")], Kinds::STRING)
        .doc("The 64-bit FNV-1a hash of the UTF-8 bytes, as 16 hex digits. It is not a cryptographic hash.")
        .example(r#"print(hash_string("a"))"#, "af63dc4c8601ec8c\n"),
    in_std("str_hash", &[S], Kinds::INT)
        .doc("The low 62 bits of the hash that `hash_string` gives, as an int.")
        .example(r#"print(str_hash("a"))"#, "3414815163700866188\n"),
];

const LISTS: &[Builtin] = &[
    in_std("list_range", &[int("from"), int("to"), int("step").presence(Presence::OrInt(1))], Kinds::LIST)
        .doc("The integers from `from` up to but not including `to`. A negative step counts down, and 0 is an error.")
        .example("print(list_range(10, 0, -3))", "[10, 7, 4, 1]\n"),
    in_std("list_concat", &[XS, list("ys")], Kinds::LIST)
        .doc("The items of `xs`, then those of `ys`.")
        .example("print(list_concat([1], [2, 3]))", "[1, 2, 3]\n"),
    in_std("list_reverse", &[XS], Kinds::LIST)
        .doc("The items, last first.")
        .example("print(list_reverse([1, 2, 3]))", "[3, 2, 1]\n"),
    in_std("list_flatten", &[list("lists")], Kinds::LIST)
        .doc("The items of each list in turn. An item that is not a list is an error.")
        .example("print(list_flatten([[1], [2, [3]]]))", "[1, 2, [3]]\n"),
    in_std("list_slice", &[XS, FROM, TO], Kinds::LIST)
        .doc("From `from` up to but not including `to`, or to the end. Negative positions count from the end, and both are clamped.")
        .example("print(list_slice([1, 2, 3, 4], -2))", "[3, 4]\n"),
    in_std("list_last", &[XS], Kinds::ANY)
        .doc("The last item. An error for `[]`.")
        .example("print(list_last([1, 2, 3]))", "3\n"),
    in_std("list_insert", &[XS, int("position"), any("item")], Kinds::LIST)
        .doc("`xs` with the item put in at a position from 0 to its length.")
        .example(r#"print(list_insert(["a", "c"], 1, "b"))"#, "[a, b, c]\n"),
    in_std("list_remove", &[XS, int("position")], Kinds::LIST)
        .doc("`xs` without the item at that position. An error if there is none.")
        .example(r#"print(list_remove(["a", "b", "c"], 1))"#, "[a, c]\n"),
    in_std("list_contains", &[XS, any("item")], Kinds::BOOL)
        .doc("Whether an item equals this one.")
        .example("print(list_contains([1, 2], 2.0))", "true\n"),
    in_std("list_index_of", &[XS, any("item")], Kinds::INT)
        .doc("The position of the first item that equals this one, or -1.")
        .example(r#"print(list_index_of(["a", "b"], "b"))"#, "1\n"),
    in_std("list_unique", &[XS], Kinds::LIST)
        .doc("`xs` without the items that equal an earlier one.")
        .example("print(list_unique([3, 1, 3, 2, 1]))", "[3, 1, 2]\n"),
    in_std("list_map", &[XS, F], Kinds::LIST)
        .calls()
        .doc("`f(item)` for each item.")
        .example("print(list_map([1, 2, 3], |n| { n * n }))", "[1, 4, 9]\n"),
    in_std("list_filter", &[XS, F], Kinds::LIST)
        .calls()
        .doc("The items for which `f(item)` is true.")
        .example("print(list_filter([1, 2, 3, 4], |n| { n % 2 == 0 }))", "[2, 4]\n"),
    in_std("list_fold", &[XS, any("start"), F], Kinds::ANY)
        .calls()
        .doc("Begins with `start` and replaces it by `f(so_far, item)` for each item.")
        .example("print(list_fold([2, 3, 4], 1, |product, n| { product * n }))", "24\n"),
    in_std("list_any", &[XS, F], Kinds::BOOL)
        .calls()
        .doc("Whether `f(item)` is true for some item. It stops at the first.")
        .example("print(list_any([1, 2], |n| { n > 1 }))", "true\n"),
    in_std("list_all", &[XS, F], Kinds::BOOL)
        .calls()
        .doc("Whether `f(item)` is true for every item. It stops at the first that fails.")
        .example("print(list_all([1, 2], |n| { n > 1 }))", "false\n"),
    in_std("list_find", &[XS, F], Kinds::INT)
        .calls()
        .doc("The position of the first item for which `f(item)` is true, or -1.")
        .example("print(list_find([5, 8, 9], |n| { n > 5 }))", "1\n"),
    in_std("list_sort", &[XS], Kinds::LIST)
        .doc("The items in ascending order; equal ones keep theirs. They are all real numbers, all strings, or lists, which compare item by item. NaN comes last.")
        .example(r#"print(list_sort([[2, "b"], [1, "z"], [2, "a"]]))"#, "[[1, z], [2, a], [2, b]]\n"),
    in_std("list_sort_by", &[XS, F], Kinds::LIST)
        .calls()
        .doc("As `list_sort`, by the key `f(item)`, which is worked out once for each item.")
        .example(r#"print(list_sort_by(["pear", "fig", "plum"], |s| { s.length }))"#, "[fig, pear, plum]\n"),
    in_std("list_sort_with", &[XS, param("before", Takes::Callable)], Kinds::LIST)
        .calls()
        .doc("As `list_sort`, where `before(a, b)` says whether `a` must come before `b`.")
        .example("print(list_sort_with([1, 3, 2], |a, b| { a > b }))", "[3, 2, 1]\n"),
    in_std("list_sum", &[XS], Kinds::NUMBER)
        .doc("The sum of the numbers, exact if they are. 0 for `[]`.")
        .example("print(list_sum([1, 1 / 2, 1 / 3]))", "11/6\n"),
    in_std("list_min", &[XS], Kinds::ANY)
        .doc("The first of the least items, ordered as by `list_sort`, but passing over NaN. An error for `[]`.")
        .example("print(list_min([3, 1, 2]))", "1\n"),
    in_std("list_max", &[XS], Kinds::ANY)
        .doc("The first of the greatest items, ordered as by `list_sort`, but passing over NaN. An error for `[]`.")
        .example(r#"print(list_max(["fig", "pear"]))"#, "pear\n"),
    in_std("list_zip", &[XS, list("ys")], Kinds::LIST)
        .doc("Pairs of items at the same position, as many as the shorter list has.")
        .example(r#"print(list_zip([1, 2, 3], ["a", "b"]))"#, "[[1, a], [2, b]]\n"),
    in_std("list_group_by", &[XS, F], Kinds::MAP)
        .calls()
        .doc("A map from each `f(item)` to the list of its items.")
        .example("print(list_group_by([1, 2, 3], |n| { n % 2 }))", "[1: [1, 3], 0: [2]]\n"),
];

const MAPS: &[Builtin] = &[
    in_std("map_new", &[only("pairs", Kinds::LIST.or(Kinds::UNIT)).optional()], Kinds::MAP)
        .doc("A map made from a list of `[key, value]`, or an empty one.")
        .example(r#"print(map_new([["a", 1], ["b", 2]]))"#, "[a: 1, b: 2]\n"),
    in_std("map_merge", &[MAP, only("other", Kinds::MAP)], Kinds::MAP)
        .doc("The pairs of both maps. Where they share a key, `other` wins.")
        .example(r#"print(map_merge(["a": 1, "b": 2], ["b": 9]))"#, "[a: 1, b: 9]\n"),
    in_std("map_pairs", &[MAP], Kinds::LIST)
        .doc("A list of `[key, value]`, in the order in which the keys were first set.")
        .example(r#"print(map_pairs(["a": 1, "b": 2]))"#, "[[a, 1], [b, 2]]\n"),
];

const PATHS: &[Builtin] = &[
    in_std("path_join", &[string("folder"), string("path")], Kinds::STRING)
        .doc("The two with one `/` between them, or just `path` if it starts with `/` or `folder` is empty. These functions work on text alone.")
        .example(r#"print(path_join("logs/", "boot.log"))"#, "logs/boot.log\n"),
    in_std("path_dirname", PATH, Kinds::STRING)
        .doc("The path without its last part: `.` if it has only one. A `/` at the end is ignored.")
        .example(r#"print(path_dirname("var/logs/boot.log"))"#, "var/logs\n"),
    in_std("path_basename", PATH, Kinds::STRING)
        .doc("The last part. A `/` at the end is ignored.")
        .example(r#"print(path_basename("var/logs/boot.log"))"#, "boot.log\n"),
    in_std("path_stem", PATH, Kinds::STRING)
        .doc("The last part, without its extension and the dot before that.")
        .example(r#"print(path_stem("out/site.tar.gz"))"#, "site.tar\n"),
    in_std("path_extension", PATH, Kinds::STRING)
        .doc("What follows the last dot of the last part, or `\"\"`. The dot that starts `.profile` does not count.")
        .example(r#"print(path_extension("out/site.tar.gz"))"#, "gz\n"),
];

const JSON: &[Builtin] = &[
    in_std("json_try_decode", &[S], Kinds::LIST)
        .doc(
            "`Ok` with the value of a JSON text, or `Err` with the line and column of the fault. Objects become maps and \
             `null` unit. Integers of any size stay exact, and other numbers become floats. A leading byte-order mark \
             is skipped. Nesting deeper than 512, half a surrogate pair and a number too large for a float are an `Err`.",
        )
        .example(r#"print(json_try_decode("{\"sizes\": [1, 2.5]}"))"#, "[Ok, [sizes: [1, 2.5]]]\n"),
    in_std("json_encode", &[any("v"), only("indent", Kinds::INT.or(Kinds::UNIT)).optional()], Kinds::STRING)
        .doc(
            "The JSON text of maps, lists, real numbers, strings, bools and unit: on one line, or with `indent` spaces \
             for each level. A rational is written as the nearest float, and a key as its text. Any other value, NaN, \
             an infinity, a list as a key and nesting deeper than 512 are errors.",
        )
        .example(r#"print(json_encode(["ok": true, "ids": [1, null]]))"#, "{\"ok\":true,\"ids\":[1,null]}\n"),
];

const CLASSES: &[Builtin] = &[
    in_std("send", &[any("x"), string("method"), rest("args")], Kinds::ANY)
        .calls()
        .doc("Calls a method, as `x.method(...)` does. `set` and `to_s` are built in, and any other unknown method is an error.")
        .example("send(\"parcel\", \"set\", \"grams\", 250)\nprint(get(\"parcel\", \"grams\"))", "250\n"),
    in_std("new", &[string("class"), string("name"), rest("options")], Kinds::STRING)
        .writes()
        .doc(
            "Sets the fields `type` and `name` of the object `name`, then the class's defaults, and returns `name`. \
             The pairs `\"inherits\", parent` and `\"traits\", list` may follow, and first change the class itself.",
        )
        .example("class Lamp { field watts = 40 }\nprint(new(\"Lamp\", \"desk_lamp\").watts)", "40\n"),
    in_std(
        "class_def",
        &[
            text("name"),
            only("parent", Kinds::STRING.or(Kinds::UNIT)),
            list("fields"),
            only("methods", Kinds::LIST.or(Kinds::UNIT)).optional(),
            only("traits", Kinds::LIST.or(Kinds::UNIT)).optional(),
        ],
        Kinds::UNIT,
    )
    .writes()
    .doc("Defines or replaces a class, as a `class` block does. `parent` is `\"\"` for none. Fields are `[name, default]` and methods `[name, closure]`.")
    .example(
        "class_def(\"Tile\", \"\", [[\"side\", 3]], [[\"area\", |self| { self.side * self.side }]])\nprint(new(\"Tile\", \"tile\").area())",
        "9\n",
    ),
];

const CALLS: &[Builtin] = &[
    in_std("apply", &[string("name"), rest("args")], Kinds::ANY)
        .calls()
        .doc("Calls the program's function of that name. An error if there is none.")
        .example("fn add_tax(net) { return net * 6 / 5 }\nprint(apply(\"add_\" + \"tax\", 50))", "60\n"),
    primitive("try_call", "pat_closure_try_call", &[F], Kinds::LIST)
        .catches()
        .doc("Calls `f`, and gives `Ok` with its result, or `Err` with the message of the run-time error that stops it. Changes to objects stay.")
        .example("print(try_call(|| { 1 / 0 }))", "[Err, division by zero]\n"),
    in_std("contract_check", &[string("function"), string("kind"), string("condition"), any("ok")], Kinds::UNIT)
        .writes()
        .doc("What `require`, `ensure` and `assert` run: an error unless `ok` is true, and otherwise a `contract_holds` fact.")
        .example("contract_check(\"pay\", \"require\", \"n > 0\", true)\nprint(solve(\"contract_holds\", [\"pay\", \"C\"]))", "[[pay, require:n > 0]]\n"),
    in_std("register_event_handler", &[text("event"), only("handler", Kinds::CLOSURE)], Kinds::UNIT)
        .writes()
        .doc("Adds a handler, as a `when` block does. It is called with the event's name and data.")
        .example(
            "register_event_handler(\"knock\", |name, data| { print(name + data) })\nemit(\"knock\", 2)",
            "knock2\n",
        ),
    in_std("emit", &[text("event"), any("data").optional()], Kinds::ANY)
        .calls()
        .doc("Calls the event's handlers at once, oldest first, and returns the last one's result, or unit.")
        .example("when doubled { event_data * 2 }\nprint(emit(\"doubled\", 21))", "42\n"),
];

/// A row for a builtin of the Rust code generator in PatLang's first implementation, which common libraries mention.
macro_rules! unsupported {
    ($name:literal) => {
        in_std($name, &[rest("args")], Kinds::NONE)
            .writes()
            .doc("Compiles, and is an error when called.")
            .example(concat!("print(try_call(|| { ", $name, "() })[0])"), "Err\n")
    };
}

const UNSUPPORTED: &[Builtin] = &[
    unsupported!("compile_shape"),
    unsupported!("compile_ir"),
    unsupported!("codegen_prelude"),
    unsupported!("codegen_prelude_chunk"),
    unsupported!("rustc_build"),
    unsupported!("rustc_build_chunked"),
    unsupported!("rustc_build_chunked_texts"),
];
