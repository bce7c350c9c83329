/* The checks that need the console: the test card with a tone, the flips, and a VT switch. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "engine/core/controller.h"
#include "engine/sound/sound_system.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/session/claim.h"
#include "kernel_if/terminal/terminal.h"
#include "tools/probe/selftest/pacing.h"
#include "tools/probe/selftest/selftest.h"

#define SCREEN_PATIENCE (5 * KIF_SECOND)
#define FLIP_TIME (5 * KIF_SECOND + KIF_SECOND / 2)
#define SLOW_RATE_HZ 49
#define NOTABLE_MISS_SHARE 0.01
#define NOTABLE_RATE_ERROR 0.02

enum { FEWEST_CARD_SECONDS = 3, MOST_CARD_SECONDS = 6, TONE_FRAMES = SC_MIX_RATE / 400 };
enum { MOST_FLIP_ROUNDS = 2 }; /* another program may have been busy during the first */

typedef struct console_test {
    selftest *test;
    check *checks;
    sc_engine *engine;
    sc_error failure;       /* the engine's last error */
    sc_error sound_warning; /* why it plays no sound */
} console_test;

static void note_line(const sc_log_line *line, void *user) {
    console_test *run = user;
    static const char silence[] = "silent for now: ";
    if (line->level == SC_LOG_ERROR)
        sc_fail(&run->failure, "%s", line->text);
    if (strncmp(line->text, silence, strlen(silence)) == 0)
        sc_fail(&run->sound_warning, "%s", line->text + strlen(silence));
    kif_log_to_stderr(&(kif_log){.program = "scanout-probe"}, line);
}

static double milliseconds(int64_t duration) {
    return (double)duration / KIF_MILLISECOND;
}

/* Shows the card for as long as it takes the screen to come or to go. */
static bool await(const console_test *run, sc_frame_status wanted) {
    for (int64_t deadline = kif_now() + SCREEN_PATIENCE; kif_now() < deadline;) {
        sc_frame_status status = sc_begin_frame(run->engine);
        if (status == SC_FRAME_READY) {
            draw_test_card(run->engine, -1);
            sc_end_frame(run->engine);
            sc_finish_frames(run->engine);
        }
        if (status == wanted || status == SC_FRAME_QUIT)
            return status == wanted;
        if (status == SC_FRAME_AWAY)
            sc_wait(run->engine, 0.1, -1);
    }
    return false;
}

static bool show_card(const console_test *run, int motion) {
    if (sc_begin_frame(run->engine) != SC_FRAME_READY)
        return false;
    sc_begin_tick(run->engine);
    draw_test_card(run->engine, motion);
    sc_end_frame(run->engine);
    return true;
}

static void check_display(console_test *run) {
    const sc_screen *screen = sc_get_screen(run->engine);
    check *result = &run->checks[CHECK_DISPLAY];
    bool is_slow = screen->refresh_hz < SLOW_RATE_HZ;
    run->test->screen = *screen;
    check_figure(result, "width", screen->display_width);
    check_figure(result, "height", screen->display_height);
    check_figure(result, "refresh_hz", screen->refresh_hz);
    check_figure(result, "rotation", screen->rotation);
    check_conclude(result, is_slow ? VERDICT_NOTE : VERDICT_PASS,
                   "%s, %dx%d at %.2f Hz, turned by %d%s", screen->name, screen->display_width,
                   screen->display_height, screen->refresh_hz, screen->rotation,
                   is_slow ? "; a smaller --mode may be smoother" : "");
}

/* ---- The moving card, with a tone: the load of a small game ---- */

static void start_tone(sc_engine *engine) {
    float cycle[TONE_FRAMES];
    for (int i = 0; i < TONE_FRAMES; i++)
        cycle[i] = sc_sin(2 * SC_PI * (float)i / TONE_FRAMES) / 8;
    sc_sound_desc tone = {cycle, TONE_FRAMES, .format = SC_SAMPLE_F32};
    sc_play_music(engine, &(sc_music_desc){.tracks[0].sound = sc_create_sound(engine, &tone, NULL)},
                  NULL);
}

typedef struct tone_result {
    int seconds;
    unsigned underruns;
    bool has_played, had_clean_second;
} tone_result;

static void judge_latency(const console_test *run, int frames, int seconds) {
    static pipeline_timings timings;
    pipeline_get_timings(run->engine->controller->pipe, &timings);
    const histogram *latency = &timings.durations[DURATION_LATENCY];
    double median = milliseconds(histogram_quantile(latency, 0.5));
    double worst = milliseconds(histogram_quantile(latency, 0.99));
    double drawing = milliseconds(histogram_quantile(&timings.durations[DURATION_DRAW], 0.5));
    double rate = (double)frames / seconds;
    bool is_slow = rate < 0.9 * run->test->screen.refresh_hz;

    check *result = &run->checks[CHECK_LATENCY];
    check_figure(result, "median_ms", median);
    check_figure(result, "p99_ms", worst);
    check_figure(result, "draw_ms", drawing);
    check_figure(result, "frames_per_second", rate);
    check_conclude(result, is_slow ? VERDICT_NOTE : VERDICT_PASS,
                   "%.0f ms from reading input to the flip (p99 %.0f); the test card takes %.1f ms "
                   "to draw, and runs at %.0f frames a second",
                   median, worst, drawing, rate);
}

/* The engine grows the buffer after underruns, so that is given time to work. */
static bool play_card_and_tone(const console_test *run, tone_result *tone) {
    const sound_output *output = run->engine->sound->output;
    start_tone(run->engine);
    int frames = 0;
    while (tone->seconds < (tone->had_clean_second || !tone->has_played ? FEWEST_CARD_SECONDS
                                                                        : MOST_CARD_SECONDS)) {
        bool was_playing = output->state == DEVICE_LENT;
        for (int64_t end = kif_now() + KIF_SECOND; kif_now() < end; frames++)
            if (!show_card(run, frames))
                return false;
        bool is_playing = output->state == DEVICE_LENT;
        tone->has_played |= is_playing || output->underruns > 0;
        tone->had_clean_second |= was_playing && is_playing && output->underruns == tone->underruns;
        tone->underruns = output->underruns;
        tone->seconds++;
    }
    sc_stop_music(run->engine, 0.05f);
    judge_latency(run, frames, tone->seconds);
    return true;
}

/* After the sound threads have ended. A PCM's arguments may hold an address, and are left out. */
static void judge_sound(const console_test *run, const tone_result *tone) {
    const sound_output *output = run->engine->sound->output;
    const kif_audio_grant *grant = &output->grant;
    check *result = &run->checks[CHECK_SOUND];
    if (grant->rate == 0) {
        const char *cause = run->sound_warning.message;
        const char *chosen = run->engine->controller->options.audio;
        check_conclude(result, VERDICT_NOTE, "no sound: %s",
                       chosen ? "the device of --audio was not opened" : cause);
        return;
    }
    double latency = 1000.0 * grant->buffer / grant->rate;
    verdict outcome = !tone->had_clean_second ? VERDICT_FAIL
                      : tone->underruns > 0   ? VERDICT_NOTE
                                              : VERDICT_PASS;
    static const char *const advice[] = {
        "", "; start with that buffer, by --audio-latency",
        "; it never played a whole second, so try another --audio, or a larger --audio-latency"};
    check_figure(result, "underruns", tone->underruns);
    check_figure(result, "buffer_ms", latency);
    check_figure(result, "rate", grant->rate);
    check_conclude(
        result, outcome, "%u underruns in %d s on %.*s%s, with a %.0f ms buffer and %s%s",
        tone->underruns, tone->seconds, (int)strcspn(grant->name, ":"), grant->name,
        grant->is_hdmi ? " (HDMI)" : "", latency,
        output->is_realtime ? "real-time priority" : "no real-time priority", advice[outcome]);
}

/* ---- Flips. Nothing is drawn meanwhile, so that a slow processor misses none. ---- */

static bool check_flips(const console_test *run) {
    static int64_t times[MAX_FLIPS];
    for (int surface = 0; surface < KIF_MAX_SURFACES; surface++)
        if (!show_card(run, -1))
            return false;
    sc_finish_frames(run->engine);

    /* Once the pipeline is full, a frame begins when a flip has ended. */
    int count = -KIF_MAX_SURFACES;
    double nominal = run->test->screen.refresh_hz;
    pacing flips = {.is_never_steady = true};
    for (int round = 1; round <= MOST_FLIP_ROUNDS && flips.is_never_steady; round++) {
        for (; count < 2 || (count < MAX_FLIPS && kif_now() < times[0] + round * FLIP_TIME);
             count++) {
            if (sc_begin_frame(run->engine) != SC_FRAME_READY)
                return false;
            times[count < 0 ? 0 : count] = kif_now();
            engine_end_frame_undrawn(run->engine);
        }
        flips = pacing_judge(times, count, nominal);
    }
    bool is_notable = flips.missed > NOTABLE_MISS_SHARE * flips.refreshes ||
                      fabs(flips.refresh_hz - nominal) > NOTABLE_RATE_ERROR * nominal;
    check *result = &run->checks[CHECK_FLIPS];
    check_figure(result, "refresh_hz", flips.refresh_hz);
    check_figure(result, "refreshes", flips.refreshes);
    check_figure(result, "missed", flips.missed);
    check_conclude(result,
                   flips.is_never_steady ? VERDICT_FAIL
                   : is_notable          ? VERDICT_NOTE
                                         : VERDICT_PASS,
                   "%.2f Hz measured, and %d of %d refreshes missed%s", flips.refresh_hz,
                   flips.missed, flips.refreshes,
                   flips.is_never_steady ? "; no second was steady, so stop other programs, or try "
                                           "--no-atomic or a smaller --mode"
                                         : "");
    return true;
}

/* ---- Away and back ---- */

static bool ask_for_vt(int terminal, int vt) {
    return kif_terminal_activate(terminal, vt, 0) || errno == ETIMEDOUT;
}

static bool has_come_to_front(int terminal, int vt) {
    return kif_terminal_activate(terminal, vt, kif_now() + SCREEN_PATIENCE);
}

static void switch_away_and_back(const console_test *run, int terminal, int own) {
    check *result = &run->checks[CHECK_SWITCH];
    int other = own == 1 ? 2 : 1;
    int64_t began_at = kif_now();
    if (!ask_for_vt(terminal, other)) {
        check_conclude(
            result, VERDICT_NOTE,
            "not tested, since this user may not switch; run it on a console, or as root");
        return;
    }
    bool has_left = await(run, SC_FRAME_AWAY) && has_come_to_front(terminal, other);
    int64_t left_at = kif_now();
    bool is_back = ask_for_vt(terminal, own) && await(run, SC_FRAME_READY);
    if (!has_left || !is_back) {
        check_conclude(result, VERDICT_FAIL, "%s tty%d; --verbose tells more",
                       has_left ? "the picture did not come back from" : "it could not leave for",
                       other);
        return;
    }
    double away = milliseconds(left_at - began_at), back = milliseconds(kif_now() - left_at);
    check_figure(result, "away_ms", away);
    check_figure(result, "back_ms", back);
    check_conclude(result, VERDICT_PASS, "away in %.0f ms, and back with a picture in %.0f ms",
                   away, back);
}

static void check_switch(const console_test *run) {
    int terminal = kif_open_own_terminal();
    if (terminal < 0)
        terminal = kif_terminal_open(0);
    int own = kif_terminal_in_front(terminal);
    if (own)
        switch_away_and_back(run, terminal, own);
    else
        check_conclude(&run->checks[CHECK_SWITCH], VERDICT_NOTE,
                       "not tested, since no virtual terminal can be opened");
    kif_close(terminal);
}

/* ---- All of them ---- */

static void run_checks(console_test *run) {
    tone_result tone = {0};
    check *display = &run->checks[CHECK_DISPLAY];
    if (!await(run, SC_FRAME_READY)) {
        check_conclude(display, VERDICT_FAIL, "no picture came; connect a monitor");
        return;
    }
    check_display(run);
    bool has_played = play_card_and_tone(run, &tone);
    if (has_played && check_flips(run))
        check_switch(run);
    else
        check_conclude(display, VERDICT_FAIL, "the screen was lost in the middle of the test");
    run->test->is_interrupted = sc_begin_frame(run->engine) == SC_FRAME_QUIT;
    engine_leave_console(run->engine);
    sound_finish(run->engine->sound, IGNORE_ERROR);
    log_hook_deliver(run->engine->controller->log_hook);
    if (has_played)
        judge_sound(run, &tone);
}

bool check_on_console(selftest *test, int argc, char **argv) {
    enum { EXIT_USAGE = 2 };
    console_test run = {.test = test, .checks = test->report.checks};
    int status;
    run.engine = sc_open(&(sc_game){.name = "scanout-probe", .user = &run, .log = note_line}, argc,
                         argv, &status);
    if (run.engine) {
        const engine_options *options = &run.engine->controller->options;
        snprintf(test->simd_option, sizeof test->simd_option, "--simd=%s",
                 kif_simd_name(options->simd));
        snprintf(test->renderers_option, sizeof test->renderers_option, "--renderers=%d",
                 options->renderers);
        report_fact(&test->report, "drawing", "%d renderers with %s", options->renderers,
                    kif_simd_name(options->simd));
        if (!options->headless && !options->window)
            run_checks(&run);
        status = sc_close(run.engine);
    }
    if (status != 0) {
        check_conclude(&run.checks[CHECK_DISPLAY], VERDICT_FAIL, "%s", run.failure.message);
        test->is_interrupted = false;
    }
    return status != EXIT_USAGE;
}
