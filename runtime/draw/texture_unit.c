/* The animations of a texture unit. */
#include "base/float_mode.h"
#include "mote.h"
#include "runtime/draw/angle.h"

#include <math.h>

/* From 0 up to, but short of, 1. */
static double fraction(double value)
{
    double part = value - floor(value);
    return part < 1 ? part : 0;
}

/* From 0 to 1, for a phase that runs from 0 to 1. */
static double wave_height(mote_waveform form, double phase)
{
    switch (form) {
    case MOTE_WAVE_SINE:
        return (1 + angle_of_turns(phase).sine) / 2;
    case MOTE_WAVE_TRIANGLE:
        return fabs(2 * fraction(phase + 0.75) - 1);
    case MOTE_WAVE_SQUARE:
        return phase <= 0.5;
    case MOTE_WAVE_SAWTOOTH:
        return phase;
    case MOTE_WAVE_INVERSE_SAWTOOTH:
        return 1 - phase;
    }
    return 0;
}

static double wave_at(const mote_wave *wave, double time)
{
    if (wave->amplitude == 0)
        return wave->base;
    double phase = fraction(wave->phase + wave->frequency * time);
    return wave->base + wave->amplitude * wave_height(wave->form, phase);
}

/* Scales and turns about the middle of the texture, and scrolls in between. */
static void set_matrix(const mote_texture_unit *unit, double time, float matrix[2][3])
{
    double stretch[2], shift[2];
    for (size_t i = 0; i < 2; i++) {
        double scale = wave_at(&unit->scale[i], time);
        stretch[i] = fabs(scale) > 1e-6 ? 1 / scale : 0;
        shift[i] = wave_at(&unit->scroll[i], time) - stretch[i] / 2;
    }
    const struct angle angle = angle_of_turns(fraction(wave_at(&unit->turns, time)));
    const double turn[2][2] = {{angle.cosine, -angle.sine}, {angle.sine, angle.cosine}};
    for (size_t i = 0; i < 2; i++) {
        matrix[i][0] = (float)(turn[i][0] * stretch[0]);
        matrix[i][1] = (float)(turn[i][1] * stretch[1]);
        matrix[i][2] = (float)(turn[i][0] * shift[0] + turn[i][1] * shift[1] + 0.5);
    }
}

const mote_image *mote_texture_unit_at(const mote_texture_unit *unit, double time,
                                       float uv_matrix[2][3])
{
    ENTER_FLOAT_MODE(const mote_image *, mote_texture_unit_at(unit, time, uv_matrix));
    if (!unit)
        return NULL;
    if (uv_matrix)
        set_matrix(unit, time, uv_matrix);
    if (unit->image_count == 0)
        return NULL;
    double phase = unit->duration != 0 ? fraction(time / unit->duration) : 0;
    return unit->images[(uint32_t)(phase * unit->image_count) % unit->image_count];
}
