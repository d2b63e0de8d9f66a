#include "cli/common/output_file.h"
#include "cli/common/picture.h"
#include "cli/common/terminal.h"

#include <png.h>

bool picture_save_png(const struct picture *image, const char *path)
{
    struct output_file output;
    if (!output_file_open(&output, path))
        return false;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
    /* If the file itself failed, committing it says why. */
    if (png_image_write_to_stdio(&png, output.file, 0, image->pixels, 0, NULL) ||
        ferror(output.file))
        return output_file_commit(&output);
    output_file_abandon(&output);
    return print_error("cannot write '%s': %s", path, png.message);
}
