/* A greenhouse's wall panel: a chart, a gauge, a list and a text field, in four languages. It works
 * by touch, mouse, keyboard and pad, and sleeps between readings. */
#include <scanout/scanout.h>

#include <math.h>
#include <stdio.h>

enum { BEDS = 240, READINGS = 48, SECONDS_PER_READING = 2, LANGUAGES = 4, MOST_FONTS = 3 };
enum {
    WARMTH,
    DAMP,
    ALL_BEDS,
    BED,
    CONTROLS,
    NAME,
    LANGUAGE,
    TARGET,
    VENTS,
    WATER,
    ASK,
    YES,
    NO,
    WORDS
};

static const char *const language_names[LANGUAGES] = {"English", "Čeština", "العربية", "日本語"};
static const char *const words[LANGUAGES][WORDS] = {
    {"Temperature", "Humidity", "Beds", "Bed", "Controls", "Name", "Language", "Target",
     "Open vents", "Water now", "Water this bed for ten minutes?", "Water", "Cancel"},
    {"Teplota", "Vlhkost", "Záhony", "Záhon", "Ovládání", "Název", "Jazyk", "Cíl",
     "Otevřít větrání", "Zalít hned", "Zalévat tento záhon deset minut?", "Zalít", "Zrušit"},
    {"درجة الحرارة", "الرطوبة", "الأحواض", "حوض", "التحكم", "الاسم", "اللغة", "الهدف",
     "فتح التهوية", "الري الآن", "ري هذا الحوض لمدة عشر دقائق؟", "ري", "إلغاء"},
    {"気温", "湿度", "苗床一覧", "苗床", "操作", "名前", "言語", "目標", "換気窓を開く",
     "今すぐ水やり", "この苗床に10分間水をやりますか？", "水やり", "キャンセル"}};

static const sc_color WARM = SC_RGB(255, 176, 84), HOT = SC_RGB(255, 104, 120),
                      COOL = SC_RGB(94, 200, 255), LEAF = SC_RGB(96, 226, 170);

static sc_ui *ui;
static sc_theme theme;
static struct {
    char name[32];
    float water;
} beds[BEDS] = {{"Tomatoes", 0}, {"Basil", 0}, {"Peppers", 0}, {"Strawberries", 0}, {"Orchids", 0}};
static int bed, language, reading;
static float target = 24;
static bool vents_are_open, is_asking;

/* ---- Made-up sensors ---- */

static float warmth_at(int time) {
    float t = (float)time, phase = (float)bed * 1.7f;
    return 23 + 4.5f * sc_sin(t * 0.13f + phase) + 1.4f * sc_sin(t * 0.47f - phase) -
           (vents_are_open ? 2.f : 0);
}

static float humidity_of(int index) {
    float level = 0.56f + 0.2f * sc_sin((float)index * 2.3f + (float)reading * 0.05f + 1);
    return sc_lerp(level, 0.97f, beds[index].water);
}

/* ---- The chart and the gauge ---- */

static sc_text_style small_text(float line) {
    return (sc_text_style){theme.font, line * 0.8f, theme.faint_text, .anchor = SC_ANCHOR_MIDDLE};
}

static float height_of(float degrees, sc_rect plot) {
    return plot.y + plot.height * (32 - degrees) / 18;
}

static void trace_readings(sc_channel *view, sc_rect plot) {
    float step = plot.width / READINGS;
    sc_vec2 last = {plot.x, height_of(warmth_at(reading), plot)};
    sc_begin_path(view);
    sc_move_to(view, last);
    for (int i = 1; i <= READINGS; i++) {
        sc_vec2 next = {plot.x + step * (float)i, height_of(warmth_at(reading + i), plot)};
        sc_quadratic_to(view, last, sc_vec2_scale(sc_vec2_add(last, next), 0.5f));
        last = next;
    }
    sc_line_to(view, last);
}

static void draw_chart(sc_channel *view, sc_vec2 size, float line, void *user) {
    (void)user;
    sc_rect plot = {line * 1.8f, line * 0.4f, size.x - line * 2.4f, size.y - line * 0.6f};
    sc_vec2 top = {0, plot.y}, bottom = {0, plot.y + plot.height};
    sc_text_style style = small_text(line);
    for (int degrees = 15; degrees <= 30; degrees += 5) {
        float y = height_of((float)degrees, plot);
        sc_rectangle(view, (sc_rect){plot.x, y, plot.width, 1}, sc_with_opacity(theme.text, 0.09f));
        sc_draw_text(view, &style, 0, y, "%d°", degrees);
    }
    const sc_color_stop glow[] = {{0, sc_with_opacity(HOT, 0.55f)}, {1, SC_TRANSPARENT}};
    trace_readings(view, plot);
    sc_line_to(view, sc_v2(plot.x + plot.width, bottom.y));
    sc_line_to(view, sc_v2(plot.x, bottom.y));
    sc_set_linear_gradient(view, top, bottom, glow, 2);
    sc_fill(view, SC_FILL_NONZERO, SC_WHITE);

    trace_readings(view, plot);
    sc_set_linear_gradient(view, top, bottom, (sc_color_stop[]){{0.2f, HOT}, {0.7f, WARM}}, 2);
    sc_stroke(view, &(sc_pen){.width = line / 7, SC_JOIN_ROUND, SC_CAP_ROUND}, SC_WHITE);
    sc_reset_gradient(view);
    sc_vec2 now = {plot.x + plot.width, height_of(warmth_at(reading + READINGS), plot)};
    sc_circle(view, now, line * 0.5f, sc_with_opacity(WARM, 0.25f));
    sc_circle(view, now, line * 0.22f, theme.text);

    sc_begin_path(view);
    sc_move_to(view, sc_v2(plot.x, height_of(target, plot)));
    sc_line_to(view, sc_v2(plot.x + plot.width, height_of(target, plot)));
    sc_stroke(view, &(sc_pen){.width = line / 12, .dashes = {line / 3}, .dash_count = 1}, LEAF);
}

static void draw_gauge(sc_channel *view, sc_vec2 size, float line, void *user) {
    (void)user, (void)line;
    const float start = 0.75f * SC_PI, sweep = 1.5f * SC_PI, level = humidity_of(bed);
    float radius = (size.x < size.y * 1.14f ? size.x : size.y * 1.14f) * 0.44f;
    sc_translate(view, sc_v2(size.x / 2, size.y / 2 + radius * 0.14f));
    sc_arc(view, sc_v2(0, 0), radius, start, sweep, radius / 6, theme.widget);
    for (int tick = 0; tick <= 20; tick++) {
        sc_push(view);
        sc_rotate(view, start + sweep * (float)tick / 20);
        sc_line(view, sc_v2(radius * (tick % 5 ? 0.78f : 0.72f), 0), sc_v2(radius * 0.82f, 0),
                radius / 60, sc_with_opacity(theme.faint_text, 0.6f));
        sc_pop(view);
    }
    sc_text_style style = {theme.font,
                           radius * 0.55f,
                           theme.text,
                           .align = SC_ALIGN_CENTER,
                           .anchor = SC_ANCHOR_MIDDLE,
                           .bold = true};
    sc_draw_text(view, &style, 0, 0, "%.0f%%", level * 100);
    sc_set_linear_gradient(view, sc_v2(-radius, 0), sc_v2(radius, 0),
                           (sc_color_stop[]){{0, LEAF}, {1, COOL}}, 2);
    sc_arc(view, sc_v2(0, 0), radius, start, sweep * level, radius / 6, SC_WHITE);
}

/* ---- The page ---- */

static const char *describe_bed(int row, void *user) {
    static char text[96];
    (void)user;
    if (beds[row].name[0])
        snprintf(text, sizeof text, "%s\t%.0f%%", beds[row].name, humidity_of(row) * 100);
    else
        snprintf(text, sizeof text, "%s %d\t%.0f%%", words[language][BED], row + 1,
                 humidity_of(row) * 100);
    return text;
}

static void add_controls(const char *const *say) {
    char label[64];
    sc_ui_text_field(ui, say[NAME], beds[bed].name, sizeof beds[bed].name);
    snprintf(label, sizeof label, "%s %.0f°", say[TARGET], target);
    sc_ui_slider(ui, label, &target, 16, 30, 1);
    sc_ui_choice(ui, say[LANGUAGE], &language, language_names, LANGUAGES);
    sc_ui_row(ui);
    sc_ui_toggle(ui, say[VENTS], &vents_are_open);
    is_asking |= sc_ui_button(ui, say[WATER]);
    sc_ui_end(ui);
}

static void build_page(void) {
    const char *const *say = words[language];
    char title[64];
    theme.right_to_left = language == 2;
    sc_set_theme(ui, &theme);
    sc_begin_page(ui, "greenhouse", SC_AUTO);
    sc_ui_row(ui);
    snprintf(title, sizeof title, "%s  %.1f°", say[WARMTH], warmth_at(reading + READINGS));
    sc_ui_panel(ui, title);
    sc_ui_canvas(ui, 8, draw_chart, NULL);
    sc_ui_end(ui);
    sc_ui_panel(ui, say[DAMP]);
    sc_ui_canvas(ui, 3.5f, draw_gauge, NULL);
    sc_ui_end(ui);
    sc_ui_end(ui);

    sc_ui_row(ui);
    sc_ui_panel(ui, say[ALL_BEDS]);
    sc_ui_list(ui, &bed, BEDS, 7, describe_bed, NULL);
    sc_ui_end(ui);
    sc_ui_panel(ui, say[CONTROLS]);
    add_controls(say);
    sc_ui_end(ui);
    sc_ui_end(ui);

    if (sc_ui_dialog(ui, say[WATER], &is_asking)) {
        sc_ui_label_plain(ui, say[ASK]);
        sc_ui_row(ui);
        is_asking = !sc_ui_button(ui, say[NO]);
        if (sc_ui_button(ui, say[YES])) {
            beds[bed].water = 1;
            is_asking = false;
        }
        sc_ui_end(ui);
        sc_ui_end(ui);
    }
    sc_end_page(ui);
}

/* Arabic and Japanese need Debian's fonts-noto-core and fonts-noto-cjk. */
static void load_fonts(sc_engine *engine) {
    static const char *const files[MOST_FONTS] = {
        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
        "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf",
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"};
    sc_font fonts[MOST_FONTS];
    int count = 0;
    theme.font = sc_load_font(engine, files[0], NULL);
    for (int i = 1; i < MOST_FONTS; i++) {
        fonts[count] = sc_load_font(engine, files[i], NULL);
        count += fonts[count].id != 0;
    }
    sc_set_fallback_fonts(engine, theme.font, fonts, count, NULL);
}

int main(int argc, char **argv) {
    int status;
    sc_engine *engine = sc_open(&(sc_game){.name = "dashboard"}, argc, argv, &status);
    if (!engine)
        return status;
    ui = sc_create_ui(engine, NULL);
    theme = sc_default_theme();
    theme.backdrop = SC_RGB(15, 18, 30);
    load_fonts(engine);
    sc_show_pointer(engine, true);

    for (sc_frame_status frame; (frame = sc_begin_frame(engine)) != SC_FRAME_QUIT;) {
        if (frame == SC_FRAME_READY) {
            int before = reading;
            reading = (int)sc_time(engine) / SECONDS_PER_READING;
            sc_begin_tick(engine);
            build_page();
            if (sc_ui_back(ui))
                sc_quit(engine);
            if (reading != before || !sc_ui_is_at_rest(ui) || !sc_keep_picture(engine))
                sc_draw_ui(sc_open_channel(engine, 0), ui);
            sc_end_frame(engine);
        }
        if (frame == SC_FRAME_AWAY || sc_ui_is_at_rest(ui))
            sc_wait(engine, SECONDS_PER_READING - fmod(sc_time(engine), SECONDS_PER_READING), -1);
    }
    return sc_close(engine);
}
