// SHA-256 with the SHA instructions, on four keys at once so that their latencies overlap.
#include "kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("sha,sse4.1")))

enum { WAYS = 4 };

/// Turns four words of four keys into each key's four words, or back.
TARGET INLINE void transpose(__m128i out[4], __m128i a, __m128i b, __m128i c, __m128i d) {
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

TARGET void cerca_compress_shani(lanes state[8], const lanes block[16], size_t count) {
    for (size_t group = 0; group * WAYS < count; group++) {
        // The instructions want the state as the words F, E, B, A and H, G, D, C.
        __m128i abef[WAYS], cdgh[WAYS], w[4][WAYS];
        transpose(abef, AT(state, 5), AT(state, 4), AT(state, 1), AT(state, 0));
        transpose(cdgh, AT(state, 7), AT(state, 6), AT(state, 3), AT(state, 2));
        UNROLLED for (int row = 0; row < 4; row++) {
            const lanes *words = block + 4 * row;
            transpose(w[row], AT(words, 0), AT(words, 1), AT(words, 2), AT(words, 3));
        }
        UNROLLED for (int row = 0; row < 16; row++) {
            __m128i constants = _mm_loadu_si128((const __m128i *)&cerca_sha256_constants[4 * row]);
            UNROLLED for (int way = 0; way < WAYS; way++) {
                if (row >= 4) {
                    __m128i last = w[(row + 3) & 3][way];
                    __m128i partial = _mm_sha256msg1_epu32(w[row & 3][way], w[(row + 1) & 3][way]);
                    partial = _mm_add_epi32(partial, _mm_alignr_epi8(last, w[(row + 2) & 3][way], 4));
                    w[row & 3][way] = _mm_sha256msg2_epu32(partial, last);
                }
                __m128i input = _mm_add_epi32(w[row & 3][way], constants);
                cdgh[way] = _mm_sha256rnds2_epu32(cdgh[way], abef[way], input);
                abef[way] = _mm_sha256rnds2_epu32(abef[way], cdgh[way], _mm_shuffle_epi32(input, 0x0E));
            }
        }
        static const int order[8] = {5, 4, 1, 0, 7, 6, 3, 2};
        __m128i words[8];
        transpose(words, abef[0], abef[1], abef[2], abef[3]);
        transpose(words + 4, cdgh[0], cdgh[1], cdgh[2], cdgh[3]);
        UNROLLED for (int index = 0; index < 8; index++) {
            AT(state, order[index]) = _mm_add_epi32(AT(state, order[index]), words[index]);
        }
    }
}

#endif
