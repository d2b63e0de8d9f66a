#include "compiler/workspace/file_kinds.h"

#include "compiler/workspace/disk.h"

enum file_kind { FILE_OF_SYSTEMS, FILE_OF_MATERIALS, FILE_OF_IMAGE, FILE_OF_MESH };

static const struct {
    const char *extension;
    enum file_kind kind;
} kinds[] = {
    {".particle", FILE_OF_SYSTEMS},   {".particle2", FILE_OF_SYSTEMS},
    {".material", FILE_OF_MATERIALS}, {".program", FILE_OF_MATERIALS},
    {".png", FILE_OF_IMAGE},          {".jpg", FILE_OF_IMAGE},
    {".jpeg", FILE_OF_IMAGE},         {".tga", FILE_OF_IMAGE},
    {".bmp", FILE_OF_IMAGE},          {".dds", FILE_OF_IMAGE},
    {".gltf", FILE_OF_MESH},          {".glb", FILE_OF_MESH},
    {".obj", FILE_OF_MESH},           {".fbx", FILE_OF_MESH},
};

static bool is_of_kind(const char *path, enum file_kind kind)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].kind == kind && path_has_extension(path, kinds[i].extension))
            return true;
    return false;
}

bool is_material_file(const char *path)
{
    return is_of_kind(path, FILE_OF_MATERIALS);
}

bool is_script_file(const char *path)
{
    return is_of_kind(path, FILE_OF_SYSTEMS) || is_material_file(path);
}

bool is_image_file(const char *path)
{
    return is_of_kind(path, FILE_OF_IMAGE);
}

bool is_mesh_file(const char *path)
{
    return is_of_kind(path, FILE_OF_MESH);
}

const char *known_extension(size_t index)
{
    return index < COUNT_OF(kinds) ? kinds[index].extension : NULL;
}
