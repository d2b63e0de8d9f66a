/* Has Assimp read a file, asking of it as little as will do. */
#include "base/float_mode.h"
#include "base/memory.h"
#include "runtime/assimp/file_system.h"
#include "runtime/assimp/flatten.h"
#include "runtime/assimp/formats.h"
#include "runtime/assimp/obj_text.h"
#include "runtime/assimp/refusal.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <stdio.h>

static const char not_gltf_2[] = "it is damaged, or is not of version 2 of glTF";

static const struct aiScene *import(struct file_system *files)
{
    static const char *const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_READ_MATERIALS,  AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS,    AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        aiSetImportPropertyInteger(properties, unwanted[i], false);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const struct aiScene *scene = aiImportFileExWithProperties(
        files->name, aiProcess_ValidateDataStructure, &files->io, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

static bool explain_failure(const struct file_system *files, const mote_mesh_sink *sink)
{
    char reason[256];
    const char *error = aiGetErrorString();
    if (files->missing[0])
        (void)snprintf(reason, sizeof reason, "it needs '%s', which is not beside it",
                       files->missing);
    else if (strstr(error, "No suitable reader"))
        (void)snprintf(reason, sizeof reason, "%s", not_gltf_2);
    else
        (void)snprintf(reason, sizeof reason, "it is damaged or cut short (Assimp says: %.*s)",
                       (int)strnlen(error, 200), error);
    return refuse(sink, reason);
}

/* Where its two importers of glTF both decline a file, Assimp tries all its others. */
static bool is_gltf_2(const struct aiScene *scene)
{
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++)
        if (strcmp(facts->mKeys[i].data, AI_METADATA_SOURCE_FORMAT) == 0 &&
            facts->mValues[i].mType == AI_AISTRING)
            return strstr(((const struct aiString *)facts->mValues[i].mData)->data, "glTF2");
    return false;
}

/* Releases the scene. */
static bool convert(const struct aiScene *scene, const struct mesh_format *format,
                    const mote_mesh_sink *sink)
{
    const char *problem = format->is_gltf && !is_gltf_2(scene) ? not_gltf_2 : find_excess(scene);
    if (problem) {
        aiReleaseImport(scene);
        return refuse(sink, problem);
    }
    /* A glTF's vertices keep their order, which a host that skins them may rely on. */
    scene = aiApplyPostProcessing(
        scene, aiProcess_Triangulate | (format->is_gltf ? 0 : aiProcess_JoinIdenticalVertices));
    if (!scene)
        return refuse(sink, "its faces cannot be cut into triangles");
    const bool is_flattened = flatten_scene(scene, format->is_gltf, sink);
    aiReleaseImport(scene);
    return is_flattened;
}

static bool decode(const struct mesh_format *format, const uint8_t *bytes, size_t size,
                   const mote_mesh_sink *sink)
{
    /* The real name could hold a folder, or be that of a side file. */
    char name[16];
    (void)snprintf(name, sizeof name, "<mesh>%s", format->extension);
    struct file_system files = file_system_begin(name, bytes, size, format->is_gltf ? sink : NULL);
    /* Assimp keeps its last error in one string for the whole process. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene = import(&files);
    const bool is_decoded = scene ? convert(scene, format, sink) : explain_failure(&files, sink);
    pthread_mutex_unlock(&lock);
    file_system_end(&files);
    return is_decoded;
}

static bool decode_obj(const struct mesh_format *format, const uint8_t *bytes, size_t size,
                       const mote_mesh_sink *sink)
{
    const struct obj_text text = tidy_obj(bytes, size);
    const bool is_decoded =
        text.problem[0] ? refuse(sink, text.problem) : decode(format, text.bytes, text.size, sink);
    free(text.bytes);
    return is_decoded;
}

bool mote_assimp_decode_mesh(const char *name, const uint8_t *bytes, size_t size,
                             const mote_mesh_sink *sink)
{
    ENTER_FLOAT_MODE(bool, mote_assimp_decode_mesh(name, bytes, size, sink));
    if (!name || !bytes || !sink || !sink->reserve || !sink->explain)
        return false;
    const struct mesh_format *format = find_mesh_format(name);
    if (!format)
        return refuse(sink, "only .gltf, .glb, .obj and .fbx files are read");
    static const uint8_t byte_order_mark[] = {0xef, 0xbb, 0xbf};
    if (size >= sizeof byte_order_mark && !memcmp(bytes, byte_order_mark, sizeof byte_order_mark)) {
        bytes += sizeof byte_order_mark;
        size -= sizeof byte_order_mark;
    }
    if (size == 0)
        return refuse(sink, "it is empty");
    if (!format->check(bytes, size, sink))
        return false;
    return strcmp(format->extension, ".obj") == 0 ? decode_obj(format, bytes, size, sink)
                                                  : decode(format, bytes, size, sink);
}
