#include "compiler/backend/glsl/glsl.h"

#include "base/number.h"
#include "compiler/ir/query.h"

#include <math.h>

struct glsl_writer {
    const struct ir_function *function;
    enum shader_stage stage;
    const mote_shader *shader;
    struct arena *arena;
    struct text text;
    bool *escapes;   /* a value that is read after its region ends is declared at the top */
    bool *is_opened; /* an IF whose body runs for all pixels */
    int depth;
};

static const char *const type_names[] = {
    [IR_BOOL] = "bool", [IR_INT] = "int", [IR_FLOAT] = "float", [IR_VECTOR] = "vec4"};

static const struct {
    const char *name, *result, *parameters;
} queries[] = {
#define X(name, function, result, parameters) {function, result, parameters},
    QUERIES(X)
#undef X
};

/* In a pattern, $a, $b and $c are the operands, and $i is the immediate. The queries take and give
 * what they need of a vec4. */
static const char *const query_patterns[] = {
    [QUERY_UV] = "vec4(mote_uv(), 0.0, 0.0)",
    [QUERY_WORLD_POSITION] = "vec4(mote_world_position(), 0.0)",
    [QUERY_NORMAL] = "vec4(mote_normal(), 0.0)",
    [QUERY_VIEW] = "mote_view()",
    [QUERY_MATERIAL] = "mote_material()",
    [QUERY_MATERIAL_AT] = "mote_material_at($a.xy, $a.z)",
    [QUERY_SCENE] = "mote_scene()",
    [QUERY_SCENE_COLOUR] = "vec4(mote_scene_colour($a.xy), 0.0)",
    [QUERY_LIGHTING] = "vec4(mote_lighting($a.xyz, $b.xyz), 0.0)",
    [QUERY_DECODE] = "vec4(mote_decode($a.xyz), 0.0)",
    [QUERY_ENCODE] = "vec4(mote_encode($a.xyz), 0.0)",
    [QUERY_TANGENT] = "mote_direction_along(mote_uv())",
    [QUERY_BITANGENT] = "mote_direction_along(mote_uv().yx)",
};

/* GLSL's own min, max and % differ from the IR's for NaNs and negative numbers. */
static const struct {
    const char *usual, *of_bools;
} patterns[] = {
    [IR_ADD] = {"$a + $b", NULL},
    [IR_SUBTRACT] = {"$a - $b", NULL},
    [IR_MULTIPLY] = {"$a * $b", NULL},
    [IR_DIVIDE] = {"$a / $b", NULL},
    [IR_REMAINDER] = {"int(uint(abs($a)) % uint(abs($b))) * sign($a)", NULL},
    [IR_MIN] = {"$a < $b ? $a : $b", NULL},
    [IR_MAX] = {"$a > $b ? $a : $b", NULL},
    [IR_NEGATE] = {"-$a", NULL},
    [IR_ABS] = {"abs($a)", NULL},
    [IR_SQRT] = {"sqrt($a)", NULL},
    [IR_FLOOR] = {"floor($a)", NULL},
    [IR_AND] = {"$a & $b", "$a && $b"},
    [IR_OR] = {"$a | $b", "$a || $b"},
    [IR_XOR] = {"$a ^ $b", "$a != $b"},
    [IR_NOT] = {"!$a", NULL},
    [IR_SHIFT_LEFT] = {"$a << $b", NULL},
    [IR_SHIFT_RIGHT] = {"int(uint($a) >> $b)", NULL},
    [IR_LESS] = {"$a < $b", NULL},
    [IR_LESS_EQUAL] = {"$a <= $b", NULL},
    [IR_EQUAL] = {"$a == $b", NULL},
    [IR_SELECT] = {"$a ? $b : $c", NULL},
    [IR_TO_FLOAT] = {"float($a)", NULL},
    [IR_TRUNCATE] = {"int($a)", NULL},
    [IR_TO_BITS] = {"floatBitsToInt($a)", NULL},
    [IR_FROM_BITS] = {"intBitsToFloat($a)", NULL},
    [IR_PACK] = {"vec4($a, $b, $c, 0.0)", NULL},
    [IR_UNPACK] = {"$a[$i]", NULL},
    [IR_MERGE] = {"$a ? $b : $c", NULL},
    [IR_CARRY] = {"$a", NULL},
    [IR_NEXT] = {"$b", NULL},
    [IR_RESULT] = {"$a", NULL},
};

/* Gives a texel as kernels fetch it: by its index, and packed in an int. */
static const char texel_function[] =
    "int mote_texel(sampler2D image, int index)\n"
    "{\n"
    "    int width = textureSize(image, 0).x;\n"
    "    ivec2 place = ivec2(index % width, index / width);\n"
    "    ivec4 bytes = ivec4(texelFetch(image, place, 0) * 255.0 + 0.5);\n"
    "    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;\n"
    "}\n";

/* Polar coordinates jump by whole images along a line, which must not choose the coarsest mipmap. A
 * change is taken for such a jump if the other coordinate hardly changes. */
static const char tiled_function[] =
    "vec4 mote_sample_tiled(sampler2D image, vec2 uv)\n"
    "{\n"
    "    vec2 right = dFdx(uv), up = dFdy(uv), jumps = step(fwidth(uv).yx, vec2(0.125));\n"
    "    return textureGrad(image, uv, right - round(right) * jumps, up - round(up) * jumps);\n"
    "}\n";

/* The way in which the first coordinate grows while the second stays the same. */
static const char direction_function[] =
    "vec4 mote_direction_along(vec2 uv)\n"
    "{\n"
    "    vec2 right = dFdx(uv), up = dFdy(uv);\n"
    "    vec3 place = mote_world_position(), along = dFdx(place) * up.y - dFdy(place) * right.y;\n"
    "    along *= sign(right.x * up.y - right.y * up.x);\n"
    "    return vec4(along * inversesqrt(max(dot(along, along), 1e-37)), 0.0);\n"
    "}\n";

#define WRITE(writer, ...) text_format((writer)->arena, &(writer)->text, __VA_ARGS__)

/* ---- Expressions --------------------------------------------------------------------------- */

static void write_float(struct glsl_writer *writer, scalar value)
{
    if (!isnormal(value.real) && value.real != 0) {
        WRITE(writer, "uintBitsToFloat(0x%08xu)", value.bits);
        return;
    }
    const char *digits = number_spell(writer->arena, value.real);
    WRITE(writer, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_operand(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *operand = ir_at(writer->function, value);
    if (operand->op != IR_CONSTANT)
        WRITE(writer, "v%u", value);
    else if (operand->type == IR_FLOAT)
        write_float(writer, operand->immediate);
    else if (operand->type == IR_BOOL)
        WRITE(writer, "%s", operand->immediate.bits ? "true" : "false");
    else if (operand->immediate.integer == INT32_MIN)
        WRITE(writer, "int(0x80000000u)");
    else
        WRITE(writer, "%d", operand->immediate.integer);
}

static void write_pattern(struct glsl_writer *writer, const char *pattern,
                          const struct ir_instruction *instruction)
{
    for (; *pattern; pattern++) {
        if (*pattern != '$')
            text_append(writer->arena, &writer->text, pattern, 1);
        else if (*++pattern == 'i')
            WRITE(writer, "%u", instruction->immediate.bits);
        else
            write_operand(writer, instruction->operands[*pattern - 'a']);
    }
}

static const char *sample_pattern(const struct glsl_writer *writer, uint32_t sampler)
{
    if (writer->stage == STAGE_VERTEX)
        return arena_format(writer->arena, "textureLod(mote_images[%u], $a.xy, 0.0)", sampler);
    const bool is_tiled = writer->shader->tiled_images >> sampler & 1;
    return arena_format(writer->arena, "%s(mote_images[%u], $a.xy)",
                        is_tiled ? "mote_sample_tiled" : "texture", sampler);
}

static const char *pattern_of(const struct glsl_writer *writer,
                              const struct ir_instruction *instruction)
{
    struct arena *arena = writer->arena;
    const uint32_t index = instruction->immediate.bits;
    switch (instruction->op) {
    case IR_ARGUMENT:
        return arena_format(arena, "mote_uniforms[%u][%u]", index / 4, index % 4);
    case IR_INPUT:
        return arena_format(arena, "mote_extra(%u)[%u]", index / 4, index % 4);
    case IR_FETCH:
        return index == TABLE_STATE ? "mote_uniforms[$a >> 2][$a & 3]"
                                    : arena_format(arena, "mote_texel(mote_images[%u], $a)",
                                                   index - TABLE_FIRST_IMAGE);
    case IR_QUERY:
        return index < QUERY_FIRST_SAMPLE ? query_patterns[index]
                                          : sample_pattern(writer, index - QUERY_FIRST_SAMPLE);
    default:
        return instruction->type == IR_BOOL && patterns[instruction->op].of_bools
                   ? patterns[instruction->op].of_bools
                   : patterns[instruction->op].usual;
    }
}

/* ---- Statements ---------------------------------------------------------------------------- */

static void write_line(struct glsl_writer *writer, const char *pattern,
                       const struct ir_instruction *instruction)
{
    WRITE(writer, "%*s", 4 * writer->depth, "");
    write_pattern(writer, pattern, instruction);
    WRITE(writer, "\n");
}

static void write_value(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    const struct ir_instruction *typed = instruction->op == IR_NEXT
                                             ? ir_at(writer->function, instruction->operands[0])
                                             : instruction;
    const bool is_declared = writer->escapes[value];
    write_line(writer,
               arena_format(writer->arena, "%s%sv%u = %s;",
                            is_declared ? "" : type_names[typed->type], is_declared ? "" : " ",
                            value, pattern_of(writer, instruction)),
               instruction);
}

static void open_block(struct glsl_writer *writer, const char *pattern, ir_value value)
{
    write_line(writer, pattern, ir_at(writer->function, value));
    writer->depth++;
}

static void close_block(struct glsl_writer *writer)
{
    writer->depth--;
    write_line(writer, "}", NULL);
}

/* A NEXT may read another carried value, so all are computed before any is assigned. */
static void write_end_of_loop(struct glsl_writer *writer, ir_value end)
{
    for (ir_value i = end - 1; ir_at(writer->function, i)->op == IR_NEXT; i--)
        write_line(writer, arena_format(writer->arena, "$a = v%u;", i), ir_at(writer->function, i));
    close_block(writer);
}

static const char *output_pattern(const struct glsl_writer *writer, uint32_t field)
{
    if (writer->stage == STAGE_PIXEL)
        return arena_format(writer->arena, "pixel[%u] = $a;", field);
    return arena_format(writer->arena, "%s[%u] = $a;", field < 3 ? "world_position" : "normal",
                        field % 3);
}

static void write_instruction(struct glsl_writer *writer, ir_value value)
{
    const struct ir_instruction *instruction = ir_at(writer->function, value);
    const enum ir_op op = instruction->op;
    if (op == IR_IF && !writer->is_opened[value])
        open_block(writer, "if ($a) {", value);
    else if (op == IR_END_IF && !writer->is_opened[instruction->region])
        close_block(writer);
    else if (op == IR_WHILE)
        write_line(writer, "if (!$a) break;", instruction);
    else if (op == IR_END_LOOP)
        write_end_of_loop(writer, value);
    else if (op == IR_OUTPUT)
        write_line(writer, output_pattern(writer, instruction->immediate.bits), instruction);
    else if (op == IR_REMOVE)
        write_line(writer, "return !$a;", instruction);
    else if (op != IR_CONSTANT && (instruction->type != IR_VOID || op == IR_NEXT))
        write_value(writer, value);
    /* The carried values get their first values before the loop. */
    if ((op == IR_LOOP || op == IR_CARRY) && ir_at(writer->function, value + 1)->op != IR_CARRY)
        open_block(writer, "for (;;) {", value);
}

/* ---- The whole function -------------------------------------------------------------------- */

static bool uses_mipmaps(const struct ir_instruction *instruction)
{
    const uint32_t query = instruction->immediate.bits;
    return instruction->op == IR_QUERY &&
           (query == QUERY_MATERIAL || query == QUERY_MATERIAL_AT || query >= QUERY_FIRST_SAMPLE);
}

/* A mipmap is chosen from the coordinates of neighbouring pixels, so a branch that samples must run
 * for all of them. That does no harm, as its merges choose the results. */
static void open_branches_around(struct glsl_writer *writer, ir_value value)
{
    const struct ir_function *function = writer->function;
    for (ir_value region = ir_at(function, value)->region; region;
         region = ir_at(function, region)->region)
        writer->is_opened[region] = ir_at(function, region)->rate == IR_VARYING;
}

static void study(struct glsl_writer *writer)
{
    const struct ir_function *function = writer->function;
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        for (unsigned k = 0; k < ir_ops[instruction->op].operands; k++) {
            const struct ir_instruction *operand = ir_at(function, instruction->operands[k]);
            writer->escapes[instruction->operands[k]] |= operand->op != IR_CARRY &&
                                                         operand->region &&
                                                         ir_at(function, operand->region)->end < i;
        }
        if (writer->stage == STAGE_PIXEL && uses_mipmaps(instruction))
            open_branches_around(writer, i);
    }
}

static bool has_instruction(const struct ir_function *function, enum ir_op op, uint32_t first,
                            uint32_t last)
{
    for (ir_value i = 1; i < function->code.count; i++) {
        const struct ir_instruction *instruction = ir_at(function, i);
        if (instruction->op == op && instruction->immediate.bits >= first &&
            instruction->immediate.bits <= last)
            return true;
    }
    return false;
}

bool glsl_asks(const struct ir_function *function, uint32_t query)
{
    return has_instruction(function, IR_QUERY, query, query);
}

static void write_declarations(struct glsl_writer *writer)
{
    const mote_shader *shader = writer->shader;
    const struct ir_function *function = writer->function;
    const bool has_tangents = has_instruction(function, IR_QUERY, QUERY_TANGENT, QUERY_BITANGENT);
    if (shader->uniform_count)
        WRITE(writer, "uniform vec4 mote_uniforms[%u];\n", shader->uniform_count / 4);
    if (shader->image_count)
        WRITE(writer, "uniform sampler2D mote_images[%u];\n", shader->image_count);
    if (has_instruction(function, IR_INPUT, 0, UINT32_MAX))
        WRITE(writer, "vec4 mote_extra(int index);\n");
    for (uint32_t i = 0; i < COUNT_OF(queries); i++)
        if (glsl_asks(function, i) ||
            (has_tangents && (i == QUERY_UV || i == QUERY_WORLD_POSITION)))
            WRITE(writer, "%s %s(%s);\n", queries[i].result, queries[i].name,
                  queries[i].parameters);
    if (has_instruction(function, IR_FETCH, TABLE_FIRST_IMAGE, UINT32_MAX))
        WRITE(writer, "\n%s", texel_function);
    if (shader->tiled_images && writer->stage == STAGE_PIXEL)
        WRITE(writer, "\n%s", tiled_function);
    if (has_tangents)
        WRITE(writer, "\n%s", direction_function);
}

struct text glsl_write(const struct ir_function *function, enum shader_stage stage,
                       const mote_shader *shader)
{
    static const char *const headings[] = {
        [STAGE_VERTEX] = "void mote_vertex(out vec3 world_position, out vec3 normal)",
        [STAGE_PIXEL] = "bool mote_pixel(out vec4 pixel)"};
    const uint32_t count = function->code.count;
    struct glsl_writer writer = {.function = function,
                                 .stage = stage,
                                 .shader = shader,
                                 .arena = function->arena,
                                 .escapes = NEW_ARRAY(function->arena, bool, count),
                                 .is_opened = NEW_ARRAY(function->arena, bool, count),
                                 .depth = 1};
    study(&writer);
    write_declarations(&writer);
    WRITE(&writer, "\n%s\n{\n", headings[stage]);
    for (ir_value i = 1; i < count; i++) {
        const char *type = type_names[ir_at(function, i)->type];
        if (writer.escapes[i])
            WRITE(&writer, "    %s v%u = %s(0);\n", type, i, type);
    }
    for (ir_value i = 1; i < count; i++)
        write_instruction(&writer, i);
    WRITE(&writer, "}\n");
    return writer.text;
}
