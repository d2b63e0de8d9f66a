/* A host with no compiler, which plays two objects' systems on both processors. */
#include "cli/common/headless.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FLOATS = 3 * 900, SAVE_SIZE = 1 << 20 };

extern const mote_embedded old_A, new_A;

static char save[SAVE_SIZE];
static size_t save_size;

/* It starts from the last save if it `restores`, and makes the first. */
static void play(const char *title, const mote_embedded *system, mote_device *device, bool restores)
{
    static float positions[2][MOST_FLOATS];
    mote_program *program = mote_program_load(system, NULL);
    size_t count = 0;
    const char *reason = NULL;
    for (size_t i = 0; i < 2; i++) {
        mote_effect *effect =
            mote_effect_create(program, &(mote_effect_desc){.device = i ? device : NULL});
        if (restores)
            mote_effect_restore(effect, save, save_size);
        for (int step = 0; step < 30; step++)
            mote_effect_step(effect, 1.0F / 60);
        mote_effect_read(effect, "position", positions[i], MOST_FLOATS, &count);
        if (!save_size)
            mote_effect_save(effect, save, sizeof save, &save_size);
        reason = mote_effect_cpu_reason(effect);
        mote_effect_destroy(effect);
    }
    const bool are_alike =
        memcmp((const char *)positions[0], (const char *)positions[1], sizeof positions[0]) == 0;
    printf("%s: %zu %s, on the %s\n", title, count, are_alike ? "alike" : "unlike",
           reason ? "CPU" : "GPU");
    mote_program_destroy(program);
}

int main(void)
{
    if (headless_open())
        return 1;
    const mote_device_desc desc = headless_device_desc();
    mote_device *device = mote_gl_create_device(&desc);
    play("old", &old_A, device, false);
    play("new", &new_A, device, false);
    play("restored", &new_A, device, true);
    mote_device_destroy(device);
    return 0;
}
