#include "tests/fuzz/saves.h"

#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_BUDGET = 1 << 20, PARTICLE_BUDGET = 60 };

static const float FRAME = 0.03F;

struct save save_effect(mote_effect *effect)
{
    struct save save = {0};
    mote_effect_save(effect, NULL, 0, &save.size);
    save.bytes = malloc(save.size);
    if (mote_effect_save(effect, save.bytes, save.size, &save.size) == MOTE_OK)
        return save;
    free(save.bytes);
    return (struct save){0};
}

struct save save_world(mote_world *world)
{
    struct save save = {0};
    mote_world_save(world, NULL, 0, &save.size);
    save.bytes = malloc(save.size);
    if (mote_world_save(world, save.bytes, save.size, &save.size) == MOTE_OK)
        return save;
    free(save.bytes);
    return (struct save){0};
}

static void put_number(uint8_t *bytes, uint64_t number)
{
    for (size_t i = 0; i < sizeof number; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

void repair_save(uint8_t *bytes, size_t size)
{
    if (size < HEADER_SIZE)
        return;
    put_number(bytes + SIZE_AT, size);
    uint64_t sum = 0;
    for (size_t at = SIZE_AT; at < size; at += 8) {
        for (size_t i = 0; i < 8 && at + i < size; i++)
            sum ^= (uint64_t)bytes[at + i] << 8 * i;
        sum *= 0x9e3779b97f4a7c15U;
        sum ^= sum >> 32;
    }
    put_number(bytes + CHECKSUM_AT, sum);
}

/* ---- The sampler --------------------------------------------------------------------------- */

static const char SAMPLER[] =
    "image dots { size 2 2\n pixel = vec4(uv, 1, 1) }\n"
    "particle_system Fizz { quota 2\n local_space true\n"
    "  emitter Point { burst 2\n time_to_live 0.1 }\n on death { notify fizzed() } }\n"
    "particle_system Pop {\n param power = 1\n quota 3\n blend add\n"
    "  emitter Point { emission_rate 40\n duration 0.1\n time_to_live 0.1\n velocity = power }\n"
    "  on death { notify popped(id) }\n"
    "  system on start { play Fizz attached }\n"
    "}\n"
    "particle_system Sampler {\n %s\n quota 8\n sorted true\n iteration_interval 0.02\n"
    "  nonvisible_update_timeout 0.1\n play_quota 2\n"
    "  param floor_height = -1\n param winds = list(vec3, 3)\n"
    "  param picture = image(\"dots\")\n param mesh shape = Cube\n"
    "  system attribute score = 0\n system attribute total_heat = sum(heat)\n"
    "  attribute heat = random()\n"
    "  emitter Mesh { name jet\n mesh = shape\n emission_rate 70\n time_to_live 0.2\n"
    "    duration_min 0.05\n duration_max 0.2\n repeat_delay 0.03 }\n"
    "  affector PlaneCollider { centre = vec3(0, floor_height, 0) + winds[1] }\n"
    "  affector MeshCollider { mesh = shape }\n"
    "  on spawn { colour = texel(picture, vec2(id %% 3, 1))\n emit Sparks 1 towards position\n"
    "    if id %% 3 == 0 { play Pop(power = heat) attached }\n"
    "    if id %% 4 == 0 { start Trail attached } }\n"
    "  on update { for wind in winds { velocity += wind * dt }\n"
    "    for other in neighbours(2) { heat += other.heat * dt } }\n"
    "  on death { notify died(heat) }\n"
    "  on signal kick(vec3 force) { velocity += force }\n"
    "  on signal cull(float least) pick 1 where heat > least { kill }\n"
    "  system on signal kick(vec3 force) { score += force.x }\n"
    "  system on every 0.07 { score += 1\n signal cull(0.1) }\n"
    "  particle_system Sparks { quota 6\n autostart false\n blend add\n"
    "    emitter Point { angle 180\n time_to_live_min 0.02\n time_to_live_max 0.2 }\n"
    "    on spawn { colour.r = parent.heat } }\n"
    "  particle_system Trail { quota 6\n autostart false\n renderer ribbon\n ribbon_uv tile 1\n"
    "    enabled = floor_height < 0\n"
    "    emitter Point { emission_rate 45\n time_to_live 0.1\n velocity = time } }\n"
    "}\n";

void edit_sampler(mote_library *library, bool is_edited)
{
    char text[sizeof SAMPLER + 100];
    const int size = snprintf(text, sizeof text, SAMPLER,
                              is_edited ? "attribute fresh = 2\n on update { fresh += dt }" : "");
    mote_library_load_text(library, "sampler.particle", text, (size_t)size);
    if (!mote_library_program(library, "Sampler"))
        for (const mote_diagnostic *said; (said = mote_library_next_diagnostic(library));)
            fputs(said->text, stderr);
}

mote_library *load_sampler(const char *cpu, bool is_edited)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.cpu = cpu});
    edit_sampler(library, is_edited);
    return library;
}

static void set_image_and_mesh(mote_effect *effect)
{
    static const uint8_t pixels[] = {1, 2, 3, 4, 50, 60, 70, 80, 90, 100, 110, 120};
    static const mote_mesh_vertex vertices[] = {
        {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 0, -1}}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 0};
    const mote_mesh mesh = {
        .vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 6};
    mote_effect_set_image(effect, "picture", pixels, 3, 1);
    mote_effect_set_mesh(effect, "shape", &mesh);
}

void steer_sampler(mote_effect *effect, unsigned frame)
{
    const float time = (float)frame * FRAME;
    const float winds[] = {1, time, 0, 0, time, 1, 2, 0, 0};
    mote_effect_set(effect, "winds", winds, (size_t)3 * (frame / 3 % 4));
    if (frame % 2)
        mote_effect_set_float(effect, "floor_height", time - 0.5F);
    if (frame % 3 == 1)
        mote_effect_signal(effect, "kick", winds, 3);
    if (frame == 4)
        set_image_and_mesh(effect);
    if (frame % 5 == 2)
        mote_effect_enable(effect, "jet", true);
    const mote_transform place = {{time, 0, 0}, {0, time, 0, 1}, {1, 1, 1}};
    if (frame % 7 == 6)
        mote_effect_teleport(effect, &place);
    else if (frame % 7 < 4)
        mote_effect_move(effect, &place);
}

/* Compiled once, for the evaluator, whose accesses the sanitizers see. */
static mote_program *sampler(bool is_edited)
{
    static mote_library *libraries[2];
    if (!libraries[is_edited])
        libraries[is_edited] = load_sampler("evaluator", is_edited);
    return mote_library_program(libraries[is_edited], "Sampler");
}

static mote_world *new_world(void)
{
    return mote_world_create(
        &(mote_world_desc){.particle_budget = PARTICLE_BUDGET, .memory_budget = MEMORY_BUDGET});
}

struct save sample_save(unsigned index)
{
    const unsigned frames = (unsigned[]){0, 4, 7, 13}[index / 2 % 4];
    mote_world *world = new_world();
    mote_effect *effect = mote_world_get(world, mote_world_play(world, sampler(false), NULL));
    for (unsigned frame = 1; frame <= frames; frame++) {
        mote_world_step(world, FRAME);
        steer_sampler(effect, frame);
        if (frame == 6)
            mote_world_play(world, sampler(false), NULL);
    }
    const struct save save = index % 2 ? save_world(world) : save_effect(effect);
    mote_world_destroy(world);
    return save;
}

/* ---- The target ---------------------------------------------------------------------------- */

static void look_at(mote_effect *const *effects, size_t count)
{
    const mote_camera camera = mote_camera_look_at((float[]){3, 4, 30}, (float[]){0, 0, 0}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    mote_draw_list_build(list, effects, count, &camera);
    mote_draw_list_destroy(list);
    for (size_t i = 0; i < count; i++) {
        float values[64];
        mote_effect_read(effects[i], "Sparks/position", values, 64, NULL);
        for (const mote_event *event; (event = mote_effect_next_event(effects[i]));)
            memcpy(values, event->arguments, event->count * sizeof *values);
    }
}

/* A lone effect or a world, whichever the save says that it holds. */
struct subject {
    mote_program *program;
    mote_effect *effect;
    mote_world *world;
};

static struct save save_subject(const struct subject *subject)
{
    return subject->world ? save_world(subject->world) : save_effect(subject->effect);
}

static mote_status restore_subject(const struct subject *subject, struct save save)
{
    return subject->world
               ? mote_world_restore(subject->world, save.bytes, save.size, &subject->program, 1)
               : mote_effect_restore(subject->effect, save.bytes, save.size);
}

static void play_frame(const struct subject *subject, unsigned frame)
{
    size_t count = 1;
    mote_effect *const *effects =
        subject->world ? mote_world_effects(subject->world, &count) : &subject->effect;
    look_at(effects, count);
    for (size_t i = 0; frame && i < count; i++)
        steer_sampler(effects[i], frame);
    while (mote_world_next_event(subject->world, NULL))
        continue;
    if (subject->world)
        mote_world_step(subject->world, FRAME);
    else
        mote_effect_step(subject->effect, FRAME);
}

static const char *use_restored(const struct subject *subject)
{
    static const float offset[] = {1, 2, 3};
    if (mote_effect_statistic(subject->effect, MOTE_STATISTIC_BYTES) > MEMORY_BUDGET)
        return "it went past the memory budget";
    play_frame(subject, 0);
    mote_effect_shift(subject->effect, offset);
    mote_world_shift(subject->world, offset);
    play_frame(subject, 6);
    const struct save save = save_subject(subject);
    const mote_status status = restore_subject(subject, save);
    free(save.bytes);
    mote_effect_restart(subject->effect);
    play_frame(subject, 0);
    return status == MOTE_OK || status == MOTE_ERROR_MEMORY ? NULL : "its own save was refused";
}

static const char *try_subject(const struct subject *subject, struct save save, size_t *restored)
{
    const struct save before = save_subject(subject);
    const char *fault = NULL;
    if (restore_subject(subject, save) == MOTE_OK) {
        ++*restored;
        fault = use_restored(subject);
    } else {
        const struct save after = save_subject(subject);
        if (!before.bytes || !after.bytes || after.size != before.size ||
            memcmp(after.bytes, before.bytes, after.size) != 0)
            fault = "a refusal changed something";
        free(after.bytes);
    }
    free(before.bytes);
    return fault;
}

const char *try_save(const uint8_t *bytes, size_t size, size_t *restored)
{
    if (size < HEADER_SIZE)
        return NULL;
    const struct save save = {memcpy(malloc(size), bytes, size), size};
    repair_save(save.bytes, size);
    const char *fault = NULL;
    for (unsigned is_edited = 0; !fault && is_edited < 2; is_edited++) {
        struct subject subject = {.program = sampler(is_edited)};
        if (bytes[SUBJECT_AT] == WORLD)
            mote_world_play(subject.world = new_world(), subject.program, NULL);
        else
            subject.effect = mote_effect_create(
                subject.program, &(mote_effect_desc){.memory_budget = MEMORY_BUDGET});
        fault = try_subject(&subject, save, restored);
        mote_effect_destroy(subject.effect);
        mote_world_destroy(subject.world);
    }
    free(save.bytes);
    return fault;
}

static struct verdict judge_save(const uint8_t *bytes, size_t size)
{
    size_t restored = 0;
    const char *fault = try_save(bytes, size, &restored);
    return (struct verdict){restored > 0, fault};
}

static void list_saves(sample_visitor *visit)
{
    for (unsigned i = 0; i < SAMPLE_SAVES; i++) {
        const struct save save = sample_save(i);
        visit(save.bytes, save.size);
        free(save.bytes);
    }
}

/* save_test mutates these with more care. */
const struct fuzz_target save_target = {"save", judge_save, list_saves, .mutants = 0};
