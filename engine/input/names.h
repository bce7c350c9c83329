/* The names of controls: in scripts and saved bindings, and for menus. */
#ifndef ENGINE_INPUT_NAMES_H
#define ENGINE_INPUT_NAMES_H

#include <scanout/actions.h>

enum { NO_SUCH_NAME = -1 };

/* The code that has this name among the controls of one kind that is not raw, in any case. */
int control_code_named(sc_control_kind kind, const char *name);

bool control_exists(sc_control control);

/* From and to the form "key:left_shift". */
bool control_from_text(const char *word, sc_control *control);
sc_label control_to_text(sc_control control);

/* As sc_control_label, for a US keyboard. */
sc_label control_label(sc_control control);

#endif
