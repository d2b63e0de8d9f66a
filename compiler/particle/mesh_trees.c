#include "compiler/particle/mesh_trees.h"

#include "compiler/language/surfaces.h"
#include "compiler/mesh/stored_tree.h"

/* A host's level replaces a param by the param's name, and any other mesh by its own. */
static const char *level_name(const struct model *model, const struct used_surface *used)
{
    for (uint32_t i = 0; used->address && i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        if (variable->type == TYPE_MESH && variable->address == used->address)
            return arena_string(model->code.compilation->lasting, variable->name);
    }
    return used->surface->mesh.name;
}

/* A mesh gets its tree when code first reads that. */
static void grow_tree(struct lowering *lowering, struct used_surface *used)
{
    if (used->solid || lowering->has_given_up)
        return;
    struct surface *solid = with_tree(lowering->compilation, used->surface, lowering->user_site);
    if (solid)
        solid->level_name = level_name(model_of(lowering), used);
    else
        lowering->has_given_up = true;
    used->solid = solid;
}

static ir_value fetch(struct lowering *lowering, const struct call *call, enum ir_type type,
                      ir_value index)
{
    const struct value mesh = call->arguments[0];
    grow_tree(lowering, &lowering->surfaces.items[mesh.image]);
    return ir_fetch(lowering->ir, type, table_of_mesh(mesh, MESH_TREE), index);
}

static ir_value tree_field(struct lowering *lowering, const struct call *call,
                           enum tree_field field)
{
    return fetch(lowering, call, IR_INT, ir_int(lowering->ir, field));
}

/* The node is clamped, since lanes that have left a walk go on reading. */
static ir_value node_field(struct lowering *lowering, const struct call *call, enum ir_type type,
                           uint32_t field)
{
    struct ir_function *ir = lowering->ir;
    const ir_value last = ir_add_int(ir, tree_field(lowering, call, TREE_END), -LEAF_SIZE);
    const ir_value node =
        ir_max(ir, ir_min(ir, call->arguments[1].parts[0], last), ir_int(ir, TREE_ROOT));
    return fetch(lowering, call, type, ir_add_int(ir, node, (int32_t)field));
}

static struct value lower_root(struct lowering *lowering, const struct call *call)
{
    (void)call;
    return scalar_value(TYPE_INT, ir_int(lowering->ir, TREE_ROOT));
}

static struct value lower_end(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_INT, tree_field(lowering, call, TREE_END));
}

static struct value lower_is_hosts(struct lowering *lowering, const struct call *call)
{
    return scalar_value(
        TYPE_BOOL, from_stored(lowering->ir, TYPE_BOOL, tree_field(lowering, call, TREE_IS_HOSTS)));
}

static struct value lower_next(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_INT, node_field(lowering, call, IR_INT, NODE_NEXT));
}

static struct value lower_child(struct lowering *lowering, const struct call *call)
{
    return scalar_value(TYPE_INT, ir_add_int(lowering->ir, call->arguments[0].parts[0], NODE_SIZE));
}

static struct value lower_is_leaf(struct lowering *lowering, const struct call *call)
{
    struct ir_function *ir = lowering->ir;
    return scalar_value(TYPE_BOOL,
                        ir_equal(ir, node_field(lowering, call, IR_INT, NODE_NEXT),
                                 ir_add_int(ir, call->arguments[1].parts[0], LEAF_SIZE)));
}

/* name, field */
#define NODE_VECTORS(X)         \
    X(node_low, NODE_LOW)       \
    X(node_high, NODE_HIGH)     \
    X(leaf_origin, LEAF_ORIGIN) \
    X(leaf_normal, LEAF_NORMAL) \
    X(leaf_x_axis, LEAF_X_AXIS) \
    X(leaf_shape, LEAF_SHAPE)

static struct value node_vector(struct lowering *lowering, const struct call *call,
                                enum node_field field)
{
    struct value vector = {.type = TYPE_VEC3};
    for (uint32_t i = 0; i < 3; i++)
        vector.parts[i] = node_field(lowering, call, IR_FLOAT, field + i);
    return vector;
}

#define X(name, field)                                                                   \
    static struct value lower_##name(struct lowering *lowering, const struct call *call) \
    {                                                                                    \
        return node_vector(lowering, call, field);                                       \
    }
NODE_VECTORS(X)
#undef X

const struct builtin_function *find_tree_function(const char *name)
{
    static const struct builtin_function functions[] = {
        {"_tree_root", 0, 0, "", lower_root},
        {"_tree_end", 1, 1, "mesh", lower_end},
        {"_is_hosts_level", 1, 1, "mesh", lower_is_hosts},
        {"_node_after", 2, 2, "mesh, node", lower_next},
        {"_first_child", 1, 1, "node", lower_child},
        {"_is_leaf", 2, 2, "mesh, node", lower_is_leaf},
#define X(name, field) {"_" #name, 2, 2, "mesh, node", lower_##name},
        NODE_VECTORS(X)
#undef X
    };
    return find_function_among(functions, COUNT_OF(functions), name);
}
