/* Closing the gaps that the dead leave, eight particles at a time and without a branch for each. */
#include "runtime/pool.h"

static uint32_t squeeze_plainly(struct planes columns, uint32_t column_count, const uint8_t *marks,
                                uint32_t count, uint32_t gap)
{
    uint32_t end = count + gap;
    for (size_t c = 0; c < column_count; c++) {
        scalar *column = columns.start + c * columns.stride;
        end = count + gap;
        for (uint32_t i = count; i-- > 0;) {
            column[end - 1] = column[i];
            end -= !(marks[i / 8] >> i % 8 & 1);
        }
    }
    return end;
}

#if defined(__x86_64__)
#include <immintrin.h>

/* For each pattern of marks, a nibble for each lane that says where its particle comes from. A
 * survivor moves up one lane for each mark above it. */
#define SOURCE(marks, lane) \
    ((marks) >> (lane) & 1  \
         ? 0U               \
         : (unsigned)(lane) << 4 * ((lane) + __builtin_popcount((marks) >> (lane))))
#define SOURCES(m)                                                                             \
    (SOURCE(m, 1) | SOURCE(m, 2) | SOURCE(m, 3) | SOURCE(m, 4) | SOURCE(m, 5) | SOURCE(m, 6) | \
     SOURCE(m, 7))
#define SOURCES_4(m) SOURCES(m), SOURCES((m) + 1), SOURCES((m) + 2), SOURCES((m) + 3)
#define SOURCES_16(m) SOURCES_4(m), SOURCES_4((m) + 4), SOURCES_4((m) + 8), SOURCES_4((m) + 12)
#define SOURCES_64(m) \
    SOURCES_16(m), SOURCES_16((m) + 16), SOURCES_16((m) + 32), SOURCES_16((m) + 48)

static const uint32_t sources[256] = {SOURCES_64(0), SOURCES_64(64), SOURCES_64(128),
                                      SOURCES_64(192)};

__attribute__((target("avx2,popcnt"))) static uint32_t
squeeze_with_avx2(struct planes columns, uint32_t column_count, const uint8_t *marks,
                  uint32_t count, uint32_t gap)
{
    const __m256i nibbles = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    for (size_t group = count / 8; group-- > 0;) {
        const unsigned pattern = marks[group];
        const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)sources[pattern]), nibbles);
        float *from = &columns.start[group * 8].real;
        for (uint32_t c = 0; c < column_count; c++, from += columns.stride)
            _mm256_storeu_ps(from + gap, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), order));
        gap += (uint32_t)__builtin_popcount(pattern);
    }
    return gap;
}
#endif

uint32_t squeeze(struct planes columns, uint32_t column_count, const uint8_t *marks, uint32_t count,
                 uint32_t gap)
{
    /* The oldest often die together, and then need not be looked at. */
    uint32_t skipped = 0;
    while (skipped < count && marks[skipped / 8] == UINT8_MAX)
        skipped += 8;
    columns.start += skipped;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2"))
        return skipped +
               squeeze_with_avx2(columns, column_count, marks + skipped / 8, count - skipped, gap);
#endif
    return skipped +
           squeeze_plainly(columns, column_count, marks + skipped / 8, count - skipped, gap);
}
