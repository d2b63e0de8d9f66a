#include "compiler/particle/flight.h"

#include "compiler/language/calls.h"
#include "compiler/language/operators.h"

enum { MAX_LEGS = 32, REMEMBERED_HITS = 8, CELLS_EACH = 3 };

/* name, type */
#define FLIGHT_VARIABLES(X)                                                              \
    /* Where the flight departs, and what the step's forces added to the velocity. */    \
    X(start, VEC3)                                                                       \
    X(start_velocity, VEC3)                                                              \
    X(pull, VEC3)                                                                        \
    /* Of a stop for a timed handler: the seconds before and after it, and its place. */ \
    X(flown, FLOAT)                                                                      \
    X(spare, FLOAT)                                                                      \
    X(stop, VEC3)                                                                        \
    X(start_at_stop, VEC3)                                                               \
    /* The leg, the seconds left at its start, and the number of legs before it. */      \
    X(from, VEC3)                                                                        \
    X(end, VEC3)                                                                         \
    X(velocity, VEC3)                                                                    \
    X(left, FLOAT)                                                                       \
    X(legs, INT)                                                                         \
    /* The turns that the flight's searches may still take. */                           \
    X(fuel, INT)                                                                         \
    /* The collider that is being probed. */                                             \
    X(probe_site, INT)                                                                   \
    /* The earliest contact so far: its share of the leg, and the surface there. */      \
    X(share, FLOAT)                                                                      \
    X(contact_site, INT)                                                                 \
    X(response, FLOAT)                                                                   \
    X(point, VEC3)                                                                       \
    X(out, VEC3)                                                                         \
    X(skin, FLOAT)                                                                       \
    X(drift, VEC3)                                                                       \
    X(throw, VEC3)                                                                       \
    X(bounce, FLOAT)                                                                     \
    X(friction, FLOAT)                                                                   \
    /* Of earlier contacts. The held directions are at right angles, or zero. */         \
    X(has_met_zone, BOOL)                                                                \
    X(is_resting, BOOL)                                                                  \
    X(first_held, VEC3)                                                                  \
    X(second_held, VEC3)                                                                 \
    X(last_drift, VEC3)                                                                  \
    X(slower_drift, VEC3)

enum flight_variable {
#define X(name, type) FLIGHT_##name,
    FLIGHT_VARIABLES(X)
#undef X
        FLIGHT_VARIABLE_COUNT
};

/* After the variables' cells come these. */
enum {
    CELL_MUST_LAND = FLIGHT_VARIABLE_COUNT * CELLS_EACH,
    CELL_HITS,
    CELL_COUNT = CELL_HITS + REMEMBERED_HITS
};

static const struct variable variables[] = {
#define X(name_, type_) {.name = "_" #name_, .type = TYPE_##type_, .origin = FROM_FLIGHT},
    FLIGHT_VARIABLES(X)
#undef X
        {.name = "_forced", .type = TYPE_VEC3, .origin = FROM_FORCES},
    {.name = "_is_alone", .type = TYPE_BOOL, .origin = FROM_PHASE},
};

/* ---- Variables ----------------------------------------------------------------------------- */

const struct variable *find_flight_variable(const struct word *name)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (word_is(name, variables[i].name))
            return &variables[i];
    return NULL;
}

static uint32_t cell_of(const struct model *model, enum flight_variable variable)
{
    return model->flight.first_cell + variable * CELLS_EACH;
}

static ir_value get_scalar(const struct model *model, enum flight_variable variable)
{
    return read_cells(&model->code, variables[variable].type, cell_of(model, variable)).parts[0];
}

struct value read_flight_variable(const struct model *model, const struct variable *variable)
{
    struct ir_function *ir = model->code.ir;
    if (variable->origin == FROM_FLIGHT)
        return read_cells(&model->code, variable->type, cell_of(model, variable - variables));
    if (variable->origin == FROM_PHASE)
        return scalar_value(TYPE_BOOL, ir_bool(ir, model->flight.phase == FLIGHT_ALONE));
    struct value forced = zero_value(ir, TYPE_VEC3);
    const struct value *unforced = &model->flight.unforced_velocity;
    for (uint32_t i = 0; i < type_size(unforced->type); i++)
        if (get_slot(model, SLOT_VELOCITY + i) != unforced->parts[i])
            forced.parts[i] =
                ir_subtract(ir, get_slot(model, SLOT_VELOCITY + i), unforced->parts[i]);
    return forced;
}

void write_flight_variable(struct model *model, const struct variable *variable, struct value value)
{
    write_cells(&model->code, cell_of(model, variable - variables), value);
}

void reset_flight(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    model->flight = (struct flight){.first_cell = model->code.cells.values.count};
    for (uint32_t i = 0; i < CELL_MUST_LAND; i++)
        add_cell(&model->code,
                 ir_constant(ir, stored_type(variables[i / CELLS_EACH].type), (scalar){0}));
    add_cell(&model->code, ir_bool(ir, false));
    for (uint32_t i = 0; i < REMEMBERED_HITS; i++)
        add_cell(&model->code, ir_int(ir, 0));
}

void restore_flight(struct model *model, const ir_value *cells)
{
    for (uint32_t i = model->flight.first_cell; is_flight_cell(model, i); i++)
        set_cell(&model->code, i, cells[i]);
}

bool is_flight_cell(const struct model *model, uint32_t cell)
{
    return cell - model->flight.first_cell < CELL_COUNT;
}

/* ---- Flying -------------------------------------------------------------------------------- */

struct value call_flight(struct model *model, const char *name, struct value *arguments,
                         uint32_t count)
{
    enum { NODES_CHARGED = 40 };
    struct lowering *code = &model->code;
    const uint32_t nodes = code->nodes, work = code->work, first = code->ir->code.count;
    code->nodes = code->work = 0;
    const struct value result = call_stock(code, name, arguments, count);
    code->nodes = nodes + NODES_CHARGED;
    code->work = work + NODES_CHARGED;
    model->free_instructions += code->ir->code.count - first;
    return result;
}

void call_search(struct model *model, const char *name, struct value *arguments, uint32_t count)
{
    const struct enclosing_loops outer = model->code.loops;
    model->code.loops =
        (struct enclosing_loops){.turns = 1, .fuel_cell = cell_of(model, FLIGHT_fuel)};
    call_flight(model, name, arguments, count);
    model->code.loops = outer;
}

void begin_probe(struct model *model, ir_value site)
{
    set_cell(&model->code, cell_of(model, FLIGHT_probe_site), site);
}

ir_value was_hit(struct model *model, ir_value site)
{
    struct ir_function *ir = model->code.ir;
    ir_value is_among = ir_bool(ir, false);
    for (uint32_t i = 0; i < REMEMBERED_HITS; i++) {
        const ir_value hit = get_cell(&model->code, model->flight.first_cell + CELL_HITS + i);
        is_among = ir_or(ir, is_among, ir_equal(ir, hit, site));
    }
    return is_among;
}

ir_value was_hit_earlier(struct model *model, ir_value site)
{
    struct ir_function *ir = model->code.ir;
    return ir_and(ir, ir_less(ir, ir_float(ir, 0), get_scalar(model, FLIGHT_flown)),
                  was_hit(model, site));
}

ir_value has_met_zone(const struct model *model)
{
    return get_scalar(model, FLIGHT_has_met_zone);
}

ir_value end_of_flight(struct model *model, ir_value otherwise)
{
    struct ir_function *ir = model->code.ir;
    return ir_select(ir, has_met_zone(model),
                     ir_subtract(ir, model->graph->dt, get_scalar(model, FLIGHT_left)), otherwise);
}

static void remember_hit(struct model *model)
{
    const uint32_t hits = model->flight.first_cell + CELL_HITS;
    const ir_value site = get_cell(&model->code, cell_of(model, FLIGHT_contact_site));
    struct branch is_new = begin_branch(&model->code, ir_not(model->code.ir, was_hit(model, site)));
    for (uint32_t i = REMEMBERED_HITS; i-- > 0;)
        set_cell(&model->code, hits + i, i ? get_cell(&model->code, hits + i - 1) : site);
    end_branch(&model->code, &is_new);
}

/* Gives whether another leg follows. */
static ir_value fly_leg(struct model *model, const struct prober *prober)
{
    struct lowering *code = &model->code;
    /* Setting the whole contact keeps it from being carried from leg to leg. */
    for (enum flight_variable i = FLIGHT_share; i <= FLIGHT_friction; i++)
        write_cells(code, cell_of(model, i), zero_value(code->ir, variables[i].type));
    const struct value limit = call_stock(code, "_last_share", NULL, 0);
    const ir_value last_share = limit.type ? limit.parts[0] : ir_float(code->ir, 0);
    set_cell(code, cell_of(model, FLIGHT_share), last_share);
    prober->probe(model, prober);

    const uint32_t goes_on_cell = add_cell(code, ir_bool(code->ir, false));
    const ir_value share = get_cell(code, cell_of(model, FLIGHT_share));
    struct branch contact = begin_branch(code, ir_less(code->ir, share, last_share));
    set_cell(code, model->flight.first_cell + CELL_MUST_LAND, ir_bool(code->ir, true));
    remember_hit(model);
    const struct value goes_on = call_flight(model, "_meet", NULL, 0);
    set_cell(code, goes_on_cell, goes_on.type ? goes_on.parts[0] : ir_bool(code->ir, false));
    end_branch(code, &contact);
    code->cells.values.count = goes_on_cell;
    return get_cell(code, goes_on_cell);
}

/* A loop learns which cells it carries by being lowered once in vain. This stands in for that leg,
 * so that the probes are not lowered twice. */
static void touch_cells_of_leg(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    for (uint32_t i = cell_of(model, FLIGHT_from); is_flight_cell(model, i); i++) {
        const enum ir_type type = ir_at(ir, get_cell(&model->code, i))->type;
        set_cell(&model->code, i, ir_leaf(ir, IR_INPUT, type, 0));
    }
}

void fly(struct model *model, const struct prober *prober, bool may_hit_again)
{
    struct lowering *code = &model->code;
    struct ir_function *ir = code->ir;
    const uint32_t legs_cell = cell_of(model, FLIGHT_legs);
    call_flight(model, "_take_off", NULL, 0);
    set_cell(code, legs_cell, ir_int(ir, 0));
    set_cell(code, cell_of(model, FLIGHT_fuel), ir_int(ir, MAX_LOOP_TURNS));
    if (!may_hit_again) {
        fly_leg(model, prober);
        return;
    }
    const uint32_t is_flying_cell = add_cell(code, ir_bool(ir, true));
    struct loop loop = {.key = variables};
    do {
        begin_loop(code, &loop);
        const ir_value legs = get_cell(code, legs_cell);
        loop_while(
            code,
            ir_and(ir, get_cell(code, is_flying_cell), ir_less(ir, legs, ir_int(ir, MAX_LEGS))),
            MAX_LEGS);
        if (!loop.carried_count)
            touch_cells_of_leg(model);
        set_cell(code, is_flying_cell,
                 loop.carried_count ? fly_leg(model, prober) : ir_bool(ir, false));
        set_cell(code, legs_cell, ir_add_int(ir, legs, 1));
    } while (!end_loop(code, &loop));
    struct branch stuck = begin_branch(code, get_cell(code, is_flying_cell));
    call_flight(model, "_wait_at_contact", NULL, 0);
    end_branch(code, &stuck);
    code->cells.values.count = is_flying_cell;
}

static ir_value land_by(struct model *model, const char *function)
{
    const uint32_t must_land_cell = model->flight.first_cell + CELL_MUST_LAND;
    const ir_value must_land = get_cell(&model->code, must_land_cell);
    if (ir_is_bool(model->code.ir, must_land, false))
        return must_land;
    struct branch landing = begin_branch(&model->code, must_land);
    call_flight(model, function, NULL, 0);
    end_branch(&model->code, &landing);
    set_cell(&model->code, must_land_cell, ir_bool(model->code.ir, false));
    return must_land;
}

ir_value land(struct model *model)
{
    return land_by(model, "_land");
}

/* ---- Part of a flight ---------------------------------------------------------------------- */

ir_value fly_part(struct model *model, const struct prober *prober, ir_value elapsed)
{
    struct lowering *code = &model->code;
    struct ir_function *ir = code->ir;
    set_cell(code, cell_of(model, FLIGHT_spare), ir_subtract(ir, model->graph->dt, elapsed));
    call_flight(model, "_note_departure", NULL, 0);
    fly(model, prober, true);
    call_flight(model, "_note_stop", NULL, 0);
    land_by(model, "_land_at_stop");
    /* A collider that the handler itself calls begins a flight of its own. */
    set_cell(code, cell_of(model, FLIGHT_spare), ir_float(ir, 0));
    set_cell(code, cell_of(model, FLIGHT_flown), ir_float(ir, 0));
    return end_of_flight(model, elapsed);
}

void note_flown(struct model *model, ir_value elapsed)
{
    struct value seconds = scalar_value(TYPE_FLOAT, elapsed);
    call_flight(model, "_resume", &seconds, 1);
}
