/* The host gives a pose for the end of each frame. A fixed step ends somewhere within a frame, and
 * takes the origin only as far as the host had got by then. */
#include "runtime/effect/pacing.h"

#include "runtime/simulation/orders.h"
#include "runtime/simulation/substeps.h"

enum { SUBSTEP_RATE = 60 };

/* In seconds. The clock has to stay small enough to count the frames that follow. */
static const double LONGEST_FRAME = 4e6;

/* Less than this share of a fixed step, left over from a frame, is only a rounding error. */
static const double NEGLIGIBLE = 1e-4;

void move_origin(mote_effect *effect, const struct pose *pose)
{
    if (effect->motion != MOTION_PENDING)
        effect->last_pose = effect->pose;
    effect->pose = *pose;
    effect->motion = MOTION_PENDING;
}

void jump_to_pose(mote_effect *effect)
{
    teleport_origin(&effect->simulation, &effect->pose);
    effect->motion = MOTION_NONE;
    effect->before_jump = effect->leftover;
}

/* Otherwise the next step would cover all the ground of the pause, at a huge velocity. */
void stand_still(mote_effect *effect)
{
    if (effect->motion == MOTION_PENDING && !poses_are_equal(&effect->pose, &effect->last_pose))
        jump_to_pose(effect);
}

/* A substep's place in its frame, in seconds. */
struct substep {
    float dt;
    double behind; /* from its start to the frame's, or 0 if it starts within the frame */
    double ahead;  /* from its end to the frame's */
};

static float move_along(const mote_effect *effect, const struct substep *substep)
{
    scalar *state = effect->simulation.state;
    const double dt = substep->dt, behind = substep->behind, ahead = substep->ahead;
    if (behind == 0)
        return move_towards(state, &effect->pose, (float)(dt / (dt + ahead)), substep->dt);
    if (behind >= dt)
        return move_towards(state, &effect->last_pose, (float)(dt / behind), substep->dt);
    const float share = (float)((dt - behind) / (dt - behind + ahead));
    const struct pose target = pose_between(&effect->last_pose, &effect->pose, share);
    return move_towards(state, &target, 1, substep->dt);
}

static void follow_host(mote_effect *effect, const struct substep *substep)
{
    struct simulation *simulation = &effect->simulation;
    const struct pose start = pose_in(simulation->state);
    simulation->travel = move_along(effect, substep);
    /* The way that was gone before a jump is lost, so the time that it took must not count. */
    const double since_jump = substep->dt + substep->ahead - effect->before_jump;
    if (effect->before_jump > 0 && since_jump > 0)
        set_origin_velocity(simulation->state, &start, &effect->pose, (float)since_jump);
    if (effect->motion == MOTION_ENDING)
        effect->motion = MOTION_NONE;
    else if (substep->ahead == 0 ||
             (effect->motion == MOTION_LAGGING && substep->behind <= substep->dt))
        effect->motion = MOTION_ENDING;
}

static double lag_of(const mote_effect *effect)
{
    const float interval = effect->simulation.description->interval;
    return interval > 0 && effect->leftover > NEGLIGIBLE * interval ? effect->leftover : 0;
}

static float reach_of(const struct simulation *simulation)
{
    float reach = 0;
    for (uint32_t i = 0; i < simulation->description->layer_count; i++) {
        const struct executor *executor = simulation->layers[i].executor;
        for (size_t k = 0; executor->count && k < 3; k++)
            reach = fmaxf(reach, fmaxf(-executor->results[RESULT_LOW + k].real,
                                       executor->results[RESULT_HIGH + k].real));
    }
    return reach;
}

static void take_substeps(mote_effect *effect, struct substeps substeps, double behind)
{
    struct substep substep = {.behind = behind};
    const double lag = lag_of(effect);
    if (effect->motion != MOTION_NONE && effect->motion != MOTION_PENDING)
        effect->last_pose = effect->pose;
    while (substeps.left) {
        substep.dt = next_substep(&substeps);
        effect->simulation.ahead = substep.ahead = seconds_left(&substeps) + lag;
        if (effect->motion != MOTION_NONE)
            follow_host(effect, &substep);
        take_step(effect, substep.dt);
        if (substeps.growth > 1) {
            take_reports(&effect->simulation, 0);
            guard_against_blow_up(&substeps, substep.dt, reach_of(&effect->simulation));
        }
        substep.behind = substep.behind > substep.dt ? substep.behind - substep.dt : 0;
        effect->before_jump = 0;
    }
    if (effect->motion == MOTION_PENDING)
        effect->motion = MOTION_LAGGING;
}

static void take_fixed_steps(mote_effect *effect, double dt, float interval)
{
    const double behind = lag_of(effect);
    /* The factor keeps a rounding error from putting a step off until the next call. */
    const double due = floor((effect->leftover + dt) / interval * (1 + 0x1p-20));
    effect->leftover = due > MAX_SUBSTEPS ? 0 : effect->leftover + dt - due * interval;
    /* An effect at rest that takes one step is common, and needs none of the bookkeeping. */
    if (due == 1 && effect->motion == MOTION_NONE) {
        effect->before_jump = 0;
        effect->simulation.ahead = effect->leftover;
        take_step(effect, interval);
        return;
    }
    const double units = due < 0                                    ? 0
                         : due > MAX_SUBSTEPS && dt <= LONGEST_STEP ? MAX_SUBSTEPS
                                                                    : due;
    take_substeps(effect, divide_into_substeps(units, interval), behind);
}

void advance_in_substeps(mote_effect *effect, float dt)
{
    const float interval = effect->simulation.description->interval;
    const double seconds = dt < LONGEST_FRAME ? dt : LONGEST_FRAME;
    if (interval > 0) {
        take_fixed_steps(effect, seconds, interval);
        return;
    }
    const double units = round(seconds * SUBSTEP_RATE);
    take_substeps(effect, divide_into_substeps(units, seconds / units), 0);
}
