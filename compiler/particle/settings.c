#include "compiler/particle/settings.h"

#include "base/hash.h"
#include "base/number.h"
#include "compiler/language/calls.h"
#include "compiler/language/conversions.h"
#include "compiler/language/expressions.h"
#include "compiler/particle/graphs.h"
#include "compiler/particle/shader_names.h"
#include "compiler/particle/shading.h"
#include "compiler/particle/variables.h"
#include "compiler/workspace/values.h"

#include <math.h>

static bool has_modifier(const struct setting *setting, const char *modifier)
{
    word_array words;
    return find_modifier(setting->declaration, modifier, &words);
}

static struct setting_state *state_of_setting(const struct model *model, const struct part *part,
                                              const struct setting *setting)
{
    return &state_of(model, part)->settings[setting - part->settings.items];
}

/* ---- Expressions --------------------------------------------------------------------------- */

/* The binding or declaration whose expression gives the value. */
static const struct item *source_of(const struct setting *setting)
{
    return setting->given && setting->given->kind == ITEM_BINDING ? setting->given
                                                                  : setting->declaration;
}

static struct value evaluate(struct model *model, const struct part *part,
                             const struct setting *setting, const struct item *source)
{
    struct setting_state *state = state_of_setting(model, part, setting);
    for (uint32_t i = 0; model->run && i < model->run->settings.count; i++)
        if (model->run->settings.items[i].source == source)
            return model->run->settings.items[i].value;
    if (!source->value)
        return no_value;
    if (state->is_being_evaluated) {
        REPORT(&model->code, source->name.where, ERROR_RECURSION, source->name.text);
        hint(model->code.diagnostics, "a default may read other settings, but not in a circle");
        return no_value;
    }
    const uint64_t owner = model->run
                               ? model->run->site
                               : hash_text(hash_text(0, model->scope->system->path), part->key);
    state->is_being_evaluated = true;
    const struct value value =
        lower_alone(&model->code, source->value,
                    (struct frame){.self = part,
                                   .is_in_system = source->kind == ITEM_BINDING,
                                   .site = hash_text(owner, source->name.text)});
    state->is_being_evaluated = false;
    return value;
}

static struct value check_choice(struct model *model, const struct setting *setting,
                                 struct value value)
{
    word_array choices;
    if (!value.type || !find_modifier(setting->declaration, "one_of", &choices))
        return value;
    struct text all = {0};
    for (uint32_t i = 0; i < choices.count; i++) {
        if (word_is(&choices.items[i], value.word.text))
            return value;
        observe_offer(&value.word, SYMBOL_CHOICE, choices.items[i].text);
        text_format(model->arena, &all, "%s%s", i ? ", " : "", choices.items[i].text);
    }
    REPORT(&model->code, value.word.where, ERROR_UNKNOWN_NAME, "choice", value.word.text);
    hint(model->code.diagnostics, "write one of: %s", all.bytes ? all.bytes : "");
    return no_value;
}

static struct value constrain(struct model *model, const struct setting *setting,
                              struct value value)
{
    float ends[2];
    if (value.type == TYPE_WORD)
        return check_choice(model, setting, value);
    if (!is_float_type(value.type) && value.type != TYPE_INT)
        return value;
    if (is_float_type(value.type) && has_modifier(setting, "unit"))
        value = call_stock(&model->code, "normalize", &value, 1);
    if (!read_range(model, setting->declaration, &ends[0], &ends[1]))
        return value;
    struct ir_function *ir = model->code.ir;
    const bool is_int = value.type == TYPE_INT;
    const ir_value low =
        is_int ? saturate_to_int(ir, ir_float(ir, ceilf(ends[0]))) : ir_float(ir, ends[0]);
    const ir_value high =
        is_int ? saturate_to_int(ir, ir_float(ir, floorf(ends[1]))) : ir_float(ir, ends[1]);
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] = ir_min(ir, ir_max(ir, value.parts[i], low), high);
    return value;
}

/* ---- Plain words --------------------------------------------------------------------------- */

static void warn_of_constraints(struct model *model, const struct setting *setting,
                                const float *numbers, uint32_t count)
{
    const struct item *given = setting->given;
    float low = -INFINITY;
    float high = INFINITY;
    float square = 0;
    read_range(model, setting->declaration, &low, &high);
    for (uint32_t i = 0; i < count; i++) {
        square += numbers[i] * numbers[i];
        if (numbers[i] >= low && numbers[i] <= high)
            continue;
        report(model->code.diagnostics, where_values_are(given), WARNING_OUT_OF_RANGE,
               given->name.text, number_spell(model->arena, low), number_spell(model->arena, high));
        hint(model->code.diagnostics, "it is clamped to that range");
    }
    if (has_modifier(setting, "unit") && fabsf(square - 1) > 0.01F) {
        report(model->code.diagnostics, where_values_are(given), WARNING_NOT_UNIT,
               given->name.text);
        hint(model->code.diagnostics, "only its direction counts");
    }
}

static void read_numbers(struct model *model, const struct setting *setting,
                         struct setting_state *state)
{
    float numbers[4] = {0};
    if (state->is_colour)
        read_colour(model->code.diagnostics, setting->given, numbers);
    else if (state->type >= TYPE_VEC2)
        read_vector(model->code.diagnostics, setting->given, numbers, type_size(state->type));
    else
        numbers[0] = read_real(model->code.diagnostics, setting->given);
    warn_of_constraints(model, setting, numbers, type_size(state->type));
    for (uint32_t i = 0; i < type_size(state->type); i++)
        state->plain[i].real = numbers[i];
}

static void read_int(struct model *model, const struct setting *setting,
                     struct setting_state *state)
{
    state->plain[0].bits = read_integer(model->code.diagnostics, setting->given);
    const float number = (float)state->plain[0].integer;
    warn_of_constraints(model, setting, &number, 1);
}

static void read_word(struct model *model, const struct part *part, const struct setting *setting,
                      struct setting_state *state)
{
    word_array choices;
    state->word = setting->given->words.items[0];
    if (!find_modifier(setting->declaration, "one_of", &choices) || !choices.count)
        return;
    const char **texts = NEW_ARRAY(model->arena, const char *, choices.count);
    for (uint32_t i = 0; i < choices.count; i++)
        texts[i] = choices.items[i].text;
    const int choice = read_choice(model->code.diagnostics, setting->given, texts, choices.count);
    state->word = choices.items[choice < 0 ? 0 : choice];
    if (choice >= 0 || !setting->declaration->value)
        return;
    const struct value fallback = evaluate(model, part, setting, setting->declaration);
    if (fallback.type == TYPE_WORD)
        state->word = fallback.word;
}

static void read_plain(struct model *model, const struct part *part, const struct setting *setting,
                       struct setting_state *state)
{
    state->is_plain = true;
    if (state->type == TYPE_BOOL)
        state->plain[0].bits = read_bool(model->code.diagnostics, setting->given);
    else if (state->type == TYPE_INT)
        read_int(model, setting, state);
    else if (is_float_type(state->type))
        read_numbers(model, setting, state);
    else
        read_word(model, part, setting, state);
}

/* In `mesh NAME`, the name is that of a mesh param if there is one. Null if there is not. */
static const struct variable *find_mesh_param(const struct model *model, const struct word *name)
{
    for (const struct scope *scope = model->scope; scope; scope = scope->parent) {
        const struct variable *param = table_get(&scope->names, name->text);
        if (param && param->member.kind == MOTE_MEMBER_PARAM &&
            (param->type == TYPE_MESH || param->type == TYPE_ERROR))
            return param;
    }
    return NULL;
}

static struct value plain_value(struct model *model, const struct setting_state *state)
{
    const struct variable *param =
        state->type == TYPE_MESH ? find_mesh_param(model, &state->word) : NULL;
    if (param) {
        observe_variable(&state->word, param);
        return (struct value){.type = param->type, .image = param->image};
    }
    const bool is_name = state->type == TYPE_IMAGE || state->type == TYPE_MESH;
    struct value value = {.type = is_name ? TYPE_WORD : state->type, .word = state->word};
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] = ir_constant(model->code.ir, part_type(value.type), state->plain[i]);
    return value;
}

/* ---- Any setting --------------------------------------------------------------------------- */

static enum type type_of_setting(struct model *model, const struct part *part,
                                 const struct setting *setting)
{
    const struct word *name = &setting->declaration->type;
    if (word_is(name, "colour"))
        return TYPE_VEC4;
    if (word_is(name, "image"))
        return TYPE_IMAGE;
    if (word_is(name, "mesh"))
        return TYPE_MESH;
    if (word_is(name, "word") || has_modifier(setting, "one_of"))
        return TYPE_WORD;
    if (name->text)
        return named_type(&model->code, name);
    if (setting->declaration->value && setting->declaration->value->kind == EXPRESSION_NUMBER)
        return TYPE_FLOAT;
    struct branch aside = begin_branch(&model->code, ir_bool(model->code.ir, false));
    const enum type type = evaluate(model, part, setting, setting->declaration).type;
    end_branch(&model->code, &aside);
    return type;
}

static struct setting_state *settle_type(struct model *model, const struct part *part,
                                         const struct setting *setting)
{
    struct setting_state *state = state_of_setting(model, part, setting);
    if (state->is_known)
        return state;
    state->type = type_of_setting(model, part, setting);
    state->is_known = true;
    state->is_colour = word_is(&setting->declaration->type, "colour");
    word_array choices;
    if (setting->given && setting->given->kind == ITEM_PROPERTY) {
        read_plain(model, part, setting, state);
    } else if (!source_of(setting)->value &&
               find_modifier(setting->declaration, "one_of", &choices) && choices.count) {
        state->word = choices.items[0];
        state->is_plain = true;
    }
    return state;
}

static struct value written_value(struct model *model, const struct part *part,
                                  const struct setting *setting)
{
    const struct setting_state *state = settle_type(model, part, setting);
    const struct item *source = source_of(setting);
    struct value value =
        state->is_plain ? plain_value(model, state) : evaluate(model, part, setting, source);
    const struct location where = source->value ? source->value->where : source->where;
    if (state->is_colour && source->value)
        observe_colour_code(source->value);
    return state->is_colour ? convert_to_colour(&model->code, value, where)
                            : convert(&model->code, value, state->type, where);
}

/* A shorthand's settings share one param, whose default is the first one's. */
static const struct variable *param_for(struct model *model, const struct part *part,
                                        const struct setting *setting)
{
    for (uint32_t i = 0; i < model->variables.count; i++)
        if (strcmp(model->variables.items[i]->name, setting->exposed_as) == 0)
            return model->variables.items[i];
    struct value value = written_value(model, part, setting);
    if (value.type && !is_constant_value(model->code.ir, value)) {
        REPORT(&model->code, part->where, ERROR_NOT_CONSTANT,
               arena_format(model->arena, "to become a param, %s", setting->exposed_as));
        hint(model->code.diagnostics,
             "it is an expression already: steer it through a param that it reads");
        value = no_value;
    }
    return add_param(model, setting->exposed_as, value);
}

static struct value value_of_setting(struct model *model, const struct part *part,
                                     const struct setting *setting)
{
    state_of_setting(model, part, setting)->is_used = true;
    if (!setting->exposed_as)
        return constrain(model, setting, written_value(model, part, setting));
    const struct variable *param = param_for(model, part, setting);
    return constrain(model, setting, state_value(model->code.ir, param->type, param->address));
}

struct value setting_as(struct model *model, const struct part *part, const char *name,
                        enum type type)
{
    const struct setting *setting = find_setting(part, name);
    if (has_modifier(setting, "sets"))
        return report_mismatch(&model->code, setting->declaration->where, type_phrase(type),
                               (struct value){.type = TYPE_NOTHING});
    return convert(&model->code, value_of_setting(model, part, setting), type,
                   setting->declaration->where);
}

struct value read_self(struct model *model, const struct word *name)
{
    const struct part *part = model->code.frame->self;
    const struct setting *setting = find_setting(part, name->text);
    if (setting)
        observe_use(name, setting_symbol(setting));
    if (setting && !has_modifier(setting, "sets"))
        return value_of_setting(model, part, setting);
    struct suggestion suggestion = suggestion_for(name, SYMBOL_DECLARED);
    for (uint32_t i = 0; i < part->settings.count; i++)
        if (!has_modifier(&part->settings.items[i], "sets"))
            suggestion_offer_symbol(&suggestion, setting_symbol(&part->settings.items[i]));
    REPORT(&model->code, name->where, ERROR_UNKNOWN_MEMBER, part->type_name, name->text);
    if (setting)
        hint(model->code.diagnostics, "it is a shorthand: read the settings that it sets");
    else if (!hint_suggestion(model->code.diagnostics, &suggestion))
        hint(model->code.diagnostics, "declare it with 'setting %s = ...'", name->text);
    return no_value;
}

void declare_settings(struct model *model, const struct part *part)
{
    begin_graph(model, &birth_context, "");
    admit_shader_names(model, stages_of_part(model, part));
    for (uint32_t i = 0; i < part->settings.count; i++) {
        const struct setting *setting = &part->settings.items[i];
        if (!has_modifier(setting, "sets") &&
            (setting->given || setting->exposed_as || !part->is_stock))
            value_of_setting(model, part, setting);
    }
}

static bool has_expressions(const struct part *part)
{
    for (uint32_t i = 0; i < part->settings.count; i++)
        if (source_of(&part->settings.items[i])->kind == ITEM_BINDING)
            return true;
    return !part->is_stock;
}

void evaluate_settings(struct model *model, const struct handler *handler,
                       void (*lower_body)(struct model *, const struct handler *))
{
    const struct part *part = handler->part;
    if (!part || !has_expressions(part))
        return;
    struct setting_state *states = state_of(model, part)->settings;
    for (uint32_t i = 0; i < part->settings.count; i++)
        states[i].is_used = false;

    /* Lowering the body in a branch that never runs shows which settings it uses. */
    const struct trial trial = begin_trial(&model->code);
    struct branch aside = begin_branch(&model->code, ir_bool(model->code.ir, false));
    lower_body(model, handler);
    end_branch(&model->code, &aside);
    forget_trial(&model->code, trial);

    for (uint32_t i = 0; i < part->settings.count; i++) {
        const struct setting *setting = &part->settings.items[i];
        if (!states[i].is_used || states[i].is_plain || setting->exposed_as)
            continue;
        const struct value value = evaluate(model, part, setting, source_of(setting));
        PUSH(model->arena, model->run->settings,
             (struct evaluated_setting){source_of(setting), value});
    }
}
