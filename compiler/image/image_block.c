#include "compiler/image/image_block.h"

#include "base/hash.h"
#include "base/image/image_facts.h"
#include "compiler/image/baking.h"
#include "compiler/image/images.h"
#include "compiler/image/lower_image.h"
#include "compiler/image/stored_image.h"
#include "compiler/workspace/values.h"

enum { MAX_FRAMES = 255, MAX_BLOCK_DEPTH = 16, DEFAULT_SIDE = 64 };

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
            read_block_size(diagnostics, &image_blocks, item, block->size);
        } else {
            report_stray_item(diagnostics, &image_blocks, item);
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
    if (is_allowed_size(sheet->width, sheet->height))
        return true;
    struct arena *arena = compilation->arena;
    report(compilation->diagnostics, block->item->where, ERROR_ASSET_EXCESS, "image", sheet->name,
           arena_format(arena, "%u by %u pixels, with its frames side by side", sheet->width,
                        sheet->height),
           arena_format(arena, "%d a side, and 2^26 in all", MAX_IMAGE_SIDE));
    hint(compilation->diagnostics, "use fewer or smaller frames");
    return false;
}

/* A frame of another size is stretched to fit. */
static void copy_frame(struct stored_asset *sheet, uint32_t frame_width, uint32_t index,
                       const mote_image *frame)
{
    for (size_t y = 0; y < sheet->height; y++) {
        for (size_t x = 0; x < frame_width; x++) {
            const size_t from =
                y * frame->height / sheet->height * frame->width + x * frame->width / frame_width;
            const size_t to = y * sheet->width + (size_t)index * frame_width + x;
            memcpy(&sheet->bytes[to * BYTES_PER_PIXEL], &frame->pixels[from * BYTES_PER_PIXEL],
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
    if (!has_all || !set_sheet_size(compilation, block, sheet, width, height) ||
        !has_room_for_image(compilation, sheet, block->item->where))
        return NULL;
    struct stored_asset *pixels = add_pixels(compilation, sheet);
    for (uint32_t i = 0; i < block->frames; i++)
        copy_frame(pixels, sheet->width / block->frames, i, frames[i]);
    return with_pixels(compilation, sheet, block->item->where, pixels);
}

static const mote_image *compute(struct compilation *compilation, const struct image_block *block,
                                 mote_image *sheet)
{
    struct lowered_block lowered;
    if (!set_sheet_size(compilation, block, sheet, DEFAULT_SIDE, DEFAULT_SIDE) ||
        !lower_image(compilation, block->item, sheet, &lowered))
        return NULL;
    sheet->key = hash_block(sheet->key, &lowered);
    const struct location where = block->item->where;
    const struct stored_asset *known = find_stored(compilation, sheet->key);
    if (known)
        return reuse_pixels(compilation, sheet, where, known);
    if (!has_room_for_image(compilation, sheet, where))
        return NULL;
    struct stored_asset *stored = add_pixels(compilation, sheet);
    const struct expense work = {.name = sheet->name, .where = where};
    const struct baked_grid grid = {sheet->width, sheet->height, stored->bytes};
    if (!bake_block(compilation, &lowered, grid, IMAGE_OPERATIONS, work, stored)) {
        drop_last_reference(compilation);
        return NULL;
    }
    stored_asset_publish(stored, sheet->key);
    return with_pixels(compilation, sheet, where, stored);
}

const mote_image *make_image_block(struct compilation *compilation, const struct item *item,
                                   mote_image *sheet)
{
    if (compilation->assets->depth == MAX_BLOCK_DEPTH) {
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
    compilation->assets->depth++;
    const mote_image *image = block.files.count ? pack_frames(compilation, &block, sheet)
                                                : compute(compilation, &block, sheet);
    compilation->assets->depth--;
    return image;
}
