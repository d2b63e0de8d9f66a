#include "compiler/mesh/meshes.h"

#include "compiler/mesh/mesh_block.h"
#include "compiler/mesh/mesh_file.h"

/* The systems that a child is in, innermost first. */
struct lineage {
    const struct system *system;
    const struct lineage *outer;
};

const struct surface *find_mesh(struct compilation *compilation, const struct word *name)
{
    static const struct surface failed;
    workspace_observe_asset(compilation->workspace, DEFINITION_MESH, name, compilation->arena);
    struct table *meshes = &compilation->assets->meshes;
    const char *label = asset_label(compilation->arena, name);
    const struct surface *found = table_get(meshes, label);
    /* Once the meshes are too large together, which has been reported, no more are made. */
    if (!found && !compilation->assets->budget.accounts[MESH_BYTES].has_blamed) {
        const struct item *block = workspace_find(compilation->workspace, DEFINITION_MESH, name);
        found =
            block ? make_mesh_block(compilation, name, block) : read_mesh_file(compilation, name);
        table_put(compilation->arena, meshes, label, found ? found : &failed);
    }
    return found == &failed ? NULL : found;
}

static bool names_param(const struct lineage *lineage, const struct word *name)
{
    for (; lineage; lineage = lineage->outer) {
        const item_array *declarations = &lineage->system->declarations;
        for (uint32_t i = 0; i < declarations->count; i++)
            if (declarations->items[i]->kind == ITEM_PARAM &&
                word_is(&declarations->items[i]->name, name->text))
                return true;
    }
    return false;
}

static const mote_mesh *mesh_to_draw(struct compilation *compilation, const struct lineage *lineage)
{
    const struct word *name = &lineage->system->mesh_name;
    if (names_param(lineage, name) &&
        !workspace_find(compilation->workspace, DEFINITION_MESH, name)) {
        report(compilation->diagnostics, name->where, ERROR_OUT_OF_PLACE, "a param",
               "as the mesh that particles are drawn as");
        hint(compilation->diagnostics,
             "name a mesh block or file; a mesh param is for 'emitter Mesh'");
        return NULL;
    }
    const struct surface *surface = find_mesh(compilation, name);
    return surface ? &surface->mesh : NULL;
}

static void finish_system(struct compilation *compilation, struct system *system,
                          const struct lineage *outer)
{
    const struct lineage lineage = {system, outer};
    if (system->mesh_name.text)
        system->mesh = mesh_to_draw(compilation, &lineage);
    for (uint32_t i = 0; i < system->children.count; i++)
        finish_system(compilation, system->children.items[i], &lineage);
}

bool finish_meshes(struct compilation *compilation, struct system *system)
{
    const size_t errors = compilation->diagnostics->errors;
    finish_system(compilation, system, NULL);
    return compilation->diagnostics->errors == errors;
}
