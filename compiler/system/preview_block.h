/* A system's `preview` block, which tells tools how it is meant to be seen. */
#pragma once

#include "grammar/diagnostics.h"

struct preview_block {
    mote_preview values; /* all but the scene */
    struct word scene;   /* null text if there is none */
};

bool is_preview_setting(const char *name);

struct preview_block read_preview_block(struct diagnostics *diagnostics, const struct item *block);
