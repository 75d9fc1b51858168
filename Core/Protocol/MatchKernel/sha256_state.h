// Moves four keys' SHA-256 states between their lanes and the layout that the SHA instructions want.
#pragma once
#include <immintrin.h>

#include "kernel.h"

enum { WAYS = 4 };

/// Turns four words of four keys into each key's four words, or back.
INLINE void transpose(__m128i out[4], __m128i a, __m128i b, __m128i c, __m128i d) {
    __m128i low_ab = _mm_unpacklo_epi32(a, b), low_cd = _mm_unpacklo_epi32(c, d);
    __m128i high_ab = _mm_unpackhi_epi32(a, b), high_cd = _mm_unpackhi_epi32(c, d);
    out[0] = _mm_unpacklo_epi64(low_ab, low_cd);
    out[1] = _mm_unpackhi_epi64(low_ab, low_cd);
    out[2] = _mm_unpacklo_epi64(high_ab, high_cd);
    out[3] = _mm_unpackhi_epi64(high_ab, high_cd);
}

/// Four neighbouring lanes of one word.
typedef __m128i quarter __attribute__((may_alias));
#define AT(words, word) (((quarter *)&(words)[word])[group])

/// Each key's state as the words F, E, B, A and H, G, D, C.
INLINE void load_state(__m128i abef[WAYS], __m128i cdgh[WAYS], const lanes state[8], size_t group) {
    transpose(abef, AT(state, 5), AT(state, 4), AT(state, 1), AT(state, 0));
    transpose(cdgh, AT(state, 7), AT(state, 6), AT(state, 3), AT(state, 2));
}

INLINE void add_to_state(lanes state[8], size_t group, const __m128i abef[WAYS], const __m128i cdgh[WAYS]) {
    static const int order[8] = {5, 4, 1, 0, 7, 6, 3, 2};
    __m128i words[8];
    transpose(words, abef[0], abef[1], abef[2], abef[3]);
    transpose(words + 4, cdgh[0], cdgh[1], cdgh[2], cdgh[3]);
    UNROLLED for (int index = 0; index < 8; index++) {
        AT(state, order[index]) = _mm_add_epi32(AT(state, order[index]), words[index]);
    }
}
