#include "compiler/image/image_file.h"

#include "base/hash.h"
#include "base/image/image_header.h"
#include "compiler/image/stored_image.h"
#include "compiler/workspace/file_kinds.h"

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
    *decoding->place =
        with_image_size(asset_store_add(decoding->maker->store, size), width, height);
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

const mote_image *read_image_file(struct compilation *compilation, const struct word *name,
                                  struct found_image *found)
{
    struct file file;
    if (!workspace_read(compilation->workspace, name, compilation->arena, &file)) {
        struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
        workspace_offer_files(compilation->workspace, name, is_image_file);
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
