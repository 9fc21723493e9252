/* Fast paths for counts, closures, the stack check and tail calls. Included by hot.h. */
#ifndef PAT_HOT_CONTROL_H
#define PAT_HOT_CONTROL_H

PAT_HOT void pat_hot_retain(void *object) {
    pat_retain(object);
}

PAT_HOT void pat_hot_release(void *object) {
    pat_release(object);
}

PAT_HOT void pat_hot_value_retain(pat_tag tag, pat_bits bits) {
    pat_value_retain(tag, bits);
}

PAT_HOT void pat_hot_value_release(pat_tag tag, pat_bits bits) {
    pat_value_release(tag, bits);
}

PAT_INLINE pat_tag pat_hot_load(const pat_value *value, pat_bits *out) {
    *out = value->bits;
    return value->tag;
}

PAT_HOT void pat_hot_store_bits(pat_bits *out, pat_bits bits) {
    *out = bits;
}

/* Every capture must be put before the closure is used. */
PAT_HOT pat_closure *pat_hot_closure_new(void *code, void *spread, int64_t arity, int64_t count) {
    pat_closure *closure = pat_heap_allocate(sizeof(pat_closure) + (size_t)count * sizeof(pat_value), PAT_CLOSURE);
    closure->arity = (int32_t)arity;
    closure->capture_count = (uint32_t)count;
    closure->code = (pat_code)(uintptr_t)code;
    closure->spread = (pat_code)(uintptr_t)spread;
    return closure;
}

PAT_HOT void pat_hot_closure_put(pat_closure *closure, int64_t index, pat_tag tag, pat_bits bits) {
    closure->captures[index].tag = tag;
    closure->captures[index].bits = bits;
}

PAT_HOT void *pat_hot_literal(void **literal) {
    return *literal;
}

/* Stores a bigint, or a closure without captures, as a literal. */
PAT_HOT void pat_hot_literal_keep(void **literal, void *object) {
    pat_heap_make_permanent(object);
    *literal = object;
}

PAT_HOT pat_tag pat_hot_closure_capture(pat_closure *closure, int64_t index, pat_bits *out) {
    return pat_hot_load(&closure->captures[index], out);
}

PAT_HOT void *pat_hot_closure_code(pat_closure *closure) {
    return (void *)(uintptr_t)closure->code;
}

PAT_HOT void *pat_hot_closure_spread(pat_closure *closure) {
    return (void *)(uintptr_t)closure->spread;
}

/* What to call with `count` arguments. `gather` makes a list of that many for `spread`. */
PAT_HOT void *pat_hot_closure_entry(pat_closure *closure, int64_t count, void *gather) {
    return PAT_LIKELY(closure->arity == count) ? (void *)(uintptr_t)closure->code : gather;
}

/* Returns whether the stack has run out. */
PAT_HOT bool pat_hot_stack_enter(void) {
#if defined(__wasm__)
    /* The stack in memory ends at address 0, and large frames can use it up before the count does. */
    return --pat_stack_calls_left < 0 || (uintptr_t)__builtin_frame_address(0) < 256 << 10;
#elif defined(__x86_64__)
    /* Asking for the frame's address instead would cost every function a frame pointer. */
    bool exhausted;
    __asm__("cmp %1, %%rsp" : "=@ccb"(exhausted) : "m"(pat_stack_limit));
    return exhausted;
#else
    return (uintptr_t)__builtin_frame_address(0) < pat_stack_limit;
#endif
}

PAT_HOT void pat_hot_stack_leave(void) {
#ifdef __wasm__
    pat_stack_calls_left++;
#endif
}

PAT_HOT void pat_hot_tail_put(int64_t index, pat_bits word) {
    pat_tail_words[index] = word;
}

PAT_HOT pat_bits pat_hot_tail_get(int64_t index) {
    return pat_tail_words[index];
}

#endif
