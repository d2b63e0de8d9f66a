#include "compiler/language/surfaces.h"

#include "compiler/language/environment.h"
#include "runtime/program/description.h"
#include "runtime/program/surface.h"

enum { MAX_SURFACES = 64 };

struct value add_surface(struct lowering *lowering, struct used_surface surface)
{
    if (lowering->surfaces.count == MAX_SURFACES) {
        report_limit(lowering, lowering->user_site, "code uses too many meshes", MAX_SURFACES,
                     "join some into one, or split the system");
        lowering->has_given_up = true;
        return no_value;
    }
    PUSH(lowering->arena, lowering->surfaces, surface);
    return (struct value){.type = TYPE_MESH, .image = lowering->surfaces.count - 1};
}

/* What the prelude means by the mesh "": one triangle with no area. */
static const struct surface blank_surface = {
    .mesh = {.name = "",
             .vertices = &(const mote_mesh_vertex){.normal = {0, 1, 0}},
             .indices = (const uint32_t[3]){0},
             .vertex_count = 1,
             .index_count = 3},
    .shares = &(const float){0},
    .triangle_count = 1};

struct value named_mesh(struct lowering *lowering, const struct word *name)
{
    if (!require_context(lowering, name->where, "mesh", lowering->environment->find_mesh))
        return no_value;
    const bool is_blank = !name->text[0] && name->where.source->is_prelude;
    const struct surface *surface =
        is_blank ? &blank_surface : lowering->environment->find_mesh(lowering->compilation, name);
    if (!surface)
        return no_value;
    for (uint32_t i = 0; i < lowering->surfaces.count; i++)
        if (!lowering->surfaces.items[i].address && lowering->surfaces.items[i].surface == surface)
            return (struct value){.type = TYPE_MESH, .image = i};
    return add_surface(lowering, (struct used_surface){.surface = surface});
}

const struct surface *const *used_surfaces(const struct lowering *lowering)
{
    const struct surface **surfaces =
        NEW_ARRAY(lowering->compilation->lasting, const struct surface *, lowering->surfaces.count);
    for (uint32_t i = 0; i < lowering->surfaces.count; i++) {
        const struct used_surface *used = &lowering->surfaces.items[i];
        surfaces[i] = used->solid ? used->solid : used->surface;
    }
    return surfaces;
}

uint32_t table_of_mesh(struct value mesh, enum mesh_table table)
{
    return TABLE_FIRST_MESH + MESH_TABLES * mesh.image + table;
}

/* A binary search without branches. Each index is clamped, so even a NaN finds a triangle. */
struct value lower_triangle_at(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    const struct value mesh = call->arguments[0];
    const struct used_surface used = lowering->surfaces.items[mesh.image];
    const uint32_t most = used.address ? MAX_MESH_TRIANGLES : used.surface->triangle_count;
    const ir_value count = used.address
                               ? ir_leaf(ir, IR_STATE, IR_INT, used.address + MESH_TRIANGLE_COUNT)
                               : ir_int(ir, most);
    const ir_value last = ir_add_int(ir, count, -1);
    ir_value found = ir_int(ir, 0);
    for (uint32_t stride = MAX_MESH_TRIANGLES / 2; stride > 0; stride /= 2) {
        if (stride >= most)
            continue;
        const ir_value next = ir_min(ir, ir_add(ir, found, ir_int(ir, stride)), last);
        const ir_value start = ir_fetch(ir, IR_FLOAT, table_of_mesh(mesh, MESH_SHARES), next);
        found = ir_select(ir, ir_less_equal(ir, start, call->arguments[1].parts[0]), next, found);
    }
    return scalar_value(TYPE_INT, found);
}

struct value lower_corner_values(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    const struct value mesh = call->arguments[0];
    const ir_value vertex =
        ir_fetch(ir, IR_INT, table_of_mesh(mesh, MESH_INDICES), call->arguments[1].parts[0]);
    const ir_value size = ir_int(ir, sizeof(mote_mesh_vertex) / sizeof(scalar));
    const ir_value first = ir_add(ir, ir_multiply(ir, vertex, size), call->arguments[2].parts[0]);
    struct value values = {.type = TYPE_VEC3};
    for (int32_t i = 0; i < 3; i++)
        values.parts[i] =
            ir_fetch(ir, IR_FLOAT, table_of_mesh(mesh, MESH_VERTICES), ir_add_int(ir, first, i));
    return values;
}
