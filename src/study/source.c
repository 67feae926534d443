#include "study/source.h"

#include "base/limits.h"

#include <math.h>

static void clear_trial(void *data)
{
    Trial *trial = data;
    g_free(trial->fixations);
    g_free(trial->source_aoi_indices);
}

static void clear_region(void *data)
{
    Region *region = data;
    g_free(region->points);
}

static void free_stimulus_info(void *data)
{
    StimulusInfo *info = data;
    g_array_unref(info->source_aoi_indices);
    g_free(info);
}

static void clear_source(void *data)
{
    Source *source = data;
    g_free(*source->fingerprint);
    g_free(source->fingerprint);
    g_strfreev(source->options);
    g_array_unref(source->trials);
    g_ptr_array_unref(source->aoi_names);
    g_array_unref(source->regions);
    g_array_unref(source->attribute_values);
    g_ptr_array_unref(source->notices);
    g_string_chunk_free(source->strings);
    arena_clear(&source->trial_facts);
    g_hash_table_unref(source->aoi_name_indices);
    g_ptr_array_unref(source->stimulus_infos);
    g_hash_table_unref(source->info_by_stimulus);
}

Source *source_new(const char *file)
{
    Source *source = g_atomic_rc_box_new0(Source);
    source->read_time = g_get_real_time();
    source->strings = g_string_chunk_new(1024);
    source->file = source_intern(source, file);
    source->fingerprint = g_new0(char *, 1);
    source->options = g_new0(char *, 1);
    source->trials = g_array_new(false, false, sizeof(Trial));
    g_array_set_clear_func(source->trials, clear_trial);
    source->aoi_names = g_ptr_array_new();
    source->regions = g_array_new(false, false, sizeof(Region));
    g_array_set_clear_func(source->regions, clear_region);
    source->attribute_values = g_array_new(false, false, sizeof(AttributeValue));
    source->notices = g_ptr_array_new_with_free_func(g_free);
    source->aoi_name_indices = g_hash_table_new(g_str_hash, g_str_equal);
    source->stimulus_infos = g_ptr_array_new_with_free_func(free_stimulus_info);
    source->info_by_stimulus = g_hash_table_new(g_str_hash, g_str_equal);
    return source;
}

Source *source_ref(Source *source)
{
    return g_atomic_rc_box_acquire(source);
}

void source_unref(Source *source)
{
    g_atomic_rc_box_release_full(source, clear_source);
}

const char *source_intern(Source *source, const char *text)
{
    return text ? g_string_chunk_insert_const(source->strings, text) : NULL;
}

Aoi source_add_aoi_name(Source *source, const char *name)
{
    int number = GPOINTER_TO_INT(g_hash_table_lookup(source->aoi_name_indices, name));
    if (number)
        return number - 1;
    if (source->aoi_names->len == LIMIT_AOIS)
        return AOI_NONE;
    char *interned = g_string_chunk_insert(source->strings, name);
    g_ptr_array_add(source->aoi_names, interned);
    g_hash_table_insert(source->aoi_name_indices, interned,
                        GINT_TO_POINTER(source->aoi_names->len));
    return source->aoi_names->len - 1;
}

void source_add_trial(Source *source, Trial trial)
{
    trial.participant = g_string_chunk_insert(source->strings, trial.participant);
    trial.stimulus = source_intern(source, trial.stimulus);
    trial.label = source_intern(source, trial.label);
    static const RecordingFacts unknown_recording;
    static const Placement unknown_placement;
    trial.recording =
        trial.recording && (trial.recording->duration != 0 || trial.recording->sample_count ||
                            trial.recording->sampling_hz != 0)
            ? arena_copy(&source->trial_facts, trial.recording, sizeof(RecordingFacts))
            : &unknown_recording;
    trial.placement = trial.placement && trial.placement->is_known
                          ? arena_copy(&source->trial_facts, trial.placement, sizeof(Placement))
                          : &unknown_placement;
    g_array_append_val(source->trials, trial);
}

static Box compute_bounds(const Point *points, int count)
{
    Point low = points[0], high = points[0];
    for (int i = 1; i < count; i++) {
        low = (Point){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
        high = (Point){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
    }
    return (Box){low.x, low.y, high.x - low.x, high.y - low.y};
}

void source_add_region(Source *source, Region region)
{
    const char **texts[] = {&region.name,     &region.label,    &region.stimulus, &region.parent,
                            &region.category, &region.selector, &region.xpath,    &region.id};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = source_intern(source, *texts[i]);
    if (region.point_count)
        region.box = compute_bounds(region.points, region.point_count);
    g_array_append_val(source->regions, region);
}

void source_add_attribute_value(Source *source, AttributeValue value)
{
    value.participant = source_intern(source, value.participant);
    value.stimulus = source_intern(source, value.stimulus);
    value.trial_label = source_intern(source, value.trial_label);
    value.attribute = source_intern(source, value.attribute);
    value.value = source_intern(source, value.value);
    g_array_append_val(source->attribute_values, value);
}

const StimulusInfo *source_find_stimulus(const Source *source, const char *stimulus)
{
    return stimulus ? g_hash_table_lookup(source->info_by_stimulus, stimulus) : NULL;
}

Point source_get_screen(const Source *source, const char *stimulus)
{
    const StimulusInfo *info = source_find_stimulus(source, stimulus);
    return info && info->size.x > 0 ? info->size : source->screen;
}

StimulusInfo *source_add_stimulus(Source *source, const char *stimulus)
{
    StimulusInfo *info = g_hash_table_lookup(source->info_by_stimulus, stimulus);
    if (!info) {
        char *interned = g_string_chunk_insert_const(source->strings, stimulus);
        info = g_new(StimulusInfo, 1);
        *info =
            (StimulusInfo){interned, .source_aoi_indices = g_array_new(false, false, sizeof(Aoi))};
        g_ptr_array_add(source->stimulus_infos, info);
        g_hash_table_insert(source->info_by_stimulus, interned, info);
    }
    return info;
}

void set_size_if_unset(Point *size, Point offered)
{
    const double max_side = 1e6;
    if (size->x == 0 && offered.x >= 1 && offered.y >= 1 && offered.x + offered.y <= 2 * max_side)
        *size = offered;
}

void source_add_notice(Source *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(source->notices, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
