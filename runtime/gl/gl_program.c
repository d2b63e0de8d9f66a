#include "runtime/gl/gl_program.h"

#include "base/hash.h"
#include "runtime/draw/axes.h"
#include "runtime/draw/sheet.h"
#include "runtime/gl/gl_shader.h"

static bool build_program(const struct gl_api *gl, const struct renderer_platform *platform,
                          const struct shader_key *key, struct gl_program *program)
{
    struct shader_text vertex, fragment;
    write_vertex_shader(key, &vertex);
    write_fragment_shader(key, &fragment);
    char log[SHADER_LOG_SIZE] = "";
    GLuint name = gl_build_program(gl, vertex.bytes, fragment.bytes, log);
    if (!name) {
        platform->set_error("OpenGL refused a shader: %s", log);
        return false;
    }
    static const GLint units[MOTE_MAX_UNITS] = {0, 1, 2, 3, 4, 5, 6, 7};
    gl->UseProgram(name);
    gl->Uniform1iv(gl->GetUniformLocation(name, "textures"), key->unit_count, units);
    *program = (struct gl_program){name, gl->GetUniformLocation(name, "to_clip"),
                                   gl->GetUniformLocation(name, "slots")};
    return true;
}

static void set_slot(float slot[4], struct vec3 xyz, float w)
{
    memcpy(slot, (float[]){xyz.x, xyz.y, xyz.z, w}, sizeof(float[4]));
}

static void fill_pass_slots(float slots[][4], const struct draw_call *call)
{
    const mote_pass *pass = call->pass;
    memcpy(slots[SLOT_TINT], pass->tint, sizeof pass->tint);
    memcpy(slots[SLOT_OFFSET], pass->offset, sizeof pass->offset);
    slots[SLOT_PASS][0] = (float)pass->flipbook_columns;
    slots[SLOT_PASS][1] = (float)pass->flipbook_rows;
    slots[SLOT_PASS][2] = roundf(pass->alpha_reference * 255);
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
    struct sheet sheet = sheet_of(call->batch);
    set_slot(slots[SLOT_RIGHT], viewpoint.right, viewpoint.handedness);
    set_slot(slots[SLOT_UP], viewpoint.up, 0);
    set_slot(slots[SLOT_FORWARD], viewpoint.forward, 0);
    set_slot(slots[SLOT_EYE], viewpoint.eye, viewpoint.has_eye);
    set_slot(slots[SLOT_COMMON_DIRECTION], vec3_at(billboard->common_direction), 0);
    set_slot(slots[SLOT_COMMON_UP], vec3_at(billboard->common_up), 0);
    set_slot(slots[SLOT_COMMON_RIGHT], common_right(&viewpoint, billboard), 0);
    set_slot(slots[SLOT_LAYOUT],
             (struct vec3){billboard->centre[0], billboard->centre[1], (float)sheet.columns},
             (float)sheet.rows);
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
}

static void set_uniforms(const struct gl_api *gl, const struct gl_program *program,
                         const struct draw_call *call, bool is_instanced)
{
    float slots[SLOT_FIRST_UNIT + MOTE_MAX_UNITS * SLOTS_PER_UNIT][4] = {{0}};
    fill_pass_slots(slots, call);
    if (is_instanced && call->batch->billboard->shape == MOTE_SHAPE_POINT_SPRITE)
        fill_point_slots(slots, call);
    else if (is_instanced)
        fill_billboard_slots(slots, call);
    gl->Uniform4fv(program->slots, (GLsizei)unit_slot(call->pass->unit_count, 0), slots[0]);

    /* Quads from mote_batch_quads are in world space already. */
    float from_world[16], from_model[16];
    matrix_product(from_world, call->camera->projection, call->camera->view);
    matrix_product(from_model, from_world, call->batch->model);
    gl->UniformMatrix4fv(program->to_clip, 1, GL_FALSE, is_instanced ? from_model : from_world);
}

mote_status gl_use_program(const struct gl_api *gl, mote_renderer *renderer,
                           const struct draw_call *call, bool is_instanced)
{
    struct shader_key key = shader_key_of(call, is_instanced, renderer->desc.transparent);
    struct resource *resource =
        renderer_resource(renderer, RESOURCE_PROGRAM, hash_bytes(0, &key, sizeof key));
    if (!resource)
        return MOTE_ERROR_MEMORY;
    if (!resource->program.name && !build_program(gl, renderer->platform, &key, &resource->program))
        return MOTE_ERROR_GRAPHICS;
    gl->UseProgram(resource->program.name);
    set_uniforms(gl, &resource->program, call, is_instanced);
    return MOTE_OK;
}
