/* How the owner has turned the text console. Neither of the usual ways tells a program. */
#ifndef KIF_DISPLAY_CONSOLE_ROTATION_H
#define KIF_DISPLAY_CONSOLE_ROTATION_H

/* Clockwise degrees: from rotate= in the connector's video= option, or else from fbcon. */
int kif_console_rotation(const char *connector);

#endif
