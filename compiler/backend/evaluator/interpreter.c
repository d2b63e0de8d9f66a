#include "compiler/backend/evaluator/interpreter.h"

#include "base/hints.h"
#include "base/x86.h"
#include "runtime/program/cpu_level.h"

enum { BLOCK_GROUPS = BLOCK_LANES / GROUP_LANES };

/* The groups of the block that are being run. */
struct group_range {
    uint32_t begin, count;
};

/* An instruction, with all that it needs to find its registers. */
struct operation {
    const struct instruction *instruction;
    scalar *frame;
    struct group_range groups;
};

/* A uniform target has only one group. */
static inline size_t first_group(struct operation operation)
{
    return operation.instruction->target_step ? operation.groups.begin : 0;
}

static inline size_t end_group(struct operation operation)
{
    return operation.instruction->target_step ? operation.groups.begin + operation.groups.count : 1;
}

#define EACH_GROUP(operation, g) \
    for (size_t g = first_group(operation), end = end_group(operation); g < end; g++)
#define EACH_LANE(k) for (size_t k = 0; k < GROUP_LANES; k++)

/* One group of the register that the instruction has as its `name`. */
#define GROUP_OF(operation, name, group)                 \
    ((operation).frame + (operation).instruction->name + \
     (size_t)(group) * (operation).instruction->name##_step)

/* ---- One group ----------------------------------------------------------------------------- */

#define X(name, type, member, value)                                                               \
    static inline void group_##name##_##type(scalar *restrict target, const scalar *restrict as,   \
                                             const scalar *restrict bs, const scalar *restrict cs) \
    {                                                                                              \
        EACH_LANE(k) {                                                                             \
            const scalar a = as[k], b = bs[k], c = cs[k];                                          \
            const uint32_t count = bs[0].bits;                                                     \
            (void)b, (void)c, (void)count;                                                         \
            target[k].member = (value);                                                            \
        }                                                                                          \
    }
PURE_OPCODES(X)
#undef X

/* A whole block is unrolled, as a loop's branches would crowd out the CPU's record of which
 * instruction comes next. */
#define X(name, type, member, value)                                                            \
    static ALWAYS_INLINE void apply_##name##_##type(struct operation operation)                 \
    {                                                                                           \
        const struct instruction *it = operation.instruction;                                   \
        scalar *target = GROUP_OF(operation, target, 0);                                        \
        const scalar *a = GROUP_OF(operation, a, 0), *b = GROUP_OF(operation, b, 0);            \
        const scalar *c = GROUP_OF(operation, c, 0);                                            \
        const size_t a_step = it->a_step, b_step = it->b_step, c_step = it->c_step;             \
        if (it->target_step && operation.groups.count == BLOCK_GROUPS) {                        \
            UNROLLED                                                                            \
            for (size_t g = 0; g < BLOCK_GROUPS; g++)                                           \
                group_##name##_##type(target + g * GROUP_LANES, a + g * a_step, b + g * b_step, \
                                      c + g * c_step);                                          \
            return;                                                                             \
        }                                                                                       \
        EACH_GROUP(operation, g)                                                                \
            group_##name##_##type(target + g * GROUP_LANES, a + g * a_step, b + g * b_step,     \
                                  c + g * c_step);                                              \
    }
PURE_OPCODES(X)
#undef X

static inline void fill_group(scalar *target, uint32_t bits)
{
    EACH_LANE(k)
        target[k].bits = bits;
}

static inline void copy_group(scalar *restrict target, const scalar *restrict source)
{
    memcpy(target, source, GROUP_LANES * sizeof *target);
}

/* These targets are plain arrays, since GCC does not vectorise reading and writing one union. */
static inline void copy_group_where(uint32_t *restrict target, const scalar *restrict source,
                                    const scalar *restrict mask)
{
    EACH_LANE(k)
        target[k] = (mask[k].bits & source[k].bits) | (~mask[k].bits & target[k]);
}

static inline void keep_group_where(uint32_t *restrict target, const scalar *restrict mask)
{
    EACH_LANE(k)
        target[k] &= mask[k].bits;
}

static inline void number_group(scalar *target, uint32_t first)
{
    for (uint32_t k = 0; k < GROUP_LANES; k++)
        target[k].bits = first + k;
}

static inline void mask_group(scalar *target, int32_t count)
{
    for (int32_t k = 0; k < GROUP_LANES; k++)
        target[k].integer = -(k < count);
}

static inline void fetch_group(scalar *restrict target, const scalar *restrict table,
                               const scalar *restrict indices)
{
    EACH_LANE(k)
        target[k].bits = table[indices[k].bits].bits;
}

static inline void scatter_group(scalar *restrict target, size_t stride,
                                 const scalar *restrict source)
{
    EACH_LANE(k)
        target[k * stride].bits = source[k].bits;
}

/* A bit for each lane that is in both masks. */
static inline uint32_t lanes_in_both(const scalar *a, const scalar *b)
{
    static const uint32_t lane_bits[GROUP_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t lanes = 0;
    EACH_LANE(k)
        lanes |= a[k].bits & b[k].bits & lane_bits[k];
    return lanes;
}

/* ---- Totals -------------------------------------------------------------------------------- */

/* Lanes outside either mask give a term that changes no total: 0 for a sum, a NaN for the lowest or
 * highest float, and the opposite limit for the lowest or highest int. */
#define X(name, type, member, term, combined)                                                   \
    static ALWAYS_INLINE void name(struct operation operation)                                  \
    {                                                                                           \
        EACH_GROUP(operation, g) {                                                              \
            type *totals = &GROUP_OF(operation, target, g % (MAX_LANES / GROUP_LANES))->member; \
            const scalar *as = GROUP_OF(operation, a, g), *bs = GROUP_OF(operation, b, g),      \
                         *cs = GROUP_OF(operation, c, g);                                       \
            type terms[GROUP_LANES];                                                            \
            EACH_LANE(k) {                                                                      \
                const uint32_t a = as[k].bits, counts = bs[k].bits & cs[k].bits;                \
                terms[k] = (scalar){.bits = (term)}.member;                                     \
            }                                                                                   \
            EACH_LANE(k)                                                                        \
                totals[k] = (combined);                                                         \
        }                                                                                       \
    }
X(add_integers, uint32_t, bits, (a)&counts, terms[k] + totals[k])
X(add_floats, float, real, (a)&counts, terms[k] + totals[k])
X(take_lowest, float, real, a | ~counts, terms[k] < totals[k] ? terms[k] : totals[k])
X(take_highest, float, real, a | ~counts, terms[k] > totals[k] ? terms[k] : totals[k])
X(take_lowest_integer, int32_t, integer, counts ? a : (uint32_t)INT32_MAX,
  terms[k] < totals[k] ? terms[k] : totals[k])
X(take_highest_integer, int32_t, integer, counts ? a : (uint32_t)INT32_MIN,
  terms[k] > totals[k] ? terms[k] : totals[k])
#undef X

static ALWAYS_INLINE void reduce(struct operation operation)
{
    const struct total total = operation.instruction->total;
    if (total.reduction == REDUCE_LOWEST && total.is_integer)
        take_lowest_integer(operation);
    else if (total.reduction == REDUCE_LOWEST)
        take_lowest(operation);
    else if (total.reduction == REDUCE_HIGHEST && total.is_integer)
        take_highest_integer(operation);
    else if (total.reduction == REDUCE_HIGHEST)
        take_highest(operation);
    else if (total.is_integer)
        add_integers(operation);
    else
        add_floats(operation);
}

/* Folds the upper half of the lanes onto the lower, repeatedly, as machine code does. */
static inline void finish_total(scalar *lanes, struct total total, scalar *results)
{
    for (size_t half = MAX_LANES / 2; half > 0; half /= 2)
        for (size_t k = 0; k < half; k++)
            lanes[k] =
                reduction_combine(total.reduction, total.is_integer, lanes[k], lanes[k + half]);
    /* Turns -0 into 0, as the minimum of the two would depend on the vector's width. */
    if (!total.is_integer)
        lanes[0].real += 0;
    scalar *result = &results[total.result];
    *result = reduction_combine(total.reduction, total.is_integer, *result, lanes[0]);
}

/* ---- Reading and writing particles --------------------------------------------------------- */

static inline scalar *plane_of(struct operation operation, struct planes planes, size_t first)
{
    return planes.start + operation.instruction->immediate * planes.stride + first;
}

static inline void fill(struct operation operation, uint32_t bits)
{
    EACH_GROUP(operation, g)
        fill_group(GROUP_OF(operation, target, g), bits);
}

static inline void load(struct operation operation, const scalar *plane)
{
    EACH_GROUP(operation, g)
        copy_group(GROUP_OF(operation, target, g), plane + g * GROUP_LANES);
}

static inline void store(struct operation operation, scalar *plane)
{
    EACH_GROUP(operation, g)
        copy_group(plane + g * GROUP_LANES, GROUP_OF(operation, a, g));
}

static ALWAYS_INLINE void store_where(struct operation operation, scalar *plane)
{
    EACH_GROUP(operation, g)
        copy_group_where(&plane[g * GROUP_LANES].bits, GROUP_OF(operation, a, g),
                         GROUP_OF(operation, b, g));
}

static inline void store_instances(struct operation operation, const struct kernel_call *call,
                                   size_t first)
{
    const uint32_t field = operation.instruction->immediate;
    const bool is_heading = field >= INSTANCE_FIELDS;
    scalar *start = is_heading ? call->headings + field - INSTANCE_FIELDS : call->instances + field;
    const size_t size = is_heading ? HEADING_FIELDS : INSTANCE_FIELDS;
    EACH_GROUP(operation, g)
        scatter_group(start + (first + g * GROUP_LANES) * size, size, GROUP_OF(operation, a, g));
}

static inline void mark_dead(struct operation operation, struct kernel_call *call, size_t first)
{
    _Static_assert(GROUP_LANES == 8, "a group's marks fill a byte");
    EACH_GROUP(operation, g) {
        const uint32_t lanes = lanes_in_both(GROUP_OF(operation, a, g), GROUP_OF(operation, b, g));
        call->dead[first / GROUP_LANES + g] = (uint8_t)lanes;
        if (lanes)
            call->dead_end = (uint32_t)(first + (g + 1) * GROUP_LANES);
    }
}

static inline struct occurrence *occurrence_of(struct operation operation, size_t group)
{
    const struct instruction *instruction = operation.instruction;
    return (struct occurrence *)(operation.frame + instruction->target + group * instruction->c);
}

static inline void record_value(struct operation operation)
{
    const size_t place = (size_t)operation.instruction->immediate * GROUP_LANES;
    EACH_GROUP(operation, g)
        copy_group(occurrence_of(operation, g)->values + place, GROUP_OF(operation, a, g));
}

static inline void record(struct operation operation, struct kernel_call *call, size_t first)
{
    EACH_GROUP(operation, g) {
        const scalar *mask = GROUP_OF(operation, b, g);
        struct occurrence *occurrence = occurrence_of(operation, g);
        *occurrence =
            (struct occurrence){operation.instruction->immediate, lanes_in_both(mask, mask),
                                (uint32_t)(first + g * GROUP_LANES), GROUP_LANES};
        if (occurrence->lanes)
            call->record(call, occurrence);
    }
}

/* ---- Control ------------------------------------------------------------------------------- */

static inline struct group_range begin_block(scalar *mask, size_t left)
{
    const size_t count = left < BLOCK_LANES ? left : BLOCK_LANES;
    for (size_t i = 0; i < count; i += GROUP_LANES)
        mask_group(mask + i, (int32_t)(count - i));
    return (struct group_range){0, (uint32_t)(count + GROUP_LANES - 1) / GROUP_LANES};
}

static inline int32_t least_lane(struct operation operation)
{
    int32_t least = INT32_MAX;
    for (size_t g = 0; g < operation.groups.count; g++) {
        const scalar *group = GROUP_OF(operation, a, operation.groups.begin + g);
        EACH_LANE(k)
            least = group[k].integer < least ? group[k].integer : least;
    }
    return least;
}

static inline bool is_empty(const scalar *mask)
{
    uint32_t any = 0;
    EACH_LANE(k)
        any |= mask[k].bits;
    return !any;
}

static inline struct group_range narrow(struct group_range groups, const scalar *mask, scalar *note)
{
    note[0].bits = groups.begin;
    note[1].bits = groups.count;
    for (; groups.count && is_empty(mask + groups.begin * GROUP_LANES); groups.count--)
        groups.begin++;
    while (groups.count && is_empty(mask + (groups.begin + groups.count - 1) * GROUP_LANES))
        groups.count--;
    return groups;
}

// NOLINTNEXTLINE(readability-function-size): it is one switch, with a line or two for each opcode
void interpret(const struct instruction *code, struct kernel_call *call, scalar *frame)
{
    /* Before the first block, the only varying registers are the totals. */
    struct group_range groups = {0, MAX_LANES / GROUP_LANES};
    size_t first = 0; /* the particle in lane 0 */
    for (const struct instruction *next = code;;) {
        const struct instruction *instruction = next++;
        const struct operation it = {instruction, frame, groups};
        switch ((enum opcode)instruction->opcode) {
#define X(name, type, member, value) \
    case OP_##name##_##type:         \
        apply_##name##_##type(it);   \
        break;
            PURE_OPCODES(X)
#undef X
        case OP_CONSTANT:
            fill(it, instruction->immediate);
            break;
        case OP_ARGUMENT:
            fill(it, call->arguments[instruction->immediate].bits);
            break;
        case OP_STATE:
            fill(it, call->state[instruction->immediate].bits);
            break;
        case OP_LANE:
            EACH_GROUP(it, g)
                number_group(GROUP_OF(it, target, g), (uint32_t)(first + g * GROUP_LANES));
            break;
        case OP_LOAD:
            load(it, plane_of(it, call->columns, first));
            break;
        case OP_INPUT:
            load(it, plane_of(it, call->inputs, first));
            break;
        case OP_FETCH:
            EACH_GROUP(it, g)
                fetch_group(GROUP_OF(it, target, g), call->tables[instruction->immediate],
                            GROUP_OF(it, a, g));
            break;
        case OP_LEAST_LANE:
            fill(it, (uint32_t)least_lane(it));
            break;
        case OP_STORE:
            store(it, plane_of(it, call->columns, first));
            break;
        case OP_STORE_STATE:
            call->state[instruction->immediate] = frame[instruction->a];
            break;
        case OP_OUTPUT:
            store(it, plane_of(it, call->outputs, first));
            break;
        case OP_INSTANCE:
            store_instances(it, call, first);
            break;
        case OP_REMOVE:
            mark_dead(it, call, first);
            break;
        case OP_COPY:
            store(it, frame + instruction->target);
            break;
        case OP_COPY_WHERE:
            store_where(it, frame + instruction->target);
            break;
        case OP_STORE_WHERE:
            store_where(it, plane_of(it, call->columns, first));
            break;
        case OP_KEEP_WHERE:
            EACH_GROUP(it, g)
                keep_group_where(&GROUP_OF(it, target, g)->bits, GROUP_OF(it, a, g));
            break;
        case OP_RECORD_VALUE:
            record_value(it);
            break;
        case OP_RECORD:
            record(it, call, first);
            break;
        case OP_REDUCE:
            reduce(it);
            break;
        case OP_FINISH_TOTAL:
            finish_total(frame + instruction->target, instruction->total, call->results);
            break;
        case OP_JUMP:
            next = code + instruction->immediate;
            break;
        case OP_JUMP_UNLESS:
            next = frame[instruction->a].bits ? next : code + instruction->immediate;
            break;
        case OP_NARROW:
            groups = narrow(groups, frame + instruction->a, frame + instruction->target);
            next = groups.count ? next : code + instruction->immediate;
            break;
        case OP_WIDEN:
            groups =
                (struct group_range){frame[instruction->a].bits, frame[instruction->a + 1].bits};
            break;
        case OP_BEGIN_BLOCK:
            groups = begin_block(frame + instruction->target, call->count - first);
            break;
        case OP_END_BLOCK:
            first += BLOCK_LANES;
            next = first < call->count ? code + instruction->immediate : next;
            break;
        case OP_RETURN:
            return;
        }
    }
}

#ifdef CAN_COMPILE_AVX2
__attribute__((target("avx2"), flatten)) static void
interpret_with_avx2(const struct instruction *code, struct kernel_call *call, scalar *frame)
{
    interpret(code, call, frame);
}

interpreter_function *fastest_interpreter(void)
{
    return cpu_level() >= CPU_AVX2 ? interpret_with_avx2 : interpret;
}
#else
interpreter_function *fastest_interpreter(void)
{
    return interpret;
}
#endif
