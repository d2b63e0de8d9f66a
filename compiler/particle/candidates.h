/* A search examines the candidates in nine rows of three grid cells. If there are too many, it
 * takes a sample in which each has the same chance: the rows share out the cap by their lengths,
 * and each row is cut into as many runs as its share, of which each gives one candidate at random.
 */
#pragma once

#include "compiler/particle/model.h"

enum { ROWS = 9, MAX_CANDIDATES = 256 };

/* A span of the records, which may wrap round their end. */
struct row {
    ir_value first, length;
};

/* Where a search looks: in the plain grid, or if it is crowded in the shifted one. */
struct reach {
    ir_value first_cell, first_record; /* of that grid, in the tables */
    ir_value home;                     /* the cell before the particle's own, not yet wrapped */
    ir_value candidates;               /* 0 if no search can be crowded */
};

/* How a row is sampled. */
struct runs {
    ir_value count;
    ir_value width; /* a float */
    ir_value start; /* of the first. Runs differ in length, so this too must be random. */
};

struct search {
    struct value centre;
    ir_value radius_squared, own_id;
    ir_value is_crowded;
    struct reach reach;
    ir_value key;         /* for the sample's random numbers */
    uint32_t passed_cell; /* the candidates in earlier rows */
    struct row row;       /* the one being visited */
    struct runs runs;     /* of that row */
};

ir_value grid_argument(struct ir_function *ir, enum kernel_argument argument);

/* These two complete a search that has its centre and its id. */
void choose_reach(struct ir_function *ir, struct search *search);
void plan_sample(struct model *model, struct search *search);

struct row find_row(struct ir_function *ir, const struct reach *reach, ir_value number);

/* `passed` counts the candidates in earlier rows. Under the cap, each candidate is a run. */
struct runs cut_into_runs(struct ir_function *ir, const struct search *search, ir_value passed);

/* The candidate for one of the row's runs, which count from the row's first record. */
ir_value choose_candidate(struct ir_function *ir, const struct search *search, ir_value cursor);

/* Where a candidate's fields start in TABLE_GRID_RECORDS. */
ir_value record_at(struct ir_function *ir, const struct search *search, ir_value index);
