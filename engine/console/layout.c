#include "engine/console/layout.h"

#include <math.h>

#include "engine/base/util.h"
#include "engine/render/render.h"

typedef struct size {
    int width, height;
} size;

static size turned(size upright, int rotation) {
    return rotation % 180 ? (size){upright.height, upright.width} : upright;
}

static int divide_up(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
}

/* The output as its viewer sees it: upright, and in square pixels that are a line high. */
static size seen_size(const kif_output *output) {
    double aspect = output->pixel_aspect > 0 ? output->pixel_aspect : 1;
    return turned((size){max_int((int)lround(output->width * aspect), 1), output->height},
                  output->rotation);
}

static size picture_size(const picture_request *request, size screen) {
    if (request->width > 0)
        return (size){request->width, request->height};
    int divisor = divide_up(max_int(screen.width, screen.height), MAX_PICTURE_SIZE);
    if (request->max_height > 0)
        divisor = max_int(divisor, divide_up(screen.height, request->max_height));
    if (request->max_short_side > 0)
        divisor = max_int(divisor,
                          divide_up(min_int(screen.width, screen.height), request->max_short_side));
    return (size){max_int(screen.width / divisor, 1), max_int(screen.height / divisor, 1)};
}

static size shown_size(const picture_request *request, size picture, size screen) {
    if (request->scaling == SC_SCALE_STRETCH)
        return screen;
    bool has_aspect = request->width > 0 && request->pixel_aspect > 0;
    double width = picture.width * (has_aspect ? (double)request->pixel_aspect : 1);
    double scale = fmin(screen.width / width, (double)screen.height / picture.height);

    /* A float such as 5 / 6.f is a little off, which must not cost a whole step. */
    double whole_scale = floor(scale + 1e-4);
    if (request->scaling == SC_SCALE_INTEGER && whole_scale >= 1)
        scale = whole_scale;
    return (size){clamp_int((int)lround(width * scale), 1, screen.width),
                  clamp_int((int)lround(picture.height * scale), 1, screen.height)};
}

/* A picture that was made for a tube's mode is not to be resampled. */
static bool is_made_for(const picture_request *request, const kif_output *output) {
    size mode = turned((size){output->width, output->height}, output->rotation);
    return request->width == mode.width && request->height == mode.height &&
           !(request->pixel_aspect > 0);
}

placement layout_on_display(const picture_request *request, const kif_output *output) {
    size screen = seen_size(output), picture = picture_size(request, screen);
    size shown = is_made_for(request, output) ? screen : shown_size(request, picture, screen);
    shown = turned(shown, output->rotation);
    double widening = (double)output->width / turned(screen, output->rotation).width;
    shown.width = max_int((int)lround(shown.width * widening), 1);
    return (placement){
        .picture_width = picture.width,
        .picture_height = picture.height,
        .surface_width = output->width,
        .surface_height = output->height,
        .rotation = output->rotation,
        .box = {(output->width - shown.width) / 2, (output->height - shown.height) / 2, shown.width,
                shown.height},
    };
}

void layout_mirror(const picture_request *request, const kif_outputs *outputs, placement *places) {
    places[0] = layout_on_display(request, &outputs->items[0]);
    picture_request settled = {places[0].picture_width, places[0].picture_height,
                               .scaling = request->scaling,
                               .pixel_aspect = request->width > 0 ? request->pixel_aspect : 0};
    for (int i = 1; i < outputs->count; i++)
        places[i] = layout_on_display(&settled, &outputs->items[i]);
}

/* Where a box ends up when the area that it is in is turned clockwise. */
static kif_box turn_box(kif_box box, size area, int rotation) {
    for (; rotation > 0; rotation -= 90, area = turned(area, 90))
        box = (kif_box){area.height - box.y - box.height, box.x, box.height, box.width};
    return box;
}

/* Edges are rounded, not lengths, so that neighbours meet. */
static void scale_span(int *start, int *length, double factor) {
    int end = (int)lround((*start + *length) * factor);
    *start = (int)lround(*start * factor);
    *length = max_int(end - *start, 1);
}

placement layout_span(const picture_request *request, const kif_outputs *outputs,
                      placement *places) {
    kif_output wall = {0};
    for (int i = 0; i < outputs->count; i++) {
        wall.width += seen_size(&outputs->items[i]).width;
        wall.height = max_int(wall.height, seen_size(&outputs->items[i]).height);
    }
    placement whole = layout_on_display(request, &wall);
    kif_box upright = whole.box;
    for (int i = 0; i < outputs->count; i++) {
        const kif_output *output = &outputs->items[i];
        size seen = seen_size(output);
        kif_box box = turn_box(upright, seen, output->rotation);
        scale_span(&box.x, &box.width,
                   (double)output->width / turned(seen, output->rotation).width);
        places[i] = (placement){whole.picture_width, whole.picture_height, output->width,
                                output->height,      output->rotation,     box};
        upright.x -= seen.width;
    }
    return whole;
}

static size turned_picture(const placement *place) {
    return turned((size){place->picture_width, place->picture_height}, place->rotation);
}

static kif_box part_of_turned_picture(const placement *place) {
    kif_box part = placement_clip(place, place->box);
    if (part.width == 0)
        return part;
    size picture = turned_picture(place);
    part.x -= place->box.x;
    part.y -= place->box.y;
    scale_span(&part.x, &part.width, (double)picture.width / place->box.width);
    scale_span(&part.y, &part.height, (double)picture.height / place->box.height);
    part.x = min_int(part.x, picture.width - part.width);
    part.y = min_int(part.y, picture.height - part.height);
    return part;
}

placement layout_unscaled(const placement *on_display) {
    placement unscaled = *on_display;
    size picture = turned_picture(on_display);
    kif_box part = part_of_turned_picture(on_display);
    unscaled.surface_width = part.width;
    unscaled.surface_height = part.height;
    unscaled.box = (kif_box){-part.x, -part.y, picture.width, picture.height};
    return unscaled;
}

kif_box layout_part_shown(const placement *on_display) {
    kif_box part = part_of_turned_picture(on_display);
    return part.width ? turn_box(part, turned_picture(on_display), 360 - on_display->rotation)
                      : part;
}

composition layout_composition(const picture_request *request, const placement *whole) {
    size surface = {whole->surface_width, whole->surface_height};
    if (max_int(surface.width, surface.height) > MAX_PICTURE_SIZE)
        return (composition){0};
    size upright = turned(surface, whole->rotation);
    return (composition){upright.width, upright.height,
                         turn_box(whole->box, surface, 360 - whole->rotation), request->scaler,
                         request->scanlines};
}

placement layout_composed(const composition *plan, const placement *on_display) {
    size upright = {plan->width, plan->height}, all = turned(upright, on_display->rotation);
    kif_box inner = turn_box(plan->box, upright, on_display->rotation), place = on_display->box;
    kif_box outer = {-inner.x, -inner.y, all.width, all.height};
    scale_span(&outer.x, &outer.width, (double)place.width / inner.width);
    scale_span(&outer.y, &outer.height, (double)place.height / inner.height);
    placement composed = *on_display;
    composed.picture_width = plan->width;
    composed.picture_height = plan->height;
    composed.box = (kif_box){place.x + outer.x, place.y + outer.y, outer.width, outer.height};
    return composed;
}
