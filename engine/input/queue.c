#include "engine/input/queue.h"

#include <stdlib.h>
#include <string.h>

/* A topic is one thing that can be said about one control. Down and up are separate topics, so a
 * tap survives too. */
enum {
    KEY_TOPICS = 0,
    MOUSE_BUTTON_TOPICS = KEY_TOPICS + 3 * SC_KEY_COUNT,
    TOUCH_TOPICS = MOUSE_BUTTON_TOPICS + 2 * SLOT_COUNT * SC_MOUSE_BUTTON_COUNT,
    BUTTON_TOPICS = TOUCH_TOPICS + 3 * MAX_FINGERS,
    AXIS_TOPICS = BUTTON_TOPICS + 2 * SC_MAX_PLAYERS * SC_BUTTON_COUNT,
    PLAYER_TOPICS = AXIS_TOPICS + SC_MAX_PLAYERS * SC_AXIS_COUNT,
    RAW_TOPICS = PLAYER_TOPICS + 2 * SC_MAX_PLAYERS,
    POSITION_TOPICS = RAW_TOPICS + 2 * SLOT_COUNT * KIF_RAW_COUNT,
    MOTION_TOPICS = POSITION_TOPICS + SLOT_COUNT,
    WHEEL_TOPICS = MOTION_TOPICS + SLOT_COUNT,
    OTHER_TOPIC = WHEEL_TOPICS + SLOT_COUNT,
    TOPIC_COUNT,
    CHARACTERS_KEPT = 1024
};

bool input_queue_init(input_queue *queue) {
    *queue = (input_queue){.messages = malloc(INPUT_QUEUE_CAPACITY * sizeof *queue->messages),
                           .capacity = INPUT_QUEUE_CAPACITY};
    return queue->messages != NULL;
}

void input_queue_free(input_queue *queue) {
    free(queue->messages);
}

static int topic_of(const input_message *message) {
    const sc_event *event = &message->event;
    int type = event->type;
    switch (event->type) {
    case SC_EVENT_KEY_DOWN:
    case SC_EVENT_KEY_REPEAT:
    case SC_EVENT_KEY_UP:
        return KEY_TOPICS + 3 * event->key + type - SC_EVENT_KEY_DOWN;
    case SC_EVENT_MOUSE_DOWN:
    case SC_EVENT_MOUSE_UP:
        return MOUSE_BUTTON_TOPICS +
               2 * (message->slot * SC_MOUSE_BUTTON_COUNT + event->mouse_button) + type -
               SC_EVENT_MOUSE_DOWN;
    case SC_EVENT_TOUCH_DOWN:
    case SC_EVENT_TOUCH_MOVE:
    case SC_EVENT_TOUCH_UP:
        return TOUCH_TOPICS + 3 * event->touch + type - SC_EVENT_TOUCH_DOWN;
    case SC_EVENT_BUTTON_DOWN:
    case SC_EVENT_BUTTON_UP:
        return BUTTON_TOPICS + 2 * (event->player * SC_BUTTON_COUNT + event->button) + type -
               SC_EVENT_BUTTON_DOWN;
    case SC_EVENT_AXIS:
        return AXIS_TOPICS + event->player * SC_AXIS_COUNT + event->axis;
    case SC_EVENT_GAMEPAD_ADDED:
    case SC_EVENT_GAMEPAD_REMOVED:
        return PLAYER_TOPICS + 2 * event->player + type - SC_EVENT_GAMEPAD_ADDED;
    case SC_EVENT_MOUSE_MOVE:
        return (message->is_absolute ? POSITION_TOPICS : MOTION_TOPICS) + message->slot;
    case SC_EVENT_WHEEL:
        return WHEEL_TOPICS + message->slot;
    case SC_EVENT_RAW_BUTTON_DOWN:
    case SC_EVENT_RAW_BUTTON_UP:
    case SC_EVENT_RAW_AXIS:
    case SC_EVENT_RAW_HAT:
        return RAW_TOPICS + 2 * (message->slot * KIF_RAW_COUNT + message->raw.index) +
               (event->value != 0);
    default:
        return OTHER_TOPIC;
    }
}

/* Walks from the newest to the oldest, packing what stays against the end. */
static void thin_out(input_queue *queue) {
    input_message *messages = queue->messages;
    int *kept_at = calloc(TOPIC_COUNT, sizeof *kept_at);
    if (!kept_at)
        return;
    int first_kept = queue->count, characters = 0;
    for (int i = queue->count - 1; i >= 0; i--) {
        int topic = topic_of(&messages[i]);
        bool is_text = messages[i].event.type == SC_EVENT_TEXT;
        if (is_text ? characters++ < CHARACTERS_KEPT : !kept_at[topic]) {
            messages[--first_kept] = messages[i];
            if (!is_text)
                kept_at[topic] = first_kept;
        } else if (topic >= MOTION_TOPICS && topic < OTHER_TOPIC) {
            messages[kept_at[topic]].event.dx += messages[i].event.dx;
            messages[kept_at[topic]].event.dy += messages[i].event.dy;
        }
    }
    free(kept_at);
    queue->count -= first_kept;
    memmove(messages, messages + first_kept, queue->count * sizeof *messages);
}

static void make_room(input_queue *queue) {
    thin_out(queue);
    if (queue->count < queue->capacity / 4 * 3)
        return;
    input_message *more = realloc(queue->messages, 2 * sizeof *more * queue->capacity);
    if (more)
        *queue = (input_queue){more, queue->count, 2 * queue->capacity};
}

void input_queue_push(input_queue *queue, const input_message *message) {
    if (queue->count == queue->capacity)
        make_room(queue);
    if (queue->count < queue->capacity)
        queue->messages[queue->count++] = *message;
}
