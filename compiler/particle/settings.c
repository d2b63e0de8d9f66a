/* The value of an emitter's or affector's setting: plain words, an expression, or its default. */
#include "compiler/language/lowering.h"

#include "base/hash.h"
#include "base/number.h"
#include "compiler/workspace/values.h"

#include <math.h>

static bool has_modifier(const struct setting *setting, const char *modifier)
{
    word_array words;
    return find_modifier(setting->declaration, modifier, &words);
}

static struct setting_state *state_of_setting(const struct lowering *lowering,
                                              const struct part *part,
                                              const struct setting *setting)
{
    return &state_of(lowering, part)->settings[setting - part->settings.items];
}

/* ---- Expressions --------------------------------------------------------------------------- */

/* The binding or declaration whose expression gives the value. */
static const struct item *source_of(const struct setting *setting)
{
    return setting->given && setting->given->kind == ITEM_BINDING ? setting->given
                                                                  : setting->declaration;
}

static struct value evaluate(struct lowering *lowering, const struct part *part,
                             const struct setting *setting, const struct item *source)
{
    struct setting_state *state = state_of_setting(lowering, part, setting);
    for (uint32_t i = 0; lowering->run && i < lowering->run->settings.count; i++)
        if (lowering->run->settings.items[i].source == source)
            return lowering->run->settings.items[i].value;
    if (!source->value)
        return no_value;
    if (state->is_being_evaluated) {
        REPORT(lowering, source->name.where, ERROR_RECURSION, source->name.text);
        hint(lowering->diagnostics, "a default may read other settings, but not in a circle");
        return no_value;
    }
    const uint64_t owner = lowering->run
                               ? lowering->run->site
                               : hash_text(hash_text(0, lowering->scope->system->path), part->key);
    state->is_being_evaluated = true;
    const struct value value =
        lower_alone(lowering, source->value,
                    (struct frame){.self = part,
                                   .is_in_system = source->kind == ITEM_BINDING,
                                   .site = hash_text(owner, source->name.text)});
    state->is_being_evaluated = false;
    return value;
}

static struct value check_choice(struct lowering *lowering, const struct setting *setting,
                                 struct value value)
{
    word_array choices;
    if (!value.type || !find_modifier(setting->declaration, "one_of", &choices))
        return value;
    struct text all = {0};
    for (uint32_t i = 0; i < choices.count; i++) {
        if (word_is(&choices.items[i], value.word.text))
            return value;
        text_format(lowering->arena, &all, "%s%s", i ? ", " : "", choices.items[i].text);
    }
    REPORT(lowering, value.word.where, ERROR_UNKNOWN_NAME, "choice", value.word.text);
    hint(lowering->diagnostics, "write one of: %s", all.bytes ? all.bytes : "");
    return no_value;
}

static struct value constrain(struct lowering *lowering, const struct setting *setting,
                              struct value value)
{
    float ends[2];
    if (value.type == TYPE_WORD)
        return check_choice(lowering, setting, value);
    if (!is_float_type(value.type) && value.type != TYPE_INT)
        return value;
    if (is_float_type(value.type) && has_modifier(setting, "unit"))
        value = call_stock(lowering, "normalize", &value, 1);
    if (!read_range(lowering, setting->declaration, &ends[0], &ends[1]))
        return value;
    struct ir_function *ir = lowering->ir;
    const bool is_int = value.type == TYPE_INT;
    const ir_value low =
        is_int ? saturate_to_int(ir, ir_float(ir, ceilf(ends[0]))) : ir_float(ir, ends[0]);
    const ir_value high =
        is_int ? saturate_to_int(ir, ir_float(ir, floorf(ends[1]))) : ir_float(ir, ends[1]);
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] = ir_binary(ir, IR_MIN, ir_binary(ir, IR_MAX, value.parts[i], low), high);
    return value;
}

/* ---- Plain words --------------------------------------------------------------------------- */

static void warn_of_constraints(struct lowering *lowering, const struct setting *setting,
                                const float *numbers, uint32_t count)
{
    const struct item *given = setting->given;
    float low = -INFINITY;
    float high = INFINITY;
    float square = 0;
    read_range(lowering, setting->declaration, &low, &high);
    for (uint32_t i = 0; i < count; i++) {
        square += numbers[i] * numbers[i];
        if (numbers[i] >= low && numbers[i] <= high)
            continue;
        report(lowering->diagnostics, where_values_are(given), WARNING_OUT_OF_RANGE,
               given->name.text, number_spell(lowering->arena, low),
               number_spell(lowering->arena, high));
        hint(lowering->diagnostics, "it is clamped to that range");
    }
    if (has_modifier(setting, "unit") && fabsf(square - 1) > 0.01F) {
        report(lowering->diagnostics, where_values_are(given), WARNING_NOT_UNIT, given->name.text);
        hint(lowering->diagnostics, "only its direction counts");
    }
}

static void read_numbers(struct lowering *lowering, const struct setting *setting,
                         struct setting_state *state)
{
    float numbers[4] = {0};
    if (state->is_colour)
        read_colour(lowering->diagnostics, setting->given, numbers);
    else if (state->type >= TYPE_VEC2)
        read_vector(lowering->diagnostics, setting->given, numbers, type_size(state->type));
    else
        numbers[0] = read_real(lowering->diagnostics, setting->given);
    warn_of_constraints(lowering, setting, numbers, type_size(state->type));
    for (uint32_t i = 0; i < type_size(state->type); i++)
        state->plain[i].real = numbers[i];
}

static void read_int(struct lowering *lowering, const struct setting *setting,
                     struct setting_state *state)
{
    state->plain[0].bits = read_integer(lowering->diagnostics, setting->given);
    const float number = (float)state->plain[0].integer;
    warn_of_constraints(lowering, setting, &number, 1);
}

static void read_word(struct lowering *lowering, const struct part *part,
                      const struct setting *setting, struct setting_state *state)
{
    word_array choices;
    state->word = setting->given->words.items[0];
    if (!find_modifier(setting->declaration, "one_of", &choices) || !choices.count)
        return;
    const char **texts = NEW_ARRAY(lowering->arena, const char *, choices.count);
    for (uint32_t i = 0; i < choices.count; i++)
        texts[i] = choices.items[i].text;
    const int choice = read_choice(lowering->diagnostics, setting->given, texts, choices.count);
    state->word = choices.items[choice < 0 ? 0 : choice];
    if (choice >= 0 || !setting->declaration->value)
        return;
    const struct value fallback = evaluate(lowering, part, setting, setting->declaration);
    if (fallback.type == TYPE_WORD)
        state->word = fallback.word;
}

static void read_plain(struct lowering *lowering, const struct part *part,
                       const struct setting *setting, struct setting_state *state)
{
    state->is_plain = true;
    if (state->type == TYPE_BOOL)
        state->plain[0].bits = read_bool(lowering->diagnostics, setting->given);
    else if (state->type == TYPE_INT)
        read_int(lowering, setting, state);
    else if (is_float_type(state->type))
        read_numbers(lowering, setting, state);
    else
        read_word(lowering, part, setting, state);
}

static struct value plain_value(struct lowering *lowering, const struct setting_state *state)
{
    struct value value = {.type = state->type == TYPE_IMAGE ? TYPE_WORD : state->type,
                          .word = state->word};
    for (uint32_t i = 0; i < type_size(value.type); i++)
        value.parts[i] = ir_constant(lowering->ir, part_type(value.type), state->plain[i]);
    return value;
}

/* ---- Any setting --------------------------------------------------------------------------- */

static enum type type_of_setting(struct lowering *lowering, const struct part *part,
                                 const struct setting *setting)
{
    const struct word *name = &setting->declaration->type;
    if (word_is(name, "colour"))
        return TYPE_VEC4;
    if (word_is(name, "image"))
        return TYPE_IMAGE;
    if (word_is(name, "word") || has_modifier(setting, "one_of"))
        return TYPE_WORD;
    if (name->text)
        return named_type(lowering, name);
    if (setting->declaration->value && setting->declaration->value->kind == EXPRESSION_NUMBER)
        return TYPE_FLOAT;
    struct branch aside = begin_branch(lowering, ir_bool(lowering->ir, false));
    const enum type type = evaluate(lowering, part, setting, setting->declaration).type;
    end_branch(lowering, &aside);
    return type;
}

static struct setting_state *learn(struct lowering *lowering, const struct part *part,
                                   const struct setting *setting)
{
    struct setting_state *state = state_of_setting(lowering, part, setting);
    if (state->is_known)
        return state;
    state->type = type_of_setting(lowering, part, setting);
    state->is_known = true;
    state->is_colour = word_is(&setting->declaration->type, "colour");
    word_array choices;
    if (setting->given && setting->given->kind == ITEM_PROPERTY) {
        read_plain(lowering, part, setting, state);
    } else if (!source_of(setting)->value &&
               find_modifier(setting->declaration, "one_of", &choices) && choices.count) {
        state->word = choices.items[0];
        state->is_plain = true;
    }
    return state;
}

static struct value written_value(struct lowering *lowering, const struct part *part,
                                  const struct setting *setting)
{
    const struct setting_state *state = learn(lowering, part, setting);
    const struct item *source = source_of(setting);
    struct value value =
        state->is_plain ? plain_value(lowering, state) : evaluate(lowering, part, setting, source);
    const struct location where = source->value ? source->value->where : source->where;
    return state->is_colour ? convert_to_colour(lowering, value, where)
                            : convert(lowering, value, state->type, where);
}

/* A shorthand's settings share one param, whose default is the first one's. */
static const struct variable *param_for(struct lowering *lowering, const struct part *part,
                                        const struct setting *setting)
{
    for (uint32_t i = 0; i < lowering->variables.count; i++)
        if (strcmp(lowering->variables.items[i]->name, setting->exposed_as) == 0)
            return lowering->variables.items[i];
    struct value value = written_value(lowering, part, setting);
    if (value.type && !is_constant_value(lowering, value)) {
        REPORT(lowering, part->where, ERROR_NOT_CONSTANT,
               arena_format(lowering->arena, "to become a param, %s", setting->exposed_as));
        hint(lowering->diagnostics,
             "it is an expression already: steer it through a param that it reads");
        value = no_value;
    }
    return add_param(lowering, setting->exposed_as, value);
}

static struct value value_of_setting(struct lowering *lowering, const struct part *part,
                                     const struct setting *setting)
{
    state_of_setting(lowering, part, setting)->is_used = true;
    if (!setting->exposed_as)
        return constrain(lowering, setting, written_value(lowering, part, setting));
    const struct variable *param = param_for(lowering, part, setting);
    return constrain(lowering, setting, state_value(lowering, param->type, param->address));
}

struct value setting_as(struct lowering *lowering, const struct part *part, const char *name,
                        enum type type)
{
    const struct setting *setting = find_setting(part, name);
    if (has_modifier(setting, "sets"))
        return report_mismatch(lowering, setting->declaration->where, type_phrase(type),
                               (struct value){.type = TYPE_NOTHING});
    return convert(lowering, value_of_setting(lowering, part, setting), type,
                   setting->declaration->where);
}

struct value read_self(struct lowering *lowering, const struct word *name)
{
    const struct part *part = lowering->frame->self;
    if (!part) {
        REPORT(lowering, name->where, ERROR_OUT_OF_PLACE, "'self'",
               "outside an emitter or affector");
        hint(lowering->diagnostics, "only an emitter's or affector's code has settings to read");
        return no_value;
    }
    const struct setting *setting = find_setting(part, name->text);
    if (setting && !has_modifier(setting, "sets"))
        return value_of_setting(lowering, part, setting);
    struct suggestion suggestion = {.wanted = name->text};
    for (uint32_t i = 0; i < part->settings.count; i++)
        suggestion_offer(&suggestion, part->settings.items[i].declaration->name.text);
    REPORT(lowering, name->where, ERROR_UNKNOWN_MEMBER, part->type_name, name->text);
    if (setting)
        hint(lowering->diagnostics, "it is a shorthand: read the settings that it sets");
    else if (!hint_suggestion(lowering->diagnostics, &suggestion))
        hint(lowering->diagnostics, "declare it with 'setting %s = ...'", name->text);
    return no_value;
}

void declare_settings(struct lowering *lowering, const struct part *part)
{
    begin_graph(lowering, CONTEXT_BIRTH, "");
    for (uint32_t i = 0; i < part->settings.count; i++) {
        const struct setting *setting = &part->settings.items[i];
        if (!has_modifier(setting, "sets") &&
            (setting->given || setting->exposed_as || !part->is_stock))
            value_of_setting(lowering, part, setting);
    }
}

static bool has_expressions(const struct part *part)
{
    for (uint32_t i = 0; i < part->settings.count; i++)
        if (source_of(&part->settings.items[i])->kind == ITEM_BINDING)
            return true;
    return !part->is_stock;
}

void evaluate_settings(struct lowering *lowering, const struct handler *handler,
                       void (*lower_body)(struct lowering *, const struct handler *))
{
    const struct part *part = handler->part;
    if (!part || !has_expressions(part))
        return;
    struct setting_state *states = state_of(lowering, part)->settings;
    for (uint32_t i = 0; i < part->settings.count; i++)
        states[i].is_used = false;

    /* Which it uses is learnt by lowering it where it will never run. */
    const uint32_t nodes = lowering->graph->nodes;
    const uint32_t logged_draws = lowering->graph->draw_log.count;
    struct branch aside = begin_branch(lowering, ir_bool(lowering->ir, false));
    lower_body(lowering, handler);
    end_branch(lowering, &aside);
    lowering->graph->nodes = nodes;
    forget_draws(lowering->graph, logged_draws);

    for (uint32_t i = 0; i < part->settings.count; i++) {
        const struct setting *setting = &part->settings.items[i];
        if (!states[i].is_used || states[i].is_plain || setting->exposed_as)
            continue;
        const struct value value = evaluate(lowering, part, setting, source_of(setting));
        PUSH(lowering->arena, lowering->run->settings,
             (struct evaluated_setting){source_of(setting), value});
    }
}
