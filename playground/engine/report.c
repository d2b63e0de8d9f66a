#include "playground/engine/report.h"

#include "cli/common/json_diagnostics.h"
#include "cli/common/members.h"
#include "cli/common/terminal.h"

#include <inttypes.h>
#include <math.h>

static void print_text_field(const char *name, const char *text)
{
    printf("\"%s\":", name);
    print_json_string(text);
    putchar(',');
}

static void print_names(const char *name, const mote_library *library,
                        const char *name_at(const mote_library *library, size_t index))
{
    printf("\"%s\":[", name);
    const char *item = NULL;
    for (size_t i = 0; (item = name_at(library, i)); i++) {
        fputs(i ? "," : "", stdout);
        print_json_string(item);
    }
    fputs("],", stdout);
}

void report_library(mote_library *library, const char *system)
{
    putchar('{');
    print_text_field("system", system);
    print_names("systems", library, mote_library_system);
    print_names("files", library, mote_library_file);
    fputs("\"problems\":[", stdout);
    const mote_diagnostic *problem = NULL;
    for (size_t i = 0; (problem = mote_library_next_diagnostic(library)); i++) {
        fputs(i ? "," : "", stdout);
        print_json_diagnostic(problem);
    }
    puts("]}");
}

/* JSON has no infinity. */
static void print_numbers(const char *name, const float *values, size_t count)
{
    printf("\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        printf(i ? ",%.7g" : "%.7g", isfinite(values[i]) ? values[i] : 0);
    fputs("],", stdout);
}

/* Null for a member that no control can set. */
static const char *control_kind(const mote_member *member)
{
    if (member->kind == MOTE_MEMBER_SIGNAL)
        return "signal";
    if (member->kind == MOTE_MEMBER_SWITCH)
        return "switch";
    if (member->kind != MOTE_MEMBER_PARAM || member->capacity > 0 ||
        member->type == MOTE_TYPE_IMAGE || member->type == MOTE_TYPE_MESH)
        return NULL;
    if (member->type == MOTE_TYPE_BOOL)
        return "flag";
    if (member_follows_pointer(member))
        return "pointer";
    return member_is_colour(member) ? "colour" : "number";
}

static void print_control(const mote_member *member, const mote_effect *pristine,
                          const struct input_log *inputs)
{
    const bool is_signal = member->kind == MOTE_MEMBER_SIGNAL;
    const size_t count = member->kind == MOTE_MEMBER_SWITCH ? 1 : is_signal ? 0 : member->values;
    float initial[4] = {0};
    if (!is_signal)
        mote_effect_get(pristine, member->name, initial, count);
    const struct logged_input *set = input_log_find(
        inputs, member->kind == MOTE_MEMBER_SWITCH ? INPUT_SWITCH : INPUT_PARAM, member->name);
    const struct slider_range range = member_range(member, initial);
    putchar('{');
    print_text_field("name", member->name);
    print_text_field("kind", control_kind(member));
    print_numbers("initial", initial, count);
    print_numbers("values", set && set->count == count ? set->values : initial, count);
    print_numbers("range", (float[]){range.low, range.high}, 2);
    printf("\"arguments\":%" PRIu32 ",\"isWhole\":%s}", is_signal ? member->values : 0,
           range.is_whole ? "true" : "false");
}

void report_controls(mote_program *program, const struct input_log *inputs)
{
    mote_effect *pristine = mote_effect_create(program, NULL);
    const mote_member *member = NULL;
    putchar('[');
    for (size_t i = 0, printed = 0; (member = mote_effect_member(pristine, i)); i++) {
        if (!control_kind(member))
            continue;
        fputs(printed++ ? "," : "", stdout);
        print_control(member, pristine, inputs);
    }
    puts("]");
    mote_effect_destroy(pristine);
}
