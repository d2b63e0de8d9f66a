/* The pixels behind an image's name: a decoded file, files packed side by side, or a block's code.
 */
#include "compiler/library/job.h"

#include "base/hash.h"
#include "compiler/system/system.h"
#include "compiler/workspace/values.h"

enum {
    MAX_BLOCK_SIDE = 4096,
    MAX_FRAMES = 255,
    MAX_BLOCK_DEPTH = 16,
    DEFAULT_SIDE = 64,
    BYTES_PER_PIXEL = 4
};
enum { MAX_PIXELS = 1 << 26, MAX_IMAGE_MEGABYTES = 512, MAX_WORK_BILLIONS = 4 };

/* In the job's table, for an image that is being made or that could not be. */
static const mote_image pending = {.name = ""}, failed = {.name = ""};

static struct cache_key key_from(uint64_t hash)
{
    return (struct cache_key){{hash, 1}};
}

static bool has_room(struct job *job, uint64_t width, uint64_t height)
{
    return width - 1 < MAX_IMAGE_SIDE && height - 1 < MAX_IMAGE_SIDE &&
           width * height <= MAX_PIXELS &&
           job->image_bytes + width * height * BYTES_PER_PIXEL <= (size_t)MAX_IMAGE_MEGABYTES << 20;
}

static const mote_image *with_pixels(struct job *job, mote_image *image,
                                     const struct shared *shared)
{
    image->width = shared->width;
    image->height = shared->height;
    image->pixels = shared->pixels;
    job->image_bytes += (size_t)image->width * image->height * BYTES_PER_PIXEL;
    return image;
}

/* ---- Files --------------------------------------------------------------------------------- */

struct decoding {
    struct job *job;
    uint32_t width, height;
    struct shared *pixels;
    bool is_too_large, is_out_of_memory;
};

static void make_room(void *context)
{
    struct decoding *decoding = context;
    decoding->pixels =
        hold_new_image(&decoding->job->product->holdings, decoding->width, decoding->height);
}

/* The host's decoder calls this, so running out of memory must not jump past it. */
static uint8_t *reserve_pixels(void *sink, uint32_t width, uint32_t height)
{
    struct decoding *decoding = sink;
    *decoding = (struct decoding){
        decoding->job, width, height, NULL, !has_room(decoding->job, width, height), false};
    if (!decoding->is_too_large)
        decoding->is_out_of_memory =
            !arena_try(&decoding->job->product->arena, make_room, decoding);
    return decoding->pixels ? decoding->pixels->pixels : NULL;
}

static const mote_image *decode(struct job *job, const struct word *name, const struct file *file,
                                mote_image *image)
{
    struct holdings *holdings = &job->product->holdings;
    const struct shared *known = hold_known(holdings, key_from(image->key));
    if (known)
        return with_pixels(job, image, known);
    struct decoding decoding = {.job = job};
    const bool is_decoded =
        job->compiler->decode_image(file->path, file->bytes, file->size, reserve_pixels, &decoding);
    if (decoding.is_out_of_memory)
        arena_fail(&job->arena);
    if (is_decoded && decoding.pixels) {
        publish_image(holdings, decoding.pixels, key_from(image->key));
        return with_pixels(job, image, decoding.pixels);
    }
    report(job->compilation.diagnostics, name->where, WARNING_IMAGE_DAMAGED, name->text,
           decoding.is_too_large ? "it is too large"
                                 : "it is damaged, too large, or in an unknown format");
    hint(job->compilation.diagnostics, "save it again, as PNG, JPEG, TGA, BMP or DDS");
    return NULL;
}

static const mote_image *read_file(struct job *job, const struct word *name, mote_image *image)
{
    struct compilation *compilation = &job->compilation;
    struct file file;
    if (!workspace_read(compilation->workspace, name, compilation->arena, &file)) {
        struct suggestion suggestion = {.wanted = name->text};
        workspace_suggest(compilation->workspace, DEFINITION_IMAGE, name->where, &suggestion);
        report(compilation->diagnostics, name->where, WARNING_IMAGE_MISSING, name->text);
        if (!hint_suggestion(compilation->diagnostics, &suggestion))
            hint(compilation->diagnostics,
                 "put it beside the script, or add its folder with --path");
        return NULL;
    }
    image->key = hash_bytes(0, file.bytes, file.size);
    return job->compiler->decode_image ? decode(job, name, &file, image) : image;
}

/* ---- Blocks -------------------------------------------------------------------------------- */

struct block {
    const struct item *item;
    float size[2]; /* of one frame; 0 if it is not given */
    uint32_t frames;
    word_array files;
};

static void read_frames(struct diagnostics *diagnostics, const struct item *item,
                        struct block *block)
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

static bool read_block(struct diagnostics *diagnostics, struct block *block)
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
        }
    }
    return diagnostics->errors == errors;
}

static bool set_sheet_size(struct job *job, const struct block *block, mote_image *sheet,
                           uint32_t width, uint32_t height)
{
    sheet->frames = block->frames;
    sheet->width = block->frames * (block->size[0] ? (uint32_t)block->size[0] : width);
    sheet->height = block->size[1] ? (uint32_t)block->size[1] : height;
    sheet->key = hash_number(hash_number(sheet->key, sheet->width), sheet->height);
    if (has_room(job, sheet->width, sheet->height))
        return true;
    report_past_limit(job->compilation.diagnostics, block->item->where,
                      "with its frames side by side, this image is too large", MAX_IMAGE_SIDE,
                      "use fewer or smaller frames");
    return false;
}

/* A frame of another size is stretched to fit. */
static void copy_frame(struct shared *sheet, uint32_t frame_width, uint32_t index,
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

static const mote_image *pack_frames(struct job *job, const struct block *block, mote_image *sheet)
{
    const mote_image **frames = NEW_ARRAY(&job->arena, const mote_image *, block->frames);
    uint32_t width = 1;
    uint32_t height = 1;
    bool has_all = true;
    for (uint32_t i = 0; i < block->frames; i++) {
        frames[i] = find_image(&job->compilation, &block->files.items[i]);
        has_all = has_all && frames[i] && frames[i]->pixels;
        if (!has_all)
            continue;
        width = frames[i]->width > width ? frames[i]->width : width;
        height = frames[i]->height > height ? frames[i]->height : height;
        sheet->key = hash_number(sheet->key, frames[i]->key);
    }
    if (!has_all || !set_sheet_size(job, block, sheet, width, height))
        return NULL;
    struct shared *pixels = hold_new_image(&job->product->holdings, sheet->width, sheet->height);
    for (uint32_t i = 0; i < block->frames; i++)
        copy_frame(pixels, sheet->width / block->frames, i, frames[i]);
    return with_pixels(job, sheet, pixels);
}

static void paint(kernel_function *kernel, const struct lowered_image *lowered,
                  struct shared *sheet)
{
    const scalar *tables[TABLE_FIRST_IMAGE + MAX_SAMPLED_IMAGES] = {0};
    for (uint32_t i = 0; i < lowered->image_count; i++)
        tables[TABLE_FIRST_IMAGE + i] = image_table(lowered->images[i]);
    for (uint32_t row = 0; row < sheet->height; row++) {
        struct kernel_call call = {
            .count = sheet->width,
            .arguments[ARGUMENT_START].bits = row,
            .outputs = {(scalar *)sheet->pixels + (size_t)row * sheet->width, 0},
            .tables = tables};
        kernel(&call);
    }
}

static const mote_image *compute(struct job *job, const struct block *block, mote_image *sheet)
{
    struct holdings *holdings = &job->product->holdings;
    struct lowered_image lowered;
    if (!set_sheet_size(job, block, sheet, DEFAULT_SIDE, DEFAULT_SIDE) ||
        !lower_image(&job->compilation, block->item, sheet, &lowered))
        return NULL;
    job->image_work += (uint64_t)sheet->width * sheet->height * lowered.cost;
    if (job->image_work > MAX_WORK_BILLIONS * UINT64_C(1000000000)) {
        report_past_limit(job->compilation.diagnostics, block->item->where,
                          "this system's images take too many billion operations",
                          MAX_WORK_BILLIONS, "use smaller images, or simpler code");
        return NULL;
    }
    sheet->key = ir_hash(sheet->key, lowered.kernel);
    for (uint32_t i = 0; i < lowered.image_count; i++)
        sheet->key = hash_number(sheet->key, lowered.images[i]->key);
    const struct shared *known = hold_known(holdings, key_from(sheet->key));
    if (known)
        return with_pixels(job, sheet, known);

    struct code_request request = {
        .cache_folder = job->compiler->cache_folder, .kernels = &lowered.kernel, .count = 1};
    const char *complaint = target_choose(&job->arena, NULL, "native", &request.target);
    kernel_function *const *table =
        complaint ? NULL : hold_code(holdings, &job->arena, &request, &complaint);
    if (!table) {
        report(job->compilation.diagnostics, block->item->where, ERROR_BACK_END, complaint);
        hint(job->compilation.diagnostics,
             "an image block is run as its system is compiled; an image file needs no code");
        return NULL;
    }
    struct shared *pixels = hold_new_image(holdings, sheet->width, sheet->height);
    paint(table[0], &lowered, pixels);
    publish_image(holdings, pixels, key_from(sheet->key));
    return with_pixels(job, sheet, pixels);
}

static const mote_image *make_block(struct job *job, const struct item *item, mote_image *sheet)
{
    if (job->image_depth == MAX_BLOCK_DEPTH) {
        report_past_limit(job->compilation.diagnostics, item->where,
                          "too many images sample each other in a chain", MAX_BLOCK_DEPTH,
                          "compute more in each");
        return NULL;
    }
    struct diagnostics *diagnostics = job->compilation.diagnostics;
    struct block block = {.item = workspace_expand(job->compilation.workspace, item, diagnostics),
                          .frames = 1};
    if (!block.item || !read_block(diagnostics, &block))
        return NULL;
    job->image_depth++;
    const mote_image *image =
        block.files.count ? pack_frames(job, &block, sheet) : compute(job, &block, sheet);
    job->image_depth--;
    return image;
}

const mote_image *find_image(struct compilation *compilation, const struct word *name)
{
    struct job *job = (struct job *)compilation;
    /* One name can mean different files in scripts from different folders. */
    const char *label =
        arena_format(compilation->arena, "%s\n%s",
                     name->where.source ? name->where.source->path : "", name->text);
    const mote_image *found = table_get(&job->images, label);
    if (found == &pending) {
        report(compilation->diagnostics, name->where, ERROR_RECURSION, name->text);
        hint(compilation->diagnostics, "an image may sample others, but not in a circle");
    }
    if (!found) {
        mote_image *image = NEW(compilation->lasting, mote_image);
        image->name = arena_text(compilation->lasting, name->text, strlen(name->text));
        image->frames = 1;
        const struct item *block = workspace_find(compilation->workspace, DEFINITION_IMAGE, name);
        table_put(compilation->arena, &job->images, label, &pending);
        found = block ? make_block(job, block, image) : read_file(job, name, image);
        table_put(compilation->arena, &job->images, label, found ? found : &failed);
    }
    return found == &pending || found == &failed ? NULL : found;
}
