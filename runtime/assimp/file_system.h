/* The files that Assimp sees: the one in memory, and those that the sink reads. */
#pragma once

#include "mote_assimp.h"

#include <assimp/cfileio.h>

struct file_system {
    struct aiFileIO io; /* first, so that a callback can find the rest from it */
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const mote_mesh_sink *sink; /* null if the format needs no side files */
    struct open_file *files;
    char missing[128]; /* the first side file that was not found, unless a later one was */
};

struct file_system file_system_begin(const char *name, const uint8_t *bytes, size_t size,
                                     const mote_mesh_sink *sink);
void file_system_end(struct file_system *system);
