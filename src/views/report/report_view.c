#include "views/report/report_view.h"

#include <string.h>

#include "base/text.h"
#include "output/svg/svg.h"
#include "study/selection.h"
#include "views/report/citations.h"
#include "views/report/item_text.h"

enum {
    MAX_TABLE_ROWS = 100,
    MAX_LISTED_NAMES = 12,
    MAX_EXCLUDED_NAMES = 200,
    MAX_LISTED_NOTICES = 12,
};

static const ReportItem *get_item(const ReportView *report, int index)
{
    return &g_array_index(report->items, ReportItem, index);
}

static const char *join_names(const GPtrArray *names, Arena *arena)
{
    return arena_adopt_text(
        arena, text_join_list((const char *const *)names->pdata, names->len, MAX_LISTED_NAMES));
}

static const char *format_trial_name(const Study *study, int trial, Arena *arena)
{
    const TrialIndex *index = study_get_trial_index(study);
    return index->stimuli->len > 1
               ? arena_adopt_text(arena, trial_index_format_full_name(index, trial))
               : index->entries[trial].name;
}

/* Tables. */

static Datum get_item_cell(const void *context, int row, int column, Arena *arena)
{
    const ReportView *report = context;
    const ReportItem *item = get_item(report, row);
    const char *texts[] = {format_item_title(item, arena), item->line, item->cohort->full_title};
    return column == 0 ? datum_from_number(row + 1)
                       : datum_from_text(provenance_shorten_paths(&report->provenance,
                                                                  texts[column - 1], arena));
}

static char *format_item_command(const void *context, int row)
{
    return g_strdup(get_item(context, row)->view->line);
}

static Datum get_file_cell(const void *context, int row, int column, Arena *arena)
{
    const Provenance *provenance = context;
    const InputFile *file = &g_array_index(provenance->files, InputFile, row);
    if (column == 2 && !file->checksum)
        return datum_with_display(NULL_DATUM, "not known: changed or removed since it was read");
    return datum_from_text(column == 0   ? provenance_shorten_paths(provenance, file->path, arena)
                           : column == 1 ? file->format
                                         : file->checksum);
}

static void add_file_table(const ReportView *report, Document *document)
{
    static const TableColumn columns[] = {
        {"file", "file"}, {"format", "format"}, {"sha256", "SHA-256"}};
    document_add_table(document,
                       &(TableModel){"files", TABLE_COLUMNS(columns), report->provenance.files->len,
                                     get_file_cell, &report->provenance});
}

typedef struct {
    const Study *study;
    GArray *exclusions;
} ExclusionTable;

static Datum get_exclusion_cell(const void *context, int row, int column, Arena *arena)
{
    const ExclusionTable *table = context;
    const Exclusion *exclusion = &g_array_index(table->exclusions, Exclusion, row);
    const char *default_reason =
        selection_is_exclusion(exclusion->criterion) ? "not given" : "not selected";
    if (column == 0)
        return datum_with_display(datum_from_text(exclusion->reason),
                                  exclusion->reason ? NULL : default_reason);
    if (column == 1)
        return datum_from_text(exclusion->criterion);
    if (column == 2)
        return datum_from_number(exclusion->trials->len);
    return datum_from_text(arena_adopt_text(
        arena, exclusion_format_names(table->study, exclusion, MAX_EXCLUDED_NAMES)));
}

static void add_exclusions(const ReportView *report, Document *document)
{
    static const TableColumn columns[] = {{"reason", "reason"},
                                          {"criterion", "command"},
                                          {"count", "scanpaths", COLUMN_NUMBER},
                                          {"names", "which"}};
    ExclusionTable *table = arena_new(&document->arena, ExclusionTable, 1);
    table->study = report->base.cohort->study;
    table->exclusions = arena_adopt(&document->arena, selection_list_exclusions(table->study),
                                    (GDestroyNotify)g_array_unref);
    int count = 0;
    for (guint i = 0; i < table->exclusions->len; i++)
        count += g_array_index(table->exclusions, Exclusion, i).trials->len;
    if (count == 0)
        document_add_summary(document, STYLE(TEXT), "No scanpath was excluded.");
    else
        document_add_summary(document, STYLE(TEXT), "%d of the %d scanpaths %s left out.", count,
                             study_get_trial_index(table->study)->count,
                             count == 1 ? "was" : "were");
    document_add_table(document, &(TableModel){"exclusions", TABLE_COLUMNS(columns),
                                               table->exclusions->len, get_exclusion_cell, table});
}

/* Sections. */

/* A notice marks what to type with backquotes, which mean nothing on paper. */
static void add_notices(Document *document, const GPtrArray *notices, GHashTable *seen)
{
    for (guint i = 0; i < notices->len && g_hash_table_size(seen) < MAX_LISTED_NOTICES; i++) {
        g_autoptr(GString) text = g_string_new(notices->pdata[i]);
        g_string_replace(text, "`", "", 0);
        if (g_hash_table_add(seen, notices->pdata[i]))
            document_add_summary(document, STYLE(FAINT), "%s", text->str);
    }
}

static void add_data_section(const ReportView *report, Document *document)
{
    const Cohort *cohort = report->base.cohort;
    const Study *study = cohort->study;
    const TrialIndex *index = study_get_trial_index(study);
    g_autoptr(GHashTable) participants = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen_notices = g_hash_table_new(g_str_hash, g_str_equal);
    long fixation_count = 0;
    for (int i = 0; i < index->count; i++) {
        g_hash_table_add(participants, as_key(index->entries[i].participant));
        fixation_count += index->entries[i].trial->fixations ? index->entries[i].trial->length : 0;
    }
    const guint participant_count = g_hash_table_size(participants);
    document_add_section(document, "Data");
    document_add_entry(document, STYLE(HEADING), "Scanpaths", "%d, from %u participant%s",
                       index->count, participant_count, get_plural_suffix(participant_count));
    if (fixation_count > 0)
        document_add_entry(document, STYLE(HEADING), "Fixations", "%ld", fixation_count);
    document_add_entry(document, STYLE(HEADING), index->stimuli->len == 1 ? "Stimulus" : "Stimuli",
                       "%s", join_names(index->stimuli, &document->arena));
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    for (guint i = 0; i < study->sources->len; i++) {
        const char *format = ((const Source *)study->sources->pdata[i])->format;
        if (format && !g_ptr_array_find_with_equal_func(formats, format, g_str_equal, NULL))
            g_ptr_array_add(formats, as_key(format));
    }
    document_add_entry(document, STYLE(HEADING), "Read as", "%s",
                       join_names(formats, &document->arena));
    if (cohort->screen.x > 0)
        document_add_entry(document, STYLE(HEADING), "Screen", "%g × %g px", cohort->screen.x,
                           cohort->screen.y);
    g_autoptr(GPtrArray) factors = study_list_factor_names(study);
    for (guint i = 0; i < factors->len; i++) {
        g_autofree char *groups = study_describe_groups(study, factors->pdata[i]);
        document_add_entry(document, STYLE(HEADING), factors->pdata[i], "%s", groups);
    }
    add_notices(document, cohort->notices, seen_notices);
    for (guint i = 0; i < study->sources->len; i++)
        add_notices(document, ((const Source *)study->sources->pdata[i])->notices, seen_notices);
}

/* A reader wants the finding before its table: closing summaries become an opening paragraph. */
static void move_findings_to_start(Document *part, Document *document)
{
    GPtrArray *blocks = part->blocks;
    guint start = blocks->len;
    while (start > 0 && (((Block *)blocks->pdata[start - 1])->kind < BLOCK_ALIGNMENT))
        start--;
    g_autoptr(GString) findings = g_string_new(NULL);
    for (guint i = start; start > 0 && i < blocks->len;) {
        const Block *block = blocks->pdata[i];
        if (block->kind != BLOCK_SUMMARY || block->style.role == ROLE_FAINT) {
            i++;
            continue;
        }
        g_string_append_printf(findings, "%s%s", findings->len ? " " : "", block->text);
        g_ptr_array_remove_index(blocks, i);
    }
    document_add_summary(document, STYLE(TEXT), "%s", findings->str);
}

/* Adds another view's findings, and returns its remaining blocks. */
static Document *add_findings(Document *document, const View *view)
{
    Document *part = arena_adopt(
        &document->arena, document_new(document->medium, document->width, document->height, false),
        (GDestroyNotify)document_free);
    view_build_document(view, part);
    move_findings_to_start(part, document);
    return part;
}

/* One level of heading lower, and with long tables cut. */
static void append_blocks(Document *document, const Document *part)
{
    for (guint i = 0; i < part->blocks->len; i++) {
        Block *block = part->blocks->pdata[i];
        if (block->kind == BLOCK_SECTION)
            block->kind = block->text ? BLOCK_HEADING : BLOCK_SPACE;
        g_ptr_array_add(document->blocks, block);
        if (!block_is_table(block) || block->table->row_count <= MAX_TABLE_ROWS)
            continue;
        TableModel *shortened = table_copy(&document->arena, block->table);
        document_add_summary(document, STYLE(FAINT),
                             "These are the first %d of %d rows; a CSV export has them all.",
                             MAX_TABLE_ROWS, shortened->row_count);
        shortened->row_count = MAX_TABLE_ROWS;
        block->table = shortened;
    }
}

/* A result keeps the selection that it was computed on, which need not be the final one. */
static void add_selection_warning(const Study *final, const Study *study, Document *document)
{
    const int count = MIN(study_get_trial_index(study)->count, study_get_trial_index(final)->count);
    for (int was_dropped = 0; was_dropped < 2; was_dropped++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (int trial = 0; trial < count; trial++)
            if (study_is_dropped(study, trial) == was_dropped &&
                study_is_dropped(final, trial) != was_dropped)
                g_ptr_array_add(names, as_key(format_trial_name(study, trial, &document->arena)));
        if (names->len > 0)
            document_add_summary(document, STYLE(WARNING),
                                 was_dropped
                                     ? "Besides the exclusions above, this result leaves out %s."
                                     : "This result was computed before the exclusion of %s.",
                                 join_names(names, &document->arena));
    }
}

static void add_result_section(const ReportView *report, int index, Document *document)
{
    const ReportItem *item = get_item(report, index);
    const Cohort *cohort = item->cohort;
    const bool has_own_title = !g_str_equal(cohort->full_title, report->base.cohort->full_title);
    document_add_section(document, arena_printf(&document->arena, "%d. %s", index + 1,
                                                format_item_title(item, &document->arena)));
    document_add_summary(document, STYLE(FAINT), "%s%sCommand: %s",
                         has_own_title ? cohort->full_title : "", has_own_title ? ". " : "",
                         item->line);
    add_selection_warning(report->base.cohort->study, cohort->study, document);
    append_blocks(document, add_findings(document, item->view));
}

static void add_paragraphs(Document *document, const char *text)
{
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n\n", -1);
    for (int i = 0; paragraphs[i]; i++) {
        document_add_summary(document, STYLE(TEXT), "%s", paragraphs[i]);
        document_add_space(document);
    }
}

static const char *format_script(const ReportView *report, Arena *arena)
{
    GString *script = g_string_new(NULL);
    for (guint i = 0; i < report->script->len; i++)
        g_string_append_printf(script, "%s\n", (const char *)report->script->pdata[i]);
    return arena_adopt_text(arena, g_string_free(script, false));
}

static void build_whole_report(const ReportView *report, const char *methods, Document *document)
{
    document_add_heading(document, "Scanpath analysis");
    add_data_section(report, document);
    const Document *quality = report->quality ? add_findings(document, report->quality) : NULL;
    document_add_section(document, "Exclusions");
    add_exclusions(report, document);
    document_add_section(document, "Methods");
    add_paragraphs(document, methods);
    for (guint i = 0; i < report->items->len; i++)
        add_result_section(report, i, document);
    if (quality) {
        document_add_section(document, "Data quality of each trial");
        append_blocks(document, quality);
    }
    document_add_section(document, "Reproducing this report");
    document_add_summary(document, STYLE(TEXT),
                         "Save these lines as analysis.emine%s, and run emine " VERSION
                         " there with: emine -f analysis.emine",
                         report->provenance.files->len ? " in a directory with the files below"
                                                       : "");
    document_add_summary(document, STYLE(COMMAND), "%sexport report.html",
                         format_script(report, &document->arena));
    add_file_table(report, document);
    for (guint i = 0; i < report->provenance.files->len; i++)
        if (!g_array_index(report->provenance.files, InputFile, i).checksum) {
            document_add_summary(
                document, STYLE(WARNING),
                "A file has changed since it was read, so the script may give other results.");
            break;
        }
    if (find_cited_reference(methods, 0))
        document_add_section(document, "References");
    for (int i = 0; find_cited_reference(methods, i); i++)
        document_add_summary(document, STYLE(TEXT), "%s", find_cited_reference(methods, i));

    for (guint i = 0; i < document->blocks->len; i++) {
        Block *block = document->blocks->pdata[i];
        if (block->text)
            block->text =
                provenance_shorten_paths(&report->provenance, block->text, &document->arena);
    }
}

static void build_report_view(const View *view, Document *document)
{
    static const TableColumn columns[] = {
        {"number", "", COLUMN_NUMBER}, {"title", "result"}, {"line", "command"}, {"data", NULL}};
    const ReportView *report = (const ReportView *)view;
    Arena *arena = &document->arena;
    const char *methods = report->methods;
    if (document->medium == MEDIUM_FIGURE) {
        build_whole_report(report, methods, document);
        return;
    }
    document_add_table(document,
                       &(TableModel){"analyses", TABLE_COLUMNS(columns), report->items->len,
                                     get_item_cell, report, .has_fixed_order = true,
                                     .format_row_command = format_item_command});
    if (!document_is_data(document)) {
        document_add_space(document);
        if (!document_is_screen(document) || document->height >= (int)report->items->len + 20)
            add_paragraphs(document, methods);
        document_add_hint(document,
                          "`export report.html` writes these results with the data's quality, "
                          "the exclusions, a Methods paragraph and the script.");
        return;
    }
    const char *references[16];
    int reference_count = 0;
    while ((references[reference_count] = find_cited_reference(methods, reference_count)))
        reference_count++;
    GString *paragraph = g_string_new(methods);
    g_string_replace(paragraph, "\n\n", " ", 0);
    document_add_text(document, "methods",
                      arena_adopt_text(arena, g_string_free(paragraph, false)));
    document_add_field(document, "references",
                       datum_from_texts(arena, references, reference_count));
    add_exclusions(report, document);
    add_file_table(report, document);
    document_add_field(
        document, "script",
        datum_from_texts(arena, (const char *const *)report->script->pdata, report->script->len));
}

static void clear_item(void *data)
{
    ReportItem *item = data;
    view_unref(item->view);
    cohort_unref(item->cohort);
    g_hash_table_unref(item->values);
    g_ptr_array_unref(item->options);
}

static void clear_report_view(View *view)
{
    ReportView *report = (ReportView *)view;
    g_array_unref(report->items);
    g_clear_pointer(&report->quality, view_unref);
    provenance_clear(&report->provenance);
    g_ptr_array_unref(report->script);
}

ReportView *report_view_new(const Cohort *cohort)
{
    static const ViewType type = {.build = build_report_view, .clear = clear_report_view};
    ReportView *report = view_new(&type, sizeof *report, cohort);
    report->items = g_array_new(false, false, sizeof(ReportItem));
    g_array_set_clear_func(report->items, clear_item);
    report->provenance = provenance_new();
    report->script = g_ptr_array_new_with_free_func(g_free);
    return report;
}
