#include "methods/common_path/registry.h"

#include "base/error.h"
#include "methods/common_path/consensus.h"
#include "methods/common_path/heuristics.h"
#include "methods/common_path/sta.h"
#include "methods/longest/longest.h"
#include "methods/median/median.h"
#include "methods/merge/dotplot.h"
#include "methods/next_occurrence_table.h"
#include "methods/patterns/frequent_substrings.h"
#include "methods/scs/scs.h"

bool path_set_has_common_aoi(const PathSet *set)
{
    g_autofree int *supports = count_aoi_supports(set);
    for (int aoi = 0; aoi < set->aoi_count; aoi++)
        if (supports[aoi] == set->count)
            return true;
    return false;
}

bool common_find_by_merging(const PathSet *set, const MergeRule *rule, Job *job, CommonPath *result,
                            GError **error)
{
    if (!path_set_has_common_aoi(set)) {
        result->path = path_new(0);
        return true;
    }
    g_autoptr(Trace) trace = merge_paths(set, rule ? rule : &(MergeRule){0}, job);
    if (!trace)
        return set_cancelled_error(error);
    result->path = path_copy(&trace->common);
    return true;
}

static bool find_emine(const CommonQuery *query, Job *job, CommonPath *result, GError **error)
{
    return common_find_by_merging(query->set, query->rule, job, result, error);
}

static const CommonMethod methods[] = {
    {"emine", "A route that everyone took, found pair by pair; it can miss some", find_emine,
     .is_default = true, .pair_work = 0.004, .title = "eMINE"},
    {"longest", "The longest route that all, or most, really took", find_longest_common,
     OBJECTIVE_LONGEST, .is_default = true, .takes_support = true, .shuffle_effort = 0.1},
    {"sta", "The trend: where attention went, even if nobody took that route", find_sta_common,
     .is_default = true, .takes_support = true, .reads_fixations = true,
     .is_tested_by_similarity = true, .title = "STA"},
    {"dotplot", "What people did in step; one extra look is enough to break it",
     find_dotplot_common, .is_default = true, .pair_work = 0.06},
    {"discover", "eyePatterns: the longest habit shared with nothing in between", discover_common,
     .is_default = true, .takes_support = true},
    {"scs", "A tour that covers every scanpath; long when people differ", scs_find,
     OBJECTIVE_SHORTEST, .is_default = true, .title = "SCS"},
    {"consensus", "The steps that most agree on; nobody need have taken them all",
     .find = find_consensus, .pair_work = 0.004},
    {"longrun", "The AoI that everyone returned to most; it says nothing of order",
     .find = find_long_run},
    {"expansion", "eMINE's route with shared repeats; the same if they are collapsed",
     .find = find_expansion, .pair_work = 0.004},
    {"bnmas", "A route that everyone took, chosen greedily from the end", .find = find_bnmas,
     .title = "BNMAS"},
    {"walk", "The likeliest move each time; it soon goes round in a circle", .find = find_walk,
     .is_tested_by_similarity = true},
    {"median", "The path most like everyone's; nobody need have taken it", find_median_common,
     OBJECTIVE_SIMILARITY, .is_default = true, .is_tested_by_similarity = true,
     .shuffle_effort = 0.03},
};
G_STATIC_ASSERT(G_N_ELEMENTS(methods) <= MAX_COMMON_METHODS);

const CommonMethod *common_method_get(int index)
{
    return index < (int)G_N_ELEMENTS(methods) ? &methods[index] : NULL;
}

const char *common_method_get_name(int index)
{
    const CommonMethod *method = common_method_get(index);
    return method ? method->name : NULL;
}

const char *common_method_get_purpose(int index)
{
    const CommonMethod *method = common_method_get(index);
    return method ? method->purpose : NULL;
}

const CommonMethod *common_method_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (g_ascii_strcasecmp(methods[i].name, name) == 0)
            return &methods[i];
    return NULL;
}

bool common_expect_support(const CommonMethod *method, double support, GError **error)
{
    return support >= 100 || method->takes_support ||
           set_error(error,
                     "%s takes no `--support`. Leave it out, or use a method that does, such as "
                     "`longest` or `sta`.",
                     method->name);
}

CommonQuery common_query_from_cohort(const Cohort *cohort)
{
    static const MergeRule rules[] = {[SETTING_MERGE_BY_DISTANCE] = {MERGE_BY_DISTANCE},
                                      [SETTING_MERGE_BY_SIMILARITY] = {MERGE_BY_SIMILARITY}};
    return (CommonQuery){.set = &cohort->set,
                         .scanpaths = cohort->scanpaths,
                         .rule = &rules[(int)cohort->study->settings[SETTING_MERGE_BY].number]};
}

CommonQuery *common_query_select(const CommonQuery *query, const int *members, int count)
{
    struct {
        CommonQuery query;
        PathSet set;
        Path paths[];
    } *subset = g_malloc(sizeof *subset +
                         count * (sizeof(Path) + (query->scanpaths ? sizeof(Scanpath) : 0)));
    Scanpath *scanpaths = query->scanpaths ? (Scanpath *)(subset->paths + count) : NULL;
    for (int i = 0; i < count; i++) {
        subset->paths[i] = query->set->paths[members[i]];
        if (scanpaths)
            scanpaths[i] = query->scanpaths[members[i]];
    }
    subset->set = (PathSet){subset->paths, count, query->set->aoi_count, query->set->collapsed};
    subset->query = *query;
    subset->query.set = &subset->set;
    subset->query.scanpaths = scanpaths;
    return &subset->query;
}

double common_get_budget(const CommonQuery *query, double default_budget)
{
    return query->effort > 0 ? default_budget * query->effort : default_budget;
}

bool common_find(const CommonMethod *method, const CommonQuery *query, Job *job, CommonPath *result,
                 GError **error)
{
    CommonQuery complete = *query;
    complete.support = query->support > 0 ? query->support : 100;
    *result = (CommonPath){0};
    if (!method->find(&complete, job, result, error)) {
        common_path_clear(result);
        return false;
    }
    if (query->set->collapsed)
        path_collapse(&result->path);
    return true;
}

void common_path_clear(CommonPath *result)
{
    path_clear(&result->path);
}
