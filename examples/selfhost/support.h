/* What the emitted C needs between itself and the runtime.
 *
 * Every function here consumes the values that it is given, unless it says otherwise. Nothing in the subset catches
 * an error, so one is reported where it happens, at the place last given to `at`. */
#include "runtime.h"

typedef pat_value value;

/* Every PatLang function. It consumes its arguments and `self`, which is the closure called, if any. */
typedef value code(value *arguments, int count, pat_closure *self);

#define STRING(text) of_object(pat_string_literal(text, sizeof text - 1))

/* Values */

static inline value of_unit(void) {
    return (value){.tag = PAT_UNIT};
}

static inline value of_bool(bool truth) {
    return (value){.tag = PAT_BOOL, .bits = truth};
}

static inline value of_int(int64_t number) {
    return (value){.tag = PAT_INT, .bits = (pat_bits)number};
}

static inline value of_float(double number) {
    return (value){.tag = PAT_FLOAT, .bits = pat_of_float(number)};
}

static inline value of_object(void *object) {
    return (value){.tag = ((pat_header *)object)->tag, .bits = pat_of_pointer(object)};
}

/* Borrows. */
static inline void *as_object(value x) {
    return pat_as_pointer(x.bits);
}

/* Borrows, and returns a copy to own. */
static inline value hold(value x) {
    pat_value_retain(x.tag, x.bits);
    return x;
}

static inline void drop(value x) {
    pat_value_release(x.tag, x.bits);
}

static inline void drop_all(value *values, int count) {
    for (int i = 0; i < count; i++)
        drop(values[i]);
}

static inline void replace(value *variable, value x) {
    drop(*variable);
    *variable = x;
}

static inline bool truth(value x) {
    bool result = pat_value_truthy(x.tag, x.bits);
    drop(x);
    return result;
}

static inline void append(value *list, value item) {
    *list = of_object(pat_list_append(as_object(*list), item.tag, item.bits));
}

/* Errors */

static const char *place_file = "";
static uint32_t place_site[3];

/* Borrows. */
static inline void at(value file, uint32_t line, uint32_t column) {
    place_file = ((pat_string *)as_object(file))->bytes;
    place_site[1] = line;
    place_site[2] = column;
}

static inline pat_tag check(pat_tag status) {
    if (status != PAT_FAILED) return status;
    pat_error_declare_names(place_file);
    pat_error_exit((const uint8_t *)place_site);
}

/* Borrows. */
static inline void require(value *x, uint32_t tags, const char *what) {
    if (!(tags >> x->tag & 1)) check(pat_error_wrong_kind(x->tag, x->bits, tags, what));
}

/* Calls */

/* A function makes a tail call by leaving it here and returning PAT_TAIL_CALL to the `call` below it. */
static struct {
    code *target;
    value arguments[255];
    int count;
    pat_closure *self;
} pending;

static inline value tail_call(code *target, value *arguments, int count, pat_closure *self) {
    pending.target = target;
    memcpy(pending.arguments, arguments, (size_t)count * sizeof(value));
    pending.count = count;
    pending.self = self;
    return (value){.tag = PAT_TAIL_CALL};
}

static inline value call(code *target, value *arguments, int count, pat_closure *self) {
    value result = target(arguments, count, self);
    while (result.tag == PAT_TAIL_CALL)
        result = pending.target(pending.arguments, pending.count, pending.self);
    return result;
}

/* Moves the arguments into the parameters. Missing ones stay unit, and extra ones go to `rest` or are dropped. */
static inline void enter(const char *name, value *parameters, int wanted, bool has_rest, value *arguments, int count) {
    if ((uintptr_t)__builtin_frame_address(0) < pat_stack_limit) {
        pat_error_stack_exhausted(name);
        check(PAT_FAILED);
    }
    if (has_rest) parameters[--wanted] = of_object(pat_list_new());
    for (int i = 0; i < count; i++) {
        if (i < wanted) {
            parameters[i] = arguments[i];
        } else if (has_rest) {
            append(&parameters[wanted], arguments[i]);
        } else {
            drop(arguments[i]);
        }
    }
}

/* A top-level `return` prints its value. */
static inline pat_tag run(code *top_level) {
    value none, result = call(top_level, &none, 0, NULL);
    if (result.tag == PAT_UNIT) return PAT_UNIT;
    replace(&result, of_object(pat_value_text(result.tag, result.bits)));
    pat_io_print(as_object(result));
    drop(result);
    return PAT_UNIT;
}

/* Closures */

static inline value new_closure(code *target, uint32_t captures) {
    pat_closure *closure = pat_heap_allocate(sizeof *closure + captures * sizeof(value), PAT_CLOSURE);
    closure->arity = -1;
    closure->capture_count = captures;
    closure->code = closure->spread = (pat_code)target;
    return of_object(closure);
}

/* Borrows both. */
static inline void capture(value closure, int number, value x) {
    ((pat_closure *)as_object(closure))->captures[number] = hold(x);
}

/* Borrows. */
static inline code *code_of(value callee) {
    require(&callee, 1 << PAT_CLOSURE, "the called value");
    return (code *)((pat_closure *)as_object(callee))->code;
}

static inline void forget_closure(pat_closure *self) {
    if (self) pat_release(self);
}

/* No builtin of the subset calls back into the program, but the runtime's other parts link against this. */
pat_tag pat_program_call(pat_closure *closure, pat_list *arguments, pat_bits *out) {
    int count = (int)arguments->length;
    value *spread = pat_memory_allocate((size_t)count * sizeof(value));
    for (int i = 0; i < count; i++)
        spread[i] = hold(pat_list_peek(arguments, (size_t)i));
    pat_release(arguments);
    pat_retain(closure);
    value result = call((code *)closure->code, spread, count, closure);
    pat_memory_free(spread);
    *out = result.bits;
    return result.tag;
}

/* The parameters of primitives: how each is converted in place, and then passed. */

typedef pat_tag conversion(pat_tag tag, pat_bits bits, pat_string *what, pat_bits *out);

static inline void convert(value *x, conversion *convert_to, const char *what) {
    value result = {0}, place = of_object(pat_string_from_c(what));
    result.tag = check(convert_to(x->tag, x->bits, as_object(place), &result.bits));
    drop(place);
    replace(x, result);
}

#define CONVERT_any(x, what)
#define CONVERT_text(x, what) replace(x, of_object(pat_value_text((x)->tag, (x)->bits)))
#define CONVERT_pos(x, what) replace(x, of_int(pat_convert_pos((x)->tag, (x)->bits)))
#define CONVERT_index(x, what) convert(x, pat_convert_index, what)
#define CONVERT_real(x, what) convert(x, pat_convert_real, what)
#define CONVERT_bool(x, what) require(x, 1 << PAT_BOOL, what)
#define CONVERT_int(x, what) require(x, 1 << PAT_INT, what)
#define CONVERT_integer(x, what) require(x, PAT_INTEGERS, what)
#define CONVERT_exact(x, what) require(x, PAT_EXACTS, what)
#define CONVERT_modint(x, what) require(x, PAT_MODINTS, what)
#define CONVERT_string(x, what) require(x, 1 << PAT_STRING, what)
#define CONVERT_list(x, what) require(x, 1 << PAT_LIST, what)
#define CONVERT_map(x, what) require(x, 1 << PAT_MAP, what)
#define CONVERT_vec(x, what) require(x, 1 << PAT_VEC, what)
#define CONVERT_builder(x, what) require(x, 1 << PAT_BUILDER, what)
#define CONVERT_bytes(x, what) require(x, 1 << PAT_BYTES, what)

#define PASS_any(x) (x).tag, (x).bits
#define PASS_integer PASS_any
#define PASS_exact PASS_any
#define PASS_modint PASS_any
#define PASS_int(x) (int64_t)(x).bits
#define PASS_bool PASS_int
#define PASS_pos PASS_int
#define PASS_index PASS_int
#define PASS_real(x) pat_as_float((x).bits)
#define PASS_text as_object
#define PASS_string as_object
#define PASS_list as_object
#define PASS_map as_object
#define PASS_vec as_object
#define PASS_builder as_object
#define PASS_bytes as_object

/* The results of primitives. */

#define RESULT_unit(result, call) call
#define RESULT_status(result, call) check(call)
#define RESULT_tagged(result, call) (result).tag = check(call)
#define RESULT_bool(result, call) result = of_bool(call)
#define RESULT_int(result, call) result = of_int(call)
#define RESULT_float(result, call) result = of_float(call)
#define RESULT_object(result, call) result = of_object(call)
