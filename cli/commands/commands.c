#include "cli/commands/commands.h"

#include <string.h>

const struct command *command_find(const char *name)
{
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

void name_hint_offer_commands(struct name_hint *hint)
{
    for (size_t i = 0; commands[i]; i++)
        name_hint_offer(hint, commands[i]->name);
}

void print_overview(FILE *stream)
{
    fputs("Usage: mote COMMAND [ARGUMENT]...\n"
          "       mote --help | --version\n"
          "\n"
          "Compiles and runs particle effects, written in Mote or for Ogre.\n",
          stream);
    print_heading(stream, "Commands:");
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'mote help COMMAND' gives a command's options.\n", stream);
}
