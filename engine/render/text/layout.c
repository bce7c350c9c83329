/* A paragraph is shaped whole, to find where its lines end. Each line is then shaped again, since
 * letters at its ends join and kern otherwise, and put into the order in which it is seen. */
#include "engine/render/text/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

enum { TAB_DIGITS = 4, MOST_REFITS = 8 };

typedef struct layout_job {
    layout_bench *bench;
    const typesetter *setter;
    float digit_width;
    bool finds_stops;
} layout_job;

/* ---- Advancing ---- */

typedef struct pen {
    float x;
    float kerning; /* of the last grapheme, which counts only if another follows */
    bool has_moved;
} pen;

/* Gives where the grapheme starts. A tab that `has_width` keeps it. */
static inline float advance(const layout_job *job, pen *at, const grapheme *next, bool has_width) {
    const text_setting *setting = &job->setter->setting;
    if (next->is_joined || !next->base)
        return at->x;
    if (next->base == '\t') {
        float start = at->x, stop = max_float(TAB_DIGITS * job->digit_width, 1);
        *at = (pen){has_width ? start + next->advance : (floorf(start / stop) + 1) * stop, 0, true};
        return start;
    }
    float start = at->has_moved ? at->x + setting->spacing + at->kerning : at->x;
    *at = (pen){start + (setting->is_monospace ? job->digit_width : next->advance), next->kerning,
                true};
    return start;
}

/* ---- Choosing where a line ends ---- */

typedef struct line_end {
    int end, next; /* graphemes: the spaces between them are dropped */
    uint32_t suffix;
    float width;
} line_end;

static bool is_space(const grapheme *each) {
    return each->base == ' ' || each->base == '\t';
}

static float suffix_width(const layout_job *job, uint32_t code) {
    const text_setting *setting = &job->setter->setting;
    return setting->spacing +
           (setting->is_monospace ? job->digit_width : passage_width_of(job->setter, code));
}

/* A word that is too long for a line of its own is broken where it must be. */
static line_end find_break(const layout_job *job, int start, float room) {
    const passage *paragraph = &job->bench->paragraph;
    line_end best = {.end = start};
    pen at = {0};
    for (int i = start; i < paragraph->count; i++) {
        const grapheme *each = &paragraph->graphemes[i];
        float before = at.x;
        advance(job, &at, each, false);
        if (is_space(each)) {
            if (i == start || !is_space(each - 1))
                best = (line_end){.end = i, .width = before};
            best.next = i + 1;
        } else if (at.x > room && i > start && !each->is_joined) {
            return best.end > start ? best : (line_end){i, i, .width = before};
        } else if (each->break_after == BREAK_WITH_HYPHEN) {
            float width = at.x + suffix_width(job, '-');
            best = width <= room ? (line_end){i + 1, i + 1, '-', width} : best;
        } else if (each->break_after && !each[1].is_joined) {
            best = (line_end){i + 1, i + 1, .width = at.x};
        }
    }
    return (line_end){paragraph->count, paragraph->count, .width = at.x};
}

/* As much as fits before an ellipsis, whole words or not. */
static line_end find_cut(const layout_job *job, int start, float room) {
    const passage *paragraph = &job->bench->paragraph;
    float needed = suffix_width(job, ELLIPSIS);
    line_end best = {start, paragraph->count, ELLIPSIS, needed};
    pen at = {0};
    for (int i = start; i < paragraph->count; i++) {
        advance(job, &at, &paragraph->graphemes[i], false);
        if (at.x + needed > room)
            break;
        if (!is_space(&paragraph->graphemes[i]))
            best = (line_end){i + 1, paragraph->count, ELLIPSIS, at.x + needed};
    }
    return best;
}

/* ---- Placing a line ---- */

static void reverse(int *first, int *last) {
    for (; first < last; first++, last--) {
        int kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, each stretch at that level
 * or above is reversed. */
static void order_visually(const passage *line, int *order) {
    int highest = 0;
    for (int i = 0; i < line->count; i++) {
        order[i] = i;
        highest = max_int(highest, line->graphemes[i].level);
    }
    for (int level = highest; level > 0; level--)
        for (int first = 0, end; first < line->count; first = end + 1) {
            for (end = first; end < line->count && line->graphemes[order[end]].level >= level;)
                end++;
            if (end > first)
                reverse(order + first, order + end - 1);
        }
}

/* Gives the line's width. Tab stops count from the side that the paragraph starts at. */
static float place_graphemes(const layout_job *job, passage *line) {
    pen at = {0};
    for (grapheme *each = line->graphemes; line->level % 2 && each < line->graphemes + line->count;
         each++) {
        float start = advance(job, &at, each, false);
        each->advance = each->base == '\t' ? at.x - start : each->advance;
    }
    at = (pen){0};
    order_visually(line, job->bench->order);
    for (int i = 0; i < line->count; i++) {
        grapheme *each = &line->graphemes[job->bench->order[i]];
        each->left = advance(job, &at, each, line->level % 2);
        each->right = at.x;
    }
    return at.x + at.kerning;
}

/* The paragraph itself, if all of it is on this line. NULL if memory is short. */
static passage *shape_line(const layout_job *job, int start, line_end chosen) {
    passage *paragraph = &job->bench->paragraph, *line = &job->bench->line;
    if (start == 0 && chosen.end == paragraph->count && !chosen.suffix)
        return paragraph;
    if (!passage_copy(line, paragraph, start, chosen.end))
        return NULL;
    if (chosen.suffix)
        passage_append(line, job->setter, chosen.suffix,
                       chosen.suffix == ELLIPSIS ? paragraph->level
                                                 : paragraph->graphemes[chosen.end - 1].level);
    return passage_shape(line, job->setter) ? line : NULL;
}

/* ---- Adding it to the layout ---- */

/* The graphemes of a ligature share its width equally. */
static bool add_stops(const layout_job *job, const passage *line, line_end chosen) {
    layout_bench *bench = job->bench;
    if (!array_reserve(&bench->stops, &bench->stop_capacity, bench->stop_count + line->count + 1,
                       sizeof *bench->stops))
        return false;
    int count = line->count - (chosen.suffix != 0), number = bench->layout.line_count;
    float end_x = 0;
    for (int first = 0, end; first < count; first = end) {
        const grapheme *head = &line->graphemes[first];
        for (end = first + 1; end < count && line->graphemes[end].is_joined;)
            end++;
        float start_x = head->level % 2 ? head->right : head->left;
        end_x = head->level % 2 ? head->left : head->right;
        for (int i = first; i < end; i++)
            bench->stops[bench->stop_count++] =
                (caret_stop){line->graphemes[i].offset, number,
                             sc_lerp(start_x, end_x, (float)(i - first) / (float)(end - first))};
    }
    /* Where a word is broken, the next line has the stop. */
    if (chosen.end < chosen.next || chosen.end == bench->paragraph.count)
        bench->stops[bench->stop_count++] =
            (caret_stop){line->graphemes[line->count].offset, number, end_x};
    return true;
}

static bool add_line(const layout_job *job, const passage *line, float width) {
    layout_bench *bench = job->bench;
    text_layout *layout = &bench->layout;
    if (!array_reserve(&layout->lines, &bench->line_capacity, layout->line_count + 1,
                       sizeof *layout->lines) ||
        !array_reserve(&layout->glyphs, &bench->glyph_capacity,
                       layout->glyph_count + line->glyph_count + 1, sizeof *layout->glyphs))
        return false;
    for (int i = 0; i < line->count; i++) {
        const grapheme *each = &line->graphemes[bench->order[i]];
        float x = each->left +
                  (job->setter->setting.is_monospace ? (job->digit_width - each->advance) / 2 : 0);
        for (int own = 0; own < each->glyph_count; own++) {
            layout->glyphs[layout->glyph_count] = line->glyphs[each->first_glyph + own];
            layout->glyphs[layout->glyph_count++].x += x;
        }
    }
    layout->lines[layout->line_count++] = (text_line){line->glyph_count, width};
    return true;
}

/* Sets the line that begins at *start, and moves that to the next. */
static bool set_line(const layout_job *job, int *start, bool has_more_paragraphs) {
    const text_setting *setting = &job->setter->setting;
    const passage *paragraph = &job->bench->paragraph;
    bool is_last = job->bench->layout.line_count + 1 == setting->max_lines;
    float room = setting->wrap_width;
    for (int refits = 0;; refits++) {
        line_end chosen = isfinite(room) ? find_break(job, *start, room)
                                         : (line_end){.end = paragraph->count, paragraph->count};
        if (is_last && (chosen.next < paragraph->count || has_more_paragraphs))
            chosen = find_cut(job, *start, room);
        passage *line = shape_line(job, *start, chosen);
        if (!line)
            return false;
        float width = place_graphemes(job, line);
        /* Shaped on its own, it may have grown. */
        if (width > setting->wrap_width && refits < MOST_REFITS && chosen.end > *start + 1 &&
            !is_space(&paragraph->graphemes[chosen.end - 1])) {
            room = nextafterf(chosen.width, -INFINITY);
            continue;
        }
        *start = chosen.next;
        return (!job->finds_stops || add_stops(job, line, chosen)) && add_line(job, line, width);
    }
}

static bool set_paragraph(const layout_job *job, const char *text, int start, int end) {
    layout_bench *bench = job->bench;
    passage *paragraph = &bench->paragraph;
    bool has_more = text[end] && text[end + 1];
    end -= end > start && text[end - 1] == '\r';
    if (!passage_read(paragraph, job->setter, text, start, end) ||
        !passage_shape(paragraph, job->setter) ||
        !array_reserve(&bench->order, &bench->order_capacity, paragraph->count + 1,
                       sizeof *bench->order))
        return false;
    bench->layout.has_bad_bytes |= paragraph->has_bad_bytes;
    int next = 0;
    do {
        if (!set_line(job, &next, has_more))
            return false;
    } while (next < paragraph->count);
    return true;
}

bool layout_text(layout_bench *bench, const typesetter *setter, const char *text,
                 bool finds_stops) {
    layout_job job = {bench, setter, passage_width_of(setter, '0'), .finds_stops = finds_stops};
    bench->layout = (text_layout){.lines = bench->layout.lines, bench->layout.glyphs};
    bench->stop_count = 0;
    for (int start = 0;;) {
        int end = (int)(strchrnul(text + start, '\n') - text);
        if (!set_paragraph(&job, text, start, end))
            return false;
        if (!text[end] || bench->layout.line_count == setter->setting.max_lines)
            return true;
        start = end + 1;
    }
}

void layout_bench_free(layout_bench *bench) {
    free(bench->layout.lines);
    free(bench->layout.glyphs);
    free(bench->stops);
    free(bench->order);
    passage_free(&bench->paragraph);
    passage_free(&bench->line);
}
