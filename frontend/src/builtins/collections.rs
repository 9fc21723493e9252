//! Primitives on values in general, and on lists, strings, maps, vectors, builders and byte buffers.

use super::*;
use crate::kinds::Kinds;

const ONE: &[Param] = &[any("x")];
const VEC: Param = only("v", Kinds::VEC);
const BUILDER: Param = only("builder", Kinds::BUILDER);
const MAP: Param = only("m", Kinds::MAP);
const POS: Param = param("position", Takes::Pos);
const INDEX: Param = param("index", Takes::Index);
const BYTES: Param = only("b", Kinds::BYTES);
const FROM: Param = int("from");
const TO: Param = int("to");

pub const SECTIONS: &[Section] = &[
    Section {
        title: "Values",
        rows: &[
            primitive("__truthy", "pat_value_truthy", ONE, Kinds::BOOL),
            primitive("__not", "pat_value_not", ONE, Kinds::BOOL),
            primitive("__equal", "pat_value_equal", &[any("a"), any("b")], Kinds::BOOL),
            primitive("__text", "pat_value_text", ONE, Kinds::STRING),
            // Whether `x` is of one of these kinds, given as a set of bits.
            primitive("__is", "pat_value_is", &[any("x"), int("kinds")], Kinds::BOOL),
            // An error unless `__is(x, kinds)`. `place` says which argument of what it is.
            primitive("__expect", "pat_value_expect", &[any("x").owned(), int("kinds"), string("place")], Kinds::ANY)
                .fails(),
            primitive("fail", "pat_value_fail", &[text("message")], Kinds::NONE)
                .fails()
                .writes()
                .doc("Stops the program with this message and the line of the call.")
                .example(r#"print(try_call(|| { fail("no stock") }))"#, "[Err, no stock]\n"),
            primitive("type_of", "pat_value_type_name", ONE, Kinds::STRING)
                .doc(r#"The name of the kind of `x`. An object is a `"string"`."#)
                .example("print([type_of(1), type_of(1 / 2), type_of([])])", "[int, rational, list]\n"),
            primitive("inspect", "pat_value_inspect", ONE, Kinds::STRING)
                .doc("The text of `x` as source would spell it.")
                .example(r#"print(inspect(["1", 1, 2.0, null]))"#, "[\"1\", 1, 2.0, null]\n"),
            // As messages show it: `the string "41"`.
            primitive("__shown", "pat_value_shown", ONE, Kinds::STRING),
        ],
    },
    Section {
        title: "Lists",
        rows: &[
            primitive("len", "pat_value_length", ONE, Kinds::INT)
                .reads()
                .doc(
                    "The length of a list, string, map, vector or byte buffer, and 0 for anything else. \
                     Also written `x.length`.",
                )
                .example(r#"print(len("née"))"#, "3\n"),
            sugar("list_len", ONE, Kinds::STRING)
                .doc("`len(x)` as a string. Prefer `x.length`.")
                .example(r#"print(list_len([7, 8, 9]) + "!")"#, "3!\n"),
            primitive("list_get", "pat_value_item", &[any("xs"), any("position")], Kinds::ANY)
                .fails()
                .reads()
                .doc(
                    "Also written `xs[position]`. Out of range it gives unit, or `\"\"` for a string. Of a \
                     map it is `map_get`.",
                )
                .example("print(list_get([7, 8, 9], 1))", "8\n"),
            primitive("list_push", "pat_list_push", &[any("xs").owned(), any("item").owned()], Kinds::LIST)
                .fails()
                .doc("`xs` with `item` at its end. Unit counts as the empty list.")
                .example("print(list_push([1, 2], 3))", "[1, 2, 3]\n"),
            primitive(
                "list_set",
                "pat_list_set",
                &[list("xs").owned(), any("position"), any("item").owned()],
                Kinds::LIST,
            )
            .fails()
            .doc("`xs` with one item replaced. An error if there is no such item.")
            .example("print(list_set([1, 2], 0, 5))", "[5, 2]\n"),
            primitive("list_fill", "pat_list_fill", &[int("count"), any("item")], Kinds::LIST)
                .fails()
                .doc("A list of `count` copies of `item`.")
                .example("print(list_fill(3, 0))", "[0, 0, 0]\n"),
            primitive("list_pop", "pat_list_pop", &[list("xs").owned()], Kinds::LIST)
                .fails()
                .doc("`xs` without its last item. An error on `[]`.")
                .example("print(list_pop([1, 2, 3]))", "[1, 2]\n"),
            // `xs` with the items of `ys` from `from` up to `to`, which are in range.
            primitive("__list_extend", "pat_list_extend", &[list("xs").owned(), list("ys"), FROM, TO], Kinds::LIST),
            // The items from `from` up to `to`, which are in range.
            primitive("__list_slice", "pat_list_slice", &[list("xs").owned(), FROM, TO], Kinds::LIST),
            // `xs` with the item at `from` taken out and put in at `to`. Both are in range.
            primitive("__list_move", "pat_list_move", &[list("xs").owned(), FROM, TO], Kinds::LIST),
            // `list_set` or `map_set`, whichever suits: `let xs[key] = item`.
            primitive(
                "__item_set",
                "pat_value_item_set",
                &[any("xs").owned(), any("key"), any("item").owned()],
                Kinds::LIST.or(Kinds::MAP),
            )
            .fails(),
            // Drops the count that an unshared list or map, or a vector, holds on the item at `key`, which must be
            // replaced next. Does nothing in any other case.
            primitive("__item_detach", "pat_value_item_detach", &[any("xs").owned(), any("key")], Kinds::ANY).writes(),
        ],
    },
    Section {
        title: "Strings",
        rows: &[
            primitive("char_code", "pat_string_code_at", &[text("text"), POS], Kinds::INT)
                .doc("The code point of the character at `position`, or -1 if there is none.")
                .example(r#"print(char_code("abc", 1))"#, "98\n"),
            primitive(
                "substr",
                "pat_string_part",
                &[text("text"), param("start", Takes::Pos), param("count", Takes::Pos)],
                Kinds::STRING,
            )
            .doc("Up to `count` characters from `start`. A negative number counts as 0.")
            .example(r#"print(substr("compiler", 3, 4))"#, "pile\n"),
            primitive("chr", "pat_string_from_code", ONE, Kinds::STRING)
                .doc(r#"The character with this code point, or `""` if there is none."#)
                .example("print(chr(233))", "é\n"),
            sugar("sc_len", &[string("text")], Kinds::INT)
                .doc("The length of a string.")
                .example(r#"print(sc_len("abc"))"#, "3\n"),
            sugar("sc_code", &[string("text"), INDEX], Kinds::INT)
                .doc("The code point at `index`, or -1 past the end.")
                .example(r#"print(sc_code("abc", 0))"#, "97\n"),
            sugar("sc_char", &[string("text"), INDEX], Kinds::STRING)
                .doc(r#"The character at `index`, or `""` past the end."#)
                .example(r#"print(sc_char("abc", 2))"#, "c\n"),
            sugar("str_intern", &[text("text")], Kinds::STRING)
                .doc("The text itself, as a string.")
                .example("print(str_intern(12) + 3)", "123\n"),
            sugar("to_str", &[text("x")], Kinds::STRING)
                .doc("The text that `print` shows.")
                .example("print(to_str([1, 2]).length)", "6\n"),
            primitive(
                "str_find",
                "pat_string_find",
                &[string("s"), string("part"), FROM.presence(Presence::OrInt(0))],
                Kinds::INT,
            )
            .doc("The position of the first `part` that starts at `from` or later, or -1.")
            .example(r#"print(str_find("banana", "an", 2))"#, "3\n"),
            primitive("byte_length", "pat_string_size", &[text("text")], Kinds::INT)
                .doc("The length in UTF-8 bytes.")
                .example(r#"print(byte_length("née"))"#, "4\n"),
            // The separator is not empty.
            primitive("__split", "pat_string_split", &[string("s"), string("separator")], Kinds::LIST),
            // These count in bytes. Offsets are in range and between characters, but the first gives -1 out of range.
            primitive("__byte_at", "pat_string_byte_at", &[string("s"), int("offset")], Kinds::INT),
            primitive("__byte_slice", "pat_string_byte_slice", &[string("s"), FROM, TO], Kinds::STRING),
            primitive("__byte_find", "pat_string_byte_find", &[string("s"), string("part"), FROM], Kinds::INT),
        ],
    },
    Section {
        title: "Maps",
        rows: &[
            sugar("map_get", &[MAP, any("key"), any("default").optional()], Kinds::ANY)
                .doc(
                    "The value at `key`, also written `m[key]`. A missing key gives `default`, or an \
                     error without one.",
                )
                .example(r#"print(map_get(["a": 1], "b", 0))"#, "0\n"),
            primitive("__map_get_or", "pat_map_get_or", &[MAP, any("key"), any("default")], Kinds::ANY).fails(),
            primitive("map_set", "pat_map_set", &[MAP.owned(), any("key"), any("value").owned()], Kinds::MAP)
                .fails()
                .doc("`m` with `value` at `key`. A key is a bool, an exact number, a string or a list of keys.")
                .example(r#"print(map_set(["a": 1], "b", 2))"#, "[a: 1, b: 2]\n"),
            primitive("map_remove", "pat_map_remove", &[MAP.owned(), any("key")], Kinds::MAP)
                .fails()
                .doc("`m` without `key`, which need not be there.")
                .example(r#"print(map_remove(["a": 1, "b": 2], "a"))"#, "[b: 2]\n"),
            primitive("map_has", "pat_map_has", &[MAP, any("key")], Kinds::BOOL)
                .fails()
                .doc("Whether `m` has this key.")
                .example(r#"print(map_has(["a": 1], "a"))"#, "true\n"),
            primitive("map_keys", "pat_map_keys", &[MAP], Kinds::LIST)
                .doc("The keys, in the order first set.")
                .example(r#"print(map_keys(["b": 1, "a": 2]))"#, "[b, a]\n"),
            primitive("map_values", "pat_map_values", &[MAP], Kinds::LIST)
                .doc("The values, in the order of their keys.")
                .example(r#"print(map_values(["b": 1, "a": 2]))"#, "[1, 2]\n"),
            primitive("__map_empty", "pat_map_empty", &[], Kinds::MAP),
        ],
    },
    Section {
        title: "Vectors and builders",
        rows: &[
            primitive("vec_new", "pat_vec_new", &[any("capacity").optional()], Kinds::VEC)
                .reads()
                .doc("An empty vector. Copies of a vector are aliases. The capacity is only a hint.")
                .example("print(vec_len(vec_new()))", "0\n"),
            primitive("vec_push", "pat_vec_push", &[VEC, any("item").owned()], Kinds::UNIT)
                .writes()
                .doc("Appends an item.")
                .example("let v = vec_new()\nvec_push(v, 7)\nprint(v[0])", "7\n"),
            primitive("vec_get", "pat_vec_get", &[VEC, INDEX], Kinds::ANY)
                .reads()
                .doc("The item at `index`, or unit past the end. Also written `v[index]`.")
                .example("let v = vec_new()\nvec_push(v, 7)\nprint(vec_get(v, 0))", "7\n"),
            primitive("vec_set", "pat_vec_set", &[VEC, INDEX, any("item").owned()], Kinds::UNIT)
                .fails()
                .writes()
                .doc("Replaces an item. An error past the end.")
                .example("let v = vec_new()\nvec_push(v, 7)\nvec_set(v, 0, 8)\nprint(v[0])", "8\n"),
            primitive("vec_len", "pat_vec_length", &[VEC], Kinds::INT)
                .reads()
                .doc("The number of items.")
                .example("let v = vec_new()\nvec_push(v, 7)\nprint(vec_len(v))", "1\n"),
            primitive("vec_to_list", "pat_vec_to_list", &[VEC], Kinds::LIST)
                .reads()
                .doc("A list of the present items.")
                .example("let v = vec_new()\nvec_push(v, 7)\nprint(vec_to_list(v))", "[7]\n"),
            primitive("sb_new", "pat_builder_new", &[], Kinds::BUILDER)
                .reads()
                .doc("An empty string builder. Copies of a builder are aliases.")
                .example("print(type_of(sb_new()))", "string_builder\n"),
            // It takes the text of `x` itself, so that a number needs no string of its own.
            primitive("sb_push", "pat_builder_push", &[BUILDER, any("x")], Kinds::UNIT)
                .writes()
                .doc("Appends the text of `x`.")
                .example("let b = sb_new()\nsb_push(b, \"n=\")\nsb_push(b, 4)\nprint(sb_str(b))", "n=4\n"),
            primitive("sb_str", "pat_builder_string", &[BUILDER], Kinds::STRING)
                .reads()
                .doc("The string so far, which the builder keeps.")
                .example("let b = sb_new()\nsb_push(b, \"ab\")\nprint(sb_str(b) + sb_str(b))", "abab\n"),
            primitive("__builder_push_slice", "pat_builder_push_slice", &[BUILDER, string("s"), FROM, TO], Kinds::UNIT)
                .writes(),
            // A rule store is an identity around the vector in which `std/` keeps its rules.
            primitive("__store_new", "pat_store_new", &[VEC], Kinds::STORE).reads(),
            primitive("__store_cell", "pat_store_cell", &[only("store", Kinds::STORE)], Kinds::VEC),
        ],
    },
    Section {
        title: "Byte buffers",
        rows: &[
            primitive("bytes_new", "pat_bytes_new", &[int("count")], Kinds::BYTES)
                .fails()
                .reads()
                .doc("A buffer of `count` zero bytes. Copies of a buffer are aliases.")
                .example("print(bytes_to_list(bytes_new(2)))", "[0, 0]\n"),
            primitive("bytes_len", "pat_bytes_length", &[BYTES], Kinds::INT)
                .reads()
                .doc("The number of bytes.")
                .example("print(bytes_len(bytes_new(4)))", "4\n"),
            primitive("bytes_get", "pat_bytes_get", &[BYTES, int("position")], Kinds::INT)
                .fails()
                .reads()
                .doc("The byte at `position`. Out of range it is an error, where `b[position]` gives unit.")
                .example(r#"print(bytes_get(bytes_from_str("A"), 0))"#, "65\n"),
            primitive("bytes_set", "pat_bytes_set", &[BYTES, int("position"), int("byte")], Kinds::UNIT)
                .fails()
                .writes()
                .doc("Replaces a byte with one from 0 to 255. An error out of range.")
                .example("let b = bytes_new(1)\nbytes_set(b, 0, 255)\nprint(b[0])", "255\n"),
            primitive("bytes_push", "pat_bytes_push", &[BYTES, int("byte")], Kinds::UNIT)
                .fails()
                .writes()
                .doc("Appends a byte from 0 to 255.")
                .example("let b = bytes_new(0)\nbytes_push(b, 65)\nprint(bytes_to_str(b))", "A\n"),
            primitive("bytes_extend", "pat_bytes_extend", &[BYTES, only("more", Kinds::BYTES)], Kinds::UNIT)
                .writes()
                .doc("Appends the bytes of `more`.")
                .example("let b = bytes_from_str(\"ab\")\nbytes_extend(b, b)\nprint(bytes_to_str(b))", "abab\n"),
            primitive("bytes_slice", "pat_bytes_slice", &[BYTES, int("start"), int("count")], Kinds::BYTES)
                .fails()
                .reads()
                .doc("A new buffer of `count` bytes from `start`. An error unless all of them exist.")
                .example(r#"print(bytes_to_str(bytes_slice(bytes_from_str("hello"), 1, 3)))"#, "ell\n"),
            primitive("bytes_eq", "pat_bytes_equal", &[BYTES, only("other", Kinds::BYTES)], Kinds::BOOL)
                .reads()
                .doc("Whether the two hold the same bytes. `==` asks whether they are one buffer.")
                .example("print(bytes_eq(bytes_new(1), bytes_new(1)))", "true\n"),
            primitive("bytes_from_str", "pat_bytes_from_string", &[string("s")], Kinds::BYTES)
                .reads()
                .doc("A buffer of the UTF-8 bytes of `s`.")
                .example(r#"print(bytes_to_list(bytes_from_str("é")))"#, "[195, 169]\n"),
            primitive("bytes_to_str", "pat_bytes_to_string", &[BYTES], Kinds::STRING)
                .fails()
                .reads()
                .doc("The string that the bytes spell. An error unless they are UTF-8.")
                .example("print(bytes_to_str(bytes_from_list([104, 105])))", "hi\n"),
            in_std("bytes_from_list", &[list("xs")], Kinds::BYTES)
                .doc("A buffer of these bytes, each an int from 0 to 255.")
                .example("print(bytes_len(bytes_from_list([1, 2, 3])))", "3\n"),
            in_std("bytes_to_list", &[BYTES], Kinds::LIST)
                .doc("The bytes, as a list of ints.")
                .example(r#"print(bytes_to_list(bytes_from_str("hi")))"#, "[104, 105]\n"),
        ],
    },
];
