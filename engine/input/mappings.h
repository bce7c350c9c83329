/* Gamepad mappings, read from SDL's gamecontrollerdb.txt format. */
#ifndef ENGINE_INPUT_MAPPINGS_H
#define ENGINE_INPUT_MAPPINGS_H

#include "engine/base/lines.h"
#include "kernel_if/input/pad_mapping.h"

enum { MAX_MAPPING_FILE_BYTES = 8 << 20 };

typedef struct mapping_row {
    kif_pad_model model; /* a checksum of 0 suits any name */
    bool is_default;     /* it is for every pad that has no row */
    bool is_users;       /* and so wins over the game's */
    kif_pad_mapping mapping;
} mapping_row;

/* A zeroed table is empty. */
typedef struct mapping_table {
    mapping_row *rows;
    size_t count, capacity;
} mapping_table;

/* Adds the rows that are for Linux, and logs the bad ones. Fails only if memory is short. */
bool mappings_read(mapping_table *table, line_reader *reader, bool is_users, const kif_log *log,
                   sc_error *error);
bool mappings_read_file(mapping_table *table, const char *path, bool is_users, const kif_log *log,
                        sc_error *error);
bool mappings_read_memory(mapping_table *table, const char *name, const void *bytes, size_t size,
                          bool is_users, const kif_log *log, sc_error *error);

/* Reads SDL_GAMECONTROLLERCONFIG_FILE, `path` unless it is NULL, and SDL_GAMECONTROLLERCONFIG. */
bool mappings_read_users(mapping_table *table, const char *path, const kif_log *log,
                         sc_error *error);

bool mappings_append(mapping_table *table, const mapping_table *more);
const kif_pad_mapping *mappings_find(const mapping_table *table, const kif_pad_model *model);
void mappings_free(mapping_table *table);

#endif
