#include "base/number.h"
#include "cli/commands/columns.h"
#include "cli/commands/commands.h"
#include "cli/common/gpu.h"
#include "cli/common/name_hint.h"
#include "cli/common/output_file.h"
#include "cli/common/scene.h"
#include "cli/common/terminal.h"

#include <math.h>

struct dump_settings {
    double time;
    const char *attributes;
    struct scene_settings scene;
};

#define FIELD(name) offsetof(struct dump_settings, name)

static const struct command_option options[] = {
    {"--time", "T", &seconds_value, FIELD(time), .required = true,
     .help = "seconds to run, as round(T/DT) steps"},
    {"--attributes", "A,B", &text_value, FIELD(attributes),
     .help = "the columns: attributes, system attributes or params"},
    {0},
};

static bool check_child(const mote_effect *effect, const char *child, const char *system)
{
    if (!child || mote_effect_find(effect, MOTE_MEMBER_CHILD, child))
        return true;
    struct name_hint hint = {.wanted = child};
    name_hint_offer_members(&hint, effect, MOTE_MEMBER_CHILD);
    print_error("there is no system '%s': '%.*s' has no child '%s'", system,
                (int)(child - system - 1), system, child);
    name_hint_print(&hint, "children");
    return false;
}

/* A title holds no comma, since commas separate the names in --attributes. */
static void print_titles(const struct dump_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        print_escaped(stdout, columns->items[i].title);
        putchar(i + 1 < columns->count ? ',' : '\n');
    }
}

/* Processors differ in the sign that they give a NaN, so it is left out. */
static char *write_value(char *text, float value)
{
    char *end = number_write(text, value);
    return end ? end : text + snprintf(text, NUMBER_SIZE, "%.9g", isnan(value) ? NAN : value);
}

static bool print_rows(const struct dump_columns *columns)
{
    char line[MAX_COLUMNS * (NUMBER_SIZE + 1)];
    for (size_t row = 0; row < columns->rows; row++) {
        char *end = line;
        for (size_t i = 0; i < columns->count; i++) {
            end = write_value(end, column_value(&columns->items[i], row));
            *end++ = i + 1 < columns->count ? ',' : '\n';
        }
        if (fwrite(line, 1, (size_t)(end - line), stdout) < (size_t)(end - line))
            return flush_standard_output();
    }
    return true;
}

static bool dump(const struct dump_settings *settings, const struct words *scripts,
                 struct scene *scene, struct dump_columns *columns)
{
    const char *child = NULL;
    if (!scene_open(scene, scripts, &child) ||
        !check_child(scene->effects[0], child, settings->scene.system) ||
        !columns_choose(columns, scene->effects[0], child, settings->attributes) ||
        !scene_run_to(scene, settings->time) || !scene_wait(scene))
        return false;
    print_titles(columns);
    for (size_t i = 0; i < scene->count; i++)
        if (!columns_read(columns, scene->effects[i]) || !print_rows(columns))
            return false;
    return true;
}

static enum exit_status run(const struct words *scripts, const void *parsed)
{
    const struct dump_settings *settings = parsed;
    struct scene scene = {&settings->scene,
                          .device = settings->scene.gpu ? open_headless_device() : NULL};
    struct dump_columns columns = {0};
    bool is_done = dump(settings, scripts, &scene, &columns);
    columns_free(&columns);
    scene_stop(&scene);
    mote_device_destroy(scene.device);
    return is_done ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command dump_command = {
    .name = "dump",
    .operands = "FILE",
    .summary = "run a system and print its particles as CSV",
    .description = "Runs a system and prints the live particles, oldest first, as CSV. Unless\n"
                   "--attributes names others, the columns are\n"
                   "  x,y,z,vx,vy,vz,r,g,b,a,width,height,rotation,ttl,total_ttl,frame\n"
                   "'--system Parent/child' prints a child's particles, and\n"
                   "'--system Rocket/Impact' those of every copy of a played system.",
    .groups = {{options, 0}, {scene_options, FIELD(scene)}},
    .settings_size = sizeof(struct dump_settings),
    .run = run,
};
