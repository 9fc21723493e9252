//! Primitives on values in general, and on lists, strings, maps, vectors and builders.

use super::*;
use crate::kinds::Kinds;

const ONE: &[Param] = &[any("x")];
const VEC: Param = only("v", Kinds::VEC);
const BUILDER: Param = only("builder", Kinds::BUILDER);
const MAP: Param = only("m", Kinds::MAP);
const POS: Param = param("position", Takes::Pos);
const INDEX: Param = param("index", Takes::Index);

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
            primitive("fail", "pat_value_fail", &[text("message")], Kinds::NONE).fails().writes(),
            primitive("type_of", "pat_value_type_name", ONE, Kinds::STRING),
        ],
    },
    Section {
        title: "Lists",
        rows: &[
            primitive("len", "pat_value_length", ONE, Kinds::INT).reads(),
            sugar("list_len", ONE, Kinds::STRING),
            primitive("list_get", "pat_value_item", &[any("xs"), any("position")], Kinds::ANY).fails().reads(),
            primitive("list_push", "pat_list_push", &[any("xs").owned(), any("item").owned()], Kinds::LIST).fails(),
            primitive(
                "list_set",
                "pat_list_set",
                &[list("xs").owned(), any("position"), any("item").owned()],
                Kinds::LIST,
            )
            .fails(),
            primitive("list_fill", "pat_list_fill", &[int("count"), any("item")], Kinds::LIST).fails(),
            primitive("list_pop", "pat_list_pop", &[list("xs").owned()], Kinds::LIST).fails(),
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
            primitive("char_code", "pat_string_code_at", &[text("text"), POS], Kinds::INT),
            primitive(
                "substr",
                "pat_string_part",
                &[text("text"), param("start", Takes::Pos), param("count", Takes::Pos)],
                Kinds::STRING,
            ),
            primitive("chr", "pat_string_from_code", ONE, Kinds::STRING),
            sugar("sc_len", &[string("text")], Kinds::INT),
            sugar("sc_code", &[string("text"), INDEX], Kinds::INT),
            sugar("sc_char", &[string("text"), INDEX], Kinds::STRING),
            sugar("str_intern", &[text("text")], Kinds::STRING),
            sugar("to_str", &[text("x")], Kinds::STRING),
        ],
    },
    Section {
        title: "Maps",
        rows: &[
            sugar("map_get", &[MAP, any("key"), any("default").optional()], Kinds::ANY),
            primitive("__map_get_or", "pat_map_get_or", &[MAP, any("key"), any("default")], Kinds::ANY).fails(),
            primitive("map_set", "pat_map_set", &[MAP.owned(), any("key"), any("value").owned()], Kinds::MAP).fails(),
            primitive("map_has", "pat_map_has", &[MAP, any("key")], Kinds::BOOL).fails(),
            primitive("map_keys", "pat_map_keys", &[MAP], Kinds::LIST),
            primitive("map_values", "pat_map_values", &[MAP], Kinds::LIST),
            primitive("__map_empty", "pat_map_empty", &[], Kinds::MAP),
        ],
    },
    Section {
        title: "Vectors and builders",
        rows: &[
            primitive("vec_new", "pat_vec_new", &[any("capacity").optional()], Kinds::VEC).reads(),
            primitive("vec_push", "pat_vec_push", &[VEC, any("item").owned()], Kinds::UNIT).writes(),
            primitive("vec_get", "pat_vec_get", &[VEC, INDEX], Kinds::ANY).reads(),
            primitive("vec_set", "pat_vec_set", &[VEC, INDEX, any("item").owned()], Kinds::UNIT).fails().writes(),
            primitive("vec_len", "pat_vec_length", &[VEC], Kinds::INT).reads(),
            primitive("vec_to_list", "pat_vec_to_list", &[VEC], Kinds::LIST).reads(),
            primitive("sb_new", "pat_builder_new", &[], Kinds::BUILDER).reads(),
            // It takes the text of `x` itself, so that a number needs no string of its own.
            primitive("sb_push", "pat_builder_push", &[BUILDER, any("x")], Kinds::UNIT).writes(),
            primitive("sb_str", "pat_builder_string", &[BUILDER], Kinds::STRING).reads(),
        ],
    },
];
