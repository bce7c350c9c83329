/* The event nodes that there are, whether or not this user may read them. */
#ifndef KIF_INPUT_LISTING_H
#define KIF_INPUT_LISTING_H

#include <stdint.h>

#include "kernel_if/input/input.h"

#define KIF_INPUT_FOLDER "/dev/input"
#define KIF_INPUT_ACCESS_FIX "run `sudo usermod -aG input $USER` and log in again"

enum { KIF_NODE_PATH_BYTES = 256 };

typedef struct kif_input_node {
    char path[KIF_NODE_PATH_BYTES];
    uint64_t inode; /* differs when a new device takes an old path */

    /* From kif_describe_input_node. */
    char name[KIF_INPUT_NAME_BYTES]; /* empty if nothing could be learnt */
    unsigned kinds;                  /* KIF_KEYBOARD and so on */
    bool has_keys;
    int cause; /* 0, or the errno that opening it gave */
} kif_input_node;

/* Finds the nodes, in the order of their numbers, and opens none. Returns how many; free() *nodes.
 * A folder that is missing has none. */
int kif_list_input_nodes(const char *folder, kif_input_node **nodes);

/* Asks the device, or else sysfs. */
void kif_describe_input_node(kif_input_node *node);

/* Asks only sysfs, which anyone may read, and leaves `cause` alone. */
void kif_describe_unopened_node(kif_input_node *node);

/* "keyboard", "mouse", "touch" or "gamepad", for one bit of `kinds`; NULL for any other. */
const char *kif_input_kind_name(unsigned kind);

#endif
