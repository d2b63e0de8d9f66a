/* How a tool, such as the language server, learns what the compiler makes of a script.
 *
 * Each stage tells a source's observer what a name there stands for, as it finds that out. For a
 * name that means nothing, it offers all that could stand in its place. So a tool needs no rules of
 * scope of its own. The libraries give no source an observer.
 */
#pragma once

#include "grammar/syntax.h"

enum symbol_kind {
    SYMBOL_DECLARED, /* by a script, or the prelude, whose declaration tells the rest */
    SYMBOL_FILE,
    /* The rest are built in. */
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_TYPE,
    SYMBOL_SETTING,
    SYMBOL_CHOICE,
    SYMBOL_BLOCK,
    SYMBOL_TRIGGER,
    SYMBOL_KEYWORD
};

/* Its texts last only for the call that it is given to. */
struct symbol {
    enum symbol_kind kind;
    const char *name;
    struct location declared_at; /* the word that declares it, if any */
    const char *detail;          /* a value's type, a file's path, or null */
};

struct observer {
    /* A name may be met many times, and in code that systems share may mean several things. */
    void (*use)(struct observer *observer, const struct word *name, struct symbol symbol);
    void (*offer)(struct observer *observer, struct symbol symbol);
    void (*plain_colour)(struct observer *observer, const struct word *numbers, uint32_t count);
    void (*colour_code)(struct observer *observer, const struct expression *code);
    const char *marker; /* offers are wanted for the word that holds this text; may be null */
    bool mends;         /* a syntax error spoils only its own line, and not its top-level item */
};

static inline struct symbol declared_symbol(const struct word *declaration)
{
    return (struct symbol){SYMBOL_DECLARED, declaration->text, declaration->where, NULL};
}

static inline struct observer *observer_of(struct location where)
{
    return where.source ? where.source->observer : NULL;
}

/* The observer that wants offers for this word, or null. */
static inline struct observer *listener_for(const struct word *name)
{
    struct observer *observer = observer_of(name->where);
    const bool is_marked =
        observer && observer->marker && name->text && strstr(name->text, observer->marker);
    return is_marked ? observer : NULL;
}

static inline void observe_use(const struct word *name, struct symbol symbol)
{
    struct observer *observer = observer_of(name->where);
    if (observer)
        observer->use(observer, name, symbol);
}

static inline void observe_offer(const struct word *name, enum symbol_kind kind, const char *offer)
{
    struct observer *listener = listener_for(name);
    if (listener)
        listener->offer(listener, (struct symbol){kind, .name = offer});
}

/* Three or four words are read as a colour. */
static inline void observe_plain_colour(const struct word *numbers, uint32_t count)
{
    struct observer *observer = observer_of(numbers->where);
    if (observer)
        observer->plain_colour(observer, numbers, count);
}

/* An expression's value is used as a colour. */
static inline void observe_colour_code(const struct expression *code)
{
    struct observer *observer = observer_of(code->where);
    if (observer)
        observer->colour_code(observer, code);
}
