#include "compiler/library/adopter.h"

#include "compiler/library/compile.h"
#include "compiler/library/library.h"

static struct version *exchange_adopter(mote_program *program, struct version *adopter)
{
    os_lock(&program->lock);
    struct version *old = program->adopter;
    program->adopter = adopter;
    os_unlock(&program->lock);
    return old;
}

static void compile_for_entry(struct task *task)
{
    const struct program_entry *entry = task->argument;
    struct version *adopter = compile_adopter(task, entry->origin.system, entry->program->newest);
    if (adopter)
        exchange_adopter(entry->program, version_retain(adopter));
}

void make_adopter(mote_program *program)
{
    mote_library *library = program->library;
    os_lock(&library->lock);
    /* A reload, or another thread, may have come first. */
    if (!program->adopter && !atomic_load(&program->newest)->can_adopt) {
        struct program_entry *entry = (void *)table_get(&library->program_names, program->name);
        struct queue unread = {.arena.allocator = library->allocator};
        run_task((struct task){library, entry->origin.generation, &unread, compile_for_entry,
                               .argument = entry});
        queue_clear(&unread);
    }
    os_unlock(&library->lock);
}

static void release_origin(struct program_entry *entry)
{
    generation_release(entry->origin.generation);
    entry->origin = (struct program_origin){0};
}

void release_replaced_origins(mote_library *library)
{
    for (uint32_t i = 0; i < library->programs.count; i++) {
        struct program_entry *entry = library->programs.items[i];
        if (entry->origin.generation && atomic_load(&entry->program->newest)->can_adopt) {
            release_origin(entry);
            version_release(exchange_adopter(entry->program, NULL));
        }
    }
}

void release_all_origins(mote_library *library)
{
    for (uint32_t i = 0; i < library->programs.count; i++) {
        mote_program *program = library->programs.items[i]->program;
        if (!program)
            continue;
        os_lock(&program->library_lock);
        program->make_adopter = NULL;
        program->library = NULL;
        os_unlock(&program->library_lock);
    }
    /* Only now, since programs share generations. */
    for (uint32_t i = 0; i < library->programs.count; i++)
        release_origin(library->programs.items[i]);
}
