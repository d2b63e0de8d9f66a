/* From effects to batches: culling, ordering, and joining what is drawn alike. */
#include "base/float_mode.h"
#include "runtime/cpu/sort.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/effect/effect.h"

/* The lower and then the upper limit of x, y and z in clip space. */
enum { LEAST_DEPTH_PLANE = 4, FRUSTUM_PLANES = 6 };

/* One layer of one effect. */
struct draw_item {
    const mote_effect *effect;
    struct executor *executor;
};

struct pinned_batch {
    mote_batch batch;
    struct version *version; /* owns the material and the billboard */
};

struct mote_draw_list {
    struct account account;
    struct buffer batches, instances, headings;
    struct buffer items, order, scratch;
    mote_conventions conventions;
};

/* What one build has found in view. */
struct draw_plan {
    mote_draw_list *list;
    const mote_camera *camera; /* it looks along -Z */
    float planes[FRUSTUM_PLANES][4];
    size_t item_count, instance_count, heading_count;
    const mote_material *blended; /* the first transparent material */
    bool order_matters;
};

mote_draw_list *mote_draw_list_create(const mote_allocator *allocator)
{
    const mote_allocator chosen = allocator ? *allocator : (mote_allocator){0};
    mote_draw_list *list = memory_zeroed(&chosen, sizeof *list);
    if (list) {
        list->account.allocator = chosen;
        list->account.budget = SIZE_MAX;
    }
    return list;
}

static size_t batch_count(const mote_draw_list *list)
{
    return list->batches.size / sizeof(struct pinned_batch);
}

static struct pinned_batch *batch_at(const mote_draw_list *list, size_t index)
{
    return (struct pinned_batch *)list->batches.start + index;
}

static void clear(mote_draw_list *list)
{
    for (size_t i = 0; i < batch_count(list); i++)
        version_release(batch_at(list, i)->version);
    list->batches.size = 0;
}

void mote_draw_list_destroy(mote_draw_list *list)
{
    if (!list)
        return;
    clear(list);
    struct buffer *buffers[] = {&list->batches, &list->instances, &list->headings,
                                &list->items,   &list->order,     &list->scratch};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(&list->account, buffers[i]);
    memory_free(&list->account.allocator, list);
}

const mote_batch *mote_draw_list_batch(const mote_draw_list *list, size_t index)
{
    return list && index < batch_count(list) ? &batch_at(list, index)->batch : NULL;
}

mote_status mote_draw_list_set_conventions_sized(mote_draw_list *list,
                                                 const mote_conventions *conventions,
                                                 size_t conventions_size)
{
    return list && read_conventions(&list->conventions, conventions, conventions_size)
               ? MOTE_OK
               : MOTE_ERROR_ARGUMENT;
}

const mote_conventions *mote_draw_list_conventions(const mote_draw_list *list)
{
    return list ? &list->conventions : NULL;
}

/* ---- What is in view ----------------------------------------------------------------------- */

/* Each plane is found in view space first, since a far plane is the small difference of two rows.
 */
static bool find_planes(struct draw_plan *plan, mote_depth_range range)
{
    const float *projection = plan->camera->projection, *view = plan->camera->view;
    float total = 0;
    for (size_t plane = 0; plane < FRUSTUM_PLANES; plane++) {
        const float w = plane == LEAST_DEPTH_PLANE && range == MOTE_DEPTH_RANGE_ZERO_TO_ONE ? 0 : 1;
        const float sign = plane % 2 ? -1 : 1;
        float in_view[4];
        for (size_t i = 0; i < 4; i++)
            in_view[i] = w * projection[4 * i + 3] + sign * projection[4 * i + plane / 2];
        for (size_t i = 0; i < 4; i++) {
            plan->planes[plane][i] =
                vec3_dot(vec3_at(in_view), vec3_at(view + 4 * i)) + in_view[3] * view[4 * i + 3];
            total += plan->planes[plane][i];
        }
    }
    return isfinite(total);
}

static bool is_in_view(const struct draw_plan *plan, const mote_box *box)
{
    for (size_t plane = 0; plane < FRUSTUM_PLANES; plane++) {
        const float *normal = plan->planes[plane];
        float furthest = normal[3];
        for (size_t i = 0; i < 3; i++)
            furthest += normal[i] * (normal[i] > 0 ? box->max[i] : box->min[i]);
        if (furthest < 0)
            return false;
    }
    return true;
}

/* An effect that has timed out may have no bounds, so its origin counts as well. */
static void note_visibility(const struct draw_plan *plan, mote_effect *effect, bool is_drawn)
{
    const float *origin = &effect->pose.fields[POSE_POSITION];
    const mote_box point = {{origin[0], origin[1], origin[2]}, {origin[0], origin[1], origin[2]}};
    if (is_drawn || is_in_view(plan, &point))
        effect->was_seen = true;
    else
        effect->was_culled = true;
}

static bool commute(const mote_material *a, const mote_material *b)
{
    return a->commutative && b->commutative &&
           (a == b || memcmp(&a->passes[0]->colour_blend, &b->passes[0]->colour_blend,
                             sizeof(mote_blend)) == 0);
}

static bool add_item(struct draw_plan *plan, struct draw_item item)
{
    const struct layer_description *layer = item.executor->layer;
    const size_t count = item.executor->count;
    if (!count)
        return true;
    struct draw_item *items = buffer_reserve(&plan->list->account, &plan->list->items,
                                             (plan->item_count + 1) * sizeof item);
    if (!items)
        return false;
    items[plan->item_count++] = item;
    plan->instance_count += count;
    plan->heading_count += has_headings(layer->billboard.shape) ? count : 0;
    if (layer->material->transparent) {
        plan->blended = plan->blended ? plan->blended : layer->material;
        plan->order_matters |= !commute(plan->blended, layer->material);
    }
    return true;
}

static bool add_effect(struct draw_plan *plan, mote_effect *effect)
{
    const struct description *description = effect->simulation.description;
    mote_box bounds;
    const bool is_drawn = find_bounds(effect, &bounds) && is_in_view(plan, &bounds);
    if (description->unseen_timeout > 0)
        note_visibility(plan, effect, is_drawn);
    for (uint32_t i = 0; is_drawn && i < description->layer_count; i++)
        if (!add_item(plan, (struct draw_item){effect, effect->simulation.layers[i].executor}))
            return false;
    return true;
}

/* ---- In what order ------------------------------------------------------------------------- */

/* The least and greatest depths of the box that holds a layer's positions. */
static void find_depths(const mote_effect *effect, const struct executor *executor,
                        struct vec3 forward, float depths[2])
{
    float along[3] = {forward.x, forward.y, forward.z};
    depths[0] = depths[1] = 0;
    if (executor->layer->is_local) {
        float model[16];
        pose_matrix(&effect->pose, model);
        for (size_t i = 0; i < 3; i++)
            along[i] = vec3_dot(forward, vec3_at(model + 4 * i));
        /* Adding to zero leaves no -0, which would sort apart from it. */
        depths[0] = depths[1] += vec3_dot(forward, vec3_at(model + 12));
    }
    for (size_t i = 0; i < 3; i++) {
        const float low = along[i] * executor->results[RESULT_LOW + i].real;
        const float high = along[i] * executor->results[RESULT_HIGH + i].real;
        depths[0] += low < high ? low : high;
        depths[1] += low > high ? low : high;
    }
}

/* One depth serves all of an effect's layers, so that they keep their order. It leaves out the
 * particles' sizes, whose rounding would part effects that lie in one plane. */
static float depth_of(const struct draw_plan *plan, const mote_effect *effect)
{
    const struct vec3 forward = vec3_scale(matrix_row(plan->camera->view, 2), -1);
    float least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < effect->simulation.description->layer_count; i++) {
        const struct executor *executor = effect->simulation.layers[i].executor;
        if (!executor->count || !executor->layer->material->transparent)
            continue;
        float depths[2];
        find_depths(effect, executor, forward, depths);
        least = depths[0] < least ? depths[0] : least;
        most = depths[1] > most ? depths[1] : most;
    }
    const float middle = least / 2 + most / 2;
    return isfinite(middle) ? middle
                            : vec3_dot(forward, vec3_at(&effect->pose.fields[POSE_POSITION]));
}

/* Opaque layers first. Then far to near, or where the order cannot show, by material. */
static uint32_t key_of(const struct draw_plan *plan, const struct draw_item *item, float depth)
{
    const uint32_t later = 1U << 31;
    const mote_material *material = item->executor->layer->material;
    if (!material->transparent || !plan->order_matters)
        return (material->transparent ? later : 0) | (uint16_t)material->key;
    /* Flipping these bits makes floats compare as unsigned integers do. */
    const uint32_t bits = (scalar){.real = depth}.bits;
    const uint32_t rising = bits & later ? ~bits : bits | later;
    return later | ~rising >> 1;
}

static const sort_entry *sort_items(const struct draw_plan *plan)
{
    const struct draw_item *items = plan->list->items.start;
    sort_entry *entries = buffer_reserve(&plan->list->account, &plan->list->order,
                                         2 * plan->item_count * sizeof *entries);
    if (!entries)
        return NULL;
    float depth = 0;
    for (size_t i = 0; i < plan->item_count; i++) {
        if (plan->order_matters && (i == 0 || items[i].effect != items[i - 1].effect))
            depth = depth_of(plan, items[i].effect);
        entries[i] = make_entry(key_of(plan, &items[i], depth), i);
    }
    return sort_entries(entries, plan->item_count, 32);
}

/* ---- Batches ------------------------------------------------------------------------------- */

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static bool are_equal(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool are_alike(const mote_billboard *a, const mote_billboard *b)
{
    return a == b ||
           (a->shape == b->shape && are_equal(a->centre, b->centre, 2) &&
            are_equal(a->common_direction, b->common_direction, 3) &&
            are_equal(a->common_up, b->common_up, 3) && a->sheet_rows == b->sheet_rows &&
            a->sheet_columns == b->sheet_columns && a->rotate_vertices == b->rotate_vertices &&
            a->accurate_facing == b->accurate_facing);
}

/* A pass draws a whole system before the next pass, so joining could change a multi-pass look. */
static bool can_join(const mote_batch *batch, const struct layer_description *layer,
                     const float model[16], double time)
{
    const mote_material *material = layer->material;
    return batch->material->key == material->key &&
           (material->pass_count == 1 || material->commutative) &&
           (!material->animated || batch->time == time) &&
           are_alike(batch->billboard, &layer->billboard) &&
           memcmp((const char *)batch->model, (const char *)model, sizeof batch->model) == 0;
}

/* The last batch if the item can join it, or else a new one. */
static mote_batch *batch_for(mote_draw_list *list, const struct draw_item *item,
                             const struct draw_target *target)
{
    const struct simulation *simulation = &item->effect->simulation;
    const struct layer_description *layer = item->executor->layer;
    float local[16];
    if (layer->is_local)
        pose_matrix(&item->effect->pose, local);
    const float *model = layer->is_local ? local : identity;
    if (batch_count(list) &&
        can_join(&batch_at(list, batch_count(list) - 1)->batch, layer, model, simulation->time))
        return &batch_at(list, batch_count(list) - 1)->batch;
    struct pinned_batch *added =
        buffer_append(&list->account, &list->batches, sizeof *added, SIZE_MAX);
    if (!added)
        return NULL;
    added->version = version_retain(simulation->version);
    added->batch =
        (mote_batch){.material = layer->material,
                     .billboard = &layer->billboard,
                     .instances = target->instances,
                     .headings = has_headings(layer->billboard.shape) ? target->headings : NULL,
                     .time = simulation->time};
    memcpy(added->batch.model, model, sizeof added->batch.model);
    return &added->batch;
}

static void set_sort_view(struct draw_target *target, const mote_batch *batch,
                          const mote_camera *camera, bool by_distance)
{
    const struct vec3 back = matrix_row(camera->view, 2);
    const struct viewpoint viewpoint = viewpoint_of(batch, camera);
    const bool from_eye = by_distance && viewpoint.has_eye;
    for (size_t i = 0; i < 3; i++)
        target->view[i] = from_eye ? (float[]){viewpoint.eye.x, viewpoint.eye.y, viewpoint.eye.z}[i]
                                   : -vec3_dot(back, vec3_at(batch->model + 4 * i));
    target->view[3] = from_eye;
}

static bool write_batches(const struct draw_plan *plan)
{
    mote_draw_list *list = plan->list;
    const sort_entry *order = sort_items(plan);
    struct account *account = &list->account;
    struct draw_target target = {.scratch = &list->scratch, .account = account};
    /* An instance that straddled two cache lines would take twice as long to write. */
    target.instances = buffer_reserve_aligned(
        account, &list->instances, (plan->instance_count + MAX_LANES) * sizeof(mote_instance));
    target.headings = buffer_reserve_aligned(
        account, &list->headings, (plan->heading_count + MAX_LANES) * sizeof(mote_heading));
    if (!order || !target.instances || !target.headings)
        return false;
    for (size_t i = 0; i < plan->item_count; i++) {
        const struct draw_item *item =
            (const struct draw_item *)list->items.start + entry_index(order[i]);
        struct executor *executor = item->executor;
        mote_batch *batch = batch_for(list, item, &target);
        if (!batch)
            return false;
        if (executor->layer->is_sorted)
            set_sort_view(&target, batch, plan->camera, executor->layer->sorts_by_distance);
        if (!executor->ops->draw(executor, &target))
            return false;
        batch->count += executor->count;
        target.instances += executor->count;
        target.headings += batch->headings ? executor->count : 0;
    }
    return true;
}

mote_status mote_draw_list_build(mote_draw_list *list, mote_effect *const *effects, size_t count,
                                 const mote_camera *camera)
{
    ENTER_FLOAT_MODE(mote_status, mote_draw_list_build(list, effects, count, camera));
    if (!list)
        return MOTE_ERROR_ARGUMENT;
    clear(list);
    if (!camera || (count && !effects))
        return MOTE_ERROR_ARGUMENT;
    const mote_conventions own = conventions_of(camera, &list->conventions);
    const mote_camera converted = converted_camera(camera, &own, &own);
    struct draw_plan plan = {.list = list, .camera = &converted};
    if (!find_planes(&plan, own.depth_range))
        return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!effects[i])
            return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!add_effect(&plan, effects[i]))
            return MOTE_ERROR_MEMORY;
    if (write_batches(&plan))
        return MOTE_OK;
    clear(list);
    return MOTE_ERROR_MEMORY;
}
