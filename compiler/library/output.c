/* Compiling ahead of time. */
#include "compiler/backend/llvm/emit.h"
#include "compiler/backend/llvm/llvm.h"
#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/library/listings.h"

struct output_request {
    mote_output_desc desc;
    char *bytes;
    size_t size;
};

/* An optional system with errors must not stop the others from being compiled. */
static bool is_left_out(struct task *task, const struct item *system)
{
    if (!workspace_system_is_optional(task->generation->workspace, system))
        return false;
    const struct diagnostics reported = task->diagnostics;
    task->diagnostics = (struct diagnostics){.arena = &task->arena};
    const bool compiles = compile_kernels(task, system, &(struct lowered_system){0});
    task->diagnostics = reported;
    if (!compiles) {
        const struct word *name = &system->words.items[0];
        report(&task->diagnostics, name->where, WARNING_SYSTEM_LEFT_OUT, name->text);
        hint(&task->diagnostics, "'mote check' on its file lists them");
    }
    return !compiles;
}

/* The one that is named, or else all. Sets the task's status if there is none. */
static item_array choose_systems(struct task *task, const char *name)
{
    item_array systems = {0};
    const struct item *system;
    if (name && (system = find_system(task, name)))
        PUSH(&task->arena, systems, system);
    for (size_t i = 0; !name && (system = workspace_system(task->generation->workspace, i)); i++)
        if (!is_left_out(task, system))
            PUSH(&task->arena, systems, system);
    if (!name && systems.count == 0) {
        report(&task->diagnostics, (struct location){0}, ERROR_NO_SYSTEMS);
        task->status = MOTE_ERROR_NOT_FOUND;
    }
    return systems;
}

static struct code_unit unit_for(const char *symbol, const struct lowered_system *lowered)
{
    const uint64_t key = key_of(lowered);
    return (struct code_unit){symbol,
                              lowered->kernels.items,
                              lowered->kernels.count,
                              lowered->description,
                              key,
                              .layout_key = layout_key_from(key)};
}

/* False after an error. Only machine code needs the adopter. */
static bool compile_unit(struct task *task, const struct item *system, const char *symbol,
                         mote_format format, struct code_unit *unit)
{
    struct lowered_system plain, adopter = {0};
    const bool is_code = format == MOTE_FORMAT_OBJECT || format == MOTE_FORMAT_ASSEMBLY ||
                         format == MOTE_FORMAT_LLVM;
    if (is_code ? !compile_both_forms(task, system, &plain, &adopter)
                : !compile_kernels(task, system, &plain))
        return false;
    *unit = unit_for(symbol, &plain);
    if (plain.description->compute && plain.description->compute->births_switch_births) {
        const struct word *name = &system->words.items[0];
        report(&task->diagnostics, name->where, WARNING_STAYS_ON_CPU, name->text,
               BIRTHS_SWITCH_BIRTHS_REASON);
        hint(&task->diagnostics, "flip the switch in a handler other than 'on spawn'");
    }
    if (adopter.description) {
        struct code_unit *other = NEW(&task->arena, struct code_unit);
        *other = unit_for(arena_format(&task->arena, "%s.adopter", symbol), &adopter);
        unit->adopter = other;
    }
    return true;
}

/* Tries every system, so that all their errors are reported. Sets the task's status after one. */
static const struct code_unit *compile_units(struct task *task, item_array systems,
                                             const char *const *symbols, mote_format format)
{
    struct code_unit *units = NEW_ARRAY(&task->arena, struct code_unit, systems.count);
    for (uint32_t i = 0; i < systems.count; i++)
        if (!compile_unit(task, systems.items[i], symbols[i], format, &units[i]))
            task->status = MOTE_ERROR_SCRIPT;
    return units;
}

/* Returns the back end's error message, or null. */
static const char *write_systems(struct task *task, item_array systems,
                                 const mote_output_desc *desc, struct text *text)
{
    struct llvm_target target;
    const char *error = llvm_choose_target(&task->arena, desc->target, desc->cpu, &target);
    if (error)
        return error;
    const struct symbols symbols = choose_symbols(&task->arena, task->generation->workspace,
                                                  desc->prefix ? desc->prefix : "mote", systems);
    const struct code_unit *units = compile_units(task, systems, symbols.of_systems, desc->format);
    if (task->status != MOTE_OK)
        return NULL;
    if (desc->format == MOTE_FORMAT_HEADER)
        write_c_header(&task->arena, text, systems, symbols);
    else if (desc->format == MOTE_FORMAT_IR)
        write_ir_listing(&task->arena, text, units, systems.count);
    else if (desc->format == MOTE_FORMAT_GLSL)
        write_glsl_listing(&task->arena, text, units, systems.count);
    else
        return llvm_emit(&task->arena, &target, units, systems.count, desc->format, text);
    return NULL;
}

static void make_output(struct task *task)
{
    struct output_request *request = task->argument;
    task->is_for_gpu = request->desc.gpu;
    const item_array systems = choose_systems(task, request->desc.system);
    struct text text = {0};
    const char *error = systems.count ? write_systems(task, systems, &request->desc, &text) : NULL;
    if (error) {
        report(&task->diagnostics, (struct location){0}, ERROR_BACK_END, error);
        task->status = MOTE_ERROR_CPU;
    }
    if (task->status != MOTE_OK)
        return;
    request->bytes = memory_zeroed(&task->library->allocator, text.length + 1);
    if (!request->bytes)
        arena_fail(&task->arena);
    if ((request->size = text.length))
        memcpy(request->bytes, text.bytes, text.length);
}

bool mote_compiler_has_llvm(void)
{
    return is_llvm_present;
}

mote_status mote_library_output_sized(mote_library *library, const mote_output_desc *desc,
                                      size_t desc_size, mote_output *output)
{
    struct output_request request = {0};
    read_desc(&request.desc, sizeof request.desc, desc, desc_size);
    if (!library || !output || (unsigned)request.desc.format > MOTE_FORMAT_GLSL)
        return MOTE_ERROR_ARGUMENT;
    const mote_status status = library_run(library, make_output, &request);
    memory_free(&library->allocator, status == MOTE_OK ? library->output : request.bytes);
    if (status == MOTE_OK) {
        library->output = request.bytes;
        *output = (mote_output){request.bytes, request.size};
    }
    return status;
}
