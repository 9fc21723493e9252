//! Primitives on objects, closures and the private state of `std/`.

use super::*;
use crate::kinds::Kinds;

const KEY: Param = string("key");
const CLOSURE: Param = only("f", Kinds::CLOSURE);

pub const SECTIONS: &[Section] = &[Section {
    title: "Objects",
    rows: &[
        primitive("get", "pat_object_get", &[any("object"), KEY], Kinds::ANY)
            .reads()
            .doc("The field of the object that the string names, or unit. Also written `object.key`.")
            .example("set_var(\"get_example\", \"size\", 3)\nprint(get(\"get_example\", \"size\"))", "3\n"),
        sugar("set_var", &[any("key"), any("value"), any("more").optional()], Kinds::UNIT)
            .doc("Sets a field of the object `\"__vars\"`. With three arguments, `set_var(object, key, \
                     value)` sets one of that object.")
            .example("set_var(\"set_var_example\", 1)\nprint(get(\"__vars\", \"set_var_example\"))", "1\n"),
        primitive("__field_set", "pat_object_set", &[string("object"), KEY, any("value").owned()], Kinds::UNIT)
            .writes(),
        // Empties the field if it holds this very heap value. It must be set next, with nothing failing in between.
        primitive("__field_detach", "pat_object_detach", &[any("object"), KEY, any("old")], Kinds::UNIT).writes(),
        primitive("object_delete", "pat_object_delete", &[string("object")], Kinds::UNIT)
            .writes()
            .doc("Frees the object of that name, with its fields.")
            .example("set_var(\"doomed\", \"size\", 3)\nobject_delete(\"doomed\")\nprint(type_of(get(\"doomed\", \"size\")))", "unit\n"),
        // A cache in front of the class rules in `std/`: the closure remembered under this method's name for
        // objects with the same `type` field as this one, or unit.
        primitive("__method_cached", "pat_method_cached", &[any("object"), KEY], Kinds::CLOSURE.or(Kinds::UNIT))
            .reads(),
        primitive("__method_remember", "pat_method_remember", &[string("object"), KEY, CLOSURE], Kinds::UNIT).writes(),
        primitive("__methods_forget", "pat_method_forget_all", &[], Kinds::UNIT).writes(),
        // Calls the closure with the list's items as its arguments.
        primitive("__call", "pat_closure_call", &[CLOSURE, list("args").owned()], Kinds::ANY).fails().calls(),
        // Its parameter count, or -1 if the last is `rest`.
        primitive("__arity", "pat_closure_arity", &[CLOSURE], Kinds::INT),
        // Fields of a record that no string names. Taking one leaves unit, so that its value can change in place.
        primitive("__state_get", "pat_state_get", &[KEY], Kinds::ANY).reads(),
        primitive("__state_take", "pat_state_take", &[KEY], Kinds::ANY).writes(),
        primitive("__state_set", "pat_state_set", &[KEY, any("value").owned()], Kinds::UNIT).writes(),
    ],
}];
