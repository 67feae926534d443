#include "views/patterns/patterns_view.h"

#include "base/limits.h"
#include "base/text.h"
#include "views/scanpath_table.h"

enum {
    NUMBER_COLUMNS_WIDTH = 30,
    MIN_PATTERN_WIDTH = 8,
    MAX_FIGURE_ROWS = 30,
    PREFETCH_ROWS = 8,
    NON_LIST_ROWS = 7, /* headings, the rule, the legend and the summary */
};

static GString *append_aoi_names(GString *line, const Alphabet *alphabet, const Path *path)
{
    for (int i = 0; i < path->length; i++) {
        g_autofree char *word = shell_quote(alphabet->aois[path->aois[i]].name);
        g_string_append_printf(line, " %s", word);
    }
    return line;
}

char *format_search_command(const Alphabet *alphabet, const Path *pattern, int max_gap)
{
    GString *line = append_aoi_names(g_string_new("search"), alphabet, pattern);
    const gint64 total_gap = (gint64)max_gap * (pattern->length - 1);
    if (total_gap > LIMIT_PATH_LENGTH)
        g_string_append(line, " --any-gap");
    else if (total_gap > 0)
        g_string_append_printf(line, " --gap %d", (int)total_gap);
    return g_string_free(line, false);
}

static char *format_pattern_command(const void *context, int row)
{
    const PatternsResult *result = context;
    const Alphabet *alphabet = &result->base.cohort->alphabet;
    const Path pattern = patterns_get_path(&result->list, row);
    if (result->is_substrings || result->effective.kind != MINE_SETS)
        return format_search_command(alphabet, &pattern,
                                     result->is_substrings ? 0 : result->effective.max_gap);
    GString *line = append_aoi_names(g_string_new("search ["), alphabet, &pattern);
    return g_string_free(g_string_append(line, " ]"), false);
}

static Datum get_pattern_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const PatternsResult *result = context;
    const Pattern *pattern = &result->list.patterns[row];
    if (column > 0)
        return datum_from_number(column == 1 && result->is_substrings ? pattern->count
                                                                      : pattern->support);
    /* Sorting scatters the AoIs of consecutive rows over memory. */
    const Pattern *ahead = pattern + MIN(PREFETCH_ROWS, result->list.count - 1 - row);
    __builtin_prefetch(result->list.aois + ahead->start);
    const Path path = patterns_get_path(&result->list, row);
    return datum_from_path(&result->base.cohort->alphabet, &path);
}

static RowMark highlight_pattern(const void *context, int scanpath, bool *highlighted)
{
    const View *view = context;
    return patterns_result_locate(view->result, view->cursor->index,
                                  &view->cohort->set.paths[scanpath], highlighted)
               ? ROW_PASSED
               : ROW_FAILED;
}

bool document_add_truncation(Document *document, const MineQuery *requested,
                             const MineQuery *effective)
{
    const char *text = NULL;
    if (effective->percent > requested->percent)
        text = arena_printf(&document->arena,
                            "The list is cut: there are too many at %g%%, so it keeps all of "
                            "those at `--support %g`.",
                            requested->percent, effective->percent);
    else if (effective->max_length < effective->min_length)
        text = "The list is cut to nothing: even the shortest patterns are too many.";
    else if (effective->max_length < requested->max_length)
        text = arena_printf(&document->arena,
                            "The list is cut: there are too many, so it keeps all of those at "
                            "`--max-length %d`.",
                            effective->max_length);
    document_add_text(document, "cut", text);
    if (text)
        document_add_summary(document, STYLE(WARNING), "%s", text);
    return text;
}

static void add_discover_summary(Document *document, const DiscoverOptions *options, int count)
{
    const int length = options->length, min_count = options->min_count;
    if (count > 0) {
        document_add_summary(
            document, STYLE(TEXT),
            "%d run%s of %d AoI%s, with nothing in between, occur%s at least %d time%s.", count,
            get_plural_suffix(count), length, get_plural_suffix(length), count == 1 ? "s" : "",
            min_count, get_plural_suffix(min_count));
        return;
    }
    document_add_summary(document, STYLE(TEXT), "No run of %d AoI%s occurs %d time%s.", length,
                         get_plural_suffix(length), min_count, get_plural_suffix(min_count));
    document_add_hint(document,
                      "Try a lower `--length` or `--min`; `mine` allows other AoIs in between.");
}

static void add_mine_summary(Document *document, const MineQuery *query, int count, int total)
{
    static const char *const nouns[] = {"closed pattern", "pattern", "set"};
    static const char *const meanings[] = {
        "AoIs seen in this order, leaving out those that add nothing to a longer one",
        "AoIs seen in this order", "AoIs that were all seen, in any order"};
    const int min_support = compute_min_support(total, query->percent);
    if (query->max_length < query->min_length) {
        document_add_hint(document,
                          "Try a higher `--support` or `--limit`, or a lower `--min-length`.");
    } else if (count == 0) {
        document_add_summary(document, STYLE(TEXT), "No such %s is in %d of the %d scanpath%s.",
                             nouns[query->kind], min_support, total, get_plural_suffix(total));
        document_add_hint(document, "Try a lower `--support`.");
    } else {
        document_add_summary(document, STYLE(TEXT), "%d %s%s in at least %d of %d scanpath%s: %s.",
                             count, nouns[query->kind], count == 1 ? " is" : "s are", min_support,
                             total, get_plural_suffix(total), meanings[query->kind]);
    }
}

static void add_patterns(const View *view, Document *document)
{
    const PatternsResult *result = view->result;
    const Cohort *cohort = view->cohort;
    const bool is_screen = document_is_screen(document),
               is_stepping = is_screen || view->cursor->moved;
    const int row_count = document->medium == MEDIUM_FIGURE
                              ? MIN(result->list.count, MAX_FIGURE_ROWS)
                              : result->list.count;
    const TableColumn support = {"support", "scanpaths", COLUMN_NUMBER};
    const TableColumn columns[] = {
        {"pattern", result->effective.kind == MINE_SETS ? "set" : "pattern", COLUMN_PATH,
         .max_width =
             is_screen ? MAX(document->width - NUMBER_COLUMNS_WIDTH, MIN_PATTERN_WIDTH) : 0},
        result->is_substrings ? (TableColumn){"count", "times", COLUMN_NUMBER} : support,
        support,
    };
    Block *list =
        document_add_table(document, &(TableModel){.key = "patterns",
                                                   .columns = columns,
                                                   .column_count = 2 + result->is_substrings,
                                                   .row_count = row_count,
                                                   .get_cell = get_pattern_cell,
                                                   .context = result,
                                                   .format_row_command = format_pattern_command,
                                                   .follows_cursor = true});
    if (document_is_data(document))
        return;
    Path *legend_aois = arena_new(&document->arena, Path, 1);
    *legend_aois = is_stepping ? patterns_get_path(&result->list, view->cursor->index)
                               : (Path){result->list.aois, result->list.aoi_count};
    if (is_stepping) {
        list->max_rows =
            MAX(MAX(document->height / 3, 3), document->height - cohort->set.count - NON_LIST_ROWS);
        document_add_section(document, NULL);
        document_add_scanpaths(document, cohort, &(HighlightOptions){highlight_pattern, view});
    }
    document_add_legend(document, (Legend){&cohort->alphabet, legend_aois, 1, is_stepping}, 2);
}

static void build_patterns_view(const View *view, Document *document)
{
    const PatternsResult *result = view->result;
    const int count = result->list.count;
    if (count > 0 || document_is_data(document))
        add_patterns(view, document);
    document_add_truncation(document, &result->requested, &result->effective);
    if (result->is_substrings)
        add_discover_summary(document, &result->discover, count);
    else
        add_mine_summary(document, &result->effective, count, view->cohort->set.count);
    if (document->medium == MEDIUM_FIGURE && count > MAX_FIGURE_ROWS)
        document_add_summary(document, STYLE(TEXT), "The first %d are shown.", MAX_FIGURE_ROWS);
}

char *format_pattern_count(const View *view)
{
    return g_strdup_printf("%d", view->cursor->count);
}

View *patterns_view_new(const PatternsResult *result)
{
    static const ViewType type = {.build = build_patterns_view,
                                  .outcome_name = "The number of patterns",
                                  .format_outcome = format_pattern_count};
    View *view = result_view_new(&type, sizeof *view, result);
    view->own_cursor = (Cursor){.count = result->list.count, .noun = "pattern"};
    return view;
}
