#include "cli/render/offline_render.h"

#include "cli/common/heap.h"
#include "cli/render/camera_fit.h"
#include "cli/ui/screen.h"

#include <stdlib.h>

enum { MOST_GLIMPSES = 48 };

struct studio {
    const struct film_plan *plan;
    struct simulation *simulation;
    struct reel *reel;
    struct progress progress;
    mote_camera camera;
    struct screen *screen;
    mote_draw_list *list;
    struct picture drawn;
    struct picture *lead_in; /* the frames before the first */
};

/* Runs up to the frame that has `remaining` frames after it. */
static bool run_to_frame(struct studio *studio, size_t remaining, const char *task)
{
    const struct film_plan *plan = studio->plan;
    while (studio->simulation->steps + remaining * plan->steps_per_frame < plan->last_step) {
        if (!simulation_step(studio->simulation))
            return false;
        progress_update(&studio->progress, task, (double)studio->simulation->steps,
                        (double)plan->last_step);
    }
    return true;
}

/* An animation is rehearsed, so that one camera holds all of it. */
static bool frame_effect(struct studio *studio, float aspect)
{
    const struct film_plan *plan = studio->plan;
    struct simulation *simulation = studio->simulation;
    const size_t stride = (plan->frames + MOST_GLIMPSES - 1) / MOST_GLIMPSES;
    struct survey seen = {0};
    bool is_fine = true;
    for (size_t remaining = plan->frames; is_fine && remaining-- > 0;) {
        is_fine = run_to_frame(studio, remaining, "framing");
        if (remaining % stride == 0)
            survey_glimpse(&seen, simulation->effects, simulation->count, 1);
    }
    if (is_fine && seen.count == 0)
        print_warning("there are no particles to see at that time");
    const struct orbit view = survey_frame(&seen, (float)plan->viewing->fov, aspect);
    studio->camera = orbit_camera(&view, aspect);
    survey_free(&seen);
    return is_fine && (plan->frames + plan->fading_frames == 1 || simulation_restart(simulation));
}

static bool place_camera(struct studio *studio)
{
    const struct viewing_settings *viewing = studio->plan->viewing;
    const float aspect = (float)studio->reel->desc.width / (float)studio->reel->desc.height;
    if (!viewing->eye.is_given)
        return frame_effect(studio, aspect);
    studio->camera =
        mote_camera_look_at(viewing->eye.at, viewing->target.at, (float)viewing->fov, aspect);
    return true;
}

static bool photograph(struct studio *studio, size_t remaining, struct picture *frame)
{
    if (!run_to_frame(studio, remaining, "drawing"))
        return false;
    struct screen *screen = studio->screen;
    const struct gif_desc *desc = &studio->reel->desc;
    const uint8_t *rgb = desc->background;
    screen->driver->clear(screen, (SDL_Color){rgb[0], rgb[1], rgb[2], desc->transparent ? 0 : 255});
    mote_status status = mote_draw_list_build(studio->list, studio->simulation->effects,
                                              studio->simulation->count, &studio->camera);
    if (status == MOTE_OK)
        status = screen->driver->draw_effects(screen, studio->list, &studio->camera,
                                              (SDL_Rect){0, 0, screen->width, screen->height});
    if (status == MOTE_OK && !screen->driver->read(screen, 0, 0, &studio->drawn))
        status = MOTE_ERROR_GRAPHICS;
    if (status != MOTE_OK)
        return print_error("cannot draw: %s", screen_failure(status));
    picture_shrink(frame, &studio->drawn);
    return true;
}

static bool shoot(struct studio *studio, struct picture *frame)
{
    const size_t fading = studio->plan->fading_frames;
    for (size_t i = fading; i-- > 0;) {
        studio->lead_in[i] = picture_create(frame->width, frame->height);
        if (!photograph(studio, studio->plan->frames + i, &studio->lead_in[i]))
            return false;
    }
    for (size_t remaining = studio->plan->frames; remaining-- > 0;) {
        if (!photograph(studio, remaining, frame))
            return false;
        if (remaining < fading)
            picture_fade(frame, &studio->lead_in[remaining],
                         (float)(fading - remaining) / (float)(fading + 1));
        if (!reel_add(studio->reel, frame))
            return false;
    }
    return true;
}

bool film(const struct film_plan *plan, struct simulation *simulation, struct reel *reel)
{
    struct screen *screen = screen_open_hidden(&(struct screen_desc){
        .width = reel->desc.width * plan->supersample,
        .height = reel->desc.height * plan->supersample,
        .without_gl = plan->viewing->without_gl,
        .transparent = reel->desc.transparent,
    });
    if (!screen)
        return false;
    struct studio studio = {
        .plan = plan,
        .simulation = simulation,
        .reel = reel,
        .progress = progress_start(),
        .screen = screen,
        .list = mote_draw_list_create(NULL),
        .drawn = picture_create(screen->width, screen->height),
        .lead_in = heap_allocate(plan->fading_frames, sizeof(struct picture)),
    };
    struct picture frame = picture_create(reel->desc.width, reel->desc.height);
    const bool is_done =
        place_camera(&studio) && shoot(&studio, &frame) && reel_commit(reel, &studio.progress);

    progress_finish(&studio.progress);
    picture_free(&frame);
    for (size_t i = 0; i < plan->fading_frames; i++)
        picture_free(&studio.lead_in[i]);
    free(studio.lead_in);
    picture_free(&studio.drawn);
    mote_draw_list_destroy(studio.list);
    screen_close(screen);
    return is_done;
}
