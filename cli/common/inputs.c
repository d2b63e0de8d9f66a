#include "cli/common/inputs.h"

#include "cli/common/heap.h"
#include "cli/common/name_hint.h"
#include "cli/common/picture.h"

#include <stdlib.h>
#include <string.h>

/* Of "NAME" or "NAME=VALUE". A switch's name may hold a '=', and so may an image file's. */
static size_t name_length(const char *text)
{
    const char *last = strrchr(text, '=');
    return last && scan_floats(last + 1, NULL, 0) > 0 ? (size_t)(last - text) : strcspn(text, "=");
}

static char *copy_name(const char *text)
{
    return heap_format("%.*s", (int)name_length(text), text);
}

static const char *find_value(const char *text)
{
    text += name_length(text);
    return *text ? text + 1 : text;
}

static bool is_assignment(const char *text)
{
    return text[0] != '=' && strchr(text, '=');
}

/* What follows "T:", or null if the text does not start so. */
static const char *scan_time(const char *text, double *time)
{
    const char *colon = scan_number(text, time);
    return colon && *time >= 0 && *colon == ':' ? colon + 1 : NULL;
}

static bool is_change(const char *text)
{
    const char *assignment = scan_time(text, &(double){0});
    return assignment && is_assignment(assignment);
}

static bool is_move(const char *text)
{
    const char *place = scan_time(text, &(double){0});
    return place && scan_floats(place, NULL, 0) == 3;
}

static bool is_signal(const char *text)
{
    const char *call = scan_time(text, &(double){0});
    return call && strcspn(call, "=") > 0 && scan_floats(find_value(call), NULL, 0) >= 0;
}

const struct value_type change_value = {VALUE_LIST, "T:NAME=VALUE, such as 0.5:wind=1,0,0",
                                        .accepts = is_change};
const struct value_type move_value = {VALUE_LIST, "T:X,Y,Z, such as 0.5:1,0,0", .accepts = is_move};
const struct value_type assignment_value = {VALUE_LIST, "NAME=VALUE, such as wind=1,0,0",
                                            .accepts = is_assignment};
const struct value_type signal_value = {
    VALUE_LIST, "T:NAME or T:NAME=NUMBERS, such as 0.5:gust=1,0,0", .accepts = is_signal};

/* Null if the text is not a list of numbers. */
static float *copy_floats(const char *text, size_t *count)
{
    long found = scan_floats(text, NULL, 0);
    if (found < 0)
        return NULL;
    *count = (size_t)found;
    float *values = heap_allocate(*count, sizeof *values);
    scan_floats(text, values, *count);
    return values;
}

static bool check_count(const mote_member *member, size_t count)
{
    unsigned values = member->kind == MOTE_MEMBER_SWITCH ? 1 : member->values;
    const char *ending = values == 1 ? "" : "s";
    if (member->capacity == 0)
        return count == values ||
               print_error("'%s' takes %u number%s, not %zu", member->name, values, ending, count);
    if (count % values == 0 && count / values <= member->capacity)
        return true;
    return print_error("'%s' takes up to %u items of %u number%s each, not %zu numbers",
                       member->name, member->capacity, values, ending, count);
}

static bool check_set(const mote_member *member, mote_status status)
{
    return status == MOTE_OK ||
           print_error("cannot set '%s': %s", member->name, mote_status_text(status));
}

/* Null unless the text has the numbers that the member takes. */
static float *read_numbers(const mote_member *member, const char *text, size_t *count)
{
    float *values = copy_floats(text, count);
    if (!values)
        print_error("'%s' takes numbers with commas between them, true or false, not '%s'",
                    member->name, text);
    else if (check_count(member, *count))
        return values;
    free(values);
    return NULL;
}

static bool assign_numbers(const struct scene *scene, const mote_member *member, const char *text)
{
    size_t count = 0;
    float *values = read_numbers(member, text, &count);
    bool is_done = values != NULL;
    for (size_t i = 0; is_done && i < scene->count; i++) {
        mote_effect *effect = scene->effects[i];
        is_done = check_set(member, member->kind == MOTE_MEMBER_SWITCH
                                        ? mote_effect_enable(effect, member->name, values[0] != 0)
                                        : mote_effect_set(effect, member->name, values, count));
    }
    free(values);
    return is_done;
}

static bool assign_image(const struct scene *scene, const mote_member *member, const char *path)
{
    struct picture picture = {0};
    bool is_done = picture_load(&picture, path);
    for (size_t i = 0; is_done && i < scene->count; i++)
        is_done =
            check_set(member, mote_effect_set_image(scene->effects[i], member->name, picture.pixels,
                                                    picture.width, picture.height));
    picture_free(&picture);
    return is_done;
}

static const mote_member *find_assignable(const mote_effect *effect, const char *name)
{
    const mote_member *member = mote_effect_find(effect, MOTE_MEMBER_PARAM, name);
    if (!member)
        member = mote_effect_find(effect, MOTE_MEMBER_SWITCH, name);
    if (member)
        return member;

    struct name_hint hint = {.wanted = name};
    name_hint_offer_members(&hint, effect, MOTE_MEMBER_PARAM);
    name_hint_offer_members(&hint, effect, MOTE_MEMBER_SWITCH);
    print_error("the system has no param '%s'", name);
    name_hint_print(&hint, "params and switches");
    return NULL;
}

bool apply_assignment(const struct scene *scene, const char *assignment)
{
    char *name = copy_name(assignment);
    const mote_member *member = find_assignable(scene->effects[0], name);
    free(name);
    if (!member)
        return false;
    if (member->type == MOTE_TYPE_IMAGE)
        return assign_image(scene, member, find_value(assignment));
    if (member->type == MOTE_TYPE_MESH) {
        print_error("'%s' is a mesh, which only the script or a host can set", member->name);
        return false;
    }
    return assign_numbers(scene, member, find_value(assignment));
}

bool schedule_change(struct scene *scene, const char *change)
{
    double time = 0;
    const char *assignment = scan_time(change, &time);
    char *name = copy_name(assignment);
    const mote_member *member = find_assignable(scene->effects[0], name);
    free(name);
    if (!member)
        return false;
    if (member->type == MOTE_TYPE_IMAGE || member->type == MOTE_TYPE_MESH)
        return print_error("--change takes only numbers, which '%s' does not", member->name);
    size_t count = 0;
    float *values = read_numbers(member, find_value(assignment), &count);
    if (!values)
        return false;
    input_log_insert(&scene->schedule, scene_steps_in(scene->settings, time),
                     member->kind == MOTE_MEMBER_SWITCH ? INPUT_SWITCH : INPUT_PARAM, member->name,
                     values, count);
    free(values);
    return true;
}

void schedule_move(struct scene *scene, const char *move)
{
    double time = 0;
    float place[3];
    scan_floats(scan_time(move, &time), place, 3);
    input_log_insert(&scene->schedule, scene_steps_in(scene->settings, time), INPUT_MOVE, "", place,
                     3);
}

static bool expose_if_setting(mote_library *library, const char *system, const char *assignment)
{
    char *name = copy_name(assignment);
    const mote_status status =
        strchr(name, '.') ? mote_library_expose(library, system, name) : MOTE_OK;
    free(name);
    return report_outcome(library, status, "make that setting a param");
}

bool expose_assigned_settings(mote_library *library, const char *system,
                              const struct scene_settings *settings)
{
    for (size_t i = 0; i < settings->assignments.count; i++)
        if (!expose_if_setting(library, system, settings->assignments.items[i]))
            return false;
    for (size_t i = 0; i < settings->changes.count; i++)
        if (!expose_if_setting(library, system,
                               scan_time(settings->changes.items[i], &(double){0})))
            return false;
    return true;
}

bool read_signal(struct timed_signal *signal, const char *text, const mote_effect *effect)
{
    const char *call = scan_time(text, &signal->time);
    signal->name = copy_name(call);
    signal->arguments = copy_floats(find_value(call), &signal->count);
    const mote_member *member = mote_effect_find(effect, MOTE_MEMBER_SIGNAL, signal->name);
    if (member)
        return check_count(member, signal->count);

    struct name_hint hint = {.wanted = signal->name};
    name_hint_offer_members(&hint, effect, MOTE_MEMBER_SIGNAL);
    print_error("the system has no signal '%s'", signal->name);
    name_hint_print(&hint, "signals");
    return false;
}
