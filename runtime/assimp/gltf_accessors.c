#include "runtime/assimp/gltf_accessors.h"

#include "base/memory.h"
#include "runtime/assimp/refusal.h"
#include "runtime/program/surface.h"

#include <math.h>

enum { SHORT_COMPONENTS = 5122, INT_COMPONENTS = 5125, FLOAT_COMPONENTS = 5126 };

enum { LINE_LOOP = 2, LINE_STRIP = 3, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

/* As Assimp reads a size: 0 if it is missing or negative. Doubles hold the products without
 * overflow. */
static double size_in(const json_t *object, const char *name)
{
    const json_int_t size = json_integer_value(json_object_get(object, name));
    return size > 0 ? (double)size : 0;
}

static bool is_of_type(const json_t *accessor, const char *type)
{
    const char *given = json_string_value(json_object_get(accessor, "type"));
    return given && strcmp(given, type) == 0;
}

static bool holds_floats(const json_t *accessor)
{
    return size_in(accessor, "componentType") == FLOAT_COMPONENTS;
}

/* ---- Each accessor by itself --------------------------------------------------------------- */

static double component_size(const json_t *object)
{
    const double type = size_in(object, "componentType");
    return type < SHORT_COMPONENTS ? 1 : type < INT_COMPONENTS ? 2 : 4;
}

static double item_size(const json_t *accessor)
{
    static const struct {
        const char *type;
        unsigned components;
    } types[] = {{"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_of_type(accessor, types[i].type))
            return types[i].components * component_size(accessor);
    return component_size(accessor);
}

/* Whether the view that `user` names holds `count` items from its offset on. */
static bool fits_view(const json_t *views, const json_t *user, double count, double size)
{
    const json_t *view = item_at(views, json_object_get(user, "bufferView"));
    const double stride = fmax(size_in(view, "byteStride"), size);
    return view &&
           size_in(user, "byteOffset") + (count - 1) * stride + size <= size_in(view, "byteLength");
}

/* Assimp 5.2's own test leaves out the offset, and so lets it read past a buffer's end. */
static bool has_its_data(const json_t *views, const json_t *accessor)
{
    const double count = size_in(accessor, "count"), size = item_size(accessor);
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    const double changes = size_in(sparse, "count");
    if (sparse && !(fits_view(views, indices, changes, component_size(indices)) &&
                    fits_view(views, json_object_get(sparse, "values"), changes, size)))
        return false;
    /* One without a view is all zeros, which Assimp allocates. */
    return json_object_get(accessor, "bufferView") ? fits_view(views, accessor, count, size)
                                                   : count <= MAX_MESH_VERTICES;
}

/* ---- What uses them ------------------------------------------------------------------------ */

/* Assimp 5.2 takes the bytes of any position, normal or uv for floats. */
static bool is_quantised(const json_t *attributes, const json_t *accessors)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *accessor = item_at(accessors, json_object_get(attributes, names[i]));
        if (json_object_get(accessor, "componentType") && !holds_floats(accessor))
            return true;
    }
    return false;
}

/* glTF requires it, and Assimp reads some attributes by the count of the positions. */
static bool have_count(json_t *attributes, const json_t *accessors, double count)
{
    for (void *member = json_object_iter(attributes); member;
         member = json_object_iter_next(attributes, member)) {
        const json_t *accessor = item_at(accessors, json_object_iter_value(member));
        if (accessor && size_in(accessor, "count") != count)
            return false;
    }
    return true;
}

/* Assimp counts the faces of a strip, a fan or a loop by a subtraction, which must not go below 1.
 */
static double fewest_corners(const json_t *primitive)
{
    const double mode = size_in(primitive, "mode");
    if (mode == TRIANGLE_STRIP || mode == TRIANGLE_FAN)
        return 3;
    return mode == LINE_LOOP || mode == LINE_STRIP ? 2 : 0;
}

static bool check_primitive(const json_t *primitive, const json_t *accessors,
                            const mote_mesh_sink *sink)
{
    json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *targets = json_object_get(primitive, "targets");
    if (is_quantised(attributes, accessors))
        return refuse(sink,
                      "its positions, normals or uvs are quantised, and only floats can be read");
    const double count =
        size_in(item_at(accessors, json_object_get(attributes, "POSITION")), "count");
    const json_t *indices = item_at(accessors, json_object_get(primitive, "indices"));
    if ((indices ? size_in(indices, "count") : count) < fewest_corners(primitive))
        return refuse(sink, "one of its strips, fans or loops has too few vertices");
    /* Assimp 5.2 crashes if none of a loop's indices names a vertex, which only the buffer shows.
     */
    if (indices && size_in(primitive, "mode") == LINE_LOOP)
        return refuse(sink, "it has a loop of lines with indices; export it without its lines");
    bool is_even = have_count(attributes, accessors, count);
    for (size_t i = 0; i < json_array_size(targets); i++)
        is_even &= have_count(json_array_get(targets, i), accessors, count);
    return is_even || refuse(sink, "the attributes of one of its parts differ in their counts");
}

/* Assimp 5.2 crashes on a skin without these matrices, though glTF allows one. */
static bool check_skin(const json_t *skin, const json_t *accessors, const mote_mesh_sink *sink)
{
    const json_t *matrices = item_at(accessors, json_object_get(skin, "inverseBindMatrices"));
    const size_t joints = json_array_size(json_object_get(skin, "joints"));
    return (is_of_type(matrices, "MAT4") && size_in(matrices, "count") >= (double)joints) ||
           refuse(sink, "it has a skin without inverse bind matrices for all its joints");
}

bool check_accessors(const json_t *file, const mote_mesh_sink *sink)
{
    const json_t *accessors = json_object_get(file, "accessors");
    const json_t *meshes = json_object_get(file, "meshes"), *skins = json_object_get(file, "skins");
    for (size_t i = 0; i < json_array_size(accessors); i++)
        if (!has_its_data(json_object_get(file, "bufferViews"), json_array_get(accessors, i)))
            return refuse(sink, "one of its accessors goes past the end of its data");
    for (size_t mesh = 0; mesh < json_array_size(meshes); mesh++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, mesh), "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++)
            if (!check_primitive(json_array_get(primitives, i), accessors, sink))
                return false;
    }
    for (size_t i = 0; i < json_array_size(skins); i++)
        if (!check_skin(json_array_get(skins, i), accessors, sink))
            return false;
    return true;
}
