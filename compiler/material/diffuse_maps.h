/* The textures of an ogre-next datablock, and the texture units that blend them as it would. */
#pragma once

#include "compiler/material/render_pass.h"
#include "grammar/diagnostics.h"

enum { MAX_DIFFUSE_MAPS = 16 };

#define DIFFUSE_MAP_NAMES                                                                          \
    "diffuse_map", "diffuse_map1", "diffuse_map2", "diffuse_map3", "diffuse_map4", "diffuse_map5", \
        "diffuse_map6", "diffuse_map7", "diffuse_map8", "diffuse_map9", "diffuse_map10",           \
        "diffuse_map11", "diffuse_map12", "diffuse_map13", "diffuse_map14", "diffuse_map15"

/* Gives the pass the units for the datablock's diffuse_map lines, in the diagnostics' arena. */
void read_diffuse_maps(struct diagnostics *diagnostics, const struct item *datablock,
                       struct render_pass *pass);
