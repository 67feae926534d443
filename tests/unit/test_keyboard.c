#include "session/keys.h"
#include "support/support.h"
#include "tui/input_decoder.h"

static void drain_events(InputDecoder *decoder, gint64 now, GString *events)
{
    for (InputEvent event; input_decoder_next(decoder, now, &event);) {
        if (event.kind == EVENT_KEY || event.kind == EVENT_PASTE)
            g_string_append_printf(events, event.kind == EVENT_KEY ? "%s|" : "paste %s|",
                                   event.text);
        else
            g_string_append_printf(events, "mouse %d %d %d|", event.row, event.column, event.down);
    }
}

/* The events in bytes that arrive `chunk` at a time, and are followed by a long silence. */
static const char *decode_events(const char *bytes, size_t chunk)
{
    InputDecoder *decoder = input_decoder_new();
    GString *events = g_string_new(NULL);
    for (size_t at = 0; at < strlen(bytes); at += chunk) {
        input_decoder_add(decoder, bytes + at, strnlen(bytes + at, chunk), 0);
        drain_events(decoder, 0, events);
    }
    drain_events(decoder, 60000, events);
    assert_int_equal(input_decoder_get_deadline(decoder), -1);
    input_decoder_free(decoder);
    return register_cleanup(g_string_free(events, FALSE), g_free);
}

TEST(keys_come_whole_however_the_bytes_arrive)
{
    const char *const cases[][2] = {
        {"a山\033[1;2A\033OP\033[[A", "a|山|\033[1;2A|\033OP|\033[[A|"},
        {"\033\033[C\033b\033\r\033", "\033|\033[C|\033b|\033|\r|\033|"},
        {"\033[200~a\r\033[Cb\033[201~c", "paste a\r\033[Cb|c|"},
        {"\033[200~never ended", "paste never ended|"},
        {"\033[<0;3;5M\033[<65;1;1M\033[M #%", "mouse 4 2 0|mouse 0 0 1|mouse 4 2 0|"},
        {"\xe5z\033[1\r", "\xe5|z|\033[1|\r|"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (size_t chunk = 1; chunk < 30; chunk++)
            assert_string_equal(decode_events(cases[i][0], chunk), cases[i][1]);
}

TEST(random_bytes_split_the_same_in_any_chunks)
{
    const char *const parts[] = {"\033", "[", "O",  "M",    "<",    "0",         ";",
                                 "~",    "a", "\r", "\xe5", "\xb1", "\033[200~", "\033[201~"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) bytes = g_string_new(NULL);
        while (bytes->len < 40)
            g_string_append(bytes, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
        assert_string_equal(decode_events(bytes->str, 1 + round % 7),
                            decode_events(bytes->str, 100));
    }
}

TEST(esc_is_not_held_back_for_long)
{
    InputDecoder *decoder =
        register_cleanup(input_decoder_new(), (GDestroyNotify)input_decoder_free);
    InputEvent event;
    input_decoder_add(decoder, "\033", 1, 1000);
    assert_false(input_decoder_next(decoder, 1000, &event));
    assert_in_range(input_decoder_get_deadline(decoder), 1001, 1008);
    assert_true(input_decoder_next(decoder, 1050, &event));
    assert_string_equal(key_get_name(event.text), "Esc");
}

/* The event after an Esc that timed out, when `bytes` arrive `delay` ms after it. */
static InputEvent decode_after_escape(InputDecoder *decoder, const char *bytes, int delay)
{
    InputEvent event;
    input_decoder_add(decoder, "\033", 1, 0);
    assert_true(input_decoder_next(decoder, input_decoder_get_deadline(decoder), &event));
    assert_false(input_decoder_next(decoder, delay, &event));
    input_decoder_add(decoder, bytes, strlen(bytes), delay);
    assert_true(input_decoder_next(decoder, delay, &event));
    return event;
}

TEST(the_delayed_rest_of_a_sequence_retracts_the_esc_and_raises_the_timeout)
{
    InputDecoder *decoder =
        register_cleanup(input_decoder_new(), (GDestroyNotify)input_decoder_free);
    assert_false(decode_after_escape(decoder, "[", 30).retracts_escape);
    InputEvent event = decode_after_escape(decoder, "[3~", 30);
    assert_true(event.retracts_escape);
    assert_string_equal(key_get_name(event.text), "Delete");
    input_decoder_add(decoder, "\033", 1, 1000);
    assert_false(input_decoder_next(decoder, 1030, &event));
    input_decoder_discard(decoder);
    assert_false(decode_after_escape(decoder, "[B", 2000).retracts_escape);
}

TEST(the_sequences_of_every_terminal_are_whole_keys)
{
    static const char *const sequences[][2] = {
        {"\033[D", "Left"},          {"\033OD", "Left"},  {"\033OP", "F1"},
        {"\033[11~", "F1"},          {"\033[[A", "F1"},   {"\033[[E", "F5"},
        {"\033[3~", "Delete"},       {"\033[7~", "Home"}, {"\033[a", "Shift-Up"},
        {"\033[1;5C", "Ctrl-Right"}, {"\r", "Enter"},     {"<", "<"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sequences); i++) {
        InputDecoder *decoder = input_decoder_new();
        InputEvent event;
        input_decoder_add(decoder, sequences[i][0], strlen(sequences[i][0]), 0);
        assert_true(input_decoder_next(decoder, 0, &event));
        assert_string_equal(key_get_name(event.text), sequences[i][1]);
        input_decoder_free(decoder);
    }
    assert_null(key_get_name("a"));
    assert_null(key_get_name("\033[1;9Z"));
}

TEST(a_key_in_the_view_overrides_the_same_key_at_the_prompt)
{
    assert_null(key_find("Down", KEY_ALWAYS));
    assert_int_equal(key_find("Down", KEY_EMPTY_LINE)->action, ACTION_FOCUS);
    assert_int_equal(key_find("Down", KEY_IN_VIEW)->action, ACTION_ROW);
    assert_string_equal(key_find("F2", KEY_IN_VIEW)->command, "paths");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_whole_however_the_bytes_arrive),
        cmocka_unit_test(random_bytes_split_the_same_in_any_chunks),
        cmocka_unit_test(esc_is_not_held_back_for_long),
        cmocka_unit_test(the_delayed_rest_of_a_sequence_retracts_the_esc_and_raises_the_timeout),
        cmocka_unit_test(the_sequences_of_every_terminal_are_whole_keys),
        cmocka_unit_test(a_key_in_the_view_overrides_the_same_key_at_the_prompt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
