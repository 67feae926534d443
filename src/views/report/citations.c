#include "views/report/citations.h"

#include <string.h>

static const struct {
    const char *citation, *reference;
} references[] = {
    {CITE_MIN_F,
     "Clark, H. H. (1973). The language-as-fixed-effect fallacy: A critique of language "
     "statistics in psychological research. Journal of Verbal Learning and Verbal Behavior, "
     "12(4), 335–359."},
    {CITE_SCANMATCH,
     "Cristino, F., Mathôt, S., Theeuwes, J., & Gilchrist, I. D. (2010). ScanMatch: A "
     "novel method for comparing fixation sequences. Behavior Research Methods, "
     "42(3), 692–700."},
    {CITE_MULTIMATCH,
     "Dewhurst, R., Nyström, M., Jarodzka, H., Foulsham, T., Johansson, R., & "
     "Holmqvist, K. (2012). It depends on how you look at it: Scanpath comparison in "
     "multiple dimensions with MultiMatch, a vector-based approach. Behavior "
     "Research Methods, 44(4), 1079–1100."},
    {CITE_EMINE,
     "Eraslan, S., Yesilada, Y., & Harper, S. (2013). eMINE scanpath analysis algorithm "
     "(eMINE Technical Report Deliverable 5). Middle East Technical University, Northern "
     "Cyprus Campus."},
    {CITE_STA,
     "Eraslan, S., Yesilada, Y., & Harper, S. (2016). Scanpath trend analysis on web pages: "
     "Clustering eye tracking scanpaths. ACM Transactions on the Web, 10(4), Article 20."},
    {CITE_CLUSTER_TEST,
     "Maris, E., & Oostenveld, R. (2007). Nonparametric statistical testing of EEG- "
     "and MEG-data. Journal of Neuroscience Methods, 164(1), 177–190."},
    {CITE_EYENALYSIS,
     "Mathôt, S., Cristino, F., Gilchrist, I. D., & Theeuwes, J. (2012). A simple way "
     "to estimate similarity between pairs of eye movement sequences. Journal of Eye "
     "Movement Research, 5(1), 1–15."},
    {CITE_COSTS,
     "Takeuchi, H., & Habuchi, Y. (2007). A quantitative method for analyzing scan path "
     "data obtained by eye tracker. IEEE Symposium on Computational Intelligence and Data "
     "Mining (CIDM 2007), 283–286."},
};

void remove_repeated_citations(GString *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        g_autofree char *citation = g_strdup_printf(" (%s)", references[i].citation);
        const char *first = strstr(text->str, citation);
        for (const char *repeat; first && (repeat = strstr(first + 1, citation));)
            g_string_erase(text, repeat - text->str, strlen(citation));
    }
}

const char *find_cited_reference(const char *methods, int index)
{
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (strstr(methods, references[i].citation) && index-- == 0)
            return references[i].reference;
    return NULL;
}
