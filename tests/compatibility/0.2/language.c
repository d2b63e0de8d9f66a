/* Runs the scripts that state their own results. */
#include "host.h"

/* The effect has taken the first of its four steps. */
static void take_checks(mote_effect *effect, const char *system, float wanted)
{
    int checks = 0;
    for (int step = 0; step < 4; step++) {
        if (step > 0)
            SUCCEED(mote_effect_step(effect, 0.25F));
        for (const mote_event *event; (event = mote_effect_next_event(effect));)
            expect(event->arguments[0] < 1e-3F, "that check of the system", system, ++checks);
    }
    expect((float)checks == wanted, "it makes all its checks, and not that many", system, checks);
}

static void run_checks(void)
{
    mote_library *library = load_frozen("language.particle");
    size_t checked = 0;
    const char *system;
    for (size_t i = 0; (system = mote_library_system(library, i)); i++) {
        mote_effect *effect = start_effect(library, system);
        float wanted;
        if (mote_effect_get(effect, "checks", &wanted, 1) == MOTE_OK) {
            take_checks(effect, system, wanted);
            checked++;
        }
        mote_effect_destroy(effect);
    }
    EXPECT(checked == 14);
    mote_library_destroy(library);
}

static void run_stock_types(void)
{
    mote_library *library = load_frozen("stock_types.particle");
    size_t count = 0;
    for (const char *system; (system = mote_library_system(library, count)); count++) {
        mote_effect *effect = start_effect(library, system);
        expect(mote_effect_count(effect) > 0, "it has particles", system, 0);
        mote_effect_destroy(effect);
    }
    EXPECT(count == 52);
    mote_library_destroy(library);
}

void use_language(void)
{
    run_checks();
    run_stock_types();
}
