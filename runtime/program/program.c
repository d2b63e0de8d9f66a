/* Programs from object files, and the functions that take no handle. */
#include "runtime/program/cpu_level.h"
#include "runtime/program/embedded.h"
#include "runtime/program/version.h"

const char *mote_version(void)
{
    return MOTE_VERSION;
}

const char *mote_status_text(mote_status status)
{
    static const char *const texts[] = {
        [MOTE_OK] = "all is well",
        [MOTE_ERROR_ARGUMENT] = "an argument is null, out of range or not finite",
        [MOTE_ERROR_MEMORY] = "out of memory",
        [MOTE_ERROR_NOT_FOUND] = "nothing has that name",
        [MOTE_ERROR_TYPE] = "it has another number of values, or may not be written",
        [MOTE_ERROR_VERSION] =
            "the object file comes from another release of Mote; compile the script again",
        [MOTE_ERROR_CPU] = "the code is for another CPU or target",
        [MOTE_ERROR_SCRIPT] = "a script has errors",
        [MOTE_ERROR_FILE] = "a file cannot be read",
        [MOTE_ERROR_GRAPHICS] = "OpenGL or SDL refused",
        [MOTE_ERROR_DAMAGED] = "the saved bytes are damaged or cut short, or are not a save",
        [MOTE_ERROR_LOST] = "the OpenGL context was lost, and with it the particles on the GPU",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

static void free_version(struct version *version)
{
    free(version);
}

static struct version *new_version(const struct description *description,
                                   kernel_function *const *kernels, uint64_t key,
                                   uint64_t layout_key, bool can_adopt)
{
    struct version *version = malloc(sizeof *version);
    if (!version)
        return NULL;
    *version = (struct version){.description = description,
                                .kernels = kernels,
                                .key = key,
                                .layout_key = layout_key,
                                .can_adopt = can_adopt,
                                .destroy = free_version};
    atomic_init(&version->references, 1);
    return version;
}

/* Null if memory ran out. */
static mote_program *new_program(const struct embedded_system *system,
                                 kernel_function *const *kernels)
{
    struct version *plain =
        new_version(system->plain.description, kernels, system->key, system->layout_key, false);
    mote_program *program = plain ? program_create(&(mote_allocator){0}, plain) : NULL;
    if (!program) {
        free(plain);
        return NULL;
    }
    program->is_embedded = true;
    if (!system->adopter)
        return program;
    program->adopter = new_version(system->adopter, system->adopter_kernels, system->key,
                                   system->adopter_layout_key, true);
    if (program->adopter)
        return program;
    mote_program_destroy(program);
    return NULL;
}

/* If not, nothing after the stamp may be read. */
static bool is_of_this_release(const mote_embedded *embedded)
{
    _Static_assert(sizeof DESCRIPTION_STAMP <= sizeof embedded->stamp, "the whole stamp must fit");
    return strncmp(embedded->stamp, DESCRIPTION_STAMP, sizeof embedded->stamp) == 0;
}

/* If not, none of its pointers may be followed. */
static bool is_readable(const mote_embedded *embedded)
{
    return is_of_this_release(embedded) && is_for_this_platform(embedded);
}

const char *mote_embedded_name(const mote_embedded *embedded)
{
    return embedded && is_readable(embedded) ? embedded->description->name : NULL;
}

const mote_embedded *mote_embedded_find(const mote_embedded *const *systems, const char *name)
{
    const mote_embedded *stale = NULL;
    for (; systems && name && *systems; systems++) {
        if (!is_readable(*systems))
            stale = *systems;
        else if (strcmp((*systems)->description->name, name) == 0)
            return *systems;
    }
    return stale;
}

static mote_status load(const mote_embedded *embedded, mote_program **program)
{
    if (!embedded)
        return MOTE_ERROR_ARGUMENT;
    if (!is_of_this_release(embedded))
        return MOTE_ERROR_VERSION;
    if (!is_for_this_platform(embedded))
        return MOTE_ERROR_CPU;
    kernel_function *const *kernels = NULL;
    for (unsigned level = cpu_level() + 1; !kernels && level > 0; level--)
        kernels = embedded->kernels[level - 1];
    if (!kernels)
        return MOTE_ERROR_CPU;
    *program = new_program((const struct embedded_system *)embedded, kernels);
    return *program ? MOTE_OK : MOTE_ERROR_MEMORY;
}

mote_program *mote_program_load(const mote_embedded *embedded, mote_status *status)
{
    mote_program *program = NULL;
    const mote_status outcome = load(embedded, &program);
    if (status)
        *status = outcome;
    return program;
}

const char *mote_program_name(const mote_program *program)
{
    return program ? program->name : NULL;
}

void mote_program_destroy(mote_program *program)
{
    if (program && program->is_embedded)
        program_release(program);
}
