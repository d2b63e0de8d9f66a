#include "runtime/save/particles.h"

#include "runtime/save/outline.h"

/* Enough for all but a layer with hundreds of attributes, which has to allocate. */
enum { STACK_SCALARS = 4096 };

/* A save is laid out field by field, but the kernel gives all fields of a few particles. */
static void write_fields(struct archive *archive, struct executor *executor,
                         const mote_allocator *allocator)
{
    const struct layer_description *layer = executor->layer;
    const size_t field_size = executor->count * sizeof(scalar), start = archive->at;
    for (uint32_t i = 0; i < layer->field_count; i++)
        skip_bytes(archive, is_named(&layer->fields[i]) ? field_size : 0);
    if (!archive->target || !field_size || !layer->field_count || !is_sound(archive))
        return;
    scalar stack[STACK_SCALARS];
    struct planes fields = {stack, STACK_SCALARS / layer->field_count / MAX_LANES * MAX_LANES};
    if (!fields.stride)
        fields = (struct planes){
            memory_resize(allocator, NULL, sizeof(scalar) * MAX_LANES * layer->field_count),
            MAX_LANES};
    expect_memory(archive, fields.start);
    for (size_t first = 0; fields.start && first < executor->count; first += fields.stride) {
        const size_t left = executor->count - first;
        const size_t count = left < fields.stride ? left : fields.stride;
        executor->ops->read(executor, layer->read, (uint32_t)first, (uint32_t)count, fields);
        size_t at = start + first * sizeof(scalar);
        for (size_t i = 0; i < layer->field_count; i++) {
            if (!is_named(&layer->fields[i]))
                continue;
            memcpy(archive->target + at, fields.start + i * fields.stride, count * sizeof(scalar));
            at += field_size;
        }
    }
    if (fields.start != stack)
        memory_free(allocator, fields.start);
}

static void transfer_columns(struct archive *archive, struct executor *executor,
                             struct stored_particles *stored)
{
    const struct layer_description *layer = executor->layer;
    if (is_reading(archive) &&
        expect(archive,
               stored->count <= layer->quota && (layer->is_unordered || !stored->is_shuffled)) &&
        expect_items(archive, stored->count, layer->column_count * sizeof(scalar)))
        expect_memory(archive, executor->ops->reinstate(executor, stored));
    for (size_t i = 0; is_sound(archive) && stored->count && i < layer->column_count; i++)
        transfer_words(archive, stored->columns.start + i * stored->columns.stride, stored->count);
}

void transfer_particles(struct archive *archive, struct executor *executor, bool is_exact,
                        const mote_allocator *allocator)
{
    static const struct stored_member members[] = {
        STORED(struct stored_particles, emitted, ANY_BITS),
        STORED(struct stored_particles, count, ANY_BITS),
        STORED(struct stored_particles, is_shuffled, FLAG),
        {0}};
    struct stored_particles stored;
    executor->ops->expose(executor, &stored);
    transfer_members(archive, &stored, members);

    struct section section = open_section(archive);
    if (!is_reading(archive))
        write_fields(archive, executor, allocator);
    else if (!is_exact)
        transfer_columns(archive, executor, &stored);
    close_section(archive, section);

    section = open_section(archive);
    if (is_exact) {
        stored.crowded_steps = transfer_word(archive, stored.crowded_steps);
        transfer_columns(archive, executor, &stored);
        /* Nothing reads the results of a layer without particles. */
        if (stored.count)
            transfer_words(archive, executor->results, RESULT_FIXED_COUNT);
    }
    close_section(archive, section);
}
