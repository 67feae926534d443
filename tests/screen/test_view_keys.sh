#!/bin/bash
# The keys of the stepper and the block tree, the stimulus image, and one task done with keys alone.
# test_page.sh has the keys of the page, timeline, outliers and quality views.

# Five synthetic viewers read four AoIs in order; P6 looks only at the last.
write_synthetic_study() {
    printf '%s\n' name,x,y,width,height A,0,0,200,150 B,200,0,200,150 C,0,150,200,150 \
        D,200,150,200,150 >aois.csv
    echo participant,start_ms,duration_ms,x,y >gaze.csv
    local participant index
    for participant in 1 2 3 4 5; do
        for index in 0 1 2 3; do
            echo "P$participant,$((index * 300)),$((200 + participant * 9))," \
                "$((90 + index % 2 * 200 + participant)),$((70 + (index > 1) * 150))"
        done
    done >>gaze.csv
    echo P6,0,220,300,220 >>gaze.csv
}

# Red at the left and blue at the right.
write_stimulus_image() {
    rsvg-convert -o page.png <<-'EOF'
		<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
		<rect width="200" height="300" fill="red"/><rect x="200" width="200" height="300" fill="blue"/>
		</svg>
	EOF
}

# The hues of the background colours on a row, from the left, by their indices in the 6x6x6 cube.
row_hues_are() {
    local index hue hues=
    for index in $(capture_screen -e -S "$1" -E "$1" | grep -oP '48;5;\K\d+'); do
        ((index >= 16 && index < 232)) || continue
        hue=blue
        (((index - 16) / 36 <= (index - 16) % 6)) || hue=red
        [[ $hues == *"$hue" ]] || hues+=" $hue"
    done
    [[ ${hues# } == "$2" ]]
}

test_view_key_asterisk_goes_to_the_step_that_lost_the_route() {
    printf '%s\n' ABCD ABCDE AB CD >paths.txt
    start_program emine -i paths.txt -c emine
    wait_until screen_contains 'step 1 of 3'
    press_keys Down '*'
    wait_until screen_contains 'The route is lost here'
}

test_view_keys_plus_and_minus_split_and_merge_a_block() {
    start_program emine -i -c 'sample library; segment'
    wait_until screen_contains 'blocks at a viewport'
    local summary
    summary=$(capture_screen | grep -oE '[0-9]+ blocks at')
    enter_line 'segment --split events; undo'
    wait_until screen_contains "$summary"
    press_keys Down +
    wait_until not screen_contains "$summary"
    press_keys -
    wait_until screen_contains "$summary"
}

test_view_of_the_page_has_its_image_only_in_256_colours() {
    write_synthetic_study
    write_stimulus_image
    local line='set screen 400x300; stimulus --image page.png; page'
    start_program emine -i gaze.csv aois.csv -c "$line"
    wait_until row_hues_are 6 'red blue'
    pane=monochrome start_program NO_COLOR=1 emine -i gaze.csv aois.csv -c "$line"
    pane=monochrome wait_until screen_contains 'Of the 4 AoIs'
    pane=monochrome assert_command row_hues_are 6 ''
}

inspect_and_drop_outlier() {
    write_synthetic_study
    start_program emine gaze.csv aois.csv
    resize_terminal "$1" "$2"
    press_keys F3 Right Right Right Right
    wait_until screen_contains 'The common scanpath is D:'
    press_keys F2 Down '>' '>' Home Enter
    wait_until screen_contains 'neighbours'
    wait_until screen_matches 'fixations +▼ 1 '
    press_keys DC
    wait_until screen_contains 'P6 · dropped'
    press_keys F3
    wait_until screen_contains 'The common scanpath is ABCD:'
}

test_view_keys_alone_find_and_drop_an_outlier_at_80x24() {
    inspect_and_drop_outlier 80 24
}

test_view_keys_alone_find_and_drop_an_outlier_at_160x45() {
    inspect_and_drop_outlier 160 45
}

test_view_of_a_row_stays_closed_during_a_quiz() {
    start_program emine -i -c 'sample; quiz --hard; paths'
    resize_terminal 160 45
    press_keys Down Enter
    wait_until screen_contains 'would show an answer'
    assert_command not screen_contains neighbours
    enter_line 'quiz --stop; paths'
    press_keys Down
    wait_until screen_contains neighbours
}
