#include "views/web/block_tree_view.h"

#include "base/text.h"
#include "views/page/page_diagram.h"

enum {
    MIN_TREE_WIDTH = 42,
    MAX_TREE_WIDTH = 60,
    MIN_PICTURE_WIDTH = 20,
    MIN_NAME_WIDTH = 10,
    INDENT_WIDTH = 3,
    NUMBER_WIDTH = 8,
    MARGIN_WIDTH = 7, /* the cursor, the label and the border */
    MAX_PLAUSIBLE_OUTSIDE_PERCENT = 25,
};

static const RegionNode *get_listed_node(const BlockTreeResult *result, int row)
{
    return &result->tree->nodes[result->listed[row]];
}

static const char *get_block_name(const BlockTreeResult *result, int index)
{
    return index < 0 ? NULL
                     : study_get_aoi_name(result->base.cohort->study,
                                          result->tree->nodes[index].region.name);
}

static Datum get_tree_cell(const void *context, int row, int column, Arena *arena G_GNUC_UNUSED)
{
    const BlockTreeResult *result = context;
    const int index = result->listed[row];
    const BlockInfo *block = &result->blocks[index];
    const Style style = block->aoi == AOI_NONE ? STYLE(FAINT) : STYLE(TEXT);
    if (column == 0 && block->aoi != AOI_NONE)
        return datum_from_aoi(&result->base.cohort->alphabet, block->aoi);
    const Datum cells[] = {
        datum_from_text(get_block_name(result, index)),
        datum_from_number(block->child_count > 0 ? block->child_count : NAN),
        datum_from_number(100.0 * block->fixation_count / result->fixation_count),
    };
    return datum_with_style(cells[column], style);
}

static RowReference get_block_reference(const void *context, int row)
{
    const BlockTreeResult *result = context;
    const Aoi aoi = result->blocks[result->listed[row]].aoi;
    return (RowReference){.aoi = aoi == AOI_NONE ? NULL : &result->base.cohort->alphabet.aois[aoi],
                          .depth = get_listed_node(result, row)->depth - 1};
}

static char *format_block_command(const BlockTreeResult *result, int row, bool is_split)
{
    const int index = result->listed[row];
    const RegionNode *node = get_listed_node(result, row);
    if (is_split ? !node->in_use || result->blocks[index].child_count == 0
                 : block_tree_get_merge_target(result, index) < 0)
        return NULL;
    g_autofree char *name = shell_quote(node->region.name);
    return g_strconcat(is_split ? "segment --split " : "segment --merge ", name, NULL);
}

static char *format_key_command(const View *view, const char *key_name)
{
    return format_block_command(view->result, view->cursor->index, key_name[0] == '+');
}

static Datum get_data_cell(const void *context, int row, int column, Arena *arena)
{
    const BlockTreeResult *result = context;
    const RegionNode *node = &result->tree->nodes[row];
    const BlockInfo *block = &result->blocks[row];
    const Box *box = &node->region.box;
    const Datum cells[] = {
        datum_from_text(get_block_name(result, row)),
        datum_from_text(get_block_name(result, node->parent)),
        datum_from_number(node->depth),
        datum_from_number(box->x),
        datum_from_number(box->y),
        datum_from_number(box->width),
        datum_from_number(box->height),
        {DATUM_LIST},
        datum_from_boolean(node->in_use),
        datum_from_number(block->is_listed ? block->fixation_count : NAN),
    };
    if (cells[column].kind != DATUM_LIST || !node->region.xpath)
        return cells[column];
    char **xpaths =
        arena_adopt(arena, g_strsplit(node->region.xpath, " | ", -1), (GDestroyNotify)g_strfreev);
    return datum_from_texts(arena, (const char *const *)xpaths, (int)g_strv_length(xpaths));
}

static void add_data(Document *document, const BlockTreeResult *result)
{
    static const TableColumn columns[] = {{"name"},   {"parent"},   {"level"},  {"x"},
                                          {"y"},      {"width"},    {"height"}, {"xpaths"},
                                          {"active"}, {"fixations"}};
    Arena *arena = &document->arena;
    document_add_text(document, "stimulus", result->stimulus);
    document_add_field(
        document, "viewport",
        datum_from_numbers(arena, (double[]){result->header.viewport.x, result->header.viewport.y},
                           2));
    document_add_field(
        document, "size",
        datum_from_numbers(arena, (double[]){result->header.size.x, result->header.size.y}, 2));
    document_add_number(document, "blocked", result->header.resources.blocked);
    document_add_number(document, "missing", result->header.resources.missing);
    document_add_number(document, "outside",
                        (double)result->outside_count / result->fixation_count);
    document_add_table(document, &(TableModel){.key = "blocks",
                                               TABLE_COLUMNS(columns),
                                               .row_count = result->tree->count,
                                               .get_cell = get_data_cell,
                                               .context = result});
}

static void add_resource_summary(Document *document, const ResourceCounts *counts)
{
    const int stylesheets = counts->unloaded_stylesheets;
    Arena *arena = &document->arena;
    document_add_summary(
        document, stylesheets > 0 ? STYLE(WARNING) : STYLE(FAINT), "%d resource%s blocked%s%s.",
        counts->blocked, counts->blocked == 1 ? " was" : "s were",
        counts->missing > 0 ? arena_printf(arena, " and %d missing", counts->missing) : "",
        stylesheets > 0 ? arena_printf(arena, "; without %d style sheet%s, blocks may have moved",
                                       stylesheets, get_plural_suffix(stylesheets))
                        : "");
    if (counts->outside_root > 0)
        document_add_hint(document,
                          "`--root DIRECTORY` allows the %d outside the page's directory.",
                          counts->outside_root);
}

static void add_summary(Document *document, const BlockTreeResult *result)
{
    const double percent = 100.0 * result->outside_count / result->fixation_count;
    const bool is_suspect = percent > MAX_PLAUSIBLE_OUTSIDE_PERCENT;
    document_add_summary(
        document, is_suspect ? STYLE(WARNING) : STYLE(TEXT),
        "%d block%s at a viewport of %.0fx%.0f%s.", result->active_count,
        get_plural_suffix(result->active_count), result->header.viewport.x,
        result->header.viewport.y,
        result->fixation_count == 0
            ? ""
            : arena_printf(&document->arena, "; %.0f%% of %d fixation%s in no block", percent,
                           result->fixation_count, result->fixation_count == 1 ? " is" : "s are"));
    if (is_suspect)
        document_add_hint(document, "Check `--viewport` against the study's screen.");
    if (result->base.cohort->set.count == 0)
        document_add_hint(document,
                          "They apply to gaze on a stimulus named %s; for other gaze, `load` it "
                          "before `segment`.",
                          result->stimulus);
    add_resource_summary(document, &result->header.resources);
    if (document_is_screen(document))
        document_add_hint(document, "In the tree, `+` splits and `-` merges.");
}

static void build_block_tree_view(const View *view, Document *document)
{
    const BlockTreeResult *result = view->result;
    if (document_is_data(document)) {
        add_data(document, result);
        return;
    }
    const int tree_width = CLAMP(document->width * 2 / 5, MIN_TREE_WIDTH, MAX_TREE_WIDTH);
    Document *pane = document;
    if (document_is_screen(document) && document->width >= tree_width + MIN_PICTURE_WIDTH) {
        pane = document_add_side_pane(document, document->width - tree_width);
        document_add_page_box(pane, view->cohort,
                              get_listed_node(result, view->cursor->index)->region.box);
    }
    int max_depth = 0;
    for (int row = 0; row < result->listed_count; row++)
        max_depth = MAX(max_depth, get_listed_node(result, row)->depth - 1);
    const bool is_narrow = pane != document && tree_width < MAX_TREE_WIDTH;
    const int name_width =
        tree_width - INDENT_WIDTH * max_depth - (is_narrow ? 1 : 2) * NUMBER_WIDTH - MARGIN_WIDTH;
    const TableColumn columns[] = {
        {NULL, "block", COLUMN_TREE,
         .max_width = pane == document ? 0 : MAX(name_width, MIN_NAME_WIDTH)},
        {NULL, is_narrow ? NULL : "parts", COLUMN_NUMBER},
        {NULL, result->fixation_count > 0 ? "gaze %" : NULL, COLUMN_NUMBER},
    };
    if (document->medium == MEDIUM_FIGURE)
        document_add_page_box(document, view->cohort, (Box){0});
    else
        document_add_table(document,
                           &(TableModel){TABLE_COLUMNS(columns), .row_count = result->listed_count,
                                         .get_cell = get_tree_cell, .context = result,
                                         .get_row_reference = get_block_reference,
                                         .has_fixed_order = true, .follows_cursor = true});
    add_summary(pane, result);
}

static char *format_block_count(const View *view)
{
    return g_strdup_printf("%d", ((const BlockTreeResult *)view->result)->active_count);
}

View *block_tree_view_new(const BlockTreeResult *result, int selected)
{
    static const ViewKey keys[] = {
        {"+", "Split the block into its parts", format_key_command},
        {"-", "Merge the block with its siblings", format_key_command},
        {0},
    };
    static const ViewType type = {.build = build_block_tree_view,
                                  .outcome_name = "The number of blocks",
                                  .format_outcome = format_block_count,
                                  .keys = keys,
                                  .has_own_panes = true};
    View *view = result_view_new(&type, sizeof *view, result);
    view->own_cursor = (Cursor){.count = result->listed_count, .noun = "block"};
    for (int row = 0; row < result->listed_count; row++)
        if (result->listed[row] == selected)
            view->own_cursor.index = row;
    return view;
}
