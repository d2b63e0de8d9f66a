#include "compiler/material/gpu_program.h"

#include "compiler/material/schema.h"

enum { MAX_TILES = 256 };

static const char *const tile_parameters[] = {"numTilesU", "numTilesV"};

struct flipbook_program {
    const struct item *lines[COUNT_OF(tile_parameters)]; /* the last line that sets each */
    bool is_random;
};

/* Only its name shows that a flipbook program picks a tile by the particle's red. */
static bool mentions_random(const struct word *word)
{
    return strstr(word->text, "random") || strstr(word->text, "Random");
}

static void gather_parameters(const struct item *block, struct flipbook_program *flipbook)
{
    for (uint32_t i = 0; i < block->items.count; i++) {
        const struct item *line = block->items.items[i];
        if (!is_line_of(line, "param_named") || line->words.count == 0)
            continue;
        for (size_t k = 0; k < COUNT_OF(tile_parameters); k++)
            if (word_is(&line->words.items[0], tile_parameters[k]))
                flipbook->lines[k] = line;
    }
}

/* Faults in a program's declaration cannot matter to the picture, so they go unreported. */
static const struct item *find_program(struct compilation *compilation, const struct word *name)
{
    struct diagnostics ignored = {.arena = compilation->diagnostics->arena};
    const struct item *program =
        workspace_find(compilation->workspace, DEFINITION_GPU_PROGRAM, name);
    return program ? workspace_expand(compilation->workspace, program, &ignored) : NULL;
}

/* A `unified` program stands for its first delegate. */
static const struct item *follow_delegate(struct compilation *compilation,
                                          const struct item *program)
{
    for (uint32_t i = 0; program && i < program->items.count; i++) {
        const struct item *line = program->items.items[i];
        if (is_line_of(line, "delegate") && line->words.count > 0)
            return find_program(compilation, &line->words.items[0]);
    }
    return NULL;
}

static void gather_defaults(const struct item *program, struct flipbook_program *flipbook)
{
    for (uint32_t i = 0; program && i < program->items.count; i++) {
        const struct item *item = program->items.items[i];
        if (is_block_of(item, "default_params"))
            gather_parameters(item, flipbook);
        else if (is_line_of(item, "source") && item->words.count > 0)
            flipbook->is_random |= mentions_random(&item->words.items[0]);
    }
}

static const struct item *find_reference(const struct item *pass, const char *class)
{
    for (uint32_t i = pass->items.count; i-- > 0;)
        if (is_block_of(pass->items.items[i], class) && pass->items.items[i]->words.count > 0)
            return pass->items.items[i];
    return NULL;
}

static bool find_flipbook(struct compilation *compilation, const struct item *pass,
                          struct flipbook_program *flipbook)
{
    const struct item *reference = find_reference(pass, "vertex_program_ref");
    if (!reference)
        return false;
    const struct word *name = &reference->words.items[0];
    const struct item *program = find_program(compilation, name);
    *flipbook = (struct flipbook_program){.is_random = mentions_random(name)};
    gather_defaults(follow_delegate(compilation, program), flipbook);
    gather_defaults(program, flipbook);
    gather_parameters(reference, flipbook);
    return flipbook->lines[0] || flipbook->lines[1];
}

static uint32_t read_tiles(struct diagnostics *diagnostics, const struct item *line)
{
    if (!line)
        return 1;
    struct line_values values = {.diagnostics = diagnostics, .line = line, .next = 1};
    values_word(&values, "a type");
    uint32_t tiles = values_whole(&values, 1, MAX_TILES);
    return values.failed ? 1 : tiles;
}

void recognise_flipbook(struct compilation *compilation, const struct item *block, mote_pass *pass)
{
    struct flipbook_program flipbook;
    if (!find_flipbook(compilation, block, &flipbook))
        return;
    pass->flipbook = flipbook.is_random ? MOTE_FLIPBOOK_BY_RED : MOTE_FLIPBOOK_BY_ALPHA;
    pass->flipbook_columns = read_tiles(compilation->diagnostics, flipbook.lines[0]);
    pass->flipbook_rows = read_tiles(compilation->diagnostics, flipbook.lines[1]);
}

const struct word *find_foreign_program(struct compilation *compilation,
                                        const struct item *technique)
{
    static const char *const classes[] = {"vertex_program_ref", "fragment_program_ref",
                                          "geometry_program_ref"};
    for (uint32_t i = 0; i < technique->items.count; i++) {
        const struct item *pass = technique->items.items[i];
        struct flipbook_program flipbook;
        if (!is_block_of(pass, "pass") || find_flipbook(compilation, pass, &flipbook))
            continue;
        for (size_t k = 0; k < COUNT_OF(classes); k++) {
            const struct item *reference = find_reference(pass, classes[k]);
            if (reference)
                return &reference->words.items[0];
        }
    }
    return NULL;
}
