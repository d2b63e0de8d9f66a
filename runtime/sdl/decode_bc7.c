#include "runtime/sdl/decode_bc7.h"

#include "base/memory.h"
#include "runtime/sdl/decode.h"

enum { ALPHA = 3, MAX_ENDPOINTS = 6, PARTITION_COUNT = 64 };

/* Apart from `subsets`, these are the widths of a block's fields, in the order that it has them. */
static const struct mode {
    uint8_t subsets;
    uint8_t partition, rotation, index_selection;
    uint8_t colour, alpha;
    uint8_t endpoint_low_bit, subset_low_bit;
    uint8_t indices[2];
} modes[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, {3, 0}}, {2, 6, 0, 0, 6, 0, 0, 1, {3, 0}},
    {3, 6, 0, 0, 5, 0, 0, 0, {2, 0}}, {2, 6, 0, 0, 7, 0, 1, 0, {2, 0}},
    {1, 0, 2, 1, 5, 6, 0, 0, {2, 3}}, {1, 0, 2, 0, 7, 8, 0, 0, {2, 2}},
    {1, 0, 0, 0, 7, 7, 1, 0, {4, 0}}, {2, 6, 0, 0, 5, 5, 1, 0, {2, 0}},
};

/* A partition has a letter for each pixel, which names its subset. A capital marks the subset's
 * anchor, whose index is stored without its top bit. */
static const char whole_block[] = "Aaaaaaaaaaaaaaaa";

static const char halves[PARTITION_COUNT][BLOCK_PIXELS + 1] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
    "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
    "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
    "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
    "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
    "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
    "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
    "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
    "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
    "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
    "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
    "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
    "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};

static const char thirds[PARTITION_COUNT][BLOCK_PIXELS + 1] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
    "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
    "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
    "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
    "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
    "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
    "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
    "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
    "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
    "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
    "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
    "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
    "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

static bool is_anchor(char letter)
{
    return letter < 'a';
}

static size_t subset_of(char letter)
{
    return (size_t)(letter - (is_anchor(letter) ? 'A' : 'a'));
}

struct bit_reader {
    const uint8_t *block;
    unsigned position;
};

static uint8_t take(struct bit_reader *reader, unsigned count)
{
    reader->position += count;
    return (uint8_t)bits_at(reader->block, reader->position - count, count);
}

static const char *take_partition(struct bit_reader *reader, const struct mode *mode)
{
    if (mode->subsets == 1)
        return whole_block;
    return (mode->subsets == 2 ? halves : thirds)[take(reader, mode->partition)];
}

/* Widens a value to a byte by repeating its top bits. */
static uint8_t widen(unsigned value, unsigned bits)
{
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

static void take_endpoints(struct bit_reader *reader, const struct mode *mode,
                           uint8_t endpoints[MAX_ENDPOINTS][4])
{
    const unsigned count = 2U * mode->subsets;
    const unsigned bits[4] = {mode->colour, mode->colour, mode->colour, mode->alpha};
    for (size_t channel = 0; channel < 4; channel++)
        for (size_t i = 0; i < count; i++)
            endpoints[i][channel] = take(reader, bits[channel]);

    const unsigned extra = mode->endpoint_low_bit + mode->subset_low_bit;
    unsigned low_bit = 0;
    for (size_t i = 0; i < count; i++) {
        if (mode->endpoint_low_bit || i % 2 == 0)
            low_bit = take(reader, extra);
        for (size_t channel = 0; channel < 4; channel++) {
            const unsigned value = (unsigned)endpoints[i][channel] << extra | low_bit;
            endpoints[i][channel] = bits[channel] ? widen(value, bits[channel] + extra) : 255;
        }
    }
}

/* Turns each pixel's index into its share of the second endpoint, in 64ths. */
static void take_weights(struct bit_reader *reader, const char *partition, unsigned bits,
                         uint8_t weights[BLOCK_PIXELS])
{
    const unsigned top = (1U << bits) - 1;
    for (size_t i = 0; i < BLOCK_PIXELS; i++)
        weights[i] = (uint8_t)((take(reader, bits - is_anchor(partition[i])) * 64 + top / 2) / top);
}

void decode_bc7_block(const uint8_t block[16], uint8_t pixels[BLOCK_PIXELS][4])
{
    /* The mode is the number of zeros before the first one. Eight is reserved, and decodes to 0. */
    if (block[0] == 0) {
        memset(pixels, 0, BLOCK_PIXELS * sizeof *pixels);
        return;
    }
    struct bit_reader reader = {block, 0};
    const struct mode *mode = modes;
    while (take(&reader, 1) == 0)
        mode++;
    const char *partition = take_partition(&reader, mode);
    const unsigned rotation = take(&reader, mode->rotation);
    const size_t colour_set = take(&reader, mode->index_selection);
    const size_t alpha_set = mode->indices[1] && colour_set == 0;
    uint8_t endpoints[MAX_ENDPOINTS][4] = {{0}}, weights[2][BLOCK_PIXELS] = {{0}};
    take_endpoints(&reader, mode, endpoints);
    for (size_t set = 0; set < 2 && mode->indices[set]; set++)
        take_weights(&reader, partition, mode->indices[set], weights[set]);

    /* A rotation swaps alpha with red, green or blue. */
    size_t places[4] = {0, 1, 2, ALPHA};
    if (rotation) {
        places[ALPHA] = rotation - 1;
        places[rotation - 1] = ALPHA;
    }
    for (size_t i = 0; i < BLOCK_PIXELS; i++) {
        const size_t first = 2 * subset_of(partition[i]);
        for (size_t channel = 0; channel < 4; channel++) {
            const unsigned weight = weights[channel == ALPHA ? alpha_set : colour_set][i];
            const unsigned a = endpoints[first][channel], b = endpoints[first + 1][channel];
            pixels[i][places[channel]] = (uint8_t)((a * (64 - weight) + b * weight + 32) / 64);
        }
    }
}
