#include "cli/preview/render_command.h"

#include "base/number.h"
#include "cli/common/heap.h"
#include "cli/common/shell_words.h"

#include <float.h>
#include <limits.h>
#include <unistd.h>

/* ---- Words ----------------------------------------------------------------------------------- */

static void add_flag(FILE *command, const char *flag, bool is_wanted)
{
    if (is_wanted)
        fprintf(command, " %s", flag);
}

/* A null option leaves only the value. */
static void add_option(FILE *command, const char *option, const char *value)
{
    add_flag(command, option, option != NULL);
    fputc(' ', command);
    print_shell_word(command, value);
}

static void add_and_free(FILE *command, const char *option, char *value)
{
    add_option(command, option, value);
    free(value);
}

static void add_each(FILE *command, const char *option, const struct words *values)
{
    for (size_t i = 0; i < values->count; i++)
        add_option(command, option, values->items[i]);
}

/* The command may be run in another folder. */
static char *whole_path(const char *path)
{
    char folder[PATH_MAX];
    if (*path == '/' || !getcwd(folder, sizeof folder))
        return heap_format("%s", path);
    return heap_format("%s/%s", folder, path);
}

/* Frees `text`, and gives it with the numbers after it, spelt so that they read back the same. */
static char *with_numbers(char *text, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char number[NUMBER_SIZE + 1] = {0};
        if (!number_write(number, values[i]))
            snprintf(number, sizeof number, "%.*g", FLT_DECIMAL_DIG, values[i]);
        char *longer = heap_format("%s%s%s", text, i > 0 ? "," : "", number);
        free(text);
        text = longer;
    }
    return text;
}

static void add_numbers(FILE *command, const char *option, const float *values, size_t count)
{
    add_and_free(command, option, with_numbers(heap_format("%s", ""), values, count));
}

static void add_point(FILE *command, const char *option, struct vec3 point)
{
    add_numbers(command, option, (float[]){point.x, point.y, point.z}, 3);
}

/* ---- The simulation -------------------------------------------------------------------------- */

struct moment {
    char text[32];
};

/* The shortest time that rounds to that step, and is near enough to it to be read as it. */
static struct moment moment_of(const struct scene_settings *settings, uint64_t step)
{
    struct moment moment;
    for (int digits = 6;; digits++) {
        snprintf(moment.text, sizeof moment.text, "%.*g", digits, (double)step * settings->dt);
        if (digits == DBL_DECIMAL_DIG ||
            scene_steps_in(settings, strtod(moment.text, NULL)) == step)
            return moment;
    }
}

static char *spell_step(double dt)
{
    const double rate = round(1 / dt);
    if (rate > 1 && 1 / rate == dt)
        return heap_format("1/%.0f", rate);
    char *text = heap_format("%.*g", DBL_DIG, dt);
    if (strtod(text, NULL) == dt)
        return text;
    free(text);
    return heap_format("%.*g", DBL_DECIMAL_DIG, dt);
}

static void add_assignment(FILE *command, const char *assignment, const mote_effect *effect)
{
    const int length = (int)strcspn(assignment, "=");
    char *name = heap_format("%.*s", length, assignment);
    const mote_member *param = mote_effect_find(effect, MOTE_MEMBER_PARAM, name);
    char *path =
        param && param->type == MOTE_TYPE_IMAGE ? whole_path(assignment + length + 1) : NULL;
    add_and_free(command, "--set",
                 heap_format("%s=%s", name, path ? path : assignment + length + 1));
    free(path);
    free(name);
}

/* A reloaded script may have lost what an input is for, or changed its type. */
static bool has_effect(const struct logged_input *input, const mote_effect *effect)
{
    if (input->kind == INPUT_MOVE)
        return true;
    if (input->kind == INPUT_SWITCH)
        return mote_effect_find(effect, MOTE_MEMBER_SWITCH, input->name) != NULL;
    const mote_member *member = mote_effect_find(
        effect, input->kind == INPUT_PARAM ? MOTE_MEMBER_PARAM : MOTE_MEMBER_SIGNAL, input->name);
    return member && member->values == input->count;
}

/* As by a drag while paused, which sets one thing many times at one step. */
static bool is_overridden(const struct input_log *log, size_t index)
{
    const struct logged_input *input = &log->inputs[index];
    return index + 1 < log->count && input->kind != INPUT_SIGNAL && input[1].step == input->step &&
           input[1].kind == input->kind && strcmp(input[1].name, input->name) == 0;
}

static void add_input(FILE *command, const struct scene_settings *settings,
                      const struct logged_input *input)
{
    const struct moment when = moment_of(settings, input->step);
    const char *option = input->kind == INPUT_SIGNAL ? "--signal" : "--change";
    char *start = NULL;
    if (input->kind == INPUT_MOVE) {
        option = "--move";
        start = heap_format("%s:", when.text);
    } else if (input->kind != INPUT_SIGNAL && input->step == 0 && settings->changes.count == 0) {
        option = "--set";
        start = heap_format("%s=", input->name);
    } else {
        start = heap_format("%s:%s%s", when.text, input->name, input->count > 0 ? "=" : "");
    }
    add_and_free(command, option, with_numbers(start, input->values, input->count));
}

/* Those of one step take effect in the order of their options, which is the player's own order. */
static void add_inputs(FILE *command, const struct player *player)
{
    const struct scene_settings *settings = &player->settings;
    const struct input_log *log = &player->input_log;
    const mote_effect *effect = player->scene.effects[0];
    for (size_t i = 0; i < settings->assignments.count; i++)
        add_assignment(command, settings->assignments.items[i], effect);
    add_each(command, "--change", &settings->changes);
    add_each(command, "--move", &settings->moves);
    for (size_t i = 0; i < log->count && log->inputs[i].step <= player->goal; i++)
        if (has_effect(&log->inputs[i], effect) && !is_overridden(log, i))
            add_input(command, settings, &log->inputs[i]);
    add_each(command, "--signal", &settings->signals);
}

static void add_simulation(FILE *command, const struct preview *preview)
{
    const struct scene_settings *settings = &preview->player.settings;
    for (size_t i = 0; i < settings->search_paths.count; i++)
        add_and_free(command, "--path", whole_path(settings->search_paths.items[i]));
    add_option(command, "--system", preview->project.system);
    add_option(command, "--time", moment_of(settings, preview->player.goal).text);
    add_and_free(command, "--dt", spell_step(settings->dt));
    add_and_free(command, "--seed", heap_format("%llu", (unsigned long long)settings->seed));
    if (settings->instances > 1)
        add_and_free(command, "--instances", heap_format("%u", settings->instances));
    if (settings->viewer.is_given)
        add_numbers(command, "--viewer", settings->viewer.at, 3);
    add_flag(command, "--gpu", settings->gpu);
    add_inputs(command, &preview->player);
}

/* ---- The view -------------------------------------------------------------------------------- */

static void add_camera(FILE *command, const struct shot *shot)
{
    if (shot->projection == PROJECTION_PERSPECTIVE) {
        add_point(command, "--eye", shot->eye);
    } else {
        add_flag(command, shot->projection == PROJECTION_FLAT ? "--flat" : "--y-down", true);
        add_numbers(command, "--height", &shot->height, 1);
    }
    add_point(command, "--target", shot->target);
    add_numbers(command, "--fov", &shot->fov, 1);
}

/* Three decimals tell all of a byte's values apart. */
static void add_background(FILE *command, struct backdrop backdrop)
{
    const SDL_Color colour = backdrop_colour(backdrop);
    if (backdrop.kind == BACKDROP_CHEQUERED)
        add_option(command, "--background", "transparent");
    else
        add_and_free(
            command, "--background",
            heap_format("%.3g,%.3g,%.3g", colour.r / 255.0, colour.g / 255.0, colour.b / 255.0));
}

/* What the preview block gives is left to it, and is switched off where the user has done so. */
static void add_staging(FILE *command, const struct preview *preview, const struct shot *shot)
{
    const struct view_settings *options = preview->options;
    add_flag(command, "--hdr", shot->tone.is_hdr);
    add_flag(command, "--no-hdr",
             !shot->tone.is_hdr && (preview->shot.tone.is_hdr || options->without_hdr));
    if (shot->tone.is_hdr && options->exposure.is_given)
        add_numbers(command, "--exposure", &shot->tone.exposure, 1);
    if (shot->tone.is_hdr && options->bloom.is_given)
        add_numbers(command, "--bloom", &shot->tone.bloom, 1);
    if (shot->has_floor)
        add_numbers(command, "--floor", &shot->floor, 1);
    add_flag(command, "--no-floor",
             !shot->has_floor && (preview->shot.has_floor || options->without_floor));
    if (options->scene)
        add_and_free(command, "--scene", whole_path(options->scene));
    add_flag(command, "--no-scene", options->without_scene);
}

static void add_view(FILE *command, const struct preview *preview)
{
    const struct shot shot = preview_shot(preview);
    const SDL_Rect pixels = preview->viewport.pixels;
    add_and_free(command, "--size", heap_format("%dx%d", pixels.w, pixels.h));
    add_camera(command, &shot);
    add_background(command, preview->backdrop);
    add_staging(command, preview, &shot);
    add_flag(command, "--overdraw", shot.shows_overdraw);
    add_flag(command, "--no-gl", preview->screen->driver != &screen_gl_driver);
    const bool has_solo = layers_have_solo(&preview->layers);
    for (size_t i = 0; i < preview->layers.count; i++) {
        const struct layer *layer = &preview->layers.items[i];
        if (has_solo ? layer->is_soloed : layer->is_muted)
            add_option(command, has_solo ? "--solo" : "--mute", layer->name);
    }
}

/* ---- The command ----------------------------------------------------------------------------- */

/* Null if memory ran out. */
static char *write_command(const struct preview *preview)
{
    char *text = NULL;
    size_t size = 0;
    FILE *command = open_memstream(&text, &size);
    if (!command)
        return NULL;
    fputs("mote render", command);
    add_and_free(command, NULL, whole_path(preview->project.path));
    add_simulation(command, preview);
    add_view(command, preview);
    add_and_free(command, "-o", preview_picture_name(preview));
    fclose(command);
    return text;
}

void copy_render_command(struct preview *preview)
{
    struct rig *rig = &preview->viewport.rig;
    rig->view = rig->goal;
    char *text = write_command(preview);
    const bool is_copied = text && SDL_SetClipboardText(text) == 0;
    if (text)
        puts(text);
    fflush(stdout);
    free(text);
    preview_notify(preview, "%s%s",
                   is_copied ? "Copied the command that renders this picture"
                             : "Cannot use the clipboard; the terminal has the command",
                   preview->is_stale ? ". Mend the script before you run it." : "");
    /* The picture may still bear traces of older scripts and cameras, which a render cannot. */
    painter_start_afresh(&preview->painter);
    if (preview->player.is_paused)
        player_replay(&preview->player);
}
