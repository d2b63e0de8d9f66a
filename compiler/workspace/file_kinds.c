#include "compiler/workspace/file_kinds.h"

#include "compiler/workspace/disk.h"

static bool has_any_extension(const char *path, const char *const *extensions)
{
    for (; *extensions; extensions++)
        if (path_has_extension(path, *extensions))
            return true;
    return false;
}

bool is_material_file(const char *path)
{
    return has_any_extension(path, (const char *const[]){".material", ".program", NULL});
}

bool is_script_file(const char *path)
{
    return is_material_file(path) ||
           has_any_extension(path, (const char *const[]){".particle", ".particle2", NULL});
}

bool is_image_file(const char *path)
{
    return has_any_extension(
        path, (const char *const[]){".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds", NULL});
}

bool is_mesh_file(const char *path)
{
    return has_any_extension(path, (const char *const[]){".gltf", ".glb", ".obj", ".fbx", NULL});
}
