#include "import/file_set.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* Files that have something in common, so that it is said once. */
typedef struct {
    char *key;
    const char *text;
    GPtrArray *files;
} GroupedNotice;

static void free_grouped_notice(void *data)
{
    GroupedNotice *notice = data;
    g_free(notice->key);
    g_ptr_array_unref(notice->files);
    g_free(notice);
}

/* Texts that differ only in their numbers and plurals count as one. Takes `file_name`. */
static void add_grouped_notice(GPtrArray *notices, const char *text, char *file_name)
{
    g_autoptr(GString) key = g_string_new(NULL);
    for (const char *c = text; *c; c++)
        if (!g_ascii_isdigit(*c) && !(*c == 's' && !g_ascii_isalpha(c[1])))
            g_string_append_c(key, *c);
    guint i = 0;
    while (i < notices->len && strcmp(((GroupedNotice *)notices->pdata[i])->key, key->str) != 0)
        i++;
    if (i == notices->len) {
        const GroupedNotice notice = {g_strdup(key->str), text,
                                      g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(notices, g_memdup2(&notice, sizeof notice));
    }
    g_ptr_array_add(((GroupedNotice *)notices->pdata[i])->files, file_name);
}

static char *format_file_list(const GroupedNotice *notice, int max_count)
{
    return text_join_list((const char *const *)notice->files->pdata, (int)notice->files->len,
                          max_count);
}

typedef struct {
    long scanpaths, fixations, without_coordinates, off_surface, aois, attribute_tables;
    bool is_binocular;
    bool has_source_aois, has_overlaps; /* an export with coordinates names AoIs too */
} Totals;

static void count_source(const Source *source, Totals *totals)
{
    totals->scanpaths += source->trials->len;
    totals->aois += source->regions->len;
    totals->has_overlaps |= source->has_overlapping_hits;
    totals->attribute_tables += source->kind == SOURCE_GROUPS;
    for (guint i = 0; i < source->trials->len; i++) {
        const Trial *trial = &g_array_index(source->trials, Trial, i);
        if (!trial->fixations)
            continue;
        int placed_count = 0, off_surface_count = 0;
        Eye eyes = EYE_UNKNOWN;
        for (int j = 0; j < trial->length; j++) {
            eyes |= trial->fixations[j].eye;
            placed_count += !isnan(trial->fixations[j].x);
            off_surface_count += trial->fixations[j].off_surface;
        }
        totals->fixations += trial->length;
        totals->without_coordinates += trial->source_aoi_indices ? 0 : trial->length - placed_count;
        totals->has_source_aois |= placed_count > 0 && trial->source_aoi_indices;
        totals->off_surface += off_surface_count;
        totals->is_binocular |= eyes == (EYE_LEFT | EYE_RIGHT);
    }
}

static char *format_contents(const Totals *totals)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    if (totals->scanpaths)
        g_ptr_array_add(parts, g_strdup_printf("%ld scanpath%s", totals->scanpaths,
                                               get_plural_suffix(totals->scanpaths)));
    if (totals->fixations)
        g_ptr_array_add(parts, g_strdup_printf("%ld fixation%s%s", totals->fixations,
                                               get_plural_suffix(totals->fixations),
                                               totals->is_binocular ? " of both eyes" : ""));
    if (totals->aois)
        g_ptr_array_add(
            parts, g_strdup_printf("%ld AoI%s", totals->aois, get_plural_suffix(totals->aois)));
    if (totals->attribute_tables)
        g_ptr_array_add(parts, g_strdup("attributes"));
    return text_join_list((const char *const *)parts->pdata, (int)parts->len, (int)parts->len);
}

static char *format_files(const FileSet *set)
{
    g_autoptr(GPtrArray) formats = g_ptr_array_new_with_free_func(free_grouped_notice);
    for (guint i = 0; i < set->sources->len; i++) {
        const Source *source = set->sources->pdata[i];
        add_grouped_notice(formats, source->format, source_format_file_name(source));
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < formats->len; i++) {
        const GroupedNotice *format = formats->pdata[i];
        g_ptr_array_add(
            parts, format->files->len == 1
                       ? g_strdup_printf("%s (%s)", (char *)format->files->pdata[0], format->text)
                       : g_strdup_printf("%u files (%s)", format->files->len, format->text));
    }
    return text_join_list((const char *const *)parts->pdata, (int)parts->len, 5);
}

static void report_notices(const FileSet *set, GPtrArray *lines)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(free_grouped_notice);
    for (guint i = 0; i < set->sources->len; i++) {
        const Source *source = set->sources->pdata[i];
        for (guint j = 0; j < source->notices->len; j++)
            add_grouped_notice(notices, source->notices->pdata[j], source_format_file_name(source));
    }
    for (guint i = 0; i < notices->len; i++) {
        const GroupedNotice *notice = notices->pdata[i];
        const guint others = notice->files->len - 1;
        const char *file = notice->files->pdata[0];
        g_ptr_array_add(lines,
                        set->sources->len == 1 ? g_strdup(notice->text)
                        : others == 0
                            ? g_strdup_printf("%s: %s", file, notice->text)
                            : g_strdup_printf("%s (and likewise %u more file%s): %s", file, others,
                                              get_plural_suffix(others), notice->text));
    }
}

static void report_skipped(const FileSet *set, GPtrArray *lines)
{
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(free_grouped_notice);
    for (guint i = 0; i < set->skipped->len; i++) {
        const SkippedFile *skipped = set->skipped->pdata[i];
        add_grouped_notice(reasons, skipped->reason, g_strdup(skipped->file));
    }
    for (guint i = 0; i < reasons->len; i++) {
        const GroupedNotice *reason = reasons->pdata[i];
        g_autofree char *files = format_file_list(reason, 3);
        g_ptr_array_add(lines, g_strdup_printf("Skipped %s: %s.", files, reason->text));
    }
}

GStrv file_set_format_summary(const FileSet *set)
{
    Totals totals = {0};
    for (guint i = 0; i < set->sources->len; i++)
        count_source(set->sources->pdata[i], &totals);
    GPtrArray *lines = g_ptr_array_new();
    g_autofree char *contents = format_contents(&totals);
    g_autofree char *files = format_files(set);
    g_ptr_array_add(lines, g_strdup_printf("Read %s from %s.", contents, files));
    report_notices(set, lines);
    for (guint i = 0; i < set->notices->len; i++)
        g_ptr_array_add(lines, g_strdup(set->notices->pdata[i]));
    if (totals.aois == 0 && (totals.has_source_aois || totals.has_overlaps))
        g_ptr_array_add(lines, g_strconcat("Without an AoI file, the export's own AoIs are used",
                                           totals.has_overlaps
                                               ? "; of two that overlap, the one with fewer hits."
                                               : ".",
                                           NULL));
    if (totals.without_coordinates)
        g_ptr_array_add(lines,
                        g_strdup_printf("%ld fixation%s no coordinates, so no path includes %s.",
                                        totals.without_coordinates,
                                        totals.without_coordinates == 1 ? " has" : "s have",
                                        totals.without_coordinates == 1 ? "it" : "them"));
    if (totals.off_surface)
        g_ptr_array_add(
            lines, g_strdup_printf("%ld fixation%s off the surface, so outside every AoI.",
                                   totals.off_surface, totals.off_surface == 1 ? " is" : "s are"));
    report_skipped(set, lines);
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, false);
}
