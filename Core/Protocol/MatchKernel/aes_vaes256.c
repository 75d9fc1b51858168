// AES on two keys at a time, for processors that have VAES without AVX-512.
#include "filter.h"

#ifdef __x86_64__
#include "filter_avx2.h"

typedef uint32_t vector __attribute__((vector_size(32)));

#define SCAN cerca_scan_vaes256
#define TARGET __attribute__((target("vaes,avx2,bmi2")))
#define ENCRYPT_ROUND(state, key) ((vector)_mm256_aesenc_epi128((__m256i)(state), (__m256i)(key)))
#define ENCRYPT_LAST(state, key) ((vector)_mm256_aesenclast_epi128((__m256i)(state), (__m256i)(key)))
#define SHUFFLE_BYTES(value, order) ((vector)_mm256_shuffle_epi8((__m256i)(value), (__m256i)(order)))
#define SHIFT_BYTES(value, count) ((vector)_mm256_bslli_epi128((__m256i)(value), count))

#include "aes_scan.h"

TARGET INLINE void encrypt_round(vector state[GROUP], vector round_key) {
    UNROLLED for (int index = 0; index < GROUP; index++) state[index] = ENCRYPT_ROUND(state[index], round_key);
}

/// Encrypts a group. Meanwhile it fetches the filter's words for the `earlier` group, if there is one: a register's
/// worth each round, so that the cache misses pass while the AES units are busy.
TARGET INLINE void encrypt_and_fetch(vector output[GROUP], vector *block, vector step, const vector round_keys[15],
                                     const int rounds, const cerca_filter *filter, const vector *earlier,
                                     uint32_t *words) {
    vector state[GROUP];
    UNROLLED for (int index = 0; index < GROUP; index++) {
        state[index] = *block ^ round_keys[0];
        *block += step;
    }
    // A full unrolling makes the compiler finish one block before it starts the next.
#pragma clang loop unroll_count(4)
    for (int index = 0; index < GROUP; index++) {
        encrypt_round(state, round_keys[1 + index]);
        if (earlier) fetch_two(filter, &earlier[index], &words[KEYS * index]);
    }
#pragma clang loop unroll(disable)
    for (int round = 1 + GROUP; round < rounds; round++) encrypt_round(state, round_keys[round]);
    UNROLLED for (int index = 0; index < GROUP; index++) output[index] = ENCRYPT_LAST(state[index], round_keys[rounds]);
}

/// Each turn encrypts one group, fetches for the one before and screens the one before that, so that no step waits.
TARGET INLINE uint32_t encrypt_and_screen(vector block, vector step, uint32_t count, const vector round_keys[15],
                                          const int rounds, const cerca_filter *filter, vector *identifiers,
                                          uint32_t *suspects) {
    // A copy stays in registers, where the original would be read again after every store.
    const cerca_filter copy = *filter;
    const size_t groups = (count + GROUP - 1) / GROUP;
    if (groups == 0) return 0;
    uint32_t words[MOST_BLOCKS / GROUP][GROUP * KEYS], groups_with_suspects = 0;
    encrypt_and_fetch(identifiers, &block, step, round_keys, rounds, &copy, NULL, NULL);
    for (size_t turn = 1; turn < groups + 2; turn++) {
        if (turn < groups) {
            vector *output = &identifiers[turn * GROUP];
            encrypt_and_fetch(output, &block, step, round_keys, rounds, &copy, output - GROUP, words[turn - 1]);
        } else if (turn == groups) {
            UNROLLED for (int index = 0; index < GROUP; index++) {
                fetch_two(&copy, &identifiers[(turn - 1) * GROUP + index], &words[turn - 1][KEYS * index]);
            }
        }
        if (turn >= 2) {
            size_t group = turn - 2;
            const vector *ready = &identifiers[group * GROUP];
            suspects[group] = screen_eight(ready, words[group]) | screen_eight(ready + 4, words[group] + 8) << 8;
            groups_with_suspects |= (uint32_t)(suspects[group] != 0) << group;
        }
    }
    return groups_with_suspects;
}

#endif
