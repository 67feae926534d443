#!/bin/bash
# The keys of the page, timeline, outliers, quality and participant views.

# Opens a view of the synthetic shop sample, and moves the focus into it.
focus_shop_view() {
    start_program emine
    enter_line "sample shop; $1"
    wait_until screen_contains "$2"
    press_keys Down
    wait_until screen_contains 'Enter open'
}

test_page_keys_edit_an_aoi() {
    focus_shop_view page 'logo: 220 × 80 at (30, 10)'
    press_keys C-Right C-Right C-Left C-Down C-Down C-Up
    wait_until screen_contains 'logo: 220 × 80 at (40, 20)'
    press_keys ']' ']' '[' '}' '}' '{'
    wait_until screen_contains 'logo: 230 × 90 at (40, 20)'
    press_keys +
    wait_until screen_contains 'aoi1: 160 × 100'
    press_keys IC
    wait_until screen_contains 'aoi2: 160 × 100'
    press_keys DC
    wait_until screen_contains 'of 9'
    enter_line undo
    wait_until screen_contains 'of 10'
}

test_timeline_keys_zoom_and_pan() {
    focus_shop_view 'timeline --zoom 0-4000' 'past 4.0 s'
    press_keys +
    wait_until screen_contains 'past 2.0 s'
    press_keys ']'
    wait_until screen_contains 'past 3.0 s'
    press_keys '['
    wait_until screen_contains 'past 2.0 s'
    press_keys -
    wait_until screen_contains 'past 4.0 s'
    press_keys %
    wait_until screen_contains '% of the trial'
}

test_an_outlier_is_opened_and_dropped_with_keys() {
    printf '%s\n' ABCDEFAB ABCDEFABC ABCDEFA CABCDEFAB ABCDEFAC B >short.txt
    start_program emine short.txt
    enter_line outliers
    wait_until screen_contains 'leaving out S6'
    press_keys Down Enter
    wait_until screen_contains 'neighbours'
    press_keys DC
    wait_until screen_contains 'S6 · dropped'
    press_keys Escape
    wait_until screen_contains 'is ABCDEFA'
    press_keys Home DC
    wait_until screen_contains 'changed from ABCDEFA to B'
}

test_outliers_keys_change_the_method_and_open_the_page() {
    focus_shop_view 'drop P01; outliers' 'The common path by'
    press_keys '='
    wait_until screen_contains 'longest at 80% support'
    press_keys .
    wait_until screen_contains 'visit 1 of'
}

test_delete_drops_all_trials_of_a_participant() {
    focus_shop_view quality 'No trial was excluded'
    press_keys '='
    wait_until screen_contains 'means over all their trials'
    press_keys Home DC
    wait_until screen_contains 'Excluded, 2 of 24 trials: P01'
    press_keys DC
    wait_until screen_contains 'No trial was excluded'
}

test_the_gaze_plot_of_a_dropped_scanpath_keeps_the_header_of_the_selection() {
    start_program emine -i -c 'sample shop; page P02; goto 3'
    enter_line 'drop P02'
    wait_until screen_contains 'P02 (dropped)'
    assert_command screen_matches '11(/| of )12 .*fixation 3 of'
}
