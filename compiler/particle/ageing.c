#include "compiler/particle/ageing.h"

#include "compiler/particle/attributes.h"
#include "compiler/particle/flight.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/handlers.h"
#include "compiler/particle/interruption.h"

#include <math.h>

enum { MAX_TIMED_FIRINGS = 64 };

struct age_timer {
    const struct handler *handler;
    uint32_t due_cell; /* the age at which it fires next, or infinity */
    /* For `every`: the multiples of the period that earlier steps passed, and those of this step.
     * These are counted apart, since past 2^24 a float cannot count on. */
    ir_value period, passed, firings;
    uint32_t firing_cell; /* which of this step's is due, from 1 */
    ir_value moment;      /* for `age` */
};

struct ageing {
    ARRAY(struct age_timer) timers;
    ir_value start, end; /* ages */
    ir_value reach;      /* the last age that may be due: `end`, or a life that ends a hair later */
    uint32_t shift_cell; /* what handlers have added to the age */
    uint32_t given_cell; /* the age that a handler last assigned */
};

/* Takes off more than rounding can add, so that ten tenths of a life still fall within it. */
static ir_value just_under(struct ir_function *ir, ir_value age)
{
    return ir_multiply(ir, age, ir_float(ir, 1 - 0x1p-21F));
}

static ir_value multiples_in(struct ir_function *ir, ir_value age, ir_value period)
{
    return ir_floor(ir, ir_divide(ir, age, just_under(ir, period)));
}

/* The last age that the particle reaches, with the lifetime that it has now. */
static ir_value horizon(struct model *model, const struct ageing *ageing)
{
    struct ir_function *ir = model->code.ir;
    return ir_select(ir, ir_less(ir, current_expiry(model), ageing->end),
                     ir_max(ir, get_slot(model, SLOT_LIFETIME), ageing->start), ageing->end);
}

static ir_value never(struct ir_function *ir)
{
    return ir_float(ir, INFINITY);
}

static ir_value next_multiple(struct model *model, const struct age_timer *timer)
{
    return ir_add(model->code.ir, timer->passed, get_cell(&model->code, timer->firing_cell));
}

static ir_value due_multiple(struct model *model, const struct ageing *ageing,
                             const struct age_timer *timer)
{
    struct ir_function *ir = model->code.ir;
    const ir_value firing = get_cell(&model->code, timer->firing_cell);
    const ir_value age =
        ir_min(ir, ir_multiply(ir, next_multiple(model, timer), timer->period), ageing->reach);
    return ir_select(ir, ir_less_equal(ir, firing, timer->firings), age, never(ir));
}

static ir_value start_periodic(struct model *model, const struct ageing *ageing,
                               struct age_timer *timer, ir_value period)
{
    struct ir_function *ir = model->code.ir;
    timer->period = period;
    timer->passed = multiples_in(ir, ageing->start, period);
    const ir_value crossed =
        ir_subtract(ir, multiples_in(ir, ageing->reach, period), timer->passed);
    /* In this order, a NaN stays one. */
    const ir_value firings = ir_min(ir, ir_float(ir, MAX_TIMED_FIRINGS), crossed);
    timer->firings =
        ir_select(ir, ir_less(ir, ir_float(ir, 0), period), firings, ir_float(ir, NAN));
    timer->firing_cell = add_cell(&model->code, ir_float(ir, 1));
    return due_multiple(model, ageing, timer);
}

static ir_value is_ahead(struct ir_function *ir, ir_value moment, ir_value age)
{
    const ir_value zero = ir_float(ir, 0);
    const ir_value is_at_birth = ir_and(ir, ir_equal(ir, moment, zero), ir_equal(ir, age, zero));
    return ir_or(ir, ir_less(ir, age, moment), is_at_birth);
}

static ir_value start_single(struct ir_function *ir, const struct ageing *ageing,
                             struct age_timer *timer, ir_value moment)
{
    const ir_value is_reached = ir_less_equal(ir, moment, ageing->reach);
    timer->moment = moment;
    return ir_select(ir, ir_and(ir, is_ahead(ir, moment, ageing->start), is_reached), moment,
                     never(ir));
}

static void add_timer(struct model *model, struct ageing *ageing, const struct handler *handler)
{
    struct ir_function *ir = model->code.ir;
    struct age_timer timer = {.handler = handler};
    ir_value moment = lower_moment(model, handler);
    if (handler->item->is_percent)
        moment = ir_multiply(ir, get_slot(model, SLOT_LIFETIME),
                             ir_divide(ir, moment, ir_float(ir, 100)));
    const ir_value due = handler->item->trigger == TRIGGER_EVERY
                             ? start_periodic(model, ageing, &timer, moment)
                             : start_single(ir, ageing, &timer, moment);
    timer.due_cell =
        add_cell(&model->code, ir_select(ir, handler_applies(model, handler), due, never(ir)));
    PUSH(model->arena, ageing->timers, timer);
}

static ir_value next_due(struct model *model, const struct ageing *ageing)
{
    ir_value next = get_cell(&model->code, ageing->timers.items[0].due_cell);
    for (uint32_t i = 1; i < ageing->timers.count; i++)
        next =
            ir_min(model->code.ir, get_cell(&model->code, ageing->timers.items[i].due_cell), next);
    return next;
}

static ir_value moment_of(struct model *model, const struct ageing *ageing, ir_value due)
{
    return ir_min(model->code.ir, ir_min(model->code.ir, due, horizon(model, ageing)), ageing->end);
}

static void run_at(struct model *model, const struct ageing *ageing, const struct handler *handler,
                   ir_value due)
{
    struct ir_function *ir = model->code.ir;
    const ir_value moment = moment_of(model, ageing, due);
    const ir_value elapsed = ir_subtract(ir, moment, ageing->start);
    const ir_value age = ir_add(ir, moment, get_cell(&model->code, ageing->shift_cell));
    const struct value start = read_cells(&model->code, TYPE_VEC3, SLOT_POSITION);
    const struct value velocity = read_cells(&model->code, TYPE_VEC3, SLOT_VELOCITY);
    move_particle(model, elapsed);
    const struct value there = read_cells(&model->code, TYPE_VEC3, SLOT_POSITION);
    set_slot(model, SLOT_AGE, age);

    model->elapsed = elapsed;
    run_handler(model, handler, ir_not(ir, has_met_zone(model)));
    model->elapsed = 0;

    if (get_slot(model, SLOT_AGE) != age) {
        set_cell(&model->code, ageing->given_cell, get_slot(model, SLOT_AGE));
        set_cell(&model->code, ageing->shift_cell,
                 ir_subtract(ir, get_slot(model, SLOT_AGE), moment));
    }
    set_slot(model, SLOT_AGE, ageing->start);
    for (uint32_t i = 0; i < 3; i++) {
        const ir_value place = get_slot(model, SLOT_POSITION + i);
        const ir_value speed = get_slot(model, SLOT_VELOCITY + i);
        const bool is_untouched = place == there.parts[i] && speed == velocity.parts[i];
        set_slot(model, SLOT_POSITION + i,
                 is_untouched ? start.parts[i]
                              : ir_subtract(ir, place, ir_multiply(ir, speed, elapsed)));
    }
}

static void fire_if_due(struct model *model, const struct ageing *ageing,
                        const struct age_timer *timer, ir_value next)
{
    struct ir_function *ir = model->code.ir;
    struct branch branch =
        begin_branch(&model->code, ir_equal(ir, get_cell(&model->code, timer->due_cell), next));
    ir_value due = never(ir);
    if (timer->period) {
        const ir_value firing = get_cell(&model->code, timer->firing_cell);
        set_firing(model, ir_unary(ir, IR_TO_BITS, next_multiple(model, timer)));
        set_cell(&model->code, timer->firing_cell, ir_add(ir, firing, ir_float(ir, 1)));
        due = due_multiple(model, ageing, timer);
    }
    set_cell(&model->code, timer->due_cell, due);
    run_at(model, ageing, timer->handler, next);
    set_firing(model, 0);
    end_branch(&model->code, &branch);
}

static ir_value is_shifted(struct model *model, const struct ageing *ageing)
{
    struct ir_function *ir = model->code.ir;
    const ir_value shift = get_cell(&model->code, ageing->shift_cell);
    return ir_not(ir, ir_equal(ir, shift, ir_float(ir, 0)));
}

/* Once a handler has changed the age, the rest wait for the next step. */
static ir_value is_due(struct model *model, const struct ageing *ageing, ir_value next)
{
    struct ir_function *ir = model->code.ir;
    const ir_value is_reached =
        ir_less_equal(ir, just_under(ir, just_under(ir, next)), horizon(model, ageing));
    return ir_and(ir, ir_and(ir, is_reached, ir_less(ir, next, never(ir))),
                  ir_not(ir, is_shifted(model, ageing)));
}

static ir_value first_moment_after(struct ir_function *ir, const struct age_timer *timer,
                                   ir_value age)
{
    ir_value moment = timer->moment;
    if (timer->period)
        moment = ir_multiply(ir, timer->period,
                             ir_add(ir, multiples_in(ir, age, timer->period), ir_float(ir, 1)));
    return ir_select(ir, is_ahead(ir, moment, age), moment, never(ir));
}

/* After a handler has assigned the age, the particle ages for the rest of the step. It stops just
 * before any handler's moment, so that the next step fires that handler. */
static void age_on_from_given(struct model *model, const struct ageing *ageing)
{
    struct ir_function *ir = model->code.ir;
    struct branch shifted = begin_branch(&model->code, is_shifted(model, ageing));
    const ir_value given = get_cell(&model->code, ageing->given_cell);
    ir_value age = ir_add(ir, ageing->end, get_cell(&model->code, ageing->shift_cell));
    for (uint32_t i = 0; i < ageing->timers.count; i++) {
        const ir_value moment = first_moment_after(ir, &ageing->timers.items[i], given);
        const ir_value short_of_it = just_under(ir, just_under(ir, moment));
        age = ir_min(ir, ir_max(ir, short_of_it, given), age);
    }
    set_slot(model, SLOT_AGE, age);
    end_branch(&model->code, &shifted);
}

static void fire_in_order(struct model *model, const struct ageing *ageing)
{
    struct ir_function *ir = model->code.ir;
    struct branch any = begin_branch(&model->code, ir_less(ir, next_due(model, ageing), never(ir)));
    struct loop loop = {.key = model->graph};
    do {
        begin_loop(&model->code, &loop);
        const ir_value next = next_due(model, ageing);
        loop_while(&model->code, is_due(model, ageing, next),
                   MAX_TIMED_FIRINGS * ageing->timers.count);
        const struct interruption interruption =
            interrupt_flight(model, ir_subtract(ir, moment_of(model, ageing, next), ageing->start));
        for (uint32_t i = 0; i < ageing->timers.count; i++)
            fire_if_due(model, ageing, &ageing->timers.items[i], next);
        resume_flight(model, &interruption);
    } while (!end_loop(&model->code, &loop));
    end_branch(&model->code, &any);
}

void lower_ageing(struct model *model)
{
    struct ir_function *ir = model->code.ir;
    const struct system *system = model->scope->system;
    struct ageing ageing = {.start = get_slot(model, SLOT_AGE),
                            .shift_cell = add_cell(&model->code, ir_float(ir, 0))};
    ageing.given_cell = add_cell(&model->code, ir_float(ir, 0));
    ageing.end = model->graph->new_age = ir_add(ir, ageing.start, model->graph->dt);
    ageing.reach = ir_max(ir, horizon(model, &ageing), ageing.end);
    for (uint32_t i = 0; i < system->handlers.count; i++) {
        const struct item *item = system->handlers.items[i].item;
        if (!item->is_system && (item->trigger == TRIGGER_AGE || item->trigger == TRIGGER_EVERY))
            add_timer(model, &ageing, &system->handlers.items[i]);
    }
    if (ageing.timers.count)
        fire_in_order(model, &ageing);
    set_slot(model, SLOT_AGE, ageing.end);
    if (!ir_is_constant(ir, get_cell(&model->code, ageing.shift_cell)))
        age_on_from_given(model, &ageing);
}
