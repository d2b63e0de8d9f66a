/* What a shader with a surface needs beside each vertex from mote_batch_quads. */
#pragma once

#include "runtime/gl/renderer.h"

struct quad_detail {
    float normal[3]; /* in the world, of any length and on either side; zero if there is none */
    uint32_t frame;
    float extras[];
};

static inline size_t quad_detail_size(const mote_batch *batch)
{
    return sizeof(struct quad_detail) + extra_count_of(batch) * sizeof(float);
}

/* Writes a detail for each of the vertices that were made from the chunk. */
void write_quad_details(const mote_batch *chunk, const mote_vertex *vertices, void *details);
