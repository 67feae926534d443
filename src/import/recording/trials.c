#include "import/recording/trials.h"

#include "base/text.h"
#include "import/recording/plausibility.h"
#include "methods/temporal/fixation_detection.h"
#include "study/trial_index.h"

#include <math.h>

enum {
    SAMPLES_PER_PART = 1 << 14,
};

/* In ms. A longer gap is a blink. */
static const double max_sample_gap = 75;

typedef struct {
    ReaderContext *context;
    TrialBufferSet *buffers;
    UnitSpec spec;
    Detector detector;
    double max_gap;
    long sample_count, lost_count;
    int empty_trial_count;
} TrialFinalizer;

/* No fixation spans a gap, so a long recording is searched in parts that end at one. `valid` has
 * room for `count` samples. */
static void detect_eye_fixations(TrialFinalizer *finalizer, const Fixation *samples, int count,
                                 Eye eye, Fixation *valid, GArray *fixations)
{
    const Source *source = finalizer->context->source;
    const Point scale = source->normalised ? source->screen : (Point){1, 1};
    int valid_count = 0;
    for (const Fixation *sample = samples; sample < samples + count; sample++) {
        const bool is_lost = isnan(sample->x + sample->y + sample->start);
        finalizer->lost_count += sample->eye == eye && is_lost;
        if (sample->eye != eye || is_lost)
            continue;
        if (valid_count >= SAMPLES_PER_PART &&
            sample->start - valid[valid_count - 1].start > finalizer->max_gap) {
            fixations_detect(&finalizer->detector, valid, valid_count, finalizer->max_gap,
                             fixations);
            valid_count = 0;
            if (!line_reader_continue(finalizer->context->input))
                return;
        }
        valid[valid_count++] =
            (Fixation){sample->x * scale.x, sample->y * scale.y, sample->start, .eye = eye};
    }
    fixations_detect(&finalizer->detector, valid, valid_count, finalizer->max_gap, fixations);
}

static void detect_fixations(TrialFinalizer *finalizer, const Fixation *samples, int count,
                             Trial *trial, RecordingFacts *recording)
{
    GArray *fixations = g_array_new(false, false, sizeof(Fixation));
    g_autofree Fixation *valid = g_new(Fixation, count);
    SampleCounter sample_counter = {0};
    int eye_counts[EYE_RIGHT + 1] = {0};
    for (int i = 0; i < count; i++) {
        sample_counter_add(&sample_counter, samples[i].start, !isnan(samples[i].x + samples[i].y));
        eye_counts[samples[i].eye]++;
    }
    finalizer->sample_count += count;
    for (Eye eye = EYE_UNKNOWN; eye <= EYE_RIGHT; eye++)
        if (eye_counts[eye])
            detect_eye_fixations(finalizer, samples, count, eye, valid, fixations);
    *recording = sample_counter_get_facts(&sample_counter, 1);
    if (recording->sample_count)
        recording->duration += fmax(sample_counter.first, 0);
    trial->length = (int)fixations->len;
    trial->fixations = (Fixation *)g_array_free(fixations, false);
}

/* A trial that is the whole buffer takes its arrays. */
static void move_fixations(const TrialFinalizer *finalizer, TrialBuffer *buffer,
                           const RowRange *range, Trial *trial)
{
    const UnitSpec *spec = &finalizer->spec;
    const bool is_whole = (guint)trial->length == buffer->row_count;
    const size_t aoi_bytes = trial->length * sizeof(Aoi), bytes = trial->length * sizeof(Fixation);
    if (trial->length == 0)
        return;
    if (finalizer->context->source->aoi_names->len)
        trial->source_aoi_indices =
            is_whole ? g_realloc(g_steal_pointer(&buffer->source_aoi_indices), aoi_bytes)
                     : g_memdup2(&buffer->source_aoi_indices[range->first], aoi_bytes);
    if (spec->has_only_aois && trial->source_aoi_indices)
        return;
    trial->fixations = is_whole ? g_realloc(g_steal_pointer(&buffer->fixations), bytes)
                                : g_memdup2(&buffer->fixations[range->first], bytes);
    for (int i = 0; i < trial->length && spec->is_start_an_index; i++)
        trial->fixations[i].start = NAN;
}

/* Samples with an AoI but no position: each run on one AoI becomes one visit. */
static void merge_aoi_samples(TrialBufferSet *buffers, TrialBuffer *buffer, double interval)
{
    Fixation *rows = buffer->fixations;
    const Aoi *source_aoi_indices = buffer->source_aoi_indices;
    g_autofree bool *is_removed = g_new0(bool, buffer->row_count + 1);
    for (guint i = 0; i < buffer->ranges->len; i++) {
        const guint first = g_array_index(buffer->ranges, RowRange, i).first;
        for (guint j = first, visit = first; j < trial_buffer_get_range_end(buffer, i); j++) {
            is_removed[j] =
                j > first && source_aoi_indices[j] == source_aoi_indices[visit] &&
                rows[j].start - rows[j - 1].start <= fmax(max_sample_gap, 1.5 * interval);
            visit = is_removed[j] ? visit : j;
            rows[visit].duration = rows[j].start - rows[visit].start + interval;
        }
    }
    trial_buffers_remove_rows(buffers, buffer, is_removed);
}

static void merge_samples_into_visits(TrialBufferSet *buffers)
{
    const double interval = compute_median_interval(buffers);
    if (!(interval <= MAX_SAMPLE_INTERVAL))
        return;
    for (guint i = 0; i < buffers->all->len; i++)
        merge_aoi_samples(buffers, buffers->all->pdata[i], interval);
    source_add_notice(buffers->context->source,
                      "Its rows are samples %.3g ms apart, so each run on one AoI is one visit.",
                      interval);
}

/* A value may change where a trial starts, but not inside one. */
static void drop_varying_attributes(TrialBufferSet *buffers)
{
    GPtrArray *names = buffers->candidate_attributes;
    bool has_evidence = false;
    for (guint i = 0; i < buffers->all->len; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        const RowRange *ranges = (const RowRange *)buffer->ranges->data;
        has_evidence |= buffer->row_count > buffer->ranges->len;
        for (guint j = 1, range = 0; j < buffer->snapshots->len && buffer->ranges->len; j++) {
            const AttributeSnapshot *snapshot =
                &g_array_index(buffer->snapshots, AttributeSnapshot, j);
            while (range + 1 < buffer->ranges->len && ranges[range].first < snapshot->first)
                range++;
            for (guint k = 0; k < names->len && ranges[range].first != snapshot->first; k++)
                if (snapshot->values[k] != snapshot[-1].values[k])
                    names->pdata[k] = NULL;
        }
    }
    if (!has_evidence)
        g_ptr_array_set_size(names, 0);
}

/* For the trial that was added last. */
static void add_attribute_values(const TrialFinalizer *finalizer, const TrialBuffer *buffer,
                                 const AttributeSnapshot *snapshot)
{
    Source *source = finalizer->context->source;
    const GPtrArray *names = finalizer->buffers->candidate_attributes;
    for (guint i = 0; i < buffer->attribute_values->len; i++) {
        AttributeValue value = g_array_index(buffer->attribute_values, AttributeValue, i);
        value.participant = buffer->participant;
        value.trial = (int)source->trials->len;
        source_add_attribute_value(source, value);
    }
    for (guint i = 0; snapshot && i < names->len; i++) {
        if (!names->pdata[i] || !is_implicit_attribute(names->pdata[i], snapshot->values[i]))
            continue;
        g_autofree char *value =
            format_attribute_value(finalizer->context->input, snapshot->values[i]);
        source_add_attribute_value(source,
                                   (AttributeValue){buffer->participant, names->pdata[i], value,
                                                    (int)source->trials->len, .is_implicit = true});
    }
}

static void add_trials(TrialFinalizer *finalizer, TrialBuffer *buffer)
{
    ReaderContext *context = finalizer->context;
    const guint previous_count = context->source->trials->len;
    const AttributeSnapshot *snapshots = (const AttributeSnapshot *)buffer->snapshots->data;
    for (guint i = 0, snapshot = 0; i < buffer->ranges->len && !context->input->error; i++) {
        const RowRange *range = &g_array_index(buffer->ranges, RowRange, i);
        RecordingFacts recording =
            sample_counter_get_facts(&range->samples, convert_to_ms(1, finalizer->spec.time));
        Trial trial = {buffer->participant,
                       buffer->stimulus,
                       .length = (int)(trial_buffer_get_range_end(buffer, i) - range->first),
                       .recording = &recording,
                       .placement = &buffer->placement,
                       .label = buffer->label};
        if (context->source->kind == SOURCE_GAZE)
            detect_fixations(finalizer, &buffer->fixations[range->first], trial.length, &trial,
                             &recording);
        else
            move_fixations(finalizer, buffer, range, &trial);
        if (trial.length == 0) {
            g_free(trial.fixations);
            continue;
        }
        if (recording.duration == 0 && buffer->duration > 0 && buffer->ranges->len == 1)
            recording.duration = buffer->duration;
        source_add_trial(context->source, trial);
        context_check_limits(context, context->source->trials->len, trial.length);
        while (snapshot + 1 < buffer->snapshots->len &&
               snapshots[snapshot + 1].first <= range->first)
            snapshot++;
        add_attribute_values(finalizer, buffer,
                             buffer->snapshots->len ? &snapshots[snapshot] : NULL);
    }
    finalizer->empty_trial_count +=
        buffer->stimulus && context->source->trials->len == previous_count;
    g_clear_pointer(&buffer->fixations, g_free);
}

/* Trackers put raw gaze beside their fixations, so these refusals must not fail a directory. */
static void prepare_detection(TrialFinalizer *finalizer)
{
    const ReaderContext *context = finalizer->context;
    const char *const *options = context->options;
    const double interval = compute_median_interval(finalizer->buffers);
    finalizer->max_gap = fmax(max_sample_gap, 1.5 * interval);
    finalizer->detector = (Detector){(DetectMethod)option_get_number(options, "--detect"),
                                     option_get_number(options, "--dispersion"),
                                     option_get_number(options, "--velocity"),
                                     option_get_number(options, "--shortest")};
    if (interval > MAX_SAMPLE_INTERVAL && finalizer->spec.is_generic)
        line_reader_mark_unrecognised(
            context->input,
            "It has times but no durations, like raw gaze, yet its rows are %.0f ms "
            "apart. If they are fixations, use `--as fixations`; if they are "
            "samples, give `--time-unit`.",
            interval);
    if (context->source->normalised && context->source->screen.x == 0)
        line_reader_mark_unrecognised(context->input,
                                      "Its gaze is in shares of the screen. Finding fixations "
                                      "needs the size, as in `--screen 1920x1080`.");
}

static void report_detection(const TrialFinalizer *finalizer)
{
    const Detector *detector = &finalizer->detector;
    Source *source = finalizer->context->source;
    const bool is_velocity = detector->method == DETECT_VELOCITY;
    const char *method = is_velocity ? "velocity" : "dispersion";
    g_autofree char *rule = g_strdup_printf("`--%s %g` %s for `--shortest %g` ms", method,
                                            is_velocity ? detector->velocity : detector->dispersion,
                                            is_velocity ? "px/s" : "px", detector->min_duration);
    source->normalised = false;
    if (source->trials->len == 0)
        line_reader_mark_unrecognised(
            finalizer->context->input,
            "It is raw gaze, but none of its %ld samples stay within %s. Try a "
            "larger `--%s`, or `--as fixations` if the rows are fixations.",
            finalizer->sample_count, rule, method);
    source_add_notice(source, "Fixations were found in raw gaze where it stays within %s.", rule);
    if (finalizer->lost_count)
        source_add_notice(source, "Skipped %ld of %ld sample%s: the tracker had lost the eye.",
                          finalizer->lost_count, finalizer->sample_count,
                          get_plural_suffix(finalizer->sample_count));
}

/* "P01" and "p01" may be two people, or a typo. */
static void warn_case_variants(const TrialBufferSet *buffers, size_t member_offset)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < buffers->all->len; i++) {
        const char *name = G_STRUCT_MEMBER(const char *, buffers->all->pdata[i], member_offset);
        if (!name || !g_hash_table_add(checked, as_key(name)))
            continue;
        char *key = g_utf8_casefold(name, -1);
        const char *other = g_hash_table_lookup(seen, key);
        g_hash_table_insert(seen, key, as_key(name));
        if (other && other != name) {
            source_add_notice(buffers->context->source,
                              "'%s' and '%s' differ only in letter case, and were kept apart.",
                              other, name);
            return;
        }
    }
}

/* Trials in which the tracker never found the eyes would otherwise vanish unnoticed. */
static void report_empty_trials(const TrialFinalizer *finalizer)
{
    const TrialBufferSet *buffers = finalizer->buffers;
    Source *source = finalizer->context->source;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < source->trials->len; i++)
        g_hash_table_add(seen, as_key(g_array_index(source->trials, Trial, i).participant));
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    for (guint i = 0; i < buffers->all->len && !source->named_after_file; i++) {
        const TrialBuffer *buffer = buffers->all->pdata[i];
        if (buffer->stimulus && g_hash_table_add(seen, as_key(buffer->participant)))
            g_ptr_array_add(absent, as_key(buffer->participant));
    }
    g_autofree char *names =
        text_join_list((const char *const *)absent->pdata, (int)absent->len, 5);
    if (absent->len)
        source_add_notice(source, "Skipped %s: no fixations.", names);
    if (finalizer->empty_trial_count > (int)absent->len)
        source_add_notice(source, "Skipped %d trial%s with no fixations.",
                          finalizer->empty_trial_count,
                          get_plural_suffix(finalizer->empty_trial_count));
}

void trials_finish(TrialBufferSet *buffers, UnitSpec spec)
{
    ReaderContext *context = buffers->context;
    if (context->input->error)
        return;
    context->input->line = 0;
    warn_case_variants(buffers, offsetof(TrialBuffer, participant));
    warn_case_variants(buffers, offsetof(TrialBuffer, stimulus));
    if (spec.is_generic && context->source->kind == SOURCE_FIXATIONS)
        merge_repeated_rows(buffers);
    units_convert(buffers, &spec);
    if (!line_reader_continue(context->input))
        return;
    trial_buffers_order(buffers, !spec.is_start_an_index, spec.is_unordered);
    rebase_times(buffers, spec.is_start_an_index ? CLOCK_TRIAL : spec.clock);
    drop_varying_attributes(buffers);
    if (spec.may_be_aoi_samples)
        merge_samples_into_visits(buffers);

    TrialFinalizer finalizer = {context, buffers, spec};
    if (context->source->kind == SOURCE_GAZE)
        prepare_detection(&finalizer);
    for (int is_last = false; is_last <= true; is_last++) {
        for (guint i = 0; i < buffers->all->len; i++) {
            TrialBuffer *buffer = buffers->all->pdata[i];
            if (is_last ==
                    (!buffer->stimulus ||
                     (spec.last_stimuli && g_strv_contains(spec.last_stimuli, buffer->stimulus))) &&
                line_reader_continue(context->input))
                add_trials(&finalizer, buffer);
        }
    }
    if (finalizer.sample_count)
        report_detection(&finalizer);
    report_empty_trials(&finalizer);
    if (context->source->trials->len == 0)
        line_reader_mark_unrecognised(context->input, "It has no fixations.");
}
