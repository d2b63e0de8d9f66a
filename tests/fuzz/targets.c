#include "tests/fuzz/targets.h"

#include "base/image/image_header.h"
#include "mote_compiler.h"
#include "mote_sdl.h"
#include "tests/fuzz/twins.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS = 6, MEMORY_BUDGET = 1 << 20, MOST_PIXELS = 1 << 20 };

static mote_library *load(const char *cpu, const uint8_t *bytes, size_t size, mote_status *status)
{
    mote_library *library = mote_library_create(
        &(mote_library_desc){.cpu = cpu, .cache_folder = "cache", .notes = true});
    *status = mote_library_load_text(library, "fuzz.particle", (const char *)bytes, size);
    return library;
}

static bool is_plain(const char *text, char exception)
{
    for (; *text; text++)
        if (((unsigned char)*text < ' ' || *text == '\x7f') && *text != exception)
            return false;
    return true;
}

static const char *judge_diagnostics(mote_library *library, mote_status status)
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

const char *fuzz_check(const uint8_t *bytes, size_t size)
{
    mote_status status;
    /* Checking runs only image blocks, which the evaluator would take too long over. */
    mote_library *library = load(NULL, bytes, size, &status);
    const mote_status checked = mote_library_check(library, NULL);
    const char *fault = judge_diagnostics(library, status == MOTE_OK ? checked : status);
    mote_library_destroy(library);
    return fault;
}

const char *run_both_ways(const uint8_t *bytes, size_t size, uint64_t seed)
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
        libraries[i] = load(cpus[i], bytes, size, &status);
        const char *system = mote_library_system(libraries[i], 0);
        twins.programs[i] = system ? mote_library_program(libraries[i], system) : NULL;
    }
    const char *fault = NULL;
    if (twins.programs[0] && !twins.programs[1])
        fault = "only the evaluator could run it";
    else if (twins.programs[0] && !twins_agree(&twins))
        fault = twins.difference;
    mote_library_destroy(libraries[0]);
    mote_library_destroy(libraries[1]);
    return fault;
}

const char *fuzz_run(const uint8_t *bytes, size_t size)
{
    return run_both_ways(bytes, size, size);
}

static uint8_t *reserve(void *sink, uint32_t width, uint32_t height)
{
    uint8_t **pixels = sink;
    if ((uint64_t)width * height <= MOST_PIXELS)
        *pixels = malloc((size_t)width * height * 4);
    return *pixels;
}

static const char *decode_if(enum file_format format, const uint8_t *bytes, size_t size)
{
    static const char name[] = "fuzz.tga";
    if (read_image_header(name, bytes, size).format != format)
        return NULL;
    uint8_t *pixels = NULL;
    const bool is_decoded = mote_sdl_decode_image(name, bytes, size, reserve, &pixels);
    const bool has_pixels = pixels != NULL;
    free(pixels);
    return is_decoded && !has_pixels ? "it was decoded into nothing" : NULL;
}

const char *fuzz_dds(const uint8_t *bytes, size_t size)
{
    return decode_if(FORMAT_DDS, bytes, size);
}

const char *fuzz_tga(const uint8_t *bytes, size_t size)
{
    return decode_if(FORMAT_TGA, bytes, size);
}
