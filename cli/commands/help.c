#include "cli/commands/commands.h"
#include "cli/commands/topics.h"
#include "cli/common/heap.h"
#include "cli/common/name_hint.h"
#include "cli/common/scripts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct help_settings {
    struct words scripts, search_paths;
};

#define FIELD(name) offsetof(struct help_settings, name)

static const struct command_option options[] = {
    {"--script", "PATH", &texts_value, FIELD(scripts),
     .help = "also know the types that this script or folder defines"},
    SEARCH_PATH_OPTION(FIELD(search_paths)),
    {0},
};

enum { TYPE_NAME_WIDTH = 24, MEANING_COLUMN = 32 };

static void print_type_summary(const mote_type_help *type)
{
    const char *stop = strstr(type->meaning, ". ");
    size_t length = stop ? (size_t)(stop + 1 - type->meaning) : strlen(type->meaning);
    char *first_sentence = heap_format("%.*s", (int)length, type->meaning);
    fputs("  ", stdout);
    print_escaped(stdout, type->name);
    print_wrapped(stdout, first_sentence, 2 + (int)strlen(type->name), TYPE_NAME_WIDTH);
    free(first_sentence);
}

static void list_types(mote_library *library, const char *heading, bool emitters)
{
    print_heading(stdout, heading);
    const mote_type_help *type = NULL;
    for (size_t i = 0; (type = mote_library_type(library, i)); i++)
        if (type->is_emitter == emitters && !type->is_abstract)
            print_type_summary(type);
}

static void print_everything(mote_library *library)
{
    print_overview(stdout);
    print_heading(stdout, "Topics:");
    for (const struct topic *topic = topics; topic->name; topic++)
        print_wrapped(stdout, topic->summary, printf("  %s", topic->name), TYPE_NAME_WIDTH);
    list_types(library, "Emitters:", true);
    list_types(library, "Affectors:", false);
    puts("\n'mote help NAME' explains any of these, and 'man 5 mote' the language.");
}

static void print_setting(const mote_setting_help *setting)
{
    fputs("  ", stdout);
    set_style(stdout, STYLE_BOLD);
    print_escaped(stdout, setting->name);
    set_style(stdout, STYLE_PLAIN);
    int column = 2 + (int)strlen(setting->name);
    int end = column + (*setting->declaration ? 1 + (int)strlen(setting->declaration) : 0);
    if (*setting->meaning && end + 2 <= MEANING_COLUMN) {
        fputs(*setting->declaration ? " " : "", stdout);
        print_escaped(stdout, setting->declaration);
        print_wrapped(stdout, setting->meaning, end, MEANING_COLUMN);
        return;
    }
    print_wrapped(stdout, setting->declaration, column, 4);
    if (*setting->meaning)
        print_wrapped(stdout, setting->meaning, 0, MEANING_COLUMN);
}

static void print_settings(const mote_type_help *type, bool own)
{
    const char *last_owner = NULL;
    for (size_t i = 0; i < type->setting_count; i++) {
        const mote_setting_help *setting = type->settings[i];
        if ((strcmp(setting->declared_by, type->name) == 0) != own)
            continue;
        if (!last_owner || strcmp(last_owner, setting->declared_by) != 0) {
            char *heading = heap_format("Settings from %s:", setting->declared_by);
            print_heading(stdout, own ? "Settings:" : heading);
            free(heading);
        }
        last_owner = setting->declared_by;
        print_setting(setting);
    }
}

static void print_type(const mote_type_help *type)
{
    set_style(stdout, STYLE_BOLD);
    printf("%s%s ", type->is_abstract ? "abstract " : "",
           type->is_emitter ? "emitter" : "affector");
    print_escaped(stdout, type->name);
    set_style(stdout, STYLE_PLAIN);
    putchar('\n');
    if (*type->meaning)
        print_wrapped(stdout, type->meaning, 0, 2);
    print_settings(type, true);
    print_settings(type, false);
}

static void print_topic(const struct topic *topic)
{
    set_style(stdout, STYLE_BOLD);
    fputs(topic->syntax, stdout);
    set_style(stdout, STYLE_PLAIN);
    putchar('\n');
    print_wrapped(stdout, topic->meaning, 0, 2);
    print_heading(stdout, topic->heading);
    for (size_t i = 0; i < MAX_TOPIC_LINES && topic->lines[i].name; i++)
        print_setting(&topic->lines[i]);
}

/* A name may be both, as `image` is: a block, and in another letter case an emitter. */
static bool explain_topic_or_type(mote_library *library, const char *name)
{
    struct name_hint hint = {.wanted = name};
    name_hint_offer_commands(&hint);

    bool is_found = false;
    for (const struct topic *topic = topics; topic->name; topic++) {
        name_hint_offer(&hint, topic->name);
        if (strcmp(topic->name, name) != 0)
            continue;
        print_topic(topic);
        is_found = true;
    }
    const mote_type_help *type = NULL;
    for (size_t i = 0; (type = mote_library_type(library, i)); i++) {
        name_hint_offer(&hint, type->name);
        if (strcasecmp(type->name, name) != 0)
            continue;
        if (is_found)
            putchar('\n');
        print_type(type);
        is_found = true;
    }
    if (is_found)
        return true;

    print_error("there is no command, emitter or affector '%s'", name);
    if (hint.best[0])
        name_hint_print(&hint, "names");
    else
        print_hint("'mote help' lists them; functions and keywords are in 'man 5 mote'");
    return false;
}

static enum exit_status run(const struct words *names, const void *parsed)
{
    const struct help_settings *settings = parsed;
    const struct command *command = names->count > 0 ? command_find(names->items[0]) : NULL;
    if (command) {
        print_command_help(command);
        return EXIT_DONE;
    }

    struct library_request request = {.search_paths = &settings->search_paths};
    mote_library *library = open_library(&request, &settings->scripts);
    if (!library)
        return EXIT_BAD_INPUT;
    bool is_found = true;
    if (names->count > 0)
        is_found = explain_topic_or_type(library, names->items[0]);
    else
        print_everything(library);
    mote_library_destroy(library);
    return is_found ? EXIT_DONE : EXIT_BAD_INPUT;
}

const struct command help_command = {
    .name = "help",
    .operands = "[NAME]",
    .summary = "explain a command, a topic, an emitter or an affector",
    .description =
        "Explains a command or a topic such as 'pixel', or gives the settings of a type\n"
        "of emitter or affector. Without a NAME, lists them all.",
    .groups = {{options, 0}},
    .settings_size = sizeof(struct help_settings),
    .run = run,
};
