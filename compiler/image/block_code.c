#include "compiler/image/block_code.h"

#include "base/hash.h"
#include "compiler/image/images.h"
#include "compiler/image/metering.h"
#include "compiler/ir/finish.h"
#include "compiler/language/environment.h"
#include "compiler/language/names.h"
#include "compiler/language/random.h"
#include "compiler/language/sampling.h"
#include "compiler/language/statements.h"
#include "compiler/workspace/values.h"
#include "grammar/foreign_syntax.h"

static void report_unknown(struct lowering *lowering, const struct word *name)
{
    /* A running effect's names, the last two of which come by way of the prelude's to_world(). */
    static const char *const running[] = {
        "dt",    "time",  "count",     "emitted", "origin", "origin_velocity",
        "index", "batch", "_rotation", "_scale"};
    struct suggestion suggestion = suggest_local(lowering, name);
    for (size_t i = 0; i < COUNT_OF(running); i++) {
        if (!require_context(lowering, name->where, name->text, !word_is(name, running[i])))
            return;
        if (running[i][0] != '_' && !suggestion.listener)
            suggestion_offer(&suggestion, running[i]);
    }
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "name", name->text);
    if (lowering->diagnostics->was_listed)
        hint_at_name(lowering, name, suggestion,
                     ((struct block_code *)lowering)->kind->unknown_name_hint);
}

void report_stray_item(struct diagnostics *diagnostics, const struct block_kind *kind,
                       const struct item *item)
{
    report(diagnostics, item->where, ERROR_OUT_OF_PLACE, "this", kind->context.place);
    hint(diagnostics, "%s", kind->contents_hint);
    if (item->kind == ITEM_PROPERTY)
        hint_foreign_declaration(diagnostics, item, "let");
}

bool read_block_size(struct diagnostics *diagnostics, const struct block_kind *kind,
                     const struct item *line, float size[2])
{
    read_vector(diagnostics, line, size, 2);
    if (size[0] < 1 || size[1] < 1 || size[0] > MAX_BLOCK_SIDE || size[1] > MAX_BLOCK_SIDE) {
        report_past_limit(diagnostics, where_values_are(line), kind->size_problem, MAX_BLOCK_SIDE,
                          kind->size_hint);
        return false;
    }
    return true;
}

struct block_code *begin_block_code(struct compilation *compilation, const struct block_kind *kind,
                                    const struct item *block, const char *name, uint32_t width)
{
    /* A block has no variables: `uv` and the like are locals. */
    struct environment *environment = NEW(compilation->arena, struct environment);
    *environment = (struct environment){.report_unknown = report_unknown,
                                        .foreign_names = kind->foreign_names,
                                        .read_qualified = refuse_qualified,
                                        .perform = refuse_statement,
                                        .find_image = find_image};
    struct block_code *code = NEW(compilation->arena, struct block_code);
    *code = (struct block_code){new_lowering(compilation, environment, block->where), kind, block,
                                .frame.site = hash_text(0, name),
                                .earlier_errors = compilation->diagnostics->errors};
    begin_function(&code->lowering, kind->name, &kind->context, 0);
    push_frame(&code->lowering, &code->frame);
    struct ir_function *ir = code->lowering.ir;
    code->column = ir_add(ir, ir_leaf(ir, IR_LANE, IR_INT, 0),
                          ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_COLUMN));
    code->row = ir_leaf(ir, IR_ARGUMENT, IR_INT, ARGUMENT_ROW);
    code->lowering.draws.key =
        scramble(ir, ir_add(ir, code->column, ir_multiply(ir, code->row, ir_int(ir, width))));
    return code;
}

void lower_block_lets(struct block_code *code)
{
    for (uint32_t i = 0; i < code->block->items.count; i++) {
        const struct item *item = code->block->items.items[i];
        if (item->kind == ITEM_LET)
            lower_let(&code->lowering, &item->type, &item->name, item->value);
        else if (item->kind != ITEM_PROPERTY &&
                 !(item->kind == ITEM_BINDING && is_among(code->kind->bindings, item->name.text)))
            report_stray_item(code->lowering.diagnostics, code->kind, item);
    }
}

const struct expression *find_binding(const struct item *block, const char *name)
{
    for (uint32_t i = block->items.count; i-- > 0;) {
        const struct item *item = block->items.items[i];
        if (item->kind == ITEM_BINDING && word_is(&item->name, name))
            return item->value;
    }
    return NULL;
}

void add_block_value(struct block_code *code, ir_value value)
{
    ir_effect(code->lowering.ir, IR_OUTPUT, code->value_count++, value, 0);
}

bool end_block_code(struct block_code *code, struct lowered_block *lowered)
{
    const struct lowering *lowering = &code->lowering;
    if (lowering->diagnostics->errors != code->earlier_errors)
        return false;
    *lowered =
        (struct lowered_block){add_meter(ir_finish(lowering->ir), code->value_count),
                               sampled_images(lowering), lowering->images.count, code->value_count};
    return true;
}
