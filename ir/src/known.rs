//! The primitives whose meaning the optimiser knows.

use std::sync::LazyLock;

use cranelift_entity::SecondaryMap;
use patc_frontend::builtins::{self, BuiltinId};

use crate::{Language, Op};

macro_rules! known {
    ($($variant:ident $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Known { $($variant),* }

        const NAMES: &[(Known, &str)] = &[$((Known::$variant, $name)),*];
    };
}

known! {
    Add "__add", Subtract "__subtract", Multiply "__multiply", Divide "__divide", Remainder "__remainder",
    Negate "__negate", FloorQuotient "__floor_quotient",
    Less "__less", LessEqual "__less_equal", Greater "__greater", GreaterEqual "__greater_equal", Equal "__equal",
    Band "__band", Bor "__bor", Bxor "__bxor", Shl "__shl", Shr "__shr", Bnot "__bnot",
    Bigint "__bigint", Fit "__fit", Real "__real", Num "__num", Index "__index", I64 "__i64", Pos "__pos",
    ToNum "to_num", ToInt "to_int", Abs "abs", Floor "floor", Ceil "ceil", Trunc "trunc", Round "round",
    Sqrt "sqrt", Pow "pow", Max "max", Min "min", ModMake "mod_make", ModValue "mod_value", Rotl "rotl", Rotr "rotr",
    Fail "fail", Truthy "__truthy", Not "__not", Text "__text", Is "__is", Expect "__expect", TypeOf "type_of",
    Length "len", Item "list_get", ListPush "list_push", ListSet "list_set", ListFill "list_fill", ListPop "list_pop",
    Split "__split", ItemSet "__item_set", ItemDetach "__item_detach",
    CharCode "char_code", Substr "substr", Chr "chr", ByteAt "__byte_at", ByteLength "byte_length",
    MapGetOr "__map_get_or", MapSet "map_set", MapKeys "map_keys", MapValues "map_values",
    VecNew "vec_new", VecPush "vec_push", VecGet "vec_get", VecSet "vec_set", VecLength "vec_len",
    VecToList "vec_to_list", BuilderPush "sb_push",
    BytesGet "bytes_get", BytesSet "bytes_set", BytesPush "bytes_push", BytesLength "bytes_len",
    Get "get", FieldSet "__field_set", FieldDetach "__field_detach", MethodCached "__method_cached",
    StateGet "__state_get", StateTake "__state_take", StateSet "__state_set",
    Arguments "argv", Lock "__lock", Unlock "__unlock",
}

static BUILTINS: LazyLock<Vec<BuiltinId>> = LazyLock::new(|| {
    NAMES.iter().map(|(_, name)| builtins::find(name).unwrap_or_else(|| panic!("no builtin is named {name}"))).collect()
});

static BY_BUILTIN: LazyLock<SecondaryMap<BuiltinId, Option<Known>>> = LazyLock::new(|| {
    let mut table = SecondaryMap::new();
    NAMES.iter().for_each(|&(known, _)| table[known.builtin()] = Some(known));
    table
});

impl Known {
    pub fn builtin(self) -> BuiltinId {
        BUILTINS[self as usize]
    }
}

impl From<Known> for Op {
    fn from(known: Known) -> Op {
        Language::Primitive(known.builtin()).into()
    }
}

impl Op {
    pub(crate) fn known(&self) -> Option<Known> {
        if let Op::Language(Language::Primitive(builtin)) = *self { BY_BUILTIN[builtin] } else { None }
    }
}
