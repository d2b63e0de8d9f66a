#include "tests/compiler/mesh/mesh_library.h"

#include "runtime/program/surface.h"

#include <string.h>

enum { MAX_EFFECTS = 32 };

static struct {
    mote_library *library;
    mote_effect *effects[MAX_EFFECTS];
    size_t effect_count;
} held;

int mesh_library_leave(void **state)
{
    while (held.effect_count > 0)
        mote_effect_destroy(held.effects[--held.effect_count]);
    mote_library_destroy(held.library);
    held.library = NULL;
    return scratch_leave(state);
}

mote_library *mesh_library_start(mote_library_desc desc)
{
    mote_library_destroy(held.library);
    held.library = mote_library_create(&desc);
    assert_non_null(held.library);
    return held.library;
}

mote_library *mesh_library(void)
{
    return held.library ? held.library
                        : mesh_library_start((mote_library_desc){.cpu = "evaluator"});
}

const char *mesh_diagnostics(void)
{
    const char *text = "";
    for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(held.library));)
        text = scratch_format("%s%s", text, next->text);
    return text;
}

static mote_status load(const char *name, const char *script)
{
    const char *text =
        scratch_format("%s\nparticle_system T { param body = mesh(\"%s\") }\n", script, name);
    return mote_library_load_text(mesh_library(), "test.particle", text, strlen(text));
}

const mote_mesh *mesh_named(const char *name, const char *script)
{
    load(name, script);
    mote_program *program = mote_library_program(held.library, "T");
    assert_string_equal(mesh_diagnostics(), "");
    assert_true(held.effect_count < MAX_EFFECTS);
    mote_effect *effect = held.effects[held.effect_count++] = mote_effect_create(program, NULL);
    const mote_mesh *mesh = mote_effect_mesh(effect, "body");
    assert_non_null(mesh);
    return mesh;
}

const char *mesh_refusal(const char *name, const char *script)
{
    load(name, script);
    assert_int_equal(mote_library_check(held.library, "T"), MOTE_ERROR_SCRIPT);
    return mesh_diagnostics();
}

double mesh_volume(const mote_mesh *mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3)
        volume += vec3_dot(vec3_at(mesh->vertices[mesh->indices[i]].position),
                           triangle_normal(mesh->vertices, &mesh->indices[i]));
    return volume / 6;
}
