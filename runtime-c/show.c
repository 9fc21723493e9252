/* Values as text, by a loop so that depth does not matter. */
#include "runtime.h"

/* How many characters of a value a message shows. */
enum { SHOW_LENGTH = 60 };

typedef enum { SHOW_PRINTED, SHOW_AS_IN_SOURCE } show_style;

/* A list or map whose opening bracket has been written. A map's keys and values count as its items in turn. */
typedef struct show_open {
    const pat_header *container;
    uint32_t next;
    bool has_written;
} show_open;

static const char *show_type_name(pat_tag tag) {
    static const char *const names[] = {
        "unit",           "bool", "int",    "float",    "modint",  "modint", "string",   "list",  "closure",   "vec",
        "string_builder", "map",  "bigint", "rational", "complex", "modint", "interval", "bytes", "rule_store"};
    return names[tag];
}

static void show_quoted(pat_builder *out, const pat_string *string) {
    pat_builder_append_c(out, "\"");
    for (const char *at = string->bytes; at < string->bytes + string->size; at++) {
        switch (*at) {
        case '\n': pat_builder_append_c(out, "\\n"); break;
        case '\t': pat_builder_append_c(out, "\\t"); break;
        case '\r': pat_builder_append_c(out, "\\r"); break;
        case '"': pat_builder_append_c(out, "\\\""); break;
        case '\\': pat_builder_append_c(out, "\\\\"); break;
        default: pat_builder_append(out, at, 1);
        }
    }
    pat_builder_append_c(out, "\"");
}

static bool show_is_whole(double number) {
    bool is_small = number > -0x1p53 && number < 0x1p53;
    return is_small ? number == (double)(int64_t)number : number - number == 0;
}

/* Anything but a list or a map. */
static void show_leaf(pat_builder *out, pat_value value, show_style style) {
    const pat_string *string = pat_as_pointer(value.bits);
    switch (value.tag) {
    case PAT_UNIT: pat_builder_append_c(out, style == SHOW_PRINTED ? "" : "null"); break;
    case PAT_BOOL: pat_builder_append_c(out, value.bits ? "true" : "false"); break;
    case PAT_INT: pat_builder_append_int(out, (int64_t)value.bits); break;
    case PAT_STRING:
        if (style == SHOW_PRINTED) pat_builder_append(out, string->bytes, string->size);
        if (style == SHOW_AS_IN_SOURCE) show_quoted(out, string);
        break;
    case PAT_CLOSURE:
    case PAT_VEC:
    case PAT_BUILDER:
    case PAT_BYTES:
    case PAT_STORE:
        pat_builder_append_c(out, "<");
        pat_builder_append_c(out, show_type_name(value.tag));
        pat_builder_append_c(out, ">");
        break;
    default:
        if (style == SHOW_AS_IN_SOURCE && value.tag == PAT_FLOAT && value.bits == pat_of_float(-0.0))
            pat_builder_append_c(out, "-");
        pat_number_append(out, value.tag, value.bits);
        if (style == SHOW_AS_IN_SOURCE && value.tag == PAT_FLOAT && show_is_whole(pat_as_float(value.bits)))
            pat_builder_append_c(out, ".0");
    }
}

/* Writes what comes before the next item and gives that item, or closes the container. */
static bool show_advance(pat_builder *out, show_open *open, pat_value *item) {
    bool is_map = open->container->tag == PAT_MAP, has_more;
    const char *separator = open->has_written ? ", " : "";
    if (is_map) {
        const pat_table *map = (const pat_table *)open->container;
        const pat_entry *entries = pat_table_entries(map);
        while (open->next < 2 * map->used && entries[open->next / 2].key.tag == PAT_UNIT)
            open->next += 2;
        has_more = open->next < 2 * map->used;
        if (has_more) *item = open->next % 2 ? entries[open->next / 2].value : entries[open->next / 2].key;
        if (open->next % 2) separator = ": ";
    } else {
        const pat_list *list = (const pat_list *)open->container;
        has_more = open->next < list->length;
        if (has_more) *item = pat_list_peek(list, open->next);
    }
    pat_builder_append_c(out, has_more ? separator : is_map && !open->has_written ? ":]" : "]");
    open->next++;
    open->has_written = true;
    return has_more;
}

/* May stop once `out` holds more than `enough` bytes. */
static void show_value(pat_builder *out, pat_value value, show_style style, uint32_t enough) {
    pat_builder outer = {0};
    show_open open = {0};
    do {
        if (value.tag == PAT_LIST || value.tag == PAT_MAP) {
            if (open.container) pat_builder_append(&outer, (const char *)&open, sizeof open);
            open = (show_open){.container = pat_as_pointer(value.bits)};
            pat_builder_append_c(out, "[");
        } else {
            show_leaf(out, value, style);
        }
        while (open.container && !show_advance(out, &open, &value)) {
            if (!pat_builder_pop(&outer, &open, sizeof open)) open.container = NULL;
        }
    } while (open.container && out->size <= enough);
    pat_builder_discard(&outer);
}

void pat_builder_append_text(pat_builder *builder, pat_tag tag, pat_bits bits) {
    if (tag == PAT_INT) {
        pat_builder_append_int(builder, (int64_t)bits);
    } else {
        show_value(builder, (pat_value){.tag = tag, .bits = bits}, SHOW_PRINTED, UINT32_MAX);
    }
}

void pat_builder_append_shown(pat_builder *builder, pat_tag tag, pat_bits bits) {
    bool is_opaque = tag == PAT_CLOSURE || tag == PAT_VEC || tag == PAT_BUILDER || tag == PAT_BYTES || tag == PAT_STORE;
    pat_builder_append_c(builder, tag == PAT_UNIT ? "" : is_opaque ? "a " : "the ");
    pat_builder_append_c(builder, tag == PAT_BYTES ? "byte buffer" : show_type_name(tag));
    if (tag == PAT_UNIT || is_opaque) return;
    pat_builder_append_c(builder, " ");
    uint32_t start = builder->size;
    show_value(builder, (pat_value){.tag = tag, .bits = bits}, SHOW_AS_IN_SOURCE, start + 4 * SHOW_LENGTH);
    const char *end = builder->bytes + builder->size, *cut = pat_utf8_skip(builder->bytes + start, end, SHOW_LENGTH);
    if (cut == end) return;
    builder->size = (uint32_t)(cut - builder->bytes);
    pat_builder_append_c(builder, "...");
}

pat_string *pat_value_text(pat_tag tag, pat_bits bits) {
    if (tag == PAT_STRING) {
        pat_retain(pat_as_pointer(bits));
        return pat_as_pointer(bits);
    }
    if (tag == PAT_INT) return pat_string_of_int((int64_t)bits);
    pat_builder text = {0};
    pat_builder_append_text(&text, tag, bits);
    return pat_builder_finish(&text);
}

pat_string *pat_value_inspect(pat_tag tag, pat_bits bits) {
    pat_builder text = {0};
    show_value(&text, (pat_value){.tag = tag, .bits = bits}, SHOW_AS_IN_SOURCE, UINT32_MAX);
    return pat_builder_finish(&text);
}

pat_string *pat_value_shown(pat_tag tag, pat_bits bits) {
    pat_builder text = {0};
    pat_builder_append_shown(&text, tag, bits);
    return pat_builder_finish(&text);
}

pat_string *pat_value_type_name(pat_tag tag, pat_bits bits) {
    (void)bits;
    return pat_string_from_c(show_type_name(tag));
}
