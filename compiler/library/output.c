/* Compiling ahead of time. */
#include "compiler/library/job.h"

struct output {
    const struct compile_request *requests;
    size_t count;
    const mote_output_desc *desc;
    struct text *text; /* in the diagnostics' arena */
    mote_status status;
};

static bool is_word_character(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

/* A C identifier, whatever bytes the name holds. Names that would collide are numbered. */
static const char *symbol_for(struct arena *arena, struct table *taken, const char *prefix,
                              const char *name)
{
    const bool needs_letter =
        !is_word_character(prefix[0]) || (prefix[0] >= '0' && prefix[0] <= '9');
    char *plain = arena_format(arena, "%s%s_%s", needs_letter ? "mote_" : "", prefix, name);
    for (char *letter = plain; *letter; letter++)
        if (!is_word_character(*letter))
            *letter = '_';
    const char *symbol = plain;
    for (unsigned number = 2; table_get(taken, symbol); number++)
        symbol = arena_format(arena, "%s_%u", plain, number);
    table_put(arena, taken, symbol, symbol);
    return symbol;
}

static void write_header(struct arena *arena, struct text *text, const struct unit *units,
                         size_t count)
{
    const char *guard = count ? units[0].symbol : "mote_nothing";
    text_format(arena, text,
                "/* Written by mote compile, release " MOTE_VERSION
                ". Pass each of these to mote_program_load. */\n"
                "#ifndef %s_DECLARED\n#define %s_DECLARED\n\n#include <mote.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                guard, guard);
    for (size_t i = 0; i < count; i++)
        text_format(arena, text, "extern const mote_embedded %s;\n", units[i].symbol);
    text_format(arena, text, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static void write_ir(struct arena *arena, struct text *text, const struct unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_format(arena, text, "%sprogram %s\n", i ? "\n" : "", units[i].symbol);
        for (uint32_t k = 0; k < units[i].kernel_count; k++) {
            text_format(arena, text, "\n");
            ir_print(units[i].kernels[k], arena, text);
        }
    }
}

static bool lower_units(struct job *job, const struct output *output, struct unit *units)
{
    struct compilation *compilation = &job->compilation;
    const size_t errors = compilation->diagnostics->errors;
    struct table taken = {0};
    for (size_t i = 0; i < output->count; i++) {
        job->images = (struct table){0};
        job->image_work = job->image_bytes = 0;
        const struct system *system = check_request(job, &output->requests[i]);
        struct lowered_system lowered;
        if (!system || !lower_system(compilation, system, false, &lowered))
            continue;
        const char *symbol =
            symbol_for(&job->arena, &taken, output->desc->prefix ? output->desc->prefix : "mote",
                       system->name);
        units[i] = (struct unit){symbol, lowered.kernels.items, lowered.kernels.count,
                                 lowered.description};
    }
    for (size_t i = 0; i < output->count; i++)
        if (!units[i].symbol)
            return false;
    return compilation->diagnostics->errors == errors;
}

static const char *write_units(struct job *job, const struct output *output,
                               const struct target *target, const struct unit *units)
{
    static const enum code_form forms[] = {[MOTE_FORMAT_OBJECT] = CODE_OBJECT,
                                           [MOTE_FORMAT_LLVM] = CODE_LLVM,
                                           [MOTE_FORMAT_ASSEMBLY] = CODE_ASSEMBLY};
    struct text text = {0};
    const char *complaint = NULL;
    if (output->desc->format == MOTE_FORMAT_HEADER)
        write_header(&job->arena, &text, units, output->count);
    else if (output->desc->format == MOTE_FORMAT_IR)
        write_ir(&job->arena, &text, units, output->count);
    else
        complaint = backend_emit(&job->arena, target, units, output->count,
                                 forms[output->desc->format], &text);
    text_append(job->compilation.diagnostics->arena, output->text, text.bytes, text.length);
    return complaint;
}

static bool make_output(struct job *job, void *context)
{
    struct output *output = context;
    struct unit *units = NEW_ARRAY(&job->arena, struct unit, output->count);
    struct target target;
    const char *complaint =
        target_choose(&job->arena, output->desc->target, output->desc->cpu, &target);
    if (!complaint && !lower_units(job, output, units))
        return false;
    if (!complaint)
        complaint = write_units(job, output, &target, units);
    if (complaint)
        report(job->compilation.diagnostics, (struct location){0}, ERROR_BACK_END, complaint);
    output->status = complaint ? MOTE_ERROR_CPU : MOTE_OK;
    return false;
}

mote_status compile_output(struct compiler *compiler, struct workspace *workspace,
                           const struct compile_request *requests, size_t count,
                           const mote_output_desc *desc, struct diagnostics *diagnostics,
                           struct text *output)
{
    struct output job = {requests, count, desc, output, MOTE_ERROR_SCRIPT};
    run_job(compiler, workspace, diagnostics, make_output, &job);
    return job.status;
}
