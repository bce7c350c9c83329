/* Which frame is due, and drawing it. */
#include <math.h>
#include <string.h>

#include "engine/kit/sheet/making.h"

/* Ticks that should add up to a frame's time may fall short of it by a rounding. */
#define EARLY_SECONDS 1e-5

/* ---- Time. A step shows one frame, and a round is the steps until it all repeats. ---- */

static bool turns_back(const sc_sheet_tag *tag) {
    return tag->direction >= SC_PLAY_PING_PONG && tag->last > tag->first;
}

static int steps_in_round(const sc_sheet_tag *tag) {
    int span = tag->last - tag->first;
    return turns_back(tag) ? 2 * span : span + 1;
}

static double steps_in_all(const sc_sheet_tag *tag) {
    double span = tag->last - tag->first;
    return tag->plays <= 0   ? INFINITY
           : turns_back(tag) ? 1 + tag->plays * span
                             : tag->plays * (span + 1);
}

/* `step` is within a round. */
static int frame_at(const sc_sheet_tag *tag, int step) {
    int span = tag->last - tag->first, along = step <= span ? step : 2 * span - step;
    bool is_reversed =
        tag->direction == SC_PLAY_REVERSE || tag->direction == SC_PLAY_PING_PONG_REVERSE;
    return is_reversed ? tag->last - along : tag->first + along;
}

static void find_frame(sc_sheet_player *player, const sc_sheet *sheet, const sc_sheet_tag *tag) {
    int steps = steps_in_round(tag), step = 0;
    double round_seconds = 0, time = player->seconds + EARLY_SECONDS;
    for (int i = 0; i < steps; i++)
        round_seconds += sheet->frames[frame_at(tag, i)].seconds;
    double rounds = floor(time / fmax(round_seconds, EARLY_SECONDS));
    for (double left = time - rounds * round_seconds; step < steps - 1; step++)
        if ((left -= sheet->frames[frame_at(tag, step)].seconds) < 0)
            break;
    player->has_ended = tag->plays > 0 && rounds * steps + step >= steps_in_all(tag);
    player->frame =
        frame_at(tag, player->has_ended ? (int)fmod(steps_in_all(tag) - 1, steps) : step);
}

/* Counted as the player does; or -1. */
static int find_tag(const sc_sheet *sheet, const char *name) {
    for (int i = 0; name && i < sheet->tag_count; i++)
        if (strcmp(sheet->tags[i].name, name) == 0)
            return i + 1;
    if (name && sheet->contents && !atomic_exchange(&sheet->contents->has_warned_of_tag, true))
        sc_log(sheet->contents->engine,
               "sc_play_sheet: the sheet has no tag \"%s\"; scanout-inspect lists a file's tags",
               name);
    return name ? -1 : 0;
}

bool sc_play_sheet(const sc_sheet *sheet, sc_sheet_player *player, const char *tag,
                   double seconds) {
    int number = player && sheet ? find_tag(sheet, tag) : -1;
    if (number < 0)
        return false;
    sc_sheet_tag all = {.last = sheet->frame_count - 1, .plays = sheet->plays};
    const sc_sheet_tag *played = number > 0 ? &sheet->tags[number - 1] : &all;
    if (played->first < 0 || played->last < played->first || played->last >= sheet->frame_count)
        return false;
    double time = number == player->tag ? player->seconds + seconds : 0;
    *player = (sc_sheet_player){.tag = number, .seconds = isfinite(time) ? fmax(time, 0) : 0};
    find_frame(player, sheet, played);
    return true;
}

const sc_sheet_slice *sc_find_sheet_slice(const sc_sheet *sheet, const char *name, int frame) {
    const sc_sheet_slice *found = NULL;
    for (int i = 0; sheet && name && frame < sheet->frame_count && i < sheet->slice_count; i++)
        if (sheet->slices[i].first_frame <= frame && strcmp(sheet->slices[i].name, name) == 0)
            found = &sheet->slices[i];
    return found && found->bounds.width > 0 && found->bounds.height > 0 ? found : NULL;
}

/* ---- Drawing ---- */

/* How much a description enlarges a side of `texels`, but for its scale. */
static float stretch_of(float wanted, float texels, bool zero_is_literal) {
    return wanted == SC_AUTO || (wanted == 0 && !zero_is_literal) ? 1 : wanted / texels;
}

/* From the pivot to the top left corner of what is drawn, in texels. */
static sc_vec2 corner_of(const sc_sheet_frame *frame, sc_vec2 kept, const sc_sprite_desc *desc) {
    sc_vec2 size = frame->size, corner = frame->offset;
    bool has_own = frame->has_pivot && desc->pivot.x == 0 && desc->pivot.y == 0;
    sc_vec2 pivot = has_own ? frame->pivot : sc_v2(desc->pivot.x * size.x, desc->pivot.y * size.y);
    sc_vec2 mirror = has_own ? sc_vec2_scale(pivot, 2) : size;
    return sc_v2((desc->flip_x ? mirror.x - corner.x - kept.x : corner.x) - pivot.x,
                 (desc->flip_y ? mirror.y - corner.y - kept.y : corner.y) - pivot.y);
}

/* The sprite's own top left corner is at the bottom left of what is drawn. */
static void turn_back(sc_sprite_desc *part) {
    sc_sprite_desc upright = *part;
    part->rotation -= SC_PI / 2;
    part->width = upright.height;
    part->height = upright.width;
    part->flip_x = upright.flip_y;
    part->flip_y = upright.flip_x;
}

void sc_draw_sheet_frame(sc_channel *view, const sc_sheet *sheet, int frame,
                         const sc_sprite_desc *desc) {
    if (!sheet || !desc || frame < 0 || frame >= sheet->frame_count)
        return;
    const sc_sheet_frame *shown = &sheet->frames[frame];
    sc_rect source = shown->source;
    if (source.width < 1 || source.height < 1)
        return;
    bool is_literal = desc->literal == sc_default_sprite_desc().literal;
    sc_vec2 kept =
        shown->is_turned ? sc_v2(source.height, source.width) : sc_v2(source.width, source.height);
    sc_vec2 stretch = {stretch_of(desc->width, shown->size.x, is_literal),
                       stretch_of(desc->height, shown->size.y, is_literal)};
    sc_vec2 corner = corner_of(shown, kept, desc);
    corner.y += shown->is_turned ? kept.y : 0;
    corner = sc_vec2_scale(sc_v2(corner.x * stretch.x, corner.y * stretch.y),
                           desc->scale == 0 ? 1 : desc->scale);
    float cosine = sc_cos(desc->rotation), sine = sc_sin(desc->rotation);

    sc_sprite_desc part = *desc;
    part.texture = sheet->texture;
    part.source = source;
    part.x += corner.x * cosine - corner.y * sine;
    part.y += corner.x * sine + corner.y * cosine;
    part.pivot = sc_v2(0, 0);
    part.width = kept.x * stretch.x;
    part.height = kept.y * stretch.y;
    if (shown->is_turned)
        turn_back(&part);
    sc_draw_sprite(view, &part);
}
