#include "cli/render/frame_writer.h"

#include "cli/common/heap.h"
#include "cli/common/scripts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct number_field {
    const char *start, *end;
    int digits;
};

/* Finds %d or %0Nd. A path is never given to printf as a format. */
static struct number_field find_number_field(const char *path)
{
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash : path; (at = strchr(at, '%')); at++) {
        if (at[1] == 'd')
            return (struct number_field){at, at + 2, 1};
        if (at[1] == '0' && at[2] >= '1' && at[2] <= '9' && at[3] == 'd')
            return (struct number_field){at, at + 4, at[2] - '0'};
    }
    return (struct number_field){0};
}

enum reel_kind reel_kind_of(const char *path)
{
    const char *extension = strcmp(path, "-") == 0 ? ".png" : strrchr(path, '.');
    if (extension && strcasecmp(extension, ".gif") == 0)
        return REEL_GIF;
    if (extension && strcasecmp(extension, ".png") == 0)
        return find_number_field(path).start ? REEL_NUMBERED : REEL_PNG;
    return REEL_UNKNOWN;
}

bool reel_open(struct reel *reel)
{
    if (!check_not_a_source(reel->library, reel->desc.path))
        return false;
    const enum reel_kind kind = reel_kind_of(reel->desc.path);
    if (kind == REEL_PNG)
        reel->sheet = picture_create(reel->desc.width * reel->cells.width,
                                     reel->desc.height * reel->cells.height);
    return kind != REEL_GIF || (reel->gif = gif_open(&reel->desc));
}

static bool save_numbered(const struct reel *reel, const struct picture *frame, int number)
{
    const char *pattern = reel->desc.path;
    const struct number_field field = find_number_field(pattern);
    char *path = heap_format("%.*s%0*d%s", (int)(field.start - pattern), pattern, field.digits,
                             number, field.end);
    const bool is_saved = check_not_a_source(reel->library, path) && picture_save_png(frame, path);
    free(path);
    return is_saved;
}

bool reel_add(struct reel *reel, struct picture *frame)
{
    const int number = (int)reel->frames++;
    picture_develop(frame, reel->desc.transparent);
    if (reel->gif)
        return gif_add(reel->gif, frame);
    if (!reel->sheet.pixels)
        return save_numbered(reel, frame, number);
    picture_paste(&reel->sheet, frame, number % reel->cells.width * frame->width,
                  number / reel->cells.width * frame->height);
    return true;
}

bool reel_commit(struct reel *reel, struct progress *progress)
{
    if (reel->gif)
        return gif_commit(reel->gif, progress);
    return !reel->sheet.pixels || picture_save_png(&reel->sheet, reel->desc.path);
}

void reel_close(struct reel *reel)
{
    gif_close(reel->gif);
    picture_free(&reel->sheet);
}
