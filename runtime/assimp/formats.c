#include "runtime/assimp/formats.h"

#include "base/characters.h"
#include "base/memory.h"
#include "runtime/assimp/flatten.h"
#include "runtime/assimp/gltf_json.h"
#include "runtime/program/surface.h"

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static uint32_t little_endian_at(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool is_space(uint8_t byte)
{
    return is_blank((char)byte) || is_line_end((char)byte);
}

static const char *check_gltf(const uint8_t *bytes, size_t size)
{
    size_t first = 0;
    while (first < size && is_space(bytes[first]))
        first++;
    return first < size && bytes[first] == '{' ? check_gltf_json(bytes, size)
                                               : "it is not JSON in UTF-8, as a .gltf file must be";
}

/* Assimp allocates what the lengths say before it compares them with the file's. */
static const char *check_glb(const uint8_t *bytes, size_t size)
{
    enum { VERSION_AT = 4, LENGTH_AT = 8, HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    if (!starts_with(bytes, size, "glTF"))
        return "it does not start as a GLB file does";
    if (size < HEADER_SIZE + CHUNK_HEADER_SIZE || little_endian_at(bytes + LENGTH_AT) > size)
        return cut_short;
    if (little_endian_at(bytes + VERSION_AT) != 2)
        return "it is not of version 2 of glTF";
    for (size_t at = HEADER_SIZE;
         at == HEADER_SIZE || at + CHUNK_HEADER_SIZE <= little_endian_at(bytes + LENGTH_AT);) {
        const size_t length = little_endian_at(bytes + at);
        if (length > size - at - CHUNK_HEADER_SIZE)
            return cut_short;
        at += CHUNK_HEADER_SIZE + (length + 3) / 4 * 4;
    }
    return check_gltf_json(bytes + HEADER_SIZE + CHUNK_HEADER_SIZE,
                           little_endian_at(bytes + HEADER_SIZE));
}

/* Counting the faces is many times faster than reading them. */
static const char *check_obj(const uint8_t *bytes, size_t size)
{
    if (memchr(bytes, 0, size))
        return "it holds zero bytes, so it is damaged or is not in UTF-8";
    size_t faces = 0;
    for (size_t i = 2; i < size; i++)
        faces += bytes[i - 1] == 'f' && is_line_end((char)bytes[i - 2]) && is_space(bytes[i]);
    return faces > MAX_MESH_TRIANGLES ? too_many_triangles : NULL;
}

static const char *check_fbx(const uint8_t *bytes, size_t size)
{
    if (starts_with(bytes, size, "Kaydara FBX Binary"))
        return NULL;
    if (memchr(bytes, 0, size))
        return "it does not start as an FBX file does";
    ptrdiff_t depth = 0;
    bool is_quoted = false, is_comment = false;
    for (size_t at = 0; at < size && depth <= MAX_BRACKET_DEPTH; at++) {
        is_comment = is_comment ? !is_line_end((char)bytes[at]) : !is_quoted && bytes[at] == ';';
        is_quoted ^= !is_comment && bytes[at] == '"';
        if (!is_comment && !is_quoted)
            depth += (bytes[at] == '{') - (bytes[at] == '}');
    }
    return depth > MAX_BRACKET_DEPTH ? too_deep : depth != 0 ? cut_short : NULL;
}

const struct mesh_format *find_mesh_format(const char *name)
{
    static const struct mesh_format formats[] = {
        {".gltf", true, check_gltf},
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
