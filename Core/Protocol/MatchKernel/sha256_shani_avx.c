// SHA-256 on four keys at once, with the SHA instructions for the rounds alone. Those for the message schedule are
// slow on Intel processors, so it is worked out with a key in each lane, on the units that the rounds leave idle.
#include "kernel.h"

#ifdef __x86_64__
#include "sha256_state.h"

// Registers stay at 128 bits: the SHA instructions have no AVX form, and stall while wider ones are in use.
#define TARGET __attribute__((target("sha,avx2")))

typedef uint32_t vector __attribute__((vector_size(4 * WAYS)));

/// Works out the word of the schedule that follows these sixteen.
TARGET INLINE void extend(vector w[17]) {
    vector early = w[1], late = w[14];
    w[16] = w[0] + (ROTATE(early, 7) ^ ROTATE(early, 18) ^ early >> 3) + w[9] +
            (ROTATE(late, 17) ^ ROTATE(late, 19) ^ late >> 10);
}

/// The new A, B, E and F replace `older`, and `newer` becomes C, D, G and H.
TARGET INLINE void two_rounds(__m128i older[WAYS], const __m128i newer[WAYS], const vector w[64], int round) {
    __m128i first = (__m128i)(w[round] + cerca_sha256_constants[round]);
    __m128i second = (__m128i)(w[round + 1] + cerca_sha256_constants[round + 1]);
    __m128i low = _mm_unpacklo_epi32(first, second), high = _mm_unpackhi_epi32(first, second);
    const __m128i inputs[WAYS] = {low, _mm_shuffle_epi32(low, 0x0E), high, _mm_shuffle_epi32(high, 0x0E)};
    UNROLLED for (int way = 0; way < WAYS; way++) {
        older[way] = _mm_sha256rnds2_epu32(older[way], newer[way], inputs[way]);
    }
}

TARGET void cerca_compress_shani_avx(lanes state[8], const lanes block[16], size_t count) {
    for (size_t group = 0; group * WAYS < count; group++) {
        __m128i abef[WAYS], cdgh[WAYS];
        load_state(abef, cdgh, state, group);
        vector w[64];
        UNROLLED for (int word = 0; word < 16; word++) w[word] = (vector)AT(block, word);
        // Three new words to every four rounds spreads the work evenly, and has the last word ready just in time.
#pragma clang loop unroll(disable)
        for (int row = 0; row < 16; row++) {
            extend(&w[3 * row]);
            extend(&w[3 * row + 1]);
            two_rounds(cdgh, abef, w, 4 * row);
            extend(&w[3 * row + 2]);
            two_rounds(abef, cdgh, w, 4 * row + 2);
        }
        add_to_state(state, group, abef, cdgh);
    }
}

#endif
