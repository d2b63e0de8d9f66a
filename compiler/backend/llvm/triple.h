/* The names of the machines that code can be made for. LLVM ends the process on some triples, so it
 * is given only those that are understood here. */
#pragma once

#include "base/arena.h"
#include "runtime/program/description.h"

enum architecture { ARCHITECTURE_X86_64, ARCHITECTURE_AARCH64, ARCHITECTURE_WASM32 };

struct triple {
    const char *name; /* for LLVM */
    enum architecture architecture;
    enum platform platform;
};

/* A null `name` stands for this machine. Returns an error message, or null. */
const char *read_triple(struct arena *arena, const char *name, struct triple *triple);

/* `list` has a space before and after each of its words. */
bool is_listed(struct arena *arena, const char *list, const char *word);
