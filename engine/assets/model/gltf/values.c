/* Reads checked values out of the JSON, and says where it is wrong. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/gltf/gltf.h"

enum { PLACE_BYTES = 128, DEEPEST_PLACE = 12 };

/* Such as "meshes[2].primitives[0].indices". It searches the whole tree, but only for a message. */
static void describe_place(const sc_data *root, const sc_data *at, char place[PLACE_BYTES]) {
    const sc_data *trail[DEEPEST_PLACE] = {root};
    int depth = 0;
    while (trail[depth] != at) {
        if (trail[depth]->count > 0 && depth + 1 < DEEPEST_PLACE) {
            trail[depth + 1] = trail[depth]->children;
            depth++;
            continue;
        }
        while (depth > 0 && ++trail[depth] == trail[depth - 1]->children + trail[depth - 1]->count)
            depth--;
        if (depth == 0)
            break;
    }
    snprintf(place, PLACE_BYTES, "%s", depth > 0 ? trail[1]->name : "the file");
    for (int i = 2; i <= depth; i++) {
        size_t length = strlen(place);
        if (trail[i - 1]->kind == SC_DATA_ARRAY)
            snprintf(place + length, PLACE_BYTES - length, "[%td]",
                     trail[i] - trail[i - 1]->children);
        else
            snprintf(place + length, PLACE_BYTES - length, ".%s", trail[i]->name);
    }
}

typedef struct remark {
    char place[PLACE_BYTES], cause[KIF_MESSAGE_BYTES];
} remark;

static remark remark_on(const gltf *reader, const sc_data *at, const char *format,
                        va_list arguments) {
    remark said;
    describe_place(reader->root, at, said.place);
    kif_format_message(said.cause, format, arguments);
    return said;
}

bool gltf_fail_as(gltf *reader, const sc_data *at, sc_error_kind kind, const char *format, ...) {
    if (!reader->is_good)
        return false;
    va_list arguments;
    va_start(arguments, format);
    remark said = remark_on(reader, at, format, arguments);
    va_end(arguments);
    reader->is_good = false;
    return sc_fail_as(reader->context->error, kind, "%s: %s %s%s", reader->file->name, said.place,
                      said.cause, kind == SC_ERROR_DAMAGED ? "; export the model again" : "");
}

void gltf_warn(gltf *reader, gltf_warning kind, const sc_data *at, const char *format, ...) {
    if (reader->warnings & 1u << kind)
        return;
    reader->warnings |= 1u << kind;
    va_list arguments;
    va_start(arguments, format);
    remark said = remark_on(reader, at, format, arguments);
    va_end(arguments);
    kif_say(reader->context->log, "%s: %s %s", reader->file->name, said.place, said.cause);
}

bool gltf_check_limit(gltf *reader, const sc_data *at, uint64_t count, uint64_t limit,
                      const char *things) {
    if (count > limit)
        gltf_fail_as(reader, at, SC_ERROR_UNSUPPORTED,
                     "passes the limit of %llu %s; simplify or split the model",
                     (unsigned long long)limit, things);
    return count <= limit && reader->is_good;
}

bool gltf_check_memory(gltf *reader, bool is_enough) {
    if (!is_enough && reader->is_good)
        reader->is_good = fail_no_memory(reader->context->error);
    return is_enough && reader->is_good;
}

void *gltf_allocate(gltf *reader, size_t count, size_t size) {
    void *memory = reader->is_good ? calloc(count ? count : 1, size) : NULL;
    gltf_check_memory(reader, memory);
    return memory;
}

/* Many nodes or parts may copy one long name. */
char *gltf_copy_text(gltf *reader, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = gltf_spend(reader, NULL, size / 4) ? gltf_allocate(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Some exporters write null for what they mean to leave out. */
static const sc_data *value_of(const sc_data *owner, const char *key) {
    const sc_data *value = sc_data_find(owner, key);
    return value && value->kind != SC_DATA_NULL ? value : NULL;
}

const sc_data *gltf_array(gltf *reader, const sc_data *owner, const char *key) {
    static const sc_data empty = {.kind = SC_DATA_ARRAY, .name = "", .text = ""};
    const sc_data *array = value_of(owner, key);
    if (array && array->kind != SC_DATA_ARRAY)
        gltf_fail_as(reader, array, SC_ERROR_DAMAGED, "is not an array");
    return array && reader->is_good ? array : &empty;
}

const sc_data *gltf_object(gltf *reader, const sc_data *owner, const char *key) {
    const sc_data *object = value_of(owner, key);
    if (object && object->kind != SC_DATA_OBJECT)
        gltf_fail_as(reader, object, SC_ERROR_DAMAGED, "is not an object");
    return reader->is_good ? object : NULL;
}

const sc_data *gltf_extension(const sc_data *owner, const char *name) {
    return value_of(value_of(owner, "extensions"), name);
}

static bool is_whole(gltf *reader, const sc_data *value) {
    bool is_it = value->kind == SC_DATA_NUMBER && value->number >= 0 && value->number < 0x1p53 &&
                 value->number == floor(value->number);
    return is_it || gltf_fail(reader, value, "is not a whole number from 0 up");
}

int gltf_index(gltf *reader, const sc_data *reference, const sc_data *array) {
    if (!reference || reference->kind == SC_DATA_NULL || !is_whole(reader, reference))
        return ABSENT;
    if (reference->number >= array->count)
        gltf_fail_as(reader, reference, SC_ERROR_DAMAGED, "is %.0f, but there are only %d%s%s",
                     reference->number, array->count, *array->name ? " " : "", array->name);
    return reader->is_good ? (int)reference->number : ABSENT;
}

const sc_data *gltf_follow(gltf *reader, const sc_data *owner, const char *key, gltf_list list) {
    const sc_data *array = reader->lists[list];
    return sc_data_at(array, gltf_index(reader, value_of(owner, key), array));
}

const sc_data *gltf_require(gltf *reader, const sc_data *owner, const char *key) {
    const sc_data *value = value_of(owner, key);
    if (!value)
        gltf_fail_as(reader, owner, SC_ERROR_DAMAGED, "has no \"%s\"", key);
    return value;
}

uint64_t gltf_size(gltf *reader, const sc_data *owner, const char *key) {
    const sc_data *value = value_of(owner, key);
    return value && is_whole(reader, value) ? (uint64_t)value->number : 0;
}

/* A far plane or a range may be as large as the exporter's floats go. */
static float number_in(gltf *reader, const sc_data *value, float fallback) {
    if (value && value->kind != SC_DATA_NUMBER)
        gltf_fail_as(reader, value, SC_ERROR_DAMAGED, "is not a number");
    return value && reader->is_good
               ? (float)fmax(-MAX_GLTF_NUMBER, fmin(value->number, MAX_GLTF_NUMBER))
               : fallback;
}

float gltf_number(gltf *reader, const sc_data *owner, const char *key, float fallback) {
    return number_in(reader, value_of(owner, key), fallback);
}

bool gltf_numbers(gltf *reader, const sc_data *owner, const char *key, float *numbers, int count) {
    const sc_data *array = gltf_array(reader, owner, key);
    if (array->count == 0)
        return false;
    if (array->count < count)
        return gltf_fail(reader, array, "has %d numbers, and needs %d", array->count, count);
    for (int i = 0; i < count; i++)
        numbers[i] = number_in(reader, &array->children[i], numbers[i]);
    return reader->is_good;
}

/* The power 5/12 is a cube root times its fourth root. powf would differ between machines. */
static float encode_srgb(float light) {
    if (light <= 0.0031308f || light >= 1)
        return light < 1 ? light * 12.92f : 1;
    float root = sqrtf(sqrtf(light));
    for (int i = 0; i < 4; i++)
        root = (2 * root + light / (root * root)) / 3;
    return 1.055f * root * sqrtf(sqrtf(root)) - 0.055f;
}

sc_color gltf_color(const float channels[3], float alpha) {
    sc_vec3 encoded = {encode_srgb(channels[0]), encode_srgb(channels[1]),
                       encode_srgb(channels[2])};
    return sc_with_opacity(model_color(encoded), alpha);
}
