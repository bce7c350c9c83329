#include "engine/match/net/token.h"

#include <string.h>

#include "engine/base/util.h"

/* A token is a tag that stands for the nonce, under a signature of that tag and the address. */
enum { TAG_BITS = 16, TAG_MASK = (1 << TAG_BITS) - 1 };

static uint64_t rotate(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static void stir(uint64_t state[4], int rounds) {
    while (rounds-- > 0) {
        state[0] += state[1];
        state[2] += state[3];
        state[1] = rotate(state[1], 13) ^ state[0];
        state[3] = rotate(state[3], 16) ^ state[2];
        state[0] = rotate(state[0], 32) + state[3];
        state[2] += state[1];
        state[1] = rotate(state[1], 17) ^ state[2];
        state[3] = rotate(state[3], 21) ^ state[0];
        state[2] = rotate(state[2], 32);
    }
}

uint64_t token_sign(const token_key *key, const uint64_t *words, size_t count) {
    uint64_t state[4] = {key->words[0] ^ 0x736f6d6570736575, key->words[1] ^ 0x646f72616e646f6d,
                         key->words[0] ^ 0x6c7967656e657261, key->words[1] ^ 0x7465646279746573};
    for (size_t i = 0; i <= count; i++) {
        uint64_t word = i < count ? words[i] : (uint64_t)(count * sizeof *words) << 56;
        state[3] ^= word;
        stir(state, 2);
        state[0] ^= word;
    }
    state[2] ^= 0xff;
    stir(state, 4);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

static uint64_t signed_tag(const token_key *key, const kif_address *address, uint64_t tag) {
    bool is_v4 = address->any.sa_family == AF_INET;
    uint64_t words[] = {0, 0, is_v4 ? address->v4.sin_port : address->v6.sin6_port, tag};
    if (is_v4)
        words[0] = address->v4.sin_addr.s_addr;
    else
        memcpy(words, &address->v6.sin6_addr, sizeof address->v6.sin6_addr);
    words[2] |= (uint64_t)address->any.sa_family << 16;
    return token_sign(key, words, COUNT_OF(words)) << TAG_BITS | tag;
}

uint64_t token_for(const token_key *key, const kif_address *address, uint64_t nonce) {
    return signed_tag(key, address, token_sign(key, &nonce, 1) % TAG_MASK + 1); /* never 0 */
}

bool token_is_for(const token_key *key, const kif_address *address, uint64_t token) {
    return token == signed_tag(key, address, token & TAG_MASK);
}
