#include "compiler/language/names.h"

#include "compiler/language/calls.h"
#include "compiler/language/cells.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/language/sampling.h"
#include "compiler/language/surfaces.h"
#include "grammar/foreign_words.h"

#include <math.h>

static const struct named_literal {
    const char *name;
    enum type type;
    scalar value;
} literals[] = {
    {"true", TYPE_BOOL, {1}},
    {"false", TYPE_BOOL, {0}},
    {"infinity", TYPE_FLOAT, {.real = INFINITY}},
};

bool is_qualifier(const struct word *name)
{
    return word_is(name, "self") || word_is(name, "parent");
}

struct meaning find_meaning(struct lowering *lowering, const struct word *name)
{
    const struct environment *environment = lowering->environment;
    struct workspace *workspace = lowering->compilation->workspace;
    for (const struct local *local = lowering->frame->locals; local; local = local->outer)
        if (word_is(name, local->name))
            return (struct meaning){.local = local};
    const struct variable *variable = environment->find ? environment->find(lowering, name) : NULL;
    if (variable)
        return (struct meaning){.variable = variable};
    const struct item *constant = workspace_find(workspace, DEFINITION_CONST, name);
    if (constant || is_qualifier(name))
        return (struct meaning){.definition = constant};
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        if (word_is(name, literals[i].name))
            return (struct meaning){.literal = &literals[i]};
    const struct item *image = workspace_find(workspace, DEFINITION_IMAGE, name);
    return (struct meaning){.definition =
                                image ? image : workspace_find(workspace, DEFINITION_MESH, name)};
}

static bool is_known(struct meaning meaning)
{
    return meaning.local || meaning.variable || meaning.definition || meaning.literal;
}

struct meaning require_meaning(struct lowering *lowering, const struct word *name)
{
    const struct meaning meaning = find_meaning(lowering, name);
    if (!is_known(meaning))
        lowering->environment->report_unknown(lowering, name);
    else if (meaning.local && observer_of(name->where))
        observe_use(name, local_symbol(meaning.local));
    return meaning;
}

struct suggestion suggest_local(const struct lowering *lowering, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_VARIABLE);
    for (const struct local *local = lowering->frame->locals; local; local = local->outer)
        suggestion_offer_symbol(&suggestion, local_symbol(local));
    return suggestion;
}

/* A name that is still being typed may turn out to be a call, an image or a mesh. */
static void offer_other_operands(struct lowering *lowering, const struct word *name)
{
    struct workspace *workspace = lowering->compilation->workspace;
    struct suggestion suggestion = suggest_functions(lowering, name);
    workspace_suggest(workspace, DEFINITION_IMAGE, name->where, &suggestion);
    workspace_suggest(workspace, DEFINITION_MESH, name->where, &suggestion);
    if (lowering->frame->self)
        observe_offer(name, SYMBOL_KEYWORD, "self");
}

void hint_at_name(struct lowering *lowering, const struct word *name, struct suggestion suggestion,
                  const char *advice)
{
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        suggestion_offer(&suggestion, literals[i].name);
    workspace_suggest(lowering->compilation->workspace, DEFINITION_CONST, name->where, &suggestion);
    if (!hint_replacement(lowering->diagnostics, &suggestion, lowering->environment->foreign_names))
        hint(lowering->diagnostics, "%s", advice);
    if (suggestion.listener)
        offer_other_operands(lowering, name);
}

void hint_at_namespace(struct lowering *lowering, const struct expression *member)
{
    const struct expression *owner = member->operands.items[0];
    if (owner->kind != EXPRESSION_NAME || lowering->has_given_up ||
        !lowering->diagnostics->was_listed)
        return;
    const struct meaning meaning = find_meaning(lowering, &owner->name);
    if (is_known(meaning) || !is_foreign_namespace(owner->name.text))
        return;
    hint_foreign_word(lowering->diagnostics,
                      find_foreign_word(lowering->environment->foreign_names, owner->name.text,
                                        member->name.text));
}

static struct value read_constant(struct lowering *lowering, const struct item *constant,
                                  const struct word *name)
{
    if (!can_expand(lowering, constant, name))
        return no_value;
    const struct context *context = lowering->context;
    struct frame frame = {.definition = constant};
    lowering->context = &constant_context;
    push_frame(lowering, &frame);
    const struct value value = constant->type.text ? lower_as(lowering, constant->value,
                                                              named_type(lowering, &constant->type))
                                                   : lower_expression(lowering, constant->value);
    pop_frame(lowering);
    lowering->context = context;
    observe_use(&constant->name, (struct symbol){SYMBOL_DECLARED, constant->name.text,
                                                 constant->name.where, type_spelling(value.type)});
    return value;
}

struct value value_of_meaning(struct lowering *lowering, struct meaning meaning,
                              const struct word *name)
{
    if (meaning.local) {
        struct value value = meaning.local->value;
        for (uint32_t i = 0; meaning.local->cell != NO_CELL && i < type_size(value.type); i++)
            value.parts[i] = get_cell(lowering, meaning.local->cell + i);
        return value;
    }
    if (meaning.variable)
        return lowering->environment->read(lowering, meaning.variable, name, false);
    if (meaning.literal) {
        const enum type type = meaning.literal->type;
        return scalar_value(type,
                            ir_constant(lowering->ir, part_type(type), meaning.literal->value));
    }
    if (!meaning.definition)
        return no_value;
    if (meaning.definition->kind == ITEM_CONST)
        return read_constant(lowering, meaning.definition, name);
    if (word_is(&meaning.definition->name, "mesh"))
        return named_mesh(lowering, name);
    return (struct value){.type = TYPE_IMAGE, .image = add_image(lowering, name)};
}
