/* Works out what scripts would be if params had other defaults. It changes no file. */
#pragma once

#include "base/arena.h"

#include <mote_compiler.h>

struct param_value {
    const char *name; /* a param's, or an exposed setting's */
    float values[4];
};

struct edited_script {
    const char *path, *full_path; /* the first is for people */
    const uint8_t *bytes;
    size_t size;
};

/* Each message is a sentence without a full stop. */
struct write_back {
    ARRAY(struct edited_script) scripts;
    ARRAY(const char *) refusals; /* for each param that the scripts leave as it is, why */
    uint32_t param_count;         /* of those that they change */
    const char *failure;          /* why no script may be written; or null */
};

/* The values are for the system as the library last read it. The result is in `arena`. */
struct write_back plan_write_back(mote_library *library, const char *system,
                                  const struct param_value *values, size_t count,
                                  struct arena *arena);
