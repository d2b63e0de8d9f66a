#include "cli/render/offline_render.h"

#include "cli/common/heap.h"
#include "cli/render/camera_fit.h"
#include "cli/render/layers.h"
#include "cli/render/paint_screen.h"

#include <stdlib.h>

enum { MAX_FIT_SAMPLES = 48 };

struct offline_render {
    const struct render_plan *plan;
    struct scene *scene;
    struct progress progress;
    struct shot shot; /* with an eye */
    struct painter *painter;
    struct screen *screen;
    struct layers layers;
    mote_draw_list *list;
    struct picture drawn;
    struct picture *lead_in; /* the frames before the first */
    struct frame_writer writer;
};

static float aspect_of(const struct render_plan *plan)
{
    return (float)plan->output.width / (float)plan->output.height;
}

/* Runs up to the frame that has `remaining` frames after it. */
static bool run_to_frame(struct offline_render *render, size_t remaining, const char *task)
{
    const struct render_plan *plan = render->plan;
    while (render->scene->steps + remaining * plan->steps_per_frame < plan->last_step) {
        if (!scene_step(render->scene))
            return false;
        progress_update(&render->progress, task, (double)render->scene->steps,
                        (double)plan->last_step);
    }
    return scene_wait(render->scene);
}

static void view_from_eye(const struct offline_render *render)
{
    const struct vec3 eye = render->shot.eye;
    scene_set_eye(render->scene, (float[]){eye.x, eye.y, eye.z});
}

/* Runs the whole animation once beforehand, so that one camera holds all of it. As there is no eye
 * yet, that run serves for the picture only if the viewer is given. */
static bool fit_camera(struct offline_render *render)
{
    const struct render_plan *plan = render->plan;
    struct scene *scene = render->scene;
    const size_t stride = (plan->frames + MAX_FIT_SAMPLES - 1) / MAX_FIT_SAMPLES;
    struct camera_fit fit = {0};
    bool is_ok = true;
    for (size_t remaining = plan->frames; is_ok && remaining-- > 0;) {
        is_ok = run_to_frame(render, remaining, "framing");
        if (remaining % stride == 0)
            camera_fit_sample(&fit, scene->effects, scene->count, 1);
    }
    if (is_ok && fit.count == 0)
        print_warning("there are no particles to see at that time");
    const struct orbit view =
        camera_fit_solve(&fit, plan->shot.projection, plan->shot.fov, aspect_of(plan));
    render->shot = shot_from_orbit(plan->shot, &view);
    camera_fit_free(&fit);
    const bool is_reusable =
        plan->frames + plan->fading_frames == 1 && scene->settings->viewer.is_given;
    return is_ok && (is_reusable || scene_move_to(scene, NULL));
}

/* The scene comes to the GPU only now, since fitting a camera reads the particles. */
static bool prepare_scene(struct offline_render *render)
{
    mote_device *device = render->screen->device;
    if ((!render->shot.has_eye && !fit_camera(render)) ||
        (device && !scene_move_to(render->scene, device)))
        return false;
    view_from_eye(render);
    return true;
}

static bool render_frame(struct offline_render *render, size_t remaining, struct picture *frame)
{
    if (!run_to_frame(render, remaining, "drawing"))
        return false;
    struct screen *screen = render->screen;
    const struct frames_desc *desc = &render->plan->output;
    const uint8_t *rgb = desc->background.colour;
    screen_clear(screen,
                 (SDL_Color){rgb[0], rgb[1], rgb[2], desc->background.is_transparent ? 0 : 255});
    const mote_camera camera = shot_camera(&render->shot, aspect_of(render->plan));
    mote_status status =
        mote_draw_list_build(render->list, render->scene->effects, render->scene->count, &camera);
    if (status == MOTE_OK)
        status =
            paint_shot(render->painter, screen, (SDL_Rect){0, 0, screen->width, screen->height},
                       &render->shot, &camera, render->list);
    if (status == MOTE_OK && !screen->driver->read(screen, 0, 0, &render->drawn))
        status = MOTE_ERROR_GRAPHICS;
    if (status != MOTE_OK)
        return print_error("cannot draw: %s", screen_failure(status));
    picture_downscale(frame, &render->drawn);
    return true;
}

static bool render_frames(struct offline_render *render, struct picture *frame)
{
    const size_t fading = render->plan->fading_frames;
    for (size_t i = fading; i-- > 0;) {
        render->lead_in[i] = picture_create(frame->width, frame->height);
        if (!render_frame(render, render->plan->frames + i, &render->lead_in[i]))
            return false;
    }
    for (size_t remaining = render->plan->frames; remaining-- > 0;) {
        if (!render_frame(render, remaining, frame))
            return false;
        if (remaining < fading)
            picture_fade(frame, &render->lead_in[remaining],
                         (float)(fading - remaining) / (float)(fading + 1));
        if (!frame_writer_add(&render->writer, frame))
            return false;
    }
    return true;
}

static bool draw_and_commit(struct offline_render *render)
{
    const struct render_plan *plan = render->plan;
    render->screen = screen_open(&(struct screen_desc){
        .width = plan->output.width * plan->supersample,
        .height = plan->output.height * plan->supersample,
        .without_gl = plan->view->without_gl,
        .transparent = plan->output.background.is_transparent,
        .wants_device = render->scene->settings->gpu,
    });
    if (!render->screen)
        return false;
    render->progress = progress_start();
    render->list = mote_draw_list_create(NULL);
    layers_filter(&render->layers, render->list);
    render->drawn = picture_create(render->screen->width, render->screen->height);
    render->lead_in = heap_allocate(plan->fading_frames, sizeof *render->lead_in);
    struct picture frame = picture_create(plan->output.width, plan->output.height);
    const bool is_done = prepare_scene(render) && render_frames(render, &frame) &&
                         frame_writer_commit(&render->writer, &render->progress);

    progress_finish(&render->progress);
    picture_free(&frame);
    for (size_t i = 0; i < plan->fading_frames; i++)
        picture_free(&render->lead_in[i]);
    free(render->lead_in);
    picture_free(&render->drawn);
    mote_draw_list_destroy(render->list);
    scene_clear(render->scene);
    screen_close(render->screen);
    return is_done;
}

bool render_offline(const struct render_plan *plan, struct scene *scene, struct painter *painter)
{
    struct offline_render render = {
        .plan = plan,
        .scene = scene,
        .shot = plan->shot,
        .painter = painter,
        .writer = {.desc = plan->output, .cells = plan->cells, .library = scene->library}};
    layers_update(&render.layers, scene->program);
    const bool is_done = layers_apply_options(&render.layers, plan->view) &&
                         frame_writer_open(&render.writer) && draw_and_commit(&render);
    frame_writer_close(&render.writer);
    layers_free(&render.layers);
    return is_done;
}
