#include "playground/engine/stage.h"

#include "cli/common/scripts.h"
#include "cli/common/terminal.h"

/* The shape of the pictures for which blocks choose their cameras. */
#define BLOCK_ASPECT (4.0F / 3)

/* Declared here, and not by <emscripten/html5_webgl.h>, so that native tools can check the file. */
void *emscripten_webgl_get_proc_address(const char *name);

static void print_renderer_error(void *context, const char *message)
{
    (void)context;
    print_error("cannot draw: %s", message);
}

bool stage_open(struct stage *stage, bool has_float_targets)
{
    const char *missing = gl_api_load(&stage->gl, emscripten_webgl_get_proc_address);
    if (missing)
        return print_error("WebGL lacks %s", missing);
    stage->has_float_targets = has_float_targets;
    stage->list = mote_draw_list_create(NULL);
    stage->renderer = mote_gl_create_renderer(
        &(mote_renderer_desc){.resets_gl_state = true,
                              .get_proc_address = emscripten_webgl_get_proc_address,
                              .report_error = print_renderer_error});
    stage_follow_block(stage, &(mote_preview){0});
    return stage->renderer != NULL;
}

/* A narrow canvas sees more above and below, so that it loses nothing at the sides. */
static struct shot widened_shot(const struct stage *stage)
{
    struct shot shot = stage->shot;
    const float aspect = stage->rig.aspect;
    if (shot.has_eye && aspect > 0 && aspect < BLOCK_ASPECT) {
        const float slope = tanf(shot.fov * RADIANS_PER_DEGREE / 2) * BLOCK_ASPECT / aspect;
        shot.fov = 2 * atanf(slope) / RADIANS_PER_DEGREE;
    }
    return shot;
}

void stage_reset_camera(struct stage *stage)
{
    const struct shot shot = widened_shot(stage);
    rig_take_shot(&stage->rig, &shot);
}

void stage_follow_block(struct stage *stage, const mote_preview *block)
{
    const struct shot old = stage->shot;
    stage->shot = shot_of(&(struct view_settings){.without_hdr = !stage->has_float_targets}, block);
    if (!shots_share_camera(&old, &stage->shot))
        stage_reset_camera(stage);
    const uint64_t key = block->scene_mesh ? block->scene_mesh->key : 0;
    if (key != stage->scene_key && scenery_set_mesh(&stage->painter.scenery, block->scene_mesh))
        stage->scene_key = key;
}

void stage_resize(struct stage *stage, int width, int height)
{
    stage->width = width;
    stage->height = height;
    rig_set_aspect(&stage->rig, (float)width / (float)height);
    stage->rig.view.fov = stage->rig.goal.fov = widened_shot(stage).fov;
}

static struct target_desc target_for(struct stage *stage)
{
    const uint8_t *rgb = stage->shot.background.colour;
    return (struct target_desc){
        .area = {0, 0, stage->width, stage->height},
        .samples = painter_samples(&stage->painter, stage->width, stage->height, stage->list),
        .tone = stage->shot.tone,
        .background = {(float)rgb[0] / 255, (float)rgb[1] / 255, (float)rgb[2] / 255},
        .is_blank = true};
}

void stage_draw(struct stage *stage, mote_effect *const *effects, size_t count)
{
    const struct shot shot = shot_from_orbit(stage->shot, &stage->rig.view);
    const mote_camera camera = shot_camera(&shot, stage->rig.aspect);
    if (!check_status(mote_draw_list_build(stage->list, effects, count, &camera), "draw"))
        return;
    const struct target_desc desc = target_for(stage);
    if (!effect_target_begin(&stage->gl, &stage->target, &desc)) {
        print_renderer_error(NULL, stage->target.failure);
        return;
    }
    const mote_status status = painter_draw(&stage->painter, stage->renderer, &shot, &camera,
                                            stage->height * desc.samples, stage->list);
    effect_target_end(&stage->gl, &stage->target);
    if (status != MOTE_ERROR_GRAPHICS) /* the renderer has told of that one */
        check_status(status, "draw");
}
