/* A script that has all that a save can hold, and saves of it to damage. */
#pragma once

#include "mote_compiler.h"

/* The header, as docs/saves.md gives it. */
enum {
    CHECKSUM_AT = 8,
    SIZE_AT = 16,
    VERSION_AT = 24,
    SUBJECT_AT = 28,
    HEADER_SIZE = 32,
    WORLD = 2
};

struct save {
    uint8_t *bytes; /* free them; null if saving failed */
    size_t size;
};

struct save save_effect(mote_effect *effect);
struct save save_world(mote_world *world);

/* Gives the bytes the size and checksum that docs/saves.md asks for, if they have a header. */
void repair_save(uint8_t *bytes, size_t size);

/* A library whose system "Sampler" is that script, or a later edit of it. */
mote_library *load_sampler(const char *cpu, bool is_edited);
void edit_sampler(mote_library *library, bool is_edited);

/* Does to a Sampler what its host would before that frame. */
void steer_sampler(mote_effect *effect, unsigned frame);

/* Saves of effects and of worlds, at several moments. */
enum { SAMPLE_SAVES = 8 };
struct save sample_save(unsigned index);

/* Repairs a save, restores it under the same script and under the edit, and uses what comes of it.
 * `restored` counts those that were not refused. */
const char *try_save(const uint8_t *bytes, size_t size, size_t *restored);
