#include "runtime/assimp/flatten.h"

#include "runtime/assimp/refusal.h"
#include "runtime/program/surface.h"

#include <assimp/cimport.h>
#include <string.h>

enum { MAX_FACE_CORNERS = 1024 };

const char too_many_triangles[] = "it has more triangles than the limit of 1048576";
const char too_deeply_nested[] = "its nodes are nested in a circle, or more than 1024 deep";

/* It only counts while it has no arrays. */
struct flattening {
    const struct aiScene *scene;
    bool follows_skins;
    mote_mesh_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
};

/* ---- Limits -------------------------------------------------------------------------------- */

static const char *count_faces(const struct aiMesh *part, size_t *triangles)
{
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        const unsigned corners = part->mFaces[i].mNumIndices;
        if (corners > MAX_FACE_CORNERS)
            return "one of its faces has more corners than the limit of 1024";
        *triangles += corners > 2 ? corners - 2 : 0;
    }
    return *triangles > MAX_MESH_TRIANGLES ? too_many_triangles : NULL;
}

static const char *count_below(const struct aiScene *scene, const struct aiNode *node,
                               unsigned depth, size_t *triangles)
{
    const char *excess = depth > MAX_NODE_DEPTH ? too_deeply_nested : NULL;
    for (unsigned i = 0; !excess && i < node->mNumMeshes; i++)
        excess = count_faces(scene->mMeshes[node->mMeshes[i]], triangles);
    for (unsigned i = 0; !excess && i < node->mNumChildren; i++)
        excess = count_below(scene, node->mChildren[i], depth + 1, triangles);
    return excess;
}

const char *find_excess(const struct aiScene *scene)
{
    size_t placed = 0, stored = 0;
    const char *excess = count_below(scene, scene->mRootNode, 0, &placed);
    for (unsigned i = 0; !excess && i < scene->mNumMeshes; i++)
        excess = count_faces(scene->mMeshes[i], &stored);
    return excess;
}

/* ---- Transforms ---------------------------------------------------------------------------- */

static struct aiMatrix4x4 product(struct aiMatrix4x4 outer, const struct aiMatrix4x4 *inner)
{
    aiMultiplyMatrix4(&outer, inner);
    return outer;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name)
{
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++)
        found = find_node(node->mChildren[i], name);
    return found;
}

/* In the pose that a skin was bound in, each of its bones gives the same transform. */
static struct aiMatrix4x4 placement(const struct flattening *flattening, const struct aiMesh *part,
                                    const struct aiMatrix4x4 *of_node)
{
    const struct aiBone *bone =
        flattening->follows_skins && part->mNumBones > 0 ? part->mBones[0] : NULL;
    const struct aiNode *node =
        bone ? find_node(flattening->scene->mRootNode, bone->mName.data) : NULL;
    struct aiMatrix4x4 matrix = node ? bone->mOffsetMatrix : *of_node;
    for (; node; node = node->mParent)
        matrix = product(node->mTransformation, &matrix);
    return matrix;
}

struct part_transform {
    struct vec3 axes[3], normal_axes[3], origin;
    bool mirrors;
};

/* The cofactors turn normals as the inverse's transpose would, and exist for a flattened part too.
 */
static struct part_transform transform_of(struct aiMatrix4x4 m)
{
    struct part_transform transform = {
        .axes = {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}},
        .origin = {m.a4, m.b4, m.c4}};
    const struct vec3 *axes = transform.axes;
    transform.mirrors = vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) < 0;
    for (size_t k = 0; k < 3; k++)
        transform.normal_axes[k] = vec3_scale(vec3_cross(axes[(k + 1) % 3], axes[(k + 2) % 3]),
                                              transform.mirrors ? -1 : 1);
    return transform;
}

static struct vec3 along_axes(const struct vec3 axes[3], struct aiVector3D v)
{
    return vec3_add(vec3_add(vec3_scale(axes[0], v.x), vec3_scale(axes[1], v.y)),
                    vec3_scale(axes[2], v.z));
}

/* ---- Parts --------------------------------------------------------------------------------- */

/* Assimp's v runs up in every format. */
static mote_mesh_vertex vertex_of(const struct aiMesh *part, unsigned index,
                                  const struct part_transform *transform)
{
    mote_mesh_vertex vertex = {0};
    vec3_store(vertex.position,
               vec3_add(along_axes(transform->axes, part->mVertices[index]), transform->origin));
    if (part->mNormals)
        vec3_store(vertex.normal,
                   vec3_direction(along_axes(transform->normal_axes, part->mNormals[index])));
    if (part->mTextureCoords[0]) {
        vertex.uv[0] = part->mTextureCoords[0][index].x;
        vertex.uv[1] = 1 - part->mTextureCoords[0][index].y;
    }
    return vertex;
}

/* Without normals each triangle gets vertices of its own, so that it can be flat. */
static void add_triangle(struct flattening *flattening, const struct aiMesh *part,
                         const unsigned *corners, const struct part_transform *transform)
{
    uint32_t *triangle = &flattening->indices[flattening->index_count];
    for (uint32_t k = 0; k < 3; k++) {
        const unsigned corner = corners[transform->mirrors ? (3 - k) % 3 : k];
        triangle[k] = (uint32_t)flattening->vertex_count + (part->mNormals ? corner : k);
        if (!part->mNormals)
            flattening->vertices[triangle[k]] = vertex_of(part, corner, transform);
    }
    lend_triangle_normal(flattening->vertices, triangle);
}

static void add_part(struct flattening *flattening, const struct aiMesh *part,
                     const struct aiMatrix4x4 *of_node)
{
    struct part_transform transform = {0};
    if (flattening->vertices)
        transform = transform_of(placement(flattening, part, of_node));
    const unsigned shared = part->mNormals ? part->mNumVertices : 0;
    for (unsigned i = 0; flattening->vertices && i < shared; i++)
        flattening->vertices[flattening->vertex_count + i] = vertex_of(part, i, &transform);
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        if (part->mFaces[i].mNumIndices != 3)
            continue;
        if (flattening->vertices)
            add_triangle(flattening, part, part->mFaces[i].mIndices, &transform);
        flattening->index_count += 3;
        flattening->vertex_count += part->mNormals ? 0 : 3;
    }
    flattening->vertex_count += shared;
}

static void add_node(struct flattening *flattening, const struct aiNode *node,
                     const struct aiMatrix4x4 *matrix)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = flattening->scene->mMeshes[node->mMeshes[i]];
        if (part->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON))
            add_part(flattening, part, matrix);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiMatrix4x4 inner = product(*matrix, &node->mChildren[i]->mTransformation);
        add_node(flattening, node->mChildren[i], &inner);
    }
}

bool flatten_scene(const struct aiScene *scene, bool follows_skins, const mote_mesh_sink *sink)
{
    struct flattening counted = {scene, .follows_skins = follows_skins}, filled = counted;
    add_node(&counted, scene->mRootNode, &scene->mRootNode->mTransformation);
    if (counted.index_count == 0)
        return refuse(sink, "it has no triangles");
    if (!sink->reserve(sink->context, counted.vertex_count, counted.index_count, &filled.vertices,
                       &filled.indices))
        return false;
    add_node(&filled, scene->mRootNode, &scene->mRootNode->mTransformation);
    return true;
}
