/* Comparing state hashes. Either side may reach a tick first, so both sides' are kept a while. */
#include <inttypes.h>

#include "engine/match/net/link.h"

/* Rounding up gives a match's last tick a slot of its own. */
static size_t slot_of(match_checkpoint checkpoint) {
    return ((uint64_t)checkpoint.tick + MATCH_CHECKPOINT_INTERVAL - 1) / MATCH_CHECKPOINT_INTERVAL %
           NET_KEPT_CHECKPOINTS;
}

static void compare(net_peer *peer, int other, size_t slot, int64_t now) {
    match_checkpoint own = peer->checkpoints[slot], theirs = peer->links[other].checkpoints[slot];
    if (own.tick != 0 && own.tick == theirs.tick && own.hash != theirs.hash)
        desync_declare(peer, own, now);
}

void desync_declare(net_peer *peer, match_checkpoint where, int64_t now) {
    if (peer->desynced)
        return;
    peer->desynced = true;
    peer->latest_checkpoint = where; /* LEAVE takes it to the others */
    sc_error why;
    sc_fail(&why,
            "out of sync: the players' games differ by tick %" PRIu32 "; check that all run "
            "the same release, and if they do, report it with each one's recording",
            where.tick);
    net_fail(peer, now, &why);
}

void desync_note_remote(net_peer *peer, int other, match_checkpoint theirs, int64_t now) {
    peer->links[other].checkpoints[slot_of(theirs)] = theirs;
    compare(peer, other, slot_of(theirs), now);
}

void net_compare_checkpoint(net_peer *peer, match_checkpoint own, int64_t now) {
    if (peer->desynced)
        return;
    peer->checkpoints[slot_of(own)] = peer->latest_checkpoint = own;
    for (int other = 0; other < SC_MAX_MATCH_PLAYERS; other++)
        compare(peer, other, slot_of(own), now);
}

/* The host waits for each joiner's last state. A joiner waits for the host's goodbye, which carries
 * the verdict on all of them. */
static bool awaits_verdict(const net_peer *peer) {
    match_checkpoint last = peer->latest_checkpoint;
    if (peer->leaving || (peer->has_own_limit && last.tick == peer->config.terms.tick_limit))
        return false;
    for (const net_link *link = peer->links; link < peer->links + SC_MAX_MATCH_PLAYERS; link++)
        if (link_is_open(link) &&
            (!peer->config.is_host || link->checkpoints[slot_of(last)].tick < last.tick))
            return true;
    return false;
}

bool net_conclude(net_peer *peer, int64_t now) {
    if (!peer->has_finished) {
        peer->has_finished = true;
        peer->finished_since = now;
        exchange_spread(peer, peer->player, now);
    }
    if (awaits_verdict(peer) && now < peer->finished_since + peer->config.timeout)
        return false;
    net_leave(peer, now);
    return true;
}
