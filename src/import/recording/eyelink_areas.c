#include "import/recording/eyelink_areas.h"

#include "base/file.h"
#include "import/aois/aoi_readers.h"
#include "import/aois/regions.h"

#include <math.h>
#include <string.h>

static void read_area_file(TrialAreas *trial_areas, ReaderContext *area_context, const char *name)
{
    LineReader *input = trial_areas->context->input;
    g_autofree char *directory = g_path_get_dirname(input->name);
    g_autofree char *path = g_strdelimit(g_build_filename(directory, name, NULL), "\\", '/');
    if (!file_has_extension(path, ".ias") || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        trial_areas->missing_file_count++;
        return;
    }
    const InputSpec spec = {path, .encoding = option_get_text(area_context->options, "--encoding")};
    g_autoptr(LineReader) areas = line_reader_open(&spec, input->job);
    area_context->input = areas;
    for (const char *line; (line = line_reader_next(areas));)
        if (is_interest_area(line))
            read_interest_area(area_context, line);
    area_context->input = input;
    if (areas->error && !input->error)
        input->error = g_steal_pointer(&areas->error);
}

void trial_areas_add(TrialAreas *trial_areas, const char *text, double time)
{
    if (!trial_areas->areas)
        trial_areas->areas = source_new(NULL);
    GArray *regions = trial_areas->areas->regions;
    const guint first = regions->len;
    ReaderContext area_context = {trial_areas->context->input, trial_areas->areas,
                                  trial_areas->context->options};
    if (g_str_has_prefix(text, "FILE "))
        read_area_file(trial_areas, &area_context, text + strlen("FILE "));
    else if (is_interest_area(text))
        read_interest_area(&area_context, text);
    for (guint i = first; i < regions->len; i++) {
        g_array_index(regions, Region, i).start += time;
        g_array_index(regions, Region, i).end += time;
    }
}

/* Of overlapping areas, the smallest takes the fixation. */
static Aoi find_area(const GArray *regions, const Aoi *source_aoi_indices, const Fixation *fixation)
{
    double smallest_area = INFINITY;
    Aoi mark = AOI_NONE;
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        if (region_is_active(region, fixation->start) &&
            region_contains(region, (Point){fixation->x, fixation->y}, 0) &&
            region_compute_area(region) < smallest_area) {
            smallest_area = region_compute_area(region);
            mark = source_aoi_indices[i];
        }
    }
    return mark;
}

void trial_areas_apply(TrialAreas *trial_areas, TrialBuffer *buffer)
{
    ReaderContext *context = trial_areas->context;
    g_autoptr(Source) areas = g_steal_pointer(&trial_areas->areas);
    if (!areas || areas->regions->len == 0 || context->source->kind == SOURCE_GAZE)
        return;
    source_disambiguate_regions(areas);
    g_autofree Aoi *source_aoi_indices = g_new(Aoi, areas->regions->len);
    for (guint i = 0; i < areas->regions->len; i++)
        source_aoi_indices[i] =
            context_add_aoi_name(context, g_array_index(areas->regions, Region, i).name);
    if (buffer->stimulus)
        g_array_append_vals(
            source_add_stimulus(context->source, buffer->stimulus)->source_aoi_indices,
            source_aoi_indices, areas->regions->len);
    for (guint i = 0; i < buffer->row_count && !job_is_cancelled(context->input->job); i++)
        buffer->source_aoi_indices[i] =
            find_area(areas->regions, source_aoi_indices, &buffer->fixations[i]);
}
