/* The members of the structs that compiled code shares with the runtime, for code that must walk
 * all of a description, or lay those structs out for another machine. */
#pragma once

#include "runtime/program/description.h"

enum member_kind {
    MEMBER_PLAIN,  /* has the same bytes on every target, and needs at most 4-byte alignment */
    MEMBER_WIDE,   /* a 64-bit number */
    MEMBER_STRUCT, /* one that has wide members or pointers of its own */
    MEMBER_WORD,   /* a size_t, or a pointer that is not followed */
    /* Links are the pointers that lead to more of a description. */
    LINK_ONE,
    LINK_ARRAY,
    LINK_TEXT,
    LINK_PIXELS
};

/* Sizes and offsets are this machine's. */
struct struct_member {
    const char *name; /* null if the whole type is one pointer */
    enum member_kind kind;
    size_t offset, size;
    const struct type_layout *type; /* of a struct, or of what a link leads to */
    size_t count_offset;            /* of an array's length */
    size_t key_offset;              /* if not 0, of a key that stands for what the link leads to */
};

/* A type that has the same bytes on every target lists no members. Any other lists them all. */
struct type_layout {
    const char *name; /* as C spells it */
    size_t size;
    const struct struct_member *members; /* by rising offset */
    size_t member_count;
};

struct span {
    const char *start;
    size_t count;
    const struct type_layout *layout;
};

extern const struct type_layout description_layout, kernel_call_layout;
extern const struct type_layout material_layout, pass_layout, unit_layout, shader_layout;

/* What a link or a struct member of `item` holds. */
struct span follow_member(const char *item, const struct struct_member *member);

/* The same whatever the size of this machine's pointers. */
uint64_t hash_description(const struct description *description);

/* Hashes the plain members at the end of a struct. That leaves out its pointers, which differ from
 * run to run, and any padding that follows on a 32-bit machine. */
uint64_t hash_plain_tail(uint64_t hash, const void *item, const struct type_layout *layout);
