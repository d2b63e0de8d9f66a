#include "compiler/mesh/mesh_file.h"

const struct surface *read_mesh_file(struct compilation *compilation, const struct word *name)
{
    report(compilation->diagnostics, name->where, ERROR_MESH_MISSING, name->text);
    return NULL;
}
