/* The part of file_set.h that adds the sources to a study. */
#include "import/file_set.h"

#include "base/error.h"
#include "base/file.h"
#include "import/import.h"
#include "import/options.h"
#include "import/study_attributes.h"

#include <string.h>

static const char *get_source_option(const Source *source, const char *name)
{
    return option_get_text((const char *const *)source->options, name);
}

static GStrv split_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strsplit_set(lower, " _-./\\", 0);
}

/* The one name that shares the most words with the source's sheet or file name, or NULL. */
static const char *find_most_similar_name(const GPtrArray *names, const Source *source)
{
    g_autofree char *stem = file_get_stem(source->file);
    const char *sheet = get_source_option(source, "--sheet");
    g_auto(GStrv) file_words = split_name(sheet ? sheet : stem);
    const char *best_name = NULL;
    int best_score = 0;
    for (guint i = 0; i < names->len; i++) {
        g_auto(GStrv) words = split_name(names->pdata[i]);
        int score = 0;
        for (char **word = words; *word; word++)
            score += **word && g_strv_contains((const char *const *)file_words, *word) ? 100 : -1;
        if (score >= best_score)
            best_name = score > best_score ? names->pdata[i] : NULL;
        best_score = MAX(best_score, score);
    }
    return best_name;
}

static bool has_aois_without_stimulus(const Source *source)
{
    for (guint i = 0; i < source->regions->len; i++)
        if (g_array_index(source->regions, Region, i).stimulus)
            return false;
    return source->regions->len > 0;
}

static bool is_log_without_participant(const Source *source)
{
    return source->kind == SOURCE_GROUPS &&
           !g_array_index(source->attribute_values, AttributeValue, 0).participant;
}

static GPtrArray *filter_sources(const FileSet *set, bool (*predicate)(const Source *source))
{
    GPtrArray *sources = g_ptr_array_new();
    for (guint i = 0; i < set->sources->len; i++)
        if (predicate(set->sources->pdata[i]))
            g_ptr_array_add(sources, set->sources->pdata[i]);
    return sources;
}

/* One AoI file serves every stimulus, unless its format belongs to one image. */
static bool pair_aoi_files(FileSet *set, const Study *study, GError **error)
{
    g_autoptr(GPtrArray) sources = filter_sources(set, has_aois_without_stimulus);
    g_autoptr(GPtrArray) stimuli = study_get_stimuli(study);
    g_autoptr(GHashTable) paired = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sources->len; i++) {
        Source *source = sources->pdata[i];
        const bool is_for_one_image =
            g_array_index(source->regions, Region, 0).frame == FRAME_STIMULUS &&
            !get_source_option(source, "--aoi-frame") && stimuli->len > 1;
        const char *stimulus =
            sources->len > 1 || is_for_one_image ? find_most_similar_name(stimuli, source) : NULL;
        if (sources->len == 1 && !stimulus)
            return true;
        if (!stimulus || !g_hash_table_add(paired, as_key(stimulus)))
            return set_error(
                error,
                "There are %u AoI files, and nothing shows which stimulus %s is for. "
                "Load the data with one of them, or give each as `aois FILE --on STIMULUS`.",
                sources->len, source->file);
        source_set_stimulus(source, stimulus);
        source_add_notice(source, "Each AoI file was given to the stimulus that is named like it.");
    }
    return true;
}

static const char *get_first_attribute(const Source *source)
{
    return g_array_index(source->attribute_values, AttributeValue, 0).attribute;
}

/* Tables keyed by stimulus that have the same columns are logs, one for each participant. */
static bool pair_logs(FileSet *set, const Study *study, GError **error)
{
    g_autoptr(GPtrArray) logs = filter_sources(set, is_log_without_participant);
    g_autoptr(GPtrArray) participants = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const TrialIndex *index = study_get_trial_index(study);
    for (int i = 0; i < index->count && logs->len > 1; i++)
        if (g_hash_table_add(seen, as_key(index->entries[i].participant)))
            g_ptr_array_add(participants, as_key(index->entries[i].participant));
    for (guint i = 0; i < logs->len; i++) {
        Source *log = logs->pdata[i];
        guint similar_count = 0;
        for (guint j = 0; j < logs->len; j++)
            similar_count +=
                strcmp(get_first_attribute(logs->pdata[j]), get_first_attribute(log)) == 0;
        if (similar_count == 1)
            continue;
        const char *participant = find_most_similar_name(participants, log);
        if (!participant)
            return set_error(error,
                             "%u tables give each stimulus's '%s', and nothing shows whose %s is. "
                             "Load each as `load FILE --who PARTICIPANT`.",
                             similar_count, get_first_attribute(log), log->file);
        source_set_participant(log, participant);
        source_add_notice(log, "Each log was given to the participant that it is named after.");
    }
    return true;
}

/* A stimulus that is not at the screen's corner makes the AoIs' frame matter. */
static void warn_unstated_frame(FileSet *set, const Study *study)
{
    bool has_unstated_frame = false;
    for (guint i = 0; i < set->sources->len; i++) {
        const Source *source = set->sources->pdata[i];
        has_unstated_frame |= source->regions->len && !get_source_option(source, "--aoi-frame") &&
                              g_array_index(source->regions, Region, 0).frame == FRAME_SCREEN;
    }
    const TrialIndex *index = study_get_trial_index(study);
    for (int i = 0; i < index->count && has_unstated_frame; i++) {
        const Placement *placement = index->entries[i].trial->placement;
        if (placement->is_known && (placement->box.x != 0 || placement->box.y != 0)) {
            g_ptr_array_add(
                set->notices,
                g_strdup_printf("%s was shown at %g,%g, and the AoIs were taken as measured "
                                "from the screen's corner (`--aoi-frame stimulus` if they "
                                "were drawn on the image).",
                                trial_index_get_stimulus(index, i), placement->box.x,
                                placement->box.y));
            return;
        }
    }
}

static bool add_sources(FileSet *set, Study *study, bool has_scanpaths, GError **error)
{
    for (guint i = 0; i < set->sources->len; i++) {
        Source *source = set->sources->pdata[i];
        if ((source->trials->len > 0) != has_scanpaths)
            continue;
        if (source->kind == SOURCE_GROUPS && study_get_trial_index(study)->count > 0 &&
            !warn_unknown_participants(study, source) && set->has_directory &&
            set->sources->len > 1) {
            file_set_add_skipped(set, source_format_file_name(source),
                                 "no row matches a participant or stimulus");
            g_ptr_array_remove_index(set->sources, i--);
        } else if (!study_add_source(study, source, error)) {
            return false;
        }
    }
    return true;
}

/* Scanpaths go first, so that the order of the files does not matter. */
bool file_set_add_to(FileSet *set, Study *study, GError **error)
{
    if (!add_sources(set, study, true, error) || !pair_aoi_files(set, study, error) ||
        !pair_logs(set, study, error))
        return false;
    warn_unstated_frame(set, study);
    return add_sources(set, study, false, error);
}
