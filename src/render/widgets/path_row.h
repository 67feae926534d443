/* Paths as rows of coloured labels: the parts that most views are made of. */
#pragma once

#include "methods/pair/alignment.h"
#include "render/canvas.h"
#include "study/cohort.h"

/* One AoI's label, padded to the alphabet's label width. AOI_NONE is a gap. */
void draw_aoi(CellBuffer *buffer, const Alphabet *alphabet, Aoi aoi, bool highlighted);

/* Cells from one visit to the next: labels of one character need no space between them. */
int get_visit_pitch(const Alphabet *alphabet);

/* The path's labels, cut with an ellipsis past `width` cells (0: never). */
void draw_path(CellBuffer *buffer, const Alphabet *alphabet, const Path *path, int width);

/* The path's full names ("header → menu") for a sentence, shortened if it is very long. */
#define EMPTY_PATH_PHRASE "nothing"
char *format_path_phrase(const Alphabet *alphabet, const Path *path);

/* The width of the column of scanpath names. */
int get_name_column_width(const Cohort *cohort);

/* Two paths with bars between their matches, wrapped to the buffer's width. */
typedef struct {
    const char *names[2];
    const Path *paths[2];
    const Alignment *alignment;
    const char *result_name; /* if set, one more row shows the matches under this name */
    int max_rows;            /* 0: no limit. In a document, the block's limit applies. */
    const Alphabet *alphabet;
    const char *truncation_hint; /* optional: shown if a screen has too few rows for all of it */
} AlignedPair;

/* False if max_rows cut it short. */
bool draw_alignment(CellBuffer *buffer, const Alphabet *alphabet, const AlignedPair *pair);
