#include "runtime/gl/gl_scene.h"

#include "runtime/gl/gl_copy.h"
#include "runtime/gl/gl_program.h"
#include "runtime/gl/gl_renderer.h"
#include "runtime/gl/gl_texture.h"

/* ---- Space ----------------------------------------------------------------------------------- */

/* The cofactors have the directions of the inverse, and exist even if the model is flat. */
static void fill_model_slots(float slots[][4], const float model[16])
{
    const float side = matrix_mirrors(model) ? -1 : 1;
    for (size_t i = 0; i < 3; i++) {
        const struct vec3 cofactors =
            vec3_cross(matrix_row(model, (i + 1) % 3), matrix_row(model, (i + 2) % 3));
        set_slot(slots[SLOT_MODEL_X + i], matrix_row(model, i), model[12 + i]);
        set_slot(slots[SLOT_NORMAL_X + i], vec3_scale(cofactors, side), 0);
    }
}

static void fill_eye_slots(float slots[][4], const mote_camera *camera)
{
    static const mote_batch world = {.model = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    const struct viewpoint viewpoint = viewpoint_of(&world, camera);
    set_slot(slots[SLOT_WORLD_EYE], viewpoint.eye, viewpoint.has_eye);
    set_slot(slots[SLOT_WORLD_FORWARD], viewpoint.forward, 0);
}

/* Sets a slot to z_share * z + w_share * w of clip space, as a row that takes an offset from the
 * eye. The sum is made in view space, since it may be the small difference of two rows. */
static void set_clip_row(float slot[4], const mote_camera *camera, float z_share, float w_share)
{
    float row[4];
    for (size_t i = 0; i < 4; i++)
        row[i] = z_share * camera->projection[4 * i + 2] + w_share * camera->projection[4 * i + 3];
    for (size_t i = 0; i < 3; i++)
        slot[i] = vec3_dot(vec3_at(row), vec3_at(camera->view + 4 * i));
    slot[3] = row[3];
}

/* ---- Depth, colour and light ----------------------------------------------------------------- */

/* `unit` must be the active one. */
static mote_status bind_unmipped(struct gl_renderer *self, uint32_t unit, GLuint texture,
                                 mote_filter filter)
{
    const mote_sampler sampler = {.address = {MOTE_ADDRESS_CLAMP, MOTE_ADDRESS_CLAMP},
                                  .min_filter = filter,
                                  .mag_filter = filter,
                                  .mip_filter = MOTE_FILTER_NONE};
    self->context.gl.BindTexture(GL_TEXTURE_2D, texture);
    return gl_bind_sampler(&self->context, &self->base, unit, &sampler);
}

/* The name of the texture that the host has given for a buffer, or 0 if a copy must serve. OpenGL
 * ES may not read what is attached to the framebuffer, even if nothing is written there. */
static GLuint host_texture(const struct gl_renderer *self, enum host_buffer buffer)
{
    const mote_scene *scene = &self->base.scene;
    const GLuint name = buffer == HOST_DEPTH ? scene->depth_texture : scene->colour_texture;
    const bool is_loop = name && !gl_has(&self->context, FEATURE_DESKTOP) &&
                         gl_is_attached(&self->context, buffer, name);
    return is_loop ? 0 : name;
}

/* A parameter of the bound texture, or `otherwise` in OpenGL ES 3.0, which has no such query. */
static GLint ask_texture(const struct gl_context *context, GLenum what, GLint otherwise)
{
    GLint answer = otherwise;
    if (context->GetTexLevelParameteriv)
        context->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, what, &answer);
    return answer;
}

/* Binds the texture to the active unit. A host may resize its target and forget its textures. */
static mote_status check_host_texture(struct gl_renderer *self, GLuint texture, const char *member)
{
    const struct gl_context *context = &self->context;
    const GLint *viewport = self->viewport;
    if (context->gl.IsTexture(texture)) {
        /* If OpenGL refuses a texture of another kind, the size found is that of texture 0. */
        context->gl.BindTexture(GL_TEXTURE_2D, 0);
        context->gl.BindTexture(GL_TEXTURE_2D, texture);
        if (ask_texture(context, GL_TEXTURE_WIDTH, INT32_MAX) >= viewport[0] + viewport[2] &&
            ask_texture(context, GL_TEXTURE_HEIGHT, INT32_MAX) >= viewport[1] + viewport[3])
            return MOTE_OK;
    }
    return report_error(&self->base.desc,
                        "the scene's %s is not a 2D texture that covers the viewport", member);
}

static void fill_depth_slots(float slots[][4], const struct gl_depth *depth,
                             const struct draw_call *call)
{
    const bool is_reversed = call->is_depth_reversed != depth->is_inverted; /* in clip space */
    const float nearer = is_reversed ? 1 : -1;
    if (depth->implied.depth_range == MOTE_DEPTH_RANGE_ZERO_TO_ONE)
        set_clip_row(slots[SLOT_NEARNESS], call->camera, nearer, !is_reversed);
    else
        set_clip_row(slots[SLOT_NEARNESS], call->camera, nearer / 2, 0.5F);
    set_clip_row(slots[SLOT_CLIP_W], call->camera, 0, 1);
    const float farthest = depth->range[!is_reversed], nearest = depth->range[is_reversed];
    slots[SLOT_DEPTH_RANGE][0] = farthest;
    slots[SLOT_DEPTH_RANGE][1] = nearest != farthest ? 1 / (nearest - farthest) : 0;
}

static mote_status bind_depth(struct gl_renderer *self, const struct draw_call *call)
{
    struct gl_scene *scene = &self->scene;
    gl_activate_unit(&self->context, &self->host, UNIT_DEPTH);
    const GLuint given = host_texture(self, HOST_DEPTH);
    if (given) {
        scene->depth = given;
        if (check_host_texture(self, scene->depth, "depth_texture") != MOTE_OK)
            return MOTE_ERROR_GRAPHICS;
    } else if (!scene->depth_is_known) {
        struct scene_texture copy;
        const mote_status status =
            gl_copy_buffer(&self->context, &self->base, HOST_DEPTH, self->viewport, &copy);
        if (status != MOTE_OK)
            return status;
        scene->depth = copy.name;
        scene->depth_is_known = true;
    }
    /* Slots of zero give every depth the nearness of the far plane. */
    if (scene->depth)
        fill_depth_slots(scene->slots, &self->depth, call);
    return bind_unmipped(self, UNIT_DEPTH, scene->depth, MOTE_FILTER_POINT);
}

/* OpenGL decodes the texels of such a texture, whatever the host takes them for. */
static bool is_srgb_format(GLenum format)
{
    return format == GL_SRGB8_ALPHA8 || format == GL_SRGB8 || format == GL_SRGB_ALPHA ||
           format == GL_SRGB;
}

static void fill_picture_slots(struct gl_renderer *self, const struct draw_call *call,
                               GLenum format)
{
    const struct gl_api *gl = &self->context.gl;
    float(*slots)[4] = self->scene.slots;
    GLint origin = GL_LOWER_LEFT;
    if (gl_has(&self->context, FEATURE_CLIP_CONTROL))
        gl->GetIntegerv(GL_CLIP_ORIGIN, &origin);
    for (size_t i = 0; i < 2; i++) {
        slots[SLOT_VIEWPORT][i] = (float)self->viewport[i] + 0.5F;
        slots[SLOT_VIEWPORT][2 + i] = (float)self->viewport[i] + call->viewport[i] - 0.5F;
    }
    slots[SLOT_PICTURE][0] = call->viewport[1];
    slots[SLOT_PICTURE][1] = origin == GL_UPPER_LEFT ? call->viewport[1] : -call->viewport[1];
    slots[SLOT_PICTURE][2] = call->is_linear || is_srgb_format(format);
}

static mote_status bind_colour(struct gl_renderer *self, const struct draw_call *call)
{
    const struct gl_context *context = &self->context;
    struct scene_texture texture = {.name = host_texture(self, HOST_COLOUR)};
    mote_status status;
    gl_activate_unit(context, &self->host, UNIT_COLOUR);
    if (texture.name) {
        status = check_host_texture(self, texture.name, "colour_texture");
        texture.format = ask_texture(context, GL_TEXTURE_INTERNAL_FORMAT, 0);
    } else {
        status = gl_copy_buffer(context, &self->base, HOST_COLOUR, self->viewport, &texture);
    }
    if (status != MOTE_OK)
        return status;
    fill_picture_slots(self, call, texture.format);
    const bool can_filter = texture.format != GL_RGBA32F || gl_has(context, FEATURE_FLOAT_FILTER);
    return bind_unmipped(self, UNIT_COLOUR, texture.name,
                         can_filter ? MOTE_FILTER_LINEAR : MOTE_FILTER_POINT);
}

static mote_status bind_lights(struct gl_renderer *self, const struct draw_call *call)
{
    const struct lights *lights = &self->base.lights;
    struct gl_scene *scene = &self->scene;
    if (!choose_lights(&self->base, call))
        return MOTE_ERROR_MEMORY;
    const struct sky sky = sky_of(&self->base.scene, self->base.conventions.up, call->is_linear);
    set_slot(scene->slots[SLOT_AMBIENT], vec3_at(sky.ambient), (float)lights->chosen_count);
    set_slot(scene->slots[SLOT_SUN_DIRECTION], vec3_at(sky.sun_direction), 0);
    set_slot(scene->slots[SLOT_SUN_COLOUR], vec3_at(sky.sun_colour), 0);

    if (!scene->lights)
        self->context.gl.GenTextures(1, &scene->lights);
    gl_activate_unit(&self->context, &self->host, UNIT_LIGHTS);
    const mote_status status = bind_unmipped(self, UNIT_LIGHTS, scene->lights, MOTE_FILTER_POINT);
    if (lights->chosen_count > 0)
        gl_upload(&self->context, (struct texel_format){GL_RGBA32F, GL_RGBA, GL_FLOAT},
                  sizeof(mote_light) / sizeof(float[4]), (GLsizei)lights->chosen_count,
                  lights->chosen.start);
    return status;
}

mote_status gl_bind_scene(struct gl_renderer *self, const struct draw_call *call)
{
    const mote_shader *shader = call->batch->shader;
    memset(self->scene.slots, 0, sizeof self->scene.slots);
    fill_model_slots(self->scene.slots, call->batch->model);
    fill_eye_slots(self->scene.slots, call->camera);
    mote_status status = shader->reads_depth ? bind_depth(self, call) : MOTE_OK;
    if (status == MOTE_OK && shader->reads_colour)
        status = bind_colour(self, call);
    if (status == MOTE_OK && shader->reads_lights)
        status = bind_lights(self, call);
    return status;
}
