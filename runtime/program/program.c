/* Programs from object files, and the functions that take no handle. */
#include "runtime/program/cpu_level.h"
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
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

static void free_version(struct version *version)
{
    free(version);
}

static mote_status load(const mote_embedded *embedded, mote_program **program)
{
    _Static_assert(sizeof DESCRIPTION_STAMP <= sizeof embedded->stamp, "the whole stamp must fit");
    if (!embedded)
        return MOTE_ERROR_ARGUMENT;
    if (strncmp(embedded->stamp, DESCRIPTION_STAMP, sizeof embedded->stamp) != 0)
        return MOTE_ERROR_VERSION;
    kernel_function *const *kernels = NULL;
    for (unsigned level = 0; level <= cpu_level(); level++)
        kernels = embedded->kernels[level] ? embedded->kernels[level] : kernels;
    if (!kernels)
        return MOTE_ERROR_CPU;
    struct version *version = malloc(sizeof *version);
    if (!version)
        return MOTE_ERROR_MEMORY;
    *version = (struct version){.references = 1,
                                .description = embedded->description,
                                .kernels = kernels,
                                .destroy = free_version};
    *program = program_create(&(mote_allocator){0}, version);
    if (!*program) {
        free(version);
        return MOTE_ERROR_MEMORY;
    }
    (*program)->is_embedded = true;
    return MOTE_OK;
}

mote_program *mote_program_load(const mote_embedded *embedded, mote_status *status)
{
    mote_program *program = NULL;
    const mote_status outcome = load(embedded, &program);
    if (status)
        *status = outcome;
    return program;
}

const char *mote_program_name(mote_program *program)
{
    return program ? atomic_load(&program->newest)->description->name : NULL;
}

void mote_program_destroy(mote_program *program)
{
    if (program && program->is_embedded)
        program_release(program);
}
