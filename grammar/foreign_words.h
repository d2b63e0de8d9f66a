/* Words from other languages and engines, and what Mote writes in their place. */
#pragma once

#include "grammar/diagnostics.h"

/* What a word stands for. A search takes several of these at once. */
enum foreign_word_kind {
    FOREIGN_TYPE = 1 << 0,
    FOREIGN_FUNCTION = 1 << 1,
    FOREIGN_STATEMENT = 1 << 2,
    FOREIGN_MEMBER = 1 << 3, /* of a vector */
    FOREIGN_CONSTANT = 1 << 4,
    FOREIGN_ATTRIBUTE = 1 << 5,
    FOREIGN_EFFECT_NAME = 1 << 6, /* what else a running effect has, such as the time */
    FOREIGN_IMAGE_NAME = 1 << 7,
    FOREIGN_SHADER_NAME = 1 << 8,

    FOREIGN_CALLED = FOREIGN_FUNCTION | FOREIGN_TYPE | FOREIGN_STATEMENT,
    FOREIGN_IN_EFFECTS =
        FOREIGN_CONSTANT | FOREIGN_ATTRIBUTE | FOREIGN_EFFECT_NAME | FOREIGN_SHADER_NAME,
    FOREIGN_IN_IMAGES = FOREIGN_CONSTANT | FOREIGN_IMAGE_NAME
};

struct foreign_word {
    enum foreign_word_kind kind;
    const char *words; /* parted by spaces, and matched whatever their case and underscores */
    const char *spelling;
    const char *remark; /* may be null */
};

/* It ends with a zeroed entry. */
extern const struct foreign_word foreign_words[];

/* Null if there is none. `owner` is what stands before a dot, or else null. */
const struct foreign_word *find_foreign_word(unsigned kinds, const char *owner, const char *name);

/* Whether other engines keep functions or variables under this name, as in `Time.deltaTime`. */
bool is_foreign_namespace(const char *name);

/* The hint's text. */
const char *foreign_advice(struct arena *arena, const struct foreign_word *word);

/* Hints at Mote's spelling, and returns true, unless `word` is null. */
bool hint_foreign_word(struct diagnostics *diagnostics, const struct foreign_word *word);

/* As hint_suggestion, but the wanted name may also be a foreign word of these kinds. */
bool hint_replacement(struct diagnostics *diagnostics, const struct suggestion *suggestion,
                      unsigned kinds);
