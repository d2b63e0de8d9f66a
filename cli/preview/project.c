#include "cli/preview/project.h"

#include "cli/common/heap.h"
#include "cli/common/inputs.h"

static void take_problems(struct project *project, const struct problems *known)
{
    if (problems_take(&project->problems, project->library, known))
        project->has_new_problems = true;
}

size_t project_system_count(const struct project *project)
{
    size_t count = 0;
    while (mote_library_system(project->library, count))
        count++;
    return count;
}

static bool locate_system(struct project *project)
{
    const char *name = NULL;
    for (size_t i = 0; project->system && (name = mote_library_system(project->library, i)); i++) {
        if (strcmp(name, project->system) == 0) {
            project->system_index = i;
            return true;
        }
    }
    return false;
}

static bool compile(struct project *project, const struct problems *known)
{
    bool is_ok = true;
    if (!project->first_system) {
        project->first_system = heap_format("%s", project->system);
        is_ok = expose_assigned_settings(project->library, project->system, project->settings);
    }
    mote_program *program = mote_library_program(project->library, project->system);
    if (program)
        project->program = program;
    take_problems(project, known);
    return is_ok;
}

static void select_system(struct project *project, size_t index)
{
    free(project->system);
    project->system = heap_format("%s", mote_library_system(project->library, index));
    project->system_index = index;
    project->program = NULL;
}

/* A system that is missing while there are errors is probably just broken, and is waited for.
 * Otherwise it was renamed or removed, and the system at its old index is chosen. */
static bool resolve_system(struct project *project, const struct problems *known)
{
    if (locate_system(project))
        return compile(project, known);
    if (project->system && project->problems.errors > 0)
        return true;
    const size_t count = project_system_count(project);
    project->program = NULL;
    if (count == 0)
        return true;
    select_system(project, project->system_index < count ? project->system_index : count - 1);
    return compile(project, known);
}

bool project_open(struct project *project, const struct scene_settings *settings, const char *path)
{
    project->settings = settings;
    project->path = path;
    project->library = create_library(
        &(struct library_request){&settings->search_paths, .cpu = settings->cpu, .watch = true,
                                  .notes = true, .gpu = settings->gpu});
    if (!project->library)
        return false;
    const mote_status status = mote_library_load(project->library, path);
    if (status != MOTE_OK && status != MOTE_ERROR_SCRIPT)
        return report_outcome(project->library, status, "load the scripts");
    take_problems(project, NULL);
    if (settings->system) {
        if (project->problems.errors == 0 &&
            !choose_system(project->library, settings->system, NULL))
            return false;
        project->system = heap_format("%s", settings->system);
    }
    return resolve_system(project, NULL);
}

void project_close(struct project *project)
{
    problems_free(&project->problems);
    free(project->system);
    free(project->first_system);
    mote_library_destroy(project->library);
}

bool project_poll(struct project *project)
{
    if (!mote_library_poll(project->library))
        return false;
    struct problems known = project->problems;
    project->problems = (struct problems){0};
    project->has_new_problems = false;
    take_problems(project, &known);
    resolve_system(project, &known);
    problems_free(&known);
    return true;
}

const mote_preview *project_read_block(struct project *project)
{
    if (!project->program || !locate_system(project))
        return NULL;
    return mote_library_preview(project->library, project->system);
}

void project_end_block(struct project *project, bool heeds_scene)
{
    if (heeds_scene)
        take_problems(project, NULL);
    while (mote_library_next_diagnostic(project->library))
        continue;
}

void project_choose_system(struct project *project, size_t index)
{
    select_system(project, index);
    compile(project, NULL);
    project->has_new_problems = !project->program;
}

struct scene_settings project_settings(const struct project *project)
{
    struct scene_settings settings = *project->settings;
    if (strcmp(project->system, project->first_system) != 0)
        drop_inputs(&settings);
    return settings;
}
