/* Runs each effect of the folder fx/ for a second, with no window, and says what it came to. */
#include "fx.h"

#include <stdio.h>

static const mote_embedded *const systems[] = {MOTE_SYSTEMS(fx), NULL};

static mote_status run(const mote_embedded *system)
{
    mote_status status;
    mote_program *program = mote_program_load(system, &status);
    if (!program)
        return status;
    mote_effect *effect = mote_effect_create(program, NULL);
    mote_program_destroy(program); /* the effect keeps what it needs */
    if (!effect)
        return MOTE_ERROR_MEMORY;

    for (int frame = 0; frame < 60 && status == MOTE_OK; frame++)
        status = mote_effect_step(effect, 1.0F / 60);
    printf("%s: %u particles\n", mote_embedded_name(system), (unsigned)mote_effect_count(effect));
    mote_effect_destroy(effect);
    return status;
}

int main(void)
{
    for (const mote_embedded *const *system = systems; *system; system++) {
        const mote_status status = run(*system);
        if (status != MOTE_OK) {
            fprintf(stderr, "game: %s\n", mote_status_text(status));
            return 1;
        }
    }
    return 0;
}
