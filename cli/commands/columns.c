#include "cli/commands/columns.h"

#include "cli/common/heap.h"
#include "cli/common/name_hint.h"
#include "cli/common/scripts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct ogre_column {
    const char *title, *attribute;
    size_t component;
    bool is_floored;
    const char *subtracted;
} ogre_columns[] = {
    {"x", "position", .component = 0},
    {"y", "position", .component = 1},
    {"z", "position", .component = 2},
    {"vx", "velocity", .component = 0},
    {"vy", "velocity", .component = 1},
    {"vz", "velocity", .component = 2},
    {"r", "colour", .component = 0},
    {"g", "colour", .component = 1},
    {"b", "colour", .component = 2},
    {"a", "colour", .component = 3},
    {"width", "size", .component = 0},
    {"height", "size", .component = 1},
    {"rotation", "rotation", .component = 0},
    {"ttl", "lifetime", .subtracted = "age"},
    {"total_ttl", "lifetime", .component = 0},
    {"frame", "frame", .is_floored = true},
    {0},
};

static const char component_letters[] = "xyzw";

/* The member's name as the chosen system knows it, or null if it is not one to print. */
static const char *local_name(const struct dump_columns *columns, const mote_member *member)
{
    if (member->kind == MOTE_MEMBER_PARAM)
        return member->name;
    size_t length = strlen(columns->path);
    bool is_attribute =
        member->kind == MOTE_MEMBER_ATTRIBUTE || member->kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE;
    if (!is_attribute || strncmp(member->name, columns->path, length) != 0)
        return NULL;
    /* A child's attributes belong to other particles, but its system attributes fit any row. */
    bool has_other_rows =
        member->kind == MOTE_MEMBER_ATTRIBUTE && strchr(member->name + length, '/');
    return has_other_rows ? NULL : member->name + length;
}

static const mote_member *find_member(const struct dump_columns *columns, const mote_effect *effect,
                                      const char *name, size_t length)
{
    const mote_member *found = NULL;
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++) {
        const char *local = local_name(columns, member);
        if (local && strncmp(local, name, length) == 0 && !local[length] &&
            (!found || member->kind == MOTE_MEMBER_ATTRIBUTE))
            found = member;
    }
    return found;
}

static const struct column_source *source_for(struct dump_columns *columns,
                                              const mote_member *member)
{
    for (size_t i = 0; i < columns->source_count; i++)
        if (strcmp(columns->sources[i].member, member->name) == 0)
            return &columns->sources[i];
    struct column_source *source = &columns->sources[columns->source_count++];
    *source = (struct column_source){
        .member = heap_format("%s", member->name),
        .is_shared = member->kind != MOTE_MEMBER_ATTRIBUTE,
        .width = member->values,
    };
    return source;
}

/* Null after an error. The title is `name` and `suffix`. */
static struct column *add_column(struct dump_columns *columns, const mote_member *member,
                                 size_t component, const char *name, const char *suffix)
{
    if (member->capacity > 0 || member->type == MOTE_TYPE_IMAGE || member->type == MOTE_TYPE_MESH) {
        print_error("'%s' is a list, an image or a mesh, which makes no column", member->name);
        return NULL;
    }
    if (columns->count == MAX_COLUMNS) {
        print_error("there may be at most %d columns", MAX_COLUMNS);
        return NULL;
    }
    struct column *column = &columns->items[columns->count++];
    *column = (struct column){
        .title = heap_format("%s%s", name, suffix),
        .source = source_for(columns, member),
        .component = component,
    };
    return column;
}

static const mote_member *find_built_in(const struct dump_columns *columns,
                                        const mote_effect *effect, const char *name,
                                        size_t component)
{
    const mote_member *member = find_member(columns, effect, name, strlen(name));
    if (member && component < member->values)
        return member;
    print_error("the script gives '%s' another meaning, so name the columns with --attributes",
                name);
    return NULL;
}

static bool add_ogre_column(struct dump_columns *columns, const mote_effect *effect,
                            const struct ogre_column *ogre)
{
    const mote_member *member = find_built_in(columns, effect, ogre->attribute, ogre->component);
    struct column *column =
        member ? add_column(columns, member, ogre->component, ogre->title, "") : NULL;
    if (!column)
        return false;
    column->is_floored = ogre->is_floored;
    if (!ogre->subtracted)
        return true;
    member = find_built_in(columns, effect, ogre->subtracted, 0);
    if (member)
        column->subtracted = source_for(columns, member);
    return member != NULL;
}

static bool add_whole(struct dump_columns *columns, const mote_member *member, const char *name)
{
    if (member->values <= 1)
        return add_column(columns, member, 0, name, "");
    for (size_t i = 0; i < member->values && component_letters[i]; i++)
        if (!add_column(columns, member, i, name, (char[]){'.', component_letters[i], '\0'}))
            return false;
    return true;
}

static bool refuse_name(const struct dump_columns *columns, const mote_effect *effect,
                        const char *name)
{
    struct name_hint hint = {.wanted = name};
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (local_name(columns, member))
            name_hint_offer(&hint, local_name(columns, member));
    print_error("the system has no attribute '%s'", name);
    name_hint_print(&hint, "attributes and params");
    return false;
}

static bool add_named(struct dump_columns *columns, const mote_effect *effect, const char *name)
{
    size_t length = strlen(name);
    const mote_member *member = find_member(columns, effect, name, length);
    if (member)
        return add_whole(columns, member, name);

    bool is_component = length > 2 && name[length - 2] == '.';
    member = is_component ? find_member(columns, effect, name, length - 2) : NULL;
    for (size_t i = 0; member && i < member->values && component_letters[i]; i++)
        if (component_letters[i] == name[length - 1])
            return add_column(columns, member, i, name, "");

    for (const struct ogre_column *ogre = ogre_columns; ogre->title; ogre++)
        if (strcmp(ogre->title, name) == 0)
            return add_ogre_column(columns, effect, ogre);
    return refuse_name(columns, effect, name);
}

bool columns_choose(struct dump_columns *columns, const mote_effect *effect, const char *child,
                    const char *names)
{
    columns->path = child ? heap_format("%s/", child) : heap_format("%s", "");
    bool is_done = true;
    for (const struct ogre_column *ogre = ogre_columns; !names && is_done && ogre->title; ogre++)
        is_done = add_ogre_column(columns, effect, ogre);
    while (names && is_done) {
        size_t length = strcspn(names, ",");
        char *name = heap_format("%.*s", (int)length, names);
        is_done = add_named(columns, effect, name);
        free(name);
        names = names[length] ? names + length + 1 : NULL;
    }
    return is_done;
}

static mote_status read_source(struct column_source *source, mote_effect *effect, size_t rows)
{
    size_t count = source->width * (source->is_shared ? 1 : rows);
    free(source->values);
    source->values = heap_allocate(count, sizeof *source->values);
    if (source->is_shared)
        return mote_effect_get(effect, source->member, source->values, count);
    return mote_effect_read(effect, source->member, source->values, count, &rows);
}

bool columns_read(struct dump_columns *columns, mote_effect *effect)
{
    char *position = heap_format("%sposition", columns->path);
    mote_status status = mote_effect_read(effect, position, NULL, 0, &columns->rows);
    free(position);
    for (size_t i = 0; status == MOTE_OK && i < columns->source_count; i++)
        status = read_source(&columns->sources[i], effect, columns->rows);
    return check_status(status, "read the particles");
}

static float source_value(const struct column_source *source, size_t row, size_t component)
{
    return source->values[(source->is_shared ? 0 : row * source->width) + component];
}

float column_value(const struct column *column, size_t row)
{
    float value = source_value(column->source, row, column->component);
    if (column->subtracted)
        return value - source_value(column->subtracted, row, 0);
    return column->is_floored ? floorf(value) : value;
}

void columns_free(struct dump_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        free(columns->items[i].title);
    for (size_t i = 0; i < columns->source_count; i++) {
        free(columns->sources[i].member);
        free(columns->sources[i].values);
    }
    free(columns->path);
}
