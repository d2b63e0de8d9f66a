/* Arithmetic with the CPU's bits. GLSL rounds sums and products correctly if they are `precise`,
 * but lets quotients and roots be out by a few units in the last place. So those only give a first
 * guess here, which its remainder corrects in integers. Denormals take the driver's own path. */

const uint SIGN_BIT = 0x80000000u, INFINITY_BITS = 0x7f800000u;

/* A constant that the driver cannot see, and so cannot simplify with. */
float mote_hidden(uint bits)
{
    return uintBitsToFloat(bits | given.zero);
}

uint mote_bits(float value) { return floatBitsToUint(value); }
uint mote_bits(int value) { return uint(value); }
uint mote_bits(bool value) { return uint(value); }

float mote_negate(float a) { return uintBitsToFloat(floatBitsToUint(a) ^ SIGN_BIT); }
float mote_abs(float a) { return uintBitsToFloat(floatBitsToUint(a) & ~SIGN_BIT); }
bool mote_is_finite(float a) { return (floatBitsToUint(a) & ~SIGN_BIT) < INFINITY_BITS; }
bool is_nan(float a) { return (floatBitsToUint(a) & ~SIGN_BIT) > INFINITY_BITS; }

/* Kernels find the particles that are not finite by a - a, which a driver may take to be zero. */
float mote_less_itself(float a) { return mote_hidden(mote_is_finite(a) ? 0u : 0xffc00000u); }

/* Of a biased exponent. */
bool is_normal(uint exponent) { return exponent - 1u < 254u; }
uint exponent_of(uint bits) { return bits >> 23 & 255u; }
uint significand_of(uint bits) { return bits & 0x7fffffu | 0x800000u; }

/* A driver's quotients and roots may be a few units out. Tests edit these two to be so. */
float guess_quotient(float a, float b)
{
    precise float quotient = a / b;
    return quotient;
}

float guess_root(float a)
{
    precise float root = sqrt(a);
    return root;
}

float mote_divide(float a, float b)
{
    uint a_bits = floatBitsToUint(a), b_bits = floatBitsToUint(b);
    uint dividend = significand_of(a_bits), divisor = significand_of(b_bits);
    uint doubling = uint(dividend < divisor);
    dividend <<= doubling;
    /* One less than the quotient's, since its leading bit is added to the exponent. */
    int exponent = int(exponent_of(a_bits) - exponent_of(b_bits) - doubling) + 126;

    /* The products wrap round, but each remainder is small, and so is right. */
    float inverse = guess_quotient(1.0, float(divisor));
    int quotient = int(float(dividend) * inverse * 8388608.0);
    int rest = int(dividend << 23) - quotient * int(divisor);
    int correction = int(roundEven(float(rest) * inverse));
    rest = 2 * (rest - correction * int(divisor));
    quotient += correction + int(rest > int(divisor)) - int(rest < -int(divisor));

    bool is_infinite = (a_bits & ~SIGN_BIT) == INFINITY_BITS;
    uint size = exponent >= 254 || is_infinite ? INFINITY_BITS : uint((exponent << 23) + quotient);
    bool is_ours = (is_normal(exponent_of(a_bits)) || is_infinite) &&
                   is_normal(exponent_of(b_bits)) && exponent >= 0;
    precise float plain = a / b;
    return is_ours ? uintBitsToFloat((a_bits ^ b_bits) & SIGN_BIT | size) : plain;
}

float mote_root(float a)
{
    /* With the sign, so that a negative number is not normal. */
    uint bits = floatBitsToUint(a), exponent = bits >> 23;
    uint square = significand_of(bits) << (~exponent & 1u);
    float guess = guess_root(float(square) * 8388608.0);
    int root = int(guess);
    root += int(roundEven(guess_quotient(float(int(square << 23) - root * root), guess + guess)));
    int rest = int(square << 23) - root * root;
    root += int(rest > root) - int(rest <= -root);
    precise float plain = sqrt(a);
    return is_normal(exponent) ? uintBitsToFloat((exponent + 125u >> 1 << 23) + uint(root))
           : bits << 1 == 0u   ? a
                               : plain;
}
