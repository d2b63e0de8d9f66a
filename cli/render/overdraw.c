#include "cli/render/overdraw.h"

#include <math.h>

uint32_t heat_colour(unsigned count)
{
    static const uint32_t stops[HEAT_STOPS] = {0x1c2c80, 0x1860d8, 0x18b8c8, 0x38c848,
                                               0xf0e030, 0xf88820, 0xe82020, 0xffffff};
    if (count == 0)
        return 0;
    const double place = fmin(log2(count), HEAT_STOPS - 1);
    const size_t below = (size_t)fmin(place, HEAT_STOPS - 2);
    uint32_t colour = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double low = stops[below] >> shift & 255, high = stops[below + 1] >> shift & 255;
        colour |= (uint32_t)lround(low + (high - low) * (place - (double)below)) << shift;
    }
    return colour;
}

struct overdraw map_overdraw(struct picture *image)
{
    uint32_t colours[MOST_OVERDRAW + 1];
    for (unsigned count = 0; count <= MOST_OVERDRAW; count++)
        colours[count] = heat_colour(count);
    uint64_t total = 0;
    unsigned peak = 0;
    const uint8_t *end = image->pixels + picture_bytes(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        const unsigned count = pixel[0];
        total += count;
        peak = count > peak ? count : peak;
        pixel[0] = (uint8_t)(colours[count] >> 16);
        pixel[1] = (uint8_t)(colours[count] >> 8);
        pixel[2] = (uint8_t)colours[count];
        pixel[3] = UINT8_MAX;
    }
    return (struct overdraw){(double)total / fmax((double)image->width * image->height, 1), peak};
}
