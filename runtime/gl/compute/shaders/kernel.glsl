/* What a kernel calls, and the frame that runs it on one tile. The file for the kernel's role comes
 * next, and defines what is only declared here. */

uint tile;      /* among those of the pass */
uint slot;
uint index;     /* what the CPU would know the particle by in this pass */
bool is_removed = false;

void mote_kernel();
bool find_tile();     /* sets `tile`; false for the whole work group, if it has none */
bool find_particle(); /* sets `slot` and `index`; false if the lane has none */
void finish_particle();
uint tile_count();
uint particle_count();

/* A rehearsal only finds out whether the driver would let the kernel's loops end. */
#ifdef MAY_REHEARSE
#define IS_REAL (given.is_rehearsal == 0u)
#else
#define IS_REAL true
#endif

/* ---- Columns and tables --------------------------------------------------------------------- */

uint first_column;

uint mote_load(uint column) { return page[first_column + column * TILE]; }

void mote_store(uint column, uint bits)
{
    if (IS_REAL)
        page[first_column + column * TILE] = bits;
}

uint mote_lane() { return index; }
uint mote_state(uint address) { return state[address]; }
uint mote_fetch_state(uint table, int i) { return state[assets[ASSETS_STARTS + table] + uint(i)]; }
uint mote_fetch_asset(uint table, int i) { return assets[assets[ASSETS_STARTS + table] + uint(i)]; }
void mote_remove(bool condition) { is_removed = is_removed || condition; }

/* ---- Results -------------------------------------------------------------------------------- */

#ifdef CHANGES_PARTICLES
#define RESULT(i) report_words[layer.results_at + (i)]
#else
#define RESULT(i) layer.extremes[i]
#endif

shared uint tile_peaks[RESULT_COUNT], tile_sums[RESULT_COUNT];
shared uint count_change;

/* Few tiles hold a new extreme, so a glance at the result, however stale, saves most atomics. */
void offer_peak(uint result, uint key, bool counts)
{
    if (counts && key > RESULT(result))
        atomicMax(tile_peaks[result], key);
}

void mote_lowest(uint result, float value, bool counts)
{
    offer_peak(result, ~rising_key(value), counts && !is_nan(value));
}

void mote_highest(uint result, float value, bool counts)
{
    offer_peak(result, rising_key(value), counts && !is_nan(value));
}

/* An integer whose key is 0 is the result of no particles anyway. */
void mote_lowest(uint result, int value, bool counts)
{
    offer_peak(result, ~(uint(value) ^ SIGN_BIT), counts);
}

void mote_highest(uint result, int value, bool counts)
{
    offer_peak(result, uint(value) ^ SIGN_BIT, counts);
}

void mote_add(uint result, int value, bool counts)
{
    if (counts && value != 0)
        atomicAdd(tile_sums[result], uint(value));
}

void clear_tile_results()
{
    for (uint i = LANE; i < RESULT_COUNT; i += TILE)
        tile_peaks[i] = tile_sums[i] = 0u;
    if (LANE == 0u)
        count_change = 0u;
}

void add_tile_results()
{
    for (uint i = LANE; i < RESULT_COUNT; i += TILE) {
        if (tile_peaks[i] != 0u)
            atomicMax(RESULT(i), tile_peaks[i]);
        if (tile_sums[i] != 0u)
            atomicAdd(RESULT(i), tile_sums[i]);
    }
    if (LANE == 0u && count_change != 0u)
        atomicAdd(layer.count, count_change);
}

#ifdef HAS_TERMS
/* A sum of floats depends on their order, so sums.glsl adds them up afterwards. */
layout(std430, binding = BIND_TERMS) restrict writeonly buffer Terms {
    uint term_count;
    uint terms[];
};

void mote_add_term(uint sum, float value, bool counts)
{
    terms[sum * given.term_stride + index] = counts ? floatBitsToUint(value) : 0u;
}
#endif

/* ---- Records -------------------------------------------------------------------------------- */

#ifdef HAS_RECORDS
/* Records are noted in any order, each with enough for records.glsl to find its place. */
layout(std430, binding = BIND_JOURNAL) restrict buffer Journal {
    uint note_count;
    uint notes[];
};
/* What each tile's records come to. */
layout(std430, binding = BIND_OFFSETS) restrict writeonly buffer Offsets {
    uint offset_count;
    uvec2 offsets[];
};

const uint NO_NOTE = ~0u;
uint first_note = NO_NOTE, last_note;
uvec2 own_place = uvec2(0u);

bool mote_begin_record(uint site)
{
    /* The count stops rising soon after the capacity, so that it cannot wrap round. */
    uint number = IS_REAL ? atomicAdd(note_count, 1u) : NO_NOTE;
    if (number >= given.record_capacity) {
        if (IS_REAL) {
            atomicMin(note_count, given.record_capacity);
            atomicAdd(report.dropped, 1u);
        }
        return false;
    }
    last_note = number * given.record_size;
    first_note = min(first_note, last_note);
    notes[last_note + NOTE_SITE] = site;
    notes[last_note + NOTE_FIRST] = first_note;
    notes[last_note + NOTE_OWN_PLACE] = own_place.x;
    notes[last_note + NOTE_OWN_PLACE + 1u] = own_place.y;
    uint route = assets[ASSETS_ROUTES_AT] + site * ROUTE_SIZE;
    own_place += assets[route + ROUTE_IS_ORDER] != 0u
                     ? uvec2(assets[route + ROUTE_TARGET_COUNT], 0u)
                     : uvec2(0u, RECORD_WORDS + assets[route + ROUTE_VALUE_COUNT]);
    return true;
}

void mote_record_value(uint value, uint bits)
{
    notes[last_note + NOTE_VALUES + value] = bits;
}

void place_records()
{
    uvec2 total, before = sum_before(own_place, total);
    if (first_note != NO_NOTE) {
        notes[first_note + NOTE_TILE] = tile;
        notes[first_note + NOTE_TILE_PLACE] = before.x;
        notes[first_note + NOTE_TILE_PLACE + 1u] = before.y;
    }
    if (LANE == 0u) {
        offsets[tile] = total;
        offset_count = tile_count();
    }
}
#endif

/* ---- The frame ------------------------------------------------------------------------------ */

/* As the pass began. Ranks must not see the deaths of this one. */
shared uint tile_live[TILE_WORDS];

#ifdef MAY_REHEARSE
/* A driver that has run out of turns ends every later loop at once. */
void check_turns()
{
    const uint SPARE_TURNS = 64u;
    uint turns = 0u;
    while (turns < SPARE_TURNS + given.zero)
        turns++;
    if (turns != SPARE_TURNS)
        report.was_cut_short = 1u;
}
#endif

void run_kernel()
{
    if (!find_tile())
        return;
    clear_tile_results();
#ifdef IN_SLOT_ORDER
    if (LANE < TILE_WORDS)
        tile_live[LANE] = live[tile * TILE_WORDS + LANE];
#endif
    synchronise();
    if (find_particle()) {
        first_column = place_of(slot, 0u, given.page_tile);
        mote_kernel();
        if (IS_REAL)
            finish_particle();
    }
    synchronise();
    if (IS_REAL)
        add_tile_results();
#ifdef HAS_TERMS
    if (LANE == 0u)
        term_count = particle_count();
#endif
#ifdef HAS_RECORDS
    place_records();
#endif
#ifdef MAY_REHEARSE
    if (!IS_REAL)
        check_turns();
#endif
}

/* ---- For roles that visit the live particles ------------------------------------------------ */

#ifdef IN_SLOT_ORDER
uint tile_count() { return tiles_for(layer.tail); }
uint particle_count() { return ranks[ranked_tiles]; }

bool find_tile()
{
    tile = given.page_tile + GROUP;
    return tile < tile_count();
}

bool find_live_particle()
{
    slot = own_slot();
    uint bits = tile_live[LANE / 32u];
#ifdef HAS_RANKS
    index = ranks[tile] + uint(bitCount(bits & bit_of(slot) - 1u));
    for (uint word = 0u; word < LANE / 32u; word++)
        index += uint(bitCount(tile_live[word]));
#endif
    return (bits & bit_of(slot)) != 0u;
}
#endif
