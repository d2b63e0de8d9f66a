#include "compiler/image/images.h"

#include "base/hash.h"
#include "compiler/image/image_store.h"
#include "compiler/image/lower_image.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"
#include "runtime/program/version.h"

enum {
    MAX_BLOCK_SIDE = 4096,
    MAX_FRAMES = 255,
    MAX_BLOCK_DEPTH = 16,
    DEFAULT_SIDE = 64,
    BYTES_PER_PIXEL = 4
};
enum { MAX_PIXELS = 1 << 26, MAX_IMAGE_MEGABYTES = 512, MAX_BILLION_OPERATIONS = 4 };

/* In the table of names, for an image that is being made or that could not be. */
static const mote_image pending = {.name = ""}, failed = {.name = ""};

static bool has_room(const struct image_maker *maker, uint64_t width, uint64_t height)
{
    return width - 1 < MAX_IMAGE_SIDE && height - 1 < MAX_IMAGE_SIDE &&
           width * height <= MAX_PIXELS &&
           maker->bytes + width * height * BYTES_PER_PIXEL <= (size_t)MAX_IMAGE_MEGABYTES << 20;
}

/* The slot is added before a reference is taken, so that running out of memory cannot leak one. */
static struct stored_image **place_for_reference(struct compilation *compilation)
{
    stored_image_array *references = compilation->images->references;
    PUSH(compilation->lasting, *references, NULL);
    return &references->items[references->count - 1];
}

static const struct stored_image *find_stored(struct compilation *compilation, uint64_t key)
{
    struct stored_image **place = place_for_reference(compilation);
    return *place = image_store_find(compilation->images->store, key);
}

static struct stored_image *add_stored(struct compilation *compilation, const mote_image *image)
{
    struct stored_image **place = place_for_reference(compilation);
    *place = image_store_add(compilation->images->store, image->width, image->height);
    if (!*place)
        arena_fail(compilation->arena);
    return *place;
}

static const mote_image *with_pixels(struct compilation *compilation, mote_image *image,
                                     const struct stored_image *stored)
{
    image->width = stored->width;
    image->height = stored->height;
    image->pixels = stored->pixels;
    compilation->images->bytes += (size_t)image->width * image->height * BYTES_PER_PIXEL;
    return image;
}

/* ---- Files --------------------------------------------------------------------------------- */

struct decoding {
    const struct image_maker *maker;
    struct stored_image **place;
    bool is_too_large, is_out_of_memory;
};

/* The host's decoder calls this, so it must not use an arena, which could jump past the host. */
static uint8_t *reserve_pixels(void *sink, uint32_t width, uint32_t height)
{
    struct decoding *decoding = sink;
    stored_image_release(*decoding->place); /* in case a decoder asks twice */
    decoding->is_too_large = !has_room(decoding->maker, width, height);
    *decoding->place =
        decoding->is_too_large ? NULL : image_store_add(decoding->maker->store, width, height);
    decoding->is_out_of_memory = !decoding->is_too_large && !*decoding->place;
    return *decoding->place ? (*decoding->place)->pixels : NULL;
}

static const mote_image *decode(struct compilation *compilation, const struct word *name,
                                const struct file *file, mote_image *image)
{
    const struct stored_image *known = find_stored(compilation, image->key);
    if (known)
        return with_pixels(compilation, image, known);
    struct decoding decoding = {compilation->images, .place = place_for_reference(compilation)};
    const bool is_decoded =
        compilation->images->decode(file->path, file->bytes, file->size, reserve_pixels, &decoding);
    if (decoding.is_out_of_memory)
        arena_fail(compilation->arena);
    if (is_decoded && *decoding.place) {
        stored_image_publish(*decoding.place, image->key);
        return with_pixels(compilation, image, *decoding.place);
    }
    report(compilation->diagnostics, name->where, WARNING_IMAGE_DAMAGED, name->text,
           decoding.is_too_large ? "it is too large"
                                 : "it is damaged, too large, or in an unknown format");
    hint(compilation->diagnostics, "save it again, as PNG, JPEG, TGA, BMP or DDS");
    return NULL;
}

static const mote_image *read_file(struct compilation *compilation, const struct word *name,
                                   mote_image *image)
{
    struct file file;
    if (!workspace_read(compilation->workspace, name, compilation->arena, &file)) {
        struct suggestion suggestion = {.wanted = name->text};
        workspace_suggest(compilation->workspace, DEFINITION_IMAGE, name->where, &suggestion);
        report(compilation->diagnostics, name->where, WARNING_IMAGE_MISSING, name->text);
        if (!hint_suggestion(compilation->diagnostics, &suggestion))
            hint(compilation->diagnostics,
                 "put it beside the script, or add its folder with --path");
        workspace_hint_at_unread(compilation->workspace, name->where, false,
                                 compilation->diagnostics);
        return NULL;
    }
    image->key = hash_bytes(0, file.bytes, file.size);
    return compilation->images->decode ? decode(compilation, name, &file, image) : image;
}

/* ---- Blocks -------------------------------------------------------------------------------- */

struct image_block {
    const struct item *item;
    float size[2]; /* of one frame; 0 if it is not given */
    uint32_t frames;
    word_array files;
};

static void read_frames(struct diagnostics *diagnostics, const struct item *item,
                        struct image_block *block)
{
    const struct word *first = &item->words.items[0];
    const bool is_count = !first->is_quoted && item->words.count == 1 && !strchr(first->text, '.');
    block->files = is_count ? (word_array){0} : item->words;
    block->frames = is_count ? read_count(diagnostics, item) : item->words.count;
    if (block->frames - 1 >= MAX_FRAMES)
        report_past_limit(diagnostics, where_values_are(item),
                          "an image needs at least one frame, and not too many", MAX_FRAMES,
                          "as in 'frames 8'");
}

static bool read_block(struct diagnostics *diagnostics, struct image_block *block)
{
    const size_t errors = diagnostics->errors;
    for (uint32_t i = 0; i < block->item->items.count; i++) {
        const struct item *item = block->item->items.items[i];
        if (item->kind != ITEM_PROPERTY)
            continue;
        if (word_is(&item->name, "frames") && item->words.count) {
            read_frames(diagnostics, item, block);
        } else if (word_is(&item->name, "size") && item->words.count) {
            read_vector(diagnostics, item, block->size, 2);
            if (block->size[0] < 1 || block->size[1] < 1 || block->size[0] > MAX_BLOCK_SIDE ||
                block->size[1] > MAX_BLOCK_SIDE)
                report_past_limit(diagnostics, where_values_are(item),
                                  "a side needs at least one pixel, and not too many",
                                  MAX_BLOCK_SIDE, "as in 'size 64 64'");
        } else {
            report(diagnostics, item->where, ERROR_OUT_OF_PLACE, "this", "in an image");
            hint(diagnostics, "an image holds 'size W H', 'frames N', 'let's and 'pixel = ...'");
            hint_foreign_declaration(diagnostics, item, "let");
        }
    }
    return diagnostics->errors == errors;
}

static bool set_sheet_size(struct compilation *compilation, const struct image_block *block,
                           mote_image *sheet, uint32_t width, uint32_t height)
{
    sheet->frames = block->frames;
    sheet->width = block->frames * (block->size[0] ? (uint32_t)block->size[0] : width);
    sheet->height = block->size[1] ? (uint32_t)block->size[1] : height;
    sheet->key = hash_number(hash_number(sheet->key, sheet->width), sheet->height);
    if (has_room(compilation->images, sheet->width, sheet->height))
        return true;
    report_past_limit(compilation->diagnostics, block->item->where,
                      "with its frames side by side, this image is too large", MAX_IMAGE_SIDE,
                      "use fewer or smaller frames");
    return false;
}

/* A frame of another size is stretched to fit. */
static void copy_frame(struct stored_image *sheet, uint32_t frame_width, uint32_t index,
                       const mote_image *frame)
{
    for (size_t y = 0; y < sheet->height; y++) {
        for (size_t x = 0; x < frame_width; x++) {
            const size_t from =
                y * frame->height / sheet->height * frame->width + x * frame->width / frame_width;
            const size_t to = y * sheet->width + (size_t)index * frame_width + x;
            memcpy(&sheet->pixels[to * BYTES_PER_PIXEL], &frame->pixels[from * BYTES_PER_PIXEL],
                   BYTES_PER_PIXEL);
        }
    }
}

static const mote_image *pack_frames(struct compilation *compilation,
                                     const struct image_block *block, mote_image *sheet)
{
    const mote_image **frames = NEW_ARRAY(compilation->arena, const mote_image *, block->frames);
    uint32_t width = 1, height = 1;
    bool has_all = true;
    for (uint32_t i = 0; i < block->frames; i++) {
        frames[i] = find_image(compilation, &block->files.items[i]);
        has_all = has_all && frames[i] && frames[i]->pixels;
        if (!has_all)
            continue;
        width = frames[i]->width > width ? frames[i]->width : width;
        height = frames[i]->height > height ? frames[i]->height : height;
        sheet->key = hash_number(sheet->key, frames[i]->key);
    }
    if (!has_all || !set_sheet_size(compilation, block, sheet, width, height))
        return NULL;
    struct stored_image *pixels = add_stored(compilation, sheet);
    for (uint32_t i = 0; i < block->frames; i++)
        copy_frame(pixels, sheet->width / block->frames, i, frames[i]);
    return with_pixels(compilation, sheet, pixels);
}

static void paint(const struct lowered_image *lowered, struct stored_image *sheet)
{
    const scalar *tables[TABLE_FIRST_IMAGE + MAX_SAMPLED_IMAGES] = {0};
    for (uint32_t i = 0; i < lowered->image_count; i++)
        tables[TABLE_FIRST_IMAGE + i] = image_table(lowered->images[i]);
    struct version caller = {.kernels = sheet->code->kernels};
    for (uint32_t row = 0; row < sheet->height; row++) {
        struct kernel_call call = {
            .count = sheet->width,
            .arguments[ARGUMENT_START].bits = row,
            .outputs = {(scalar *)sheet->pixels + (size_t)row * sheet->width, 0},
            .tables = tables,
            .version = &caller};
        caller.kernels[0](&call);
    }
}

static const mote_image *compute(struct compilation *compilation, const struct image_block *block,
                                 mote_image *sheet)
{
    struct lowered_image lowered;
    if (!set_sheet_size(compilation, block, sheet, DEFAULT_SIDE, DEFAULT_SIDE) ||
        !lower_image(compilation, block->item, sheet, &lowered))
        return NULL;
    compilation->images->operations += (uint64_t)sheet->width * sheet->height * lowered.cost;
    if (compilation->images->operations > MAX_BILLION_OPERATIONS * UINT64_C(1000000000)) {
        report_past_limit(compilation->diagnostics, block->item->where,
                          "this system's images take too many billion operations",
                          MAX_BILLION_OPERATIONS, "use smaller images, or simpler code");
        return NULL;
    }
    sheet->key = ir_hash(sheet->key, lowered.kernel);
    for (uint32_t i = 0; i < lowered.image_count; i++)
        sheet->key = hash_number(sheet->key, lowered.images[i]->key);
    const struct stored_image *known = find_stored(compilation, sheet->key);
    if (known)
        return with_pixels(compilation, sheet, known);

    const struct backend *backend = compilation->images->backend;
    struct stored_image *stored = add_stored(compilation, sheet);
    const char *error;
    stored->code = backend->compile(backend, compilation->arena, &lowered.kernel, 1, &error);
    if (!stored->code) {
        report(compilation->diagnostics, block->item->where, ERROR_BACK_END, error);
        hint(compilation->diagnostics,
             "an image block is run as its system is compiled; an image file needs no code");
        return NULL;
    }
    paint(&lowered, stored);
    stored_image_publish(stored, sheet->key);
    return with_pixels(compilation, sheet, stored);
}

static const mote_image *make_block(struct compilation *compilation, const struct item *item,
                                    mote_image *sheet)
{
    if (compilation->images->depth == MAX_BLOCK_DEPTH) {
        report_past_limit(compilation->diagnostics, item->where,
                          "too many images sample each other in a chain", MAX_BLOCK_DEPTH,
                          "compute more in each");
        return NULL;
    }
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct image_block block = {.item = workspace_expand(compilation->workspace, item, diagnostics),
                                .frames = 1};
    if (!block.item || !read_block(diagnostics, &block))
        return NULL;
    compilation->images->depth++;
    const mote_image *image = block.files.count ? pack_frames(compilation, &block, sheet)
                                                : compute(compilation, &block, sheet);
    compilation->images->depth--;
    return image;
}

const mote_image *find_image(struct compilation *compilation, const struct word *name)
{
    /* One name can mean different files in scripts from different folders. */
    const char *label =
        arena_format(compilation->arena, "%s\n%s",
                     name->where.source ? name->where.source->path : "", name->text);
    const mote_image *found = table_get(&compilation->images->by_name, label);
    if (found == &pending) {
        report(compilation->diagnostics, name->where, ERROR_RECURSION, name->text);
        hint(compilation->diagnostics, "an image may sample others, but not in a circle");
    }
    if (!found) {
        mote_image *image = NEW(compilation->lasting, mote_image);
        image->name = arena_string(compilation->lasting, name->text);
        image->frames = 1;
        const struct item *block = workspace_find(compilation->workspace, DEFINITION_IMAGE, name);
        table_put(compilation->arena, &compilation->images->by_name, label, &pending);
        found = block ? make_block(compilation, block, image) : read_file(compilation, name, image);
        table_put(compilation->arena, &compilation->images->by_name, label,
                  found ? found : &failed);
    }
    return found == &pending || found == &failed ? NULL : found;
}
