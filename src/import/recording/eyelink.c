#include "import/recording/recording_readers.h"

#include "base/file.h"
#include "base/text.h"
#include "import/recording/eyelink_areas.h"
#include "import/recording/trials.h"
#include "import/table/format.h"

#include <math.h>
#include <string.h>

typedef struct {
    ReaderContext *context;
    const FormatTable *formats;
    Row row;
    TrialBufferSet *buffers;
    TrialBuffer *buffer;
    TrialBuffer *between_trials;
    TrialAreas areas;
    double result_time; /* when the trial ended; NAN until then */
    bool has_trial_ids; /* without TRIALID messages, each START begins a trial */
    bool is_recording;  /* between START and END */
    bool has_href_events, has_samples;
    bool eyes[EYE_RIGHT + 1];
    long unfinished_count; /* SFIX lines less EFIX lines */
    GHashTable *variables;
    GStrv variable_labels; /* the names of the values in TRIAL_VAR_DATA */
} AscParser;

static bool is_record(const char *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    return strncmp(line, keyword, length) == 0 && g_ascii_isspace(line[length]);
}

bool eyelink_probe(ReaderContext *context)
{
    const GPtrArray *head = context->input->head;
    int record_count = 0;
    for (guint i = 0; i < head->len; i++) {
        const char *line = head->pdata[i];
        if (g_str_has_prefix(line, "** CONVERTED FROM") || g_str_has_prefix(line, "** TYPE: EDF"))
            return true;
        record_count +=
            is_record(line, "MSG") || is_record(line, "EFIX") || is_record(line, "SFIX");
    }
    return record_count > 1 || (record_count && file_has_extension(context->input->name, ".asc"));
}

static double parse_field(AscParser *asc, int index, const char *description)
{
    return line_reader_parse_number(asc->context->input, row_get_cell(&asc->row, index),
                                    description);
}

static bool is_field(const AscParser *asc, int index, const char *text)
{
    return strcmp(row_get_cell(&asc->row, index), text) == 0;
}

static void begin_trial(AscParser *asc, const char *id, double time)
{
    if (asc->buffer)
        trial_areas_apply(&asc->areas, asc->buffer);
    asc->buffer = trial_buffers_begin_trial(asc->buffers, time);
    asc->result_time = NAN;
    if (id && *id && !option_get_text(asc->context->options, "--stimulus"))
        asc->buffer->stimulus = context_intern(asc->context, id);
    if (id && *id && g_utf8_validate(id, -1, NULL))
        asc->buffer->label = context_intern(asc->context, id);
}

static TrialBuffer *get_buffer_at(const AscParser *asc, double time)
{
    return time > asc->result_time ? asc->between_trials : asc->buffer;
}

static void read_start(AscParser *asc)
{
    const double time = parse_field(asc, 1, "The time");
    if (!asc->has_trial_ids) {
        begin_trial(asc, NULL, time);
    } else if (asc->buffer->row_count == 0) {
        RowRange *range = trial_buffer_get_last_range(asc->buffer);
        range->time = time;
        range->samples = (SampleCounter){0};
    }
    asc->eyes[EYE_LEFT] = is_field(asc, 2, "LEFT");
    asc->eyes[EYE_RIGHT] = !asc->eyes[EYE_LEFT] || is_field(asc, 3, "RIGHT");
    asc->is_recording = true;
}

static void read_end(AscParser *asc)
{
    double time;
    if (row_parse_number(&asc->row, 1, &time))
        asc->buffer->duration =
            fmin(time, asc->result_time) - trial_buffer_get_last_range(asc->buffer)->time;
    asc->is_recording = false;
}

static void read_event_settings(AscParser *asc)
{
    asc->has_href_events = is_field(asc, 1, "HREF");
}

static void read_sample_settings(AscParser *asc)
{
    if (asc->context->source->kind == SOURCE_GAZE &&
        (is_field(asc, 1, "HREF") || is_field(asc, 1, "PUPIL")))
        line_reader_set_error(asc->context->input,
                              "Its samples are %s data, not positions on the screen. Convert the "
                              "EDF again with `edf2asc -sg`.",
                              row_get_cell(&asc->row, 1));
}

/* EFIX eye start end duration [href_x href_y [pupil]] x y pupil [resolution_x resolution_y] */
static void read_fixation(AscParser *asc)
{
    const int field_count = row_get_width(&asc->row);
    const int x = !asc->has_href_events ? 5 : field_count % 2 ? 8 : 7;
    if (asc->has_href_events && field_count < 10)
        line_reader_set_error(
            asc->context->input,
            "Its fixations are head-referenced (HREF), without a position on the "
            "screen. Convert the EDF again with `edf2asc -eg`, or add `--as gaze`.");
    Fixation fixation = {parse_field(asc, x, "x"), parse_field(asc, x + 1, "y"),
                         parse_field(asc, 2, "The start"), parse_field(asc, 4, "The duration"),
                         .eye = *row_get_cell(&asc->row, 1) == 'R' ? EYE_RIGHT : EYE_LEFT};
    if (isnan(fixation.x + fixation.y))
        fixation.x = fixation.y = NAN;
    if (fixation.duration < 0)
        line_reader_set_error(asc->context->input, "A fixation cannot last %g.", fixation.duration);
    trial_buffers_add(asc->buffers, get_buffer_at(asc, fixation.start), fixation, AOI_NONE);
}

/* time, then x y pupil for each eye */
static void read_sample(AscParser *asc)
{
    const double time = parse_field(asc, 0, "The time");
    int x = 1;
    for (Eye eye = EYE_LEFT; eye <= EYE_RIGHT; eye++) {
        if (!asc->eyes[eye])
            continue;
        const Fixation sample = {parse_field(asc, x, "x"), parse_field(asc, x + 1, "y"), time, NAN,
                                 .eye = eye};
        trial_buffers_add(asc->buffers, get_buffer_at(asc, time), sample, AOI_NONE);
        x += 3;
    }
}

static const char *skip_fields(const char *text, int count)
{
    for (; count > 0; count--) {
        while (*text > ' ')
            text++;
        while (*text == ' ' || *text == '\t')
            text++;
    }
    return text;
}

/* Nearly every line is a sample, so it is not split. A lost eye's x is a lone dot. */
static void count_sample(AscParser *asc, const char *line)
{
    double time = 0;
    for (; g_ascii_isdigit(*line); line++)
        time = 10 * time + (*line - '0');
    if (*line == '.')
        time += g_ascii_strtod(line, NULL);
    const char *x = skip_fields(line, 1);
    if (*x == '.' && asc->eyes[EYE_LEFT] && asc->eyes[EYE_RIGHT])
        x = skip_fields(x, 3);
    if (!(time > asc->result_time))
        sample_counter_add(&trial_buffer_get_last_range(asc->buffer)->samples, time, *x != '.');
    asc->has_samples = true;
}

/* Unless the user has named one, a variable that would head a table's column of stimuli does. */
static bool names_stimulus(const AscParser *asc, const char *variable)
{
    const char *requested = option_get_text(asc->context->options, "--stimulus");
    if (requested)
        return strcmp(requested, variable) == 0;
    return asc->formats &&
           columns_find_by_name(asc->formats->shared->columns[COLUMN_ROLE_STIMULUS], variable) >= 0;
}

/* A trial's variables serve as its columns. */
static void set_variable(AscParser *asc, const char *name, const char *value)
{
    ReaderContext *context = asc->context;
    g_hash_table_add(asc->variables, g_strdup(name));
    if (!*value)
        return;
    bool is_used = names_stimulus(asc, name);
    if (is_used)
        asc->buffer->stimulus = context_intern(context, value);
    for (const char *const *option = context->options; *option; option += 2) {
        if (strcmp(option[1], name) != 0 || !option_names_column(*option))
            continue;
        is_used = true;
        if (strcmp(*option, "--participant") == 0)
            asc->buffer->participant = context_intern(context, value);
        else if (strcmp(*option, "--trial") == 0)
            asc->buffer->label = context_intern(context, value);
        else if (strcmp(*option, "--group") == 0)
            trial_buffer_set_attribute(asc->buffer, context, name, value, false);
    }
    if (!is_used)
        trial_buffer_set_attribute(asc->buffer, context, name, value, true);
}

static char *join_fields(const Row *row, int first, int end)
{
    GString *text = g_string_new(row_get_cell(row, first));
    for (int i = first + 1; i < end; i++)
        g_string_append(g_string_append_c(text, ' '), row_get_cell(row, i));
    return g_string_free(text, false);
}

/* The path may have spaces in it, and is followed by a position and a size, or not. */
static char *get_image_name(const Row *row, int first)
{
    int end = row->count;
    for (double unused; end > first + 1 && row_parse_number(row, end - 1, &unused);)
        end--;
    g_autofree char *path = join_fields(row, first, end);
    return g_path_get_basename(g_strdelimit(path, "\\", '/'));
}

/* A message for Data Viewer, whose keyword is at `index`. */
static void read_viewer_message(AscParser *asc, int index, double time)
{
    const Row *row = &asc->row;
    g_autofree char *text = NULL;
    if (is_field(asc, index, "TRIAL_VAR")) {
        text = join_fields(row, index + 2, row->count);
        set_variable(asc, row_get_cell(row, index + 1), text);
    } else if (is_field(asc, index, "TRIAL_VAR_DATA")) {
        for (int i = 0; asc->variable_labels && asc->variable_labels[i]; i++)
            set_variable(asc, asc->variable_labels[i], row_get_cell(row, index + 1 + i));
    } else if (is_field(asc, index, "IMGLOAD")) {
        text = get_image_name(row, index + 2);
        set_variable(asc, "IMGLOAD", text);
    } else if (is_field(asc, index, "IAREA")) {
        text = join_fields(row, index + 1, row->count);
        trial_areas_add(&asc->areas, text, time);
    }
}

/* MSG time [offset] text */
static void read_message(AscParser *asc)
{
    const Row *row = &asc->row;
    double time, offset;
    if (!row_parse_number(row, 1, &time))
        return;
    const bool has_offset = row_parse_number(row, 2, &offset);
    const int index = 2 + has_offset + is_field(asc, 2 + has_offset, "!V");
    const char *keyword = row_get_cell(row, index);
    Point low, high;
    if (strcmp(keyword, "TRIALID") == 0) {
        g_autofree char *id = join_fields(row, index + 1, row->count);
        asc->has_trial_ids = true;
        begin_trial(asc, id, time);
    } else if (strcmp(keyword, "TRIAL_RESULT") == 0 && asc->has_trial_ids) {
        asc->result_time = time;
    } else if (strcmp(keyword, "TRIAL_VAR_LABELS") == 0) {
        g_autofree char *labels = join_fields(row, index + 1, row->count);
        g_strfreev(asc->variable_labels);
        asc->variable_labels = g_strsplit(labels, " ", 0);
    } else if (is_field(asc, index - 1, "!V")) {
        read_viewer_message(asc, index, has_offset ? time - offset : time);
    } else if (g_str_has_suffix(keyword, "_COORDS") && row_parse_number(row, index + 1, &low.x) &&
               row_parse_number(row, index + 2, &low.y) &&
               row_parse_number(row, index + 3, &high.x) &&
               row_parse_number(row, index + 4, &high.y)) {
        /* The last pixel should be given, but many scripts give the size. Sizes are even. */
        set_size_if_unset(&asc->context->source->screen,
                          (Point){2 * ceil((high.x - low.x) / 2), 2 * ceil((high.y - low.y) / 2)});
    }
}

static void check_variables(const AscParser *asc)
{
    for (const char *const *option = asc->context->options; *option; option += 2) {
        if (!option_names_column(*option) || g_hash_table_contains(asc->variables, option[1]))
            continue;
        guint count;
        g_autofree void **names = g_hash_table_get_keys_as_array(asc->variables, &count);
        g_autofree char *list = text_join_list((const char *const *)names, (int)count, 40);
        line_reader_set_file_error(asc->context->input, "It has no trial variable '%s'. It has %s.",
                                   option[1], count ? list : "none");
    }
}

static void read_line(AscParser *asc, const char *line)
{
    const bool reads_gaze = asc->context->source->kind == SOURCE_GAZE;
    void (*read_record)(AscParser *) = NULL;
    if (g_ascii_isdigit(*line) && asc->is_recording && !reads_gaze)
        count_sample(asc, line);
    else if (g_ascii_isdigit(*line))
        read_record = asc->is_recording ? read_sample : NULL;
    else if (is_record(line, "EFIX") && !reads_gaze)
        read_record = read_fixation;
    else if (is_record(line, "MSG"))
        read_record = read_message;
    else if (is_record(line, "START"))
        read_record = read_start;
    else if (is_record(line, "END"))
        read_record = read_end;
    else if (is_record(line, "EVENTS"))
        read_record = read_event_settings;
    else if (is_record(line, "SAMPLES"))
        read_record = read_sample_settings;
    if (!g_ascii_isdigit(*line) && !reads_gaze)
        asc->unfinished_count += is_record(line, "SFIX") - is_record(line, "EFIX");
    if (read_record) {
        row_split(&asc->row, line, ' ');
        read_record(asc);
    }
}

static void report_omissions(const AscParser *asc)
{
    const ReaderContext *context = asc->context;
    const char *last_stimulus = asc->buffer->stimulus;
    if (asc->unfinished_count > 0)
        source_add_notice(context->source, "Skipped %ld fixation%s with a start but no end.",
                          asc->unfinished_count, get_plural_suffix(asc->unfinished_count));
    if (asc->areas.missing_file_count)
        source_add_notice(context->source,
                          "Its `!V IAREA FILE` messages name %d .ias file%s that cannot be found.",
                          asc->areas.missing_file_count,
                          get_plural_suffix(asc->areas.missing_file_count));
    if (last_stimulus && !last_stimulus[strspn(last_stimulus, G_CSET_DIGITS)] &&
        !option_get_text(context->options, "--stimulus") &&
        !option_get_text(context->options, "--on"))
        source_add_notice(context->source, "Each trial's number was taken as a stimulus "
                                           "(`--stimulus` takes a TRIAL_VAR, or IMGLOAD).");
}

void eyelink_read(ReaderContext *context)
{
    const bool reads_gaze = !context_allows_kind(context, SOURCE_FIXATIONS);
    context->source->kind = reads_gaze ? SOURCE_GAZE : SOURCE_FIXATIONS;
    context->source->format = "EyeLink ASC";
    g_autoptr(TrialBufferSet) buffers = trial_buffers_new(context);
    g_autoptr(GHashTable) variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AscParser asc = {context, format_table_get(NULL), .buffers = buffers, .areas = {context},
                     .variables = variables};
    begin_trial(&asc, NULL, NAN);
    asc.between_trials = asc.buffer;
    for (const char *line; (line = line_reader_next(context->input));)
        read_line(&asc, line);
    trial_areas_apply(&asc.areas, asc.buffer);
    row_clear(&asc.row);
    g_strfreev(asc.variable_labels);
    check_variables(&asc);
    if (buffers->row_count == 0 && !reads_gaze) {
        context->retry_option = asc.has_samples ? (OptionValue){"--as", "gaze"} : (OptionValue){0};
        line_reader_set_file_error(context->input, "It has no fixations (EFIX lines). If it has "
                                                   "samples, `--as gaze` finds fixations in them.");
    }
    report_omissions(&asc);
    context->source->named_after_file = !option_get_text(context->options, "--participant");
    trials_finish(buffers, (UnitSpec){UNIT_MS, UNIT_MS, UNIT_PX, .clock = CLOCK_RECORDING});
}
