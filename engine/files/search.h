/* The one way to find a file that a game names. One thread adds embedded files; any may open. */
#ifndef ENGINE_FILES_SEARCH_H
#define ENGINE_FILES_SEARCH_H

#include <limits.h>

#include "engine/files/embedded.h"

enum { MAX_ASSET_BYTES = 512 << 20, MAX_SEARCH_FOLDERS = 16 };

/* Zero has no folders and no embedded files. */
typedef struct asset_search {
    char *folders[MAX_SEARCH_FOLDERS];
    int folder_count;
    embedded_files embedded;
} asset_search;

typedef enum file_origin { FILE_ON_DISK, FILE_EMBEDDED, FILE_BORROWED } file_origin;

typedef struct asset_file {
    char *name; /* on disk: its path */
    const uint8_t *bytes;
    size_t size;
    file_origin origin;
    void *owned; /* the bytes, if they are to be freed */
} asset_file;

typedef enum open_result { OPEN_DONE, OPEN_MISSING, OPEN_FAILED } open_result;

/* The game's folder among the user's XDG data or configuration. False if there is no home. */
bool search_user_folder(const char *game, bool is_config, char folder[PATH_MAX]);

/* Looks in the program's, the game's and the working folder. `data_dir` may be NULL. */
asset_search *search_create(const char *game, const char *data_dir, sc_error *error);
bool search_embed(asset_search *search, const char *name, const void *bytes, size_t size,
                  sc_error *error);
void search_destroy(asset_search *search);

/* Opens what a game names. */
bool search_open(const asset_search *search, const char *name, asset_file *file, sc_error *error);

/* Opens what another file names, perhaps as it was on another machine. Only OPEN_FAILED sets the
 * error. */
open_result search_open_beside(const asset_search *search, const asset_file *parent,
                               const char *reference, asset_file *file, sc_error *error);

/* The same, but it reads nothing, and gives a name for search_open that the caller must free. */
char *search_name_beside(const asset_search *search, const char *name, const char *reference,
                         sc_error *error);

bool asset_file_read(asset_file *file, const char *path, sc_error *error);
bool asset_file_borrow(asset_file *file, const char *name, const void *bytes, size_t size,
                       sc_error *error);
/* Makes the bytes the file's own, with a zero after them. */
bool asset_file_own(asset_file *file, sc_error *error);
void asset_file_close(asset_file *file);

#endif
