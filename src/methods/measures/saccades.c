#include "methods/measures/saccades.h"

#include "methods/measures/measure_setup.h"

static Saccade compute_saccade(const Fixation *from)
{
    const double x = from[1].x - from->x, y = from[1].y - from->y;
    return (Saccade){x, y, sqrt(x * x + y * y), atan2(y, x)};
}

/* Whether the two saccades between three fixations count as one. */
typedef bool (*SaccadeMergePredicate)(const MeasureOptions *options, const Fixation *three,
                                      bool last);

static bool is_collinear(const MeasureOptions *options, const Fixation *three,
                         bool last G_GNUC_UNUSED)
{
    const Saccade first = compute_saccade(three), second = compute_saccade(three + 1);
    return three[1].duration < options->brief && first.length > 0 && second.length > 0 &&
           compute_turn_angle(&first, &second) < options->angle * G_PI / 180;
}

static bool is_small(const MeasureOptions *options, const Fixation *from)
{
    return compute_saccade(from).length < options->amplitude &&
           MIN(from->duration, from[1].duration) < options->brief;
}

/* A small saccade joins the next; the last has none, so it joins the one before. */
static bool has_small_saccade(const MeasureOptions *options, const Fixation *three, bool last)
{
    return is_small(options, three) || (last && is_small(options, three + 1));
}

/* Joins saccades two at a time, by dropping the fixation between them. True if it dropped any. */
static bool join_saccades(const MeasureOptions *options, FixationSequence *sequence,
                          SaccadeMergePredicate should_join)
{
    const int length = sequence->length;
    sequence->length = 0;
    for (int i = 0; i < length; i++) {
        sequence->fixations[sequence->length++] = sequence->fixations[i];
        i += i + 2 < length && should_join(options, &sequence->fixations[i], i + 3 == length);
    }
    return sequence->length < length;
}

void saccades_simplify(const MeasureOptions *options, FixationSequence *sequence)
{
    for (bool changed = true; changed;) {
        changed = join_saccades(options, sequence, is_collinear);
        changed |= join_saccades(options, sequence, has_small_saccade);
    }
}

Saccades *saccades_new(Comparer *comparer, const FixationSequence *sequence)
{
    const int count = sequence->length - 1, capacity = count + LANES;
    Saccades *saccades = comparer_allocate(comparer, 1, sizeof *saccades);
    float *rows = comparer_allocate(comparer, 4 * capacity, sizeof *rows);
    *saccades = (Saccades){
        .count = count,
        .items = comparer_allocate(comparer, count, sizeof(Saccade)),
        .xs = rows,
        .ys = rows + capacity,
        .backward_xs = rows + 2 * capacity,
        .backward_ys = rows + 3 * capacity,
    };
    for (int i = 0; i < count; i++) {
        const Saccade saccade = saccades->items[i] = compute_saccade(&sequence->fixations[i]);
        saccades->max_length = MAX(saccades->max_length, saccade.length);
        saccades->xs[i] = saccades->backward_xs[count - 1 - i] = (float)saccade.x;
        saccades->ys[i] = saccades->backward_ys[count - 1 - i] = (float)saccade.y;
    }
    return saccades;
}
