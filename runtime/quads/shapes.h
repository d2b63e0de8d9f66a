/* Defines the function that WRITE_QUADS names. It is included once for each width of vector. */
#include "runtime/quads/billboards.h"
#include "runtime/quads/point_sprites.h"
#include "runtime/quads/ribbons.h"

size_t WRITE_QUADS(const struct quad_plan *plan, mote_vertex *vertices)
{
    const mote_billboard *billboard = plan->batch->billboard;
    struct quad_view view;
    begin_quad_view(&view, &plan->viewpoint, billboard);
    if (is_ribbon(billboard->shape))
        return write_ribbons(plan, &view, vertices);
    if (billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        write_point_sprites(plan, vertices);
    else
        write_billboards(plan, &view, vertices);
    return plan->batch->count;
}
