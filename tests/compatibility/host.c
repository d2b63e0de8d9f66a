/* A host written for release 0.1.0, in what C and C++ share. It calls each function of that
 * release. Do not edit it to suit a change: if it stops working, so do users' programs. */
#include <SDL.h>
#include <mote_compiler.h>
#include <mote_sdl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const mote_embedded frozen_Frozen;

#define EXPECT(condition) expect(condition, #condition)
#define SUCCEED(call) expect((call) == MOTE_OK, #call)

static void expect(bool holds, const char *text)
{
    if (holds)
        return;
    fprintf(stderr, "no longer true: %s\n", text);
    exit(1);
}

static void use_library(mote_library *library, const char *path)
{
    static const char broken[] = "particle_system Other { quoat 1 }";
    SUCCEED(mote_library_add_path(library, "."));
    SUCCEED(mote_library_load(library, path));
    SUCCEED(mote_library_load_text(library, "other", broken, strlen(broken)));
    SUCCEED(mote_library_expose(library, "Frozen", "jet.angle"));
    SUCCEED(mote_library_check(library, NULL));
    const mote_diagnostic *diagnostic = mote_library_next_diagnostic(library);
    EXPECT(diagnostic && diagnostic->severity == MOTE_WARNING && diagnostic->line == 1);
    EXPECT(strcmp(mote_library_system(library, 0), "Frozen") == 0);
    EXPECT(mote_library_file(library, 0) != NULL);
    EXPECT(mote_library_type(library, 0)->setting_count > 0);
    EXPECT(!mote_library_poll(library));
    mote_output output;
    SUCCEED(mote_library_output(library, NULL, &output));
    EXPECT(output.size > 4 && memcmp(output.bytes + 1, "ELF", 3) == 0);
}

static void run(mote_effect *effect)
{
    const mote_transform place = {{1, 2, 3}, {0, 0, 0, 1}, {1, 1, 1}};
    mote_thread_pool *pool = mote_thread_pool_create(2);
    const mote_jobs jobs = mote_thread_pool_jobs(pool);
    SUCCEED(mote_effect_prewarm(effect, 1));
    SUCCEED(mote_effect_restart(effect));
    SUCCEED(mote_effect_teleport(effect, &place));
    SUCCEED(mote_effect_move(effect, &place));
    SUCCEED(mote_effect_set_speed(effect, 2));
    SUCCEED(mote_effect_step_many(&effect, 1, 0.25F, &jobs));
    SUCCEED(mote_effect_set_emitting(effect, false));
    mote_thread_pool_destroy(pool);
    mote_box box;
    EXPECT(mote_effect_count(effect) == 2 && !mote_effect_finished(effect));
    EXPECT(mote_effect_bounds(effect, &box) && box.min[2] < 3 && box.max[2] > 3);
    EXPECT(mote_effect_statistic(effect, MOTE_STATISTIC_TIME) == 0.5);
}

static void steer(mote_effect *effect)
{
    const uint8_t pixel[4] = {1, 2, 3, 4};
    float values[2] = {5, 6};
    size_t particles = 0;
    EXPECT(mote_effect_member(effect, 0) != NULL);
    EXPECT(mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, "heat")->writable);
    SUCCEED(mote_effect_set_float(effect, "wind", 2));
    SUCCEED(mote_effect_set_image(effect, "map", pixel, 1, 1));
    SUCCEED(mote_effect_enable(effect, "jet", false));
    SUCCEED(mote_effect_signal(effect, "ping", values, 1));
    SUCCEED(mote_effect_write(effect, "heat", values, 2));
    SUCCEED(mote_effect_step(effect, 0.25F));
    const mote_event *event = mote_effect_next_event(effect);
    EXPECT(event && event->count == 1 && event->arguments[0] == 7);
    SUCCEED(mote_effect_get(effect, "wind", values, 1));
    EXPECT(values[0] == 2);
    SUCCEED(mote_effect_read(effect, "heat", values, 2, &particles));
    EXPECT(particles == 2 && values[0] == 5);
}

static void draw_through_sdl(mote_effect *effect, const mote_draw_list *list)
{
    const mote_camera camera = mote_camera_flat(-8, 8, -8, 8);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 16, 16, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *target = SDL_CreateSoftwareRenderer(surface);
    mote_renderer *renderer = mote_renderer_create_sdl(target, NULL);
    SUCCEED(mote_renderer_draw(renderer, effect, &camera));
    SUCCEED(mote_renderer_draw_list(renderer, list, &camera));
    SDL_RenderFlush(target);
    EXPECT(((const uint8_t *)surface->pixels)[8 * surface->pitch + 32] > 200);
    EXPECT(mote_renderer_create_gl(NULL) == NULL);
    EXPECT(!mote_sdl_decode_image("empty.png", NULL, 0, NULL, NULL));
    mote_renderer_destroy(renderer);
    SDL_DestroyRenderer(target);
    SDL_FreeSurface(surface);
}

static void draw(mote_effect *effect)
{
    const float eye[3] = {0, 0, 500}, target[3] = {0, 0, 0};
    const mote_camera camera = mote_camera_look_at(eye, target, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    SUCCEED(mote_draw_list_build(list, &effect, 1, &camera));
    const mote_batch *batch = mote_draw_list_batch(list, 0);
    mote_vertex vertices[8];
    float matrix[2][3];
    EXPECT(batch && batch->count == 2 && mote_batch_quads(batch, &camera, 16, vertices) == 2);
    EXPECT(mote_texture_unit_at(batch->material->passes[0]->units[0], 0, matrix)->width == 2);
    draw_through_sdl(effect, list);
    mote_draw_list_destroy(list);
}

int main(int count, char **arguments)
{
    EXPECT(count == 2 && strcmp(mote_version(), MOTE_VERSION) == 0);
    mote_library *library = mote_library_create(NULL);
    use_library(library, arguments[1]);
    mote_status status;
    mote_program *programs[2] = {mote_program_load(&frozen_Frozen, &status),
                                 mote_library_program(library, "Frozen")};
    expect(status == MOTE_OK, mote_status_text(status));
    for (size_t i = 0; i < 2; i++) {
        mote_effect *effect = mote_effect_create(programs[i], NULL);
        run(effect);
        steer(effect);
        draw(effect);
        mote_effect_destroy(effect);
    }
    mote_program_destroy(programs[0]);
    mote_library_destroy(library);
    SDL_Quit();
    return 0;
}
