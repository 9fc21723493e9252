//! C's data: the fields of structs, memory behind pointers, and the conversions round `extern` and `export`.

use super::*;
use crate::kinds::Kinds;

const BYTES: Param = only("b", Kinds::BYTES);
const ADDRESS: Param = int("address");
const FIELD: Kinds = Kinds::INTEGER.or(Kinds::FLOAT).or(Kinds::BOOL);
const TEXT_OR_NULL: Kinds = Kinds::STRING.or(Kinds::UNIT);
/// `what` says which argument or result is being converted, for the message.
const CONVERTED: &[Param] = &[any("x"), string("what")];

/// An example in which `p` is the address of 8 zero bytes.
macro_rules! with_memory {
    ($source:literal) => {
        concat!(
            "extern fn calloc(count: ptr, size: ptr) -> ptr\nextern fn free(p: ptr)\nlet p = calloc(1, 8)\n",
            $source,
            "\nfree(p)"
        )
    };
}

pub const SECTIONS: &[Section] = &[Section {
    title: "C data",
    rows: &[
        in_std("bytes_read", &[BYTES, int("offset"), string("type")], FIELD)
            .doc("The little-endian field at `offset`. `type` is `i8` to `i64`, `u8` to `u64`, `int`, `f32`, `f64`, `bool` or `ptr`.")
            .example(r#"print(bytes_read(bytes_from_list([254, 255]), 0, "i16"))"#, "-2\n"),
        in_std("bytes_write", &[BYTES, int("offset"), string("type"), any("value")], Kinds::UNIT)
            .doc("Sets the field at `offset`. An error unless the value fits the type, and the field the buffer.")
            .example("let b = bytes_new(2)\nbytes_write(b, 0, \"u16\", 258)\nprint(bytes_to_list(b))", "[2, 1]\n"),
        in_std("c_size", &[string("type")], Kinds::INT)
            .doc("How many bytes a C type takes. Only that of `ptr` depends on the target.")
            .example(r#"print(c_size("int"))"#, "4\n"),
        in_std("ptr_read", &[ADDRESS, int("offset"), string("type")], FIELD)
            .needs(Capability::Ffi)
            .doc("Like `bytes_read`, behind a pointer. Null is an error; any other address is trusted.")
            .example(with_memory!(r#"print(ptr_read(p, 0, "f64"))"#), "0\n"),
        in_std("ptr_write", &[ADDRESS, int("offset"), string("type"), any("value")], Kinds::UNIT)
            .needs(Capability::Ffi)
            .doc("Like `bytes_write`, behind a pointer.")
            .example(with_memory!("ptr_write(p, 4, \"i8\", -1)\nprint(ptr_read(p, 4, \"u8\"))"), "255\n"),
        in_std("ptr_bytes", &[ADDRESS, int("count")], Kinds::BYTES)
            .needs(Capability::Ffi)
            .doc("A buffer that holds a copy of `count` bytes behind a pointer.")
            .example(with_memory!("print(bytes_to_list(ptr_bytes(p, 2)))"), "[0, 0]\n"),
        in_std("ptr_write_bytes", &[ADDRESS, BYTES], Kinds::UNIT)
            .needs(Capability::Ffi)
            .doc("Copies a buffer's bytes to the memory behind a pointer.")
            .example(with_memory!("ptr_write_bytes(p, bytes_from_list([1, 1]))\nprint(ptr_read(p, 0, \"int\"))"), "257\n"),
        in_std("ptr_string", &[ADDRESS], TEXT_OR_NULL)
            .needs(Capability::Ffi)
            .doc("A copy of the NUL-terminated UTF-8 text behind a pointer, or unit for null.")
            .example(with_memory!("ptr_write(p, 0, \"u8\", 65)\nprint(ptr_string(p))"), "A\n"),
        sugar("callback", &[any("function")], Kinds::INT)
            .needs(Capability::Ffi)
            .doc("The address by which C can call an `export fn`, given by its bare name.")
            .example("export fn on_event(code: int) { print(code) }\nprint(callback(on_event) != 0)", "true\n"),
        // On the way to C. Each gives what the C type holds, or fails; a u64 becomes the int with its bits.
        in_std("__c_integer", &[any("x"), int("low"), int("high"), string("type"), string("what")], Kinds::INT),
        in_std("__c_u64", CONVERTED, Kinds::INT),
        in_std("__c_pointer", CONVERTED, Kinds::INT),
        in_std("__c_f32", CONVERTED, Kinds::FLOAT),
        in_std("__c_cstr", CONVERTED, Kinds::STRING),
        // The address of a copy that lasts until the thread's next such call.
        primitive("__c_keep", "pat_ffi_keep", &[string("text")], Kinds::INT).writes(),
        // The argument is a literal, which each engine resolves itself.
        primitive("__export_address", "", &[string("name")], Kinds::INT),
        // On the way from C.
        in_std("__c_of_u64", &[int("bits")], Kinds::INTEGER),
        primitive("__c_of_cstr", "pat_ffi_string", &[ADDRESS], TEXT_OR_NULL).fails().reads(),
        // Fields of 1, 2, 4 or 8 bytes, zero-extended. `std/` has checked the places.
        primitive("__bytes_load", "pat_ffi_bytes_load", &[BYTES, int("offset"), int("size")], Kinds::INT).reads(),
        primitive("__bytes_store", "pat_ffi_bytes_store", &[BYTES, int("offset"), int("size"), int("bits")], Kinds::UNIT)
            .writes(),
        primitive("__memory_load", "pat_ffi_load", &[ADDRESS, int("size")], Kinds::INT).reads(),
        primitive("__memory_store", "pat_ffi_store", &[ADDRESS, int("size"), int("bits")], Kinds::UNIT).writes(),
        primitive("__memory_read", "pat_ffi_read", &[ADDRESS, BYTES], Kinds::UNIT).writes(),
        primitive("__memory_write", "pat_ffi_write", &[ADDRESS, BYTES], Kinds::UNIT).writes(),
        primitive("__pointer_size", "pat_ffi_pointer_size", &[], Kinds::INT),
        primitive("__f32_bits", "pat_ffi_f32_bits", &[only("x", Kinds::FLOAT)], Kinds::INT),
        primitive("__f32_from_bits", "pat_ffi_f32_from_bits", &[int("bits")], Kinds::FLOAT),
    ],
}];
