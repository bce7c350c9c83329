/* A host's tokens are computed, not stored, so no number of callers can crowd one out. */
#ifndef ENGINE_MATCH_NET_TOKEN_H
#define ENGINE_MATCH_NET_TOKEN_H

#include "kernel_if/net/udp.h"

typedef struct token_key {
    uint64_t words[2];
} token_key;

/* Nobody can guess it without the key. A new nonce from one address gives, nearly always, another.
 */
uint64_t token_for(const token_key *key, const kif_address *address, uint64_t nonce);
bool token_is_for(const token_key *key, const kif_address *address, uint64_t token);

/* SipHash-2-4 of whole little-endian words. */
uint64_t token_sign(const token_key *key, const uint64_t *words, size_t count);

#endif
