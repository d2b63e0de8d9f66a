/* mote dump and mote bench, and through them the options of all the commands that simulate. */
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A burst of `count` particles in the first step. */
#define BURST(count) \
    "emitter Point\n{\nname jet\nemission_rate " #count "\nduration -1\ntime_to_live 8\n}\n"

static void write_system(const char *body)
{
    scratch_write("a.particle", scratch_format("particle_system Fx/A\n{\n%s\n}\n", body));
}

static const char *dump(const char *options)
{
    struct outcome outcome = run_mote("dump a.particle %s", options);
    assert_exit(outcome, 0);
    return outcome.out;
}

static void assert_refused(const char *options, const char *message)
{
    struct outcome outcome = run_mote("dump a.particle --time 1 %s", options);
    assert_exit(outcome, 1);
    assert_contains(outcome.err, message);
    assert_string_equal(outcome.out, "");
}

static void numbers_are_short_and_read_back_exactly(void **state)
{
    (void)state;
    write_system(BURST(1) "attribute a = vec4(0, -0.1, 0.00025, 1200)\n"
                          "attribute b = vec4(1 / 3, -infinity, 1e-9, 1.5e20)");
    assert_contains(dump("--time 0.1 --attributes a,b"),
                    "\n0,-0.1,0.00025,1200,0.33333334,-inf,9.99999972e-10,1.50000003e+20\n");
}

static void a_nan_has_no_sign(void **state)
{
    (void)state;
    write_system(
        BURST(1) "param zero = 0\nattribute a = vec2(infinity * zero, -(infinity * zero))");
    assert_contains(dump("--time 0.1 --attributes a"), "\nnan,nan\n");
}

static void the_viewer_is_at_the_origin_unless_it_is_given(void **state)
{
    (void)state;
    write_system(BURST(1) "attribute seen = viewer");
    assert_contains(dump("--time 0.1 --attributes seen"), "\n0,0,0\n");
    assert_contains(dump("--time 0.1 --attributes seen --instances 2 --viewer 1,-2,3"),
                    "\n1,-2,3\n1,-2,3\n");
}

static void the_default_columns_are_ogres(void **state)
{
    (void)state;
    write_system(BURST(1) "on update\n{\nposition = vec3(1, 2, 3); velocity = vec3(4, 8, 12)\n"
                          "colour = vec4(0.1, 0.2, 0.3, 0.4); size = vec2(5, 6)\n"
                          "rotation = 7; frame = 2.75\n}");
    assert_string_equal(dump("--time 0.5 --dt 1/4"),
                        "x,y,z,vx,vy,vz,r,g,b,a,width,height,rotation,ttl,total_ttl,frame\n"
                        "2,4,6,4,8,12,0.1,0.2,0.3,0.4,5,6,7,7.75,8,2\n");
    assert_int_equal(count_lines(dump("--time 0")), 1);
}

static void time_is_rounded_to_whole_steps(void **state)
{
    (void)state;
    write_system(BURST(1) "system attribute steps = 0\nsystem on update { steps += 1 }");
    assert_string_equal(dump("--attributes steps --time 1"), "steps\n60\n");
    assert_string_equal(dump("--attributes steps --time 1.04 --dt 0.1"), "steps\n10\n");
    assert_string_equal(dump("--attributes=steps --time=1.06 --dt=1/10"), "steps\n11\n");
}

static void named_columns_may_be_vectors_components_and_shared_values(void **state)
{
    (void)state;
    write_system(BURST(2) "attribute v = vec3(id, 5, 6)\nparam p = vec2(7, 8)\n"
                          "system attribute s = 9\nparam many = list(vec2, 4)");
    assert_string_equal(dump("--time 1 --attributes v,p,s,v.y,total_ttl"),
                        "v.x,v.y,v.z,p.x,p.y,s,v.y,total_ttl\n0,5,6,7,8,9,5,8\n1,5,6,7,8,9,5,8\n");
    assert_refused("--attributes postion", "did you mean 'position'?");
    assert_refused("--attributes v.w", "no attribute 'v.w'");
    assert_refused("--attributes v,", "no attribute ''");
    assert_refused("--attributes many", "is a list");
}

static void instances_take_consecutive_seeds_whatever_the_threads(void **state)
{
    (void)state;
    write_system(BURST(3) "attribute luck = random()");
    const char *first = dump("--time 1 --attributes luck --seed 7");
    const char *second = dump("--time 1 --attributes luck --seed 8");
    assert_string_not_equal(first, second);
    const char *both = scratch_format("%s%s", first, second + strlen("luck\n"));
    assert_string_equal(dump("--time 1 --attributes luck --seed 7 --instances 2"), both);
    assert_string_equal(dump("--time 1 --attributes luck --seed 7 --instances 2 --threads 3"),
                        both);
    assert_string_equal(dump("--time 1 --attributes luck --seed 7 --threads 3"), first);
}

static void the_longest_system_name_wins_over_a_child(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system Fx/A\n{\n" BURST(1) "particle_system b\n{\n" BURST(
                                    2) "}\n"
                                       "particle_system sparks\n{\n" BURST(
                                           3) "}\n}\n"
                                              "particle_system Fx/A/b\n{\n" BURST(4) "}\n");
    assert_int_equal(count_lines(dump("--time 1 --system Fx/A")), 1 + 1);
    assert_int_equal(count_lines(dump("--time 1 --system Fx/A/sparks")), 1 + 3);
    assert_int_equal(count_lines(dump("--time 1 --system Fx/A/b")), 1 + 4);
    assert_refused("", "the systems are: Fx/A, Fx/A/b");
    assert_refused("--system fx/a", "did you mean 'Fx/A'?");
    assert_refused("--system A", "did you mean 'Fx/A'?");
    assert_refused("--system Fx/A/sprks", "did you mean 'sparks'?");
}

static void bad_scripts_are_refused(void **state)
{
    (void)state;
    assert_refused("", "a.particle");
    scratch_write("a.particle", "// Nothing yet.\n");
    assert_refused("", "no particle_system");
    write_system("on update { velocity = * }");
    assert_refused("", "a.particle:3:24: error: ");
    write_system("on update { velocity = nothing }");
    assert_refused("", "a.particle:3:24: error: ");
    write_system(BURST(1));
    assert_refused("--cpu pentium9000", "pentium9000");
}

static void set_reaches_params_lists_switches_and_settings(void **state)
{
    (void)state;
    write_system(BURST(1) "param wind = vec3(0, 0, 0)\nparam lit = false\n"
                          "param many = list(vec2, 2)\nattribute last = many[1].y");
    assert_string_equal(dump("--time 1 --instances 2 --attributes wind,lit,last "
                             "--set wind=1,-2,1/4 --set lit=true --set many=1,2,3,4"),
                        "wind.x,wind.y,wind.z,lit,last\n1,-2,0.25,1,4\n1,-2,0.25,1,4\n");
    assert_int_equal(count_lines(dump("--time 1 --set jet=false")), 1);
    assert_string_equal(dump("--time 1 --attributes vx,vy --set jet.direction=0,1,0"),
                        "vx,vy\n0,1\n");
    assert_refused("--set wnid=1,2,3", "did you mean 'wind'?");
    assert_refused("--set wind=1,2", "'wind' takes 3 numbers, not 2");
    assert_refused("--set wind=north", "not 'north'");
    assert_refused("--set many=1,2,3", "up to 2 items of 2 numbers");
    assert_refused("--set jet.angel=1", "angel");
}

static void write_one_pixel(const char *path, uint8_t red, uint8_t blue)
{
    const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = blue, 0, red};
    scratch_write_bytes(path, tga, sizeof tga);
}

static void set_gives_an_image_param_a_file(void **state)
{
    (void)state;
    write_one_pixel("red.tga", 255, 0);
    write_one_pixel("blue.tga", 0, 255);
    write_system(BURST(1) "param mask = image(\"red.tga\")\n"
                          "on spawn { colour = sample(mask, vec2(0.5, 0.5)) }");
    assert_string_equal(dump("--time 1 --attributes r,b --set mask=blue.tga"), "r,b\n0,1\n");
    assert_refused("--set mask=absent.png", "cannot read 'absent.png'");
    assert_refused("--set mask=a.particle", "not an image");
}

static void a_signal_is_sent_just_before_the_step_that_begins_at_its_time(void **state)
{
    (void)state;
    write_system(BURST(1) "attribute marks = 0\non signal mark(float by) { marks += by }");
    const char *signals = "--dt 0.1 --attributes marks --signal 0.5:mark=2 --signal 0.26:mark=1";
    assert_string_equal(dump(scratch_format("--time 0.3 %s", signals)), "marks\n0\n");
    assert_string_equal(dump(scratch_format("--time 0.5 %s", signals)), "marks\n1\n");
    assert_string_equal(dump(scratch_format("--time 0.6 %s", signals)), "marks\n3\n");
    assert_refused("--signal 1:makr=1", "did you mean 'mark'?");
    assert_refused("--signal 1:mark", "'mark' takes 1 number, not 0");
}

static void a_closed_pipe_is_reported(void **state)
{
    (void)state;
    write_system("quota 50000\n" BURST(50000));
    struct outcome outcome =
        run_shell("{ \"$MOTE\" dump a.particle --time 0.1; echo \"status $?\" >&2; } | true");
    assert_string_equal(outcome.err,
                        "mote: error: cannot write to standard output: Broken pipe\nstatus 1\n");
}

static void the_cache_goes_where_the_environment_says(void **state)
{
    (void)state;
    write_system(BURST(1));
    static const char *const cases[][3] = {
        {"MOTE_CACHE=\"$PWD/own\" XDG_CACHE_HOME=\"$PWD/xdg\"", "dump --time 1", "./own/"},
        {"XDG_CACHE_HOME=\"$PWD/xdg\"", "dump --time 1", "./xdg/mote/"},
        {"", "dump --time 1", "./home/.cache/mote/"},
        {"MOTE_CACHE=", "dump --time 1", ""},
        {"", "bench --steps 1", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_exit(run_shell("rm -rf own xdg home; unset MOTE_CACHE XDG_CACHE_HOME; "
                              "HOME=\"$PWD/home\" %s \"$MOTE\" %s a.particle",
                              cases[i][0], cases[i][1]),
                    0);
        const char *entries = run_shell("find . -mindepth 2 -type f").out;
        assert_int_equal(count_lines(entries) > 0, cases[i][2][0] != '\0');
        assert_contains(entries, cases[i][2]);
    }
}

static double figure(const char *json, const char *key)
{
    const char *label = scratch_format("\"%s\": ", key);
    assert_contains(json, label);
    return strtod(strstr(json, label) + strlen(label), NULL);
}

static void bench_counts_the_particles_of_all_instances(void **state)
{
    (void)state;
    write_system("quota 500\n" BURST(500));
    static const char *const modes[] = {"", "--draw", "--quads", "--threads 2"};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        struct outcome outcome =
            run_mote("bench a.particle --warmup 1 --steps 20 --instances 3 --json %s", modes[i]);
        assert_exit(outcome, 0);
        assert_int_equal(count_lines(outcome.out), 1);
        assert_true(figure(outcome.out, "particles") == 1500);
        assert_true(figure(outcome.out, "bytes_per_particle") >= sizeof(float));
        assert_true(figure(outcome.out, "ns_per_particle_step") >=
                    figure(outcome.out, "ns_per_particle_step_min"));
        assert_true(figure(outcome.out, "compile_ms") > 0);
    }
    assert_contains(run_mote("bench a.particle --steps 1").out, " 500\n");
    assert_contains(run_mote("bench a.particle --steps 1 --quads --cpu evaluator").out,
                    ", interpreted, with its draw list and vertices\n");
    assert_contains(run_mote("bench a.particle --steps 1 --quads --json").out,
                    "\"draw\": true, \"quads\": true");
}

static void bench_counts_crowded_searches(void **state)
{
    (void)state;
    write_system(
        "quota 300\n on update { for other in neighbours(99) { frame += 1 } }\n" BURST(300));
    const char *command = "bench a.particle --warmup 0.5 --steps 4 --instances 2";
    assert_true(figure(run_mote("%s --json", command).out, "crowded_per_step") == 600);
    assert_contains(run_mote("%s", command).out, "crowded searches");
}

static void bench_invents_no_figure_without_particles(void **state)
{
    (void)state;
    write_system(BURST(1));
    struct outcome outcome = run_mote("bench a.particle --warmup 9 --steps 2 --json");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "\"particles\": 0, \"ns_per_particle_step\": null");
    assert_contains(outcome.err, "no particle was alive");
}

static void a_setting_that_is_not_numbers_cannot_be_set(void **state)
{
    (void)state;
    static const char *const settings[] = {"emitter0.name", "ColourImage.image",
                                           "LinearForce.force_application"};
    scratch_write("a.particle", "particle_system A { emitter Point { }\n"
                                "affector ColourImage { }\naffector LinearForce { } }\n");
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        struct outcome outcome = run_mote("dump a.particle --time 0 --set %s=1", settings[i]);
        assert_exit(outcome, 1);
        assert_contains(outcome.err, scratch_format("'%s' cannot be used as a param", settings[i]));
    }
}

static void a_switchs_name_may_hold_an_equals_sign(void **state)
{
    (void)state;
    scratch_write("a.particle", "particle_system A { emitter Point { name \"jet=1\"\nburst 3 } }");
    assert_int_equal(count_lines(run_mote("dump a.particle --time 0.1").out), 4);
    assert_int_equal(count_lines(run_mote("dump a.particle --time 0.1 --set jet=1=0").out), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(numbers_are_short_and_read_back_exactly),
        SCRATCH_TEST(a_nan_has_no_sign),
        SCRATCH_TEST(the_viewer_is_at_the_origin_unless_it_is_given),
        SCRATCH_TEST(the_default_columns_are_ogres),
        SCRATCH_TEST(time_is_rounded_to_whole_steps),
        SCRATCH_TEST(named_columns_may_be_vectors_components_and_shared_values),
        SCRATCH_TEST(instances_take_consecutive_seeds_whatever_the_threads),
        SCRATCH_TEST(the_longest_system_name_wins_over_a_child),
        SCRATCH_TEST(bad_scripts_are_refused),
        SCRATCH_TEST(set_reaches_params_lists_switches_and_settings),
        SCRATCH_TEST(set_gives_an_image_param_a_file),
        SCRATCH_TEST(a_signal_is_sent_just_before_the_step_that_begins_at_its_time),
        SCRATCH_TEST(a_closed_pipe_is_reported),
        SCRATCH_TEST(the_cache_goes_where_the_environment_says),
        SCRATCH_TEST(bench_counts_the_particles_of_all_instances),
        SCRATCH_TEST(bench_counts_crowded_searches),
        SCRATCH_TEST(bench_invents_no_figure_without_particles),
        SCRATCH_TEST(a_setting_that_is_not_numbers_cannot_be_set),
        SCRATCH_TEST(a_switchs_name_may_hold_an_equals_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
