#!/bin/bash
# The keys that every list shares, the child pane, and the clipboard.
# shellcheck disable=SC2016 # the screen shows commands in backquotes

start_paths() {
    start_program emine -i -c 'sample; paths'
    wait_until screen_contains 'Each row is'
}

cursor_is_on() {
    screen_matches "^▸.? ?$1 "
}

test_down_moves_the_focus_into_the_list_and_a_letter_moves_it_back() {
    start_paths
    assert_command screen_contains '↓ rows'
    press_keys Down
    wait_until cursor_is_on S1
    assert_command screen_contains 'Enter open'
    assert_command pane_format_is cursor_y 2
    assert_command grep -q $'\e\\[[0-9;]*7m.*S1' <<<"$(capture_screen -e -S 2 -E 2)"
    press_keys Down Down Up
    wait_until cursor_is_on S2
    press_keys End
    wait_until cursor_is_on S10
    press_keys Home
    wait_until cursor_is_on S1
    press_keys t r
    wait_until prompt_is tr
    assert_command screen_contains 'F1 help'
}

test_up_still_recalls_history() {
    start_paths
    enter_line 'lcs S1 S2'
    press_keys Up
    wait_until prompt_is 'lcs S1 S2'
    press_keys Down
    wait_until prompt_is ''
    assert_command screen_contains 'F1 help'
}

test_page_keys_move_the_row_cursor() {
    for i in {100..199}; do echo "P$i: ABC"; done >long.txt
    start_program emine long.txt
    press_keys Down NPage
    wait_until cursor_is_on 'P11.'
    press_keys PPage
    wait_until cursor_is_on P100
}

test_enter_opens_a_row_and_esc_returns_to_it() {
    start_paths
    press_keys Down Down Down Enter
    wait_until screen_contains 'neighbours'
    press_keys Escape
    wait_until screen_contains 'Each row is'
    assert_command cursor_is_on S3
    press_keys Escape
    wait_until screen_contains 'F1 help'
}

test_delete_drops_and_restores_a_scanpath() {
    start_paths
    press_keys Down Down DC
    wait_until screen_matches '^▸-S2 +dropped'
    assert_command screen_contains 'not S2'
    assert_command screen_contains 'Del restore'
    press_keys DC
    wait_until screen_contains '10 scanpaths'
    assert_command screen_matches '^▸ S2 +27 '
}

test_angle_brackets_sort_and_an_exclamation_mark_reverses() {
    start_paths
    press_keys Down '>' '>'
    wait_until screen_contains 'visits▲'
    assert_command cursor_is_on S8
    press_keys '!'
    wait_until screen_contains 'visits▼'
    assert_command cursor_is_on S4
    press_keys '<' '<'
    wait_until cursor_is_on S1
}

test_a_slash_filters_as_one_types() {
    start_paths
    press_keys / s 1
    wait_until screen_contains '2 of 10 rows'
    assert_command row_is 23 /s1
    press_keys BSpace BSpace E B E B Enter
    wait_until cursor_is_on S2
    assert_command not screen_contains 'S1 '
    press_keys Escape
    wait_until screen_contains 'S10'
    press_keys / x
    wait_until screen_contains '0 of 10 rows'
    press_keys Escape
    wait_until screen_contains 'S10'
    assert_command prompt_is ''
}

test_a_question_mark_lists_the_keys_of_the_view() {
    start_paths
    press_keys '?'
    wait_until screen_contains 'keys of `paths`'
    assert_command screen_contains 'participant S1'
    assert_command not screen_contains PgDn\)
    press_keys '?'
    wait_until screen_contains 'Each row is'
}

test_a_child_pane_follows_the_cursor_on_a_wide_screen() {
    start_paths
    resize_terminal 160 45
    press_keys Down Down
    wait_until screen_contains '│ ── participant S2'
    press_keys Down
    wait_until screen_contains '│ ── participant S3'
    press_keys Escape
    wait_until not screen_contains participant
    press_keys Enter
    wait_until screen_contains '│ ── participant S3'
    resize_terminal 100 45
    wait_until not screen_contains participant
}

test_the_selected_scanpath_stays_selected_in_other_views() {
    start_program emine -i -c 'sample shop; paths'
    press_keys Down Down Down Down
    wait_until cursor_is_on P04
    for view in metrics timeline quality; do
        enter_line "$view"
        wait_until not screen_contains 'Each row is the AoIs'
        wait_until cursor_is_on P04
        press_keys F2
        wait_until screen_contains 'Each row is the AoIs'
    done
}

test_a_click_selects_a_row_and_a_second_click_opens_it() {
    start_program emine -i -c 'set mouse on; sample; paths'
    wait_until screen_contains 'Each row is'
    click_cell 10 6
    wait_until cursor_is_on S4
    click_cell 10 6
    wait_until screen_contains 'neighbours'
}

test_a_change_keeps_the_view_and_reports_its_effect() {
    start_stepper
    enter_line 'goto 5; drop S10'
    wait_until screen_contains 'step 5 of 8'
    assert_command screen_matches 'common scanpath (is still|changed from)'
    enter_line undo
    wait_until screen_contains 'step 5 of 9'
}

test_a_script_records_the_keys() {
    start_paths
    press_keys Down Down Down DC '>'
    enter_line 'script keys.emine'
    wait_until file_contains keys.emine 'sort name'
    assert_command test "$(grep -v '^#' keys.emine | tr '\n' ,)" = 'sample,paths,row 3,drop S3,sort name,'
}

test_copy_reaches_the_clipboard() {
    start_paths
    tmux set -g set-clipboard on
    enter_line 'filter S10; copy'
    wait_until screen_contains 'Sent 1 row'
    assert_command test "$(tmux show-buffer | cut -f 1,5)" = $'name\taois\nS10\tCACDADCBECD'
}

test_a_dropped_row_keeps_its_position_in_a_sorted_list() {
    start_paths
    press_keys Down '>' '>' Down Down
    wait_until screen_contains 'visits▲'
    wait_until cursor_is_on S10
    press_keys DC Down DC
    wait_until screen_contains '8 of 10'
    assert_command row_is 4 '- S10    dropped'
    assert_command screen_matches '^▸-S9 +dropped'
    press_keys Up DC
    wait_until screen_contains '9 of 10'
    assert_command cursor_is_on S10
    assert_command row_is 5 '- S9     dropped'
}

# Of 12 synthetic viewers, P5 and P9 never look at the menu, and the others share nothing else.
make_study_with_odd_viewers() {
    printf '%s\n' name,x,y,width,height menu,0,0,900,200 news,0,200,300,400 \
        photo,300,200,300,400 offers,600,200,300,400 >aois.csv
    awk 'BEGIN {
        print "participant,start_ms,duration_ms,x,y"
        for (p = 1; p <= 12; p++)
            for (i = 0; i < 6; i++)
                printf "P%d,%d,200,%d,%d\n", p, i * 250, p % 3 * 300 + 40 * i + 20,
                    (i < 2 && p != 5 && p != 9) ? 100 : 300 + 30 * i
    }' >gaze.csv
}

drop_the_odd_viewers() {
    make_study_with_odd_viewers
    start_program emine gaze.csv aois.csv
    resize_terminal "$1" "$2"
    press_keys F8
    wait_until screen_contains 'is empty, because 2 of 12'
    press_keys Down
    wait_until screen_matches '^▸ P5 +never looks at menu'
    press_keys Enter
    wait_until screen_contains 'Del drop  Esc back'
    assert_command screen_matches '│.*┌─.*─┐'
    assert_command screen_contains neighbours
    press_keys DC
    wait_until screen_contains 'In `outliers`, the common path is still empty: P9 never looks at menu.'
    press_keys Escape
    wait_until screen_matches '^▸-P5 +dropped'
    press_keys Down
    wait_until screen_matches '^▸ P9 +never looks at menu'
    press_keys DC
    wait_until screen_contains 'The common path changed from empty to menu.'
    press_keys .
    wait_until screen_contains '10 of 10 scanpaths follow it'
    press_keys Escape
    wait_until screen_contains 'why it stands out'
    press_keys '='
    wait_until screen_contains 'by longest at 80% support'
}

test_keys_alone_find_and_drop_the_odd_viewers_on_a_small_screen() {
    drop_the_odd_viewers 80 24
}

test_keys_alone_find_and_drop_the_odd_viewers_on_a_large_screen() {
    drop_the_odd_viewers 160 45
}

test_a_sequence_that_a_slow_line_splits_is_still_one_key() {
    start_paths
    enter_line metrics
    press_keys Down
    wait_until cursor_is_on S1
    press_keys Escape
    sleep 0.1
    type_text '[B'
    wait_until cursor_is_on S2
    assert_command screen_contains 'metric 1 of'
    assert_command prompt_is ''
}
