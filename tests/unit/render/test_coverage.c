/* What paths cover, beside slow references that work in doubles and share nothing with the engine.
 */
#include "tests/unit/render/checks.h"
#include "tests/unit/support/one_thread.h"

enum { WIDTH = 280, HEIGHT = 140, SLICES = 64, MOST_POINTS = 1300 };

typedef struct point {
    double x, y;
} point;

typedef struct contour {
    point points[MOST_POINTS];
    int count;
} contour;

typedef struct crossing {
    double x;
    int way;
} crossing;

typedef struct exact_pixel {
    double covered;
    int least, most; /* of the winding numbers in it */
} exact_pixel;

static int by_x(const void *a, const void *b) {
    double first = ((const crossing *)a)->x, second = ((const crossing *)b)->x;
    return (first > second) - (first < second);
}

static void add_span(exact_pixel *row, double from, double to, int winding, sc_fill_rule rule) {
    bool is_inside = rule == SC_FILL_EVEN_ODD ? winding % 2 != 0 : winding != 0;
    for (int x = (int)fmin(fmax(from, 0), WIDTH); x < WIDTH && x < to; x++) {
        row[x].covered += is_inside * (fmin(to, x + 1) - fmax(from, x)) / SLICES;
        row[x].least = min_int(row[x].least, winding);
        row[x].most = max_int(row[x].most, winding);
    }
}

/* Exact along each of many thin slices. */
static void exact_row(const contour *shape, sc_fill_rule rule, int y, exact_pixel *row) {
    for (int x = 0; x < WIDTH; x++)
        row[x] = (exact_pixel){0, INT32_MAX, INT32_MIN};
    for (int slice = 0; slice < SLICES; slice++) {
        double at = y + (slice + 0.5) / SLICES;
        crossing found[MOST_POINTS];
        int count = 0;
        for (int i = 0; i < shape->count; i++) {
            point a = shape->points[i], b = shape->points[(i + 1) % shape->count];
            if ((a.y <= at) != (b.y <= at))
                found[count++] =
                    (crossing){a.x + (at - a.y) * (b.x - a.x) / (b.y - a.y), b.y > a.y ? 1 : -1};
        }
        qsort(found, count, sizeof *found, by_x);
        double from = -1e9;
        int winding = 0;
        for (int i = 0; i < count; from = found[i].x, winding += found[i++].way)
            add_span(row, from, found[i].x, winding, rule);
        add_span(row, from, 1e9, 0, rule);
    }
}

/* A signed area is exact wherever a pixel holds no more than two winding numbers. */
static void assert_covers(const offscreen *screen, const contour *shape, sc_fill_rule rule,
                          double tolerance) {
    int skipped = 0;
    for (int y = 0; y < HEIGHT; y++) {
        exact_pixel row[WIDTH];
        exact_row(shape, rule, y, row);
        for (int x = 0; x < WIDTH; x++) {
            double drawn = offscreen_pixel(screen, x, y) & 255, exact = 255 * row[x].covered;
            if (row[x].most - row[x].least > 1)
                skipped++;
            else if (fabs(drawn - exact) > tolerance)
                fail_msg("pixel (%d, %d) is %.0f, not %.1f", x, y, drawn, exact);
        }
    }
    assert_in_range(skipped, 0, WIDTH * HEIGHT / 50);
}

/* Often on the side of a tile, a pixel or the picture, and at times far away. */
static float awkward(random_source *random, int size, int tile) {
    switch (random_int(random, 0, 7)) {
    case 0:
        return (float)(tile * random_int(random, 0, 2));
    case 1:
        return (float)random_int(random, -1, size + 1);
    case 2:
        return random_one_in(random, 2) ? (float)size : random_float(random, -3000, 3000);
    default:
        return random_float(random, -30, (float)size + 30);
    }
}

static sc_vec2 awkward_point(random_source *random) {
    float x = awkward(random, WIDTH, 128);
    return sc_v2(x, awkward(random, HEIGHT, 64));
}

static void add_point(contour *shape, sc_vec2 at) {
    shape->points[shape->count++] = (point){at.x, at.y};
}

static void add_curve(contour *shape, const sc_vec2 p[4]) {
    enum { STEPS = 400 };
    for (int i = 1; i <= STEPS; i++) {
        double t = (double)i / STEPS, s = 1 - t;
        const double weights[4] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        point sum = {0, 0};
        for (int k = 0; k < 4; k++)
            sum = (point){sum.x + weights[k] * p[k].x, sum.y + weights[k] * p[k].y};
        shape->points[shape->count++] = sum;
    }
}

TEST(polygons_cover_their_exact_area_by_either_rule) {
    random_source random = {1};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int round = 0; round < 60; round++) {
        contour shape = {.count = 0};
        sc_channel *view = offscreen_begin(screen);
        for (int left = random_int(&random, 3, 12); left > 0; left--) {
            sc_vec2 at = awkward_point(&random);
            sc_line_to(view, at);
            add_point(&shape, at);
        }
        sc_fill(view, round % 2, BLUE);
        offscreen_show(screen);
        assert_covers(screen, &shape, round % 2, 5);
    }
    offscreen_destroy(screen);
}

static sc_vec2 any_point(random_source *random, float margin) {
    float x = random_float(random, -margin, WIDTH + margin);
    return sc_v2(x, random_float(random, -margin, HEIGHT + margin));
}

/* A chord may be a tenth of a pixel from its curve, and a pixel may hold two. */
TEST(curves_cover_their_area_under_any_transform) {
    random_source random = {2};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int round = 0; round < 10; round++) {
        float zoom = round % 2 ? 0.001f : 50, slant = random_float(&random, -1, 1);
        sc_channel *view = offscreen_begin(screen);
        sc_transform(view, sc_v2(zoom, 0), sc_v2(slant * zoom, -zoom), sc_v2(20, 30));
        contour shape = {.count = 0};
        sc_vec2 shown[4] = {[3] = {150, 70}}, given[4];
        add_point(&shape, shown[3]);
        for (int curve = 0; curve < 3; curve++) {
            for (int i = 0; i < 4; i++) {
                shown[i] = i == 0 ? shown[3] : any_point(&random, round > 7 ? 2000 : 40);
                float y = (30 - shown[i].y) / zoom;
                given[i] = sc_v2((shown[i].x - 20) / zoom - slant * y, y);
            }
            sc_line_to(view, given[0]);
            sc_cubic_to(view, given[1], given[2], given[3]);
            add_curve(&shape, shown);
        }
        sc_fill(view, round / 2 % 2, BLUE);
        offscreen_show(screen);
        assert_covers(screen, &shape, round / 2 % 2, 45);
    }
    offscreen_destroy(screen);
}

static double distance_to(const contour *line, double x, double y) {
    double least = INFINITY;
    for (int i = 1; i < line->count; i++) {
        point a = line->points[i - 1], b = line->points[i];
        double across = b.x - a.x, down = b.y - a.y;
        double t =
            ((x - a.x) * across + (y - a.y) * down) / (across * across + down * down + 1e-30);
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        double off_x = x - a.x - t * across, off_y = y - a.y - t * down;
        double square = off_x * off_x + off_y * off_y;
        least = square < least ? square : least;
    }
    return sqrt(least);
}

/* Gives how far off the pixels on its edge are on the whole, from 0 to 1. */
static double check_round_stroke(const offscreen *screen, const contour *line, double radius) {
    double error = 0, edge_pixels = 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double depth = radius - distance_to(line, x + 0.5, y + 0.5);
            int drawn = (int)offscreen_pixel(screen, x, y) & 255;
            if (drawn > 128 || (depth > 0.9 && drawn < 127) || (depth < -0.9 && drawn > 1))
                fail_msg("pixel (%d, %d), %.2f inside, is %d", x, y, depth, drawn);
            if (fabs(depth) < 0.9) {
                error += fabs(drawn / 128.0 - fmin(fmax(depth + 0.5, 0), 1));
                edge_pixels++;
            }
            x += depth < -2 ? (int)fmin(-depth - 2, 3) : 0;
        }
    return error / edge_pixels;
}

TEST(a_translucent_round_stroke_is_all_that_lies_near_the_path_and_once_only) {
    random_source random = {3};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int round = 0; round < 40; round++) {
        sc_channel *view = offscreen_begin(screen);
        contour line = {.count = 0};
        sc_vec2 at = any_point(&random, 0), first = at;
        float step = round % 4 == 0 ? 3 : round % 4 == 1 ? 15 : 120;
        int count = round == 0 ? 700 : random_int(&random, 2, 9);
        for (int i = 0; i < count; i++) {
            sc_line_to(view, at);
            add_point(&line, at);
            at.x += random_float(&random, -step, step);
            at.y += random_float(&random, -step, step);
        }
        if (round % 8 == 7) {
            sc_vec2 curve[4] = {{line.points[count - 1].x, line.points[count - 1].y}, at};
            curve[2] = any_point(&random, 20);
            curve[3] = any_point(&random, 20);
            sc_cubic_to(view, curve[1], curve[2], curve[3]);
            add_curve(&line, curve);
        }
        if (round % 3 == 0) {
            sc_close_path(view);
            add_point(&line, first);
        }
        sc_pen pen = {random_float(&random, 2, 40), SC_JOIN_ROUND, .cap = SC_CAP_ROUND};
        sc_stroke(view, &pen, SC_RGBA(0, 0, 255, 128));
        offscreen_show(screen);
        assert_float_equal(check_round_stroke(screen, &line, pen.width / 2), 0, 0.07);
    }
    offscreen_destroy(screen);
}

/* A Gaussian over a sharp box is the product of two error functions. */
TEST(a_shadow_is_its_box_under_a_gaussian) {
    random_source random = {4};
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    for (int round = 0; round < 12; round++) {
        float blur = random_float(&random, 2, 30), height = random_float(&random, 2, 70);
        sc_rect box = {70.3f, 40.6f, random_float(&random, 2, 150), height};
        sc_box_shadow(offscreen_begin(screen), box, 0, blur, BLUE);
        offscreen_show(screen);
        double unit = blur / 2 * M_SQRT2;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                double across = x + 0.5 - box.x, down = y + 0.5 - box.y;
                double exact = (erf(across / unit) - erf((across - box.width) / unit)) *
                               (erf(down / unit) - erf((down - box.height) / unit)) / 4;
                assert_pixel_near(screen, x, y, (uint32_t)(255 * exact + 0.5), 13);
            }
    }
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_cover_their_exact_area_by_either_rule),
        cmocka_unit_test(curves_cover_their_area_under_any_transform),
        cmocka_unit_test(a_translucent_round_stroke_is_all_that_lies_near_the_path_and_once_only),
        cmocka_unit_test(a_shadow_is_its_box_under_a_gaussian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
