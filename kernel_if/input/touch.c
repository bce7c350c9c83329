/* Decodes touch screens. Each protocol gives the contacts as they are now, and what differs from
 * the last report is sent. */
#include <math.h>
#include <stddef.h>

#include "kernel_if/input/decoder.h"

enum { UNTRACKED = -1 };

static void read_single(const kif_decoder *decoder, kif_contact *now) {
    bool has_button =
        kif_has_key(decoder->evdev, BTN_TOUCH) || kif_has_key(decoder->evdev, BTN_LEFT);
    bool present = has_button ? kif_is_down(decoder, BTN_TOUCH) || kif_is_down(decoder, BTN_LEFT)
                              : kif_position(decoder, ABS_PRESSURE) > 0;
    now[0] = (kif_contact){present, UNTRACKED, kif_position(decoder, ABS_X),
                           kif_position(decoder, ABS_Y)};
}

static float slot_position(const kif_decoder *decoder, int slot, unsigned axis) {
    return kif_position_of(decoder, axis, libevdev_get_slot_value(decoder->evdev, slot, axis));
}

static void read_slots(const kif_decoder *decoder, kif_contact *now) {
    if (!kif_has_axis(decoder->evdev, ABS_MT_TRACKING_ID))
        return;
    int slots = libevdev_get_num_slots(decoder->evdev);
    for (int slot = 0; slot < slots && slot < KIF_MAX_CONTACTS; slot++) {
        int id = libevdev_get_slot_value(decoder->evdev, slot, ABS_MT_TRACKING_ID);
        now[slot] = (kif_contact){id >= 0, id, slot_position(decoder, slot, ABS_MT_POSITION_X),
                                  slot_position(decoder, slot, ABS_MT_POSITION_Y)};
    }
}

/* ---- Protocol A ---- */

static void end_listed_contact(kif_decoder *decoder) {
    kif_touch_decoder *touch = &decoder->touch;
    int id = kif_has_axis(decoder->evdev, ABS_MT_TRACKING_ID)
                 ? libevdev_get_event_value(decoder->evdev, EV_ABS, ABS_MT_TRACKING_ID)
                 : UNTRACKED;
    if (touch->has_position && !touch->is_lifting && touch->listed_count < KIF_MAX_CONTACTS)
        touch->listed[touch->listed_count++] =
            (kif_contact){true, id, kif_position(decoder, ABS_MT_POSITION_X),
                          kif_position(decoder, ABS_MT_POSITION_Y)};
    touch->has_position = touch->is_lifting = false;
}

/* Some drivers list a contact once more as it lifts, with no pressure or no size. */
void kif_touch_decode(kif_decoder *decoder, const struct input_event *event) {
    kif_touch_decoder *touch = &decoder->touch;
    if (event->type == EV_SYN)
        end_listed_contact(decoder);
    else if (event->type == EV_KEY && event->code == BTN_TOUCH)
        touch->all_lifted = event->value == 0;
    else if (event->type != EV_ABS)
        return;
    else if (event->code == ABS_MT_POSITION_X || event->code == ABS_MT_POSITION_Y)
        touch->has_position = true;
    else if (event->code == ABS_MT_PRESSURE || event->code == ABS_MT_TOUCH_MAJOR)
        touch->is_lifting |= event->value == 0;
}

/* Continues the old contact that has a listed one nearest to it. False if no pair is left. */
static bool continue_nearest(kif_touch_decoder *touch, kif_contact *now) {
    float least = INFINITY;
    kif_contact *from = NULL, *to = NULL;
    for (int old = 0; old < KIF_MAX_CONTACTS; old++) {
        const kif_contact *before = &touch->contacts[old];
        for (int i = 0; before->present && !now[old].present && i < touch->listed_count; i++) {
            kif_contact *listed = &touch->listed[i];
            float distance = hypotf(listed->x - before->x, listed->y - before->y);
            if (listed->present && listed->tracking_id == before->tracking_id && distance < least) {
                least = distance;
                from = listed;
                to = &now[old];
            }
        }
    }
    if (!from)
        return false;
    *to = *from;
    from->present = false;
    return true;
}

static void read_list(kif_touch_decoder *touch, kif_contact *now) {
    if (touch->all_lifted)
        touch->listed_count = 0;
    while (continue_nearest(touch, now)) {
    }
    int free_place = 0;
    for (int i = 0; i < touch->listed_count; i++) {
        if (!touch->listed[i].present)
            continue;
        while (now[free_place].present)
            free_place++;
        now[free_place] = touch->listed[i];
    }
    touch->listed_count = 0;
    touch->all_lifted = false;
}

/* ---- Sending ---- */

static void send_contact(const kif_decoder *decoder, int index, const kif_contact *contact,
                         bool is_down) {
    kif_decoder_emit(decoder, (kif_input_event){KIF_INPUT_CONTACT, .code = index,
                                                .press = kif_decoder_press(decoder, is_down),
                                                .x = contact->x, .y = contact->y});
}

void kif_touch_send(kif_decoder *decoder) {
    kif_contact now[KIF_MAX_CONTACTS] = {0};
    if (decoder->abilities.touching == KIF_TOUCHES_SINGLE)
        read_single(decoder, now);
    else if (decoder->abilities.touching == KIF_TOUCHES_SLOTTED)
        read_slots(decoder, now);
    else
        read_list(&decoder->touch, now);

    for (int i = 0; i < KIF_MAX_CONTACTS; i++) {
        kif_contact *before = &decoder->touch.contacts[i];
        bool goes_on =
            before->present && now[i].present && before->tracking_id == now[i].tracking_id;
        if (before->present && !goes_on)
            send_contact(decoder, i, before, false);
        if (now[i].present && (!goes_on || now[i].x != before->x || now[i].y != before->y))
            send_contact(decoder, i, &now[i], true);
        *before = now[i];
    }
}
