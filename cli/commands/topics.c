#include "cli/commands/topics.h"

/* clang-format off */
#define LINE(name, declaration, meaning) {name, declaration, meaning, ""}

const struct topic topics[] = {
    {"blend", "How particles are laid over the picture.",
     "blend MODE",
     "Replaces the material's blending. With no material, the pixel is the particle's colour.",
     "Modes:", {
        LINE("add", "", "adds the colour, times its alpha"),
        LINE("alpha", "", "covers the picture, as far as the alpha says"),
        LINE("premultiplied", "", "the same, for a colour that is multiplied by its alpha already"),
        LINE("multiply", "", "tints the picture"),
        LINE("opaque", "", "replaces the picture, and alone writes depth")}},

    {"child", "Layers of one effect.",
     "particle_system NAME { }",
     "A system inside another has its own quota, material and attributes, and shares its parent's "
     "transform, params and signals. See CHILDREN in 'man 5 mote'.",
     "Lines:", {
        LINE("delay", "0", "seconds before it starts"),
        LINE("autostart", "true", "if false, it gives births only by `emit` and `start`"),
        LINE("enabled", "true", "while off, it and its children give no births; may be an expression")}},

    {"emit", "Births that code asks for.",
     "emit NAME COUNT",
     "Gives exactly COUNT births from the emitter of that name, or from each emitter of that "
     "child, at the particle or else at the origin. See CHILDREN in 'man 5 mote'.",
     "Clauses:", {
        LINE("at", "PLACE", "they happen there, in the space that `position` has"),
        LINE("towards", "DIRECTION", "turns the emitter's +Y that way")}},

    {"image", "Textures that a script computes.",
     "image NAME { }",
     "Makes a texture when a system is compiled. Its name serves as a material, and wherever an "
     "image file's does. See IMAGES in 'man 5 mote'.",
     "Lines:", {
        LINE("size", "64 64", "the width and height of one frame"),
        LINE("frames", "1", "their number; they lie side by side"),
        LINE("let", "NAME = EXPR", "a value for the lines below"),
        LINE("pixel", "= EXPR", "the colour, from `uv` (0 to 1) and `frame`"),
        LINE("frames", "\"FILE\"...", "in place of `pixel`: packs those images")}},

    {"light", "Particles that light the scene.",
     "renderer light",
     "Draws nothing, and makes each particle a point light for the Lit affector, lighting(), the "
     "floor and the host.",
     "Attributes:", {
        LINE("size.x", "", "the light's radius"),
        LINE("colour", "", "its colour, which may exceed 1, times its alpha")}},

    {"mesh", "Particles as solid shapes, and shapes that a script computes.",
     "mesh NAME { }",
     "Makes a mesh when a system is compiled. A system with `renderer mesh` and `mesh NAME` draws "
     "each particle as one, by its `scale` and `orientation`. NAME may also be a glTF, GLB, OBJ or "
     "FBX file, or Sphere, Cube, Cone, Cylinder, Disc or Torus.",
     "Lines:", {
        LINE("size", "16 16", "quads along u and v"),
        LINE("patches", "1", "separate sheets of them, which `patch` numbers"),
        LINE("crease", "60", "edges that turn by more degrees stay sharp"),
        LINE("let", "NAME = EXPR", "a value for the lines below"),
        LINE("vertex", "= EXPR", "the position, from `uv` (0 to 1) and `patch`"),
        LINE("normal", "= EXPR", "in place of the surface's own"),
        LINE("uv", "= EXPR", "other texture coordinates")}},

    {"pixel", "Code that runs for each pixel.",
     "on pixel { }",
     "Runs on the GPU for each pixel of a particle. It reads attributes, params, settings and "
     "`time`, and changes none. See PIXEL AND VERTEX CODE in 'man 5 mote'.",
     "Names:", {
        LINE("pixel", "", "the vec4 to draw; it starts as what the material gives, and may exceed 1"),
        LINE("discard", "", "drops the pixel"),
        LINE("fade(share)", "", "makes it fainter, whatever the blending"),
        LINE("uv", "", "from 0, 0 at the top left to 1, 1"),
        LINE("world_position, normal", "", "of this pixel"),
        LINE("tangent, bitangent", "", "the directions in which u and v grow"),
        LINE("view, eye_distance", "", "the unit vector towards the eye, and how far that is"),
        LINE("scene_position", "", "the solid scene behind this pixel"),
        LINE("scene_distance", "", "how far behind that is; infinity if there is none"),
        LINE("scene_colour(offset)", "", "the picture so far, at an offset in its heights"),
        LINE("material_at(uv)", "", "what the material gives elsewhere"),
        LINE("lighting(normal)", "", "the light that reaches this pixel"),
        LINE("sample, sample_tiled", "", "an image's colour; the second repeats")}},

    {"play", "One effect inside another.",
     "play NAME(PARAM = EXPR, ...)",
     "Runs a whole copy of a top-level system, with its own clock, params, handlers, children, "
     "quotas and seed. `play_quota 64`, in the system that plays, bounds its live copies of each "
     "other one. See PLAYING OTHER SYSTEMS in 'man 5 mote'.",
     "Clauses:", {
        LINE("at", "PLACE", "it starts there, and not at the particle or the origin"),
        LINE("towards", "DIRECTION", "turns its +Y that way"),
        LINE("attached", "", "it follows the particle, and stops emitting when that dies")}},

    {"ribbon", "Particles joined into strips.",
     "renderer ribbon",
     "Joins the particles of each `strand`, in the order of their birth, in a strip that is "
     "`size.x` wide.",
     "Settings:", {
        LINE("ribbon_facing", "camera", "the strip faces the eye; the default"),
        LINE("ribbon_facing", "self", "it lies across each particle's `facing`"),
        LINE("ribbon_uv", "points", "u runs from 0 to 1 in equal steps; the default"),
        LINE("ribbon_uv", "length", "it does so by distance"),
        LINE("ribbon_uv", "tile LENGTH", "it grows by 1 for each LENGTH, and stays put")}},

    {"vertex", "Code that moves each vertex.",
     "on vertex { }",
     "Runs on the GPU for each corner of a quad or vertex of a mesh. Give the system a "
     "`bounds_margin` for as far as it moves them. See PIXEL AND VERTEX CODE in 'man 5 mote'.",
     "Names:", {
        LINE("world_position, normal", "", "of this vertex; both may be assigned"),
        LINE("uv, view, eye_distance", "", "as in pixel code")}},

    {0},
};
/* clang-format on */
