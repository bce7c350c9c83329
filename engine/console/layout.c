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

placement layout_unscaled(const placement *on_display) {
    placement unscaled = *on_display;
    size surface =
        turned((size){unscaled.picture_width, unscaled.picture_height}, unscaled.rotation);
    unscaled.surface_width = surface.width;
    unscaled.surface_height = surface.height;
    unscaled.box = (kif_box){0, 0, surface.width, surface.height};
    return unscaled;
}
