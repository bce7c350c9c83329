/* Boxes round the cells that differ from the frame before. */
#include "engine/render/draw/changes.h"
#include "engine/render/kernels/layout.h"

static kif_box union_of(kif_box a, kif_box b) {
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (kif_box){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                     max_int(a.y + a.height, b.y + b.height) - y};
}

static int size_of(kif_box box) {
    return box.width * box.height;
}

/* Joins the box that it wastes least with, if that wastes nothing or the list is full. */
static int add_box(kif_box *boxes, int count, int capacity, kif_box added) {
    int best = 0, least_waste = INT32_MAX;
    for (int i = 0; i < count; i++) {
        int waste = size_of(union_of(boxes[i], added)) - size_of(boxes[i]) - size_of(added);
        if (waste < least_waste) {
            best = i;
            least_waste = waste;
        }
    }
    if (least_waste > 0 && count < capacity) {
        boxes[count] = added;
        return count + 1;
    }
    boxes[best] = union_of(boxes[best], added);
    return count;
}

int changes_list_damage(const change_tracker *changes, kif_box *boxes, int capacity) {
    const placement *fit = &changes->fit;
    const signature_grid *now = &changes->last.grid, *before = &changes->earlier.grid;
    if (capacity < 1)
        return 0;
    if (!changes->last.key || changes->last.key != changes->earlier.key ||
        !signatures_are_comparable(now, before)) {
        boxes[0] = (kif_box){0, 0, fit->surface_width, fit->surface_height};
        return 1;
    }
    pixel_box picture = {0, 0, fit->picture_width, fit->picture_height};
    int count = 0, across = now->size.width_bits, down = now->size.height_bits;
    for (int row = 0; row < now->rows; row++) {
        const uint64_t *new = signature_row(now, row), *old = signature_row(before, row);
        for (int first = 0, end; first < now->columns; first = end + 1) {
            for (end = first; end < now->columns && new[end] != old[end];)
                end++;
            if (end == first)
                continue;
            kif_box run = layout_box(fit, box_within(picture, first << across, row << down,
                                                     end << across, (row + 1) << down));
            if (size_of(run) > 0)
                count = add_box(boxes, count, capacity, run);
        }
    }
    return count;
}
