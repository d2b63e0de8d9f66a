/* Compiling ahead of time. */
#include "compiler/backend/llvm/emit.h"
#include "compiler/backend/llvm/llvm.h"
#include "compiler/library/compile.h"
#include "compiler/library/library.h"
#include "compiler/library/symbols.h"

struct output_request {
    mote_output_desc desc;
    char *bytes;
    size_t size;
};

/* In C's notation, with no star that could end a comment. */
static void write_name(struct arena *arena, struct text *text, const char *name)
{
    for (; *name; name++) {
        const unsigned char byte = (unsigned char)*name;
        if (byte < ' ' || strchr("*\\\"\x7f", byte))
            text_format(arena, text, "\\%03o", byte);
        else
            text_append(arena, text, name, 1);
    }
}

/* The list is a macro that takes no arguments. So it cannot clash with any system's symbol, and
 * needs nothing to be linked unless it is used. Two headers with one prefix spoil only the list. */
static void write_list(struct arena *arena, struct text *text, struct symbols symbols, size_t count)
{
    const char *macro = arena_format(arena, "MOTE_SYSTEMS_OF_%s", symbols.prefix);
    text_format(arena, text,
                "/* For mote_embedded_find: {MOTE_SYSTEMS(%s), NULL} is an array of them all. */\n"
                "#ifndef %s\n#define %s()",
                symbols.prefix, macro, macro);
    for (size_t i = 0; i < count; i++)
        text_format(arena, text, "%s \\\n    &%s", i ? "," : "", symbols.of_systems[i]);
    text_format(arena, text,
                "\n#else\n#undef %s\n#define %s() mote_two_headers_have_the_prefix_%s\n#endif\n",
                macro, macro, symbols.prefix);
}

static void write_header(struct arena *arena, struct text *text, item_array systems,
                         struct symbols symbols)
{
    text_format(arena, text,
                "/* Written by mote compile, release " MOTE_VERSION
                ". Pass each of these to mote_program_load. */\n"
                "#ifndef %s\n#define %s\n\n#include <mote.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                symbols.guard, symbols.guard);
    for (uint32_t i = 0; i < systems.count; i++) {
        text_format(arena, text, "extern const mote_embedded %s; /* \"", symbols.of_systems[i]);
        write_name(arena, text, systems.items[i]->words.items[0].text);
        text_format(arena, text, "\" */\n");
    }
    text_format(arena, text, "\n#ifdef __cplusplus\n}\n#endif\n\n");
    write_list(arena, text, symbols, systems.count);
    text_format(arena, text, "\n#endif\n");
}

static void write_ir(struct arena *arena, struct text *text, const struct code_unit *units,
                     size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_format(arena, text, "%sprogram %s\n", i ? "\n" : "", units[i].symbol);
        for (uint32_t k = 0; k < units[i].kernel_count; k++) {
            text_format(arena, text, "\n");
            ir_print(units[i].kernels[k], arena, text);
        }
    }
}

static void write_compute_kernels(struct arena *arena, struct text *text,
                                  const struct code_unit *unit)
{
    const struct compute_description *compute = unit->description->compute;
    for (uint32_t i = 0; compute && i < compute->kernel_count; i++) {
        if (!compute->kernels[i].code)
            continue;
        text_format(arena, text, "\n/* Compute kernel ");
        write_name(arena, text, unit->kernels[i]->name);
        text_format(arena, text, " */%s", compute->kernels[i].code);
    }
}

static void write_glsl(struct arena *arena, struct text *text, const struct code_unit *units,
                       size_t count)
{
    for (const struct code_unit *unit = units; unit < units + count; unit++) {
        for (uint32_t i = 0; i < unit->description->layer_count; i++) {
            const struct layer_description *layer = &unit->description->layers[i];
            const mote_shader *shader = layer->shader ? layer->shader : &(mote_shader){0};
            text_format(arena, text, "%s/* %s%s", text->length ? "\n" : "", unit->symbol,
                        layer->name[0] ? " " : "");
            write_name(arena, text, layer->name);
            if (layer->shader)
                text_format(arena, text, ": %u extras, %u uniforms, %u images */\n",
                            shader->extra_count, shader->uniform_count, shader->image_count);
            else
                text_format(arena, text, " has no pixel or vertex code */\n");
            if (shader->vertex_code)
                text_format(arena, text, "\n/* Vertex stage */\n%s", shader->vertex_code);
            if (shader->pixel_code)
                text_format(arena, text, "\n/* Pixel stage */\n%s", shader->pixel_code);
        }
        write_compute_kernels(arena, text, unit);
    }
}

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
        write_header(&task->arena, text, systems, symbols);
    else if (desc->format == MOTE_FORMAT_IR)
        write_ir(&task->arena, text, units, systems.count);
    else if (desc->format == MOTE_FORMAT_GLSL)
        write_glsl(&task->arena, text, units, systems.count);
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
