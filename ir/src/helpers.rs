//! The runtime's functions as the IR sees them: types, ownership and effects.
//!
//! A primitive's entry is derived from its row of the builtin table. The rest are listed here.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use cranelift_entity::SecondaryMap;
use patc_frontend::builtins::{self, Body, BuiltinId, Effect};
use patc_frontend::kinds::Kinds;

use crate::Type::{self, Bool, F64, I64, Ptr};
use crate::known::Known;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Helper {
    pub symbol: &'static str,
    pub params: &'static [Type],
    /// Bit `n` is set if it consumes argument `n`.
    pub owned: u8,
    /// Whether it changes its first argument in place when nothing else holds that.
    pub updates: bool,
    pub result: Option<Type>,
    pub gives: Gives,
    pub effect: Effect,
    pub fails: bool,
}

/// Who holds the count of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Owned,
    /// The first argument does, for as long as that lives.
    Part,
    /// Something mutable does, while the first argument lives and nothing is written.
    Content,
}

impl Hash for Helper {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.symbol.hash(state);
    }
}

impl Helper {
    pub const fn pure(symbol: &'static str, params: &'static [Type], result: Type) -> Helper {
        Helper { result: Some(result), effect: Effect::Pure, ..Helper::action(symbol, params) }
    }

    pub const fn action(symbol: &'static str, params: &'static [Type]) -> Helper {
        let (gives, effect) = (Gives::Owned, Effect::Writes);
        Helper { symbol, params, owned: 0, updates: false, result: None, gives, effect, fails: false }
    }

    pub const fn owning(self, argument: u8) -> Helper {
        Helper { owned: self.owned | 1 << argument, ..self }
    }

    const fn updating(self) -> Helper {
        Helper { updates: true, ..self.owning(0) }
    }

    const fn giving(self, gives: Gives) -> Helper {
        Helper { gives, ..self }
    }

    /// Stands for an operator's primitive.
    const fn operator(symbol: &'static str, result: Type) -> Helper {
        Helper { fails: true, ..Helper::pure(symbol, &[ANY, ANY], result) }
    }

    pub const fn owns(&self, argument: usize) -> bool {
        argument < 8 && self.owned >> argument & 1 == 1
    }
}

static PRIMITIVES: LazyLock<SecondaryMap<BuiltinId, Option<Helper>>> = LazyLock::new(|| {
    let mut table = SecondaryMap::new();
    builtins::all().for_each(|builtin| table[builtin] = describe(builtin));
    table
});

pub fn of_primitive(builtin: BuiltinId) -> &'static Helper {
    PRIMITIVES[builtin].as_ref().expect("the front end leaves only primitives")
}

fn describe(builtin: BuiltinId) -> Option<Helper> {
    let row = builtin.row();
    let Body::Primitive(symbol) = row.body else { return None };
    let owned = row.params.iter().enumerate().map(|(position, param)| u8::from(param.owned) << position).sum();
    let only_passes_on = [Known::Add, Known::Expect, Known::Fit].map(Known::builtin).contains(&builtin);
    Some(Helper {
        symbol,
        params: row.params.iter().map(|param| Type::of(param.takes.kinds())).collect::<Vec<_>>().leak(),
        owned,
        updates: owned & 1 == 1 && !only_passes_on,
        result: Some(Type::of(row.result)),
        gives: Gives::Owned,
        effect: row.effect,
        fails: row.fails,
    })
}

/// How a list holds its items, numbered as in `runtime-c/layout.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Values = 1,
    Ints = 2,
    Floats = 4,
    Bools = 8,
}

impl Packing {
    pub const PACKED: [(Packing, Kinds); 3] =
        [(Packing::Ints, Kinds::INT), (Packing::Floats, Kinds::FLOAT), (Packing::Bools, Kinds::BOOL)];

    /// The kinds that such a list can hold.
    pub fn kinds(self) -> Kinds {
        Packing::PACKED.iter().find(|(packing, _)| *packing == self).map_or(Kinds::ANY, |&(_, kinds)| kinds)
    }
}

const ANY: Type = Type::ANY;
const STRING: Type = Type::STRING;
const LIST: Type = Type::LIST;
const CLOSURE: Type = Type::CLOSURE;
const VEC: Type = Type::Value(Kinds::VEC);
const BYTES: Type = Type::Value(Kinds::BYTES);
const BUILDER: Type = Type::Value(Kinds::BUILDER);

macro_rules! helpers {
    ($($name:ident = $helper:expr;)*) => {
        $(pub static $name: Helper = $helper;)*
        pub static ALL: &[&Helper] = &[$(&$name),*];
    };
}

helpers! {
    STACK_ENTER = Helper { result: Some(Bool), ..Helper::action("pat_hot_stack_enter", &[]) };
    STACK_LEAVE = Helper::action("pat_hot_stack_leave", &[]);
    STACK_EXHAUSTED = Helper::action("pat_error_stack_exhausted", &[Ptr]);
    IS_LOCAL = Helper::pure("pat_hot_is_local", &[Ptr], Bool);

    CLOSURE_NEW = Helper::pure("pat_hot_closure_new", &[Ptr, Ptr, I64, I64], CLOSURE);
    CLOSURE_PUT = Helper::action("pat_hot_closure_put", &[CLOSURE, I64, ANY]).owning(2);
    CLOSURE_CAPTURE = Helper::pure("pat_hot_closure_capture", &[CLOSURE, I64], ANY).giving(Gives::Part);
    CLOSURE_CODE = Helper::pure("pat_hot_closure_code", &[CLOSURE], Ptr);
    CLOSURE_SPREAD = Helper::pure("pat_hot_closure_spread", &[CLOSURE], Ptr);
    CLOSURE_ENTRY = Helper::pure("pat_hot_closure_entry", &[CLOSURE, I64, Ptr], Ptr);

    LIST_LENGTH = Helper::pure("pat_hot_list_length", &[LIST], I64);
    LIST_PACKED = Helper::pure("pat_hot_list_packed", &[LIST, I64], Bool);
    LIST_NEW = Helper::pure("pat_hot_list_new", &[I64, I64], LIST);
    LIST_SETTLE = Helper::action("pat_hot_list_settle", &[LIST]);
    LIST_UNSHARE = Helper::pure("pat_hot_list_unshare", &[LIST], LIST).updating();
    LIST_INT = Helper::pure("pat_hot_list_int", &[LIST, I64], I64);
    LIST_FLOAT = Helper::pure("pat_hot_list_float", &[LIST, I64], F64);
    LIST_BOOL = Helper::pure("pat_hot_list_bool", &[LIST, I64], Bool);
    LIST_ITEM = Helper::pure("pat_hot_list_item_or_unit", &[LIST, I64], ANY).giving(Gives::Part);
    LIST_PUT_INT = Helper::action("pat_hot_list_put_int", &[LIST, I64, I64]);
    LIST_PUT_FLOAT = Helper::action("pat_hot_list_put_float", &[LIST, I64, F64]);
    LIST_PUT_BOOL = Helper::action("pat_hot_list_put_bool", &[LIST, I64, Bool]);
    LIST_PUT_VALUE = Helper::action("pat_hot_list_put_value", &[LIST, I64, ANY]).owning(2);
    LIST_CLEAR = Helper::action("pat_hot_list_clear", &[LIST, I64]);
    LIST_TAKE = Helper { result: Some(ANY), ..Helper::action("pat_hot_list_take", &[LIST, I64]) };
    LIST_SET = Helper::pure("pat_hot_list_set", &[LIST, I64, ANY], LIST).updating().owning(2);
    LIST_PUSH_INT = Helper::pure("pat_hot_list_push_int", &[LIST, I64, I64], LIST).updating();
    LIST_PUSH_FLOAT = Helper::pure("pat_hot_list_push_float", &[LIST, I64, F64], LIST).updating();
    LIST_PUSH_BOOL = Helper::pure("pat_hot_list_push_bool", &[LIST, I64, Bool], LIST).updating();
    LIST_PUSH = Helper::pure("pat_hot_list_push", &[LIST, ANY], LIST).updating().owning(1);
    LIST_RESERVE = Helper::pure("pat_hot_list_reserve", &[LIST, I64, I64], LIST).updating();
    LIST_REPEAT = Helper::pure("pat_list_append_copies", &[LIST, I64, ANY], LIST).updating();
    LIST_POP = Helper::pure("pat_hot_list_pop", &[LIST], LIST).updating();
    LIST_FROM = Helper::pure("pat_list_from", &[LIST, I64], LIST);

    VEC_ITEMS = Helper::pure("pat_hot_vec_items", &[VEC], Ptr);
    VEC_ITEM = Helper::pure("pat_hot_vec_item", &[VEC, I64], ANY).giving(Gives::Content);
    VEC_SET = Helper::action("pat_hot_vec_set", &[VEC, I64, ANY]).owning(2);
    VEC_PUSH = Helper::action("pat_hot_vec_push", &[VEC, ANY]).owning(1);

    SHARE_OUTPUT = Helper::action("pat_ffi_share_output", &[]);
    BIND_EXTERN = Helper { fails: true, ..Helper::action("pat_ffi_bind", &[Ptr; 5]) };
    BOUND_EXTERN = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_literal", &[Ptr], Ptr) };
    EXPECT_CALLBACKS = Helper::action("pat_callback_expect", &[]);
    COLLECT_CALLBACKS = Helper { fails: true, ..Helper::action("pat_callback_collect", &[]) };
    BYTES_DATA = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_bytes_data", &[BYTES], Ptr) };
    BYTES_LENGTH = Helper::pure("pat_hot_bytes_length", &[BYTES], I64);
    BYTES_GET = Helper::pure("pat_hot_bytes_get", &[BYTES, I64], I64);
    BYTES_PUT = Helper::action("pat_hot_bytes_put", &[BYTES, I64, I64]);
    BYTES_PUSH = Helper::action("pat_hot_bytes_push", &[BYTES, I64]);

    STRING_DATA = Helper::pure("pat_hot_string_data", &[STRING], Ptr);
    STRING_LENGTH = Helper::pure("pat_hot_string_length", &[STRING], I64);
    STRING_SIZE = Helper::pure("pat_hot_string_size", &[STRING], I64);
    STRING_CODE = Helper::pure("pat_hot_string_code", &[STRING, I64], I64);
    STRING_BYTE = Helper::pure("pat_hot_string_byte", &[STRING, I64], I64);
    STRING_OF_CODE = Helper::pure("pat_hot_string_of_code", &[I64], STRING);
    EQUALS_LITERAL = Helper::pure("pat_hot_equals_literal", &[ANY, STRING, I64, I64], Bool);
    STRING_EQUAL = Helper::pure("pat_hot_string_equal", &[STRING, STRING], Bool);
    STRING_APPEND = Helper::pure("pat_string_append", &[STRING, STRING], STRING).updating();
    STRING_APPEND_CODE = Helper::pure("pat_string_append_code", &[STRING, I64], STRING).updating();
    STRING_ADD = Helper::pure("pat_string_add", &[ANY, ANY], STRING).updating();
    BUILDER_PUSH_STRING = Helper::action("pat_hot_builder_push_string", &[BUILDER, STRING]);
    BUILDER_PUSH_CODE = Helper::action("pat_hot_builder_push_code", &[BUILDER, I64]);

    FIELD = Helper::pure("pat_hot_field", &[STRING, I64], ANY).giving(Gives::Content);
    VALUE_FIELD = Helper::pure("pat_hot_value_field", &[ANY, I64], ANY).giving(Gives::Content);
    FIELD_SET = Helper::action("pat_hot_field_set", &[STRING, I64, ANY]).owning(2);
    FIELD_HOME = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_field_home", &[STRING, I64], Ptr) };
    SLOT_HAS_KEY = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_slot_has_key", &[Ptr, I64], Bool) };
    SLOT_HOLDS_COUNT = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_slot_holds_count", &[Ptr], Bool) };
    SLOT_HAS_TAG = Helper { effect: Effect::Reads, ..Helper::pure("pat_hot_slot_has_tag", &[Ptr, I64, I64], Bool) };
    SLOT_PUT_BITS = Helper::action("pat_hot_slot_put_bits", &[Ptr, ANY]).owning(1);
    SLOT_PUT = Helper::action("pat_hot_slot_put", &[Ptr, ANY]).owning(1);
    SLOT_DETACH = Helper::action("pat_hot_slot_detach", &[Ptr, ANY]);
    METHOD = Helper::pure("pat_hot_method", &[STRING, I64], ANY).giving(Gives::Content);
    VAR = Helper::pure("pat_hot_var", &[Ptr], ANY).giving(Gives::Content);
    VAR_SET = Helper::action("pat_hot_var_set", &[Ptr, ANY]).owning(1);

    ADD = Helper::operator("pat_hot_add", ANY).owning(0);
    SUBTRACT = Helper::operator("pat_hot_subtract", ANY);
    MULTIPLY = Helper::operator("pat_hot_multiply", ANY);
    DIVIDE = Helper::operator("pat_hot_divide", ANY);
    REMAINDER = Helper::operator("pat_hot_remainder", ANY);
    FLOOR_QUOTIENT = Helper::operator("pat_hot_floor_quotient", ANY);
    LESS = Helper::operator("pat_hot_less", Bool);
    LESS_EQUAL = Helper::operator("pat_hot_less_equal", Bool);
    GREATER = Helper::operator("pat_hot_greater", Bool);
    GREATER_EQUAL = Helper::operator("pat_hot_greater_equal", Bool);
    ITEM = Helper::operator("pat_hot_item", ANY);
    EQUAL = Helper::pure("pat_hot_equal", &[ANY, ANY], Bool);
    TRUTHY = Helper::pure("pat_hot_truthy", &[ANY], Bool);
    LENGTH = Helper::pure("pat_hot_length", &[ANY], I64);
}

/// The helper that does a primitive's commonest cases in line, and calls it for the rest.
pub fn twin(known: Known) -> Option<&'static Helper> {
    Some(match known {
        Known::Add => &ADD,
        Known::Subtract => &SUBTRACT,
        Known::Multiply => &MULTIPLY,
        Known::Divide => &DIVIDE,
        Known::Remainder => &REMAINDER,
        Known::FloorQuotient => &FLOOR_QUOTIENT,
        Known::Less => &LESS,
        Known::LessEqual => &LESS_EQUAL,
        Known::Greater => &GREATER,
        Known::GreaterEqual => &GREATER_EQUAL,
        Known::Item => &ITEM,
        Known::Equal => &EQUAL,
        Known::Truthy => &TRUTHY,
        Known::Length => &LENGTH,
        _ => return None,
    })
}
