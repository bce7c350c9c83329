/* Gathering a level's triangles. */
#include "engine/kit/level/level.h"

#include <stdlib.h>

#define FARTHEST_CORNER 1e15f

static void release_level(void *object) {
    sc_level *level = object;
    free(level->triangles);
    free(level->branches);
    *level = (sc_level){0};
}

static bool make_room(sc_level *level, size_t *capacity, size_t more, sc_error *error) {
    size_t needed = (size_t)level->triangle_count + more;
    if (needed > SC_MAX_LEVEL_TRIANGLES)
        return sc_fail_as(error, SC_ERROR_UNSUPPORTED,
                          "a level may have 16777216 triangles; make a simpler model for it");
    if (needed <= *capacity)
        return true;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    level_triangle *grown = reallocarray(level->triangles, *capacity, sizeof *grown);
    if (!grown)
        return sc_fail_as(error, SC_ERROR_NO_MEMORY, "there is no memory for the level");
    level->triangles = grown;
    return true;
}

static bool add_triangle(sc_level *level, level_triangle added, sc_error *error) {
    for (const sc_vec3 *at = added.corners; at < added.corners + 3; at++)
        if (!(fabsf(at->x) + fabsf(at->y) + fabsf(at->z) < FARTHEST_CORNER))
            return sc_fail_as(error, SC_ERROR_INVALID,
                              "a corner of the level's triangle %d is NaN or huge", added.number);
    level->triangles[level->triangle_count++] = added;
    return true;
}

static bool add_part(sc_engine *engine, sc_level *level, size_t *capacity,
                     const sc_level_piece *piece, level_triangle added, sc_error *error) {
    sc_mesh_data *mesh = sc_read_model_part(engine, piece->model, piece->pose, added.part, error);
    const sc_mat4 *transform = piece->transform.m[15] != 0 ? &piece->transform : NULL;
    bool is_added = mesh && make_room(level, capacity, mesh->index_count / 3, error);
    for (size_t i = 0; is_added && i < mesh->index_count; i += 3) {
        added.number = (int)(i / 3);
        for (size_t corner = 0; corner < 3; corner++)
            added.corners[corner] =
                sc_mat4_point(transform, mesh->vertices[mesh->indices[i + corner]].position);
        is_added = add_triangle(level, added, error);
    }
    free(mesh);
    return is_added;
}

static bool add_piece(sc_engine *engine, sc_level *level, size_t *capacity,
                      const sc_level_piece *piece, int index, sc_error *error) {
    if (!piece->model)
        return sc_fail_as(error, SC_ERROR_INVALID, "the level's piece %d has no model", index);
    for (int part = 0; part < piece->model->part_count; part++)
        if (!piece->model->parts[part].hidden &&
            !add_part(engine, level, capacity, piece,
                      (level_triangle){.part = part, .piece = index}, error))
            return false;
    return true;
}

static bool is_list(const void *items, int count) {
    return count == 0 || (count > 0 && items);
}

static bool fill(sc_engine *engine, sc_level *level, const sc_level_desc *desc, sc_error *error) {
    if (!desc || !is_list(desc->corners, desc->triangle_count) ||
        !is_list(desc->pieces, desc->piece_count) ||
        (!desc->model && !desc->corners && !desc->pieces))
        return sc_fail_as(error, SC_ERROR_INVALID,
                          "sc_create_level: give it a `model`, `pieces` and their `piece_count`, "
                          "or `corners` and their `triangle_count`");
    size_t capacity = 0;
    if (!make_room(level, &capacity, desc->triangle_count, error))
        return false;
    const sc_vec3 *at = desc->corners;
    for (int i = 0; i < desc->triangle_count; i++, at += 3)
        if (!add_triangle(level, (level_triangle){{at[0], at[1], at[2]}, -1, i, -1}, error))
            return false;
    if (desc->model &&
        !add_piece(engine, level, &capacity, &(sc_level_piece){.model = desc->model}, -1, error))
        return false;
    for (int i = 0; i < desc->piece_count; i++)
        if (!add_piece(engine, level, &capacity, &desc->pieces[i], i, error))
            return false;
    level->branches = calloc(2 * (size_t)level->triangle_count + 1, sizeof *level->branches);
    if (!level->branches)
        return sc_fail_as(error, SC_ERROR_NO_MEMORY, "there is no memory for the level");
    level_build_tree(level);
    return true;
}

sc_level *sc_create_level(sc_engine *engine, const sc_level_desc *desc, sc_error *error) {
    sc_level *level = sc_create_object(engine, sizeof *level, release_level, error);
    if (level && !fill(engine, level, desc, error)) {
        sc_destroy_level(level);
        return NULL;
    }
    return level;
}

void sc_destroy_level(sc_level *level) {
    sc_destroy_object(level, release_level);
}
