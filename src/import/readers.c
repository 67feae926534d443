#include "import/readers.h"

#include "import/aois/aoi_readers.h"
#include "import/recording/recording_readers.h"
#include "import/strings/string_file.h"
#include "import/table/table_readers.h"

enum {
    STRINGS = 1 << SOURCE_STRINGS,
    GAZE = 1 << SOURCE_GAZE,
    RECORDINGS = 1 << SOURCE_FIXATIONS | GAZE,
    AOIS = 1 << SOURCE_AOIS,
    ANY_KIND = STRINGS | RECORDINGS | AOIS | 1 << SOURCE_GROUPS,
};

/* Every match of `pattern` has `required` in it, which spares most files its compilation. */
static bool starts_with_pattern(const ReaderContext *context, const char *required,
                                const char *pattern)
{
    const char *text = line_reader_peek(context->input);
    return strstr(text, required) &&
           g_regex_match_simple(pattern, text, G_REGEX_ANCHORED | G_REGEX_RAW, 0);
}

static bool may_be_strings(const ReaderContext *context)
{
    return context_is_kind_known(context) && context_allows_kind(context, SOURCE_STRINGS);
}

static void set_result_file_error(ReaderContext *context)
{
    line_reader_mark_unrecognised(context->input,
                                  "It is a result of emine's, not data. To load `paths`, "
                                  "`fixations` or `aois` again, export .csv.");
}

/* A line such as ["menu", "logo"] is a scanpath, and {"aois": ...} is also YAML. */
static bool probe_other_json(ReaderContext *context)
{
    return !may_be_strings(context) && !aoi_yaml_has_extension(context) &&
           strchr("`/#{[", *line_reader_peek(context->input)) &&
           starts_with_pattern(context, "",
                               "((```|//|#).*\\s+)*+(\\{\\s*[\"}]|\\[\\s*[[{]|\\[\\r?\\n)");
}

static void set_json_error(ReaderContext *context)
{
    if (starts_with_pattern(context, "{", "\\{\"command\":"))
        set_result_file_error(context);
    line_reader_mark_unrecognised(
        context->input, "It is JSON of no known schema, or with text above it (jsPsych with "
                        "WebGazer, LabelMe and Pro "
                        "Lab's AoIs are read). Convert it to CSV with a row per fixation and the "
                        "columns participant, stimulus, x, y and duration.");
}

static bool probe_other_xml(ReaderContext *context)
{
    return !may_be_strings(context) &&
           starts_with_pattern(context, "<", "<[?!]|<[A-Za-z][\\w:.-]*(\\s+[\\w:.-]+=|\\s*>\\s*<)");
}

static void set_xml_error(ReaderContext *context)
{
    line_reader_mark_unrecognised(
        context->input, "It is XML or HTML of no known schema (BeGaze's AoIs are read). Export the "
                        "data as CSV, tab-separated text or .xlsx.");
}

/* Text results start with the study's title: "home · 12 scanpaths · ...". Those without one start
 * with aligned columns, and have a command in backquotes or a paragraph below an indented table. */
static bool probe_text_result(ReaderContext *context)
{
    return !context_is_kind_known(context) &&
           (starts_with_pattern(context, "·", ".* · \\d.* scanpaths?\\b") ||
            starts_with_pattern(context, "`",
                                "([^\\t,;\\n]*\\n)?[^\\t,;\\n]*  [^\\t,;\\n]*\\n"
                                "(.*\\n){0,200}?[^#`\\n]*`[a-z][^`\\n]*`") ||
            starts_with_pattern(
                context, "\n  ",
                "(.*\\n)?  [a-z]+  .*\\n(  .*\\n)++\\n(seed: |[A-Z][a-z]+ [a-z]+ )"));
}

/* These see the first block of bytes, and their lines may be of any length. */
static const Reader document_readers[] = {
    {GAZE, bids_probe, bids_read},
    {GAZE, jspsych_probe_json, jspsych_read_json},
    {AOIS, labelme_probe, labelme_read},
    {AOIS, pro_lab_aois_probe, pro_lab_aois_read},
    {AOIS, begaze_aois_probe, begaze_aois_read},
    {ANY_KIND, probe_text_result, set_result_file_error},
    {ANY_KIND, probe_other_json, set_json_error},
    {ANY_KIND, probe_other_xml, set_xml_error},
    {0},
};

/* These see the first lines. Stronger evidence comes first. */
static const Reader text_readers[] = {
    {AOIS, aoi_yaml_probe, aoi_yaml_read},
    {RECORDINGS, eyelink_probe, eyelink_read},
    {AOIS, tobii_aois_probe, tobii_aois_read},
    {STRINGS, string_file_probe_named, string_file_read},
    {ANY_KIND, header_detect, table_read},
    {AOIS, interest_areas_probe, interest_areas_read},
    {AOIS, emdat_probe, emdat_read},
    {AOIS, segments_probe, segments_read},
    {STRINGS, string_file_probe, string_file_read},
    {ANY_KIND, header_create_from_options, table_read},
    {0},
};

static bool try_readers(ReaderContext *context, const Reader *readers)
{
    const unsigned allowed_kinds = option_get_text(context->options, "--as")
                                       ? 1U << (int)option_get_number(context->options, "--as")
                                       : ANY_KIND;
    for (const Reader *reader = readers; reader->probe && !context->input->error; reader++) {
        if (reader->kinds & allowed_kinds && reader->probe(context)) {
            reader->read(context);
            return true;
        }
    }
    return context->input->error;
}

static void set_text_error(ReaderContext *context)
{
    const Dialect *dialect = &context->dialect;
    const char *line = context->input->head->pdata[dialect->first];
    if (dialect->is_numeric || (dialect->is_rectangular && dialect->separator != ' ') ||
        option_names_any_column(context->options))
        header_set_unknown_columns_error(context, NULL);
    else
        line_reader_mark_unrecognised(
            context->input,
            "It looks like prose, code or settings ('%.40s'), not like a table, "
            "AoIs or scanpaths ('S1: ABCD'). If each line is a scanpath, add "
            "`--as strings`.",
            line);
}

void read_source(ReaderContext *context)
{
    if (try_readers(context, document_readers))
        return;
    line_reader_read_head(context->input);
    context->dialect = dialect_detect(context->input);
    if (context->dialect.width == 0)
        line_reader_mark_unrecognised(context->input, "It has no data in it.");
    if (!try_readers(context, text_readers))
        set_text_error(context);
    g_clear_pointer(&context->header, header_free);
}
