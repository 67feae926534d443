#include "study_file/inline_source.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "import/import.h"
#include "study_file/sections.h"

static const char *const eye_words[] = {[EYE_LEFT] = "left", [EYE_RIGHT] = "right"};
#define OFF_SURFACE "off"
#define NORMALISED_UNITS "shares"

/* [x, y, start, duration], then any of left, right and off. */
static bool read_fixation(const YamlNode *node, Fixation *fixation, GError **error)
{
    double *const numbers[] = {&fixation->x, &fixation->y, &fixation->start, &fixation->duration};
    const int count = G_N_ELEMENTS(numbers);
    if (node->kind != NODE_LIST || node->count < count)
        return yaml_node_set_error(node, error, "a fixation should be [x, y, start, duration].");
    for (int i = 0; i < node->count; i++) {
        const YamlNode *item = &node->children[i];
        if (i < count && g_strcmp0(item->text, "null") == 0) {
            *numbers[i] = NAN;
        } else if (i < count) {
            if (!yaml_node_parse_number(item, numbers[i], error))
                return false;
        } else if (g_strcmp0(item->text, OFF_SURFACE) == 0) {
            fixation->off_surface = true;
        } else if (g_strcmp0(item->text, eye_words[EYE_LEFT]) == 0) {
            fixation->eye = EYE_LEFT;
        } else if (g_strcmp0(item->text, eye_words[EYE_RIGHT]) == 0) {
            fixation->eye = EYE_RIGHT;
        } else {
            return yaml_node_set_error(item, error,
                                       "only left, right or off can follow a duration.");
        }
    }
    return true;
}

/* An empty name is a fixation outside every AoI. */
static bool read_source_aois(Source *source, const YamlNode *list, Aoi *source_aoi_indices,
                             GError **error)
{
    for (int i = 0; i < list->count; i++) {
        const YamlNode *item = &list->children[i];
        if (!yaml_node_expect(item, NODE_TEXT, error))
            return false;
        Aoi source_aoi_index = *item->text ? source_add_aoi_name(source, item->text) : AOI_NONE;
        if (*item->text && source_aoi_index == AOI_NONE)
            return yaml_node_set_error(item, error, "there are more than %d AoIs.", LIMIT_AOIS);
        if (source_aoi_indices)
            source_aoi_indices[i] = source_aoi_index;
    }
    return true;
}

static bool read_recording(const YamlNode *node, RecordingFacts *facts, GError **error)
{
    double numbers[5] = {0};
    if (node && !read_numbers(node, numbers, G_N_ELEMENTS(numbers), error))
        return false;
    if (numbers[2] < 0 || numbers[2] > numbers[1] || numbers[1] > (double)LIMIT_FILE_BYTES)
        return yaml_node_set_error(node, error, "the counts of samples are impossible.");
    *facts =
        (RecordingFacts){numbers[0], (long)numbers[1], (long)numbers[2], numbers[3], numbers[4]};
    return true;
}

static bool read_trial(Source *source, const YamlNode *node, GError **error)
{
    const YamlNode *name, *stimulus, *label, *path, *fixations;
    if (!yaml_node_expect_keys(
            node, "participant|stimulus|trial|recording|placement|path|fixations", error) ||
        !yaml_node_get_optional(node, "trial", NODE_TEXT, &label, error) ||
        !yaml_node_get_optional(node, "participant", NODE_TEXT, &name, error) ||
        !yaml_node_get_optional(node, "stimulus", NODE_TEXT, &stimulus, error) ||
        !yaml_node_get_optional(node, "path", NODE_LIST, &path, error) ||
        !yaml_node_get_optional(node, "fixations", NODE_LIST, &fixations, error))
        return false;
    if (!name || (!path && !fixations))
        return yaml_node_set_error(node, error,
                                   "a scanpath needs a participant, and a path or fixations.");
    if (path && fixations && path->count != fixations->count)
        return yaml_node_set_error(path, error, "the path should have one AoI for each fixation.");

    int length = path ? path->count : fixations->count;
    RecordingFacts recording = {0};
    Placement placement = {0};
    Trial trial = {name->text,
                   stimulus ? stimulus->text : NULL,
                   length,
                   .recording = &recording,
                   .placement = &placement,
                   .label = label ? label->text : NULL};
    if (!read_recording(yaml_node_get(node, "recording"), &recording, error) ||
        !read_placement(yaml_node_get(node, "placement"), &placement, error))
        return false;
    trial.fixations = fixations ? g_new0(Fixation, length + 1) : NULL;
    trial.source_aoi_indices = path ? g_new0(Aoi, length + 1) : NULL;
    source_add_trial(source, trial);
    for (int i = 0; fixations && i < length; i++)
        if (!read_fixation(&fixations->children[i], &trial.fixations[i], error))
            return false;
    if (fixations)
        source->kind = SOURCE_FIXATIONS;
    return !path || read_source_aois(source, path, trial.source_aoi_indices, error);
}

static bool read_screen(const YamlNode *map, Point *size, GError **error)
{
    const YamlNode *screen;
    ParamValue value = {0};
    if (!yaml_node_get_optional(map, "screen", NODE_TEXT, &screen, error))
        return false;
    if (screen && !param_parse(&settings[SETTING_SCREEN], screen->text, &value, error))
        return yaml_node_prefix_error(screen, error);
    *size = (Point){value.number, value.second};
    return true;
}

static bool read_stimulus_info(Source *source, const YamlNode *node, GError **error)
{
    StimulusInfo *info = source_add_stimulus(source, node->key);
    const YamlNode *source_aoi_indices;
    if (!yaml_node_expect_keys(node, "screen|marks", error) ||
        !read_screen(node, &info->size, error) ||
        !yaml_node_get_optional(node, "marks", NODE_LIST, &source_aoi_indices, error))
        return false;
    return !source_aoi_indices ||
           read_source_aois(
               source, source_aoi_indices,
               (Aoi *)g_array_set_size(info->source_aoi_indices, source_aoi_indices->count)->data,
               error);
}

bool inline_source_read(Source *source, const YamlNode *entry, Job *job, GError **error)
{
    const YamlNode *format, *stimuli, *units, *source_aoi_indices, *trials;
    if (!yaml_node_get_optional(entry, "format", NODE_TEXT, &format, error) ||
        !read_screen(entry, &source->screen, error) ||
        !yaml_node_get_optional(entry, "stimuli", NODE_MAP, &stimuli, error) ||
        !yaml_node_get_optional(entry, "units", NODE_TEXT, &units, error) ||
        !yaml_node_get_optional(entry, "marks", NODE_LIST, &source_aoi_indices, error) ||
        !yaml_node_get_optional(entry, "scanpaths", NODE_LIST, &trials, error))
        return false;
    if (units && strcmp(units->text, NORMALISED_UNITS) != 0)
        return yaml_node_set_error(
            units, error, "units should be '" NORMALISED_UNITS "', or left out for pixels.");

    const YamlNode *regions = yaml_node_get(entry, "aois");
    if (regions && !import_aoi_list(source, regions, error))
        return false;
    source->format = source_intern(source, format ? format->text : "study file");
    if (trials)
        source->kind = source_aoi_indices ? SOURCE_FIXATIONS : SOURCE_STRINGS;
    else
        source->kind = regions ? SOURCE_AOIS : SOURCE_GROUPS;
    source->normalised = units;
    if (source_aoi_indices && !read_source_aois(source, source_aoi_indices, NULL, error))
        return false;
    for (int i = 0; stimuli && i < stimuli->count; i++)
        if (!read_stimulus_info(source, &stimuli->children[i], error))
            return false;
    for (int i = 0; trials && i < trials->count; i++) {
        if (!job_continue(job, "Reading", (double)i / trials->count))
            return set_cancelled_error(error);
        if (!read_trial(source, &trials->children[i], error))
            return false;
    }
    return true;
}

void write_region(Emitter *out, const Region *region)
{
    static const char *const shapes[] = {
        [SHAPE_RECTANGLE] = "rectangle", [SHAPE_ELLIPSE] = "ellipse", [SHAPE_POLYGON] = "polygon"};
    emit_open(out, NULL, EMIT_INLINE_MAP);
    emit_text(out, "name", region->name);
    emit_text(out, "label", region->label);
    emit_text(out, "stimulus", region->stimulus);
    emit_text(out, "parent", region->parent);
    emit_text(out, "category", region->category);
    emit_text(out, "selector", region->selector);
    emit_text(out, "xpath", region->xpath);
    emit_text(out, "id", region->id);
    emit_text(out, "frame", region->frame == FRAME_STIMULUS ? "stimulus" : NULL);
    emit_literal(out, "active", region->is_active ? "yes" : NULL);
    if (region->is_timed)
        emit_number(out, "start", region->start);
    if (region->is_timed && isfinite(region->end))
        emit_number(out, "end", region->end);
    const Box *box = &region->box;
    if (region->shape == SHAPE_POLYGON) {
        emit_open(out, shapes[region->shape], EMIT_INLINE_LIST);
        for (int i = 0; i < region->point_count; i++)
            emit_numbers(out, NULL, (double[]){region->points[i].x, region->points[i].y}, 2);
        emit_close(out);
    } else {
        emit_numbers(out, shapes[region->shape],
                     (double[]){box->x, box->y, box->width, box->height}, 4);
    }
    emit_close(out);
}

static void write_fixations(Emitter *out, const Trial *trial)
{
    emit_open(out, "fixations", EMIT_LIST);
    for (const Fixation *fixation = trial->fixations; fixation < trial->fixations + trial->length;
         fixation++) {
        emit_open(out, NULL, EMIT_INLINE_LIST);
        emit_number(out, NULL, fixation->x);
        emit_number(out, NULL, fixation->y);
        emit_number(out, NULL, fixation->start);
        emit_number(out, NULL, fixation->duration);
        emit_text(out, NULL, eye_words[fixation->eye]);
        emit_text(out, NULL, fixation->off_surface ? OFF_SURFACE : NULL);
        emit_close(out);
    }
    emit_close(out);
}

static void write_source_aoi(Emitter *out, const Source *source, Aoi source_aoi_index)
{
    emit_text(out, NULL,
              source_aoi_index == AOI_NONE ? "" : source->aoi_names->pdata[source_aoi_index]);
}

static void write_trial(Emitter *out, const Source *source, const Trial *trial)
{
    emit_open(out, NULL, trial->fixations ? EMIT_MAP : EMIT_INLINE_MAP);
    emit_text(out, "participant", trial->participant);
    emit_text(out, "stimulus", trial->stimulus);
    emit_text(out, "trial", trial->label);
    const RecordingFacts *facts = trial->recording;
    if (facts->duration > 0 || facts->sample_count > 0 || facts->sampling_hz > 0)
        emit_numbers(out, "recording",
                     (double[]){facts->duration, (double)facts->sample_count,
                                (double)facts->valid_sample_count, facts->sampling_hz,
                                facts->longest_gap},
                     5);
    write_placement(out, "placement", trial->placement);
    if (trial->source_aoi_indices || !trial->fixations) {
        emit_open(out, "path", EMIT_INLINE_LIST);
        for (int i = 0; trial->source_aoi_indices && i < trial->length; i++)
            write_source_aoi(out, source, trial->source_aoi_indices[i]);
        emit_close(out);
    }
    if (trial->fixations)
        write_fixations(out, trial);
    emit_close(out);
}

static void write_screen(Emitter *out, Point size)
{
    g_autofree char *text = g_strdup_printf("%.0fx%.0f", size.x, size.y);
    emit_text(out, "screen", size.x > 0 ? text : NULL);
}

static void write_stimulus_infos(Emitter *out, const Source *source)
{
    emit_open(out, "stimuli", EMIT_MAP);
    for (guint i = 0; i < source->stimulus_infos->len; i++) {
        const StimulusInfo *info = source->stimulus_infos->pdata[i];
        emit_open(out, info->stimulus, EMIT_INLINE_MAP);
        write_screen(out, info->size);
        emit_open(out, "marks", EMIT_INLINE_LIST);
        for (guint j = 0; j < info->source_aoi_indices->len; j++)
            write_source_aoi(out, source, g_array_index(info->source_aoi_indices, Aoi, j));
        emit_close(out);
        emit_close(out);
    }
    emit_close(out);
}

void inline_source_write(Emitter *out, const Source *source)
{
    emit_text(out, "format", source->format);
    write_screen(out, source->screen);
    emit_text(out, "units", source->normalised ? NORMALISED_UNITS : NULL);
    if (source->aoi_names->len > 0 && source->kind != SOURCE_STRINGS) {
        emit_open(out, "marks", EMIT_INLINE_LIST);
        for (guint i = 0; i < source->aoi_names->len; i++)
            emit_text(out, NULL, source->aoi_names->pdata[i]);
        emit_close(out);
    }
    if (source->stimulus_infos->len > 0)
        write_stimulus_infos(out, source);
    if (source->trials->len > 0) {
        emit_open(out, "scanpaths", EMIT_LIST);
        for (guint i = 0, count = source->trials->len;
             i < count && emitter_continue(out, (double)i / count); i++)
            write_trial(out, source, &g_array_index(source->trials, Trial, i));
        emit_close(out);
    }
    if (source->regions->len > 0 || source->kind == SOURCE_AOIS) {
        emit_open(out, "aois", EMIT_LIST);
        for (guint i = 0; i < source->regions->len; i++)
            write_region(out, &g_array_index(source->regions, Region, i));
        emit_close(out);
    }
}
