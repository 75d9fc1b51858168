// SHA-256 with the SHA instructions, on four keys at once so that their latencies overlap.
#include "kernel.h"

#ifdef __x86_64__
#include "sha256_state.h"

#define TARGET __attribute__((target("sha,sse4.1")))

TARGET void cerca_compress_shani(lanes state[8], const lanes block[16], size_t count) {
    for (size_t group = 0; group * WAYS < count; group++) {
        __m128i abef[WAYS], cdgh[WAYS], w[4][WAYS];
        load_state(abef, cdgh, state, group);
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
        add_to_state(state, group, abef, cdgh);
    }
}

#endif
