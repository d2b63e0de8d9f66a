#include "compiler/particle/play.h"

#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/playlist.h"

#include <math.h>

struct play_values {
    ARRAY(ir_value) values;
    ARRAY(uint32_t) params;
};

static void add_value(struct model *model, struct play_values *play, struct value value)
{
    for (uint32_t i = 0; i < type_size(value.type); i++)
        PUSH(model->arena, play->values, to_stored(model->code.ir, value.type, value.parts[i]));
}

/* ---- Where --------------------------------------------------------------------------------- */

static struct value clause_or(struct model *model, const struct expression *clause,
                              struct value otherwise)
{
    return clause ? lower_as(&model->code, clause, TYPE_VEC3) : otherwise;
}

static void add_placement(struct model *model, struct play_values *play,
                          const struct statement *statement)
{
    struct ir_function *ir = model->code.ir;
    const struct value source = default_place(model);
    PUSH(model->arena, play->values,
         has_particle(model) ? get_slot(model, SLOT_ID) : ir_int(ir, 0));
    PUSH(model->arena, play->values, model->elapsed ? model->elapsed : ir_float(ir, INFINITY));
    add_value(model, play, source);
    add_value(model, play, clause_or(model, statement->at, source));
    add_value(model, play, clause_or(model, statement->towards, zero_value(ir, TYPE_VEC3)));
}

/* ---- Params -------------------------------------------------------------------------------- */

/* The next param of that name from `first` on, since children may repeat one; or ABSENT. */
static uint32_t find_param(const struct description *played, const struct word *name,
                           uint32_t first)
{
    for (uint32_t i = first; i < played->member_count; i++)
        if (played->variables[i].member.kind == MOTE_MEMBER_PARAM &&
            word_is(name, played->variables[i].member.name))
            return i;
    return ABSENT;
}

static void observe_param(const struct played_system *system, const struct word *name)
{
    for (uint32_t i = 0; i < system->variables.count; i++) {
        const struct variable *variable = system->variables.items[i];
        if (variable->member.kind == MOTE_MEMBER_PARAM && word_is(name, variable->name))
            observe_variable(name, variable);
    }
}

static void report_unknown_param(struct model *model, const struct played_system *system,
                                 const struct word *name)
{
    const struct description *played = system->description;
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (uint32_t i = 0; i < system->variables.count; i++) {
        const struct variable *variable = system->variables.items[i];
        if (variable->member.kind == MOTE_MEMBER_PARAM)
            suggestion_offer_symbol(&suggestion, variable_symbol(variable, variable->name));
    }
    REPORT(&model->code, name->where, ERROR_UNKNOWN_NAME,
           arena_format(model->arena, "param of %s named", played->name), name->text);
    if (!hint_suggestion(model->code.diagnostics, &suggestion))
        hint(model->code.diagnostics, "declare it there, with 'param %s = ...'", name->text);
}

static bool can_be_given(struct model *model, const struct played_system *system,
                         const struct statement *statement, uint32_t index)
{
    const struct description *played = system->description;
    const struct word *name = &statement->params.items[index];
    const uint32_t param = find_param(played, name, 0);
    if (param == ABSENT) {
        report_unknown_param(model, system, name);
        return false;
    }
    observe_param(system, name);
    const mote_member *member = &played->variables[param].member;
    if (member->capacity || member->type > MOTE_TYPE_VEC4) {
        REPORT(&model->code, name->where, ERROR_OUT_OF_PLACE, "a list, an image or a mesh",
               "with 'play'");
        hint(model->code.diagnostics,
             "play a system that inherits from %s, and gives the param another value there",
             played->name);
        return false;
    }
    for (uint32_t i = 0; i < index; i++) {
        if (!word_is(&statement->params.items[i], name->text))
            continue;
        REPORT(&model->code, name->where, ERROR_MALFORMED, "this param is given twice");
        hint(model->code.diagnostics, "remove one of the two");
        return false;
    }
    return true;
}

static void add_param_values(struct model *model, struct play_values *play,
                             const struct description *played, const struct word *name,
                             const struct expression *argument)
{
    uint32_t param = find_param(played, name, 0);
    const struct value value =
        lower_as(&model->code, argument, (enum type)played->variables[param].member.type);
    for (; param != ABSENT; param = find_param(played, name, param + 1)) {
        PUSH(model->arena, play->params, param);
        add_value(model, play, value);
    }
}

/* ---- The statement ------------------------------------------------------------------------- */

/* A child that states none has that of the system around it. */
static uint32_t play_quota_of(const struct scope *scope)
{
    while (scope->parent && !scope->system->has_play_quota)
        scope = scope->parent;
    return scope->system->play_quota;
}

const ir_value *lower_play(struct model *model, const struct statement *statement,
                           struct site_description *site)
{
    const struct played_system *system = find_played(model, &statement->name);
    struct play_values play = {0};
    add_placement(model, &play, statement);
    for (uint32_t i = 0; system && i < statement->params.count; i++)
        if (can_be_given(model, system, statement, i))
            add_param_values(model, &play, system->description, &statement->params.items[i],
                             statement->arguments.items[i]);
    if (play.values.count > PLAY_PARAMS + MAX_ARGUMENTS)
        report_limit(&model->code, statement->where, "too many numbers are given to params",
                     MAX_ARGUMENTS, "give a few that the rest can be worked out from");
    if (!system || has_failed(model))
        return NULL;
    struct play_description *description = NEW(model->lasting, struct play_description);
    *description =
        (struct play_description){.params = arena_copy(model->lasting, play.params.items,
                                                       play.params.count, sizeof(uint32_t)),
                                  .param_count = play.params.count,
                                  .system = system->index,
                                  .quota = play_quota_of(model->scope)};
    *site = (struct site_description){.kind = SITE_PLAY,
                                      .play = description,
                                      .value_count = play.values.count,
                                      .has_parent = has_particle(model),
                                      .is_attached = statement->is_attached};
    return play.values.items;
}
