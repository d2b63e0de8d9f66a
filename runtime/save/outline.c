#include "runtime/save/outline.h"

#include "runtime/program/buffer.h"
#include "runtime/program/surface.h"

/* These are far beyond what a script can have, and keep sizes and searches in bounds. */
enum { MAX_CAPACITY = 1 << 24, MAX_FIELDS = 1 << 14, MAX_MESHES = 1 << 12 };

/* The fewest bytes that each thing takes in a save, outside the outline too. */
enum { LEAST_VARIABLE = 17, LEAST_EMITTER = 52, LEAST_LAYER = 35, LEAST_FIELD = 2 };

/* Particles that are not in birth order are sorted by this. */
static const char ID_FIELD[] = "@id:2.0";

static const struct stored_member description_members[] = {
    STORED(struct description, parent_key, ANY_BITS),
    STORED(struct description, parent_size, ANY_BITS),
    STORED(struct description, variable_count, ANY_BITS),
    STORED(struct description, emitter_count, ANY_BITS),
    STORED(struct description, layer_count, ANY_BITS),
    {0}};

static const struct stored_member variable_members[] = {STORED(mote_member, kind, ANY_BITS),
                                                        STORED(mote_member, type, ANY_BITS),
                                                        STORED(mote_member, values, ANY_BITS),
                                                        STORED(mote_member, capacity, ANY_BITS),
                                                        {0}};

static void transfer_member(struct archive *archive, mote_member *member)
{
    member->name = transfer_text(archive, member->name);
    transfer_members(archive, member, variable_members);
}

/* ---- Writing ------------------------------------------------------------------------------- */

static void write_layer(struct archive *archive, const struct layer_description *layer)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->field_count; i++)
        count += is_named(&layer->fields[i]);
    transfer_text(archive, layer->name);
    transfer_word(archive, count);
    for (uint32_t i = 0; i < layer->field_count; i++)
        if (is_named(&layer->fields[i]))
            transfer_text(archive, layer->fields[i].name);
}

void write_outline(struct archive *archive, const struct description *description)
{
    const struct section section = open_section(archive);
    struct description counts = *description;
    for (uint32_t i = 0; i < description->variable_count; i++)
        counts.variable_count -= !is_saved(&description->variables[i]);
    transfer_members(archive, &counts, description_members);
    for (uint32_t i = 0; i < description->variable_count; i++) {
        mote_member member = description->variables[i].member;
        if (is_saved(&description->variables[i]))
            transfer_member(archive, &member);
    }
    for (uint32_t i = 0; i < description->emitter_count; i++) {
        uint64_t key = description->emitters[i].key;
        transfer_bytes(archive, &key, sizeof key);
    }
    for (uint32_t i = 0; i < description->layer_count; i++)
        write_layer(archive, &description->layers[i]);
    close_section(archive, section);
}

/* ---- Reading ------------------------------------------------------------------------------- */

struct outline_block {
    struct outline_block *next;
    uint64_t items[];
};

struct stand_in {
    struct version version;
    struct description description;
    const mote_allocator *allocator;
    struct outline_block *blocks;
    struct archive *archive; /* while it is being read */
    size_t save_left;        /* bytes from the outline's start on */
};

/* The read kernel of each layer, which has that layer's number. */
static void read_columns(struct kernel_call *call)
{
    const struct description *description = call->version->description;
    for (size_t i = 0; i < description->layers[call->kernel].field_count; i++)
        memcpy(call->outputs.start + i * call->outputs.stride,
               call->columns.start + i * call->columns.stride, call->count * sizeof(scalar));
}

static void destroy_stand_in(struct version *version)
{
    struct stand_in *stand_in = (struct stand_in *)version;
    while (stand_in->blocks) {
        struct outline_block *block = stand_in->blocks;
        stand_in->blocks = block->next;
        memory_free(stand_in->allocator, block);
    }
    memory_free(stand_in->allocator, stand_in);
}

/* Zeroed room for items that take at least `stored` bytes each in the save. Null on failure. */
static void *allocate(struct stand_in *stand_in, uint32_t count, size_t size, size_t stored)
{
    if (!expect(stand_in->archive, count <= stand_in->save_left / stored))
        return NULL;
    const uint64_t bytes = sizeof(struct outline_block) + (uint64_t)count * size;
    struct outline_block *block =
        is_addressable(bytes) ? memory_zeroed(stand_in->allocator, (size_t)bytes) : NULL;
    if (!block) {
        expect_memory(stand_in->archive, false);
        return NULL;
    }
    block->next = stand_in->blocks;
    stand_in->blocks = block;
    return block->items;
}

static uint32_t add_state(struct stand_in *stand_in, uint32_t size)
{
    const uint32_t address = stand_in->description.state_size;
    if (expect(stand_in->archive, size <= UINT32_MAX - address))
        stand_in->description.state_size += size;
    return address;
}

/* Each image or mesh param starts empty. */
static void read_variables(struct stand_in *stand_in)
{
    static const mote_image no_image = {0};
    static const struct surface no_surface = {0};
    struct description *description = &stand_in->description;
    const uint32_t count = description->variable_count;
    struct variable_description *variables =
        allocate(stand_in, count, sizeof *variables, LEAST_VARIABLE);
    const mote_image **images = allocate(stand_in, count, sizeof(void *), 1);
    const struct surface **surfaces = allocate(stand_in, count, sizeof(void *), 1);
    for (uint32_t i = 0; surfaces && i < count; i++) {
        const mote_member *member = &variables[i].member;
        transfer_member(stand_in->archive, &variables[i].member);
        if (!expect(stand_in->archive, is_saved(&variables[i]) && member->values <= MAX_ARGUMENTS &&
                                           member->capacity <= MAX_CAPACITY))
            return;
        variables[i].address = add_state(stand_in, variable_size(member));
        if (member->type == MOTE_TYPE_IMAGE)
            images[variables[i].image = description->image_count++] = &no_image;
        if (member->type == MOTE_TYPE_MESH)
            surfaces[variables[i].image = description->surface_count++] = &no_surface;
    }
    expect(stand_in->archive, description->surface_count <= MAX_MESHES);
    description->variables = variables;
    description->images = images;
    description->surfaces = surfaces;
}

static void read_emitters(struct stand_in *stand_in)
{
    const uint32_t count = stand_in->description.emitter_count;
    struct emitter_description *emitters =
        allocate(stand_in, count, sizeof *emitters, LEAST_EMITTER);
    for (uint32_t i = 0; emitters && i < count; i++) {
        transfer_bytes(stand_in->archive, &emitters[i].key, sizeof emitters[i].key);
        emitters[i].timing = add_state(stand_in, TIMING_SIZE);
    }
    stand_in->description.emitters = emitters;
}

static void read_layer(struct stand_in *stand_in, struct layer_description *layer)
{
    struct archive *archive = stand_in->archive;
    layer->name = transfer_text(archive, NULL);
    const uint32_t count = transfer_word(archive, 0);
    expect(archive, count - 1 < MAX_FIELDS);
    struct field_description *fields = allocate(stand_in, count, sizeof *fields, LEAST_FIELD);
    for (uint32_t i = 0; fields && i < count; i++) {
        fields[i].name = transfer_text(archive, NULL);
        if (strcmp(fields[i].name, ID_FIELD) == 0)
            layer->id_column = i;
    }
    layer->fields = fields;
    layer->field_count = layer->column_count = count;
    layer->quota = MAX_QUOTA;
    layer->is_unordered = true;
}

static void read_layers(struct stand_in *stand_in)
{
    const uint32_t count = stand_in->description.layer_count;
    struct layer_description *layers = allocate(stand_in, count, sizeof *layers, LEAST_LAYER);
    kernel_function **kernels = allocate(stand_in, count, sizeof *kernels, 1);
    for (uint32_t i = 0; kernels && i < count; i++) {
        read_layer(stand_in, &layers[i]);
        kernels[layers[i].read = i] = read_columns;
    }
    stand_in->description.layers = layers;
    stand_in->version.kernels = kernels;
}

struct version *read_outline(struct archive *archive, const mote_allocator *allocator)
{
    struct stand_in *stand_in = memory_zeroed(allocator, sizeof *stand_in);
    if (!stand_in) {
        expect_memory(archive, false);
        return NULL;
    }
    struct description *description = &stand_in->description;
    atomic_init(&stand_in->version.references, 1);
    stand_in->version.description = description;
    stand_in->version.destroy = destroy_stand_in;
    stand_in->allocator = allocator;
    stand_in->archive = archive;
    stand_in->save_left = archive->end - archive->at;
    description->state_size = STATE_FIXED_SIZE;

    const struct section section = open_section(archive);
    transfer_members(archive, description, description_members);
    expect(archive,
           description->parent_size >= PARENT_FIXED_SIZE && description->parent_size <= MAX_FIELDS);
    read_variables(stand_in);
    read_emitters(stand_in);
    read_layers(stand_in);
    close_section(archive, section);
    description->initial_state = allocate(stand_in, description->state_size, sizeof(scalar), 1);
    if (is_sound(archive))
        return &stand_in->version;
    destroy_stand_in(&stand_in->version);
    return NULL;
}
