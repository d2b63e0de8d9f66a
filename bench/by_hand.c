/* This fountain does what the compiled one must (births in a cone, ageing, motion, deaths, bounds)
 * and uses the same closed forms. It takes one liberty: it does not look for positions that are not
 * finite.
 */
#include "bench/by_hand.h"

#include "bench/timing.h"

#include <mote.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi")))

enum { LANES = 8, STRIDE = 110000 / 32 * 32 + 16, RATE = 50000 };
enum column { X, Y, Z, VX, VY, VZ, AGE, LIFETIME, ID, COLUMNS };

struct fountain {
    _Alignas(64) float columns[COLUMNS][STRIDE];
    uint8_t dead[STRIDE / LANES + sizeof(uint64_t)];
    size_t count;
    uint32_t born;
    float owed;
    __m256 low[3], high[3];
};

AVX2 static __m256 all(float value)
{
    return _mm256_set1_ps(value);
}

AVX2 static __m256 lanes_below(size_t count)
{
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(_mm256_set1_epi32((int)count),
                                                  _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}

/* Lanes that are left out become NaN, which min and max pass over. */
AVX2 static void bound(__m256 low[3], __m256 high[3], const __m256 place[3], __m256 left_out)
{
#pragma GCC unroll 3
    for (size_t k = 0; k < 3; k++) {
        low[k] = _mm256_min_ps(_mm256_or_ps(place[k], left_out), low[k]);
        high[k] = _mm256_max_ps(_mm256_or_ps(place[k], left_out), high[k]);
    }
}

AVX2 static void update(struct fountain *fountain)
{
    float(*columns)[STRIDE] = fountain->columns;
    __m256 low[3] = {all(INFINITY), all(INFINITY), all(INFINITY)};
    __m256 high[3] = {all(-INFINITY), all(-INFINITY), all(-INFINITY)};
    const size_t count = fountain->count;
    /* The lanes past the end are made to die. */
    _mm256_storeu_ps(&columns[AGE][count], all(INFINITY));
    for (size_t i = 0; i < count; i += LANES) {
        const __m256 age = _mm256_load_ps(&columns[AGE][i]) + all(STEP_SECONDS);
        const __m256 place[3] = {
            _mm256_load_ps(&columns[X][i]) + _mm256_load_ps(&columns[VX][i]) * age,
            _mm256_load_ps(&columns[Y][i]) +
                (_mm256_load_ps(&columns[VY][i]) - all(250) * age) * all(STEP_SECONDS),
            _mm256_load_ps(&columns[Z][i]) + _mm256_load_ps(&columns[VZ][i]) * age};
        const __m256 is_dead =
            _mm256_cmp_ps(_mm256_load_ps(&columns[LIFETIME][i]), age, _CMP_LT_OQ);
        _mm256_store_ps(&columns[AGE][i], age);
        _mm256_store_ps(&columns[Y][i], place[1]);
        fountain->dead[i / LANES] = (uint8_t)_mm256_movemask_ps(is_dead);
        bound(low, high, place, is_dead);
    }
    memcpy(fountain->low, low, sizeof low);
    memcpy(fountain->high, high, sizeof high);
}

AVX2 static __m256i stir(__m256i bits, int shift, uint32_t factor)
{
    return _mm256_mullo_epi32(bits ^ _mm256_srli_epi32(bits, shift),
                              _mm256_set1_epi32((int)factor));
}

AVX2 static __m256 draw(__m256i key, uint32_t site)
{
    const __m256i bits =
        stir(_mm256_mullo_epi32(key ^ _mm256_set1_epi32((int)site), _mm256_set1_epi32(0x21f0aaad)),
             15, 0x735a2d97);
    return _mm256_cvtepi32_ps(_mm256_srli_epi32(bits, 8)) * all(0x1p-24F);
}

/* Of a share of a turn, from -1/4 to 1/4. */
AVX2 static __m256 sine(__m256 turn)
{
    const __m256 x = turn * all(6.2831853F);
    const __m256 s = x * x;
    return x + x * s *
                   (all(-0.16666667F) +
                    s * (all(8.3333307e-3F) + s * (all(-1.9840833e-4F) + s * all(2.7523971e-6F))));
}

AVX2 static void spawn(struct fountain *fountain, size_t births)
{
    const __m256 sign = all(-0.0F);
    for (size_t i = 0; i < births; i += LANES) {
        const __m256i index =
            _mm256_add_epi32(_mm256_set1_epi32((int)i), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256i id = _mm256_add_epi32(index, _mm256_set1_epi32((int)fountain->born));
        const __m256i key = stir(stir(id, 16, 0x7feb352d), 15, 0x846ca68b);
        const __m256 rise = draw(key, 0x1234567) * all(0.060307384F);
        const __m256 turn = draw(key, 0x89abcdef) - all(0.5F);
        const __m256 speed = draw(key, 0x31415926) * all(100) + all(250);
        const __m256 quarter = all(0.25F) - _mm256_andnot_ps(sign, turn);
        const __m256 outward = _mm256_sqrt_ps(rise * (all(2) - rise)) * speed;
        const __m256 velocity[3] = {
            sine(quarter) * outward, (all(1) - rise) * speed,
            _mm256_xor_ps(sine(all(0.25F) - _mm256_andnot_ps(sign, quarter)),
                          _mm256_and_ps(sign, turn)) *
                outward};
        const __m256 share = _mm256_cvtepi32_ps(index) * all(STEP_SECONDS / (float)births);
        const __m256 values[COLUMNS] = {velocity[0] * share,
                                        velocity[1] * share,
                                        velocity[2] * share,
                                        velocity[0],
                                        velocity[1],
                                        velocity[2],
                                        all(0),
                                        draw(key, 0x27182818) + all(1.5F),
                                        _mm256_castsi256_ps(id)};
#pragma GCC unroll 9
        for (size_t c = 0; c < COLUMNS; c++)
            _mm256_storeu_ps(&fountain->columns[c][fountain->count + i], values[c]);
        bound(fountain->low, fountain->high, values,
              _mm256_xor_ps(lanes_below(births - i), lanes_below(LANES)));
    }
    fountain->count += births;
    fountain->born += (uint32_t)births;
}

/* From the last hole to the first, so that what fills one is never dead itself. */
AVX2 static void fill_holes(struct fountain *fountain, size_t old_count)
{
    for (size_t word = (old_count + 63) / 64; word-- > 0;) {
        uint64_t bits;
        memcpy(&bits, &fountain->dead[word * sizeof bits], sizeof bits);
        if (old_count - word * 64 < 64)
            bits &= (UINT64_C(1) << old_count % 64) - 1;
        while (bits) {
            const unsigned bit = 63 - (unsigned)__builtin_clzll(bits);
            bits ^= UINT64_C(1) << bit;
            fountain->count--;
#pragma GCC unroll 9
            for (size_t c = 0; c < COLUMNS; c++)
                fountain->columns[c][word * 64 + bit] = fountain->columns[c][fountain->count];
        }
    }
}

AVX2 static size_t step_fountain(void *subject)
{
    struct fountain *fountain = subject;
    const size_t old_count = fountain->count;
    fountain->owed += RATE * STEP_SECONDS;
    const size_t births = (size_t)fountain->owed;
    fountain->owed -= (float)births;
    update(fountain);
    spawn(fountain, births);
    fill_holes(fountain, old_count);
    return fountain->count;
}

double measure_fountain_by_hand(unsigned warm_up, unsigned steps)
{
    struct fountain *fountain =
        __builtin_cpu_supports("avx2") ? aligned_alloc(64, sizeof *fountain) : NULL;
    if (!fountain)
        return 0;
    memset(fountain, 0, sizeof *fountain);
    for (unsigned i = 0; i < warm_up; i++)
        step_fountain(fountain);
    const double cost = measure(step_fountain, fountain, steps, CLOCK_THREAD_CPUTIME_ID);
    /* A drop thrown up at 350 against a pull of 250 rises 245. */
    if (fountain->count < 99000 || fountain->count > 102000 ||
        fabsf(fountain->high[1][0] - 245) > 10)
        give_up("the hand-written fountain is not the scripted one");
    free(fountain);
    return cost;
}
#else
double measure_fountain_by_hand(unsigned warm_up, unsigned steps)
{
    (void)warm_up;
    (void)steps;
    return 0;
}
#endif

/* ---- Sorting ------------------------------------------------------------------------------- */

struct sorting {
    size_t count;
    float *depths; /* from 0 to 1 */
    uint32_t *order, *spare;
    uint16_t *keys;
    mote_instance *instances, *sorted;
};

static size_t sort_once(void *subject)
{
    const struct sorting *sorting = subject;
    uint32_t places[2][257] = {{0}};
    for (size_t i = 0; i < sorting->count; i++) {
        const uint16_t key = sorting->keys[i] = (uint16_t)(sorting->depths[i] * UINT16_MAX);
        places[0][(key & UINT8_MAX) + 1]++;
        places[1][(key >> 8) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        places[0][digit] += places[0][digit - 1];
        places[1][digit] += places[1][digit - 1];
    }
    for (uint32_t i = 0; i < sorting->count; i++)
        sorting->spare[places[0][sorting->keys[i] & UINT8_MAX]++] = i << 8 | sorting->keys[i] >> 8;
    for (size_t i = 0; i < sorting->count; i++)
        sorting->order[places[1][sorting->spare[i] & UINT8_MAX]++] = sorting->spare[i] >> 8;
    for (size_t i = 0; i < sorting->count; i++)
        sorting->sorted[i] = sorting->instances[sorting->order[i]];
    return sorting->count;
}

double measure_sort_by_hand(size_t count, unsigned steps)
{
    struct sorting sorting = {.count = count,
                              .depths = calloc(count, sizeof(float)),
                              .order = calloc(2 * count, sizeof(uint32_t)),
                              .keys = calloc(count, sizeof(uint16_t)),
                              .instances = calloc(2 * count, sizeof(mote_instance))};
    if (!sorting.depths || !sorting.order || !sorting.keys || !sorting.instances)
        give_up("out of memory");
    sorting.spare = sorting.order + count;
    sorting.sorted = sorting.instances + count;
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        sorting.instances[i].position[2] = sorting.depths[i] = (float)(state >> 40) * 0x1p-24F;
    }
    const double cost = measure(sort_once, &sorting, steps, CLOCK_THREAD_CPUTIME_ID);
    for (size_t i = 1; i < count; i++)
        if (sorting.sorted[i].position[2] < sorting.sorted[i - 1].position[2] - 1e-4F)
            give_up("the hand-written sort does not sort");
    free(sorting.depths);
    free(sorting.order);
    free(sorting.keys);
    free(sorting.instances);
    return cost;
}
