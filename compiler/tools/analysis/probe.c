#include "compiler/tools/analysis/probe.h"

#include "base/characters.h"
#include "compiler/tools/analysis/tree_walk.h"

/* How a line may go on from the cursor. Each is a format, which takes what closes its brackets. */
static const char *const endings[] = {
    PROBE_MARKER "%s",
    PROBE_MARKER "%s { }",    /* a heading or a condition */
    PROBE_MARKER "%s 1",      /* the target of an `emit` */
    PROBE_MARKER " x = 0%s",  /* a declaration's type */
    PROBE_MARKER " = 0%s",    /* a param of `play` */
    PROBE_MARKER " : 0%s",    /* after a `?` */
    PROBE_MARKER " x%s { }",  /* a parameter's type */
    PROBE_MARKER "%s)",       /* in a call that began on an earlier line */
    PROBE_MARKER "%s))",      /* or in two */
    PROBE_MARKER "%s; if x",  /* a statement above a block */
    PROBE_MARKER "%s from x", /* an imported name */
    "%s", /* after a whole operand, as in `mix(a |`, where no marker can stand */
    "%s { }",
};

static bool ends_statement(const char *text)
{
    return !*text || strchr("\r\n;{}", *text) || strncmp(text, "//", 2) == 0;
}

/* Only a guess, which the parser then judges. */
static const char *closers_at(struct arena *arena, const char *text, uint32_t offset)
{
    uint32_t start = offset;
    while (start > 0 && !ends_statement(text + start - 1))
        start--;
    char open[MAX_NESTING + 1];
    size_t count = 0;
    for (const char *next = text + start; next < text + offset; next++) {
        const bool is_quoted = count > 0 && open[count - 1] == '"';
        if (count > 0 && *next == open[count - 1])
            count--;
        else if (!is_quoted && count < sizeof open && strchr("([\"", *next))
            open[count++] = (char)(*next == '(' ? ')' : *next == '[' ? ']' : '"');
    }
    struct text closers = {0};
    text_append(arena, &closers, "", 0);
    while (count > 0)
        text_append(arena, &closers, &open[--count], 1);
    return closers.bytes;
}

static struct script_text spliced(struct arena *arena, struct script_text script, uint32_t offset,
                                  const char *middle, size_t rest)
{
    struct text text = {0};
    text_append(arena, &text, script.text, offset);
    text_append(arena, &text, middle, strlen(middle));
    text_append(arena, &text, script.text + rest, script.size - rest);
    return (struct script_text){script.path, text.bytes, text.length};
}

static bool passes(struct editor_project *project, struct script_text text, uint32_t offset,
                   probe_test *test)
{
    struct arena arena = {.escape = &project->scratch};
    struct name_index index = new_name_index(&arena);
    index.observer.marker = PROBE_MARKER;
    index.observer.mends = true;
    const struct contents contents = {(const uint8_t *)text.text, .size = text.size};
    const struct script *script =
        script_create(&arena, (struct path){text.path, text.path}, contents, &index.observer);
    const bool has_passed = test(script, &index, offset);
    arena_free(&arena);
    return has_passed;
}

/* Null text if no ending passes. */
static struct script_text finish_line(struct editor_project *project, struct script_text script,
                                      uint32_t offset, probe_test *test)
{
    struct arena *arena = &project->scratch;
    struct script_text text = spliced(arena, script, offset, PROBE_MARKER, offset);
    if (passes(project, text, offset, test))
        return text;
    size_t end = offset;
    while (!ends_statement(script.text + end))
        end++;
    const char *closers = closers_at(arena, script.text, offset);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *ending = arena_format(arena, endings[i], closers);
        text = spliced(arena, script, offset, arena_format(arena, "%s ", ending), end);
        if (passes(project, text, offset, test))
            return text;
    }
    return (struct script_text){0};
}

const struct analysis *analyse_probe(struct editor_project *project,
                                     const struct document *document, uint32_t offset,
                                     probe_test *test, bool only_loads)
{
    /* Text that holds a zero may be read as UTF-16, and its offsets would then be others. */
    if (document->script.size > MAX_SCRIPT_BYTES / 2 ||
        strlen(document->script.text) != document->script.size)
        return NULL;
    struct script_text text = finish_line(project, document->script, offset, test);
    if (!text.text)
        return NULL;
    const struct analysis *analysis =
        analyse_in_passing(project, (struct analysis_request){.texts = {&text, 1, 0},
                                                              .roots = {&text.path, 1, 0},
                                                              .marker = PROBE_MARKER,
                                                              .marker_offset = offset,
                                                              .mends = true,
                                                              .only_loads = only_loads});
    const struct script *root = analysis->roots.items[0];
    return root && !root->source->is_prelude ? analysis : NULL;
}

static bool has_unmarked_word(const struct script *script, const struct name_index *index,
                              uint32_t offset)
{
    (void)index;
    const struct word *word = place_at(script, offset).word;
    return word && !strstr(word->text, PROBE_MARKER);
}

const struct analysis *analysis_with_word(struct editor_project *project, struct document *document,
                                          uint32_t offset)
{
    const struct analysis *fullest = fullest_analysis(project, document);
    if (!fullest->has_syntax_errors || offset > document->script.size ||
        place_at(fullest->roots.items[0], offset).word)
        return fullest;
    uint32_t end = offset;
    while (is_name_character(document->script.text[end]))
        end++;
    const struct analysis *probed = analyse_probe(project, document, end, has_unmarked_word, false);
    return probed ? probed : fullest;
}
