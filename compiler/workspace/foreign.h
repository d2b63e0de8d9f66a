/* Recognises files that may hold effects but are not read, so as to say what to do about them. */
#pragma once

#include "compiler/workspace/disk.h"
#include "grammar/parse.h"

enum foreign_kind { FOREIGN_ARCHIVE, FOREIGN_PARTICLE_UNIVERSE, FOREIGN_JSON, FOREIGN_KIND_COUNT };

/* Goes by the name alone. JSON is that of ogre-next's materials. */
bool is_foreign_file(const char *name, enum foreign_kind kind);

/* Reports one that lies in a loaded folder, as a warning or a note. */
void report_foreign_file(struct diagnostics *diagnostics, const char *path, enum foreign_kind kind,
                         mote_severity severity);

bool is_zip_archive(struct contents contents);

/* Reports an archive that was given as a script. */
void refuse_archive(struct diagnostics *diagnostics, const char *path);

/* Reports a script that is in Particle Universe's language, and removes that language's blocks. */
void remove_particle_universe(struct syntax_tree *tree);
