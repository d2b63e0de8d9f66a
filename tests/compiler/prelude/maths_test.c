/* The prelude's maths against libm, and the statistics of its random numbers and noise. */
#include "mote_compiler.h"
#include "tests/support/random.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 20000 };

static const double PI = 3.14159265358979323846;

struct samples {
    float x[SAMPLES], y[SAMPLES];
    float results[SAMPLES][4];
};

static struct samples samples;

/* A host may write only finite numbers, so each goes in as a fraction. */
static void write_fractions(mote_effect *effect, const char *attribute, const float *values)
{
    static float fractions[SAMPLES][2];
    for (size_t i = 0; i < SAMPLES; i++) {
        const float value = values[i];
        fractions[i][0] = isfinite(value) ? value : isnan(value) ? 0 : copysignf(1, value);
        fractions[i][1] = isfinite(value) ? 1 : 0;
    }
    assert_int_equal(mote_effect_write(effect, attribute, (float *)fractions, 2 * SAMPLES),
                     MOTE_OK);
}

/* Computes vec4(expression) for each sample's x and y, with a particle for each sample. */
static void evaluate_with_seed(const char *expression, uint64_t seed)
{
    const char *script =
        scratch_format("particle_system T\n{\nquota %d\nwritable a b\n"
                       "attribute a = vec2(0)\nattribute b = vec2(0)\nattribute result = vec4(0)\n"
                       "emitter Point { emission_rate %d\nduration -1 }\n"
                       "on update { let x = a.x / a.y; let y = b.x / b.y; result = vec4(%s) }\n}\n",
                       SAMPLES, SAMPLES, expression);
    mote_library *library = mote_library_create(NULL);
    mote_library_load_text(library, "maths.particle", script, strlen(script));
    mote_effect *effect =
        mote_effect_create(mote_library_program(library, "T"), &(mote_effect_desc){.seed = seed});
    size_t count = 0;
    assert_int_equal(mote_effect_step(effect, 0.1F), MOTE_OK);
    write_fractions(effect, "a", samples.x);
    write_fractions(effect, "b", samples.y);
    assert_int_equal(mote_effect_step(effect, 0.1F), MOTE_OK);
    mote_effect_read(effect, "result", (float *)samples.results, 4 * SAMPLES, &count);
    assert_int_equal(count, SAMPLES);
    mote_effect_destroy(effect);
    mote_library_destroy(library);
}

static void evaluate(const char *expression)
{
    evaluate_with_seed(expression, 0);
}

/* ---- Accuracy ------------------------------------------------------------------------------ */

struct function {
    const char *call;
    double (*exact)(double x);
    double low, high;          /* if both are positive, samples are spread by their logarithms */
    double relative, absolute; /* the error may be their sum */
    float specials[6];         /* more values of x */
    size_t special_count;
};

static const struct function functions[] = {
    {"sin(x)", sin, -7, 7, 0, 2.5e-7, {0}, 1},
    {"sin(x)", sin, 1e-30, 1, 2e-7, 0, {0}, 0},
    {"sin(x)", sin, -10000, 10000, 0, 4e-7, {0}, 0},
    {"cos(x)", cos, -10000, 10000, 0, 4e-7, {0}, 1},
    {"tan(x)", tan, -1.5, 1.5, 5e-7, 0, {0}, 1},
    {"atan(x)", atan, -50, 50, 4e-7, 0, {0, 1, 1e-20F, 1e30F, INFINITY, -INFINITY}, 6},
    {"asin(x)", asin, -1, 1, 5e-7, 0, {0, 1, -1}, 3},
    {"acos(x)", acos, -1, 1, 5e-7, 0, {0, 1, -1}, 3},
    {"exp(x)", exp, -87, 88, 3e-7, 0, {0, 89, -200, INFINITY, -INFINITY}, 5},
    {"exp2(x)", exp2, -126, 127.9, 3e-7, 0, {0, 128, -140, -200, INFINITY, -INFINITY}, 6},
    {"log(x)", log, 1e-44, 3e38, 3e-7, 0, {0, 1, -1, INFINITY, NAN}, 5},
    {"log(x)", log, 0.5, 2, 3e-7, 0, {0}, 0},
    {"log2(x)", log2, 1e-44, 3e38, 3e-7, 0, {0, 1, -1, INFINITY, NAN}, 5},
    {"sinh(x)", sinh, -88, 88, 1e-6, 0, {0, 1e-10F, -1e-3F, 0.2F, INFINITY, -INFINITY}, 6},
    {"cosh(x)", cosh, -88, 88, 5e-7, 0, {0, INFINITY, -INFINITY}, 3},
    {"tanh(x)", tanh, -10, 10, 1e-6, 0, {0, 1e-10F, 100, -100, INFINITY, -INFINITY}, 6},
    {"asinh(x)", asinh, 1e-10, 1e38, 1e-6, 0, {0, -1e-5F, -3, -1e30F, INFINITY}, 5},
    {"acosh(x)", acosh, 1, 1e38, 1e-6, 0, {1, 1.0001F, 0, -5, INFINITY}, 5},
    {"atanh(x)", atanh, -0.999, 0.999, 1e-6, 0, {0, 1e-10F, 1, -1, 2}, 5},
    {"floor(x)", floor, -9, 9, 0, 0, {-0.0F, 8388607.5F, -3e9F, 1e30F, INFINITY, NAN}, 6},
    {"ceil(x)", ceil, -9, 9, 0, 0, {0, -8388607.5F, 3e9F, INFINITY, NAN}, 5},
    {"trunc(x)", trunc, -9, 9, 0, 0, {0, -3e9F, INFINITY, NAN}, 4},
    {"round(x)", round, -9, 9, 0, 0, {0.49999997F, 2.5F, -0.5F, 8388609, INFINITY, NAN}, 6},
    {"roundEven(x)", rint, -9, 9, 0, 0, {0.49999997F, 2.5F, -0.5F, -3.5F, 8388609, INFINITY}, 6},
};

static void check_result(const char *call, size_t index, double exact, double allowed)
{
    const double found = samples.results[index][0];
    if (isnan(exact) ? !isnan(found) : found != (float)exact && !(fabs(found - exact) <= allowed))
        fail_msg("%s at %.9g, %.9g is %.9g, not %.9g", call, samples.x[index], samples.y[index],
                 found, exact);
}

static void spread(float *values, double low, double high)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        const double share = (double)i / (SAMPLES - 1);
        values[i] = (float)(low > 0 ? low * pow(high / low, share) : low + share * (high - low));
    }
}

/* Another order of the same values, so that pairs cover the plane. */
static void spread_y(double low, double high)
{
    for (size_t i = 0; i < SAMPLES; i++)
        samples.y[i] = (float)(low + (high - low) * fmod((double)i * 0.6180339887, 1));
}

static void functions_agree_with_libm(void **state)
{
    (void)state;
    for (size_t f = 0; f < sizeof functions / sizeof *functions; f++) {
        const struct function *function = &functions[f];
        spread(samples.x, function->low, function->high);
        memcpy(samples.x + 1, function->specials, function->special_count * sizeof(float));
        evaluate(function->call);
        for (size_t i = 0; i < SAMPLES; i++) {
            const double exact = function->exact(samples.x[i]);
            check_result(function->call, i, exact,
                         isinf(exact) ? 0 : function->absolute + function->relative * fabs(exact));
        }
    }
}

static void check_pairs(const char *call, double (*exact)(double x, double y), double relative,
                        const float (*specials)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        samples.x[i] = specials[i][0];
        samples.y[i] = specials[i][1];
    }
    evaluate(call);
    for (size_t i = 0; i < SAMPLES; i++) {
        const double wanted = exact(samples.x[i], samples.y[i]);
        check_result(call, i, wanted, isinf(wanted) ? 0 : relative * fabs(wanted));
    }
}

static void atan_of_two_knows_each_quadrant(void **state)
{
    (void)state;
    static const float specials[][2] = {{0, 0},  {0, -1},       {1, 0},
                                        {-1, 0}, {INFINITY, 1}, {INFINITY, -INFINITY}};
    spread(samples.x, -3, 3);
    spread_y(-3, 3);
    check_pairs("atan(x, y)", atan2, 5e-7, specials, sizeof specials / sizeof *specials);
}

static void pow_agrees_with_libm(void **state)
{
    (void)state;
    static const float specials[][2] = {{0, 0},         {0, 2.5F}, {0, -1},    {-2, 5},
                                        {-2, -3},       {-2, 4},   {1, 1e30F}, {1, INFINITY},
                                        {2, -INFINITY}, {9, 1e3F}};
    spread(samples.x, 0.01, 100);
    spread_y(-8, 8);
    check_pairs("pow(x, y)", pow, 4e-6, specials, sizeof specials / sizeof *specials);
}

static void waves_stay_in_range_for_any_angle(void **state)
{
    (void)state;
    spread(samples.x, 1, 3e38);
    evaluate("sin(x), cos(x), sin(-x), cos(-x)");
    for (size_t i = 0; i < SAMPLES; i++)
        for (size_t k = 0; k < 4; k++)
            assert_true(fabsf(samples.results[i][k]) <= 1);
}

/* ---- Statistics: the bounds are 4 deviations, so a rare seed fails by chance --------------- */

static double moment(size_t component, int power)
{
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        sum += pow(samples.results[i][component], power);
    return sum / SAMPLES;
}

/* Pairs from 0 to 1 fill a 16 by 16 grid evenly: chi-squared is within 4 deviations of 255. */
static void check_even(size_t first, size_t second, size_t lag)
{
    enum { SIDE = 16, CELLS = SIDE * SIDE };
    double counts[CELLS] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        const float a = samples.results[i][first];
        const float b = samples.results[(i + lag) % SAMPLES][second];
        assert_true(a >= 0 && a < 1 && b >= 0 && b < 1);
        counts[(size_t)(a * SIDE) * SIDE + (size_t)(b * SIDE)]++;
    }
    const double expected = (double)SAMPLES / CELLS;
    double chi_squared = 0;
    for (size_t i = 0; i < CELLS; i++)
        chi_squared += pow(counts[i] - expected, 2) / expected;
    assert_near(chi_squared, CELLS - 1, 4 * sqrt(2 * CELLS));
}

static void random_is_even_and_independent(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        evaluate_with_seed("random(), random(), random(vec2(0), vec2(1))", seed);
        for (size_t first = 0; first < 4; first++) {
            check_even(first, first, 1);
            for (size_t second = 0; second < first; second++)
                check_even(first, second, 0);
        }
    }
}

static void gaussian_has_the_normal_moments(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        evaluate_with_seed("gaussian()", seed);
        assert_near(moment(0, 1), 0, 0.03);
        assert_near(moment(0, 2), 1, 0.04);
        assert_near(moment(0, 3), 0, 0.11);
        assert_near(moment(0, 4), 3, 0.3);
    }
}

static void random_directions_cover_the_sphere_evenly(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed(); start_seed(seed, 1); seed++) {
        evaluate_with_seed("random_direction(), 0", seed);
        for (size_t i = 0; i < SAMPLES; i++) {
            float *v = samples.results[i];
            assert_near(hypotf(hypotf(v[0], v[1]), v[2]), 1, 1e-6);
            /* On a sphere, the height along any axis and the angle round it are both even. */
            v[3] = (float)fmod(atan2f(v[1], v[2]) / (2 * PI) + 1, 1);
            v[0] = (v[0] + 1) / 2;
        }
        check_even(0, 3, 0);
    }
}

static void noise_is_centred_bounded_and_smooth(void **state)
{
    (void)state;
    spread(samples.x, -300, 300);
    spread_y(-300, 300);
    evaluate("noise(vec3(x, y, x - y)), noise(vec3(x + 0.01, y, x - y)), noise(x), "
             "noise(floor(vec2(x, y)))");
    for (size_t i = 0; i < SAMPLES; i++) {
        assert_true(fabsf(samples.results[i][0]) <= 1);
        assert_near(samples.results[i][0], samples.results[i][1], 0.05);
    }
    for (size_t k = 0; k < 4; k++) {
        assert_near(moment(k, 1), 0, 0.04);
        assert_near(sqrt(moment(k, 2)), 0.3, 0.1);
    }
}

static void curl_flows_without_gathering(void **state)
{
    (void)state;
    spread(samples.x, -12, 12);
    spread_y(-12, 12);
    evaluate("curl(vec3(x, y, x - y)), "
             "(curl(vec3(x + 0.002, y, x - y)).x - curl(vec3(x - 0.002, y, x - y)).x + "
             "curl(vec3(x, y + 0.002, x - y)).y - curl(vec3(x, y - 0.002, x - y)).y + "
             "curl(vec3(x, y, x - y + 0.002)).z - curl(vec3(x, y, x - y - 0.002)).z) / 0.004");
    assert_near(sqrt(moment(0, 2) + moment(1, 2) + moment(2, 2)), 1, 0.35);
    assert_near(sqrt(moment(3, 2)), 0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm),
        cmocka_unit_test(atan_of_two_knows_each_quadrant),
        cmocka_unit_test(pow_agrees_with_libm),
        cmocka_unit_test(waves_stay_in_range_for_any_angle),
        cmocka_unit_test(random_is_even_and_independent),
        cmocka_unit_test(gaussian_has_the_normal_moments),
        cmocka_unit_test(random_directions_cover_the_sphere_evenly),
        cmocka_unit_test(noise_is_centred_bounded_and_smooth),
        cmocka_unit_test(curl_flows_without_gathering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
