/* Hot reload. Every test runs twice: with inotify, and without. */
#define _GNU_SOURCE

#include "mote_compiler.h"
#include "tests/support/deadline.h"
#include "tests/support/heap.h"
#include "tests/support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool has_inotify = true;
static int last_inotify;

/* Stands in for libc's. */
int inotify_init1(int flags)
{
    errno = EMFILE;
    return last_inotify = has_inotify ? (int)syscall(SYS_inotify_init1, flags) : -1;
}

static struct {
    mote_library *library;
    mote_effect *effect;
    struct heap heap;
    char diagnostics[4096]; /* from the last poll that found a change */
} host;

/* An image file here is its width, in one digit. */
static bool decode_digit(const char *name, const uint8_t *bytes, size_t size,
                         mote_reserve_pixels *reserve, void *sink)
{
    (void)name;
    uint8_t *pixels = size == 1 ? reserve(sink, bytes[0] - '0', 1) : NULL;
    return pixels && memset(pixels, bytes[0], 4 * (size_t)(bytes[0] - '0'));
}

static void load(const char *path)
{
    assert_int_equal(mote_library_load(host.library, path), MOTE_OK);
    host.effect = mote_effect_create(mote_library_program(host.library, "T"), NULL);
    assert_non_null(host.effect);
    host.diagnostics[0] = '\0';
}

static void start_with(const char *path, mote_decode_image *decode)
{
    host.library = mote_library_create(&(mote_library_desc){
        .watch = true, .decode_image = decode, .allocator = heap_allocator(&host.heap)});
    load(path);
}

static void start(const char *path)
{
    start_with(path, decode_digit);
}

static void release_host(void)
{
    mote_library_destroy(host.library);
    mote_effect_destroy(host.effect);
    host.library = NULL;
    host.effect = NULL;
}

static int stop(void **state)
{
    release_host();
    return scratch_leave(state) || atomic_exchange(&host.heap.blocks, 0) != 0;
}

static void run_frame(void)
{
    sleep_milliseconds(1);
    if (mote_library_poll(host.library)) {
        char *end = host.diagnostics;
        *end = '\0';
        for (const mote_diagnostic *next; (next = mote_library_next_diagnostic(host.library));)
            if (strlen(next->text) < sizeof host.diagnostics - (size_t)(end - host.diagnostics))
                end = stpcpy(end, next->text);
    }
    assert_int_equal(mote_effect_step(host.effect, 0), MOTE_OK);
}

#define RUN_UNTIL(condition)                                                     \
    for (const double deadline = deadline_from_now(); !(condition); run_frame()) \
        if (deadline_has_passed(deadline))                                       \
    fail_msg("the deadline passed before %s\n%s", #condition, host.diagnostics)

static int statistic(mote_statistic which)
{
    return (int)mote_effect_statistic(host.effect, which);
}

static int quota(void)
{
    return statistic(MOTE_STATISTIC_QUOTA);
}

static void save_by_rename(const char *path, const char *text)
{
    scratch_write("saving.tmp", text);
    assert_int_equal(rename("saving.tmp", path), 0);
}

static void every_way_of_saving_is_seen(void **state)
{
    (void)state;
    scratch_write("fx/t.particle", "T { quota 1 }");
    start("fx/t.particle");
    scratch_write("fx/t.particle", "T { quota 22 }");
    RUN_UNTIL(quota() == 22);
    save_by_rename("fx/t.particle", "T { quota 3 }");
    RUN_UNTIL(quota() == 3);
    assert_int_equal(rename("fx/t.particle", "fx/t.particle~"), 0);
    scratch_write("fx/t.particle", "T { quota 4 }");
    RUN_UNTIL(quota() == 4);

    assert_exit(run_shell("rm -r fx"), 0);
    RUN_UNTIL(strstr(host.diagnostics, "[unreadable]"));
    scratch_write("fx/t.particle", "T { quota 5 }");
    RUN_UNTIL(quota() == 5);
    assert_string_equal(host.diagnostics, "");
}

static void a_script_that_is_a_link_follows_its_target(void **state)
{
    (void)state;
    scratch_write("elsewhere/real.txt", "T { quota 1 }");
    assert_int_equal(symlink("elsewhere/real.txt", "t.particle"), 0);
    start("t.particle");
    save_by_rename("elsewhere/real.txt", "T { quota 2 }");
    RUN_UNTIL(quota() == 2);
}

static void new_files_and_imports_are_seen(void **state)
{
    (void)state;
    scratch_write("fx/t.particle", "import * from base.inc\nT : Base { }");
    start("fx");
    scratch_write("fx/new/deep/u.particle", "U { }");
    RUN_UNTIL(mote_library_system(host.library, 1));
    scratch_write("fx/new/deep/base.inc", "Base { quota 2 }");
    RUN_UNTIL(quota() == 2);
    scratch_write("fx/new/deep/base.inc", "Base { quota 33 }");
    RUN_UNTIL(quota() == 33);
}

static void a_broken_save_says_why_and_leaves_the_last_good_version(void **state)
{
    (void)state;
    static const struct {
        const char *text, *reason;
    } saves[] = {
        {"T { quota 2\n a = * }", "t.particle:2:6: error"},
        {"T { quota 3\n on update { size = nothing } }", "'nothing'"},
        {"", "no script defines it now"},
        {"T { quota 4", "stops before the last '}'"},
    };
    scratch_write("t.particle", "T { quota 1 }");
    start("t.particle");
    for (size_t i = 0; i < sizeof saves / sizeof *saves; i++) {
        save_by_rename("t.particle", saves[i].text);
        RUN_UNTIL(strstr(host.diagnostics, saves[i].reason));
        assert_int_equal(statistic(MOTE_STATISTIC_RELOADS), 0);
    }
    save_by_rename("t.particle", "T { quota 5 }");
    RUN_UNTIL(quota() == 5);
    assert_string_equal(host.diagnostics, "");
}

static void materials_and_images_are_watched_and_not_lost(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { material M }");
    scratch_write("textures/a.png", "1");
    start("t.particle");
    save_by_rename("m.material",
                   "material M { technique { pass { texture_unit { texture a.png } } } }");
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 1);
    save_by_rename("textures/a.png", "2");
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 2);

    save_by_rename("textures/a.png", "damaged");
    RUN_UNTIL(strstr(host.diagnostics, "[not-reloaded]"));
    assert_int_equal(unlink("m.material"), 0);
    RUN_UNTIL(strstr(host.diagnostics, "[missing-material]"));
    assert_contains(host.diagnostics, "[not-reloaded]");
    assert_int_equal(statistic(MOTE_STATISTIC_RELOADS), 2);
}

static void an_untouched_program_keeps_its_version_and_its_warnings(void **state)
{
    (void)state;
    scratch_write("fx/t.particle", "T { qouta 1\n material a.png }");
    scratch_write("fx/u.particle", "U { }");
    scratch_write("fx/a.png", "1");
    start("fx");
    save_by_rename("fx/u.particle", "U { }\nV { }");
    RUN_UNTIL(mote_library_system(host.library, 2));
    assert_contains(host.diagnostics, "qouta");
    assert_int_equal(statistic(MOTE_STATISTIC_RELOADS), 0);
    save_by_rename("fx/a.png", "2");
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 1);
}

static void expect_attribute(const char *name, float first, float second)
{
    float values[2];
    size_t count;
    assert_int_equal(mote_effect_read(host.effect, name, values, 2, &count), MOTE_OK);
    assert_int_equal(count, 2);
    assert_true(values[0] == first && values[1] == second);
}

static void live_particles_and_the_hosts_values_carry_over(void **state)
{
    (void)state;
    static const char burst[] = "emitter Point {\n emission_rate 2\n duration -1\n }";
    scratch_write("t.particle", scratch_format("T { param step = 1\n attribute float heat = 10 * "
                                               "id\n on update { heat += step }\n %s }",
                                               burst));
    start("t.particle");
    assert_int_equal(mote_effect_set_float(host.effect, "step", 2), MOTE_OK);
    mote_effect_step(host.effect, 0.1F);
    mote_effect_step(host.effect, 0.1F);
    expect_attribute("heat", 2, 12);

    save_by_rename(
        "t.particle",
        scratch_format(
            "T { attribute float fresh = 5 + id\n param step = 3\n attribute float heat = 0\n"
            " on update { heat += 100 * step }\n %s }",
            burst));
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 1);
    mote_effect_step(host.effect, 0.1F);
    expect_attribute("heat", 202, 212);
    expect_attribute("fresh", 5, 6);
}

static void a_program_asked_for_during_a_reload_is_not_left_behind(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { }\nU { quota 1 }");
    start("t.particle");
    save_by_rename("t.particle", "T { }\nU { quota 2 }");
    /* Whether or not the watcher has finished by now, the outcome must be the same. */
    sleep_milliseconds(100);
    mote_effect_destroy(host.effect);
    host.effect = mote_effect_create(mote_library_program(host.library, "U"), NULL);
    RUN_UNTIL(quota() == 2);
}

static void reloads_leave_no_memory_behind(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { quota 1 }");
    start("t.particle");
    size_t settled = 0;
    for (int i = 2; i < 30; i++) {
        save_by_rename("t.particle", scratch_format("T { quota %d\n stray 1 }", i));
        RUN_UNTIL(quota() == i);
        if (i == 4)
            settled = host.heap.blocks;
    }
    /* One block kept by each reload would be too many. */
    RUN_UNTIL(host.heap.blocks <= settled + 4);
}

static struct {
    sigset_t blocked;
    size_t stack_bytes;
} decoding_thread;

static bool note_thread(const char *name, const uint8_t *bytes, size_t size,
                        mote_reserve_pixels *reserve, void *sink)
{
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &decoding_thread.stack_bytes);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_BLOCK, NULL, &decoding_thread.blocked);
    return decode_digit(name, bytes, size, reserve, sink);
}

static void set_default_stack(size_t bytes)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    assert_int_equal(pthread_setattr_default_np(&attributes), 0);
    pthread_attr_destroy(&attributes);
}

static void the_thread_has_a_large_stack_and_takes_only_its_own_faults(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { quota 1 }");
    scratch_write("a.png", "1");
    set_default_stack(128 << 10);
    start_with("t.particle", note_thread);
    set_default_stack(8 << 20);
    save_by_rename("t.particle", "material M { technique { pass { texture_unit {\n"
                                 "texture a.png } } } }\nT { quota 2\n material M }");
    RUN_UNTIL(quota() == 2);
    assert_true(decoding_thread.stack_bytes > 7 << 20);
    assert_int_equal(sigismember(&decoding_thread.blocked, SIGINT), 1);
    assert_int_equal(sigismember(&decoding_thread.blocked, SIGSEGV), 0);
    assert_int_equal(sigismember(&decoding_thread.blocked, SIGBUS), 0);
}

static bool is_watched(const char *folder)
{
    struct stat status;
    assert_int_equal(stat(folder, &status), 0);
    char path[64], wanted[64], listing[4096] = "";
    (void)snprintf(path, sizeof path, "/proc/self/fdinfo/%d", last_inotify);
    (void)snprintf(wanted, sizeof wanted, " ino:%jx ", (uintmax_t)status.st_ino);
    const int file = open(path, O_RDONLY);
    assert_true(read(file, listing, sizeof listing - 1) > 0);
    close(file);
    return strstr(listing, wanted) != NULL;
}

/* The folder holds no file that was read, so replacing it causes no reload. */
static void a_folder_that_is_replaced_is_watched_again(void **state)
{
    (void)state;
    scratch_write("fx/t.particle", "T { quota 1 }");
    scratch_write("fx/more/notes.txt", "");
    scratch_write("other/notes.txt", "");
    start("fx");
    RUN_UNTIL(!has_inotify || is_watched("fx/more"));
    assert_int_equal(renameat2(AT_FDCWD, "other", AT_FDCWD, "fx/more", RENAME_EXCHANGE), 0);
    RUN_UNTIL(!has_inotify || is_watched("fx/more"));
    scratch_write("fx/more/u.particle", "U {");
    RUN_UNTIL(strstr(host.diagnostics, "u.particle"));
}

/* ---- Links --------------------------------------------------------------------------------- */

static void point(const char *link, const char *target)
{
    assert_int_equal(symlink(target, ".next"), 0);
    assert_int_equal(rename(".next", link), 0);
}

static void write_versions(const char *path, const char *name)
{
    for (int i = 1; i <= 3; i++)
        scratch_write(scratch_format("v%d/%s", i, path),
                      scratch_format("%s { quota %d }", name, i));
}

static void a_link_anywhere_on_a_loaded_path_is_followed(void **state)
{
    (void)state;
    static const char *const paths[] = {
        "now", "now/", "now/fx", "now/fx/t.particle", "chain", "far/up/fx/../fx", "one.particle"};
    write_versions("fx/t.particle", "T");
    assert_exit(run_shell("mkdir far && ln -s ../chain far/up && ln -s \"$PWD/now\" chain && "
                          "ln -s far/up/fx/t.particle one.particle"),
                0);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        release_host();
        point("now", "v1");
        start(paths[i]);
        point("now", "v2");
        RUN_UNTIL(quota() == 2);
        save_by_rename("v2/fx/t.particle", scratch_format("T { quota %zu }", 10 + i));
        RUN_UNTIL(quota() == 10 + (int)i);
        scratch_write("v2/fx/t.particle", "T { quota 2 }");
    }
}

static void a_link_may_go_or_dangle_for_a_while(void **state)
{
    (void)state;
    write_versions("t.particle", "T");
    point("now", "v1");
    start("now");
    assert_int_equal(unlink("now"), 0);
    RUN_UNTIL(strstr(host.diagnostics, "[unreadable]"));
    point("now", "v2");
    RUN_UNTIL(quota() == 2);
    point("now", "now");
    RUN_UNTIL(strstr(host.diagnostics, "loop"));
    point("now", "v4");
    RUN_UNTIL(strstr(host.diagnostics, "no such file"));
    assert_int_equal(rename("v3", "v4"), 0);
    RUN_UNTIL(quota() == 3);
}

static void a_search_path_that_is_a_link_is_followed(void **state)
{
    (void)state;
    write_versions("base.inc", "Base");
    scratch_write("fx/t.particle", "import * from base.inc\nT : Base { }");
    point("now", "v1");
    host.library = mote_library_create(&(mote_library_desc){.watch = true});
    assert_int_equal(mote_library_add_path(host.library, "now"), MOTE_OK);
    load("fx/t.particle");
    point("now", "v2");
    RUN_UNTIL(quota() == 2);
}

static void a_linked_subfolder_in_an_import_is_followed(void **state)
{
    (void)state;
    write_versions("base.inc", "Base");
    scratch_write("t.particle", "import * from now/base.inc\nT : Base { }");
    assert_exit(run_shell("mkdir .old && mv v? .old"), 0);
    point("now", ".old/v1");
    start("t.particle");
    point("now", ".old/v2");
    RUN_UNTIL(quota() == 2);
    assert_int_equal(unlink("now"), 0);
    RUN_UNTIL(strstr(host.diagnostics, "[missing-import]"));
    point("now", ".old/v3");
    RUN_UNTIL(quota() == 3);
}

#define MATERIAL(image) "material M { technique { pass { texture_unit { texture " image " } } } }"

static void links_to_materials_and_images_are_followed(void **state)
{
    (void)state;
    scratch_write("t.particle", "T { material M }");
    scratch_write("store/first", MATERIAL("a.png"));
    scratch_write("store/second", MATERIAL("b.png"));
    scratch_write("store/1", "1");
    scratch_write("store/2", "2");
    point("m.material", "store/first");
    point("a.png", "store/1");
    point("b.png", "store/3");
    start("t.particle");
    point("a.png", "store/2");
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 1);
    point("m.material", "store/second");
    RUN_UNTIL(strstr(host.diagnostics, "b.png"));
    save_by_rename("store/3", "3");
    RUN_UNTIL(statistic(MOTE_STATISTIC_RELOADS) == 2);
}

/* The script is one file in both, but what lies beside it differs. */
static void a_link_is_followed_to_another_name_of_the_same_file(void **state)
{
    (void)state;
    write_versions("base.inc", "Base");
    scratch_write("v1/t.particle", "import * from base.inc\nT : Base { }");
    assert_exit(run_shell("ln v1/t.particle v2 && mkdir fx && ln -s ../now/t.particle fx"), 0);
    point("now", "v1");
    start("fx/t.particle");
    point("now", "v2");
    RUN_UNTIL(quota() == 2);
}

static void a_folder_on_the_way_or_nearby_may_be_swapped(void **state)
{
    (void)state;
    scratch_write("game/fx/t.particle", "T { quota 1\n material a.png }");
    scratch_write("game/textures/a.png", "1");
    scratch_write("new/fx/t.particle", "T { quota 2\n material a.png }");
    scratch_write("new/textures/a.png", "1");
    start("game/fx");
    assert_int_equal(renameat2(AT_FDCWD, "new", AT_FDCWD, "game", RENAME_EXCHANGE), 0);
    RUN_UNTIL(quota() == 2);
    assert_int_equal(rename("game/textures", "old"), 0);
    RUN_UNTIL(strstr(host.diagnostics, "a.png"));
    assert_int_equal(rename("new/textures", "game/textures"), 0);
    RUN_UNTIL(!*host.diagnostics);
}

static void watches_move_with_a_link(void **state)
{
    (void)state;
    write_versions("t.particle", "T");
    assert_exit(run_shell("mkdir links"), 0);
    point("links/now", "../v1");
    start("links/now");
    RUN_UNTIL(!has_inotify || (is_watched("v1") && is_watched("links")));
    point("links/now", "../v2");
    RUN_UNTIL(quota() == 2);
    RUN_UNTIL(!has_inotify || (is_watched("v2") && is_watched("links") && !is_watched("v1")));
    assert_exit(run_shell("mv v2 old && mv v3 v2"), 0);
    RUN_UNTIL(quota() == 3);
    RUN_UNTIL(!has_inotify || (is_watched("v2") && !is_watched("old")));
}

#define RELOAD_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RELOAD_TEST(every_way_of_saving_is_seen),
        RELOAD_TEST(a_script_that_is_a_link_follows_its_target),
        RELOAD_TEST(new_files_and_imports_are_seen),
        RELOAD_TEST(a_broken_save_says_why_and_leaves_the_last_good_version),
        RELOAD_TEST(materials_and_images_are_watched_and_not_lost),
        RELOAD_TEST(an_untouched_program_keeps_its_version_and_its_warnings),
        RELOAD_TEST(live_particles_and_the_hosts_values_carry_over),
        RELOAD_TEST(a_program_asked_for_during_a_reload_is_not_left_behind),
        RELOAD_TEST(reloads_leave_no_memory_behind),
        RELOAD_TEST(the_thread_has_a_large_stack_and_takes_only_its_own_faults),
        RELOAD_TEST(a_folder_that_is_replaced_is_watched_again),
        RELOAD_TEST(a_link_anywhere_on_a_loaded_path_is_followed),
        RELOAD_TEST(a_link_may_go_or_dangle_for_a_while),
        RELOAD_TEST(a_search_path_that_is_a_link_is_followed),
        RELOAD_TEST(a_linked_subfolder_in_an_import_is_followed),
        RELOAD_TEST(links_to_materials_and_images_are_followed),
        RELOAD_TEST(a_link_is_followed_to_another_name_of_the_same_file),
        RELOAD_TEST(a_folder_on_the_way_or_nearby_may_be_swapped),
        RELOAD_TEST(watches_move_with_a_link),
    };
    const int failures = cmocka_run_group_tests_name("with inotify", tests, NULL, NULL);
    has_inotify = false;
    return failures + cmocka_run_group_tests_name("by polling", tests, NULL, NULL);
}
