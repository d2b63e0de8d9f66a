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

enum frame_format frame_format_of(const char *path)
{
    const char *extension = strcmp(path, "-") == 0 ? ".png" : strrchr(path, '.');
    if (extension && strcasecmp(extension, ".gif") == 0)
        return FRAMES_GIF;
    if (extension && strcasecmp(extension, ".png") == 0)
        return find_number_field(path).start ? FRAMES_NUMBERED : FRAMES_PNG;
    return FRAMES_UNKNOWN;
}

bool frame_writer_open(struct frame_writer *writer)
{
    if (!check_not_a_source(writer->library, writer->desc.path))
        return false;
    const enum frame_format format = frame_format_of(writer->desc.path);
    if (format == FRAMES_PNG)
        writer->sheet = picture_create(writer->desc.width * writer->cells.width,
                                       writer->desc.height * writer->cells.height);
    return format != FRAMES_GIF || (writer->gif = gif_open(&writer->desc));
}

static bool save_numbered(const struct frame_writer *writer, const struct picture *frame,
                          int number)
{
    const char *pattern = writer->desc.path;
    const struct number_field field = find_number_field(pattern);
    char *path = heap_format("%.*s%0*d%s", (int)(field.start - pattern), pattern, field.digits,
                             number, field.end);
    const bool is_saved =
        check_not_a_source(writer->library, path) && picture_save_png(frame, path);
    free(path);
    return is_saved;
}

bool frame_writer_add(struct frame_writer *writer, struct picture *frame)
{
    const int number = (int)writer->frames++;
    picture_finish(frame, writer->desc.background.is_transparent);
    if (writer->gif)
        return gif_add(writer->gif, frame);
    if (!writer->sheet.pixels)
        return save_numbered(writer, frame, number);
    picture_paste(&writer->sheet, frame, number % writer->cells.width * frame->width,
                  number / writer->cells.width * frame->height);
    return true;
}

bool frame_writer_commit(struct frame_writer *writer, struct progress *progress)
{
    if (writer->gif)
        return gif_commit(writer->gif, progress);
    return !writer->sheet.pixels || picture_save_png(&writer->sheet, writer->desc.path);
}

void frame_writer_close(struct frame_writer *writer)
{
    gif_close(writer->gif);
    picture_free(&writer->sheet);
}
