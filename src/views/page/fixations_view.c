#include "views/page/fixations_view.h"

#include "base/text.h"

enum {
    FIXATION_NAME,
    FIXATION_PARTICIPANT,
    FIXATION_STIMULUS,
    FIXATION_POSITION,
    FIXATION_START,
    FIXATION_DURATION,
    FIXATION_X,
    FIXATION_Y,
    FIXATION_AOI,
};

static const Scanpath *find_row_scanpath(const FixationsResult *result, int row, int *position)
{
    const int index = result->row_scanpaths[row];
    *position = row - result->first_rows[index];
    return &result->base.cohort->scanpaths[index];
}

static RowReference get_fixation_reference(const void *context, int row)
{
    const FixationsResult *result = context;
    int position;
    const Scanpath *scanpath = find_row_scanpath(result, row, &position);
    const Aoi aoi = scanpath->hits[position];
    return (RowReference){scanpath,
                          aoi == AOI_NONE ? NULL : &result->base.cohort->alphabet.aois[aoi]};
}

static Datum get_fixation_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    static const Fixation unknown = {NAN, NAN, NAN, NAN};
    const FixationsResult *result = context;
    int position;
    const Scanpath *scanpath = find_row_scanpath(result, row, &position);
    const Fixation *fixation = scanpath->fixations ? &scanpath->fixations[position] : &unknown;
    switch (column) {
    case FIXATION_NAME:
        return datum_from_text(scanpath->name);
    case FIXATION_PARTICIPANT:
        return datum_from_text(scanpath->participant);
    case FIXATION_STIMULUS:
        return datum_from_text(scanpath->stimulus);
    case FIXATION_POSITION:
        return datum_from_number(position + 1);
    case FIXATION_START:
        return datum_from_number(fixation->start);
    case FIXATION_DURATION:
        return datum_from_number(fixation->duration);
    case FIXATION_X:
        return datum_from_number(fixation->x);
    case FIXATION_Y:
        return datum_from_number(fixation->y);
    default:
        return datum_from_aoi(&result->base.cohort->alphabet, scanpath->hits[position]);
    }
}

static void build_fixations_view(const View *view, Document *document)
{
    const FixationsResult *result = view->result;
    const Cohort *cohort = view->cohort;
    const int count = result->first_rows[cohort->set.count], decimals = cohort->normalised ? 3 : 0;
    const char *unit = cohort->normalised ? "share" : "px";
    const bool is_pooled = study_get_stimulus_index(cohort->study) < 0;
    const TableColumn columns[] = {
        [FIXATION_NAME] = {"name", "scanpath"},
        [FIXATION_PARTICIPANT] = {"participant"},
        [FIXATION_STIMULUS] = {"stimulus", is_pooled ? "stimulus" : NULL, .max_width = 20},
        [FIXATION_POSITION] = {"position", "fixation", COLUMN_NUMBER},
        [FIXATION_START] = {"start", "start", COLUMN_NUMBER, 0, "ms"},
        [FIXATION_DURATION] = {"duration", "duration", COLUMN_NUMBER, 0, "ms"},
        [FIXATION_X] = {"x", "x", COLUMN_NUMBER, decimals, unit},
        [FIXATION_Y] = {"y", "y", COLUMN_NUMBER, decimals, unit},
        [FIXATION_AOI] = {"aoi", "AoI", COLUMN_AOI},
    };
    document_add_table(document,
                       &(TableModel){"fixations", TABLE_COLUMNS(columns), .row_count = count,
                                     .get_cell = get_fixation_cell, .context = result,
                                     .get_row_reference = get_fixation_reference, .cohort = cohort,
                                     .lists_dropped = document_is_screen(document)});
    document_add_summary(document, STYLE(TEXT),
                         "%d fixation%s of %d scanpath%s pass%s the filters.", count,
                         get_plural_suffix(count), cohort->set.count,
                         get_plural_suffix(cohort->set.count), count == 1 ? "es" : "");
    document_add_hint(document, "`export FILE.csv` adds each attribute as a column.");
}

View *fixations_view_new(const FixationsResult *result)
{
    static const ViewType type = {.build = build_fixations_view};
    return result_view_new(&type, sizeof(View), result);
}
