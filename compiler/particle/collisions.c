#include "compiler/particle/collisions.h"

#include "base/hash.h"
#include "compiler/language/calls.h"
#include "compiler/language/frames.h"
#include "compiler/particle/change.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"

/* ---- Which handlers may collide ------------------------------------------------------------ */

struct collider_search {
    struct workspace *workspace;
    struct arena *arena;
    statement_array statements; /* still to be looked at */
    expression_array expressions;
    item_array functions; /* already met */
};

static void add_block(struct collider_search *search, const statement_array *block)
{
    for (uint32_t i = 0; i < block->count; i++)
        PUSH(search->arena, search->statements, block->items[i]);
}

static void add_expressions(struct collider_search *search,
                            const struct expression *const *expressions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (expressions[i])
            PUSH(search->arena, search->expressions, expressions[i]);
}

static void add_function(struct collider_search *search, const struct word *name)
{
    const struct item *function = workspace_find(search->workspace, DEFINITION_FUNCTION, name);
    for (uint32_t i = 0; function && i < search->functions.count; i++)
        if (search->functions.items[i] == function)
            return;
    if (!function)
        return;
    PUSH(search->arena, search->functions, function);
    add_block(search, &function->code);
}

static bool may_collide(struct collider_search *search, const struct item *handler)
{
    search->statements.count = search->expressions.count = search->functions.count = 0;
    add_block(search, &handler->code);
    add_expressions(search, &handler->value, 1);
    while (search->statements.count || search->expressions.count) {
        if (search->statements.count) {
            const struct statement *next = search->statements.items[--search->statements.count];
            add_expressions(search, &next->value, 1);
            add_expressions(search, next->arguments.items, next->arguments.count);
            add_block(search, &next->body);
            add_block(search, &next->otherwise);
            continue;
        }
        const struct expression *next = search->expressions.items[--search->expressions.count];
        add_expressions(search, next->operands.items, next->operands.count);
        if (next->kind != EXPRESSION_CALL)
            continue;
        if (word_is(&next->name, "_collide") || word_is(&next->name, "_collide_concave") ||
            word_is(&next->name, "_collide_searching"))
            return true;
        add_function(search, &next->name);
    }
    return false;
}

/* ---- Running handlers ---------------------------------------------------------------------- */

struct rehearsal {
    struct prober prober;
    handler_list handlers;
    uint32_t first, end; /* from the first handler that may collide to the last */
    handler_runner *run;
};

static void rehearse(struct model *model, const struct rehearsal *rehearsal,
                     enum flight_phase phase)
{
    enum { INSTRUCTIONS_PER_NODE = 5 };
    struct lowering *code = &model->code;
    const uint32_t cell_count = code->cells.values.count;
    const ir_value *cells = copy_cells(code);
    const struct trial trial = begin_trial(code);
    const struct value unforced = model->flight.unforced_velocity;
    const uint32_t work = code->work, first = code->ir->code.count;
    model->flight.phase = phase;
    for (uint32_t i = rehearsal->first; i < rehearsal->end; i++)
        rehearsal->run(model, rehearsal->handlers.items[i]);
    model->flight.unforced_velocity = unforced;
    forget_trial(code, trial);
    /* The handlers are charged when they run in earnest. This charge only bounds memory. */
    code->work = work + (code->ir->code.count - first) / INSTRUCTIONS_PER_NODE;
    for (uint32_t i = 0; i < cell_count; i++)
        if (!is_flight_cell(model, i))
            set_cell(code, i, cells[i]);
    code->cells.values.count = cell_count;
}

static void probe_all(struct model *model, const struct prober *prober)
{
    rehearse(model, (const struct rehearsal *)prober, FLIGHT_PROBING);
}

static void fly_ahead(struct model *model, const struct rehearsal *rehearsal)
{
    model->flight.only_site = 0;
    model->flight.has_several_sites = false;
    rehearse(model, rehearsal, FLIGHT_DEPARTING);
    if (model->flight.has_several_sites)
        fly(model, &rehearsal->prober, true);
    model->flight.phase = model->flight.has_several_sites ? FLIGHT_FLOWN : FLIGHT_ALONE;
}

const struct rehearsal *find_colliders(const struct model *model, const handler_list *handlers,
                                       handler_runner *run)
{
    struct collider_search search = {.workspace = model->code.compilation->workspace,
                                     .arena = model->arena};
    uint32_t first = 0;
    uint32_t end = handlers->count;
    while (first < end && !may_collide(&search, handlers->items[first]->item))
        first++;
    while (first < end && !may_collide(&search, handlers->items[end - 1]->item))
        end--;
    struct rehearsal *rehearsal = NEW(model->arena, struct rehearsal);
    *rehearsal = (struct rehearsal){{probe_all}, *handlers, first, end, run};
    return rehearsal;
}

void run_with_collisions(struct model *model, const struct rehearsal *rehearsal)
{
    for (uint32_t i = 0; i < rehearsal->handlers.count; i++) {
        if (i == rehearsal->first)
            fly_ahead(model, rehearsal);
        rehearsal->run(model, rehearsal->handlers.items[i]);
    }
    model->flight.phase = FLIGHT_ALONE;
}

/* ---- Moments within the step --------------------------------------------------------------- */

bool update_may_collide(const struct model *model)
{
    return model->flight.of_update->first < model->flight.of_update->end;
}

ir_value fly_until(struct model *model, ir_value elapsed)
{
    if (!update_may_collide(model))
        return elapsed;
    /* Probes take their colliders as the step leaves them, and no force has acted yet. */
    const ir_value age = get_slot(model, SLOT_AGE);
    set_slot(model, SLOT_AGE, model->graph->new_age);
    model->flight.unforced_velocity = read_cells(&model->code, TYPE_VEC3, SLOT_VELOCITY);
    elapsed = fly_part(model, &model->flight.of_update->prober, elapsed);
    model->flight.unforced_velocity = no_value;
    model->flight.phase = FLIGHT_ALONE;
    set_slot(model, SLOT_AGE, age);
    return elapsed;
}

/* ---- One collider -------------------------------------------------------------------------- */

/* Tells this call from the step's others, and is the same each time that the handlers are run. */
static uint32_t site_of_call(const struct model *model)
{
    uint64_t site = model->run ? model->run->site : 0;
    for (const struct frame *frame = model->code.frame; frame; frame = frame->caller)
        site = hash_number(site, frame->called_at);
    return (uint32_t)site | 1;
}

static ir_value site_and_turn(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const ir_value site = ir_int(ir, site_of_call(model));
    return model->code.draws.turn ? ir_add(ir, site, model->code.draws.turn) : site;
}

static void count_site(struct model *model)
{
    const struct enclosing_loops *loops = &model->code.loops;
    const uint32_t site = site_of_call(model);
    model->flight.has_several_sites |= loops->turns > 1 || loops->open_ended ||
                                       (model->flight.only_site && model->flight.only_site != site);
    model->flight.only_site = site;
}

enum solid_kind {
    SOLID_CONVEX,
    SOLID_CONCAVE, /* a particle can hit it twice in one step */
    SOLID_SEARCHED /* likewise, and its probe walks a tree */
};

/* A call of _collide: the name of a probe, and then its arguments. */
struct collider {
    struct prober prober;
    const struct call *call;
    enum solid_kind kind;
};

static void probe_one(struct model *model, const struct prober *prober)
{
    const struct collider *collider = (const struct collider *)prober;
    const struct call *call = collider->call;
    const char *probe = call->arguments[0].word.text;
    begin_probe(model, site_and_turn(model));
    if (collider->kind == SOLID_SEARCHED)
        call_search(model, probe, call->arguments + 1, call->count - 1);
    else
        call_flight(model, probe, call->arguments + 1, call->count - 1);
}

static struct value collide(struct model *model, const struct call *call, enum solid_kind kind)
{
    const struct collider collider = {{probe_one}, call, kind};
    const enum flight_phase phase = model->flight.phase;
    if (!require_context(&model->code, call->where, "position", has_particle(model)) ||
        !require_context(&model->code, call->where, model->code.frame->definition->name.text,
                         !model->code.context->is_shader))
        return no_value;
    if (ir_is_abandoned(model->code.ir))
        return scalar_value(TYPE_BOOL, ir_bool(model->code.ir, false));
    if (phase == FLIGHT_ALONE || phase == FLIGHT_DEPARTING)
        call_stock(&model->code, "_note_departure", NULL, 0);
    if (phase == FLIGHT_DEPARTING)
        count_site(model);
    if (phase == FLIGHT_PROBING)
        probe_one(model, &collider.prober);
    if (is_rehearsing(model))
        return scalar_value(TYPE_BOOL, ir_bool(model->code.ir, false));
    if (phase == FLIGHT_ALONE)
        fly(model, &collider.prober, kind != SOLID_CONVEX);
    const ir_value is_hit = land(model);
    const ir_value site = site_and_turn(model);
    return scalar_value(TYPE_BOOL, phase == FLIGHT_ALONE
                                       ? ir_or(model->code.ir, is_hit, was_hit_earlier(model, site))
                                       : was_hit(model, site));
}

static struct value lower_collide(struct lowering *lowering, const struct call *call)
{
    return collide(model_of(lowering), call, SOLID_CONVEX);
}

static struct value lower_collide_concave(struct lowering *lowering, const struct call *call)
{
    return collide(model_of(lowering), call, SOLID_CONCAVE);
}

static struct value lower_collide_searching(struct lowering *lowering, const struct call *call)
{
    return collide(model_of(lowering), call, SOLID_SEARCHED);
}

/* Calls the function of that name if the collider is alone, and otherwise gives false. */
static struct value lower_if_alone(struct lowering *lowering, const struct call *call)
{
    struct model *model = model_of(lowering);
    return model->flight.phase == FLIGHT_ALONE && !ir_is_abandoned(lowering->ir)
               ? call_flight(model, call->arguments[0].word.text, NULL, 0)
               : scalar_value(TYPE_BOOL, ir_bool(lowering->ir, false));
}

static struct value lower_change(struct lowering *lowering, const struct call *call)
{
    return change_in_step(model_of(lowering), call->arguments[0]);
}

static struct value lower_at_hosts_pace(struct lowering *lowering, const struct call *call)
{
    return at_hosts_pace(model_of(lowering), call->arguments[0]);
}

const struct builtin_function *find_collision_function(const char *name)
{
    static const struct builtin_function functions[] = {
        {"_collide", 1, 6, "probe, ...", lower_collide},
        {"_collide_concave", 1, 6, "probe, ...", lower_collide_concave},
        {"_collide_searching", 1, 6, "probe, ...", lower_collide_searching},
        {"_if_alone", 1, 1, "function", lower_if_alone},
        {"_change", 1, 1, "x", lower_change},
        {"_at_hosts_pace", 1, 1, "x", lower_at_hosts_pace},
    };
    return find_function_among(functions, COUNT_OF(functions), name);
}
