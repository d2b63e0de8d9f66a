#include "compiler/particle/change.h"

enum { MAX_DEPTH = 400 };

/* A value as it was a step ago. `value` is 0 if that cannot be had here. */
struct rewound {
    ir_value value;
    bool differs;
    uint32_t search; /* the entry holds only during that search */
};

/* The size of an image or a mesh, and the place of a signal's arguments, index tables that have no
 * past. */
static bool has_past(const struct model *model, uint32_t address)
{
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const struct variable *variable = model->variables.items[i];
        if ((variable->type == TYPE_IMAGE || variable->type == TYPE_MESH ||
             variable->member.kind == MOTE_MEMBER_SIGNAL) &&
            address - variable->address < variable_size(&variable->member))
            return false;
    }
    return address >= STATE_FIXED_SIZE || address - STATE_OLD_POSE < POSE_SIZE;
}

/* The old pose, unlike the last step's pose, leaves out a teleport. */
static ir_value past_of_leaf(struct model *model, const struct ir_instruction *leaf)
{
    struct ir_function *ir = model->code.ir;
    const uint32_t address = leaf->immediate.bits;
    if (leaf->op != IR_STATE || model->is_pacing)
        return 0;
    if (address - STATE_POSE < POSE_SIZE)
        return ir_leaf(ir, IR_STATE, leaf->type, address - STATE_POSE + STATE_OLD_POSE);
    if (!has_past(model, address))
        return 0;
    return ir_fetch(ir, leaf->type, TABLE_LAST_STATE, ir_int(ir, address));
}

static uint32_t past_of_table(const struct model *model, uint32_t table)
{
    if (table == TABLE_LAST_STATE)
        return model->is_pacing ? TABLE_PACED_STATE : TABLE_EARLIER_STATE;
    return table == TABLE_STATE && !model->is_pacing ? TABLE_LAST_STATE : table;
}

static struct rewound rewind_value(struct model *model, ir_value value, uint32_t depth);

static struct rewound rewind_operation(struct model *model, struct ir_instruction operation,
                                       uint32_t depth)
{
    struct rewound result = {0};
    ir_value operands[3] = {0};
    if (operation.op == IR_MERGE)
        operation.op = IR_SELECT;
    if (ir_ops[operation.op].class == IR_CONTROL || depth == MAX_DEPTH)
        return result;
    for (unsigned i = 0; i < ir_ops[operation.op].operands; i++) {
        const struct rewound operand = rewind_value(model, operation.operands[i], depth + 1);
        if (!operand.value)
            return (struct rewound){0};
        operands[i] = operand.value;
        result.differs |= operand.differs;
    }
    const uint32_t table = operation.immediate.bits;
    if (operation.op == IR_FETCH && past_of_table(model, table) != table) {
        operation.immediate.bits = past_of_table(model, table);
        result.differs = true;
    }
    result.value = ir_repeat(model->code.ir, &operation, operands);
    return result;
}

static struct rewound rewind_value(struct model *model, ir_value value, uint32_t depth)
{
    struct ir_function *ir = model->code.ir;
    if (model->rewound.items[value].search == model->rewind_count)
        return model->rewound.items[value];
    const struct ir_instruction instruction = *ir_at(ir, value);
    struct rewound result = {.value = past_of_leaf(model, &instruction), .differs = true};
    if (value == model->graph->new_age && !model->is_pacing && !ir_at(ir, instruction.region)->end)
        result.value = ir_subtract(ir, value, model->graph->dt);
    if (!result.value)
        result = rewind_operation(model, instruction, depth);
    /* A value is out of reach once its region has ended, and then its copy must serve. */
    if (!result.differs && !ir_at(ir, instruction.region)->end)
        result.value = value;
    result.search = model->rewind_count;
    return model->rewound.items[value] = result;
}

static void begin_search(struct model *model, bool is_pacing)
{
    while (model->rewound.count < model->code.ir->code.count)
        PUSH(model->arena, model->rewound, (struct rewound){0});
    model->rewind_count++;
    model->is_pacing = is_pacing;
}

struct value at_hosts_pace(struct model *model, struct value value)
{
    begin_search(model, true);
    for (uint32_t i = 0; i < type_size(value.type); i++) {
        const struct rewound paced = rewind_value(model, value.parts[i], 0);
        if (paced.differs)
            value.parts[i] = paced.value;
    }
    return value;
}

struct value change_in_step(struct model *model, struct value value)
{
    struct ir_function *ir = model->code.ir;
    begin_search(model, false);
    value.is_literal = value.is_whole = false;
    for (uint32_t i = 0; i < type_size(value.type); i++) {
        const ir_value now = value.parts[i];
        const struct rewound past = rewind_value(model, now, 0);
        value.parts[i] = ir_float(ir, 0);
        if (!past.differs)
            continue;
        model->reads_past = true;
        /* The side of a box may be infinite, and stay so. */
        value.parts[i] = ir_select(ir, ir_equal(ir, now, past.value), ir_float(ir, 0),
                                   ir_subtract(ir, now, past.value));
    }
    return value;
}
