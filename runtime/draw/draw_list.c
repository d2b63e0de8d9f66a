/* From effects to batches: finding what is in view, and the order in which to draw it. */
#include "base/float_mode.h"
#include "base/simd/vvec3.h"
#include "runtime/cpu/sort.h"
#include "runtime/draw/batches.h"
#include "runtime/draw/conventions.h"
#include "runtime/draw/conversion.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/effect/effect.h"
#include "runtime/simulation/device.h"
#include "runtime/simulation/profile.h"

/* The lower and then the upper limit of x, y and z in clip space. */
enum { LEAST_DEPTH_PLANE = 4, FRUSTUM_PLANES = 6 };

/* The planes go a lane each. Those left over are zero, and cut nothing off. */
enum { PLANE_VECTORS = (FRUSTUM_PLANES + LANES - 1) / LANES };

struct mote_draw_list {
    struct account account;
    struct batches batches;
    struct buffer items, entries;
    mote_conventions conventions;
    mote_order order;
    mote_layer_filter *filter;
    void *filter_context;
};

/* What one build has found in view. */
struct draw_plan {
    mote_draw_list *list;
    const mote_camera *camera; /* it looks along -Z */
    struct vfields planes[PLANE_VECTORS];
    size_t item_count;
    struct batch_room room;
    struct batch_writer writer;
    const mote_material *blended; /* the first transparent material */
    bool order_matters;
};

COLD mote_draw_list *mote_draw_list_create(const mote_allocator *allocator)
{
    const mote_allocator chosen = allocator ? *allocator : (mote_allocator){0};
    mote_draw_list *list = memory_zeroed(&chosen, sizeof *list);
    if (list) {
        list->account.allocator = chosen;
        list->account.budget = SIZE_MAX;
    }
    return list;
}

COLD void mote_draw_list_destroy(mote_draw_list *list)
{
    if (!list)
        return;
    free_batches(&list->batches, &list->account);
    buffer_free(&list->account, &list->items);
    buffer_free(&list->account, &list->entries);
    memory_free(&list->account.allocator, list);
}

const mote_batch *mote_draw_list_batch(const mote_draw_list *list, size_t index)
{
    return list ? batch_at(&list->batches, index) : NULL;
}

const mote_light *mote_draw_list_lights(const mote_draw_list *list, size_t *count)
{
    const size_t size = list ? list->batches.lights.size : 0;
    if (count)
        *count = size / sizeof(mote_light);
    return size ? list->batches.lights.start : NULL;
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

mote_status mote_draw_list_set_order(mote_draw_list *list, mote_order order)
{
    if (!list || (unsigned)order > MOTE_ORDER_BY_MATERIAL)
        return MOTE_ERROR_ARGUMENT;
    list->order = order;
    return MOTE_OK;
}

mote_status mote_draw_list_set_filter(mote_draw_list *list, mote_layer_filter *filter,
                                      void *context)
{
    if (!list)
        return MOTE_ERROR_ARGUMENT;
    list->filter = filter;
    list->filter_context = context;
    return MOTE_OK;
}

/* ---- What is in view ----------------------------------------------------------------------- */

/* Each plane is found in view space first, since a far plane is the small difference of two rows.
 */
static bool find_planes(struct draw_plan *plan, mote_depth_range range)
{
    const float *projection = plan->camera->projection, *view = plan->camera->view;
    float planes[PLANE_VECTORS * LANES][4] = {0}, total = 0;
    for (size_t plane = 0; plane < FRUSTUM_PLANES; plane++) {
        const float w = plane == LEAST_DEPTH_PLANE && range == MOTE_DEPTH_RANGE_ZERO_TO_ONE ? 0 : 1;
        const float sign = plane % 2 ? -1 : 1;
        float in_view[4];
        for (size_t i = 0; i < 4; i++)
            in_view[i] = w * projection[4 * i + 3] + sign * projection[4 * i + plane / 2];
        for (size_t i = 0; i < 4; i++) {
            planes[plane][i] =
                vec3_dot(vec3_at(in_view), vec3_at(view + 4 * i)) + in_view[3] * view[4 * i + 3];
            total += planes[plane][i];
        }
    }
    for (size_t i = 0; i < PLANE_VECTORS; i++)
        plan->planes[i] = vf_read_fields((const char *)planes[i * LANES], sizeof *planes);
    return isfinite(total);
}

static inline vfloat add_furthest(vfloat sum, vfloat normal, const mote_box *box, size_t axis)
{
    const vfloat is_rising = vf_less(vf_all(0), normal);
    return vf_multiply_add(
        normal, vf_select(is_rising, vf_all(box->max[axis]), vf_all(box->min[axis])), sum);
}

static bool is_in_view(const struct draw_plan *plan, const mote_box *box)
{
    unsigned outside = 0;
    UNROLLED
    for (size_t i = 0; i < PLANE_VECTORS; i++) {
        const struct vfields *planes = &plan->planes[i];
        vfloat furthest = add_furthest(planes->w, planes->x, box, 0);
        furthest = add_furthest(furthest, planes->y, box, 1);
        outside |= vf_bits(vf_less(add_furthest(furthest, planes->z, box, 2), vf_all(0)));
    }
    return !outside;
}

/* An effect that has timed out may have no bounds, so its origin counts as well. */
static void note_visibility(const struct draw_plan *plan, mote_effect *effect, bool is_drawn)
{
    const float *origin = &effect->host.placement.fields[POSE_POSITION];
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

static bool reads_colour(const struct layer_description *layer)
{
    return layer->shader && layer->shader->reads_colour;
}

/* Whether what is behind it must be drawn first. */
static bool is_see_through(const struct layer_description *layer)
{
    return layer->billboard.shape != MOTE_SHAPE_LIGHT &&
           (layer->material->transparent || reads_colour(layer));
}

static bool adds_light(const mote_blend *blend)
{
    return blend->op == MOTE_BLEND_ADD && blend->destination == MOTE_FACTOR_ONE &&
           blend->source != MOTE_FACTOR_DEST_COLOUR &&
           blend->source != MOTE_FACTOR_ONE_MINUS_DEST_COLOUR;
}

/* Of a layer that is see-through. Blends such as multiplying commute only with their own kind, so
 * they keep their place in depth. */
static bool is_drawn_last(const struct draw_plan *plan, const struct layer_description *layer)
{
    const mote_material *material = layer->material;
    if (plan->list->order != MOTE_ORDER_BY_MATERIAL || !material->commutative ||
        reads_colour(layer))
        return false;
    for (uint32_t i = 0; i < material->pass_count; i++)
        if (!adds_light(&material->passes[i]->colour_blend))
            return false;
    return true;
}

static bool passes_filter(const mote_draw_list *list, const struct draw_item *item)
{
    const mote_layer layer = layer_for_host(item->effect->simulation.description,
                                            item->executor->layer, item->executor->count);
    return list->filter(list->filter_context, &layer);
}

static bool add_item(struct draw_plan *plan, struct draw_item item)
{
    const struct layer_description *layer = item.executor->layer;
    if (!most_particles(item.executor) ||
        (layer->billboard.shape == MOTE_SHAPE_MESH && !layer->mesh) ||
        (plan->list->filter && !passes_filter(plan->list, &item)))
        return true;
    struct draw_item *items = buffer_reserve(&plan->list->account, &plan->list->items,
                                             (plan->item_count + 1) * sizeof item);
    if (!items)
        return false;
    items[plan->item_count++] = item;
    add_room(&plan->room, &item);
    if (is_see_through(layer) && !is_drawn_last(plan, layer)) {
        plan->blended = plan->blended ? plan->blended : layer->material;
        plan->order_matters |= !commute(plan->blended, layer->material) || reads_colour(layer);
    }
    return true;
}

static bool add_effect(struct draw_plan *plan, mote_effect *root)
{
    bool is_drawn = false;
    for (const mote_effect *member = root; member; member = next_in_family(root, member)) {
        const struct simulation *simulation = &member->simulation;
        mote_box bounds;
        /* Late bounds may not hold the particles. */
        const bool is_late = simulation->on_device && simulation->on_device->late_steps;
        if (is_late ? root->host.scale == 0
                    : !find_own_bounds(root, member, &bounds) || !is_in_view(plan, &bounds))
            continue;
        is_drawn = true;
        for (uint32_t i = 0; i < simulation->description->layer_count; i++)
            if (!add_item(plan, (struct draw_item){root, member, simulation->layers[i].executor}))
                return false;
    }
    if (root->simulation.description->unseen_timeout > 0)
        note_visibility(plan, root, is_drawn);
    return true;
}

/* ---- In what order ------------------------------------------------------------------------- */

/* The least and greatest depths of the box that holds a layer's positions. */
static void find_depths(const struct draw_item *item, struct vec3 forward, float depths[2])
{
    const struct executor *executor = item->executor;
    float along[3] = {forward.x, forward.y, forward.z};
    depths[0] = depths[1] = 0;
    if (executor->layer->is_local || item->root->is_converted) {
        float model[16];
        matrix_to_world(item, model);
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
static float depth_of(const struct draw_plan *plan, const struct draw_item *first,
                      const struct draw_item *end)
{
    const struct vec3 forward = vec3_scale(matrix_row(plan->camera->view, 2), -1);
    float least = INFINITY, most = -INFINITY;
    for (const struct draw_item *item = first; item < end; item++) {
        const struct layer_description *layer = item->executor->layer;
        /* A device may not have reported any bounds yet. */
        if (!is_see_through(layer) || is_drawn_last(plan, layer) || !item->executor->count)
            continue;
        float depths[2];
        find_depths(item, forward, depths);
        least = depths[0] < least ? depths[0] : least;
        most = depths[1] > most ? depths[1] : most;
    }
    const float middle = least / 2 + most / 2;
    if (isfinite(middle))
        return middle;
    float origin[3];
    memcpy(origin, &first->effect->pose.fields[POSE_POSITION], sizeof origin);
    map_point(&first->root->host.space, false, origin);
    return vec3_dot(forward, vec3_at(origin));
}

/* Where each kind of layer starts among the keys. Those that go by depth take half of them. */
static const uint32_t SOLID = 0, SOLID_READING_DEPTH = 1U << 29, SEE_THROUGH = 1U << 30,
                      ADDED_LAST = 3U << 30;

/* Layers that could join have the same, below SOLID_READING_DEPTH. The default order takes only a
 * quick look, which can leave layers of two kinds mixed. */
static uint32_t look_of(const struct draw_plan *plan, const struct draw_item *item)
{
    const struct layer_description *layer = item->executor->layer;
    if (plan->list->order == MOTE_ORDER_BY_MATERIAL && layer->billboard.shape != MOTE_SHAPE_LIGHT)
        return likeness_of(&plan->writer, item) % SOLID_READING_DEPTH;
    return (uint16_t)(layer->material->key ^ (layer->shader ? layer->shader->key : 0) ^
                      (layer->mesh ? layer->mesh->key : 0));
}

/* Opaque layers first, and among them those that read the scene's depth last. Then far to near, or
 * where the order cannot show, by look. */
static uint32_t key_of(const struct draw_plan *plan, const struct draw_item *item, float depth)
{
    const struct layer_description *layer = item->executor->layer;
    uint32_t kind = SEE_THROUGH;
    if (!is_see_through(layer))
        kind = layer->shader && layer->shader->reads_depth ? SOLID_READING_DEPTH : SOLID;
    else if (is_drawn_last(plan, layer))
        kind = ADDED_LAST;
    if (kind != SEE_THROUGH || !plan->order_matters)
        return kind + look_of(plan, item);
    /* Flipping these bits makes floats compare as unsigned integers do. */
    const uint32_t sign = 1U << 31, bits = (scalar){.real = depth}.bits;
    const uint32_t rising = bits & sign ? ~bits : bits | sign;
    return kind + (~rising >> 1);
}

static const sort_entry *sort_items(const struct draw_plan *plan)
{
    const struct draw_item *items = plan->list->items.start;
    sort_entry *entries = buffer_reserve(&plan->list->account, &plan->list->entries,
                                         2 * plan->item_count * sizeof *entries);
    if (!entries)
        return NULL;
    for (size_t i = 0, end = 0; i < plan->item_count;) {
        while (end < plan->item_count && items[end].effect == items[i].effect)
            end++;
        const float depth = plan->order_matters ? depth_of(plan, &items[i], &items[end]) : 0;
        for (; i < end; i++)
            entries[i] = make_entry(key_of(plan, &items[i], depth), i);
    }
    return sort_entries(entries, plan->item_count, 32);
}

/* ---- Building ------------------------------------------------------------------------------ */

static bool write_batches(struct draw_plan *plan)
{
    mote_draw_list *list = plan->list;
    if (!begin_batches(&plan->writer, &list->batches, &list->account, &plan->room))
        return false;
    const sort_entry *order = sort_items(plan);
    const struct draw_item *items = list->items.start;
    for (size_t i = 0; order && i < plan->item_count; i++) {
        /* A small effect would otherwise wait for its handle and its executor. */
        if (i + 3 < plan->item_count) {
            prefetch_bytes(items[entry_index(order[i + 3])].effect, 0,
                           offsetof(mote_effect, simulation.steps));
            prefetch_bytes(items[entry_index(order[i + 2])].executor, 0, 6 * CACHE_LINE);
        }
        if (!write_item(&plan->writer, &items[entry_index(order[i])], plan->camera))
            return false;
    }
    return order != NULL;
}

mote_status mote_draw_list_build(mote_draw_list *list, mote_effect *const *effects, size_t count,
                                 const mote_camera *camera)
{
    ENTER_FLOAT_MODE(mote_status, mote_draw_list_build(list, effects, count, camera));
    if (!list)
        return MOTE_ERROR_ARGUMENT;
    clear_batches(&list->batches, &list->account);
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
    for (size_t i = 0; i < count; i++) {
        /* Culling is quick, so these two cache misses must be asked for well ahead. */
        if (i + 8 < count) {
            prefetch_bytes(effects[i + 8], 0, offsetof(mote_effect, simulation.emitters));
            prefetch_bytes(effects[i + 4]->simulation.layers, 0, 3 * CACHE_LINE);
        }
        if (is_in_wrong_context(effects[i]->device))
            return MOTE_ERROR_GRAPHICS;
        if (!add_effect(&plan, effects[i]))
            return MOTE_ERROR_MEMORY;
    }
    if (write_batches(&plan))
        return MOTE_OK;
    clear_batches(&list->batches, &list->account);
    for (size_t i = 0; i < count; i++)
        if (effects[i]->account.device_fault == MOTE_ERROR_LOST)
            return MOTE_ERROR_LOST;
    return MOTE_ERROR_MEMORY;
}
