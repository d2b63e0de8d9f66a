#include "compiler/particle/observations.h"

#include "compiler/particle/graphs.h"

static bool is_white(const struct ir_function *ir, struct value colour)
{
    for (uint32_t i = 0; i < type_size(colour.type); i++)
        if (!ir_is_constant(ir, colour.parts[i]) || ir_at(ir, colour.parts[i])->immediate.real != 1)
            return false;
    return true;
}

/* For a stock emitter, that is the setting that gives the colour. Without one it is nowhere, as a
 * picture that an emitter takes colours from may be meant only as a shape. */
static struct location place_of_colour(const struct model *model, const struct word *name)
{
    static const char *const settings[] = {"colour_range_start", "colour_range_end"};
    const struct part *part = model->code.frame->self;
    if (!name->where.source->is_prelude || !part || part->kind != PART_EMITTER)
        return user_location(&model->code, name->where);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const struct setting *setting = find_setting(part, settings[i]);
        if (!setting)
            continue;
        const struct item *source = setting->given ? setting->given : setting->declaration;
        if (!source->where.source->is_prelude)
            return source->name.where;
    }
    return (struct location){0};
}

void observe_write(struct model *model, const struct variable *attribute, const struct word *name,
                   struct value value)
{
    struct observations *observed = &model->scope->observed;
    const uint32_t slot = attribute->address;
    if (slot == SLOT_COLOUR && !observed->colouring.source && !is_white(model->code.ir, value))
        observed->colouring = place_of_colour(model, name);
    struct location *first_write = slot == SLOT_SCALE         ? &observed->scaling
                                   : slot == SLOT_ORIENTATION ? &observed->turning
                                   : slot == SLOT_SIZE        ? &observed->sizing
                                   : slot == SLOT_ROTATION    ? &observed->rotating
                                                              : NULL;
    if (first_write && !first_write->source)
        *first_write = user_location(&model->code, name->where);
    if (slot == SLOT_AGE || (slot == SLOT_LIFETIME && model->code.context != &birth_context))
        observed->changes_lives = true;
}

void observe_statement(struct model *model, const struct statement *statement)
{
    struct observations *observed = &model->scope->observed;
    if (statement->kind == STATEMENT_KILL)
        observed->changes_lives = true;
    else if (statement->kind == STATEMENT_DISABLE)
        PUSH(model->arena, observed->disabled, statement->name);
}
