#include "compiler/workspace/values.h"

#include "base/characters.h"
#include "base/number.h"

#include <float.h>
#include <math.h>

struct location where_values_are(const struct item *property)
{
    if (!property->words.count)
        return property->where;
    struct location where = property->words.items[0].where;
    const struct location last = property->words.items[property->words.count - 1].where;
    if (last.source == where.source && last.offset >= where.offset)
        where.length = last.offset + last.length - where.offset;
    return where;
}

static bool starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (lower_case(*text) != lower_case(*prefix))
            return false;
    return true;
}

/* Blanks separate values even inside quotes, so "1 2 3" is a vector. */
static word_array split(struct arena *arena, const struct item *property)
{
    static const char blanks[] = " \t\r\n";
    word_array pieces = {0};
    for (uint32_t i = 0; i < property->words.count; i++) {
        struct word piece = property->words.items[i];
        for (const char *rest = piece.text; *(rest += strspn(rest, blanks));) {
            const size_t length = strcspn(rest, blanks);
            piece.text = arena_text(arena, rest, length);
            PUSH(arena, pieces, piece);
            rest += length;
        }
    }
    return pieces;
}

static void explain_leftover(struct diagnostics *diagnostics, const struct word *piece, size_t used)
{
    const char *rest = piece->text + used;
    const char *joint = "", *kept = ""; /* what should follow the number */
    if (rest[0] == ',' && is_digit(rest[1])) {
        hint(diagnostics, "write a decimal point, not a comma; part values with spaces");
        joint = ".", kept = rest + 1;
    } else if (rest[0] == ',') {
        hint(diagnostics, "part values with spaces, without commas");
        joint = rest[1] ? " " : "", kept = rest + 1;
    } else if (rest[0] == '/' && rest[1] == '/') {
        hint(diagnostics, "put a space before the comment");
        joint = " ", kept = rest;
    } else if (used == 0 || strchr("+-*/(", rest[0])) {
        hint(diagnostics, "write a plain number, or put '=' before an expression");
        return;
    } else {
        hint(diagnostics, "remove the '%s'", rest);
    }
    fix_word(diagnostics, piece,
             arena_format(diagnostics->arena, "%.*s%s%s", (int)used, piece->text, joint, kept));
}

static float real_of(struct diagnostics *diagnostics, const struct word *piece)
{
    double number = 0;
    const size_t used = number_read(piece->text, &number);
    const float value = (float)fmax(-FLT_MAX, fmin(number, FLT_MAX));
    if (used && !piece->text[used] && fabs(number) <= FLT_MAX)
        return value;
    report(diagnostics, piece->where, WARNING_NUMBER_MISREAD, piece->text,
           number_spell(diagnostics->arena, value));
    if (piece->text[used])
        explain_leftover(diagnostics, piece, used);
    else
        hint(diagnostics, "that is the largest float");
    return value;
}

static void hint_at_expression(struct diagnostics *diagnostics, const struct item *property)
{
    const struct location name = property->name.where;
    hint(diagnostics, "put '=' before an expression");
    add_fix(diagnostics, (struct location){name.source, name.offset + name.length, 0}, " =");
}

static void report_count(struct diagnostics *diagnostics, const struct item *property,
                         const word_array *pieces, const char *wanted, const char *read_as)
{
    report(diagnostics, where_values_are(property), WARNING_NUMBER_COUNT, property->name.text,
           wanted, pieces->count, read_as);
    hint(diagnostics, "give %s, and start each setting on a line of its own", wanted);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const char *text = pieces->items[i].text;
        if (strchr(text, ';'))
            hint(diagnostics, "';' does not part settings: start each on a line of its own");
        else if (strchr("+-*/", text[0]) && !text[1])
            hint_at_expression(diagnostics, property);
    }
}

static void report_vector_count(struct diagnostics *diagnostics, const struct item *property,
                                const word_array *pieces, const char *wanted, const char *read_as)
{
    report_count(diagnostics, property, pieces, wanted, read_as);
    for (uint32_t i = 0; i < pieces->count; i++) {
        if (strchr(pieces->items[i].text, ',')) {
            hint(diagnostics, "part values with spaces, without commas");
            return;
        }
    }
}

/* Drops a ';' or ',' at its end if more words follow, as the warning about those covers it. */
static struct word first_word(struct arena *arena, word_array words)
{
    struct word first = words.items[0];
    const size_t length = strlen(first.text);
    if (words.count > 1 && length > 1 && strchr(";,", first.text[length - 1]))
        first.text = arena_text(arena, first.text, length - 1);
    return first;
}

struct word read_name(struct diagnostics *diagnostics, const struct item *property)
{
    const struct word name = first_word(diagnostics->arena, property->words);
    if (property->words.count > 1) {
        report(diagnostics, property->words.items[1].where, WARNING_EXTRA_NAME, "name", name.text);
        hint(diagnostics, "quote a name that has spaces, and start each setting on its own line");
    }
    return name;
}

void check_heading(struct diagnostics *diagnostics, const struct item *object)
{
    if (object->words.count < 2)
        return;
    const bool has_type = word_is(&object->name, "emitter") || word_is(&object->name, "affector");
    report(diagnostics, object->words.items[1].where, WARNING_EXTRA_NAME,
           has_type ? "type" : "name", object->words.items[0].text);
    if (has_type)
        hint(diagnostics, "to name it, write 'name %s' in its block", object->words.items[1].text);
    else
        hint(diagnostics, "put a name that has spaces in quotes");
}

/* The one piece that a scalar is read from. */
static struct word only_piece(struct diagnostics *diagnostics, const struct item *property)
{
    const word_array pieces = split(diagnostics->arena, property);
    if (!pieces.count)
        return property->words.items[0];
    const struct word first = first_word(diagnostics->arena, pieces);
    /* The first piece of a call gets its own warning, which says to put '=' before it. */
    if (pieces.count > 1 && !strchr(first.text, '('))
        report_count(diagnostics, property, &pieces, "one value", first.text);
    return first;
}

float read_real(struct diagnostics *diagnostics, const struct item *property)
{
    const struct word piece = only_piece(diagnostics, property);
    return real_of(diagnostics, &piece);
}

static void check_whole(struct diagnostics *diagnostics, const struct word *piece, long long value,
                        const char *advice)
{
    double meant = 0;
    const size_t length = number_read(piece->text, &meant);
    if (length && !piece->text[length] && meant == (double)value)
        return;
    report(diagnostics, piece->where, WARNING_NUMBER_MISREAD, piece->text,
           arena_format(diagnostics->arena, "%lld", value));
    hint(diagnostics, "write a whole number, in plain digits, %s", advice);
}

int32_t read_integer(struct diagnostics *diagnostics, const struct item *property)
{
    const struct word piece = only_piece(diagnostics, property);
    const int32_t value =
        (int32_t)fmax(INT32_MIN, fmin((double)strtoll(piece.text, NULL, 0), INT32_MAX));
    check_whole(diagnostics, &piece, value, "that fits 32 bits and has no leading 0");
    return value;
}

uint32_t read_count(struct diagnostics *diagnostics, const struct item *property)
{
    const struct word piece = only_piece(diagnostics, property);
    const long long number = strtoll(piece.text, NULL, 0);
    const uint32_t value = number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
    check_whole(diagnostics, &piece, value, "with no sign or leading 0");
    return value;
}

bool read_bool(struct diagnostics *diagnostics, const struct item *property)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    const struct word piece = only_piece(diagnostics, property);
    bool value = false;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (equal_in_any_case(piece.text, spellings[i]))
            return i % 2;
        value |= i % 2 && starts_with(piece.text, spellings[i]);
    }
    report(diagnostics, piece.where, WARNING_NUMBER_MISREAD, piece.text, spellings[value]);
    hint(diagnostics, "write true or false");
    observe_offer(&piece, SYMBOL_CHOICE, spellings[true]);
    observe_offer(&piece, SYMBOL_CHOICE, spellings[false]);
    return value;
}

void read_vector(struct diagnostics *diagnostics, const struct item *property, float *values,
                 uint32_t count)
{
    const word_array pieces = split(diagnostics->arena, property);
    for (uint32_t i = 0; i < count; i++)
        values[i] = pieces.count == count ? real_of(diagnostics, &pieces.items[i]) : 0;
    if (pieces.count != count)
        report_vector_count(diagnostics, property, &pieces,
                            arena_format(diagnostics->arena, "%u numbers", count), "all zeros");
}

void read_colour(struct diagnostics *diagnostics, const struct item *property, float colour[4])
{
    const word_array pieces = split(diagnostics->arena, property);
    colour[0] = colour[1] = colour[2] = 0;
    colour[3] = 1;
    if (pieces.count != 3 && pieces.count != 4) {
        report_vector_count(diagnostics, property, &pieces, "3 or 4 numbers", "black");
        return;
    }
    observe_plain_colour(pieces.items, pieces.count);
    bool is_in_range = true;
    for (uint32_t i = 0; i < pieces.count; i++) {
        colour[i] = real_of(diagnostics, &pieces.items[i]);
        is_in_range &= colour[i] >= 0 && colour[i] <= 1;
    }
    if (!is_in_range) {
        report(diagnostics, where_values_are(property), WARNING_OUT_OF_RANGE, property->name.text,
               "0", "1");
        hint(diagnostics, "it is clamped; divide by 255 if these are bytes");
    }
}

void hint_choices(struct diagnostics *diagnostics, struct suggestion suggestion,
                  const char *const *choices, size_t count)
{
    struct text all = {0};
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&suggestion, choices[i]);
        text_format(diagnostics->arena, &all, "%s%s", i ? ", " : "", choices[i]);
    }
    if (!hint_suggestion(diagnostics, &suggestion))
        hint(diagnostics, "write one of: %s", all.bytes);
}

int read_choice(struct diagnostics *diagnostics, const struct item *property,
                const char *const *choices, size_t count)
{
    const struct word piece = only_piece(diagnostics, property);
    for (size_t i = 0; i < count; i++)
        if (word_is(&piece, choices[i]))
            return (int)i;
    report(diagnostics, piece.where, WARNING_UNKNOWN_CHOICE, property->name.text, piece.text);
    hint_choices(diagnostics, suggestion_for(&piece, SYMBOL_CHOICE), choices, count);
    return -1;
}

void warn_of_no_value(struct diagnostics *diagnostics, const struct item *property)
{
    report(diagnostics, property->where, WARNING_NO_VALUE, property->name.text);
    hint(diagnostics, "give it one, or remove the line");
    add_fix(diagnostics, property->where, "");
}
