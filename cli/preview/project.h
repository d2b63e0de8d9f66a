/* The scripts being previewed: their systems and their mistakes, kept up to date as they change. */
#pragma once

#include "cli/common/scene.h"

struct problem {
    bool is_error;
    char *place; /* the file's name, line and column */
    char *message, *hint;
    char *source, *caret; /* the line, and what goes under it; both may be empty */
};

struct problems {
    struct problem *items; /* errors first */
    size_t count, capacity, errors;
};

struct catalogue {
    const struct simulation_settings *settings;
    mote_library *library;
    struct problems problems;
    bool has_news;         /* the last save or choice met an error or a new warning */
    char *system;          /* the chosen one; null if there has been none to choose */
    size_t place;          /* where it was last seen in the library's list */
    mote_program *program; /* its last good version, or null */
    char *first_system;    /* the one that --set and --signal are for */
};

/* Mistakes in the scripts are not a failure, as they can be mended. Others are reported. Whatever
 * it returns, end with catalogue_close. */
bool catalogue_open(struct catalogue *catalogue, const struct simulation_settings *settings,
                    const char *path);
void catalogue_close(struct catalogue *catalogue);

/* True if files were read again. */
bool catalogue_poll(struct catalogue *catalogue);

size_t catalogue_count(const struct catalogue *catalogue);
void catalogue_choose(struct catalogue *catalogue, size_t place);

/* How to run the chosen system. */
struct simulation_settings catalogue_settings(const struct catalogue *catalogue);
