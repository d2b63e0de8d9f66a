/* What `mote help` says of the parts of the language that are not types. */
#pragma once

#include <mote_compiler.h>

enum { MAX_TOPIC_LINES = 16 };

struct topic {
    const char *name;
    const char *summary; /* a few words, for the list */
    const char *syntax, *meaning;
    const char *heading;                      /* of the lines */
    mote_setting_help lines[MAX_TOPIC_LINES]; /* those that are left over have no name */
};

/* Ends with one that has no name. */
extern const struct topic topics[];
