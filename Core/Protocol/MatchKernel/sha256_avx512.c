// SHA-256 with a key in each 32-bit lane. Sixteen at once outrun the processor's own SHA instructions.
#include "kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("avx512f"), min_vector_width(512))) void cerca_compress_avx512(lanes state[8],
                                                                                     const lanes block[16],
                                                                                     size_t count) {
    (void)count;
    lanes w[16];
    lanes a = state[0], b = state[1], c = state[2], d = state[3];
    lanes e = state[4], f = state[5], g = state[6], h = state[7];
    UNROLLED for (int round = 0; round < 64; round++) {
        if (round < 16) {
            w[round] = block[round];
        } else {
            lanes early = w[(round - 15) & 15], late = w[(round - 2) & 15];
            w[round & 15] += (ROTATE(early, 7) ^ ROTATE(early, 18) ^ early >> 3) + w[(round - 7) & 15] +
                             (ROTATE(late, 17) ^ ROTATE(late, 19) ^ late >> 10);
        }
        lanes first = h + w[round & 15] + cerca_sha256_constants[round] + (g ^ (e & (f ^ g))) +
                      (ROTATE(e, 6) ^ ROTATE(e, 11) ^ ROTATE(e, 25));
        lanes majority = (lanes)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0xE8);
        lanes second = (ROTATE(a, 2) ^ ROTATE(a, 13) ^ ROTATE(a, 22)) + majority;
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

#endif
