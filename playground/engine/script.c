#include "playground/engine/script.h"

#include "base/path_name.h"
#include "cli/common/heap.h"
#include "playground/engine/report.h"

#include <stdlib.h>

/* The worker fills these folders, which are in memory. */
#define SCRIPT_PATH "/project/script.particle"
#define EXAMPLES_FOLDER "/examples"
#define PIXELS_FOLDER "/pixels"

/* The browser has decoded each image, into a file of its width, its height and its pixels. */
static bool read_decoded_image(const char *name, const uint8_t *bytes, size_t size,
                               mote_reserve_pixels *reserve, void *sink)
{
    (void)bytes;
    (void)size;
    char *path = heap_format(PIXELS_FOLDER "/%s", path_name(name));
    FILE *file = fopen(path, "rb");
    free(path);
    if (!file)
        return false;
    uint32_t sides[2];
    uint8_t *pixels =
        fread(sides, sizeof sides, 1, file) ? reserve(sink, sides[0], sides[1]) : NULL;
    const bool is_read = pixels && fread(pixels, (size_t)sides[0] * sides[1] * 4, 1, file);
    fclose(file);
    return is_read;
}

/* Sets *index to that of the system, or if there is none, to the number of systems. */
static bool find_system(const mote_library *library, const char *system, size_t *index)
{
    const char *name = NULL;
    for (*index = 0; (name = mote_library_system(library, *index)); ++*index)
        if (strcmp(name, system) == 0)
            return true;
    return false;
}

/* A system that is missing while there are errors is probably just broken, and is waited for. */
bool script_reload(struct script *script)
{
    if (!script->program || script->is_outgoing)
        return false;
    const bool is_loaded = mote_library_load(script->library, SCRIPT_PATH) == MOTE_OK;
    const bool is_valid = mote_library_check(script->library, NULL) == MOTE_OK && is_loaded;
    size_t index = 0;
    if (find_system(script->library, script->system, &index))
        script->system_index = index;
    else if (is_valid)
        return false;
    report_library(script->library, script->system);
    return true;
}

struct script script_open(const char *system, size_t index)
{
    mote_library *library = mote_library_create(
        &(mote_library_desc){.decode_image = read_decoded_image, .notes = true});
    mote_library_add_path(library, EXAMPLES_FOLDER);
    mote_library_load(library, SCRIPT_PATH);
    size_t found = 0;
    if (!find_system(library, system, &found) && found > 0)
        found = index < found ? index : found - 1;

    struct script script = {library, .system_index = found};
    const char *name = mote_library_system(library, found);
    if (name) {
        script.system = heap_format("%s", name);
        script.program = mote_library_program(library, script.system);
    }
    /* Checking comes second, as the program keeps the images that both need. */
    mote_library_check(library, NULL);
    report_library(library, script.program ? script.system : "");
    if (!script.program)
        script_close(&script);
    return script;
}

void script_close(struct script *script)
{
    mote_library_destroy(script->library);
    free(script->system);
    *script = (struct script){0};
}
