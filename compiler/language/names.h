/* What a name means where it is written. */
#pragma once

#include "compiler/language/environment.h"

/* At most one member is set; none if the name is unknown. */
struct meaning {
    const struct local *local;
    const struct variable *variable;
    const struct item *definition; /* a const, an image or a mesh */
    const struct named_literal *literal;
};

struct meaning find_meaning(struct lowering *lowering, const struct word *name);
/* Also reports an unknown name. */
struct meaning require_meaning(struct lowering *lowering, const struct word *name);
struct value value_of_meaning(struct lowering *lowering, struct meaning meaning,
                              const struct word *name);

/* `self` and `parent`, which stand only before a dot, unless the script declares them. */
bool is_qualifier(const struct word *name);

/* An environment's report_unknown offers its own names between these two. The hint is the nearest
 * name, or `advice` if none is near. */
struct suggestion suggest_local(const struct lowering *lowering, const struct word *name);
void hint_at_name(struct lowering *lowering, const struct word *name, struct suggestion suggestion,
                  const char *advice);

/* Call it after the owner of a member has failed. If that is an unknown name and the two are
 * another engine's, as `Time.deltaTime` is, it replaces the hint. */
void hint_at_namespace(struct lowering *lowering, const struct expression *member);
