/* Each part of the GPU's executor gives all that a host sees of the CPU's, with many tiles and
 * pages. The language's own cases are in gpu_language_test. */
#include "tests/fuzz/twins.h"
#include "tests/runtime/gl/compute/pair.h"

struct sample {
    const char *body;
    size_t least_particles;
    unsigned steps;
};

/* An odd seed moves and turns the effect, and 3 scales and tints it too. */
static void compare(const struct sample *sample, uint64_t seed, bool looks_only_at_end)
{
    mote_program *program = host_program(sample->body);
    struct twins twins = {{program, program},
                          .device = test_device(DEVICE_AWKWARD),
                          .seed = seed,
                          .steps = sample->steps,
                          .looks_only_at_end = looks_only_at_end};
    if (!twins_agree(&twins))
        fail_msg("%s", twins.difference);
    assert_null(twins.cpu_reason);
    assert_in_range(twins.most_particles, sample->least_particles, SIZE_MAX);
}

static int enter(void **state)
{
    void *scratch;
    (void)state;
    return host_enter_for_gpu(&scratch);
}

static void run_sample(void **state)
{
    compare(*state, 3, false);
    compare(*state, 4, true);
}

#define SAMPLE(name, ...)                                     \
    {                                                         \
        name, run_sample, enter, host_leave, &(struct sample) \
        {                                                     \
            __VA_ARGS__                                       \
        }                                                     \
    }

#define RIBBON(settings) \
    "quota 2000\n renderer ribbon\n" settings SPRAY(6000) "on spawn { strand = id % 7 * 70001 }"

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        SAMPLE("a pool is compacted as it turns over, and the stillborn use up ids",
               "quota 3000\n material Added\n" SPRAY(
                   9000) "on spawn { if id % 5 == 0 { kill } }\n"
                         "affector LinearForce { force_vector 0 -9 0 }",
               1000, 60),
        SAMPLE("a full quota is shared among timers and orders of any size",
               "quota 700\n" SPRAY(
                   9000) "attribute born = time\n attribute order = index + batch / 2\n"
                         "emitter Box { name box\n emission_rate 7001\n time_to_live 0.1 }\n"
                         "system on every 0.07 { emit box 33 }\n"
                         "on death { emit spray (id % 50 == 0 ? 200000000 : id % 3) }",
               700, 20),
        SAMPLE(
            "orders go between local and world space, with their places and aims",
            "quota 900\n" SPRAY(
                4000) "attribute heat = random()\n"
                      "on every 0.04 { if id % 4 == 0 { emit Near 2 at (position * 2) towards "
                      "velocity } }\n"
                      "on death { emit Near 1\n notify died(id, position) }\n"
                      "particle_system Near { quota 4000\n local_space true\n autostart false\n"
                      "attribute warmth = parent.heat\n" SPRAY(
                          1) "on death { emit Far 1 }\n"
                             "particle_system Far { quota 4000\n autostart false\n" SPRAY(1) "} }",
            2000, 20),
        SAMPLE("sums are taken in the CPU's lanes, blocks and chunks",
               "quota 18000\n attribute heat = random(-1, 3)\n"
               "system attribute all = sum(heat)\n system attribute least = lowest(heat)\n"
               "system attribute added = 0\n system attribute int births = 0\n"
               "emitter Point { name spray\n emission_rate 900000\n time_to_live 0.2 }\n"
               "system on start { emit spray 1000 }\n"
               "on spawn { added += heat\n births += 1 }\n on update { heat += all * 1e-6 }",
               17000, 5),
        SAMPLE(
            "neighbours are met in the same order, in a crowd too",
            "quota 900\n emitter Box { width 6\n height 2\n depth 2\n emission_rate 9000\n"
            "time_to_live_min 0.1\n time_to_live_max 0.5 }\n system attribute pull = sum(near)\n"
            "attribute near = 0\n"
            "on update { for other in neighbours(0.9) { near = near * 0.9 + other.position.x } }",
            800, 10),
        SAMPLE("picks, and neighbours in birth order",
               "quota 600\n" SPRAY(
                   9000) "attribute int near = 0\n"
                         "on signal cull() pick 40 where id % 2 == 0 { notify culled(id)\n kill }\n"
                         "system on every 0.05 { signal cull() }\n"
                         "on update { for other in neighbours(0.3) { near += other.id } }",
               500, 10),
        SAMPLE("followers, and births that read the time",
               "quota 300\n" SPRAY(1500) "on spawn { start Trail attached }\n"
                                         "particle_system Trail { quota 2500\n autostart false\n "
                                         "attribute born = time\n" SPRAY(90) "}",
               2000, 20),
        SAMPLE("sorted instances, with extras and headings",
               "quota 3000\n sorted true\n billboard_type oriented_self\n material Blended\n" SPRAY(
                   15000) "attribute heat = random()\n on pixel { pixel.rgb *= vec3(heat, life, "
                          "uv.x) }",
               1500, 10),
        SAMPLE("sorted meshes",
               "quota 700\n sorted true\n renderer mesh\n mesh Cube\n material Blended\n" SPRAY(
                   9000) "affector Tumble { rotation_speed_range_end 300 }",
               600, 6),
        SAMPLE("a ribbon", RIBBON(""), 700, 10),
        SAMPLE("a strip that goes by length", RIBBON("ribbon_uv length\n ribbon_facing self\n"),
               700, 10),
        SAMPLE("a strip that is tiled", RIBBON("ribbon_uv tile 0.1\n"), 700, 10),
        SAMPLE("lights", "quota 40\n renderer light\n" SPRAY(300), 30, 10),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
