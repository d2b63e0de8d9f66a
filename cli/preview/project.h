/* The scripts being previewed: their systems and problems, kept up to date as files change. */
#pragma once

#include "cli/common/scene.h"
#include "cli/preview/problems.h"

struct project {
    const struct scene_settings *settings;
    const char *path; /* of the script or folder */
    mote_library *library;
    struct problems problems;
    bool has_new_problems; /* the last save or choice met an error or a new warning */
    char *system;          /* the chosen one; null if there has been none to choose */
    size_t system_index;   /* where the chosen one last was in the library's list */
    mote_program *program; /* the chosen one's last good version, or null */
    char *first_system;    /* the one that the command line's inputs are for */
};

/* Errors in the scripts are not a failure, as the user can mend them. A failure has been reported.
 * Whatever it returns, end with project_close. */
bool project_open(struct project *project, const struct scene_settings *settings, const char *path);
void project_close(struct project *project);

/* True if files were read again. */
bool project_poll(struct project *project);

/* The chosen system's preview block. Null if the system has errors. It is valid until
 * project_end_block, which adds any problem with its scene to the rest, or else drops it. */
const mote_preview *project_read_block(struct project *project);
void project_end_block(struct project *project, bool heeds_scene);

size_t project_system_count(const struct project *project);
void project_choose_system(struct project *project, size_t index);

/* How to run the chosen system. */
struct scene_settings project_settings(const struct project *project);
