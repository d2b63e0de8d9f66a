#include "grammar/blocks.h"

#include "base/characters.h"
#include "grammar/syntax_errors.h"

static const char *const member_classes[] = {"emitter", "affector", NULL};
static const char *const type_classes[] = {"emitter_type", "affector_type", NULL};

bool is_plain_class(const char *name)
{
    static const char *const classes[] = {"material",
                                          "technique",
                                          "pass",
                                          "texture_unit",
                                          "sampler",
                                          "shared_params",
                                          "vertex_program",
                                          "fragment_program",
                                          "geometry_program",
                                          "compute_program",
                                          "mesh_program",
                                          "task_program",
                                          "tessellation_hull_program",
                                          "tessellation_domain_program",
                                          "compositor",
                                          NULL};
    return is_among(classes, name);
}

static const struct open_block *block_at(const struct parser *parser, uint32_t depth)
{
    return &parser->blocks[depth < MAX_NESTING ? depth : MAX_NESTING];
}

enum block_kind current_block(const struct parser *parser)
{
    return block_at(parser, parser->depth)->kind;
}

void note_class(struct parser *parser, const char *class)
{
    if (is_among(member_classes, class))
        parser->next_block = BLOCK_MEMBER;
    else if (is_among(type_classes, class))
        parser->next_block = BLOCK_TYPE;
    else
        parser->next_block = is_plain_class(class) ? BLOCK_PLAIN : BLOCK_OBJECT;
}

static script_token_kind_t after_brace(struct parser *parser, script_token_kind_t brace)
{
    parser->bracket_count = 0;
    parser->next_block = BLOCK_OBJECT;
    return brace;
}

script_token_kind_t open_block(struct parser *parser, struct location brace)
{
    const enum block_kind outer = current_block(parser);
    const enum block_kind kind =
        outer == BLOCK_CODE || outer == BLOCK_PLAIN ? outer : parser->next_block;
    if (++parser->depth <= MAX_NESTING)
        parser->blocks[parser->depth] = (struct open_block){kind, brace};
    else
        too_deep(parser, brace, "blocks are nested", MAX_NESTING);
    return after_brace(parser, kind == BLOCK_CODE ? TOKEN_OPEN_CODE : TOKEN_OPEN_ITEMS);
}

static script_token_kind_t leave_block(struct parser *parser)
{
    const bool is_code = current_block(parser) == BLOCK_CODE;
    parser->depth--;
    return after_brace(parser, is_code ? TOKEN_CLOSE_CODE : TOKEN_CLOSE_ITEMS);
}

script_token_kind_t close_block(struct parser *parser, struct location brace)
{
    struct diagnostics *diagnostics = &parser->tree.diagnostics;
    if (parser->depth == 0) {
        report(diagnostics, brace, WARNING_SURPLUS_BRACE);
        hint(diagnostics, "remove it, or look above for a missing '{'");
        add_fix(diagnostics, brace, "");
        return after_brace(parser, TOKEN_SURPLUS_BRACE);
    }
    if (brace.length > 1 && current_block(parser) != BLOCK_CODE) {
        report(diagnostics, brace, WARNING_OGRE_MISREADS, "a ';' after a brace");
        hint(diagnostics, "remove the ';'");
        add_fix(diagnostics, brace, "}");
    }
    return leave_block(parser);
}

static bool starts_with_any(const char *line, const char *const *keywords)
{
    for (; *keywords; keywords++) {
        const size_t length = strlen(*keywords);
        if (strncmp(line, *keywords, length) == 0 && is_blank(line[length]) &&
            line[length + 1] != '=')
            return true;
    }
    return false;
}

/* How many of the open blocks must have ended before a line that begins like this. */
static uint32_t blocks_ended_by(const struct parser *parser, const char *line)
{
    static const char *const definitions[] = {
        "particle_system", "emitter_type", "affector_type", "abstract",
        "function",        "const",        "hlms",          NULL};
    static const char *const materials[] = {"material", NULL};
    static const char *const handlers[] = {"on", "when", "system", "group", "param", NULL};
    if (starts_with_any(line, definitions) ||
        (current_block(parser) == BLOCK_PLAIN && starts_with_any(line, materials)))
        return parser->depth;

    line += strspn(line, " \t");
    const bool is_member = starts_with_any(line, member_classes);
    if (!is_member && !starts_with_any(line, handlers))
        return 0;
    uint32_t depth = parser->depth;
    while (block_at(parser, depth)->kind == BLOCK_CODE)
        depth--;
    return parser->depth - depth + (is_member && block_at(parser, depth)->kind == BLOCK_MEMBER);
}

void place_missing_braces(struct parser *parser, uint32_t line)
{
    if (parser->braces_to_place == 0 || parser->depth > MAX_NESTING)
        return;
    const uint32_t ended = blocks_ended_by(parser, parser->source->text + line);
    parser->braces_due = ended < parser->braces_to_place ? ended : parser->braces_to_place;
    parser->braces_to_place -= parser->braces_due;
    parser->braces_due_at = (struct location){parser->source, line, 0};
}

static void report_unclosed(struct parser *parser, struct location where, bool is_at_end)
{
    struct diagnostics *diagnostics = &parser->tree.diagnostics;
    const struct open_block *block = block_at(parser, parser->depth);
    const char *advice =
        is_at_end ? "add a '}' at the end of the file"
                  : arena_format(parser->arena, "a '}' is missing somewhere before line %u",
                                 position_of(where).line);
    if (block->kind == BLOCK_CODE && !is_at_end) {
        syntax_error(parser, block->brace, "this '{' is never closed", advice);
    } else {
        report(diagnostics, block->brace, WARNING_UNCLOSED_BLOCK);
        hint(diagnostics, "%s", advice);
    }
    const bool starts_line = where.offset > 0 && is_line_end(where.source->text[where.offset - 1]);
    add_fix(diagnostics, where, starts_line ? "}\n" : "\n}");
}

script_token_kind_t supply_brace(struct parser *parser, struct location where)
{
    const bool is_at_end = parser->braces_due == 0;
    if (is_at_end)
        parser->unclosed++;
    else
        parser->braces_due--;
    if (!parser->is_giving_up)
        report_unclosed(parser, where, is_at_end);
    return leave_block(parser);
}

void open_bracket(struct parser *parser, struct location bracket)
{
    if (parser->bracket_count < MAX_NESTING)
        parser->brackets[parser->bracket_count++] = bracket;
    else
        too_deep(parser, bracket, "brackets are nested", MAX_NESTING);
}

static bool awaits_operand(script_token_kind_t kind)
{
    return (kind < TOKEN_SCRIPT_error && strchr("+-*/%<>=?:,", (int)kind)) ||
           (kind >= TOKEN_ADD_TO && kind <= TOKEN_OR);
}

bool continue_line(struct parser *parser)
{
    const struct token *last = &parser->scanned;
    if (parser->bracket_count == 0 && !awaits_operand(last->kind))
        return false;
    parser->continued_by = parser->bracket_count ? parser->brackets[0] : last->word.where;
    parser->continued_from = location_end(last->word.where);
    return true;
}
