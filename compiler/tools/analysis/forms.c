#include "compiler/tools/analysis/forms.h"

#include "base/characters.h"
#include "compiler/language/builtins.h"
#include "compiler/language/calls.h"
#include "compiler/tools/analysis/manual.h"

enum { MAX_STOCK_PARAMETERS = 8 };

static void add_forms_of_manual(struct arena *arena, const char *name, name_array *forms)
{
    const struct manual_entry *entry = manual_find(MANUAL_FUNCTIONS, name);
    const char *tag = entry ? without_backticks(arena, entry->tag) : "";
    const char *opening = arena_format(arena, "%s(", name);
    for (const char *form = tag; (form = strstr(form, opening)); form++) {
        const char *end = strchr(form, ')');
        const char *text = end ? arena_text(arena, form, (size_t)(end + 1 - form)) : NULL;
        if (text && (form == tag || !is_name_character(form[-1])))
            PUSH(arena, *forms, text);
    }
}

name_array function_forms(struct arena *arena, struct workspace *workspace,
                          const struct item *function, const char *name)
{
    name_array forms = {0};
    if (function) {
        const char *first = signature_of(arena, name, function);
        PUSH(arena, forms, first);
    }
    for (uint32_t i = 0;
         function && function->where.source->is_prelude && i <= MAX_STOCK_PARAMETERS; i++) {
        const struct item *other = find_other_form(workspace, arena, name, i);
        const char *form = other ? signature_of(arena, name, other) : NULL;
        if (form)
            PUSH(arena, forms, form);
    }
    if (!function)
        add_forms_of_manual(arena, name, &forms);
    const struct builtin_function *builtin = forms.count ? NULL : find_builtin_function(name);
    const char *form = builtin ? arena_format(arena, "%s(%s)", name, builtin->arguments) : NULL;
    if (form)
        PUSH(arena, forms, form);
    return forms;
}
