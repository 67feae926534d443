#!/bin/bash
# The workbench's own keys, messages, mouse and settings.

top_is() {
    [[ $(capture_screen) == "$1"* ]]
}

test_the_sample_steps_to_cded() {
    start_program emine
    enter_line 'sample; emine'
    press_keys Right Right
    wait_until top_is "$(
        cat <<-'EOF'
			 hcw-travel · 10 scanpaths · 6 AoIs · repeats collapsed      eMINE, step 3 of 9
			                                      distance  S1 S2 S3 S4 S5 S6 M1
			  S1  ABCBDACACBEBDEBE
			  S2  CAEBEBDEBEBEDEDECECEDECACDC               19
			  S3  CABFACDCDEDAEDFDADFAEDEDEDEDEDACDCDEDC    28 21
			  S4  CACDCDCACFDEBECACDEBDEBEBEBEBEBECEDECECD  28 19 25
			  S5  DACADEDEDEDEDEDC                          12 15 23 27
			▸ S6  DCDCABEDCD                                 9 20 30 30 10
			  M1  BCECDCDCDEDEDCD  S7+S9                    10 17 26 27  8  7
			▸ M2  CACDCECD  S8+S10                          10 20 30 32 11 [5] 8
		EOF
    )"
    assert_command screen_contains 'S6 and M2 are closest (distance 5)'
    assert_command screen_contains 'M3        C D C     E   C D'
    assert_command screen_contains 'Their LCS, M3, replaces both; A and B drop out.'
    press_keys -N 6 Right
    wait_until top_is "$(
        cat <<-'EOF'
			 hcw-travel · 10 scanpaths · 6 AoIs · repeats collapsed      eMINE, step 9 of 9
			  visits 1        10        20        30        40
			✓ S1  16 ABCBDACACBEBDEBE
			✓ S2  27 CAEBEBDEBEBEDEDECECEDECACDC
			✓ S3  38 CABFACDCDEDAEDFDADFAEDEDEDEDEDACDCDEDC
			✓ S4  40 CACDCDCACFDEBECACDEBDEBEBEBEBEBECEDECECD
			✓ S5  16 DACADEDEDEDEDEDC
			✓ S6  10 DCDCABEDCD
			✓ S7  17 BDCEBCDCDCDEDEDCD
			✓ S8   9 CACDECECD
			✓ S9  15 BCECDCDCDEDEDCD
			✓ S10 11 CACDADCBECD
		EOF
    )"
    assert_command screen_contains 'The common scanpath is CDED'
    # The four visits of the result are reversed in S1's row.
    assert_command test "$(capture_screen -e -S 2 -E 2 | grep -o '[[;]7m' | wc -l)" = 4
    assert_command row_is 22 ' ←→ step  ↓ rows  F2 paths  F3 steps  F4 tree  F5 compare  F6 page      F1 help'
    assert_command prompt_is ''
}

test_arrows_step_only_on_an_empty_line() {
    start_stepper
    press_keys Right Enter Right Left
    wait_until screen_contains 'step 3 of 9'
    press_keys a c Left b
    wait_until prompt_is abc
    assert_command screen_contains 'step 3 of 9'
}

test_function_keys_and_esc() {
    start_stepper
    press_keys Right F2
    wait_until screen_contains 'Each row is'
    press_keys F1
    wait_until not screen_contains 'Each row is'
    press_keys Escape
    wait_until screen_contains 'Each row is'
    press_keys F3
    wait_until screen_contains 'step 2 of 9'
    press_keys F8
    wait_until screen_contains unusual
}

test_scrolling_and_panning() {
    for i in {100..199}; do echo "P$i: $(printf 'ABC%.0s' {1..60})Z"; done >long.txt
    start_program emine long.txt
    wait_until screen_contains P100
    press_keys NPage
    wait_until not screen_contains P100
    press_keys PPage S-Down
    wait_until screen_contains P101
    assert_command not screen_contains P100
    press_keys -N 20 S-Right
    wait_until screen_contains 'ABCZ'
}

test_play_runs_to_the_end_or_to_a_key() {
    start_stepper
    enter_line 'goto 7; play 0.05'
    wait_until screen_contains 'step 9 of 9'
    wait_until screen_contains 'F1 help'
    enter_line 'goto 1; play 600'
    wait_until screen_contains 'Any key stops'
    press_keys Space
    wait_until screen_contains 'F1 help'
    assert_command pane_format_is cursor_x 7
}

test_an_error_shows_until_the_next_command() {
    start_stepper
    press_keys Right
    wait_until screen_contains 'step 2 of 9'
    local before
    before=$(capture_screen)
    enter_line 'pahts'
    wait_until screen_matches "^ ! .*'pahts'"
    assert_command screen_contains 'step 2 of 9'
    enter_line 'goto 2'
    wait_until screen_is "$before"
}

test_many_messages_neither_crowd_nor_vanish() {
    for i in {10..39}; do echo "add N$i ABC"; done >many.emine
    start_program emine
    enter_line 'source many.emine; nonsense'
    wait_until screen_contains 'press F7'
    assert_command screen_contains "'nonsense'"
    assert_command test "$(capture_screen | grep -c 'A B C')" -gt 8
    press_keys F7
    wait_until screen_contains 'the newest first'
    press_keys NPage NPage NPage
    wait_until screen_matches 'N10.*\.$'
    press_keys Escape
    wait_until screen_contains 'Each row is'
}

test_the_mouse_is_off_until_asked_for() {
    for i in {100..199}; do echo "P$i: ABC"; done >long.txt
    start_program emine long.txt
    assert_command pane_format_is mouse_any_flag 0
    enter_line 'set mouse on'
    wait_until pane_format_is mouse_any_flag 1
    type_text $'\e[<65;10;10M'
    wait_until not screen_contains P102
    assert_command screen_contains P103

    local key_bar=23 quoted
    quoted=$(capture_screen | awk '/`emine`/ { print index($0, "`emine`") + 2, NR }')
    # shellcheck disable=SC2086
    click_cell $quoted
    wait_until prompt_is emine
    click_cell 75 $key_bar
    wait_until not screen_contains P103
    press_keys C-u
    enter_line 'set mouse off'
    wait_until pane_format_is mouse_any_flag 0
}

test_start_up_settings_apply() {
    mkdir -p .config/emine/themes
    echo '256-colours: {bar: 17 on 229}' >.config/emine/themes/paper.yaml
    printf '%s\n' 'theme: paper' 'mouse: on' 'collapse: off' >.config/emine/config.yaml
    echo 'S1: AABB' >repeats.txt
    start_program emine repeats.txt
    wait_until screen_contains 'repeats kept'
    assert_command pane_format_is mouse_any_flag 1
    assert_command grep -q $'\e\\[48;5;229m' <<<"$(capture_screen -e)"
}

# Whatever is pressed, the workbench lives and answers. Left out are the keys that end or stop it.
test_random_keys() {
    local words=(sample emine next prev tree table paths why lcs goto set theme help quiz undo
        drop select page tutorial play A S1 S2 M1 3 ';' '"' '#' 山 é)
    local keys=(Enter Enter Enter Tab Space Left Right Up Down Home End DC BSpace Escape NPage
        PPage S-Up S-Down S-Left S-Right F1 F2 F3 F4 F6 F7 F9 C-r C-s C-a C-e C-k C-u C-w C-y
        C-t C-l C-v C-x C-g C-_ 'C-]' M-b M-d M-3 M-. M-p 'M-*' 'M-?' d k x / '<' '>' '!' '?')
    for mode in emacs vi; do
        # shellcheck disable=SC2034
        pane=$mode
        RANDOM=${SEED:-1}
        echo "set editing-mode $mode" >.inputrc
        start_stepper
        for _ in {1..40}; do
            local batch=()
            for _ in {1..15}; do
                ((RANDOM % 3)) && batch+=("${keys[RANDOM % ${#keys[@]}]}") ||
                    batch+=("${words[RANDOM % ${#words[@]}]/%;/\\;}" Space)
            done
            press_keys "${batch[@]}"
            ((RANDOM % 4)) || resize_terminal $((RANDOM % 100 + 1)) $((RANDOM % 30 + 1))
        done
        resize_terminal 80 24
        press_keys C-g Enter Enter
        assert_command not process_has_exited
        paste_text 'still here'
        wait_until screen_contains 'still here'
        stop_workbenches
        wait_until exits_with 143
    done
}

test_completion_in_bash() {
    open_terminal 'exec bash --norc'
    enter_line ". $(printf %q "${here:?}/../../src/shell/emine.bash")"
    touch report.csv
    type_text 'emine --th'
    press_keys e Tab c o Tab - - f o r Tab j Tab - c Space t u Tab r e p Tab
    wait_until screen_contains 'emine --theme colour-blind --format json -c tutorial report.csv'
}

# More than half of the lines have something on them.
screen_is_filled() {
    (($(capture_screen | grep -c '[^ │]') > 22))
}

test_small_results_fill_a_large_window() {
    start_program emine -i -c 'sample library; paths'
    resize_terminal 160 45
    local example
    for example in 'distance P01 P02:edit distance table' 'lcs P01 P02:LCS table' \
        'align P01 P02:The same AoIs' 'transcode --method median:words spoken' \
        'sample; distance --summary:from  to  pairs' 'emine --stages:▸ 1  Compare' \
        'next:▸ 2  Take' 'next:▸ 3  Fill' 'next 2:The steps so far'; do
        enter_line "${example%%:*}"
        wait_until screen_contains "${example#*:}"
        wait_until screen_is_filled
    done
}

test_function_keys_open_their_views() {
    start_program emine -i -c 'sample shop; info'
    local example
    for example in 'F2:Each row is' 'F3:step 1 of' 'F4:─┬0 distance' 'F5:method 1 of' \
        'F6:AoI 1 of' 'F8:unusual by the metrics' 'F1:tutorial'; do
        assert_command not screen_contains "${example#*:}"
        press_keys "${example%%:*}"
        wait_until screen_contains "${example#*:}"
    done
}

test_shift_up_and_shift_left_scroll_back() {
    for i in {100..149}; do echo "P$i: $(printf 'ABC%.0s' {1..40})"; done >long.txt
    start_program emine long.txt
    press_keys S-Down S-Down S-Right
    wait_until screen_contains '↑ 2 more'
    wait_until screen_contains '‹'
    press_keys S-Up S-Left
    wait_until screen_contains '↑ 1 more'
    wait_until not screen_contains '‹'
}
