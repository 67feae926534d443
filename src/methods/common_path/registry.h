/* The methods that sum up a group of scanpaths as one path. A new method is a finder and a row of
 * the table in registry.c; `compare`, `check`, `search`, completion and help then know it. */
#pragma once

#include "methods/merge/merge.h"
#include "study/cohort.h"

typedef struct {
    Path path;
    bool proven;        /* no path is longer (or shorter: see the method's objective) */
    int bound;          /* the length that no path can beat */
    bool ignores_order; /* it came from a search that sorts the paths first */
} CommonPath;

/* Only the set is needed. It holds at least one path; a path may be empty. */
typedef struct {
    const PathSet *set;
    const Scanpath *scanpaths; /* the fixations behind each path, or NULL */
    double support;            /* percent, for the methods that take one; 0 is 100 */
    double effort;             /* scales a search's budget of states; 0 is 1 */
    int max_length;            /* of a median; 0 is any */
    const MergeRule *rule;     /* eMINE's; NULL merges by distance */

    /* What a search may use to save work. Other methods ignore these. */
    const Path *initial_path; /* a candidate, such as the answer for a similar set */
    bool needs_only_length;   /* any path of the best length will do */
} CommonQuery;

/* The result arrives zeroed; a method without an objective sets only its path. Fails when cancelled
 * or past a limit. Several threads may call a finder at once. */
typedef bool (*CommonFinder)(const CommonQuery *query, Job *job, CommonPath *result,
                             GError **error);

typedef enum {
    OBJECTIVE_NONE,
    OBJECTIVE_LONGEST,
    OBJECTIVE_SHORTEST,
    OBJECTIVE_SIMILARITY,
} Objective;

typedef struct {
    const char *name;
    const char *purpose; /* what it is good for: at most 66 characters, without a full stop */
    CommonFinder find;
    Objective objective;
    bool is_default;      /* `compare` has it by default */
    bool takes_support;   /* it reads query->support */
    bool reads_fixations; /* it reads query->scanpaths */
    /* Its length hardly depends on the order of visits, so a chance check tests its similarity. */
    bool is_tested_by_similarity;
    double pair_work;      /* if it compares all pairs: about the nanoseconds per visit squared */
    double shuffle_effort; /* the effort of each of a chance check's many searches; 0 is 1 */
    const char *title;     /* its name in prose, if that differs */
} CommonMethod;

static inline const char *common_method_get_title(const CommonMethod *method)
{
    return method->title ? method->title : method->name;
}

/* Whether its results have `proven` and `bound`. */
static inline bool common_method_has_proof(const CommonMethod *method)
{
    return method->objective == OBJECTIVE_LONGEST || method->objective == OBJECTIVE_SHORTEST;
}

enum {
    MAX_COMMON_METHODS = 16,
};

/* NULL past the last, or for an unknown name. */
const CommonMethod *common_method_get(int index);
const CommonMethod *common_method_find(const char *name);
const char *common_method_get_name(int index);
const char *common_method_get_purpose(int index);

/* Fails if a support below 100 is asked of a method that would ignore it. */
bool common_expect_support(const CommonMethod *method, double support, GError **error);

/* The query for all of a cohort, with the eMINE rule of its study's `merge-by` setting. */
CommonQuery common_query_from_cohort(const Cohort *cohort);

/* The same query on the paths at `members`, in that order. It borrows their AoIs and fixations, and
 * is one allocation for g_free(). */
CommonQuery *common_query_select(const CommonQuery *query, const int *members, int count);

/* A search's default budget, scaled by the effort. */
double common_get_budget(const CommonQuery *query, double default_budget);

/* Runs the finder, and collapses its path if the set is collapsed. */
bool common_find(const CommonMethod *method, const CommonQuery *query, Job *job, CommonPath *result,
                 GError **error);
void common_path_clear(CommonPath *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommonPath, common_path_clear)

/* Whether some AoI is in every path. */
bool path_set_has_common_aoi(const PathSet *set);

/* The root of a merge hierarchy, for finders whose merges keep only what both paths contain. */
bool common_find_by_merging(const PathSet *set, const MergeRule *rule, Job *job, CommonPath *result,
                            GError **error);
