#include "cli/render/layers.h"

#include "cli/common/heap.h"
#include "cli/common/name_hint.h"

#include <stdlib.h>

/* ---- The tree -------------------------------------------------------------------------------- */

static struct layer *find_named(const struct layers *layers, const char *name)
{
    for (size_t i = 0; i < layers->count; i++)
        if (strcmp(layers->items[i].name, name) == 0)
            return &layers->items[i];
    return NULL;
}

size_t layers_end_of(const struct layers *layers, size_t index)
{
    size_t end = index + 1;
    while (end < layers->count && layers->items[end].depth > layers->items[index].depth)
        end++;
    return end;
}

/* Takes over the layer's name. A system that is played from several places is listed once. */
static void add_layer(struct layers *layers, size_t index, struct layer layer, const char *path)
{
    struct layer *listed = find_named(layers, layer.name);
    if (listed) {
        free(layer.name);
    } else {
        HEAP_RESERVE(layers->items, layers->capacity, layers->count + 1);
        listed = &layers->items[index];
        memmove(listed + 1, listed, (layers->count++ - index) * sizeof layer);
        *listed = layer;
    }
    HEAP_RESERVE(listed->positions, listed->position_capacity, listed->position_count + 1);
    listed->positions[listed->position_count++] =
        heap_format("%s%sposition", path, *path ? "/" : "");
}

/* The layer with the longest path that leads to this one, and the length of that with its slash.
 * Names may have slashes of their own, so a path cannot simply be split. */
static size_t find_outer(const struct layers *layers, const char *path, size_t *length)
{
    size_t outer = 0;
    *length = 0;
    for (size_t i = 0; i < layers->count; i++) {
        for (size_t k = 0; k < layers->items[i].position_count; k++) {
            const char *position = layers->items[i].positions[k];
            const size_t shared = strlen(position) - strlen("position");
            if (shared > *length && strncmp(position, path, shared) == 0) {
                outer = i;
                *length = shared;
            }
        }
    }
    return outer;
}

static void add_child(struct layers *layers, const mote_member *member)
{
    size_t length = 0;
    const size_t index = find_outer(layers, member->name, &length);
    const struct layer *outer = &layers->items[index];
    const char *label = member->name + length;
    struct layer layer = {.depth = outer->depth + 1, .is_played = member->played};
    layer.name =
        member->played ? heap_format("%s", label) : heap_format("%s/%s", outer->name, label);
    layer.system_length = member->played ? strlen(label) : outer->system_length;
    layer.label_start = strlen(layer.name) - strlen(label);
    add_layer(layers, layers_end_of(layers, index), layer, member->name);
}

void layers_update(struct layers *layers, mote_program *program)
{
    struct layers fresh = {heap_allocate(1, sizeof *fresh.items), .capacity = 1};
    const char *system = mote_program_name(program);
    add_layer(&fresh, 0, (struct layer){heap_format("%s", system), .system_length = strlen(system)},
              "");
    mote_effect *effect = mote_effect_create(program, NULL);
    const mote_member *member = NULL;
    for (size_t i = 0; (member = mote_effect_member(effect, i)); i++)
        if (member->kind == MOTE_MEMBER_CHILD)
            add_child(&fresh, member);
    mote_effect_destroy(effect);
    for (size_t i = 0; i < layers->count; i++) {
        const struct layer *old = &layers->items[i];
        struct layer *layer = find_named(&fresh, old->name);
        if (!layer)
            continue;
        layer->is_muted = old->is_muted;
        layer->is_soloed = old->is_soloed;
        layer->is_folded = old->is_folded;
    }
    layers_free(layers);
    *layers = fresh;
}

void layers_free(struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++) {
        for (size_t k = 0; k < layers->items[i].position_count; k++)
            free(layers->items[i].positions[k]);
        free((void *)layers->items[i].positions);
        free(layers->items[i].name);
    }
    free(layers->items);
    *layers = (struct layers){0};
}

size_t layer_count(const struct layer *layer, mote_effect *effect)
{
    size_t total = 0;
    for (size_t i = 0; i < layer->position_count; i++) {
        size_t count = 0;
        mote_effect_read(effect, layer->positions[i], NULL, 0, &count);
        total += count;
    }
    return total;
}

/* ---- What is drawn --------------------------------------------------------------------------- */

/* Null, with the failure reported, if there is none. A child of the effect's own system may go by
 * its path alone. */
static struct layer *find_given(const struct layers *layers, const char *name)
{
    char *whole = heap_format("%s/%s", layers->items[0].name, name);
    struct layer *layer = find_named(layers, name);
    layer = layer ? layer : find_named(layers, whole);
    free(whole);
    if (layer)
        return layer;
    struct name_hint hint = {.wanted = name};
    for (size_t i = 0; i < layers->count; i++)
        name_hint_offer(&hint, layers->items[i].name);
    print_error("the system has no layer '%s'", name);
    name_hint_print(&hint, "layers");
    return NULL;
}

bool layers_apply_options(struct layers *layers, const struct view_settings *settings)
{
    const struct words *muted = &settings->muted, *soloed = &settings->soloed;
    for (size_t i = 0; i < muted->count + soloed->count; i++) {
        const bool mutes = i < muted->count;
        struct layer *layer =
            find_given(layers, mutes ? muted->items[i] : soloed->items[i - muted->count]);
        if (!layer)
            return false;
        *(mutes ? &layer->is_muted : &layer->is_soloed) = true;
    }
    return true;
}

/* `length` is that of the library's path up to its last slash, and with it. */
static bool is_meant(const struct layer *layer, const mote_layer *meant, size_t length)
{
    const char *path = layer->name + layer->system_length;
    return strlen(path) == length && (!length || strncmp(path + 1, meant->path, length - 1) == 0) &&
           strncmp(layer->name, meant->system, layer->system_length) == 0 &&
           !meant->system[layer->system_length];
}

size_t layers_find(struct layers *layers, const mote_layer *layer)
{
    const char *slash = strrchr(layer->path, '/');
    const size_t length = slash ? (size_t)(slash + 1 - layer->path) : 0;
    for (size_t tried = 0; tried < layers->count; tried++) {
        const size_t index = (layers->last_found + tried) % layers->count;
        if (is_meant(&layers->items[index], layer, length))
            return layers->last_found = index;
    }
    return 0;
}

bool layers_have_solo(const struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++)
        if (layers->items[i].is_soloed)
            return true;
    return false;
}

static bool is_drawn(void *context, const mote_layer *layer)
{
    struct layers *layers = context;
    return layer_is_drawn(&layers->items[layers_find(layers, layer)], layers_have_solo(layers));
}

void layers_filter(struct layers *layers, mote_draw_list *list)
{
    mote_draw_list_set_filter(list, is_drawn, layers);
}
