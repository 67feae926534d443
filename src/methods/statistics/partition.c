#include "methods/statistics/partition.h"

#include <string.h>

#include "base/compare.h"

static Partition count_sizes(Partition partition)
{
    partition.sizes = g_new0(int, partition.group_count + 1);
    for (int i = 0; i < partition.member_count; i++)
        if (partition.labels[i] != NO_GROUP)
            partition.sizes[partition.labels[i]]++;
    return partition;
}

static Partition allocate_partition(int member_count)
{
    return (Partition){member_count, g_new0(int, member_count + 1),
                       .names = g_new(const char *, member_count + 1)};
}

Partition partition_by_attribute(const Cohort *cohort, const int *scanpaths, int member_count,
                                 const char *attribute)
{
    g_autofree const char **values = g_new(const char *, member_count);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Partition partition = allocate_partition(member_count);
    for (int i = 0; i < member_count; i++) {
        values[i] = cohort_get_attribute(cohort, scanpaths ? scanpaths[i] : i, attribute);
        if (values[i] && g_hash_table_add(seen, as_key(values[i])))
            partition.names[partition.group_count++] = values[i];
    }
    qsort(partition.names, partition.group_count, sizeof(char *), compare_naturally);
    for (int group = 0; group < partition.group_count; group++)
        g_hash_table_insert(seen, as_key(partition.names[group]), GINT_TO_POINTER(group));
    for (int i = 0; i < member_count; i++)
        partition.labels[i] =
            values[i] ? GPOINTER_TO_INT(g_hash_table_lookup(seen, values[i])) : NO_GROUP;
    return count_sizes(partition);
}

Partition partition_from_labels(int *labels, int member_count, int group_count)
{
    const char **names = g_new(const char *, group_count);
    for (int i = 0; i < group_count; i++) {
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        names[i] = g_intern_string(number);
    }
    return count_sizes((Partition){member_count, labels, group_count, .names = names});
}

/* A stable counting sort of `members` (NULL: all, in order) by their group. */
static int *sort_by_group(const Partition *partition, const int *members)
{
    g_autofree int *starts = g_new0(int, partition->group_count + 1);
    for (int group = 0; group < partition->group_count; group++)
        starts[group + 1] = starts[group] + partition->sizes[group];
    int *sorted = g_new0(int, partition->member_count + 1);
    for (int i = 0; i < partition->member_count; i++) {
        const int member = members ? members[i] : i;
        sorted[starts[partition->labels[member]]++] = member;
    }
    return sorted;
}

int *partition_sort_members(const Partition *partition)
{
    return sort_by_group(partition, NULL);
}

Partition partition_intersect(const Partition *outer, const Partition *inner)
{
    g_autofree int *by_inner = sort_by_group(inner, NULL);
    g_autofree int *sorted = sort_by_group(outer, by_inner);
    Partition partition = allocate_partition(outer->member_count);
    for (int i = 0; i < partition.member_count; i++) {
        const int member = sorted[i];
        if (i == 0 || outer->labels[member] != outer->labels[sorted[i - 1]] ||
            inner->labels[member] != inner->labels[sorted[i - 1]])
            partition.names[partition.group_count++] = outer->names[outer->labels[member]];
        partition.labels[member] = partition.group_count - 1;
    }
    return count_sizes(partition);
}

void partition_clear(Partition *partition)
{
    g_free(partition->labels);
    g_free(partition->sizes);
    g_free(partition->names);
    *partition = (Partition){0};
}
