#include "runtime/assimp/formats.h"

#include "base/characters.h"
#include "base/image/image_facts.h"
#include "base/memory.h"
#include "runtime/assimp/flatten.h"
#include "runtime/assimp/gltf_json.h"
#include "runtime/assimp/refusal.h"
#include "runtime/program/surface.h"

/* Assimp's parser of FBX text recurses, with no limit. */
enum { MAX_BRACKET_DEPTH = 256 };

static const char cut_short[] = "it is cut short";

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Assimp allocates what the lengths say before it compares them with the file's. */
static bool check_glb(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink)
{
    enum { VERSION_AT = 4, LENGTH_AT = 8, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    if (!starts_with(bytes, size, "glTF"))
        return refuse(sink, "it does not start as a GLB file does");
    if (size < HEADER_SIZE + CHUNK_HEADER_SIZE || little_endian(bytes + LENGTH_AT, 4) > size)
        return refuse(sink, cut_short);
    if (little_endian(bytes + VERSION_AT, 4) != 2)
        return refuse(sink, "it is not of version 2 of glTF");
    for (size_t at = HEADER_SIZE;
         at == HEADER_SIZE || at + CHUNK_HEADER_SIZE <= little_endian(bytes + LENGTH_AT, 4);) {
        const size_t length = little_endian(bytes + at, 4);
        if (length > size - at - CHUNK_HEADER_SIZE)
            return refuse(sink, cut_short);
        at += CHUNK_HEADER_SIZE + (length + 3) / 4 * 4;
    }
    return check_gltf_json(bytes + HEADER_SIZE + CHUNK_HEADER_SIZE,
                           little_endian(bytes + HEADER_SIZE, 4), sink);
}

/* Counting the faces is many times faster than reading them. */
static bool check_obj(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink)
{
    if (memchr(bytes, 0, size))
        return refuse(sink, "it holds zero bytes, so it is damaged or is not in UTF-8");
    size_t faces = 0;
    for (size_t i = 2; i < size; i++)
        faces += bytes[i - 1] == 'f' && is_line_end((char)bytes[i - 2]) && is_blank((char)bytes[i]);
    return faces <= MAX_MESH_TRIANGLES || refuse(sink, too_many_triangles);
}

static bool check_fbx(const uint8_t *bytes, size_t size, const mote_mesh_sink *sink)
{
    if (starts_with(bytes, size, "Kaydara FBX Binary"))
        return true;
    if (memchr(bytes, 0, size))
        return refuse(sink, "it does not start as an FBX file does");
    ptrdiff_t depth = 0;
    bool is_quoted = false, is_comment = false;
    for (size_t at = 0; at < size && depth <= MAX_BRACKET_DEPTH; at++) {
        is_comment = is_comment ? !is_line_end((char)bytes[at]) : !is_quoted && bytes[at] == ';';
        is_quoted ^= !is_comment && bytes[at] == '"';
        if (!is_comment && !is_quoted)
            depth += (bytes[at] == '{') - (bytes[at] == '}');
    }
    if (depth > MAX_BRACKET_DEPTH)
        return refuse(sink, "its brackets are nested more than 256 deep");
    return depth == 0 || refuse(sink, "it is cut short, or its brackets do not match");
}

const struct mesh_format *find_mesh_format(const char *name)
{
    static const struct mesh_format formats[] = {
        {".gltf", true, check_gltf_json},
        {".glb", true, check_glb},
        {".obj", false, check_obj},
        {".fbx", false, check_fbx},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++)
        if (equal_in_any_case(extension, formats[i].extension))
            return &formats[i];
    return NULL;
}
