/* The types of the language, and its values: up to four IR values with a type. */
#pragma once

#include "compiler/ir/build.h"
#include "grammar/syntax.h"

/* name, spelling, phrase for messages, scalars */
#define TYPES(X)                     \
    X(ERROR, "", "an error", 0)      \
    X(BOOL, "bool", "a bool", 1)     \
    X(INT, "int", "an int", 1)       \
    X(FLOAT, "float", "a float", 1)  \
    X(VEC2, "vec2", "a vec2", 2)     \
    X(VEC3, "vec3", "a vec3", 3)     \
    X(VEC4, "vec4", "a vec4", 4)     \
    X(IMAGE, "image", "an image", 0) \
    X(MESH, "mesh", "a mesh", 0)     \
    X(WORD, "word", "a word", 0)     \
    X(LIST, "list", "a list", 0)     \
    X(RECORD, "", "a neighbour", 0)  \
    X(NOTHING, "", "nothing", 0)

/* Up to TYPE_MESH these equal mote_type. TYPE_ERROR marks a value whose error has been
 * reported, and causes no further error. A record is a handle that the environment reads fields of.
 */
enum type {
#define X(name, spelling, phrase, size) TYPE_##name,
    TYPES(X)
#undef X
};

/* An array in the state: its length at `address`, and then its items. */
struct list {
    enum type type; /* of an item */
    uint32_t address, capacity;
};

struct value {
    enum type type;
    bool is_literal;  /* a float that turns into an int where one is wanted */
    bool is_whole;    /* a choice between whole literals, which does the same */
    bool has_literal; /* an int computed with a literal, which becomes a float once it is named */
    ir_value parts[4];
    double exact; /* of a literal */
    struct word word;
    struct list list;
    uint32_t image; /* an index among the sampled images or, for a mesh, the surfaces */
};

static const struct value no_value = {.type = TYPE_ERROR};

const char *type_spelling(enum type type);
const char *type_phrase(enum type type);
uint32_t type_size(enum type type);
enum type float_type(uint32_t size);
bool is_float_type(enum type type);
enum ir_type part_type(enum type type);

struct value scalar_value(enum type type, ir_value part);
struct value literal_value(struct ir_function *ir, double number);
struct value zero_value(struct ir_function *ir, enum type type);
bool is_constant_value(const struct ir_function *ir, struct value value);
bool is_whole_literal(struct value value);
bool fits_int(struct value value);
ir_value saturate_to_int(struct ir_function *ir, ir_value real);
ir_value dot_product(struct ir_function *ir, struct value a, struct value b);

/* In memory a bool is an int. */
enum ir_type stored_type(enum type type);
ir_value to_stored(struct ir_function *ir, enum type type, ir_value part);
ir_value from_stored(struct ir_function *ir, enum type type, ir_value stored);
struct value state_value(struct ir_function *ir, enum type type, uint32_t address);

/* The index is clamped to the list. */
struct value list_item(struct ir_function *ir, struct list list, ir_value index);
