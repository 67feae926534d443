#include "views/web/transcode_view.h"

#include "base/text.h"
#include "render/widgets/path_row.h"
#include "views/page/page_diagram.h"

enum {
    TABLE_WIDTH = 78,
    MAX_NAME_WIDTH = 24,
    MIN_CHART_HEIGHT = 30,
};

static const PageSection *get_section(const TranscodeResult *result, int index)
{
    return &g_array_index(result->page.sections, PageSection, index);
}

static Datum get_section_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const TranscodeResult *result = context;
    const PageSection *section = get_section(result, row);
    const Datum cells[] = {
        section->source < 0 ? datum_from_text("(in no block)")
                            : datum_from_aoi(&result->base.cohort->alphabet, section->source),
        datum_from_number(section->word_count),
        datum_from_boolean(section->is_on_path),
        datum_from_number(section->original_position),
        datum_from_number(section->words_before),
        datum_from_number(section->words_after),
    };
    return cells[column];
}

static RowReference get_section_reference(const void *context, int row)
{
    const TranscodeResult *result = context;
    const PageSection *section = get_section(result, row);
    const AoiInfo *aois = result->base.cohort->alphabet.aois;
    return (RowReference){.aoi = section->source < 0 ? NULL : &aois[section->source],
                          .mark = section->is_on_path ? ROW_PASSED : ROW_UNMARKED};
}

static Datum get_order_cell(const void *context, int row, int column, Arena *arena)
{
    const TranscodeResult *result = context;
    if (column == 0)
        return datum_from_text(row == 0 ? "original" : "transcoded");
    Datum order = datum_from_path(&result->base.cohort->alphabet,
                                  row == 0 ? &result->original_order : &result->new_order);
    bool *highlighted = arena_new(arena, bool, order.path.length);
    for (int i = 0; i < order.path.length; i++)
        highlighted[i] =
            path_contains(&result->options.path, &(Path){&order.path.aois[i], 1}, NULL);
    order.highlighted = highlighted;
    return order;
}

static void add_summary(Document *document, const TranscodeResult *result)
{
    const int count = result->path_section_count;
    int words_before = 0;
    for (int i = 0; i < count; i++)
        words_before = MAX(words_before, get_section(result, i)->words_before);
    const CommonMethod *method = result->options.method;
    document_add_summary(
        document, STYLE(TEXT),
        "The transcoded page starts with the %d block%s of the %s path (✓). A screen reader speaks "
        "%d words before it has reached %s, against %d in the original.",
        count, get_plural_suffix(count), method ? method->name : "given",
        get_section(result, count - 1)->words_after, count == 1 ? "it" : "them all", words_before);
    document_add_hint(document, "`export FILE.html` writes the page.");
}

/* Two lines for each block: when it is spoken in the original, and in the new page. */
static void add_word_chart(Document *document, const TranscodeResult *result)
{
    const int count = (int)result->page.sections->len;
    const PageSection *last = get_section(result, count - 1);
    const Alphabet *alphabet = &result->base.cohort->alphabet;
    Plot *plot = plot_new(PLOT_ROWS, (Box){0, 0, last->words_after + last->word_count, 2 * count});
    plot_set_axes(plot, "words spoken", NULL);
    for (int i = 0; i < count; i++) {
        const PageSection *section = get_section(result, i);
        const bool has_aoi = section->source >= 0;
        for (int is_new = 0; is_new < 2; is_new++) {
            const int row = 2 * i + is_new;
            plot_set_row_name(plot, row, is_new ? STYLE(TEXT) : STYLE(FAINT),
                              is_new ? "now" : "was");
            plot_add_box(plot,
                         (Box){is_new ? section->words_after : section->words_before, row + 0.1,
                               section->word_count, 0.8},
                         has_aoi ? get_aoi_style(alphabet, section->source, is_new) : STYLE(FAINT),
                         has_aoi ? alphabet->aois[section->source].label : NULL);
        }
    }
    document_add_section(document, "When a screen reader speaks each block");
    document_add_plot(document, plot)->max_rows = document->height / 2;
}

static void build_transcode_view(const View *view, Document *document)
{
    static const TableColumn columns[] = {
        {"name", "new order", COLUMN_AOI, .max_width = MAX_NAME_WIDTH},
        {"words", "words", COLUMN_NUMBER},
        {"on_path"},
        {"original_position", "was no.", COLUMN_NUMBER},
        {"words_before_original", "words before it: was", COLUMN_NUMBER},
        {"words_before_transcoded", "now", COLUMN_NUMBER},
    };
    const TranscodeResult *result = view->result;
    const TranscodeOptions *options = &result->options;
    if (document_is_screen(document) && document->width >= SIDE_PANE_MIN_WIDTH)
        document_add_page_path(document_add_side_pane(document, document->width - TABLE_WIDTH),
                               view->cohort, &options->path);
    document_add_text(document, "method", options->method ? options->method->name : NULL);
    document_add_path(document, "path", &view->cohort->alphabet, &options->path);
    const TableColumn order_columns[] = {
        {NULL, "reading order"}, {NULL, "", COLUMN_VISITS, .max_width = result->new_order.length}};
    document_add_table(document, &(TableModel){TABLE_COLUMNS(order_columns), .row_count = 2,
                                               .get_cell = get_order_cell, .context = result,
                                               .has_fixed_order = true})
        ->max_rows = 3;
    document_add_section(document, NULL);
    document_add_table(document, &(TableModel){.key = "sections",
                                               TABLE_COLUMNS(columns),
                                               .row_count = (int)result->page.sections->len,
                                               .get_cell = get_section_cell,
                                               .context = result,
                                               .get_row_reference = get_section_reference});
    add_summary(document, result);
    if (document_is_screen(document) && document->height >= MIN_CHART_HEIGHT)
        add_word_chart(document, result);
}

static void write_transcoded_page(const View *view, FILE *out)
{
    const GString *html = ((const TranscodeResult *)view->result)->page.html;
    fwrite(html->str, 1, html->len, out);
}

static CommonPathSpec get_transcode_path_spec(const View *view)
{
    const TranscodeOptions *options = &((const TranscodeResult *)view->result)->options;
    return (CommonPathSpec){options->method ? options->method->name : NULL, options->support,
                            options->max_length};
}

static char *format_transcode_path(const View *view)
{
    return format_path_phrase(&view->cohort->alphabet,
                              &((const TranscodeResult *)view->result)->options.path);
}

View *transcode_view_new(const TranscodeResult *result)
{
    static const ViewType type = {.build = build_transcode_view,
                                  .get_common_path_spec = get_transcode_path_spec,
                                  .outcome_name = "The path",
                                  .format_outcome = format_transcode_path,
                                  .extension = ".html",
                                  .write = write_transcoded_page,
                                  .has_own_panes = true};
    return result_view_new(&type, sizeof(View), result);
}
