#include "tests/language/scenario.h"

#include "tests/support/gpu.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

struct numbers {
    float *items;
    size_t count;
};

struct player {
    mote_library *library;
    mote_device *device;
    mote_effect *effect;
    struct numbers events; /* the arguments of every event so far */
};

struct scenario {
    struct player players[ENGINE_COUNT];
    const struct command *command;
    const char *system;
    uint64_t seed;
    double dt;
    long steps;
    struct numbers kept;
    bool may_leave_gpu;
    unsigned failures;
};

static float *extend(struct numbers *numbers, size_t count)
{
    float *items = realloc(numbers->items, (numbers->count + count + 1) * sizeof *items);
    if (!items)
        abort();
    numbers->items = items;
    numbers->count += count;
    return items + numbers->count - count;
}

static void complain(struct scenario *scenario, const char *complaint, struct numbers found)
{
    fprintf(stderr, "%s:%u: with dt %g, '%s': %s", scenario->command->file, scenario->command->line,
            scenario->dt, scenario->command->text, complaint);
    for (size_t i = 0; i < found.count && i < 24; i++)
        fprintf(stderr, " %.8g", found.items[i]);
    fputc('\n', stderr);
    scenario->failures++;
}

/* ---- Reading a command --------------------------------------------------------------------- */

static const char *read_word(const char **text)
{
    const char *start = *text + strspn(*text, " ");
    *text = start + strcspn(start, " ");
    return scratch_format("%.*s", (int)(*text - start), start);
}

bool scenario_read_number(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    if (end == *text)
        return false;
    if (*end == '/')
        *number /= strtod(end + 1, &end);
    *text = end;
    return true;
}

static struct numbers read_numbers(const char **text)
{
    struct numbers numbers = {0};
    extend(&numbers, 0);
    for (double number; scenario_read_number(text, &number);)
        *extend(&numbers, 1) = (float)number;
    return numbers;
}

/* ---- Acting as a host ---------------------------------------------------------------------- */

static void check_processor(struct scenario *scenario)
{
    const struct player *player = &scenario->players[ENGINE_TESTED];
    const char *reason =
        player->device && player->effect ? mote_effect_cpu_reason(player->effect) : NULL;
    if (reason && !scenario->may_leave_gpu)
        complain(scenario, scratch_format("it is on the CPU, as %s", reason), (struct numbers){0});
}

static void begin(struct scenario *scenario)
{
    check_processor(scenario);
    scenario->steps = 0;
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        struct player *player = &scenario->players[i];
        mote_effect_destroy(player->effect);
        player->effect = mote_effect_create(
            mote_library_program(player->library, scenario->system),
            &(mote_effect_desc){.seed = scenario->seed, .device = player->device});
        player->events.count = 0;
        assert_non_null(player->effect);
    }
}

static void take_events(struct player *player)
{
    for (const mote_event *event; (event = mote_effect_next_event(player->effect));)
        for (size_t k = 0; k < event->count; k++)
            *extend(&player->events, 1) = event->arguments[k];
}

/* Only the last step is waited for, so that a GPU's reports come late. */
static void advance_to(struct scenario *scenario, long steps)
{
    for (; scenario->steps < steps; scenario->steps++) {
        for (size_t i = 0; i < ENGINE_COUNT; i++) {
            struct player *player = &scenario->players[i];
            assert_int_equal(mote_effect_step(player->effect, (float)scenario->dt), MOTE_OK);
            if (scenario->steps + 1 == steps)
                assert_int_equal(mote_effect_wait(player->effect), MOTE_OK);
            take_events(player);
        }
    }
}

static mote_status switch_part(mote_effect *effect, const char *name, const float *values,
                               size_t count)
{
    return mote_effect_enable(effect, name, count && values[0] != 0);
}

static mote_status place(mote_effect *effect, const char *how, const float *values, size_t count)
{
    mote_transform transform = {0};
    if (count * sizeof *values > sizeof transform)
        return MOTE_ERROR_ARGUMENT;
    memcpy(&transform, values, count * sizeof *values);
    return (strcmp(how, "teleport") == 0 ? mote_effect_teleport : mote_effect_move)(effect,
                                                                                    &transform);
}

static mote_status set_density(mote_effect *effect, const char *verb, const float *values,
                               size_t count)
{
    (void)verb;
    return count == 1 ? mote_effect_set_density(effect, values[0]) : MOTE_ERROR_ARGUMENT;
}

static mote_status set_viewer(mote_effect *effect, const char *verb, const float *values,
                              size_t count)
{
    (void)verb;
    return count == 3 ? mote_effect_set_viewer(effect, values) : MOTE_ERROR_ARGUMENT;
}

static mote_status control(mote_effect *effect, const char *verb, const float *values, size_t count)
{
    if (strcmp(verb, "prewarm") == 0)
        return count == 1 ? mote_effect_prewarm(effect, values[0]) : MOTE_ERROR_ARGUMENT;
    return strcmp(verb, "stop") == 0 ? mote_effect_set_emitting(effect, false)
                                     : mote_effect_restart(effect);
}

static const struct steering {
    const char *verb;
    bool takes_name;
    mote_status (*call)(mote_effect *effect, const char *name, const float *values, size_t count);
} steerings[] = {
    {"set", true, mote_effect_set},
    {"signal", true, mote_effect_signal},
    {"write", true, mote_effect_write},
    {"switch", true, switch_part},
    {"move", false, place},
    {"teleport", false, place},
    {"density", false, set_density},
    {"viewer", false, set_viewer},
    {"prewarm", false, control},
    {"stop", false, control},
    {"restart", false, control},
};

static void steer(struct scenario *scenario, const struct steering *steering, const char *rest)
{
    const char *name = steering->takes_name ? read_word(&rest) : steering->verb;
    struct numbers values = read_numbers(&rest);
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        const mote_status status =
            steering->call(scenario->players[i].effect, name, values.items, values.count);
        if (status != MOTE_OK)
            complain(scenario, mote_status_text(status), (struct numbers){0});
    }
    free(values.items);
}

/* ---- Measuring ----------------------------------------------------------------------------- */

/* A row for each particle, or one for the system. A width of 0 means an unknown name. */
struct measure {
    struct numbers values;
    size_t width;
};

static struct measure single(double value)
{
    struct measure measure = {.width = 1};
    *extend(&measure.values, 1) = (float)value;
    return measure;
}

static struct measure measure_member(mote_effect *effect, const char *name)
{
    struct measure measure = {0};
    size_t particles = 0;
    const mote_member *member = mote_effect_find(effect, MOTE_MEMBER_ATTRIBUTE, name);
    if (member) {
        mote_effect_read(effect, name, NULL, 0, &particles);
        float *values = extend(&measure.values, particles * member->values);
        if (mote_effect_read(effect, name, values, measure.values.count, &particles) == MOTE_OK)
            measure.width = member->values;
        return measure;
    }
    for (size_t width = 1; width <= 4 && !measure.width; width++) {
        extend(&measure.values, 1);
        if (mote_effect_get(effect, name, measure.values.items, width) == MOTE_OK)
            measure.width = width;
    }
    return measure;
}

/* The cell of the sheet that each particle is drawn with. */
static struct measure measure_cells(mote_effect *effect)
{
    struct measure cells = {.width = 1};
    const mote_camera camera = mote_camera_look_at((float[]){0, 0, 500}, (float[3]){0}, 60, 1);
    mote_draw_list *list = mote_draw_list_create(NULL);
    assert_int_equal(mote_draw_list_build(list, &effect, 1, &camera), MOTE_OK);
    const mote_batch *batch;
    for (size_t i = 0; (batch = mote_draw_list_batch(list, i)); i++) {
        struct fetched_batch fetched = fetch_batch(batch);
        for (size_t k = 0; k < fetched.batch.count; k++)
            *extend(&cells.values, 1) = (float)fetched.batch.instances[k].frame;
        free_fetched(&fetched);
    }
    mote_draw_list_destroy(list);
    return cells;
}

static struct measure measure_named(const struct player *player, const char *name)
{
    const char *last = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    size_t particles = 0;
    if (strcmp(last, "count") == 0 &&
        mote_effect_read(player->effect, scratch_format("%.*sage", (int)(last - name), name), NULL,
                         0, &particles) == MOTE_OK)
        return single((double)particles);
    if (strcmp(name, "finished") == 0)
        return single(mote_effect_finished(player->effect));
    if (strcmp(name, "dropped") == 0)
        return single(mote_effect_statistic(player->effect, MOTE_STATISTIC_DROPPED));
    if (strcmp(name, "crowded") == 0)
        return single(mote_effect_statistic(player->effect, MOTE_STATISTIC_CROWDED));
    if (strcmp(name, "drawn_cell") == 0)
        return measure_cells(player->effect);
    if (strcmp(name, "events") != 0)
        return measure_member(player->effect, name);
    struct measure events = {.width = 1};
    for (size_t i = 0; i < player->events.count; i++)
        *extend(&events.values, 1) = player->events.items[i];
    return events;
}

static struct measure measure_on_both(struct scenario *scenario, const char *name)
{
    const struct measure found = measure_named(&scenario->players[ENGINE_TESTED], name);
    const struct numbers oracle = measure_named(&scenario->players[ENGINE_EVALUATOR], name).values;
    bool is_same = oracle.count == found.values.count;
    for (size_t i = 0; is_same && found.width && i < oracle.count; i++) {
        const float a = oracle.items[i];
        const float b = found.values.items[i];
        is_same = isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
    }
    if (!is_same)
        complain(scenario, "it differs from the evaluator, which gives", oracle);
    free(oracle.items);
    return found;
}

/* NAME, or NAME.x for one component. */
static struct measure measure_subject(struct scenario *scenario, const char *subject)
{
    static const char components[] = "xyzw";
    const size_t length = strcspn(subject, ".");
    struct measure measure =
        measure_on_both(scenario, scratch_format("%.*s", (int)length, subject));
    if (!subject[length] || !measure.width)
        return measure;
    const size_t component = strcspn(components, subject + length + 1);
    measure.values.count /= measure.width;
    for (size_t i = 0; component < measure.width && i < measure.values.count; i++)
        measure.values.items[i] = measure.values.items[i * measure.width + component];
    measure.width = component < measure.width;
    return measure;
}

enum summary { LEAST, MOST, TOTAL, MEAN, DEVIATION, EACH, NO_SUMMARY };

static void summarise(struct measure *measure, enum summary summary)
{
    const size_t rows = measure->values.count / measure->width;
    for (size_t column = 0; rows && column < measure->width; column++) {
        double results[EACH] = {[LEAST] = INFINITY, [MOST] = -INFINITY};
        double squares = 0;
        for (size_t row = 0; row < rows; row++) {
            const double value = measure->values.items[row * measure->width + column];
            results[LEAST] = fmin(results[LEAST], value);
            results[MOST] = fmax(results[MOST], value);
            results[TOTAL] += value;
            squares += value * value;
        }
        results[MEAN] = results[TOTAL] / (double)rows;
        results[DEVIATION] = sqrt(fabs(squares / (double)rows - results[MEAN] * results[MEAN]));
        measure->values.items[column] = isnan(results[TOTAL]) ? NAN : (float)results[summary];
    }
    measure->values.count = rows ? measure->width : 0;
}

/* ---- Expecting ----------------------------------------------------------------------------- */

static bool is_related(const char *relation, double found, double wanted, double tolerance)
{
    if (strcmp(relation, "<=") == 0)
        return found <= wanted;
    if (strcmp(relation, ">=") == 0)
        return found >= wanted;
    if (!isfinite(wanted))
        return isnan(wanted) ? isnan(found) : found == wanted;
    return fabs(found - wanted) <= (tolerance < 0 ? 1e-4 * fmax(1, fabs(wanted)) : tolerance);
}

static bool is_as_written(const struct scenario *scenario, struct measure found, bool is_for_each,
                          const char *rest)
{
    const char *relation = read_word(&rest);
    struct numbers written = read_numbers(&rest);
    const char *ending = read_word(&rest);
    const bool is_kept = strcmp(ending, "kept") == 0;
    const struct numbers wanted = is_kept ? scenario->kept : written;
    double tolerance = is_kept ? 0 : -1;
    const bool is_well_formed =
        (is_kept || !*ending ||
         (strcmp(ending, "within") == 0 && scenario_read_number(&rest, &tolerance))) &&
        !*rest && strchr(relation, '=');
    bool matches = is_for_each ? found.values.count && wanted.count == found.width
                               : wanted.count == found.values.count;
    for (size_t i = 0; matches && i < found.values.count; i++)
        matches =
            is_related(relation, found.values.items[i], wanted.items[i % wanted.count], tolerance);
    free(written.items);
    if (strcmp(relation, "!=") == 0) /* Having no values at all does not count as differing. */
        return is_well_formed && !matches && found.values.count && wanted.count;
    return is_well_formed && matches;
}

static void expect(struct scenario *scenario, const char *word, const char *rest)
{
    static const char *const names[] = {"least", "most", "total", "mean", "deviation", "each"};
    enum summary summary = LEAST;
    while (summary < NO_SUMMARY && strcmp(word, names[summary]) != 0)
        summary++;
    struct measure found =
        measure_subject(scenario, summary == NO_SUMMARY ? word : read_word(&rest));
    if (found.width && summary < EACH)
        summarise(&found, summary);
    if (!found.width)
        complain(scenario, "there is nothing of that name", (struct numbers){0});
    else if (!is_as_written(scenario, found, summary == EACH, rest))
        complain(scenario, "found", found.values);
    free(found.values.items);
}

/* ---- The commands in turn ------------------------------------------------------------------ */

static void obey(struct scenario *scenario, const char *rest)
{
    const char *verb = read_word(&rest);
    double number = 0;
    for (size_t i = 0; i < COUNT_OF(steerings); i++) {
        if (strcmp(verb, steerings[i].verb) == 0) {
            steer(scenario, &steerings[i], rest);
            return;
        }
    }
    if (strcmp(verb, "at") == 0 && scenario_read_number(&rest, &number)) {
        advance_to(scenario, lround(number / scenario->dt));
    } else if (strcmp(verb, "step") == 0) {
        advance_to(scenario,
                   scenario->steps + (scenario_read_number(&rest, &number) ? (long)number : 1));
    } else if (strcmp(verb, "play") == 0) {
        scenario->system = read_word(&rest);
        scenario->seed = scenario_read_number(&rest, &number) ? (uint64_t)number : 0;
        begin(scenario);
    } else if (strcmp(verb, "may_leave_gpu") == 0) {
        const mote_device *device = scenario->players[ENGINE_TESTED].device;
        scenario->may_leave_gpu = device && mote_device_get_info(device)->loop_limit;
    } else if (strcmp(verb, "keep") == 0) {
        free(scenario->kept.items);
        scenario->kept = measure_subject(scenario, read_word(&rest)).values;
        assert_true(scenario->kept.count > 0);
    } else {
        expect(scenario, verb, rest);
    }
}

unsigned scenario_play(mote_library *const libraries[ENGINE_COUNT], mote_device *device,
                       const struct command *commands, size_t count, double dt)
{
    struct scenario scenario = {
        .command = commands, .system = mote_library_system(libraries[0], 0), .dt = dt};
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        scenario.players[i].library = libraries[i];
    scenario.players[ENGINE_TESTED].device = device;
    begin(&scenario);
    for (size_t i = 0; i < count; i++) {
        scenario.command = &commands[i];
        obey(&scenario, commands[i].text);
    }
    const mote_member *member;
    for (size_t i = 0; (member = mote_effect_member(scenario.players[0].effect, i)); i++)
        if (member->kind == MOTE_MEMBER_ATTRIBUTE || member->kind == MOTE_MEMBER_SYSTEM_ATTRIBUTE)
            free(measure_on_both(&scenario, member->name).values.items);
    check_processor(&scenario);
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        mote_effect_destroy(scenario.players[i].effect);
        free(scenario.players[i].events.items);
    }
    free(scenario.kept.items);
    return scenario.failures;
}
