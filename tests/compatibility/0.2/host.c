/* host FOLDER: the folder is this one. It is linked with the object of ../frozen.particle. */
#include "host.h"

#include <mote_assimp.h>

/* As the header from `mote compile` has them. The test puts that header in front of this file. */
#ifndef MOTE_SYSTEMS_OF_frozen
extern const mote_embedded frozen_Frozen;
#define MOTE_SYSTEMS_OF_frozen() &frozen_Frozen
#endif

static const char *folder;

const char *frozen_path(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

mote_library *load_frozen(const char *name)
{
    mote_library *library = mote_library_create(&(mote_library_desc){
        .cpu = "evaluator", .gpu = true, .decode_mesh = mote_assimp_decode_mesh});
    mote_library_load(library, frozen_path(name));
    mote_library_check(library, NULL);
    const mote_diagnostic *said = mote_library_next_diagnostic(library);
    expect(!said, said ? said->text : "", name, 0);
    return library;
}

mote_effect *start_effect(mote_library *library, const char *system)
{
    mote_effect *effect = mote_effect_create(mote_library_program(library, system), NULL);
    expect(mote_effect_step(effect, 0.25F) == MOTE_OK, "it runs", system, 0);
    return effect;
}

static void find_embedded_systems(void)
{
    static const mote_embedded *const systems[] = {MOTE_SYSTEMS(frozen), NULL};
    SAME_TEXT(mote_embedded_name(systems[0]), "Frozen");
    EXPECT(mote_embedded_find(systems, "Thawed") == NULL);
    mote_program *program = mote_program_load(mote_embedded_find(systems, "Frozen"), NULL);
    SAME_TEXT(mote_program_name(program), "Frozen");
    mote_program_destroy(program);
}

static const char pale[] = "particle_system Pale { emitter Point { colour 1 0 0 } }";

static double is_interpreted_in(mote_tier tier, bool waits)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.first_tier = tier});
    SUCCEED(mote_library_load_text(library, "pale", pale, strlen(pale)));
    mote_effect *effect = start_effect(library, "Pale");
    if (waits)
        mote_library_finish_compiling(library);
    SUCCEED(mote_effect_step(effect, 0.25F));
    const double answer = mote_effect_statistic(effect, MOTE_STATISTIC_INTERPRETED);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    return answer;
}

static void choose_tiers(void)
{
    EXPECT(mote_compiler_has_llvm());
    EXPECT(is_interpreted_in(MOTE_TIER_DEFAULT, false) == 0);
    EXPECT(is_interpreted_in(MOTE_TIER_MACHINE_CODE, false) == 0);
    EXPECT(is_interpreted_in(MOTE_TIER_INTERPRETER, true) == 0);
}

static void take_notes_and_shaders(void)
{
    mote_library *library = mote_library_create(&(mote_library_desc){.notes = true});
    SUCCEED(mote_library_load_text(library, "pale", pale, strlen(pale)));
    SUCCEED(mote_library_check(library, "Pale"));
    const mote_diagnostic *note = mote_library_next_diagnostic(library);
    EXPECT(note && note->severity == MOTE_NOTE);
    mote_output plain, compute;
    SUCCEED(mote_library_output(library, &(mote_output_desc){.format = MOTE_FORMAT_GLSL}, &plain));
    SUCCEED(mote_library_output(
        library, &(mote_output_desc){.format = MOTE_FORMAT_GLSL, .gpu = true}, &compute));
    EXPECT(compute.size > plain.size);
    mote_library_destroy(library);
}

static void list_optional_systems(void)
{
    mote_library *library =
        mote_library_create(&(mote_library_desc){.decode_mesh = mote_assimp_decode_mesh});
    SUCCEED(mote_library_load(library, folder));
    size_t last = 0;
    while (mote_library_system(library, last + 1))
        last++;
    SAME_TEXT(mote_library_system(library, last), "Program");
    EXPECT(mote_library_system_is_optional(library, last));
    EXPECT(!mote_library_system_is_optional(library, 0));
    mote_library_destroy(library);
}

/* A decoder of the host's, whose mesh files name the file that has their triangles. */
static bool decode_by_name(const char *name, const uint8_t *bytes, size_t size,
                           const mote_mesh_sink *sink)
{
    static const mote_mesh_vertex corners[] = {{{0, 0, 0}, {0, 0, 1}, {0, 0}},
                                               {{1, 0, 0}, {0, 0, 1}, {1, 0}},
                                               {{0, 5, 0}, {0, 0, 1}, {0, 1}}};
    size_t side_size = 0;
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    if (!strstr(name, "rock.obj")) {
        sink->explain(sink->context, "it is no rock");
        return false;
    }
    const uint8_t *side = sink->read(sink->context, "rock.obj", &side_size);
    EXPECT(side && side_size == size && memcmp(side, bytes, size) == 0);
    EXPECT(sink->reserve(sink->context, 3, 3, &vertices, &indices));
    memcpy(vertices, corners, sizeof corners);
    memcpy(indices, (const uint32_t[]){0, 1, 2}, 3 * sizeof *indices);
    return true;
}

static void decode_meshes(void)
{
    static const char script[] = "particle_system Rock { param body = mesh(\"rock.obj\") }\n"
                                 "particle_system Other { param body = mesh(\"host.h\") }";
    mote_library *library = mote_library_create(
        &(mote_library_desc){.cpu = "evaluator", .decode_mesh = decode_by_name});
    SUCCEED(mote_library_load_text(library, frozen_path("text"), script, strlen(script)));
    mote_effect *effect = start_effect(library, "Rock");
    NEAR(mote_effect_mesh(effect, "body")->bounds.max[1], 5);
    EXPECT(mote_effect_statistic(effect, MOTE_STATISTIC_INTERPRETED) == 1);
    EXPECT(!mote_library_program(library, "Other"));
    EXPECT(strstr(mote_library_next_diagnostic(library)->message, "it is no rock") != NULL);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void read_preview_blocks(void)
{
    mote_library *library = load_frozen("drawing.particle");
    const mote_preview *preview = mote_library_preview(library, "Viewed");
    SAME_TEXT(preview->scene, "Torus");
    EXPECT(preview->scene_mesh->index_count > 0 && preview->hdr);
    EXPECT(preview->has_eye && preview->eye[2] == 3);
    EXPECT(preview->has_target && preview->target[2] == 6);
    EXPECT(preview->has_background && preview->background[2] == 0.3F);
    EXPECT(preview->has_ambient && preview->ambient[0] == 0.4F);
    EXPECT(preview->has_sun && preview->sun[2] == 0.8F);
    EXPECT(preview->has_sun_direction && preview->sun_direction[1] == 1);
    EXPECT(preview->has_fov && preview->fov == 30 && preview->has_floor && preview->floor == -1);
    EXPECT(preview->has_exposure && preview->exposure == 2);
    EXPECT(preview->has_bloom && preview->bloom == 0.5F);
    preview = mote_library_preview(library, "Bare");
    EXPECT(!preview->scene && !preview->has_floor && preview->has_fov);
    mote_library_destroy(library);
}

int main(int count, char **arguments)
{
    EXPECT(count == 2);
    folder = arguments[1];
    find_embedded_systems();
    choose_tiers();
    take_notes_and_shaders();
    list_optional_systems();
    decode_meshes();
    read_preview_blocks();
    use_language();
    use_effects();
    use_draw_lists();
    use_opengl();
    return 0;
}
