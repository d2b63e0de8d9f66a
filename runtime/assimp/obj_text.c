#include "runtime/assimp/obj_text.h"

#include "base/characters.h"
#include "base/memory.h"

#include <stdio.h>

/* What a face's corner can name, in the order in which it does. */
static const struct {
    const char *keyword;
    unsigned fewest_numbers;
} elements[] = {{"v", 3}, {"vt", 1}, {"vn", 3}};

enum { ELEMENT_COUNT = COUNT_OF(elements) };

struct obj_reader {
    const char *next, *end;
    char *out;
    size_t line, line_of_highest[ELEMENT_COUNT];
    long long counts[ELEMENT_COUNT], highest_named[ELEMENT_COUNT];
};

static bool is_at_line_end(const struct obj_reader *reader, size_t ahead)
{
    return (size_t)(reader->end - reader->next) <= ahead || is_line_end(reader->next[ahead]);
}

static void pass_line_end(struct obj_reader *reader)
{
    while (!is_at_line_end(reader, 0))
        reader->next++;
    const bool is_pair = reader->end - reader->next > 1 && !memcmp(reader->next, "\r\n", 2);
    reader->next += is_pair ? 2 : reader->next < reader->end;
    reader->line++;
}

/* Copies the line's next word, and terminates it. Null if it has no more. */
static const char *copy_word(struct obj_reader *reader)
{
    for (;;) {
        if (is_at_line_end(reader, 0) || *reader->next == '#')
            return NULL;
        if (*reader->next == '\\' && is_at_line_end(reader, 1))
            pass_line_end(reader);
        else if (is_blank(*reader->next))
            reader->next++;
        else
            break;
    }
    char *word = reader->out;
    for (; !is_at_line_end(reader, 0) && !is_blank(*reader->next) && *reader->next != '#' &&
           !(*reader->next == '\\' && is_at_line_end(reader, 1));
         reader->next++) {
        if (*reader->next == '.' && reader->out - word <= (reader->out > word && *word == '-'))
            *reader->out++ = '0';
        if (*reader->next != '+' || reader->out > word)
            *reader->out++ = *reader->next;
    }
    *reader->out = '\0';
    return word;
}

static const char *next_word(struct obj_reader *reader)
{
    *reader->out++ = ' ';
    const char *word = copy_word(reader);
    reader->out -= !word;
    return word;
}

static const char *read_element(struct obj_reader *reader, size_t element)
{
    unsigned count = 0;
    for (const char *word; (word = next_word(reader)); count++)
        if (!is_digit(word[*word == '-']) || word[strspn(word, "0123456789.,eE+-")])
            return "something that is not a number";
    reader->counts[element]++;
    /* Assimp needs the v of a texture coordinate, which the format does not. */
    if (count == 1)
        reader->out = stpcpy(reader->out, " 0");
    return count < elements[element].fewest_numbers ? "too few numbers" : NULL;
}

static const char *read_face(struct obj_reader *reader)
{
    for (const char *word; (word = next_word(reader));) {
        for (size_t element = 0; element < ELEMENT_COUNT && *word; element++) {
            char *end = NULL;
            const long long index = strtoll(word, &end, 10);
            if ((*end && *end != '/') || (end > word && index == 0) ||
                index < -reader->counts[element])
                return "a corner that names nothing";
            if (index > reader->highest_named[element]) {
                reader->highest_named[element] = index;
                reader->line_of_highest[element] = reader->line;
            }
            word = end + (*end == '/');
        }
    }
    return NULL;
}

static const char *read_line(struct obj_reader *reader)
{
    const char *keyword = copy_word(reader);
    for (size_t element = 0; keyword && element < ELEMENT_COUNT; element++)
        if (strcmp(keyword, elements[element].keyword) == 0)
            return read_element(reader, element);
    if (keyword && strcmp(keyword, "f") == 0)
        return read_face(reader);
    while (keyword)
        keyword = next_word(reader);
    return NULL;
}

struct obj_text tidy_obj(const uint8_t *bytes, size_t size)
{
    /* No line more than doubles. */
    struct obj_text text = {.bytes = malloc(2 * size + 4)};
    if (!text.bytes)
        return (struct obj_text){.problem = "there is not enough memory"};
    struct obj_reader reader = {(const char *)bytes, (const char *)bytes + size, (char *)text.bytes,
                                .line = 1};
    for (; reader.next < reader.end; pass_line_end(&reader)) {
        const char *problem = read_line(&reader);
        if (problem) {
            (void)snprintf(text.problem, sizeof text.problem, "it is damaged: line %zu has %s",
                           reader.line, problem);
            return text;
        }
        *reader.out++ = '\n';
    }
    /* Some exporters number uvs and normals that they leave out altogether. */
    for (size_t i = 0; i < ELEMENT_COUNT; i++)
        if (reader.counts[i] > 0 && reader.highest_named[i] > reader.counts[i])
            (void)snprintf(text.problem, sizeof text.problem,
                           "it is damaged: line %zu names '%s' number %lld, of %lld",
                           reader.line_of_highest[i], elements[i].keyword, reader.highest_named[i],
                           reader.counts[i]);
    text.size = (size_t)(reader.out - (char *)text.bytes);
    return text;
}
