#include "tests/runtime/assimp/mesh_files.h"

#include <string.h>

/* These are null without a leak checker. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*) */
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */

static const char obj[] = "mtllib lost.mtl\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                          "usemtl lost\nf 1/1 2/2 3/3\n";

static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nObjects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *9 {\n a: -5,0,0,-3,0,0,-5,1,0\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n"
    "  LayerElementUV: 0 {\n MappingInformationType: \"ByPolygonVertex\"\n"
    "   ReferenceInformationType: \"Direct\"\n UV: *6 {\n a: 0,0,1,0,0,1\n }\n }\n"
    "  Layer: 0 {\n LayerElement: {\n Type: \"LayerElementUV\"\n TypedIndex: 0\n }\n }\n }\n"
    " Model: 2, \"Model::Triangle\", \"Mesh\" {\n Version: 232\n Properties70: {\n"
    "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",5,0,0\n }\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n";

static const struct {
    float positions[9], normals[9], uvs[6];
    uint8_t joints[12];
    float weights[12], inverse_bind[16];
} buffer = {{0, 0, 0, 2, 0, 0, 0, 1, 0},
            {0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F},
            {0, 1, 1, 1, 0, 0},
            {0},
            {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1}};

const struct mesh_bytes triangle_obj = {"a.obj", obj, sizeof obj - 1};
const struct mesh_bytes triangle_fbx = {"a.FBX", fbx, sizeof fbx - 1};
const struct mesh_bytes triangle_bin = {"tri angle.bin", &buffer, sizeof buffer};

#define ACCESSOR(offset, component, count, type)                                      \
    "{\"bufferView\": 0, \"byteOffset\": " #offset ", \"componentType\": " #component \
    ", \"count\": " #count ", \"type\": \"" #type "\"}"

static const char *json(const char *nodes, const char *more, const char *uri)
{
    const char *skins =
        strstr(nodes, "skin") ? "{\"joints\": [2], \"inverseBindMatrices\": 5}" : "";
    return scratch_format(
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],\n"
        "\"nodes\": [%s], \"skins\": [%s],\n"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": "
        "2%s}}]}],\n"
        "\"buffers\": [{%s\"byteLength\": 220}],\n"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 220}],\n"
        "\"accessors\": [%s, %s, %s, %s, %s, %s]}",
        nodes, skins, more, uri, ACCESSOR(0, 5126, 3, VEC3), ACCESSOR(36, 5126, 3, VEC3),
        ACCESSOR(72, 5126, 3, VEC2), ACCESSOR(96, 5121, 3, VEC4), ACCESSOR(108, 5126, 3, VEC4),
        ACCESSOR(156, 5126, 1, MAT4));
}

struct mesh_bytes triangle_gltf(const char *nodes, const char *more)
{
    const char *text = json(nodes, more, "\"uri\": \"tri%20angle.bin\", ");
    return (struct mesh_bytes){"a.gltf", text, strlen(text)};
}

struct mesh_bytes triangle_glb(void)
{
    enum { TEXT_SIZE = 1024 };
    static struct {
        char magic[4];
        uint32_t version, size, text_size;
        char text_kind[4], text[TEXT_SIZE];
        uint32_t buffer_size;
        char buffer_kind[4], buffer[sizeof buffer];
    } file = {"glTF", 2, sizeof file, TEXT_SIZE, "JSON", "", sizeof buffer, "BIN", ""};
    memcpy(file.text, scratch_format("%-*s", TEXT_SIZE, json(ONE_NODE, "", "")), TEXT_SIZE);
    memcpy(file.buffer, &buffer, sizeof buffer);
    return (struct mesh_bytes){"a.glb", &file, sizeof file};
}

void write_mesh_file(const char *folder, struct mesh_bytes file)
{
    scratch_write_bytes(scratch_format("%s/%s", folder, file.name), file.bytes, file.size);
}

bool decode_damaged_mesh(const char *name, const uint8_t *bytes, size_t size,
                         const mote_mesh_sink *sink)
{
    if (__lsan_disable)
        __lsan_disable();
    const bool is_decoded = mote_assimp_decode_mesh(name, bytes, size, sink);
    if (__lsan_enable)
        __lsan_enable();
    return is_decoded;
}
