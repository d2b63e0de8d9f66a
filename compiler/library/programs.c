/* The programs that the host asks for, and the settings that it exposes in them. */
#include "compiler/backend/tiers.h"
#include "compiler/library/compile.h"
#include "compiler/library/library.h"

static struct program_entry *find_entry(const mote_library *library, const char *name)
{
    return (struct program_entry *)table_get(&library->program_names, name);
}

static struct program_entry *find_or_add_entry(mote_library *library, const char *name)
{
    struct program_entry *entry = find_entry(library, name);
    if (entry)
        return entry;
    entry = NEW(&library->arena, struct program_entry);
    entry->name = arena_string(&library->arena, name);
    entry->index = library->programs.count;
    PUSH(&library->arena, library->programs, entry);
    table_put(&library->arena, &library->program_names, entry->name, entry);
    return entry;
}

static void make_program(struct task *task)
{
    const struct item *system = find_system(task, task->argument);
    if (!system)
        return;
    struct program_entry *entry = find_or_add_entry(task->library, task->argument);
    generation_compile(task, entry, system);
    if (entry->program)
        library_discard_pending(task->library);
}

mote_program *mote_library_program(mote_library *library, const char *system)
{
    if (!library || !system)
        return NULL;
    const struct program_entry *entry = find_entry(library, system);
    if (!entry || !entry->program)
        library_run(library, make_program, (void *)system);
    entry = find_entry(library, system);
    return entry ? entry->program : NULL;
}

void mote_library_finish_compiling(mote_library *library)
{
    if (library && library->backends.tiered)
        tiered_backend_finish(library->backends.tiered);
}

struct exposure {
    const char *system, *setting;
};

static void expose(struct task *task)
{
    const struct exposure *exposure = task->argument;
    struct arena *arena = &task->library->arena;
    if (!find_system(task, exposure->system))
        return;
    struct program_entry *entry = find_or_add_entry(task->library, exposure->system);
    for (uint32_t i = 0; i < entry->exposed.count; i++)
        if (strcmp(entry->exposed.items[i], exposure->setting) == 0)
            return;
    if (entry->program) {
        report(&task->diagnostics, (struct location){0}, ERROR_LATE_EXPOSURE, entry->name,
               exposure->setting);
        hint(&task->diagnostics, "expose it before asking for the program");
        task->status = MOTE_ERROR_ARGUMENT;
        return;
    }
    PUSH(arena, entry->exposed, arena_string(arena, exposure->setting));
}

mote_status mote_library_expose(mote_library *library, const char *system, const char *setting)
{
    if (!library || !system || !setting)
        return MOTE_ERROR_ARGUMENT;
    return library_run(library, expose, &(struct exposure){system, setting});
}
