#include "compiler/particle/interruption.h"

#include "compiler/particle/collisions.h"
#include "compiler/particle/flight.h"

struct interruption interrupt_flight(struct model *model, ir_value elapsed)
{
    if (!update_may_collide(model))
        return (struct interruption){0};
    struct interruption interruption = {.before = copy_cells(&model->code)};
    interruption.elapsed = fly_until(model, elapsed);
    interruption.on_arrival = copy_cells(&model->code);
    return interruption;
}

void resume_flight(struct model *model, const struct interruption *interruption)
{
    enum { MOTION_SLOTS = SLOT_VELOCITY + 3 };
    struct lowering *code = &model->code;
    if (!interruption->before)
        return;
    ir_value is_untouched = ir_not(code->ir, has_met_zone(model));
    for (uint32_t i = 0; i < MOTION_SLOTS; i++)
        if (get_slot(model, i) != interruption->on_arrival[i])
            is_untouched =
                ir_and(code->ir, is_untouched,
                       ir_equal(code->ir, get_slot(model, i), interruption->on_arrival[i]));
    note_flown(model, interruption->elapsed);
    struct branch untouched = begin_branch(code, is_untouched);
    for (uint32_t i = 0; i < MOTION_SLOTS; i++)
        set_slot(model, i, interruption->before[i]);
    restore_flight(model, interruption->before);
    end_branch(code, &untouched);
}
