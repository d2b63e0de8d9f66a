#include "runtime/gl/quad_details.h"

#include "runtime/draw/viewpoint.h"

static struct vec3 direction_between(const mote_vertex *from, const mote_vertex *to)
{
    return direction_of(vec3_subtract(vec3_at(to->position), vec3_at(from->position)));
}

/* The smooth extras are those of instance `own`, and all else is of `newest`. Returns the end. */
static char *write_detail(const mote_batch *chunk, struct vec3 normal, size_t own, size_t newest,
                          char *place)
{
    struct quad_detail *detail = (struct quad_detail *)place;
    *detail = (struct quad_detail){{normal.x, normal.y, normal.z}, chunk->instances[newest].frame};
    const size_t count = extra_count_of(chunk);
    if (count > 0) {
        memcpy(detail->extras, chunk->extras + newest * count, count * sizeof(float));
        if (own != newest)
            memcpy(detail->extras, chunk->extras + own * count,
                   chunk->shader->smooth_extra_count * sizeof(float));
    }
    return place + quad_detail_size(chunk);
}

/* At one end of a segment. It follows the tangent, so that the next segment agrees. */
static struct vec3 ribbon_normal(const mote_batch *chunk, size_t index, const mote_vertex quad[4],
                                 size_t end)
{
    struct vec3 side = direction_between(&quad[end + 2], &quad[end]);
    if (is_zero(side))
        side = direction_between(&quad[3 - end], &quad[1 - end]);
    const struct vec3 tangent = direction_of(
        matrix_times_direction(chunk->model, vec3_at(chunk->headings[index].direction)));
    const struct vec3 normal = vec3_cross(tangent, side);
    return is_zero(normal) ? vec3_cross(direction_between(&quad[0], &quad[1]), side) : normal;
}

static void write_ribbon_details(const mote_batch *chunk, const mote_vertex *quad, char *place)
{
    for (size_t i = 1; i < chunk->count; i++) {
        if (!(chunk->headings[i].along > 0))
            continue;
        const struct vec3 normals[] = {ribbon_normal(chunk, i - 1, quad, 0),
                                       ribbon_normal(chunk, i, quad, 1)};
        for (size_t corner = 0; corner < 4; corner++)
            place = write_detail(chunk, normals[corner % 2], i - 1 + corner % 2, i, place);
        quad += 4;
    }
}

void write_quad_details(const mote_batch *chunk, const mote_vertex *vertices, void *details)
{
    if (is_ribbon(chunk->billboard->shape)) {
        write_ribbon_details(chunk, vertices, details);
        return;
    }
    for (size_t i = 0; i < chunk->count; i++, vertices += 4) {
        const struct vec3 normal = vec3_cross(direction_between(&vertices[0], &vertices[1]),
                                              direction_between(&vertices[2], &vertices[0]));
        for (size_t corner = 0; corner < 4; corner++)
            details = write_detail(chunk, normal, i, i, details);
    }
}
