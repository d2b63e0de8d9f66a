#include "cli/preview/save_params.h"

#include "cli/common/heap.h"
#include "cli/common/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

/* The superuser could write any file, but should be stopped by its mode like anyone else. */
static bool is_read_only(const char *path)
{
    struct stat status;
    return access(path, W_OK) != 0 || stat(path, &status) != 0 ||
           !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

static const struct edited_script *find_read_only(const struct write_back *plan)
{
    for (uint32_t i = 0; i < plan->scripts.count; i++)
        if (is_read_only(plan->scripts.items[i].full_path))
            return &plan->scripts.items[i];
    return NULL;
}

/* No script is replaced until all have been written out. Reports a failure. */
static bool write_scripts(const struct write_back *plan)
{
    const uint32_t count = plan->scripts.count;
    struct output_file *outputs = heap_allocate(count, sizeof *outputs);
    bool is_ok = true;
    for (uint32_t i = 0; is_ok && i < count; i++) {
        const struct edited_script *script = &plan->scripts.items[i];
        is_ok = output_file_open(&outputs[i], script->full_path);
        if (is_ok)
            fwrite(script->bytes, 1, script->size, outputs[i].file);
        is_ok = is_ok && output_file_flush(&outputs[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        is_ok = is_ok && output_file_commit(&outputs[i]);
        output_file_abandon(&outputs[i]);
    }
    free(outputs);
    return is_ok;
}

static void refuse(struct preview *preview, const char *subject, const char *reason)
{
    print_error("params not saved: %s%s", subject, reason);
    preview_notify(preview, "Not saved: %s%s", subject, reason);
}

static void tell_of_success(struct preview *preview, const struct write_back *plan)
{
    const bool is_partial = plan->refusals.count > 0;
    preview_notify(preview, "Saved %u param%s to %s%s%s%s", plan->param_count,
                   plan->param_count == 1 ? "" : "s", plan->scripts.items[0].path,
                   plan->scripts.count > 1 ? " and other files" : "",
                   is_partial ? ". Not saved: " : "", is_partial ? plan->refusals.items[0] : "");
}

static void carry_out(struct preview *preview, const struct write_back *plan)
{
    const struct edited_script *read_only = find_read_only(plan);
    for (uint32_t i = 0; i < plan->refusals.count; i++)
        print_error("param not saved: %s", plan->refusals.items[i]);
    if (plan->failure) {
        refuse(preview, "", plan->failure);
    } else if (read_only) {
        refuse(preview, read_only->path, " is read-only");
    } else if (plan->param_count == 0 && plan->refusals.count > 0) {
        preview_notify(preview, "Not saved: %s", plan->refusals.items[0]);
    } else if (plan->param_count == 0) {
        preview_notify(preview, "Every param already has the script's value");
    } else if (write_scripts(plan)) {
        preview->awaits_own_save = true;
        tell_of_success(preview, plan);
    } else {
        preview_notify(preview, "Cannot write the script; the terminal says why");
    }
}

void save_params(struct preview *preview)
{
    struct param_value *changed = heap_allocate(preview->controls.count, sizeof *changed);
    const size_t count = controls_list_changes(&preview->controls, &preview->player, changed);
    struct arena arena = {0};
    const struct write_back plan =
        plan_write_back(preview->project.library, preview->project.system, changed, count, &arena);
    carry_out(preview, &plan);
    arena_free(&arena);
    free(changed);
}
