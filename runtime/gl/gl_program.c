#include "runtime/gl/gl_program.h"

#include "base/hash.h"
#include "runtime/draw/sheet.h"
#include "runtime/gl/gl_plan.h"
#include "runtime/gl/gl_renderer.h"
#include "runtime/gl/gl_texture.h"
#include "runtime/quads/axes.h"

/* ---- Building -------------------------------------------------------------------------------- */

static void assign_units(const struct gl_api *gl, GLuint program, const char *samplers,
                         uint32_t first, uint32_t count)
{
    static const GLint units[UNIT_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (count > 0)
        gl->Uniform1iv(gl->GetUniformLocation(program, samplers), (GLsizei)count, &units[first]);
}

static void find_uniforms(const struct gl_api *gl, const struct shader_recipe *recipe,
                          struct gl_program *program)
{
    const GLuint name = program->name;
    program->to_clip = gl->GetUniformLocation(name, "to_clip");
    program->slots = gl->GetUniformLocation(name, "slots");
    gl->UseProgram(name);
    assign_units(gl, name, "textures", 0, recipe->key.unit_count);
    if (!recipe->script)
        return;
    program->world = gl->GetUniformLocation(name, "world");
    program->uniforms = gl->GetUniformLocation(name, "mote_uniforms");
    assign_units(gl, name, "mote_images", recipe->key.unit_count, recipe->script->image_count);
    assign_units(gl, name, "scene_depth", UNIT_DEPTH, 1);
    assign_units(gl, name, "scene_colour", UNIT_COLOUR, 1);
    assign_units(gl, name, "scene_lights", UNIT_LIGHTS, 1);
}

/* Gives the program a name or a refusal, unless memory runs out. */
static void build_program(const struct gl_renderer *self, const struct shader_recipe *recipe,
                          struct gl_program *program)
{
    const mote_allocator *allocator = &self->base.desc.allocator;
    const bool has_segments = recipe->key.geometry == GEOMETRY_SEGMENTS;
    struct glsl_text vertex = {.allocator = allocator}, fragment = vertex, geometry = vertex;
    write_vertex_shader(recipe, &vertex);
    write_fragment_shader(recipe, &fragment);
    if (has_segments)
        write_geometry_shader(recipe, &geometry);
    char *log = memory_zeroed(allocator, SHADER_LOG_SIZE);
    if (log && !vertex.has_failed && !fragment.has_failed && !geometry.has_failed) {
        const struct gl_stage stages[] = {{GL_VERTEX_SHADER, vertex.bytes.start},
                                          {GL_FRAGMENT_SHADER, fragment.bytes.start},
                                          {GL_GEOMETRY_SHADER, geometry.bytes.start}};
        program->name = gl_build_stages(&self->context.gl, stages, has_segments ? 3 : 2, log);
        if (program->name)
            find_uniforms(&self->context.gl, recipe, program);
        else
            program->refusal = log;
    }
    if (!program->refusal)
        memory_free(allocator, log);
    memory_free(allocator, vertex.bytes.start);
    memory_free(allocator, fragment.bytes.start);
    memory_free(allocator, geometry.bytes.start);
}

static struct shader_recipe recipe_of(const struct gl_renderer *self, const struct draw_call *call,
                                      enum geometry geometry)
{
    struct shader_recipe recipe = {
        .key = shader_key_of(call, geometry, self->base.desc.transparent),
        .script = call->batch->shader,
        .dialect = gl_has(&self->context, FEATURE_DESKTOP) ? GLSL_330 : GLSL_300_ES};
    for (uint32_t i = 0; recipe.dialect == GLSL_300_ES && i < call->pass->unit_count; i++) {
        const mote_texture_unit unit = unit_to_bind(call, i);
        recipe.emulated[i] = gl_emulated_part(&self->context, &unit.sampler);
    }
    return recipe;
}

static uint64_t hash_recipe(const struct shader_recipe *recipe)
{
    const uint64_t script = recipe->script ? hash_number(1, recipe->script->key) : 0;
    const uint64_t hash = hash_bytes(script, &recipe->key, sizeof recipe->key);
    if (recipe->dialect == GLSL_330)
        return hash;
    return hash_bytes(hash, recipe->emulated, recipe->key.unit_count * sizeof *recipe->emulated);
}

mote_status gl_find_program(struct gl_renderer *self, const struct draw_call *call,
                            enum geometry geometry, struct gl_program *program)
{
    const struct shader_recipe recipe = recipe_of(self, call, geometry);
    struct resource *resource =
        renderer_resource(&self->base, RESOURCE_PROGRAM, hash_recipe(&recipe));
    if (!resource)
        return MOTE_ERROR_MEMORY;
    if (!resource->program.name && !resource->program.refusal)
        build_program(self, &recipe, &resource->program);
    *program = resource->program;
    if (!program->refusal)
        return program->name ? MOTE_OK : MOTE_ERROR_MEMORY;
    return report_error(&self->base.desc, "OpenGL refused a shader: %s", program->refusal);
}

/* ---- Uniforms -------------------------------------------------------------------------------- */

static void fill_pass_slots(float slots[][4], const struct draw_call *call)
{
    const mote_pass *pass = call->pass;
    memcpy(slots[SLOT_TINT], pass->tint, sizeof pass->tint);
    memcpy(slots[SLOT_OFFSET], pass->offset, sizeof pass->offset);
    for (size_t i = 0; i < 4; i++)
        slots[SLOT_BATCH_TINT][i] = tint_of(call->batch, i);
    slots[SLOT_PASS][0] = (float)pass->flipbook_columns;
    slots[SLOT_PASS][1] = (float)pass->flipbook_rows;
    slots[SLOT_PASS][2] = roundf(pass->alpha_reference * 255);
    /* Whether a mesh that is not itself mirrored loses the triangles that OpenGL calls front. */
    if (call->mirroring == MIRRORS_SOME)
        slots[SLOT_PASS][3] = (pass->cull == MOTE_CULL_FRONT) !=
                              (space_mirrors(call) != projection_mirrors(call->camera));
    const struct sheet sheet = sheet_of(call->batch);
    const float *centre = call->batch->billboard->centre;
    set_slot(slots[SLOT_LAYOUT], (struct vec3){centre[0], centre[1], (float)sheet.columns},
             (float)sheet.rows);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        const mote_texture_unit *unit = pass->units[i];
        float matrix[2][3];
        mote_texture_unit_at(unit, call->batch->time, matrix);
        set_slot(slots[unit_slot(i, UNIT_SLOT_U)], vec3_at(matrix[0]), unit->colour.manual_blend);
        set_slot(slots[unit_slot(i, UNIT_SLOT_V)], vec3_at(matrix[1]), unit->alpha.manual_blend);
        for (uint32_t k = 0; k < 2; k++)
            set_slot(slots[unit_slot(i, UNIT_SLOT_MANUAL + k)],
                     vec3_at(unit->colour.manual_sources[k]), unit->alpha.manual_sources[k][0]);
    }
}

static void fill_billboard_slots(float slots[][4], const struct draw_call *call)
{
    const mote_billboard *billboard = call->batch->billboard;
    struct viewpoint viewpoint = viewpoint_of(call->batch, call->camera);
    set_slot(slots[SLOT_RIGHT], viewpoint.right, viewpoint.handedness);
    set_slot(slots[SLOT_UP], viewpoint.up, 0);
    set_slot(slots[SLOT_FORWARD], viewpoint.forward, 0);
    set_slot(slots[SLOT_EYE], viewpoint.eye, viewpoint.has_eye);
    set_slot(slots[SLOT_COMMON_DIRECTION], vec3_at(billboard->common_direction), 0);
    set_slot(slots[SLOT_COMMON_UP], vec3_at(billboard->common_up), 0);
    struct quad_view view;
    begin_quad_view(&view, &viewpoint, billboard);
    set_slot(slots[SLOT_COMMON_RIGHT], vv_first(common_right(&view)), 0);
}

static void fill_point_slots(float slots[][4], const struct draw_call *call)
{
    const mote_point *point = &call->pass->point;
    const float *projection = call->camera->projection;
    float to_view[16];
    matrix_product(to_view, call->camera->view, call->batch->model);
    set_slot(slots[SLOT_DEPTH], matrix_row(to_view, 2), to_view[14]);
    set_slot(slots[SLOT_POINT_SIZE], (struct vec3){point->size, point->min, point->max},
             point->attenuated ? call->viewport[1] : 1);
    set_slot(slots[SLOT_POINT_FALLOFF],
             point->attenuated ? vec3_at(point->attenuation) : (struct vec3){1, 0, 0},
             point->sprite);
    slots[SLOT_PIXEL][0] = copysignf(2 / call->viewport[0], projection[0]);
    slots[SLOT_PIXEL][1] = copysignf(2 / call->viewport[1], projection[5]);
    slots[SLOT_PIXEL][2] = projection[11];
    slots[SLOT_PIXEL][3] = projection[15];
    const struct vec3 right = matrix_row(call->camera->view, 0),
                      up = matrix_row(call->camera->view, 1);
    const float pixel = 2 / (fabsf(projection[5]) * fmaxf(call->viewport[1], 1) * vec3_dot(up, up));
    set_slot(slots[SLOT_RIGHT], vec3_scale(right, pixel), 0);
    set_slot(slots[SLOT_UP], vec3_scale(up, pixel), 0);
}

static void set_uniforms(const struct gl_api *gl, const struct gl_program *program,
                         const struct draw_call *call, enum geometry geometry)
{
    float slots[MAX_SLOTS][4] = {{0}};
    fill_pass_slots(slots, call);
    if (call->batch->billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        fill_point_slots(slots, call);
    else if (shader_makes_quads(geometry))
        fill_billboard_slots(slots, call);
    gl->Uniform4fv(program->slots, (GLsizei)unit_slot(call->pass->unit_count, 0), slots[0]);

    /* Quads from mote_batch_quads are in the world already, and a script's points are put there. */
    const bool is_in_world = geometry == GEOMETRY_QUADS || call->batch->shader;
    float from_world[16], from_model[16];
    matrix_product(from_world, call->camera->projection, call->camera->view);
    matrix_product(from_model, from_world, call->batch->model);
    gl->UniformMatrix4fv(program->to_clip, 1, GL_FALSE, is_in_world ? from_world : from_model);
}

mote_status gl_use_program(struct gl_renderer *self, const struct draw_call *call,
                           enum geometry geometry)
{
    const struct gl_api *gl = &self->context.gl;
    const mote_shader *script = call->batch->shader;
    struct gl_program program;
    const mote_status status = gl_find_program(self, call, geometry, &program);
    if (status != MOTE_OK)
        return status;
    gl->UseProgram(program.name);
    set_uniforms(gl, &program, call, geometry);
    if (script)
        gl->Uniform4fv(program.world, WORLD_SLOT_COUNT, self->scene.slots[0]);
    if (script && script->uniform_count > 0)
        gl->Uniform4fv(program.uniforms, (GLsizei)script->uniform_count / 4, call->batch->uniforms);
    return MOTE_OK;
}
