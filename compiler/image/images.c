#include "compiler/image/images.h"

#include "base/hash.h"
#include "base/image/image_header.h"
#include "compiler/image/baking.h"
#include "compiler/image/lower_image.h"
#include "compiler/image/texels.h"
#include "compiler/workspace/values.h"
#include "runtime/program/version.h"

enum {
    MAX_BLOCK_SIDE = 4096,
    MAX_FRAMES = 255,
    MAX_BLOCK_DEPTH = 16,
    DEFAULT_SIDE = 64,
    BYTES_PER_PIXEL = 4
};

/* What find_image gives is the start of one of these. */
struct found_image {
    mote_image image;
    bool has_header; /* it is a file whose header could be read */
    bool is_grey;    /* by that header */
};

/* In the table of names, for an image that is being made or that could not be. */
static const mote_image pending = {.name = ""}, failed = {.name = ""};

static struct expense memory_for(const char *name, struct location where, uint64_t width,
                                 uint64_t height)
{
    return (struct expense){name, where, .amount = width * height * BYTES_PER_PIXEL};
}

static bool has_room(struct compilation *compilation, const mote_image *image,
                     struct location where)
{
    return can_afford(compilation, IMAGE_BYTES,
                      memory_for(image->name, where, image->width, image->height));
}

/* Passes on a null. */
static struct stored_asset *with_size(struct stored_asset *stored, uint32_t width, uint32_t height)
{
    if (stored) {
        stored->width = width;
        stored->height = height;
    }
    return stored;
}

static struct stored_asset *add_pixels(struct compilation *compilation, const mote_image *image)
{
    const size_t size = (size_t)image->width * image->height * BYTES_PER_PIXEL;
    return with_size(add_stored(compilation, size), image->width, image->height);
}

static const mote_image *with_pixels(struct compilation *compilation, mote_image *image,
                                     struct location where, const struct stored_asset *stored)
{
    image->width = stored->width;
    image->height = stored->height;
    image->pixels = stored->bytes;
    if (was_held(compilation, stored))
        return image;
    struct asset_budget *budget = &compilation->assets->budget;
    budget_spend(budget, IMAGE_BYTES, memory_for(image->name, where, image->width, image->height));
    budget_spend(budget, IMAGE_OPERATIONS,
                 (struct expense){image->name, where, .amount = stored->operations});
    return image;
}

/* What is in the store counts as if it were made, so that a reload fails where a load would. */
static const mote_image *reuse(struct compilation *compilation, mote_image *image,
                               struct location where, const struct stored_asset *stored)
{
    const struct expense work = {image->name, where, .amount = stored->operations};
    if (was_held(compilation, stored) ||
        (has_room(compilation, image, where) && can_afford(compilation, IMAGE_OPERATIONS, work)))
        return with_pixels(compilation, image, where, stored);
    return NULL;
}

/* ---- Files --------------------------------------------------------------------------------- */

struct decoding {
    const struct asset_maker *maker;
    struct stored_asset **place;
    struct image_facts asked; /* the size that the decoder asked for, and any problem with it */
    bool is_over_budget, is_out_of_memory;
};

/* The host's decoder calls this, so it must not use an arena, which could jump past the host. */
static uint8_t *reserve_pixels(void *sink, uint32_t width, uint32_t height)
{
    struct decoding *decoding = sink;
    stored_asset_release(*decoding->place); /* in case a decoder asks twice */
    *decoding = (struct decoding){decoding->maker, .place = decoding->place};
    *decoding->place = NULL;
    set_image_size(&decoding->asked, width, height);
    if (decoding->asked.problem[0])
        return NULL;
    const size_t size = (size_t)width * height * BYTES_PER_PIXEL;
    decoding->is_over_budget = size > budget_left(&decoding->maker->budget, IMAGE_BYTES);
    if (decoding->is_over_budget)
        return NULL;
    *decoding->place = with_size(asset_store_add(decoding->maker->store, size), width, height);
    decoding->is_out_of_memory = !*decoding->place;
    return *decoding->place ? (*decoding->place)->bytes : NULL;
}

static void report_refusal(struct compilation *compilation, const struct word *name,
                           const struct decoding *decoding, const struct image_facts *facts)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    if (decoding->is_over_budget) {
        report(diagnostics, name->where, WARNING_IMAGE_DAMAGED, name->text,
               arena_format(compilation->arena, "with it the system's images would take over %s",
                            budget_limit_text(compilation->arena, IMAGE_BYTES)));
        hint(diagnostics, "use fewer or smaller images; the largest so far is '%s'",
             decoding->maker->budget.accounts[IMAGE_BYTES].largest.name);
        return;
    }
    const char *problem = decoding->asked.problem[0] ? decoding->asked.problem : facts->problem;
    report(diagnostics, name->where, WARNING_IMAGE_DAMAGED, name->text,
           problem[0] ? problem : "it is damaged, cut short, or of a kind that the decoder lacks");
    hint(diagnostics, "save it again, as PNG, JPEG, TGA, BMP or DDS");
}

static const mote_image *decode(struct compilation *compilation, const struct word *name,
                                const struct file *file, const struct image_facts *facts,
                                mote_image *image)
{
    const struct stored_asset *known = find_stored(compilation, image->key);
    if (known)
        return with_pixels(compilation, image, name->where, known);
    struct decoding decoding = {compilation->assets, .place = place_for_reference(compilation)};
    const bool is_decoded = compilation->assets->decode_image(file->path, file->bytes, file->size,
                                                              reserve_pixels, &decoding);
    if (decoding.is_out_of_memory)
        arena_fail(compilation->arena);
    if (is_decoded && *decoding.place) {
        stored_asset_publish(*decoding.place, image->key);
        return with_pixels(compilation, image, name->where, *decoding.place);
    }
    report_refusal(compilation, name, &decoding, facts);
    return NULL;
}

static const mote_image *read_file(struct compilation *compilation, const struct word *name,
                                   struct found_image *found)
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
    const struct image_facts facts = read_image_header(file.path, file.bytes, file.size).facts;
    found->has_header = facts.width > 0 && !facts.problem[0];
    found->is_grey = facts.is_grey;
    mote_image *image = &found->image;
    image->key = hash_bytes(0, file.bytes, file.size);
    return compilation->assets->decode_image ? decode(compilation, name, &file, &facts, image)
                                             : image;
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
        !has_room(compilation, sheet, block->item->where))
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
        return reuse(compilation, sheet, where, known);
    if (!has_room(compilation, sheet, where))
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

static const mote_image *make_block(struct compilation *compilation, const struct item *item,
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

const mote_image *find_image(struct compilation *compilation, const struct word *name)
{
    const char *label = asset_label(compilation->arena, name);
    const mote_image *found = table_get(&compilation->assets->images, label);
    if (found == &pending) {
        report(compilation->diagnostics, name->where, ERROR_RECURSION, name->text);
        hint(compilation->diagnostics, "an image may sample others, but not in a circle");
    }
    if (!found) {
        struct found_image *made = NEW(compilation->lasting, struct found_image);
        made->image.name = arena_string(compilation->lasting, name->text);
        made->image.frames = 1;
        const struct item *block = workspace_find(compilation->workspace, DEFINITION_IMAGE, name);
        table_put(compilation->arena, &compilation->assets->images, label, &pending);
        found = block ? make_block(compilation, block, &made->image)
                      : read_file(compilation, name, made);
        table_put(compilation->arena, &compilation->assets->images, label, found ? found : &failed);
    }
    return found == &pending || found == &failed ? NULL : found;
}

/* ---- Pixel formats ------------------------------------------------------------------------- */

bool is_grey_image(const mote_image *image)
{
    const struct found_image *found = (const struct found_image *)image;
    return found->has_header ? found->is_grey : has_only_greys(image);
}

const mote_image *convert_image(struct compilation *compilation, const struct word *name,
                                const mote_image *image, enum texture_channels channels)
{
    if (!loses_channels(image, channels))
        return image;
    mote_image *converted = arena_copy(compilation->lasting, image, 1, sizeof *image);
    converted->key = hash_number(image->key, channels);
    const struct stored_asset *known = find_stored(compilation, converted->key);
    if (known)
        return reuse(compilation, converted, name->where, known);
    if (!has_room(compilation, converted, name->where))
        return NULL;
    struct stored_asset *stored = add_pixels(compilation, converted);
    keep_channels(image, channels, stored->bytes);
    stored_asset_publish(stored, converted->key);
    return with_pixels(compilation, converted, name->where, stored);
}
