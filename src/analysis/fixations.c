#include "analysis/fixations.h"

#include "base/error.h"

static void clear_fixations_result(void *data)
{
    g_free(((FixationsResult *)data)->first_rows);
    g_free(((FixationsResult *)data)->row_scanpaths);
}

const FixationsResult *run_fixations(const Cohort *cohort, GError **error)
{
    double total = 0;
    for (int i = 0; i < cohort->set.count; i++)
        total += cohort->scanpaths[i].length;
    if (!check_table_size(total, 1, sizeof(int), error))
        return NULL;
    FixationsResult *result = result_new(sizeof *result, cohort, clear_fixations_result);
    result->first_rows = g_new0(int, cohort->set.count + 1);
    result->row_scanpaths = g_new(int, (size_t)total + 1);
    for (int i = 0; i < cohort->set.count; i++) {
        result->first_rows[i + 1] = result->first_rows[i] + cohort->scanpaths[i].length;
        for (int row = result->first_rows[i]; row < result->first_rows[i + 1]; row++)
            result->row_scanpaths[row] = i;
    }
    return result;
}
