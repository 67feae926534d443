#include "views/common_path/sta_view.h"

#include "views/common_path/path_blocks.h"

enum {
    MIN_NAME_WIDTH = 12,
    NARROW_WIDTH = 80,
    REJECTED_IN_FIGURE = 5,
};

static const char *get_verdict_text(const Sta *sta, const StaInstance *instance)
{
    static const char *const texts[] = {[STA_TRENDING] = "✓ viewed a lot",
                                        [STA_RANKED_LOW] = "✗ low priority",
                                        [STA_LITTLE_VIEWED] = "✗ little viewed"};
    return sta->path.length == 0 ? "✗ not shared"
           : instance->shared    ? "✓ shared"
                                 : texts[instance->verdict];
}

static Datum get_instance_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const StaResult *result = context;
    const Sta *sta = &result->sta;
    const StaInstance *instance = &sta->instances[row];
    const bool is_trending = instance->verdict == STA_TRENDING;
    const Datum aoi = datum_from_aoi(&result->base.cohort->alphabet, instance->aoi);
    const Datum cell = (Datum[]){
        datum_with_style(aoi, STYLE(AOI_HIGHLIGHTED)),
        datum_from_number(instance->rank),
        datum_from_number(instance->viewers),
        datum_from_number(instance->fixations),
        datum_from_number(sta->timed ? instance->duration : NAN),
        datum_from_number(instance->verdict == STA_LITTLE_VIEWED ? NAN : instance->priority),
        datum_from_boolean(instance->shared),
        datum_with_style(
            datum_with_display(datum_from_boolean(is_trending), get_verdict_text(sta, instance)),
            STYLE(GOOD)),
        datum_with_style(datum_from_number(instance->priority / MAX(sta->instances->priority, 1)),
                         STYLE(GOOD)),
    }[column];
    return is_trending ? cell : datum_with_style(cell, STYLE(FAINT));
}

static RowReference get_instance_reference(const void *context, int row)
{
    const StaResult *result = context;
    return (RowReference){.aoi =
                              &result->base.cohort->alphabet.aois[result->sta.instances[row].aoi]};
}

static void add_instances(const StaResult *result, Document *document)
{
    const int row_count = document->medium == MEDIUM_FIGURE
                              ? MIN(result->sta.count, result->sta.trending + REJECTED_IN_FIGURE)
                              : result->sta.count;
    const int spare_width =
        document_is_screen(document) ? MAX(document->width - NARROW_WIDTH, 0) : 0;
    const TableColumn columns[] = {
        {"aoi", "AoI", COLUMN_AOI,
         .max_width = document_is_screen(document) ? MIN_NAME_WIDTH + spare_width / 2 : 0},
        {"rank", "rank", COLUMN_NUMBER},
        {"support", "people", COLUMN_NUMBER},
        {"fixations", "fixations", COLUMN_NUMBER},
        {"duration_ms", result->sta.timed ? "dwell" : NULL, COLUMN_NUMBER, .unit = "ms"},
        {"priority", "priority", COLUMN_NUMBER, 2},
        {"shared"},
        {"trending", "in the path"},
        {NULL, spare_width >= 16 ? "priority" : NULL, COLUMN_BAR, .max_width = spare_width / 2},
    };
    document_add_table(document,
                       &(TableModel){"instances", TABLE_COLUMNS(columns), .row_count = row_count,
                                     .get_cell = get_instance_cell, .context = result,
                                     .get_row_reference = get_instance_reference});
    if (row_count < result->sta.count)
        document_add_summary(document, STYLE(FAINT), "Rejected ranks not shown: %d.",
                             result->sta.count - row_count);
}

static void build_sta_view(const View *view, Document *document)
{
    const StaResult *result = view->result;
    const Sta *sta = &result->sta;
    const Alphabet *alphabet = &view->cohort->alphabet;
    const int count = view->cohort->set.count;
    document_add_common_path_fields(document, alphabet, &sta->path);
    document_add_number(document, "support", result->follower_count);
    document_add_number(document, "needed", sta->min_support);

    document_add_titled_path(document, "Trending path", alphabet, &sta->path);
    document_add_section(document, NULL);
    add_instances(result, document);
    if (sta->path.length == 0) {
        document_add_summary(document, STYLE(TEXT),
                             "No AoI was visited by %s, so there is no trend.",
                             format_support_phrase(sta->min_support, count, &document->arena));
        document_add_hint(document, "Try a lower `--support`.");
        return;
    }
    document_add_summary(document, STYLE(FAINT),
                         "Rank 1 is each person's longest visit to an AoI. A rank is kept if %d "
                         "share it, or if it drew as much attention, as early, as one that they "
                         "share.",
                         sta->min_support);
    const char *phrase = document_introduce_path(document, alphabet, &sta->path);
    document_add_summary(document, STYLE(TEXT),
                         "Attention tended to follow %s; %d of %d took that very route.", phrase,
                         result->follower_count, count);
}

static CommonPathSpec get_sta_spec(const View *view)
{
    return (CommonPathSpec){"sta", ((const StaResult *)view->result)->options.support};
}

static char *format_sta_outcome(const View *view)
{
    return format_path_phrase(&view->cohort->alphabet,
                              &((const StaResult *)view->result)->sta.path);
}

View *sta_view_new(const StaResult *result)
{
    static const ViewType type = {.build = build_sta_view,
                                  .get_common_path_spec = get_sta_spec,
                                  .outcome_name = "the trending path",
                                  .format_outcome = format_sta_outcome};
    return result_view_new(&type, sizeof(View), result);
}
