// The `encrypt_and_screen` of aes_scan.h that screens each group as soon as it is encrypted.
//
// The including file also defines `screen_group`, which does for GROUP registers what `screen` does.
#pragma once
#include "aes_scan.h"

TARGET INLINE uint32_t encrypt_and_screen(vector block, vector step, uint32_t count, const vector round_keys[15],
                                          const int rounds, const cerca_filter *filter, vector *identifiers,
                                          uint32_t *suspects) {
    uint32_t groups_with_suspects = 0;
    for (uint32_t group = 0; group * GROUP < count; group++) {
        vector state[GROUP];
        UNROLLED for (int index = 0; index < GROUP; index++) {
            state[index] = block ^ round_keys[0];
            block += step;
        }
        // Only AVX-512 has registers for every round key. Without them, a full unrolling makes the compiler finish one
        // block before it starts the next.
#pragma clang loop unroll_count(KEYS == 4 ? 16 : 3)
        for (int round = 1; round < rounds; round++) {
            UNROLLED for (int index = 0; index < GROUP; index++) {
                state[index] = ENCRYPT_ROUND(state[index], round_keys[round]);
            }
        }
        vector *output = &identifiers[group * GROUP];
        UNROLLED for (int index = 0; index < GROUP; index++) {
            output[index] = ENCRYPT_LAST(state[index], round_keys[rounds]);
        }
        suspects[group] = screen_group(filter, output);
        groups_with_suspects |= (uint32_t)(suspects[group] != 0) << group;
    }
    return groups_with_suspects;
}
