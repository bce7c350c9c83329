/* What settings.c needs of the store beyond its public calls. */
#ifndef ENGINE_STORE_STORE_H
#define ENGINE_STORE_STORE_H

#include <scanout/store.h>

/* As sc_load_stored, but a file that `read` refuses stays in place, since it is to be mended. A
 * copy is kept aside if there is room, and `*is_kept` says so. */
sc_store_status store_load_to_mend(sc_engine *engine, const sc_store_desc *file,
                                   sc_store_reader *read, void *user, bool *is_kept,
                                   sc_error *error);

/* As sc_load_stored, for contents that the game does not get to see. */
sc_store_status store_peek(const sc_engine *engine, const sc_store_desc *file,
                           sc_store_reader *read, void *user, sc_error *error);

/* Judges what a look at the file has `found`, and passes on the `problem` that came with it. */
bool store_may_save(const sc_engine *engine, sc_store_status found, const sc_error *problem,
                    sc_error *error);

#endif
