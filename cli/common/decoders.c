#include "cli/common/decoders.h"

#include <mote_assimp.h>
#include <mote_sdl.h>

mote_decode_image *image_decoder(void)
{
    return mote_sdl_decode_image;
}

mote_decode_mesh *mesh_decoder(void)
{
#ifdef WITH_ASSIMP
    return mote_assimp_decode_mesh;
#else
    return NULL;
#endif
}
