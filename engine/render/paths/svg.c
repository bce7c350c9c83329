/* SVG path data, by the grammar of SVG 2, section 9.3.9. */
#include <string.h>

#include "engine/render/paths/path.h"

enum { MOST_ARGUMENTS = 7, LARGEST_EXPONENT = 400, KEPT_DIGITS = 17 };

typedef struct svg_reader {
    path_builder *path;
    const char *text, *next;
    sc_vec2 control; /* the last curve's last, which a smooth one mirrors */
    char last_command;
} svg_reader;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool starts_number(char letter) {
    return is_digit(letter) || letter == '.' || letter == '-' || letter == '+';
}

static void skip_spaces(svg_reader *reader) {
    reader->next += strspn(reader->next, " \t\n\r\f");
}

static bool skip_separator(svg_reader *reader) {
    skip_spaces(reader);
    bool has_comma = *reader->next == ',';
    reader->next += has_comma;
    skip_spaces(reader);
    return has_comma;
}

static bool fail_here(const svg_reader *reader, const char *wanted, sc_error *error) {
    if (!*reader->next)
        return fail_damaged(error, "the path data ends where %s should follow", wanted);
    return fail_damaged(error, "the path data needs %s at byte %zu, but has \"%.16s\"", wanted,
                        (size_t)(reader->next - reader->text) + 1, reader->next);
}

/* ---- Numbers. strtod follows the locale, and takes "0x1", "inf" and "nan". ---- */

static int read_exponent(const char **cursor) {
    const char *at = *cursor;
    if (*at != 'e' && *at != 'E')
        return 0;
    bool is_negative = *++at == '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return 0;
    int exponent = 0;
    for (; is_digit(*at); at++)
        exponent = min_int(exponent * 10 + *at - '0', LARGEST_EXPONENT);
    *cursor = at;
    return is_negative ? -exponent : exponent;
}

static bool read_number(svg_reader *reader, float *number) {
    const char *at = reader->next;
    bool is_negative = *at == '-', has_point = false, has_digits = false;
    double value = 0;
    int64_t exponent = 0;
    at += *at == '-' || *at == '+';
    for (int kept = 0; is_digit(*at) || (*at == '.' && !has_point); at++) {
        if (*at == '.') {
            has_point = true;
        } else if (kept < KEPT_DIGITS) {
            has_digits = true;
            value = value * 10 + (*at - '0');
            kept += value > 0;
            exponent -= has_point;
        } else {
            exponent += !has_point;
        }
    }
    if (!has_digits)
        return false;
    exponent += read_exponent(&at);
    double power = 1;
    for (int64_t i = 0; i < (exponent < 0 ? -exponent : exponent) && power < 1e100; i++)
        power *= 10;
    value = fmin(exponent < 0 ? value / power : value * power, 1e30);
    *number = (float)(is_negative ? -value : value);
    reader->next = at;
    return true;
}

/* A flag needs nothing after it: "a1 1 0 011 1". */
static bool read_arguments(svg_reader *reader, const char *kinds, float *values, sc_error *error) {
    for (int i = 0; kinds[i]; i++) {
        if (i > 0)
            skip_separator(reader);
        if (kinds[i] != 'f' && !read_number(reader, &values[i]))
            return fail_here(reader, "a number", error);
        if (kinds[i] == 'f' && *reader->next != '0' && *reader->next != '1')
            return fail_here(reader, "an arc's flag, 0 or 1,", error);
        if (kinds[i] == 'f')
            values[i] = (float)(*reader->next++ - '0');
    }
    return true;
}

/* ---- Commands ---- */

/* It is worked out on the unit circle, between ends that are `half` a chord from the origin. */
static void add_arc(path_builder *path, const float *values, sc_vec2 to) {
    sc_vec2 from = path_position(path), radii = {fabsf(values[0]), fabsf(values[1])};
    float tilt = fmodf(values[2], 360) * (SC_PI / 180);
    sc_vec2 axis = {sc_cos(tilt), sc_sin(tilt)};
    affine frame = {sc_vec2_scale(axis, radii.x), sc_vec2_scale(sc_v2(-axis.y, axis.x), radii.y),
                    sc_vec2_scale(sc_vec2_add(from, to), 0.5f)};
    if (from.x == to.x && from.y == to.y)
        return;
    sc_vec2 half = affine_source(&frame, from);
    float length = sc_vec2_length(half);
    if (!(length > 0 && length < INFINITY)) {
        path_line(path, to);
        return;
    }
    /* An ellipse that is too small grows to reach. The margin makes a half of what rounding left
     * just short of one, where the centre would move by the root of the error. */
    if (length > 1 - 3e-7f) {
        frame = affine_within(&frame, (affine){{length, 0}, {0, length}, {0, 0}});
        half = sc_vec2_scale(half, 1 / length);
        length = 1;
    }
    bool is_large = values[3] != 0, is_clockwise = values[4] != 0;
    float depth = sqrtf((1 - length) * (1 + length)), angle = 2 * sc_atan2(length, depth);
    sc_vec2 center =
        sc_vec2_scale(sc_v2(half.y, -half.x), (is_large == is_clockwise ? -depth : depth) / length);
    frame.origin = affine_point(&frame, center);
    angle = is_large ? 2 * SC_PI - angle : angle;
    path_continue_arc(path, &frame, sc_atan2(half.y - center.y, half.x - center.x),
                      is_clockwise ? angle : -angle, to);
}

static sc_vec2 mirrored_control(const svg_reader *reader, const char *after) {
    sc_vec2 at = path_position(reader->path);
    return strchr(after, reader->last_command) ? sc_vec2_sub(sc_vec2_scale(at, 2), reader->control)
                                               : at;
}

static void carry_out(svg_reader *reader, char command, bool is_relative, const float *values) {
    path_builder *path = reader->path;
    sc_vec2 at = path_position(path), base = is_relative ? at : sc_v2(0, 0), points[3];
    for (size_t i = 0; i < 3; i++)
        points[i] = sc_vec2_add(base, sc_v2(values[2 * i], values[2 * i + 1]));
    switch (command) {
    case 'M':
        path_move(path, points[0]);
        break;
    case 'L':
        path_line(path, points[0]);
        break;
    case 'H':
        path_line(path, sc_v2(points[0].x, at.y));
        break;
    case 'V':
        path_line(path, sc_v2(at.x, base.y + values[0]));
        break;
    case 'C':
        path_cubic(path, points[0], reader->control = points[1], points[2]);
        break;
    case 'S':
        path_cubic(path, mirrored_control(reader, "CS"), points[0], points[1]);
        reader->control = points[0];
        break;
    case 'Q':
        path_quadratic(path, reader->control = points[0], points[1]);
        break;
    case 'T':
        reader->control = mirrored_control(reader, "QT");
        path_quadratic(path, reader->control, points[0]);
        break;
    case 'A':
        add_arc(path, values, sc_vec2_add(base, sc_v2(values[5], values[6])));
        break;
    default:
        path_close(path);
    }
    reader->last_command = command;
}

/* One letter, and all the sets of arguments after it. */
static bool read_command(svg_reader *reader, sc_error *error) {
    static const char letters[] = "MLHVCSQTAZmlhvcsqtaz";
    static const char *const arguments[] = {"nn",   "nn",   "n",  "n",       "nnnnnn",
                                            "nnnn", "nnnn", "nn", "nnnffnn", ""};
    const char *found = strchr(letters, *reader->next);
    size_t index = found ? (size_t)(found - letters) % COUNT_OF(arguments) : 0;
    if (!reader->last_command && (!found || index > 0))
        return fail_here(reader, "M, as the `d` of a <path> starts,", error);
    if (!found)
        return fail_here(reader, "a command, one of MLHVCSQTAZ,", error);
    reader->next++;
    skip_spaces(reader);
    for (char command = letters[index]; !reader->path->fault;) {
        float values[MOST_ARGUMENTS] = {0};
        if (!read_arguments(reader, arguments[index], values, error))
            return false;
        carry_out(reader, command, *found >= 'a', values);
        bool has_comma = skip_separator(reader);
        if (command == 'Z' || !starts_number(*reader->next))
            return !has_comma || *reader->next || fail_here(reader, "a number", error);
        if (command == 'M')
            command = 'L';
    }
    return true;
}

bool path_read_svg(path_builder *path, const char *text, sc_error *error) {
    svg_reader reader = {path, text, .next = text};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        reader.next += 3;
    for (skip_spaces(&reader); *reader.next && !path->fault;)
        if (!read_command(&reader, error))
            return false;
    if (path->fault == PATH_NO_MEMORY)
        return fail_no_memory(error);
    return !path->fault ||
           sc_fail_as(error, path->fault == PATH_WILD ? SC_ERROR_DAMAGED : SC_ERROR_UNSUPPORTED,
                      "by byte %zu of the path data, %s", (size_t)(reader.next - text),
                      path_complaint(path));
}
