#include "import/fingerprint.h"

#include <math.h>
#include <string.h>

enum {
    FINGERPRINT_LENGTH = 16,
};

static void add_text(GChecksum *digest, const char *text)
{
    text = text ? text : "";
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* In whole millionths, so that every machine agrees. */
static gint64 to_fixed_point(double number)
{
    return GINT64_TO_LE(fabs(number) < 1e12 ? llround(number * 1e6) : G_MININT64);
}

static void add_pair(GChecksum *digest, double first, double second)
{
    const gint64 pair[] = {to_fixed_point(first), to_fixed_point(second)};
    g_checksum_update(digest, (const guchar *)pair, sizeof pair);
}

static void add_trial(GChecksum *digest, const Trial *trial)
{
    add_text(digest, trial->participant);
    add_text(digest, trial->stimulus);
    for (int i = 0; trial->fixations && i < trial->length; i++) {
        const Fixation *fixation = &trial->fixations[i];
        add_pair(digest, fixation->x, fixation->y);
        add_pair(digest, fixation->start, fixation->duration);
        const guchar flags = 2 * fixation->eye + fixation->off_surface;
        g_checksum_update(digest, &flags, 1);
    }
    if (trial->source_aoi_indices) {
        g_autofree Aoi *source_aoi_indices = g_new(Aoi, trial->length + 1);
        for (int i = 0; i < trial->length; i++)
            source_aoi_indices[i] = GUINT16_TO_LE(trial->source_aoi_indices[i]);
        g_checksum_update(digest, (const guchar *)source_aoi_indices,
                          (gssize)(trial->length * sizeof(Aoi)));
    }
}

static void add_region(GChecksum *digest, const Region *region)
{
    const char *const texts[] = {region->name,   region->label,    region->stimulus,
                                 region->parent, region->category, region->selector,
                                 region->xpath};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        add_text(digest, texts[i]);
    add_pair(digest, region->shape, region->point_count);
    add_pair(digest, region->box.x, region->box.y);
    add_pair(digest, region->box.width, region->box.height);
    for (int i = 0; i < region->point_count; i++)
        add_pair(digest, region->points[i].x, region->points[i].y);
    /* Fields that format 1 lacks count only when they are set. */
    if (region->id)
        add_text(digest, region->id);
    if (region->is_timed)
        add_pair(digest, region->start, region->end);
    if (region->frame || region->is_active)
        add_pair(digest, region->frame, region->is_active);
}

static char *compute_fingerprint(const Source *source)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < source->trials->len; i++)
        add_trial(digest, &g_array_index(source->trials, Trial, i));
    for (guint i = 0; i < source->aoi_names->len; i++)
        add_text(digest, source->aoi_names->pdata[i]);
    for (guint i = 0; i < source->regions->len; i++)
        add_region(digest, &g_array_index(source->regions, Region, i));
    for (guint i = 0; i < source->attribute_values->len; i++) {
        const AttributeValue *value = &g_array_index(source->attribute_values, AttributeValue, i);
        if (value->is_implicit)
            continue;
        if (value->stimulus)
            add_text(digest, value->stimulus);
        if (value->trial_label)
            add_text(digest, value->trial_label);
        add_text(digest, value->participant);
        add_text(digest, value->attribute);
        add_text(digest, value->value);
    }
    return g_strndup(g_checksum_get_string(digest), FINGERPRINT_LENGTH);
}

const char *source_get_fingerprint(const Source *source)
{
    if (!*source->fingerprint)
        *source->fingerprint = compute_fingerprint(source);
    return *source->fingerprint;
}
