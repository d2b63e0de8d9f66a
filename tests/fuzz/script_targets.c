#include "tests/fuzz/script_targets.h"

#include "tests/compiler/tools/format/format_target.h"
#include "tests/fuzz/generator.h"
#include "tests/fuzz/twins.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 6, MEMORY_BUDGET = 1 << 20 };

static mote_library *load(const char *name, const char *cpu, const uint8_t *bytes, size_t size,
                          mote_status *status)
{
    mote_library *library = mote_library_create(
        &(mote_library_desc){.cpu = cpu, .cache_folder = "cache", .notes = true});
    *status = mote_library_load_text(library, name, (const char *)bytes, size);
    return library;
}

static bool is_plain(const char *text, char exception)
{
    for (; *text; text++)
        if (((unsigned char)*text < ' ' || *text == '\x7f') && *text != exception)
            return false;
    return true;
}

static const char *find_fault(mote_library *library, mote_status status)
{
    bool has_error = false;
    const mote_diagnostic *said;
    while ((said = mote_library_next_diagnostic(library))) {
        has_error |= said->severity == MOTE_ERROR;
        if (!is_plain(said->message, 0) || !is_plain(said->hint, 0) || !is_plain(said->text, '\n'))
            return "a diagnostic holds a control character";
        if (strcmp(said->id, "back-end") == 0)
            return "the back end refused what the front end accepted";
    }
    if (status != MOTE_OK && status != MOTE_ERROR_SCRIPT)
        return mote_status_text(status);
    return status == MOTE_OK || has_error ? NULL : "a refusal came without an error";
}

struct verdict judge_diagnostics(mote_library *library, mote_status status)
{
    return (struct verdict){status == MOTE_OK, find_fault(library, status)};
}

/* ---- Checking ------------------------------------------------------------------------------ */

static struct verdict check_as(const char *name, const uint8_t *bytes, size_t size)
{
    mote_status status;
    /* Checking runs only image blocks, which the evaluator would take too long over. */
    mote_library *library = load(name, NULL, bytes, size, &status);
    const mote_status checked = mote_library_check(library, NULL);
    const struct verdict verdict = judge_diagnostics(library, status == MOTE_OK ? checked : status);
    mote_library_destroy(library);
    return verdict;
}

static struct verdict try_check(const uint8_t *bytes, size_t size)
{
    return check_as("fuzz.particle", bytes, size);
}

static void visit_frozen(sample_visitor *visit, const char *name)
{
    size_t size;
    const char *text =
        scratch_read(project_path(scratch_format("tests/compatibility/%s", name)), &size);
    visit(text, size);
}

void list_scripts(sample_visitor *visit)
{
    visit_frozen(visit, "frozen.particle");
    visit_frozen(visit, "0.2/drawing.particle");
    visit_frozen(visit, "0.2/language.particle");
}

const struct fuzz_target check_target = {"check", try_check, list_scripts, .mutants = 2};

static struct verdict try_ogre(const uint8_t *bytes, size_t size)
{
    return check_as("fuzz.particle2", bytes, size);
}

static void list_ogre_scripts(sample_visitor *visit)
{
    static const char particle_universe[] =
        "alias emitter Jet { }\n"
        "system Fire { technique { use_alias Jet\n renderer Billboard { } } }\n";
    visit_frozen(visit, "0.2/ogre_next.particle2");
    visit(particle_universe, strlen(particle_universe));
}

const struct fuzz_target ogre_target = {"ogre", try_ogre, list_ogre_scripts, .mutants = 30};

/* ---- Running ------------------------------------------------------------------------------- */

struct verdict run_both_ways(const uint8_t *bytes, size_t size, uint64_t seed)
{
    static const char *const cpus[] = {"evaluator", NULL};
    static struct twins twins; /* so that its message outlives the call */
    twins = (struct twins){.seed = seed,
                           .steps = STEPS,
                           .memory_budget = MEMORY_BUDGET,
                           .reads_only_at_end = seed / 2 % 2};
    mote_library *libraries[2] = {0};
    for (size_t i = 0; i < 2 && (i == 0 || twins.programs[0]); i++) {
        mote_status status;
        libraries[i] = load("fuzz.particle", cpus[i], bytes, size, &status);
        const char *system = mote_library_system(libraries[i], 0);
        twins.programs[i] = system ? mote_library_program(libraries[i], system) : NULL;
    }
    struct verdict verdict = {.is_accepted = twins.programs[0] != NULL};
    if (twins.programs[0] && !twins.programs[1])
        verdict.fault = "only the evaluator could run it";
    else if (twins.programs[0] && !twins_agree(&twins))
        verdict.fault = twins.difference;
    mote_library_destroy(libraries[0]);
    mote_library_destroy(libraries[1]);
    return verdict;
}

/* A fuzzer has no seed to give, so the script's size is one. */
static struct verdict try_run(const uint8_t *bytes, size_t size)
{
    return run_both_ways(bytes, size, size);
}

static void list_random_scripts(sample_visitor *visit)
{
    for (uint64_t seed = 1; seed <= 16; seed++) {
        char *script = generate_script(seed, seed % 2 ? STYLE_WILD : STYLE_BROKEN);
        assert_non_null(script);
        visit(script, strlen(script));
        free(script);
    }
}

/* random_program_test runs these scripts, so mutation_test need not. */
const struct fuzz_target run_target = {"run", try_run, list_random_scripts, .mutants = 0};

/* ---- Formatting ---------------------------------------------------------------------------- */

/* The formatter's own tests see to it that valid scripts are not refused. */
static struct verdict try_format(const uint8_t *bytes, size_t size)
{
    return (struct verdict){.is_accepted = true, .fault = fuzz_format(bytes, size)};
}

const struct fuzz_target format_target = {"format", try_format, list_scripts, .mutants = 30};

/* ---- The names of targets ------------------------------------------------------------------ */

static struct verdict try_triple(const uint8_t *bytes, size_t size)
{
    static const char script[] = "particle_system Still { }";
    mote_status status;
    mote_library *library =
        load("fuzz.particle", NULL, (const uint8_t *)script, strlen(script), &status);
    char *target = strndup((const char *)bytes, size);
    const mote_format format = mote_compiler_has_llvm() ? MOTE_FORMAT_OBJECT : MOTE_FORMAT_HEADER;
    mote_output output = {0};
    status = mote_library_output(library, &(mote_output_desc){format, .target = target}, &output);
    free(target);
    mote_library_destroy(library);
    if (status != MOTE_OK && status != MOTE_ERROR_CPU)
        return (struct verdict){.fault = mote_status_text(status)};
    return (struct verdict){.is_accepted = output.size > 0};
}

static void list_triples(sample_visitor *visit)
{
    static const char *const triples[] = {"aarch64-unknown-linux-android21",
                                          "x86_64-pc-windows-msvc", "arm64-apple-macos11.2",
                                          "wasm32-unknown-emscripten", NULL};
    for (const char *const *triple = triples; *triple; triple++)
        visit(*triple, strlen(*triple));
}

const struct fuzz_target triple_target = {"triple", try_triple, list_triples, .mutants = 4};
