/* What libmote-compiler asks of each platform: files, paths, text and watching. There is no cmocka
 * for Windows or wasm, so this prints TAP. It fills the current folder with its files. */
#include "mote_compiler.h"

#include "tests/platforms/system.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FIRE(level) \
    "particle_system Fire\n{\nquota 5000\nparam level = " level "\nemitter Point {\n}\n}\n"

enum { DEADLINE_SECONDS = 30 };

static mote_library *library;
static mote_effect *effect;
static char problems[4096];
static bool has_failed;

#define EXPECT(condition)                                                    \
    do {                                                                     \
        if (!(condition)) {                                                  \
            printf("# line %d: %s\n# %s\n", __LINE__, #condition, problems); \
            has_failed = true;                                               \
            return;                                                          \
        }                                                                    \
    } while (false)

#define RUN_UNTIL(condition)                                   \
    do {                                                       \
        const time_t deadline = time(NULL) + DEADLINE_SECONDS; \
        while (!(condition) && time(NULL) < deadline)          \
            run_frame();                                       \
        EXPECT(condition);                                     \
    } while (false)

static void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

static void take_problems(void)
{
    for (const mote_diagnostic *problem; (problem = mote_library_next_diagnostic(library));)
        strncat(problems, problem->text, sizeof problems - strlen(problems) - 1);
}

static void stop(void)
{
    mote_effect_destroy(effect);
    mote_library_destroy(library);
    effect = NULL, library = NULL, *problems = '\0';
}

static void start(const char *path)
{
    stop();
    library = mote_library_create(&(mote_library_desc){.watch = true});
    if (mote_library_load(library, path) == MOTE_OK)
        effect = mote_effect_create(mote_library_program(library, "Fire"), NULL);
    take_problems();
}

static void run_frame(void)
{
    mote_library_poll(library);
    take_problems();
    mote_effect_step(effect, 1.0F / 60);
    pause_briefly();
}

static float level(void)
{
    float value = -1;
    mote_effect_get(effect, "level", &value, 1);
    return value;
}

static void a_script_is_reloaded_while_its_effect_runs(void)
{
    write_text("fire.particle", FIRE("1"));
    start("fire.particle");
    RUN_UNTIL(mote_effect_count(effect) >= 3);
    float before[3 * 64], after[3 * 64];
    size_t count;
    EXPECT(mote_effect_read(effect, "position", before, 3 * 64, &count) == MOTE_OK);

    write_text("fire.particle", FIRE("2"));
    /* With no time passing, the particles are the same ones however long the reload takes. */
    mote_effect_set_speed(effect, 0);
    RUN_UNTIL(level() == 2);
    EXPECT(mote_effect_count(effect) == count);
    EXPECT(mote_effect_read(effect, "position", after, 3 * 64, &count) == MOTE_OK);
    EXPECT(memcmp(before, after, 3 * count * sizeof *after) == 0);

    write_text("fire.new", FIRE("3"));
    replace_file("fire.new", "fire.particle");
    RUN_UNTIL(level() == 3);
}

static void a_broken_save_leaves_the_last_good_version(void)
{
    write_text("broken.particle", FIRE("1"));
    start("broken.particle");
    write_text("broken.particle", FIRE("2 +* 2"));
    RUN_UNTIL(strstr(problems, "broken.particle:4:"));
    EXPECT(level() == 1);
    write_text("broken.particle", FIRE("3"));
    RUN_UNTIL(level() == 3);
}

static void new_files_and_imports_are_watched(void)
{
    make_folder("fx");
    make_folder("fx/parts");
    write_text("fx/base.particle", FIRE("1"));
    start("fx");
    EXPECT(level() == 1 && !mote_library_system(library, 1));
    write_text("fx/parts/more.particle", "particle_system More\n{\n}\n");
    RUN_UNTIL(mote_library_system(library, 1));

    write_text("fx/parts/base.inc", "abstract particle_system Base\n{\nparam level = 4\n}\n");
    write_text("fx/base.particle",
               "import * from \"Parts\\Base.inc\"\nparticle_system Fire : Base\n{\n}\n");
    RUN_UNTIL(level() == 4);
    write_text("fx/parts/base.inc", "abstract particle_system Base\n{\nparam level = 55\n}\n");
    RUN_UNTIL(level() == 55);
}

static void paths_may_be_long_and_in_any_alphabet(void)
{
    char path[1024] = "огонь 火 🔥";
    make_folder(path);
    while (strlen(path) < 400)
        make_folder(strncat(path, "/a folder with a long name", 100));
    write_text(strncat(path, "/é.particle", 100), FIRE("1"));
    start("огонь 火 🔥");
    EXPECT(level() == 1 && strcmp(mote_library_file(library, 0), path) == 0);
    write_text(path, FIRE("22"));
    RUN_UNTIL(level() == 22);
    start(path);
    EXPECT(level() == 22);
}

static void a_missing_file_is_named(void)
{
    start("nowhere/fire.particle");
    EXPECT(strstr(problems, "nowhere/fire.particle") && strstr(problems, "no such file"));
}

/* The comment's length puts each half of a surrogate pair at the end of any block. */
static void utf16_is_read_in_both_orders(void)
{
    static const char script[] = "\n" FIRE("6") "particle_system ";
    for (unsigned variant = 0; variant < 4; variant++) {
        uint16_t units[4096] = {0xfeff, '/', '/', ' '};
        size_t count = 3 + variant / 2;
        while (count < 2100)
            units[count++] = 0xd83d, units[count++] = 0xdd25;
        for (const char *letter = script; *letter; letter++)
            units[count++] = (uint8_t)*letter;
        static const uint16_t rest[] = {0x706b, 0xd83d, 0xdd25, '\n', '{', '\n', '}'};
        memcpy(units + count, rest, sizeof rest);
        count += sizeof rest / sizeof *rest;
        for (size_t i = 0; variant % 2 && i < count; i++)
            units[i] = (uint16_t)(units[i] << 8 | units[i] >> 8);
        write_file("wide.particle", units, 2 * count);
        start("wide.particle");
        EXPECT(level() == 6 && strcmp(mote_library_system(library, 1), "火🔥") == 0);
    }
}

/* The first is halfway between two doubles, of which the higher is halfway between two floats. */
static void numbers_are_rounded_exactly(void)
{
    write_text("number.particle", FIRE("1.00000017881393421514957253748434595763683319091796875"));
    start("number.particle");
    EXPECT(level() == 0x1.000004p0F);
    write_text("number.particle", FIRE("1.00000017881393421514957253748434595763683319091796874"));
    start("number.particle");
    EXPECT(level() == 0x1.000002p0F);
}

static void *refuse_after(void *context, void *block, size_t size)
{
    unsigned *left = context;
    if (size == 0)
        return free(block), NULL;
    return *left > 0 ? --*left, realloc(block, size) : NULL;
}

/* Failure is a longjmp, which each platform makes in its own way. */
static void running_out_of_memory_is_a_status(void)
{
    mote_status status = MOTE_ERROR_MEMORY;
    unsigned limit = 0;
    while (status == MOTE_ERROR_MEMORY) {
        unsigned left = limit++;
        mote_library *poor =
            mote_library_create(&(mote_library_desc){.allocator = {refuse_after, &left}});
        if (poor)
            status = mote_library_load_text(poor, "a.particle", FIRE("1"), strlen(FIRE("1")));
        if (status == MOTE_OK)
            status = mote_library_check(poor, "Fire");
        mote_library_destroy(poor);
    }
    EXPECT(status == MOTE_OK && limit > 10);
}

static void an_object_is_refused_for_want_of_llvm(void)
{
    write_text("object.particle", FIRE("1"));
    start("object.particle");
    mote_output output;
    EXPECT(mote_library_output(library, NULL, &output) != MOTE_OK);
    take_problems();
    EXPECT(strstr(problems, "without LLVM"));
}

#ifdef _WIN32

static void a_path_may_have_backslashes_and_a_drive(void)
{
    make_folder("win");
    write_text("win/base.inc", "abstract particle_system Base\n{\nparam level = 8\n}\n");
    write_text("win/a.particle", "import * from base.inc\nparticle_system Fire : Base\n{\n}\n");
    char full[MAX_PATH], extended[MAX_PATH + 4];
    EXPECT(_fullpath(full, "win\\a.particle", sizeof full) && full[1] == ':');
    snprintf(extended, sizeof extended, "\\\\?\\%s", full);
    const char *const spellings[] = {"win\\a.particle", ".\\WIN\\..\\win\\", full, full + 2,
                                     extended};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        start(spellings[i]);
        EXPECT(level() == 8 && !*problems);
    }
}

static void devices_and_other_code_pages_are_refused(void)
{
    start("CON");
    EXPECT(strstr(problems, "a pipe or a device"));
    start("caf\xe9.particle");
    EXPECT(strstr(problems, "not in UTF-8"));
}

static void a_locked_file_is_read_once_it_is_free(void)
{
    write_text("locked.particle", FIRE("1"));
    start("locked.particle");
    HANDLE file = CreateFileA("locked.particle", GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written;
    EXPECT(WriteFile(file, FIRE("77"), strlen(FIRE("77")), &written, NULL));
    RUN_UNTIL(strstr(problems, "another program has locked it"));
    CloseHandle(file);
    RUN_UNTIL(level() == 77);
}

static void a_german_locale_changes_no_number(void)
{
    EXPECT(setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',');
    write_text("german.particle", FIRE("max(2.5,1)"));
    start("german.particle");
    setlocale(LC_ALL, "C");
    EXPECT(level() == 2.5F);
}

#endif

int main(void)
{
#define TEST(function) {#function, function}
    static const struct {
        const char *name;
        void (*run)(void);
    } tests[] = {
        TEST(a_script_is_reloaded_while_its_effect_runs),
        TEST(a_broken_save_leaves_the_last_good_version),
        TEST(new_files_and_imports_are_watched),
        TEST(paths_may_be_long_and_in_any_alphabet),
        TEST(a_missing_file_is_named),
        TEST(utf16_is_read_in_both_orders),
        TEST(numbers_are_rounded_exactly),
        TEST(running_out_of_memory_is_a_status),
        TEST(an_object_is_refused_for_want_of_llvm),
#ifdef _WIN32
        TEST(a_path_may_have_backslashes_and_a_drive),
        TEST(devices_and_other_code_pages_are_refused),
        TEST(a_locked_file_is_read_once_it_is_free),
        TEST(a_german_locale_changes_no_number),
#endif
    };
    int failures = 0;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        has_failed = false;
        tests[i].run();
        stop();
        printf("%s - %s: %s\n", has_failed ? "not ok" : "ok", PLATFORM, tests[i].name);
        failures += has_failed;
    }
    return failures > 0;
}
