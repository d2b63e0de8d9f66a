/* Each operation as the compiler spells it. self_test.c has the same list. */

layout(std430, binding = BIND_FIELDS) restrict readonly buffer Operands { uvec4 operands[]; };
layout(std430, binding = BIND_ITEMS) restrict writeonly buffer Answers { uint answers[]; };

void try_operations()
{
    FOR_EACH(i, given.count) {
        precise float a = uintBitsToFloat(operands[i].x), b = uintBitsToFloat(operands[i].y);
        precise float c = uintBitsToFloat(operands[i].z), zero = mote_hidden(0u);
        int whole = int(operands[i].x), divisor = int(operands[i].w);
        precise float product = a * b;
        precise bool is_less = a < b, is_at_most = a <= b, is_equal = a == b, is_itself = a == a;
        precise bool is_small = mote_abs(a) < 1073741824.0;
        precise float results[] = {
            a + b, a - b, product, product + c, a + b + c, mote_divide(a, b), mote_root(a),
            a < b ? a : b, a > b ? a : b, mote_negate(a), floor(a), a + zero, zero - a, a * zero,
            mote_less_itself(a), float(whole)};
        uint at = i * given.particle_stride;
        for (int k = 0; k < results.length(); k++)
            answers[at++] = floatBitsToUint(results[k]);
        answers[at++] = uint(is_less) | uint(is_at_most) << 1 | uint(is_equal) << 2 |
                        uint(is_itself) << 3 | uint(mote_is_finite(a)) << 4;
        answers[at++] = uint(is_small ? int(a) : 0);
        answers[at++] = uint(int(uint(abs(whole)) % uint(abs(divisor))) * sign(whole));
    }
}

/* How many of given.count turns the driver lets a loop take, and what becomes of a denormal. */
void try_limits()
{
    if (!IS_FIRST)
        return;
    precise float doubled = mote_hidden(1u) + mote_hidden(1u);
    answers[1] = floatBitsToUint(doubled);
    uint turns = 0u;
    while (turns < given.count)
        turns++;
    answers[0] = turns;
}
