#include "import/table/table_readers.h"

#include "base/text.h"
#include "import/recording/trials.h"
#include "import/table/column_inference.h"
#include "import/table/column_validation.h"
#include "import/table/fixation_rows.h"
#include "study/trial_index.h"

#include <string.h>

enum {
    MAX_SNAPSHOTS = 1000,
};

/* "shelf" in "Mapped fixation X [shelf]", or NULL. */
static char *get_bracketed_name(const char *heading)
{
    const char *start = strchr(heading, '['), *end = start ? strchr(start, ']') : NULL;
    g_autofree char *name = end ? g_strndup(start + 1, end - start - 1) : NULL;
    return name && *name && !unit_find(name) ? g_steal_pointer(&name) : NULL;
}

/* Moves each role whose heading names a snapshot to the same heading for the snapshot `to`. */
static bool switch_snapshot(Header *header, const char *to)
{
    static const ColumnRole roles[] = {COLUMN_ROLE_X, COLUMN_ROLE_Y, COLUMN_ROLE_TYPE,
                                       COLUMN_ROLE_INDEX};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        int *index = &header->indices[roles[i]];
        const char *heading = *index < 0 ? "" : header_get_name(header, *index);
        g_autofree char *from = get_bracketed_name(heading);
        if (!from)
            continue;
        const int prefix_length = (int)strcspn(heading, "[") + 1;
        g_autofree char *expected = g_strdup_printf("%.*s%s%s", prefix_length, heading, to,
                                                    heading + prefix_length + strlen(from));
        if ((*index = columns_find_by_option(header->columns, expected)) < 0)
            return false;
    }
    return true;
}

/* The snapshots that have a column like x's; only x's own if the user chose it. */
static GPtrArray *list_snapshots(ReaderContext *context)
{
    const Header *header = context->header;
    GPtrArray *names = g_ptr_array_new();
    if (!format_get_rule(header->format, "snapshots") || !header_has_role(header, COLUMN_ROLE_X))
        return names;
    const char *x_heading = header_get_name(header, header->indices[COLUMN_ROLE_X]);
    for (int i = 0; i < (int)header->columns->len && names->len < MAX_SNAPSHOTS; i++) {
        const char *heading = header_get_name(header, i);
        g_autofree char *name = get_bracketed_name(heading);
        if (name && strncmp(heading, x_heading, strcspn(x_heading, "[") + 1) == 0 &&
            (heading == x_heading || !option_get_text(context->options, "--x")) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, as_key(context_intern(context, name)));
    }
    return names;
}

static void free_rows(void *rows)
{
    fixation_rows_free(rows);
}

static GPtrArray *create_row_readers(FixationTable *table)
{
    GPtrArray *readers = g_ptr_array_new_with_free_func(free_rows);
    g_autoptr(GPtrArray) snapshots = list_snapshots(table->context);
    for (guint i = 0; i < MAX(snapshots->len, 1); i++) {
        const char *snapshot = snapshots->len ? snapshots->pdata[i] : NULL;
        RowParser parser = row_parser_new(table->context);
        if (snapshot && !switch_snapshot(&parser.header, snapshot))
            line_reader_set_file_error(
                table->context->input,
                "The snapshot '%s' lacks mapped columns that the others have. "
                "Export it again with all of them.",
                snapshot);
        g_ptr_array_add(readers, fixation_rows_new(table, parser, snapshot, snapshots->len > 1));
    }
    return readers;
}

static GArray *list_attribute_candidates(const FixationTable *table)
{
    const Header *header = table->context->header;
    const GArray *groups = table->group_columns;
    GArray *indices = g_array_new(false, false, sizeof(int));
    g_auto(GStrv) ignored = format_get_alternatives(header->format, "ignore");
    g_autofree bool *is_ignored = g_new0(bool, header->columns->len);
    for (char **heading = ignored; *heading; heading++) {
        const int index = columns_find_by_name(header->columns, *heading);
        if (index >= 0)
            is_ignored[index] = true;
    }
    for (int i = 0, group = 0; i < (int)header->columns->len; i++) {
        const bool is_group = group < (int)groups->len && g_array_index(groups, int, group) == i;
        const bool is_key =
            i == header->indices[COLUMN_ROLE_TRIAL] || i == header->indices[COLUMN_ROLE_PART];
        group += is_group;
        if (!is_group && !is_ignored[i] && !aoi_hits_owns_column(table->hits, i) &&
            (is_key ? i != header->indices[COLUMN_ROLE_STIMULUS] &&
                          i != header->indices[COLUMN_ROLE_PARTICIPANT]
                    : !header_is_column_used(header, i)))
            g_array_append_val(indices, i);
    }
    return indices;
}

/* A row of totals is one row; a participant called Sum has several. */
static void remove_total_rows(FixationTable *table)
{
    const GPtrArray *all = table->buffers->all;
    for (guint i = 1; i < all->len && table->context->header->indices[COLUMN_ROLE_PARTICIPANT] == 0;
         i++) {
        TrialBuffer *buffer = all->pdata[i];
        if (buffer->row_count == 1 && is_totals_word(buffer->participant)) {
            trial_buffers_remove_last(table->buffers, buffer);
            buffer->stimulus = NULL;
            table->note_count++;
        }
    }
}

/* Pupil Cloud puts every recording in one file, without the wearers' names. */
static void name_participants_by_recording(const FixationTable *table)
{
    Source *source = table->context->source;
    const GPtrArray *all = table->buffers->all;
    bool has_several = false;
    for (guint i = 1; i < all->len; i++)
        has_several |= g_hash_table_lookup(table->recordings, all->pdata[i]) !=
                       g_hash_table_lookup(table->recordings, all->pdata[0]);
    if (!has_several || !source->named_after_file)
        return;
    for (guint i = 0; i < all->len; i++) {
        const char *recording = g_hash_table_lookup(table->recordings, all->pdata[i]);
        if (recording)
            ((TrialBuffer *)all->pdata[i])->participant = recording;
    }
    source->named_after_file = false;
    source_add_notice(source, "Each recording was taken as a participant.");
}

static bool has_revisit(const TrialBufferSet *buffers)
{
    g_autofree guint *last_buffers = g_new0(guint, AOI_NONE + 1);
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        for (guint j = 0; j < buffer->row_count; j++) {
            const Aoi mark = buffer->source_aoi_indices[j];
            if (mark != AOI_NONE && last_buffers[mark] == i + 1)
                return true;
            last_buffers[mark] = i + 1;
        }
    }
    return false;
}

/* One row for each trial and AoI, under a heading for an aggregate, says nothing of order. Some
 * aggregates are over participants, whatever the rows are. */
static void set_summary_table_error(const FixationTable *table, const Header *header)
{
    if (context_is_kind_known(table->context) || header_has_role(header, COLUMN_ROLE_X))
        return;
    const bool has_order = header_has_role(header, COLUMN_ROLE_TIME) ||
                           header_has_role(header, COLUMN_ROLE_INDEX) ||
                           has_revisit(table->buffers);
    g_autoptr(GRegex) aggregate = g_regex_new(
        has_order ? "^(prop|proportion|visitors|support)$"
                  : "total|dwell|count$|^numberof|^n(um)?fix|^(mean|average|avg|sum)|"
                    "^timetofirst|^ttff|^(fixations|visits|revisits)$|percent|proportion",
        G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < header->columns->len; i++) {
        const InputColumn *column = &g_array_index(header->columns, InputColumn, i);
        if (g_regex_match(aggregate, column->key, 0, NULL))
            line_reader_mark_unrecognised(
                table->context->input,
                "It looks like a summary, with totals ('%s') for each AoI, so it has "
                "no order of visits. Export the "
                "fixations instead, or add `--as fixations` if the rows are in the "
                "order of viewing.",
                column->name);
    }
}

/* Says what was skipped, and each choice that the user may want to make otherwise. */
static void report_choices(const FixationTable *table, const Header *header)
{
    Source *source = table->context->source;
    const TrialBufferSet *buffers = table->buffers;
    const bool is_generic = format_is_generic(header->format);
    if (table->note_count)
        source_add_notice(source, "Skipped %ld line%s of notes or totals.", table->note_count,
                          get_plural_suffix(table->note_count));
    if (is_generic && header_has_role(header, COLUMN_ROLE_TYPE) && table->other_event_count)
        source_add_notice(source, "Skipped %ld row%s whose '%s' is not a fixation.",
                          table->other_event_count, get_plural_suffix(table->other_event_count),
                          header_get_name(header, header->indices[COLUMN_ROLE_TYPE]));
    const bool has_unexplained_trials =
        buffers->all->len > 1 && !header_has_role(header, COLUMN_ROLE_STIMULUS) &&
        !table->uses_trial_as_stimulus && !format_get_rule(header->format, "snapshots");
    g_autofree char *candidates = header_format_unused_columns(header);
    if (source->named_after_file && candidates && (is_generic || has_unexplained_trials))
        source_add_notice(source, NAMED_AFTER_FILE " (`--participant COLUMN` if it is among %s).",
                          candidates);
    if (header_has_role(header, COLUMN_ROLE_X) && header_has_role(header, COLUMN_ROLE_Y) &&
        !option_get_text(table->context->options, "--x") &&
        !format_get_rule(header->format, "snapshots") &&
        g_regex_match_simple("left|right", header_get_name(header, header->indices[COLUMN_ROLE_X]),
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        source_add_notice(source,
                          "Positions are from '%s' and '%s'%s (`--x` and `--y` take others).",
                          header_get_name(header, header->indices[COLUMN_ROLE_X]),
                          header_get_name(header, header->indices[COLUMN_ROLE_Y]),
                          header_has_role(header, COLUMN_ROLE_LEFT_X) &&
                                  header_has_role(header, COLUMN_ROLE_RIGHT_X)
                              ? ", or the other eye where that is lost"
                              : "");
    if (is_generic && !header_has_role(header, COLUMN_ROLE_X) &&
        buffers->row_count == buffers->all->len)
        source_add_notice(
            source, "Each row was taken as one visit (`--as strings` if it is a whole path).");
    if (table->uses_trial_as_stimulus)
        source_add_notice(
            source, "Each trial number was taken as a stimulus (`--stimulus COLUMN` names them).");
}

static UnitSpec get_stated_units(const Header *header, const char *const *last_stimuli)
{
    const TableFormat *format = header->format;
    const bool has_time = header_has_role(header, COLUMN_ROLE_TIME),
               has_x = header_has_role(header, COLUMN_ROLE_X);
    const bool has_duration = header_has_role(header, COLUMN_ROLE_DURATION);
    const bool has_end =
        header_has_role(header, COLUMN_ROLE_END) || format_has_rule(format, "repeats", "mean");
    return (UnitSpec){
        .time = header->units[COLUMN_ROLE_TIME],
        .duration = header->units[COLUMN_ROLE_DURATION],
        .position = header->units[COLUMN_ROLE_X],
        .is_duration_derived = !has_duration && has_end,
        .is_start_an_index = !has_time,
        .lacks_positions = !has_x,
        .has_only_aois = !has_time && !has_x && !has_duration,
        .is_generic = format_is_generic(format),
        .is_unordered = format_has_rule(format, "order", "index"),
        .may_be_aoi_samples = format_has_rule(format, "evidence", "flags") && has_time && !has_x &&
                              !has_duration && !has_end,
        .origin = format_has_rule(format, "y-axis", "up") ? ORIGIN_BOTTOM_LEFT : ORIGIN_TOP_LEFT,
        .clock = format_has_rule(format, "clock", "trial")       ? CLOCK_TRIAL
                 : format_has_rule(format, "clock", "recording") ? CLOCK_RECORDING
                                                                 : CLOCK_UNKNOWN,
        .last_stimuli = last_stimuli,
    };
}

void fixation_table_read(ReaderContext *context)
{
    const Header *header = context->header;
    g_auto(GStrv) keep = format_get_alternatives(header->format, "keep");
    if (format_is_generic(header->format)) {
        header_validate_columns(context->header, keep, context->input->head);
        header_infer_key_columns(context->header, context);
    }
    header_drop_rounded_times(context->header, context);
    g_autoptr(TrialBufferSet) buffers = trial_buffers_new(context);
    g_autoptr(AoiHitColumns) hits = aoi_hits_new(context);
    g_autoptr(GArray) group_columns = header_find_group_columns(header, context);
    g_autoptr(GHashTable) recordings = g_hash_table_new(NULL, NULL);
    FixationTable table = {context, preamble_read(context),  group_columns, buffers,
                           hits,    .recordings = recordings};
    g_autoptr(GArray) candidates = list_attribute_candidates(&table);
    g_autoptr(ConstantColumns) constants G_GNUC_UNUSED = table.constants =
        constant_columns_new(buffers, candidates);
    g_autoptr(PoolingCheck) pooling_check = table.pooling_check =
        pooling_check_new(context, candidates);
    g_autoptr(GPtrArray) readers = create_row_readers(&table);

    g_auto(Row) row = {0};
    while (header_next_row(header, context->input, &row))
        for (guint i = 0; i < readers->len; i++)
            fixation_rows_add(readers->pdata[i], &row);
    g_array_unref(table.preamble.attribute_values);

    remove_total_rows(&table);
    name_participants_by_recording(&table);
    aoi_hits_resolve(hits, buffers);
    if (format_is_generic(header->format))
        set_summary_table_error(&table, header);
    report_choices(&table, header);
    g_auto(GStrv) last_stimuli = format_get_alternatives(header->format, "aside");
    trials_finish(buffers, get_stated_units(header, (const char *const *)last_stimuli));
    pooling_check_report(
        pooling_check,
        context->source->named_after_file && !option_get_text(context->options, "--who"),
        !header_has_role(header, COLUMN_ROLE_STIMULUS) && !table.uses_trial_as_stimulus &&
            !table.preamble.stimulus && !option_get_text(context->options, "--on"));
}
