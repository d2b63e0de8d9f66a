/* Only what is constant counts. An emitter whose timing or lifetimes may vary is left out. */
#include "compiler/advice/quota_advice.h"

#include "compiler/advice/demand.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/settings.h"

#include <math.h>

/* The least that a script is sure to ask for decides on the note, and the most gives its hint. */
enum estimate { AT_LEAST, AT_MOST, ESTIMATE_COUNT };

/* What `emit` and `start` ask of one emitter. */
struct orders {
    double largest_batch; /* of one `emit`, over all the emitters that share the layer */
    bool is_started;
    double runs_for[ESTIMATE_COUNT]; /* an attached copy ends with its particle */
};

typedef ARRAY(struct flow) flow_array;

/* ---- Lifetimes ----------------------------------------------------------------------------- */

/* False unless the value is a constant, or one random number that is scaled and shifted. */
static bool find_even_spread(const struct ir_function *ir, ir_value value, struct lifetimes *spread)
{
    enum { RANDOM_STEPS = 1 << 24 };
    double scale = 1, offset = 0;
    const struct ir_instruction *last = ir_at(ir, value);
    while (last->op == IR_ADD || last->op == IR_MULTIPLY) {
        const bool is_right = ir_is_constant(ir, last->operands[1]);
        if (!ir_is_constant(ir, last->operands[is_right]))
            return false;
        const double constant = ir_at(ir, last->operands[is_right])->immediate.real;
        offset += last->op == IR_ADD ? scale * constant : 0;
        scale *= last->op == IR_MULTIPLY ? constant : 1;
        last = ir_at(ir, last->operands[!is_right]);
    }
    const bool is_random =
        last->op == IR_TO_FLOAT && ir_at(ir, last->operands[0])->op == IR_SHIFT_RIGHT;
    const double far = offset + scale * (is_random ? RANDOM_STEPS : last->immediate.real);
    const double near = is_random ? offset : far;
    *spread = (struct lifetimes){fmin(fmin(near, far), LONGEST_TIME),
                                 fmin(fmax(near, far), LONGEST_TIME)};
    return (is_random || last->op == IR_CONSTANT) && near >= 0 && far >= 0;
}

/* False unless the particles of this birth are sure to live out lifetimes that are known. */
static bool find_lifetimes(const struct scope *scope, const struct graph *birth,
                           struct lifetimes *lifetimes)
{
    return birth && !scope->observed.changes_lives && !scope->slots.items[SLOT_AGE].is_writable &&
           !scope->slots.items[SLOT_LIFETIME].is_writable &&
           find_even_spread(birth->ir, birth->outputs[SLOT_LIFETIME], lifetimes);
}

/* Null if the layer has no such birth. */
static const struct graph *birth_of(const struct layer_model *layer, uint32_t kernel)
{
    for (uint32_t i = 0; kernel != ABSENT && i < layer->births.count; i++)
        if (*layer->births.items[i].kernel == kernel)
            return layer->births.items[i].graph;
    return NULL;
}

/* ---- Orders -------------------------------------------------------------------------------- */

/* A statement that names a whole child leaves out that child's emitted emitters. */
static bool is_target(const struct model *model, const struct site_description *site,
                      uint32_t emitter)
{
    return site->emitter_count == 1 || !model->emitters.items[emitter].is_template;
}

static void add_emit(const struct model *model, const struct site_description *site, int32_t count,
                     struct orders *orders)
{
    const uint32_t end = site->first_emitter + site->emitter_count;
    for (uint32_t i = site->first_emitter; i < end; i++) {
        double batch = 0;
        for (uint32_t k = site->first_emitter; k < end; k++)
            if (is_target(model, site, k) &&
                model->emitters.items[k].layer == model->emitters.items[i].layer)
                batch += count;
        orders[i].largest_batch = fmax(orders[i].largest_batch, batch);
    }
}

static void add_start(const struct model *model, const struct site_description *site,
                      uint32_t kernel, struct orders *orders)
{
    const struct layer_model *layer = model->layers.items[site->layer];
    struct lifetimes life = {LONGEST_TIME, LONGEST_TIME};
    /* Only at birth is it known how long the particle has left. */
    if (site->is_attached && !find_lifetimes(layer->scope, birth_of(layer, kernel), &life))
        life = (struct lifetimes){0};
    for (uint32_t i = site->first_emitter; i < site->first_emitter + site->emitter_count; i++) {
        orders[i].is_started |= is_target(model, site, i);
        orders[i].runs_for[AT_LEAST] = fmax(orders[i].runs_for[AT_LEAST], life.shortest);
        orders[i].runs_for[AT_MOST] = fmax(orders[i].runs_for[AT_MOST], life.longest);
    }
}

/* Reads finished kernels, which hold no statement that can never run. */
static void add_orders(const struct model *model, uint32_t kernel, struct orders *orders)
{
    const struct ir_function *ir = model->kernels.items[kernel];
    ir_value first_value = 0;
    for (ir_value i = 1; i < ir->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(ir, i);
        if (instruction->op == IR_RECORD_VALUE && instruction->immediate.bits == 0)
            first_value = instruction->operands[0];
        if (instruction->op != IR_RECORD)
            continue;
        const struct site_description *site = &model->sites.items[instruction->immediate.bits];
        if (site->kind == SITE_START)
            add_start(model, site, kernel, orders);
        else if (site->kind == SITE_EMIT && ir_is_constant(ir, first_value))
            add_emit(model, site, ir_at(ir, first_value)->immediate.integer, orders);
    }
}

/* ---- Timers -------------------------------------------------------------------------------- */

static bool is_ever_disabled(const struct model *model, const char *name)
{
    for (uint32_t i = 0; name && i < model->scopes.count; i++) {
        const word_array *disabled = &model->scopes.items[i]->observed.disabled;
        for (uint32_t k = 0; k < disabled->count; k++)
            if (word_is(&disabled->items[k], name))
                return true;
    }
    return false;
}

static bool starts_off(const struct model *model, const struct variable *switch_variable)
{
    return model->state.items[switch_variable->address].bits != SWITCH_ON;
}

static bool may_be_off(const struct model *model, const struct part *part)
{
    const struct part_state *state = state_of(model, part);
    return is_ever_disabled(model, part->name) || state->is_conditional ||
           starts_off(model, state->enabled);
}

static bool may_child_be_off(const struct model *model)
{
    for (const struct scope *scope = model->scope; scope->parent; scope = scope->parent) {
        const struct child_switch *child = &scope->child_switch;
        if (is_ever_disabled(model, child->variable->name + child->variable->short_name) ||
            child->is_conditional || starts_off(model, child->variable))
            return true;
    }
    return false;
}

/* NaN unless the setting is a constant. */
static double constant_setting(struct model *model, const struct part *part, const char *name)
{
    const struct value value = setting_as(model, part, name, TYPE_FLOAT);
    return is_constant_value(model->code.ir, value)
               ? ir_at(model->code.ir, value.parts[0])->immediate.real
               : NAN;
}

/* Times on and off are whole ticks, and a tie may go either way. */
static double in_whole_ticks(const struct model *model, double seconds, bool rounds_tie_up)
{
    const double ticks = ceil(seconds / model->tick + (rounds_tie_up ? 0.01 : -0.01));
    return fmin(fmax(ticks, 1) * model->tick, LONGEST_TIME);
}

static bool find_timing(struct model *model, const struct part *part, enum estimate estimate,
                        struct flow *flow)
{
    const double on[] = {constant_setting(model, part, "duration_min"),
                         constant_setting(model, part, "duration_max")};
    const double off[] = {constant_setting(model, part, "repeat_delay_min"),
                          constant_setting(model, part, "repeat_delay_max")};
    const double delay = constant_setting(model, part, "delay");
    const double rate = constant_setting(model, part, "emission_rate");
    if (!isfinite(on[0] + on[1] + off[0] + off[1] + rate) || !(delay < LONGEST_TIME) || rate <= 0)
        return false;
    const bool is_most = estimate == AT_MOST;
    flow->is_burst = on[1] < 0;
    flow->rate = flow->is_burst ? floor(rate) : rate;
    /* An emitted emitter that repeats may begin with its time off. */
    flow->start = fmax(delay, 0) + (part->is_template && !is_most ? fmax(off[0], off[1]) : 0);
    /* Random times are sure to reach their means only if they are drawn again and again. */
    const bool repeats = on[1] != 0 && off[1] != 0;
    const double sure_run = repeats ? (on[0] + on[1]) / 2 : fmin(on[0], on[1]);
    const double run = is_most ? fmax(on[0], on[1]) : sure_run;
    const double rest = is_most ? fmin(off[0], off[1]) : (off[0] + off[1]) / 2;
    flow->on = on[1] == 0 ? LONGEST_TIME : in_whole_ticks(model, run, is_most);
    flow->period = repeats ? flow->on + in_whole_ticks(model, rest, !is_most) : 0;
    return true;
}

/* An author who leaves the rate at its default has not asked for any number of particles. */
static bool has_chosen_rate(const struct part *part)
{
    const struct setting *rate = find_setting(part, "emission_rate");
    return rate->given || !rate->declaration->where.source->is_prelude;
}

static void add_flow(struct model *model, const struct part *part, enum estimate estimate,
                     uint32_t kernel, double end, flow_array *flows)
{
    struct flow flow = {.end = end};
    if (!find_lifetimes(model->scope, birth_of(model->layer, kernel), &flow.lifetimes) ||
        may_be_off(model, part) || (estimate == AT_LEAST && !has_chosen_rate(part)) ||
        !find_timing(model, part, estimate, &flow))
        return;
    /* A particle keeps its place to the end of the step in which it dies. */
    if (estimate == AT_MOST)
        flow.lifetimes.shortest = flow.lifetimes.longest += 2 * model->tick;
    PUSH(model->arena, *flows, flow);
}

/* ---- The note ------------------------------------------------------------------------------ */

struct demand {
    double particles;
    bool is_ordered; /* so that any number of such demands may overlap */
    bool is_endless;
    uint32_t streams; /* each may have one particle more than its mean */
};

static void raise_demand(struct demand *demand, flow_array flows)
{
    demand->particles = fmax(demand->particles, peak_demand(flows.items, flows.count));
    for (size_t i = 0; i < flows.count; i++) {
        const struct flow *flow = &flows.items[i];
        demand->streams += !flow->is_burst;
        demand->is_endless |= fmin(flow->lifetimes.longest, flow->end) >= LONGEST_TIME &&
                              (flow->period > 0 || flow->on >= LONGEST_TIME);
    }
}

/* Orders come at times that are not known, so each counts by itself. */
static struct demand demand_on_layer(struct model *model, const struct orders *all_orders,
                                     enum estimate estimate)
{
    const struct system *system = model->scope->system;
    struct demand demand = {0};
    flow_array timed = {0}, started = {0};
    for (uint32_t i = 0; i < system->parts.count; i++) {
        const struct part *part = system->parts.items[i];
        const uint32_t index = state_of(model, part)->emitter;
        if (index == ABSENT || model->emitters.items[index].layer != model->layer->index)
            continue;
        const struct emitter_description *emitter = &model->emitters.items[index];
        const struct orders *orders = &all_orders[index];
        flow_array carried = {0};
        add_flow(model, part, estimate, emitter->spawn, INFINITY, &timed);
        if (orders->is_started)
            add_flow(model, part, estimate, emitter->spawn_ordered, orders->runs_for[estimate],
                     part->is_template ? &carried : &started);
        raise_demand(&demand, carried);
        demand.particles = fmax(demand.particles, orders->largest_batch);
        demand.is_ordered |= orders->is_started || orders->largest_batch > 0;
    }
    raise_demand(&demand, timed);
    raise_demand(&demand, started);
    return demand;
}

static double round_up_to_two_digits(double number)
{
    double unit = 1;
    while (number > 100 * unit)
        unit *= 10;
    return ceil(number / unit) * unit;
}

/* The kinds of emitted emitter share one quota evenly. */
static uint32_t sharers_of_quota(const struct model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->layers.count; i++)
        count += model->layers.items[i]->scope == model->scope && model->layers.items[i]->carried;
    return model->layer->carried ? count : 1;
}

static void report_starving(struct model *model, struct diagnostics *diagnostics,
                            struct demand most)
{
    const struct system *system = model->scope->system;
    const bool is_for_emitters = model->layer->carried != NULL;
    const char *setting = is_for_emitters ? "emit_emitter_quota" : "quota";
    const double enough = ceil(most.particles + most.streams) * sharers_of_quota(model);
    report(diagnostics, system->where, NOTE_STARVED_RATE, system->name,
           is_for_emitters ? "emitters" : "particles", setting,
           is_for_emitters ? system->emitter_quota : system->quota);
    if (most.is_endless || !(enough < MAX_QUOTA * 0.9)) {
        hint(diagnostics, "write '%s N', for the most that may be alive at once", setting);
        return;
    }
    const char *line =
        arena_format(model->arena, "%s %.0f", setting, round_up_to_two_digits(enough));
    hint(diagnostics, "write '%s'%s", line,
         most.is_ordered ? ", or more if several runs overlap" : "");
    fix_with_first_line(diagnostics, system->where, line);
}

void advise_on_quotas(struct model *model, const struct description *description)
{
    struct diagnostics *diagnostics = model->code.diagnostics;
    struct orders *orders = NEW_ARRAY(model->arena, struct orders, model->emitters.count);
    for (uint32_t i = 0; i < model->kernels.count; i++)
        add_orders(model, i, orders);
    /* Lowering the settings again must not take the system past a limit. */
    model->code.diagnostics = &(struct diagnostics){.arena = model->arena};
    for (uint32_t i = 0; i < model->layers.count; i++) {
        enter_layer(model, model->layers.items[i]);
        const struct system *system = model->scope->system;
        if ((model->layer->carried ? system->has_emitter_quota : system->has_quota) ||
            may_child_be_off(model))
            continue;
        begin_graph(model, &system_context, "");
        /* A mean can be a fraction above the quota with hardly a birth lost. */
        if (demand_on_layer(model, orders, AT_LEAST).particles > description->layers[i].quota + 0.9)
            report_starving(model, diagnostics, demand_on_layer(model, orders, AT_MOST));
    }
    model->code.diagnostics = diagnostics;
}
