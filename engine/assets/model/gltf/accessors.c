/* Accessors: typed arrays within the buffers. All are read as floats. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/gltf/gltf.h"

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT, MAX_STRIDE = 1 << 16 };

static size_t size_of(uint64_t component) {
    if (component == INT8 || component == UINT8)
        return 1;
    if (component == INT16 || component == UINT16)
        return 2;
    return component == UINT32 || component == FLOAT ? 4 : 0;
}

/* Nothing that we read is a smaller matrix. */
static int width_of(const char *type) {
    static const char *const names[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    for (size_t width = 0; width < COUNT_OF(names); width++)
        if (names[width] && strcmp(type, names[width]) == 0)
            return (int)width;
    return 0;
}

static int component_of(gltf *reader, const sc_data *owner) {
    uint64_t component = gltf_size(reader, owner, "componentType");
    if (size_of(component) == 0)
        gltf_fail_as(reader, owner, SC_ERROR_DAMAGED, "has no \"componentType\" that glTF knows");
    return reader->is_good ? (int)component : FLOAT;
}

/* Given the run's count and component. */
static bool locate(gltf *reader, const sc_data *owner, int width, element_run *run) {
    byte_span view;
    uint64_t offset = gltf_size(reader, owner, "byteOffset"), stride;
    if (!gltf_view_bytes(reader, owner, &view, &stride))
        return false;
    size_t element = width * size_of(run->component);
    if (stride > MAX_STRIDE || (stride > 0 && stride < element))
        return gltf_fail(reader, owner, "has elements of %zu bytes, and a stride of %llu", element,
                         (unsigned long long)stride);
    run->stride = stride ? (size_t)stride : element;
    uint64_t end = offset + (run->count ? (uint64_t)(run->count - 1) * run->stride + element : 0);
    if (end > view.size)
        return gltf_fail(reader, owner, "ends at byte %llu, past the end of its view of %zu",
                         (unsigned long long)end, view.size);
    run->bytes = view.bytes + offset;
    return true;
}

static bool open_sparse(gltf *reader, const sc_data *sparse, accessor *opened) {
    const sc_data *indices = gltf_require(reader, sparse, "indices");
    const sc_data *values = gltf_require(reader, sparse, "values");
    uint64_t count = gltf_size(reader, sparse, "count");
    if (count > opened->dense.count)
        return gltf_fail(reader, sparse, "replaces more elements than there are");
    opened->sparse_indices =
        (element_run){.count = (size_t)count, .component = component_of(reader, indices)};
    opened->sparse_values =
        (element_run){.count = (size_t)count, .component = opened->dense.component};
    return locate(reader, indices, 1, &opened->sparse_indices) &&
           locate(reader, values, opened->width, &opened->sparse_values);
}

bool accessor_open(gltf *reader, const sc_data *reference, int narrowest, int widest,
                   accessor *opened) {
    const sc_data *list = reader->lists[GLTF_ACCESSORS];
    const sc_data *json = sc_data_at(list, gltf_index(reader, reference, list));
    *opened = (accessor){0};
    if (!json)
        return gltf_fail(reader, reference, "names no accessor");
    const char *type = sc_data_text(json, "type", "");
    uint64_t count = gltf_size(reader, json, "count");
    *opened =
        (accessor){json, width_of(type), sc_data_number(json, "normalized", 0) != 0,
                   .dense = {.count = (size_t)count, .component = component_of(reader, json)}};
    if (opened->width < narrowest || opened->width > widest)
        return gltf_fail(reader, reference, "names an accessor of the wrong type, \"%.20s\"", type);
    const sc_data *sparse = gltf_object(reader, json, "sparse");
    return gltf_check_limit(reader, json, count, MAX_GLTF_ELEMENTS, "elements") &&
           (!gltf_follow(reader, json, "bufferView", GLTF_VIEWS) ||
            locate(reader, json, opened->width, &opened->dense)) &&
           (!sparse || open_sparse(reader, sparse, opened)) && reader->is_good;
}

static float number_at(const uint8_t *bytes, int component, bool is_normalized) {
    uint32_t bits = 0;
    for (size_t i = 0; i < size_of(component); i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    float number;
    switch (component) {
    case INT8:
        return is_normalized ? max_float((int8_t)bits / 127.f, -1) : (int8_t)bits;
    case UINT8:
        return (float)bits / (is_normalized ? 255.f : 1);
    case INT16:
        return is_normalized ? max_float((int16_t)bits / 32767.f, -1) : (int16_t)bits;
    case UINT16:
        return (float)bits / (is_normalized ? 65535.f : 1);
    case UINT32:
        return (float)bits;
    default:
        memcpy(&number, &bits, sizeof number);
        return number;
    }
}

static void read_element(const accessor *source, const element_run *run, size_t index, float *to) {
    for (int i = 0; i < source->width; i++)
        to[i] = number_at(run->bytes + index * run->stride + i * size_of(run->component),
                          run->component, source->is_normalized);
}

static bool read_sparse(gltf *reader, const accessor *source, size_t first, size_t count,
                        float *numbers) {
    const element_run *indices = &source->sparse_indices;
    for (size_t i = 0; i < indices->count; i++) {
        float index = number_at(indices->bytes + i * indices->stride, indices->component, false);
        if (!(index >= 0 && index < (float)source->dense.count))
            return gltf_fail(reader, source->json, "has the sparse index %.0f, past its end",
                             index);
        if ((size_t)index - first < count)
            read_element(source, &source->sparse_values, i,
                         numbers + ((size_t)index - first) * source->width);
    }
    return true;
}

static bool check_finite(gltf *reader, const accessor *source, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fabsf(numbers[i]) <= MAX_GLTF_NUMBER)
            continue;
        if (!source->forgives_nan)
            return gltf_fail(reader, source->json, "holds NaN, an infinity or a huge number");
        numbers[i] = 0;
    }
    return true;
}

bool gltf_spend(gltf *reader, const sc_data *at, uint64_t numbers) {
    if (!gltf_check_limit(reader, at, reader->numbers_read + numbers, MAX_GLTF_NUMBERS,
                          "numbers in all meshes and animations"))
        return false;
    reader->numbers_read += (size_t)numbers;
    return true;
}

float *accessor_read(gltf *reader, const accessor *source, size_t first, size_t count) {
    size_t total = count * source->width;
    gltf_spend(reader, source->json, (uint64_t)total + source->sparse_indices.count);
    float *numbers = gltf_allocate(reader, total, sizeof *numbers);
    if (!numbers)
        return NULL;
    for (size_t i = 0; source->dense.bytes && i < count; i++)
        read_element(source, &source->dense, first + i, numbers + i * source->width);
    if (read_sparse(reader, source, first, count, numbers) &&
        check_finite(reader, source, numbers, total))
        return numbers;
    free(numbers);
    return NULL;
}
