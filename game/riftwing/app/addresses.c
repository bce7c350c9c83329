/* The engine judges an address; this only fills in what a player may leave out. */
#include "addresses.h"

#include <stdio.h>
#include <string.h>

network_address address_with_port(const char *typed) {
    enum { LONGEST = ADDRESS_BYTES - sizeof "[]:" DEFAULT_PORT };
    const char *colon = strrchr(typed, ':'), *before = "", *after = "";
    size_t length = strlen(typed);
    if (length == 0) {
        after = DEFAULT_PORT;
    } else if (colon && colon != strchr(typed, ':') && typed[0] != '[') {
        before = "[";
        after = "]:" DEFAULT_PORT;
    } else if (typed[length - 1] == ']' || (!colon && strspn(typed, "0123456789") < length)) {
        after = ":" DEFAULT_PORT;
    }
    network_address whole = {""};
    snprintf(whole.text, sizeof whole.text, "%s%.*s%s", before, (int)LONGEST, typed, after);
    return whole;
}

void address_remember(network_address recent[RECENT_HOSTS], network_address used) {
    int last = 0;
    while (last < RECENT_HOSTS - 1 && strcmp(recent[last].text, used.text) != 0)
        last++;
    memmove(recent + 1, recent, (size_t)last * sizeof *recent);
    recent[0] = used;
}
