#include "compiler/language/conversions.h"

#include "compiler/language/sampling.h"
#include "compiler/language/surfaces.h"
#include "grammar/foreign_words.h"

struct value report_mismatch(struct lowering *lowering, struct location where, const char *expected,
                             struct value found)
{
    static const char *const hints[TYPE_NOTHING + 1] = {
        [TYPE_BOOL] = "float(x) turns a bool into 0 or 1",
        [TYPE_IMAGE] = "read it with sample(image, uv)",
        [TYPE_MESH] = "give it to 'emitter Mesh', or pick a place with random_point(mesh)",
        [TYPE_WORD] = "quotes are for files, as in image(\"a.png\"), and for a setting's choices",
        [TYPE_LIST] = "take one item, as in 'list[0]', or loop over it with 'for'",
        [TYPE_RECORD] = "read one of its attributes, as in 'other.position'",
        [TYPE_NOTHING] = "a function gives a value only with 'return'",
    };
    if (found.type == TYPE_ERROR)
        return no_value;
    REPORT(lowering, where, ERROR_TYPE_MISMATCH, expected, type_phrase(found.type));
    hint(lowering->diagnostics, "%s",
         hints[found.type] ? hints[found.type] : "mote(5) says what each function takes");
    return no_value;
}

enum type named_type(struct lowering *lowering, const struct word *name)
{
    struct suggestion suggestion = suggestion_for(name, SYMBOL_TYPE);
    for (enum type type = TYPE_BOOL; type <= TYPE_VEC4; type++)
        if (word_is(name, type_spelling(type)))
            return type;
    for (enum type type = TYPE_BOOL; type <= TYPE_VEC4; type++)
        suggestion_offer(&suggestion, type_spelling(type));
    REPORT(lowering, name->where, ERROR_UNKNOWN_NAME, "type", name->text);
    if (!hint_replacement(lowering->diagnostics, &suggestion, FOREIGN_TYPE))
        hint(lowering->diagnostics, "the types are float, int, bool, vec2, vec3 and vec4");
    return TYPE_ERROR;
}

static void hint_conversion(struct lowering *lowering, enum type from, enum type to)
{
    const bool is_number = from == TYPE_INT || from == TYPE_FLOAT;
    if (to == TYPE_BOOL && is_number)
        hint(lowering->diagnostics, "compare it, as in 'x != 0'");
    else if (to == TYPE_LIST && from >= TYPE_VEC2 && from <= TYPE_VEC4)
        hint(lowering->diagnostics, "a vector's components are .x, .y, .z and .w");
    else if (to == TYPE_LIST)
        hint(lowering->diagnostics, "a list is a param, as in list(vec4, 32); a range is 0..8");
    else if (to == TYPE_IMAGE)
        hint(lowering->diagnostics, "name an image block, or a file in quotes");
    else if (to == TYPE_MESH)
        hint(lowering->diagnostics, "name a mesh block, or a file in quotes");
    else if (to == TYPE_WORD)
        hint(lowering->diagnostics, "write the word in quotes");
    else if (to == TYPE_INT && from == TYPE_FLOAT)
        hint(lowering->diagnostics,
             "convert it with int(...), or declare what takes it as a float");
    else if (is_float_type(from) && is_float_type(to) && from > to)
        hint(lowering->diagnostics, "pick the components, as in '.%.*s'", (int)type_size(to),
             "xyz");
    else if (type_size(from) && type_size(to) && to != TYPE_BOOL)
        hint(lowering->diagnostics, "convert it with %s(...)", type_spelling(to));
}

struct value convert(struct lowering *lowering, struct value value, enum type type,
                     struct location where)
{
    if (type == TYPE_ERROR || value.type == TYPE_ERROR)
        return no_value;
    if (type == TYPE_INT && is_whole_literal(value))
        return scalar_value(TYPE_INT, ir_int(lowering->ir, (uint32_t)(int32_t)value.exact));
    if (type == TYPE_INT && value.is_whole)
        return scalar_value(TYPE_INT, saturate_to_int(lowering->ir, value.parts[0]));
    if (type == TYPE_FLOAT && value.type == TYPE_INT)
        return scalar_value(TYPE_FLOAT, ir_to_float(lowering->ir, value.parts[0]));
    if (type == TYPE_IMAGE && value.type == TYPE_WORD)
        return (struct value){.type = TYPE_IMAGE, .image = add_image(lowering, &value.word)};
    if (type == TYPE_MESH && value.type == TYPE_WORD)
        return named_mesh(lowering, &value.word);
    value.is_literal = value.is_whole = value.has_literal = false;
    if (value.type == type)
        return value;
    report_mismatch(lowering, where, type_phrase(type), value);
    hint_conversion(lowering, value.type, type);
    return no_value;
}

struct value infer(struct lowering *lowering, struct value value)
{
    if (value.type != TYPE_INT || !value.has_literal)
        return value;
    return scalar_value(TYPE_FLOAT, ir_to_float(lowering->ir, value.parts[0]));
}

struct value convert_to_count(struct lowering *lowering, struct value value, struct location where)
{
    if (value.type == TYPE_FLOAT && !is_whole_literal(value))
        return scalar_value(TYPE_INT, saturate_to_int(lowering->ir, value.parts[0]));
    return convert(lowering, value, TYPE_INT, where);
}

struct value convert_to_colour(struct lowering *lowering, struct value value, struct location where)
{
    if (value.type == TYPE_VEC3) {
        value.type = TYPE_VEC4;
        value.parts[3] = ir_float(lowering->ir, 1);
    }
    return convert(lowering, value, TYPE_VEC4, where);
}
