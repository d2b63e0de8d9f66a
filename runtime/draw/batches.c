#include "runtime/draw/batches.h"

#include "base/hash.h"
#include "base/hints.h"
#include "runtime/draw/conversion.h"
#include "runtime/draw/joining.h"
#include "runtime/draw/light_particles.h"
#include "runtime/draw/viewpoint.h"
#include "runtime/simulation/device.h"

struct pinned_batch {
    mote_batch batch;
    struct version *version;        /* owns the material, the billboard, the mesh and the shader */
    struct device_batch *on_device; /* owns the buffers, if it has any */
};

static size_t batch_count(const struct batches *batches)
{
    return batches->pinned.size / sizeof(struct pinned_batch);
}

mote_batch *batch_at(const struct batches *batches, size_t index)
{
    struct pinned_batch *pinned = batches->pinned.start;
    return index < batch_count(batches) ? &pinned[index].batch : NULL;
}

void clear_batches(struct batches *batches, struct account *account)
{
    const struct pinned_batch *pinned = batches->pinned.start;
    for (size_t i = 0; i < batch_count(batches); i++) {
        version_release(pinned[i].version);
        if (pinned[i].on_device)
            pinned[i].on_device->release(pinned[i].on_device);
    }
    batches->pinned.size = batches->lights.size = 0;
    age_image_copies(&batches->copies, account);
}

COLD void free_batches(struct batches *batches, struct account *account)
{
    clear_batches(batches, account);
    age_image_copies(&batches->copies, account);
    struct buffer *buffers[] = {&batches->pinned, &batches->arrays, &batches->lights,
                                &batches->scratch};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(account, buffers[i]);
}

/* ---- Room ---------------------------------------------------------------------------------- */

/* Lights are handed to the host, so they are drawn from a copy in its memory. */
static bool is_drawn_on_device(const struct draw_item *item)
{
    return item->effect->simulation.on_device &&
           item->executor->layer->billboard.shape != MOTE_SHAPE_LIGHT;
}

void add_room(struct batch_room *room, const struct draw_item *item)
{
    const struct executor *executor = item->executor;
    const mote_shape shape = executor->layer->billboard.shape;
    const mote_shader *shader = executor->layer->shader;
    const uint64_t count = is_drawn_on_device(item) ? 0 : executor->count;
    room->instances += count;
    room->runs++;
    if (item->root->is_converted) {
        room->material_bytes += size_of_scaled_material(item);
        room->uniforms += TINT_FLOATS;
    }
    if (has_headings(shape) || has_orientations(shape) || shape == MOTE_SHAPE_LIGHT)
        room->headings += count;
    if (shape == MOTE_SHAPE_STRIP)
        room->strip_points += count;
    if (!shader)
        return;
    room->extras += count * shader->extra_count;
    room->uniforms += shader->uniform_count;
    room->images += shader->image_count;
}

bool begin_batches(struct batch_writer *writer, struct batches *batches, struct account *account,
                   const struct batch_room *room)
{
    const uint64_t instances = room->instances + MAX_LANES;
    const uint64_t headings = padded((size_t)room->headings) + MAX_LANES;
    struct draw_target *target = &writer->target;
    *writer = (struct batch_writer){.batches = batches,
                                    .target = {.scratch = &batches->scratch, .account = account}};
    /* An instance that straddled two cache lines would take twice as long to write. */
    target->headings = buffer_reserve_aligned(
        account, &batches->arrays,
        headings * sizeof(mote_heading) + instances * sizeof(mote_instance) +
            room->strip_points * sizeof(mote_strip_point) + room->runs * sizeof(mote_run) +
            room->material_bytes + room->images * sizeof(mote_image *) +
            (room->uniforms + room->extras) * sizeof(float));
    if (!target->headings)
        return false;
    target->instances = (mote_instance *)(target->headings + headings);
    target->strip = (mote_strip_point *)(target->instances + instances);
    writer->runs = (mote_run *)(target->strip + room->strip_points);
    writer->materials = (char *)(writer->runs + room->runs);
    writer->images = (const mote_image **)(writer->materials + room->material_bytes);
    writer->uniforms = (float *)(writer->images + room->images);
    target->extras = writer->uniforms + room->uniforms;
    return true;
}

/* ---- Adding batches ------------------------------------------------------------------------ */

/* Only the last batch grows, so each batch's runs lie side by side. */
static void add_run(struct batch_writer *writer, mote_batch *batch, const struct draw_item *item)
{
    if (!batch->run_count || writer->runs[-1].effect != item->root) {
        *writer->runs++ = (mote_run){item->root, item->root->handle, batch->count, 0};
        batch->run_count++;
    }
    writer->runs[-1].count += item->executor->count;
    batch->count += item->executor->count;
}

/* Null if memory ran out. */
static struct pinned_batch *pin_batch(struct batch_writer *writer, const mote_batch *batch,
                                      const struct draw_item *item)
{
    struct pinned_batch *added =
        buffer_append(writer->target.account, &writer->batches->pinned, sizeof *added, SIZE_MAX);
    if (added) {
        added->batch = *batch;
        added->version = version_retain(item->effect->simulation.version);
        added->on_device = NULL;
    }
    return added;
}

static bool add_batch(struct batch_writer *writer, const mote_batch *batch,
                      const struct draw_item *item)
{
    struct batches *batches = writer->batches;
    mote_batch *last = batch_at(batches, batch_count(batches) - 1);
    if (!last || !can_join(last, batch)) {
        struct pinned_batch *added = pin_batch(writer, batch, item);
        if (!added)
            return false;
        last = &added->batch;
        last->runs = writer->runs;
        last->count = last->run_count = 0;
    }
    add_run(writer, last, item);
    return true;
}

/* ---- One layer ----------------------------------------------------------------------------- */

static void describe_batch(mote_batch *batch, const struct draw_item *item,
                           const struct draw_target *target)
{
    const struct layer_description *layer = item->executor->layer;
    const mote_shape shape = layer->billboard.shape;
    /* One at a time, as clearing a struct of this size first is slow for a small effect. */
    batch->material = layer->material;
    batch->billboard = &layer->billboard;
    batch->instances = target->instances;
    batch->headings = has_headings(shape) ? target->headings : NULL;
    batch->count = item->executor->count;
    batch->time = item->effect->simulation.time;
    batch->orientations = has_orientations(shape) ? (mote_orientation *)target->headings : NULL;
    batch->strip = shape == MOTE_SHAPE_STRIP ? target->strip : NULL;
    batch->mesh = shape == MOTE_SHAPE_MESH ? layer->mesh : NULL;
    batch->shader = layer->shader;
    batch->extras = batch->uniforms = batch->tint = NULL;
    batch->images = NULL;
    batch->buffers = NULL;
    matrix_to_world(item, batch->model);
}

static bool write_uniforms(const struct batch_writer *writer, struct executor *executor)
{
    const uint32_t count = executor->layer->shader->uniform_count;
    if (executor->layer->uniforms == ABSENT) {
        memset(writer->uniforms, 0, count * sizeof *writer->uniforms);
        return true;
    }
    const struct planes fields =
        buffer_planes(writer->target.account, writer->target.scratch, count, 1);
    if (!fields.start)
        return false;
    executor->ops->read(executor, executor->layer->uniforms, 0, 1, fields);
    for (size_t i = 0; i < count; i++)
        writer->uniforms[i] = fields.start[i * fields.stride].real;
    return true;
}

static bool add_shader(struct batch_writer *writer, mote_batch *batch, const struct draw_item *item)
{
    const struct layer_description *layer = item->executor->layer;
    const mote_shader *shader = layer->shader;
    if (!write_uniforms(writer, item->executor))
        return false;
    for (uint32_t i = 0; i < shader->image_count; i++) {
        writer->images[i] = present_image(&writer->batches->copies, writer->target.account,
                                          &item->effect->simulation, layer->shader_images[i]);
        if (!writer->images[i])
            return false;
    }
    batch->extras = writer->target.extras;
    batch->uniforms = writer->uniforms;
    batch->images = writer->images;
    writer->target.extras += batch->count * shader->extra_count;
    writer->uniforms += shader->uniform_count;
    writer->images += shader->image_count;
    return true;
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

static void convert_batch(struct batch_writer *writer, mote_batch *batch,
                          const struct draw_item *item)
{
    leave_to_instances(item, batch, writer->uniforms);
    writer->uniforms += TINT_FLOATS;
    const size_t size = size_of_scaled_material(item);
    if (size)
        batch->material = scale_material(item, (mote_material *)writer->materials);
    writer->materials += size;
}

static void skip_written(struct draw_target *target, const mote_batch *batch, size_t count)
{
    target->instances += count;
    target->headings += batch->headings || batch->orientations ? count : 0;
    target->strip += batch->strip ? count : 0;
}

/* Whether nothing of its batch but the instances depends on the effect. */
static bool is_plain(const struct draw_item *item)
{
    const struct layer_description *layer = item->executor->layer;
    const mote_material *material = layer->material;
    return !item->root->is_converted && !layer->is_local && !layer->is_sorted && !layer->shader &&
           !material->animated && (material->pass_count == 1 || material->commutative);
}

/* Many effects of one program are common, and need no batch of their own to be compared. */
static bool join_last_batch(struct batch_writer *writer, const struct draw_item *item)
{
    struct executor *executor = item->executor;
    struct pinned_batch *end =
        (void *)((char *)writer->batches->pinned.start + writer->batches->pinned.size);
    if (!executor->ops->draw(executor, &writer->target))
        return false;
    skip_written(&writer->target, &end[-1].batch, executor->count);
    add_run(writer, &end[-1].batch, item);
    return true;
}

static bool write_described(struct batch_writer *writer, const struct draw_item *item,
                            const mote_camera *camera)
{
    struct executor *executor = item->executor;
    const struct layer_description *layer = executor->layer;
    struct draw_target *target = &writer->target;
    mote_batch batch;
    describe_batch(&batch, item, target);
    if (layer->is_sorted)
        set_sort_view(target, &batch, camera, layer->sorts_by_distance);
    if (!executor->ops->draw(executor, target))
        return false;
    if (layer->billboard.shape == MOTE_SHAPE_LIGHT)
        return add_lights(writer, &batch, item);
    if (item->root->is_converted) {
        convert_instances(item, target->instances);
        convert_batch(writer, &batch, item);
    }
    if (layer->shader && !add_shader(writer, &batch, item))
        return false;
    skip_written(target, &batch, batch.count);
    writer->joinable = is_plain(item) ? layer : NULL;
    return add_batch(writer, &batch, item);
}

/* Takes over the device's batches, even if it fails. Each holds its own run. */
static bool add_device_batches(struct batch_writer *writer, mote_batch *batch,
                               const struct draw_item *item, struct device_batch *part)
{
    bool has_all = part != NULL;
    for (struct device_batch *next; part; part = next) {
        next = part->next;
        part->run = (mote_run){item->root, item->root->handle, 0, part->most};
        batch->buffers = &part->buffers;
        batch->count = part->most;
        batch->runs = &part->run;
        struct pinned_batch *added = pin_batch(writer, batch, item);
        if (added)
            added->on_device = part;
        else
            part->release(part);
        has_all &= added != NULL;
    }
    return has_all;
}

COLD NOINLINE static bool write_on_device(struct batch_writer *writer, const struct draw_item *item,
                                          const mote_camera *camera)
{
    const struct simulation *simulation = &item->effect->simulation;
    const struct layer_description *layer = item->executor->layer;
    struct draw_target nowhere = {0};
    mote_batch batch;
    describe_batch(&batch, item, &nowhere);
    batch.count = 0;
    batch.run_count = 1;
    set_sort_view(&nowhere, &batch, camera, layer->sorts_by_distance);
    if (item->root->is_converted)
        convert_batch(writer, &batch, item);
    if (layer->shader && !add_shader(writer, &batch, item))
        return false;
    batch.extras = NULL;
    writer->joinable = NULL;
    const struct instance_conversion conversion = conversion_of(item);
    return add_device_batches(
        writer, &batch, item,
        simulation->on_device->ops->draw(simulation, item->executor, nowhere.view, &conversion));
}

bool write_item(struct batch_writer *writer, const struct draw_item *item,
                const mote_camera *camera)
{
    if (is_drawn_on_device(item))
        return write_on_device(writer, item, camera);
    return item->executor->layer == writer->joinable && !item->root->is_converted
               ? join_last_batch(writer, item)
               : write_described(writer, item, camera);
}

/* ---- Finding what can be joined ------------------------------------------------------------ */

/* `size` is a multiple of 8. */
NOINLINE static uint64_t hash_words(uint64_t hash, const void *start, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof hash)
        hash = hash_number(hash, word_at((const unsigned char *)start + i));
    return hash;
}

uint32_t likeness_of(const struct batch_writer *writer, const struct draw_item *item)
{
    _Static_assert(sizeof(mote_billboard) % sizeof(uint64_t) == 0, "it is hashed by words");
    const struct layer_description *layer = item->executor->layer;
    mote_batch batch;
    describe_batch(&batch, item, &writer->target);
    uint64_t hash = layer->material->key + (batch.mesh ? batch.mesh->key : 0);
    if (item->root->is_converted) {
        leave_to_instances(item, &batch, writer->uniforms);
        hash += size_of_scaled_material(item) ? (scalar){.real = item->root->host.scale}.bits : 0;
    }
    hash = hash_words(hash, batch.billboard, sizeof *batch.billboard);
    if (layer->is_local || batch.model[10] != 1)
        hash = hash_words(hash, batch.model, sizeof batch.model);
    if (batch.tint)
        hash = hash_words(hash, batch.tint, TINT_FLOATS * sizeof(float));
    if (layer->material->animated)
        hash = hash_words(hash, &batch.time, sizeof batch.time);
    if (layer->shader && write_uniforms(writer, item->executor))
        hash = hash_words(hash + layer->shader->key, writer->uniforms,
                          layer->shader->uniform_count * sizeof(float));
    return (uint32_t)hash;
}
