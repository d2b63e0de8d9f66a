#include "compiler/mesh/lower_mesh.h"

#include "compiler/language/expressions.h"
#include "grammar/foreign_words.h"

_Static_assert(sizeof(mote_mesh_vertex) == MAX_BLOCK_VALUES * sizeof(scalar),
               "a block's values are read as a vertex");

const struct block_kind mesh_blocks = {
    .name = "mesh",
    .context = {.place = "in a mesh",
                .hint = "a mesh is made once, from 'uv' and 'patch'; 'on vertex' can move it"},
    .bindings = (const char *const[]){"vertex", "normal", "uv", NULL},
    .contents_hint = "a mesh holds 'size U V', 'patches N', 'crease DEGREES', 'let's, "
                     "'vertex = ...', 'normal = ...' and 'uv = ...'",
    .unknown_name_hint = "a mesh is made once, so it sees only 'let's and 'const's",
    .size_problem = "a side needs at least one quad, and not too many",
    .size_hint = "as in 'size 32 16'",
    .foreign_names = FOREIGN_CONSTANT,
};

static ir_value share_of_side(struct ir_function *ir, ir_value place, uint32_t quads)
{
    return ir_divide(ir, ir_to_float(ir, place), ir_float(ir, (float)quads));
}

/* Gives `uv`. */
static struct value bind_vertex_place(struct block_code *code, struct patches patches)
{
    struct lowering *lowering = &code->lowering;
    struct ir_function *ir = lowering->ir;
    const ir_value row = ir_binary(ir, IR_REMAINDER, code->row, ir_int(ir, patches.rows + 1));
    const ir_value patch = share_of_side(ir, ir_subtract(ir, code->row, row), patches.rows + 1);
    const struct value uv = {.type = TYPE_VEC2,
                             .parts = {share_of_side(ir, code->column, patches.columns),
                                       share_of_side(ir, row, patches.rows)}};
    bind_local(lowering, &(struct word){.text = "uv"}, uv, false);
    bind_local(lowering, &(struct word){.text = "patch"}, scalar_value(TYPE_FLOAT, patch), false);
    return uv;
}

/* Outputs what the block assigns to the name, or else `fallback`. */
static struct value output(struct block_code *code, const char *name, struct value fallback)
{
    const struct expression *binding = find_binding(code->block, name);
    const struct value value =
        binding ? lower_as(&code->lowering, binding, fallback.type) : fallback;
    for (uint32_t i = 0; i < type_size(value.type); i++)
        add_block_value(code, value.parts[i]);
    return value;
}

bool lower_mesh(struct compilation *compilation, const struct item *block, struct patches patches,
                struct lowered_block *lowered)
{
    struct block_code *code = begin_block_code(compilation, &mesh_blocks, block,
                                               block->words.items[0].text, patches.columns + 1);
    const struct value uv = bind_vertex_place(code, patches);
    const struct value zero = zero_value(code->lowering.ir, TYPE_VEC3);
    lower_block_lets(code);
    if (!find_binding(block, "vertex")) {
        report(compilation->diagnostics, block->where, ERROR_MALFORMED,
               "neither this mesh nor its parents have a 'vertex = ...'");
        hint(compilation->diagnostics, "add one, as in 'vertex = vec3(uv.x, -uv.y, 0)'");
    }
    bind_local(&code->lowering, &(struct word){.text = "vertex"}, output(code, "vertex", zero),
               false);
    output(code, "normal", zero);
    output(code, "uv", uv);
    return end_block_code(code, lowered);
}
