#include "runtime/cpu/compact.h"

#include "base/bits.h"
#include "base/simd/avx2.h"
#include "runtime/program/cpu_level.h"

#include <string.h>

/* Most groups of eight have no mark, and move as a whole. */
static uint32_t compact_portably(struct planes columns, uint32_t column_count, const uint8_t *marks,
                                 uint32_t count)
{
    uint32_t gap = 0;
    for (size_t c = 0; c < column_count; c++) {
        gap = 0;
        for (size_t group = count / 8; group-- > 0;) {
            scalar *from = columns.start + c * columns.stride + group * 8;
            const unsigned pattern = marks[group];
            if (pattern == 0) {
                scalar whole[8];
                memcpy(whole, from, sizeof whole);
                memcpy(from + gap, whole, sizeof whole);
                continue;
            }
            for (size_t lane = 8; lane-- > 0;) {
                from[lane + gap] = from[lane];
                gap += pattern >> lane & 1;
            }
        }
    }
    return gap;
}

#ifdef CAN_COMPILE_AVX2

/* For each pattern of marks, a nibble for each lane that says where its particle comes from. A
 * survivor moves up one lane for each mark above it. */
#define COUNT_3(bits) (((bits) & 1) + ((bits) >> 1 & 1) + ((bits) >> 2 & 1))
#define COUNT_6(bits) (COUNT_3(bits) + COUNT_3((bits) >> 3))
#define SOURCE(marks, lane)     \
    ((marks) >> (lane) & 1 ? 0U \
                           : (unsigned)(lane) << 4 * ((lane) + COUNT_6((marks) >> (lane) >> 1)))
#define SOURCES(m)                                                                             \
    (SOURCE(m, 1) | SOURCE(m, 2) | SOURCE(m, 3) | SOURCE(m, 4) | SOURCE(m, 5) | SOURCE(m, 6) | \
     SOURCE(m, 7))
#define SOURCES_4(m) SOURCES(m), SOURCES((m) + 1), SOURCES((m) + 2), SOURCES((m) + 3)
#define SOURCES_16(m) SOURCES_4(m), SOURCES_4((m) + 4), SOURCES_4((m) + 8), SOURCES_4((m) + 12)
#define SOURCES_64(m) \
    SOURCES_16(m), SOURCES_16((m) + 16), SOURCES_16((m) + 32), SOURCES_16((m) + 48)

static const uint32_t sources[256] = {SOURCES_64(0), SOURCES_64(64), SOURCES_64(128),
                                      SOURCES_64(192)};

BEGIN_AVX2

static uint32_t compact_with_avx2(struct planes columns, uint32_t column_count,
                                  const uint8_t *marks, uint32_t count)
{
    const __m256i nibbles = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    uint32_t gap = 0;
    for (size_t group = count / 8; group-- > 0;) {
        const unsigned pattern = marks[group];
        const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)sources[pattern]), nibbles);
        float *from = &columns.start[group * 8].real;
        for (uint32_t c = 0; c < column_count; c++, from += columns.stride)
            _mm256_storeu_ps(from + gap, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), order));
        gap += count_bits(pattern);
    }
    return gap;
}

END_AVX2
#endif

uint32_t compact(struct planes columns, uint32_t column_count, const uint8_t *marks,
                 uint32_t mark_count)
{
    /* The oldest often die together, and then need not be looked at. */
    uint32_t skipped = 0;
    while (skipped < mark_count && marks[skipped / 8] == UINT8_MAX)
        skipped += 8;
    columns.start += skipped;
    marks += skipped / 8;
    const uint32_t count = mark_count - skipped;
#ifdef CAN_COMPILE_AVX2
    if (cpu_level() >= CPU_AVX2)
        return skipped + compact_with_avx2(columns, column_count, marks, count);
#endif
    return skipped + compact_portably(columns, column_count, marks, count);
}

/* From the last mark to the first, so that the particle which fills a hole is always alive. */
uint32_t fill_holes(struct planes columns, uint32_t column_count, const uint8_t *marks,
                    uint32_t mark_count, uint32_t count)
{
    enum { WORD_BITS = 64 };
    const size_t stride = columns.stride, size = stride * column_count;
    const scalar *const end = columns.start + count, *last = end;
    uint64_t in_range = UINT64_MAX >> (0 - mark_count) % WORD_BITS;
    for (size_t word = (mark_count + WORD_BITS - 1) / WORD_BITS; word-- > 0;) {
        uint64_t bits;
        memcpy(&bits, marks + word * sizeof bits, sizeof bits);
        for (bits &= in_range; bits;) {
            const unsigned bit = highest_bit(bits);
            scalar *hole = columns.start + word * WORD_BITS + bit;
            bits ^= UINT64_C(1) << bit;
            last--;
            for (size_t i = 0; i < size; i += stride)
                hole[i] = last[i];
        }
        in_range = UINT64_MAX;
    }
    return (uint32_t)(end - last);
}
