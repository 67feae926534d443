#include "methods/median/scanpath_block.h"

#include "base/error.h"
#include "base/memory.h"

static void clear_block(void *data)
{
    ScanpathBlock *block = data;
    g_free(block->aois);
    g_free(block->matches);
}

/* `numbers` receives 1 + each visited AoI's index in block->aois. */
static void number_aois(ScanpathBlock *block, int max_aoi_count, int *numbers)
{
    block->aois = g_new(Aoi, MIN(max_aoi_count, BLOCK_LANES * WORD_BITS * block->word_count));
    for (const Path *path = block->scanpaths; path < block->scanpaths + BLOCK_LANES; path++) {
        for (const Aoi *aoi = path->aois; aoi < path->aois + path->length; aoi++) {
            if (!numbers[*aoi]) {
                block->aois[block->aoi_count++] = *aoi;
                numbers[*aoi] = block->aoi_count;
            }
        }
    }
}

GArray *scanpath_blocks_new(const PathSet *set, GError **error)
{
    g_autoptr(GArray) blocks = g_array_new(false, true, sizeof(ScanpathBlock));
    g_array_set_clear_func(blocks, clear_block);
    g_array_set_size(blocks, (set->count + BLOCK_LANES - 1) / BLOCK_LANES);
    g_autofree int *order = path_set_sort_by_length(set);
    g_autofree int *numbers = g_new0(int, set->aoi_count + 1);
    double total_words = 0;
    for (guint b = 0; b < blocks->len; b++) {
        ScanpathBlock *block = &g_array_index(blocks, ScanpathBlock, b);
        block->lane_count = MIN(BLOCK_LANES, set->count - (int)b * BLOCK_LANES);
        for (int lane = 0; lane < BLOCK_LANES; lane++)
            block->scanpaths[lane] =
                set->paths[order[MIN(b * BLOCK_LANES + lane, set->count - 1U)]];
        const int words = block->word_count =
            block->scanpaths[BLOCK_LANES - 1].length / WORD_BITS + 1;
        number_aois(block, set->aoi_count, numbers);
        total_words += (double)block->aoi_count * words;
        if (!check_table_size(total_words, 1, sizeof(BlockWord), error) ||
            !(block->matches = allocate_table(block->aoi_count, words, sizeof(BlockWord), error)))
            return NULL;
        for (int lane = 0; lane < BLOCK_LANES; lane++) {
            const Path *path = &block->scanpaths[lane];
            for (int j = 1; j <= path->length; j++)
                block->matches[(size_t)(numbers[path->aois[j - 1]] - 1) * words + j / WORD_BITS]
                              [lane] |= 1ULL << j % WORD_BITS;
        }
        for (int i = 0; i < block->aoi_count; i++)
            numbers[block->aois[i]] = 0;
    }
    return g_steal_pointer(&blocks);
}
