#include "tests/compatibility/installed_cmake.h"

#include "tests/compatibility/installed.h"

#include <string.h>

#define CONFIGURE \
    INSTALLED "CC=\"$MOTE_CC\" CFLAGS=\"" FLAGS "\" cmake -Werror=dev -Werror=deprecated "
#define PROJECT(languages) "cmake_minimum_required(VERSION 3.21)\nproject(T " languages ")\n"
#define BURST(name, count) \
    "particle_system " name " { quota 99\n emitter Point { burst " count " } }\n"

/* ---- Rebuilding ---------------------------------------------------------------------------- */

enum work { NOTHING, EFFECTS, EFFECTS_AND_C };

static struct outcome build_example(void)
{
    return run_shell(INSTALLED "cmake --build 'my build'");
}

/* Gives what the program then says. */
static const char *rebuild(enum work expected)
{
    const struct outcome build = build_example();
    assert_exit(build, 0);
    const enum work done = strstr(build.out, "Building C")          ? EFFECTS_AND_C
                           : strstr(build.out, "Compiling effects") ? EFFECTS
                                                                    : NOTHING;
    if (done != expected || (done == NOTHING && strstr(build.out, "Linking")))
        fail_msg("expected work of kind %d, but:\n%s", expected, build.out);
    const struct outcome run = run_shell("'my build/game'");
    assert_exit(run, 0);
    return run.out;
}

/* A TGA file of one pixel. */
static void write_image(const char *path, uint8_t red)
{
    const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 3, 2, red, 255};
    scratch_write_bytes(path, tga, sizeof tga);
}

static void check_rebuilding(const char *generator)
{
    assert_exit(run_shell(CONFIGURE "-G '%s' -S 'game [2]' -B 'my build'", generator), 0);
    assert_string_equal(rebuild(EFFECTS_AND_C), "Smoke: 30 particles\nSparks: 120 particles\n");
    scratch_write("game [2]/fx/notes.txt", "");
    scratch_write("game [2]/fx/.#sparks.particle", "");
    rebuild(NOTHING);

    assert_exit(run_shell("sed -i s/120/77/ 'game [2]/fx/sparks.particle'"), 0);
    assert_contains(rebuild(EFFECTS), "Sparks: 77 ");

    /* The import and the image lie outside the folder, so only the depfile tells of them. */
    scratch_write("game [2]/particles/my count.particle", "const many = 5\n");
    write_image("game [2]/textures/dot.tga", 10);
    scratch_write(
        "game [2]/fx/new one.particle",
        "import * from \"my count.particle\"\n"
        "particle_system New { quota 99\n material dot.tga\n"
        "system on every 0.9 { emit e many }\n emitter Point { name e\n enabled false } }");
    assert_contains(rebuild(EFFECTS_AND_C), "New: 5 ");
    scratch_write("game [2]/particles/my count.particle", "const many = 6\n");
    assert_contains(rebuild(EFFECTS), "New: 6 ");
    assert_exit(run_shell("cp 'my build/game' before"), 0);
    write_image("game [2]/textures/dot.tga", 200);
    rebuild(EFFECTS);
    assert_exit(run_shell("cmp 'my build/game' before"), 1);

    scratch_write("game [2]/fx/below/OLD.PARTICLE", "particle_system Old { on spawn { mauve } }");
    assert_int_not_equal(build_example().status, 0);
    assert_exit(run_shell("cd 'game [2]' && rm -r fx/below fx/new* particles textures"), 0);
    assert_lacks(rebuild(EFFECTS_AND_C), "New");
    rebuild(NOTHING);
}

static void copy_example(void)
{
    assert_exit(run_shell(INSTALLED "cp -r \"$EXAMPLES/hosts/cmake\" 'game [2]'"), 0);
}

void make_rebuilds_effects_when_it_must(void **state)
{
    (void)state;
    copy_example();
    check_rebuilding("Unix Makefiles");
}

void ninja_rebuilds_effects_when_it_must(void **state)
{
    (void)state;
    copy_example();
    check_rebuilding("Ninja");
}

/* ---- Targets ------------------------------------------------------------------------------- */

/* Each kind of library is found in a folder of its own. */
static void write_project_of_kind(const char *kind, const char *is_static)
{
    scratch_write(scratch_format("%s/CMakeLists.txt", kind),
                  scratch_format("set(Mote_USE_STATIC_LIBS %s)\nfind_package(Mote REQUIRED)\n"
                                 "add_executable(%s ../all.c)\ntarget_link_libraries(%s PRIVATE "
                                 "Mote::compiler Mote::gl Mote::sdl Mote::assimp)\n",
                                 is_static, kind, kind));
}

void cmake_links_each_component_and_many_effects(void **state)
{
    (void)state;
    scratch_write("all.c", "#include <mote_assimp.h>\n#include <mote_sdl.h>\n#include <SDL.h>\n"
                           "int main(void) {\n"
                           "mote_library_desc desc = {.decode_mesh = mote_assimp_decode_mesh,\n"
                           ".decode_image = mote_sdl_decode_image};\n"
                           "mote_library *library = mote_library_create(&desc);\n"
                           "int failed = !library || mote_gl_create_renderer(NULL);\n"
                           "mote_library_destroy(library);\nreturn failed;\n}\n");
    write_project_of_kind("shared", "OFF");
    write_project_of_kind("static", "ON");

    scratch_write("a/fx/a.particle", "import * from \"far.particle\"\n" BURST("A", "1"));
    scratch_write("away/deep/far.particle", "const far = 1\n");
    scratch_write("b/big-fire.particle", BURST("B", "2"));
    scratch_write("b/CMakeLists.txt",
                  "mote_add_effects(effects big-fire.particle STRICT GPU CPU generic)\n");
    scratch_write("empty.c", "int nothing;\n");
    scratch_write("main.c",
                  "#include \"big_fire.h\"\n#include \"fx.h\"\n#include \"own.h\"\n"
                  "#include <stdio.h>\nint main(void) {\n"
                  "const mote_embedded *all[] = {&fx_A, &big_fire_B, &own_B};\n"
                  "for (int i = 0; i < 3; i++) {\n"
                  "mote_program *program = mote_program_load(all[i], NULL);\n"
                  "mote_effect *effect = mote_effect_create(program, NULL);\n"
                  "mote_status status = mote_effect_set_float(effect, \"emitter0.angle\", 1);\n"
                  "printf(\"%s%d \", mote_embedded_name(all[i]), status == MOTE_OK);\n"
                  "mote_effect_destroy(effect);\nmote_program_destroy(program);\n}\n}\n");
    scratch_write(
        "CMakeLists.txt",
        PROJECT("C") "add_subdirectory(shared)\nadd_subdirectory(static)\n"
                     "find_package(Mote REQUIRED COMPONENTS mote)\n"
                     "add_library(effects STATIC empty.c)\n"
                     "mote_add_effects(effects a/fx SEARCH_PATHS away)\nadd_subdirectory(b)\n"
                     "add_executable(main main.c)\ntarget_link_libraries(main effects)\n"
                     "mote_add_effects(main b/big-fire.particle NAME own EXPOSE emitter0.angle)\n");

    assert_exit(run_shell(CONFIGURE "-B out && cmake --build out && out/shared/shared && "
                                    "out/static/static"),
                0);
    assert_string_equal(run_shell("out/main").out, "A0 B0 B1 ");
    assert_exit(run_shell("grep -q 'void mote_kernel' out/main"), 0);
    assert_contains(run_shell("objdump -p out/shared/shared").out, "libmote-compiler.so");
    assert_lacks(run_shell("objdump -p out/static/static").out, "libmote");

    /* A warning stops only the effects that are STRICT. */
    scratch_write("a/fx/a.particle", BURST("A", "1\n angel 5"));
    assert_exit(run_shell(INSTALLED "cmake --build out --target effects"), 0);
    scratch_write("b/big-fire.particle", BURST("B", "2\n angel 5"));
    const struct outcome strict = run_shell(INSTALLED "cmake --build out --target effects");
    assert_int_not_equal(strict.status, 0);
    assert_contains(strict.err, "--strict allows no warnings");
}

/* ---- Configuring --------------------------------------------------------------------------- */

/* With no language, CMake tests no compiler, and is quick. */
static struct outcome configure(const char *lines, const char *options)
{
    scratch_write("fx/a.particle", BURST("A", "1"));
    scratch_write("CMakeLists.txt", scratch_format(PROJECT("NONE") "%s\n", lines));
    return run_shell(INSTALLED "rm -rf out && cmake -G Ninja -B out %s", options);
}

#define GAME "add_library(game STATIC)\nset_target_properties(game PROPERTIES LINKER_LANGUAGE C)\n"
#define FOUND "find_package(Mote REQUIRED COMPONENTS mote)\n" GAME

void cmake_says_what_is_wrong(void **state)
{
    (void)state;
    static const struct {
        const char *lines, *options, *words;
    } mistakes[] = {
        {"find_package(Mote 99 REQUIRED)", "", "requested version"},
        {"find_package(Mote 0.0...<0.1 REQUIRED)", "", "requested version"},
        {"find_package(Mote REQUIRED)", "-DCMAKE_SYSTEM_NAME=Windows", "(for "},
        {"find_package(Mote REQUIRED COMPONENTS vulkan)", "", "'vulkan' is not installed"},
        {"find_package(Mote REQUIRED COMPONENTS sdl)", "-DPKG_CONFIG_EXECUTABLE=false", "sdl2"},
        {FOUND "mote_add_effects(game fire)", "", "no script or folder"},
        {FOUND "mote_add_effects(game fx fx)", "", "Usage"},
        {FOUND "mote_add_effects(game fx)\nmote_add_effects(game fx/)", "", "already has"},
        {FOUND "mote_add_effects(game fx)", "-DMOTE_EXECUTABLE=/bin/false", "needs a mote"},
        {FOUND "mote_add_effects(game fx)", "-DMOTE_EXECUTABLE=\"$PWD/old\"", "mote 0.0.1"},
    };
    scratch_write("old", "#!/bin/sh\necho mote 0.0.1\n");
    assert_exit(run_shell("chmod +x old"), 0);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const struct outcome outcome = configure(mistakes[i].lines, mistakes[i].options);
        assert_exit(outcome, 1);
        /* CMake wraps its messages. */
        scratch_write("message", outcome.err);
        assert_contains(run_shell("tr -s ' \\n' ' ' <message").out, mistakes[i].words);
    }
    assert_exit(configure("find_package(Mote 0.0.1 REQUIRED mote OPTIONAL_COMPONENTS vulkan)", ""),
                0);
}

void cmake_chooses_the_target_of_a_cross_build(void **state)
{
    (void)state;
    static const struct {
        const char *system, *variables, *triple;
    } machines[] = {
        {"Windows", "-DMINGW=1", "x86_64-w64-windows-gnu"},
        {"Windows", "-DCMAKE_SYSTEM_PROCESSOR=AMD64", "x86_64-pc-windows-msvc"},
        {"Darwin", "-DCMAKE_SYSTEM_PROCESSOR=x86_64", "x86_64-apple-macos"},
        {"Darwin", "-DCMAKE_OSX_ARCHITECTURES=arm64", "arm64-apple-macos"},
        {"Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "aarch64-linux-gnu"},
        {"Generic", "-DMOTE_TARGET=wasm32-unknown-emscripten", "wasm32-unknown-emscripten"},
    };
    static const char lines[] =
        "set(CMAKE_C_CREATE_STATIC_LIBRARY true)\n"
        "include(\"$ENV{Mote_DIR}/MoteEffects.cmake\")\n" GAME "mote_add_effects(game fx)";
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        const char *options =
            scratch_format("-DCMAKE_PROGRAM_PATH=\"$BIN\" -DCMAKE_SYSTEM_NAME=%s %s",
                           machines[i].system, machines[i].variables);
        assert_exit(configure(lines, options), 0);
        const struct outcome build = run_shell("ninja -v -C out");
        assert_exit(build, 0);
        assert_contains(build.out, scratch_format("--target %s ", machines[i].triple));
    }
    assert_contains(configure(lines, "-DMOTE_EXECUTABLE=\"$MOTE\" -DCMAKE_SYSTEM_NAME=Linux "
                                     "-DCMAKE_SYSTEM_PROCESSOR=riscv64")
                        .err,
                    "MOTE_TARGET");
}
