/* All that the language asks of the thing that its code is about. An environment that has state
 * makes the lowering the first member of its own struct. It also sets `draws.key` and `context`. */
#pragma once

#include "compiler/language/builtins.h"

/* Whatever an environment declares. The language only hands it back. */
struct variable;

/* What else a variable takes besides its own type. */
enum coercion {
    COERCE_NONE,
    COERCE_COLOUR,     /* a vec3 */
    COERCE_COUNT,      /* a float */
    COERCE_QUATERNION, /* nothing more, but a vec3 gets a hint */
    COERCE_SPLAT       /* one number for all components */
};

struct write_rule {
    const char *objection; /* why the variable cannot be assigned, or null if it can */
    enum coercion coercion;
};

struct environment {
    /* Null if there is no such variable, or if a const of that name hides it. An environment with
     * no variables leaves this and the next three null. */
    const struct variable *(*find)(struct lowering *lowering, const struct word *name);
    /* `is_target` is set for the left side of an assignment. For a variable that is only added to,
     * that is the sum added so far, while a plain read gives the value before any addition. */
    struct value (*read)(struct lowering *lowering, const struct variable *variable,
                         const struct word *name, bool is_target);
    struct write_rule (*rule_for)(struct lowering *lowering, const struct variable *variable,
                                  enum operator_kind op);
    void (*write)(struct lowering *lowering, const struct variable *variable,
                  const struct word *name, struct value value);

    /* Reports a name that means nothing here. */
    void (*report_unknown)(struct lowering *lowering, const struct word *name);
    /* The kinds of other engines' names that have a counterpart here; see foreign_words.h. */
    unsigned foreign_names;
    /* `self.name` or `parent.name`. */
    struct value (*read_qualified)(struct lowering *lowering, const struct word *qualifier,
                                   const struct word *name);
    /* Null in an environment that makes no value of TYPE_RECORD. */
    struct value (*read_field)(struct lowering *lowering, ir_value record, const struct word *name);
    /* An action, such as `kill` or `emit`, or a loop over neighbours(). */
    void (*perform)(struct lowering *lowering, const struct statement *statement);
    /* The environment's own functions, which only the prelude may call. May be null. */
    const struct builtin_function *(*find_function)(const char *name);
    /* Null, after a warning, if the image is missing or damaged. */
    const mote_image *(*find_image)(struct compilation *compilation, const struct word *name);
    /* Null, after an error, likewise. An environment that has no meshes leaves this null. */
    const struct surface *(*find_mesh)(struct compilation *compilation, const struct word *name);
};

/* A `read_qualified` and a `perform` that only report the mistake. */
struct value refuse_qualified(struct lowering *lowering, const struct word *qualifier,
                              const struct word *name);
void refuse_statement(struct lowering *lowering, const struct statement *statement);
