#include "compiler/image/images.h"

#include "base/hash.h"
#include "compiler/image/image_block.h"
#include "compiler/image/image_file.h"
#include "compiler/image/stored_image.h"
#include "compiler/image/texels.h"

/* In the table of names, for an image that is being made or that could not be. */
static const mote_image pending = {.name = ""}, failed = {.name = ""};

const mote_image *find_image(struct compilation *compilation, const struct word *name)
{
    workspace_observe_asset(compilation->workspace, DEFINITION_IMAGE, name, compilation->arena);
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
        found = block ? make_image_block(compilation, block, &made->image)
                      : read_image_file(compilation, name, made);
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
        return reuse_pixels(compilation, converted, name->where, known);
    if (!has_room_for_image(compilation, converted, name->where))
        return NULL;
    struct stored_asset *stored = add_pixels(compilation, converted);
    keep_channels(image, channels, stored->bytes);
    stored_asset_publish(stored, converted->key);
    return with_pixels(compilation, converted, name->where, stored);
}
