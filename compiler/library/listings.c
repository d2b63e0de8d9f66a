#include "compiler/library/listings.h"

#include "compiler/ir/print.h"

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

void write_c_header(struct arena *arena, struct text *text, item_array systems,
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

void write_ir_listing(struct arena *arena, struct text *text, const struct code_unit *units,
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

void write_glsl_listing(struct arena *arena, struct text *text, const struct code_unit *units,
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
