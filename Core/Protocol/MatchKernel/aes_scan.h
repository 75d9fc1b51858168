// The AES stage for any register width, with a different key in each 128 bits. That way key expansion is shared out
// too, and keys need not start together.
//
// The including file defines SCAN, the function's name; TARGET; `vector`, a register of 32-bit words; ENCRYPT_ROUND,
// ENCRYPT_LAST, SHUFFLE_BYTES and SHIFT_BYTES, which act on each 128 bits; and `encrypt_and_screen`, declared below.
#pragma once

enum { KEYS = sizeof(vector) / 16 };

/// Encrypts `count` registers of blocks, rounded up to whole groups, and notes in each group's `suspects` a bit for
/// each identifier that may be in the filter. Returns a bit for each group that has any.
/// Suspects are only noted. A branch on them would throw away the next group's work each time it mispredicts.
TARGET INLINE uint32_t encrypt_and_screen(vector block, vector step, uint32_t count, const vector round_keys[15],
                                          const int rounds, const cerca_filter *filter, vector *identifiers,
                                          uint32_t *suspects);

TARGET INLINE vector load(const void *source) {
    vector value;
    memcpy(&value, source, sizeof value);
    return value;
}

/// One step of key expansion. With the same word in all four columns, the last round is just the S-box and an XOR.
TARGET INLINE vector expand(vector older, vector newer, uint32_t byte_order, uint32_t round_constant) {
    vector mixed = ENCRYPT_LAST(SHUFFLE_BYTES(newer, (vector){0} + byte_order), (vector){0} + round_constant);
    older ^= SHIFT_BYTES(older, 4);
    return older ^ SHIFT_BYTES(older, 8) ^ mixed;
}

TARGET INLINE void expand_keys(vector round_keys[15], const aes_batch *batch, size_t first, const int rounds) {
    static const uint8_t round_constants[10] = {1, 2, 4, 8, 16, 32, 64, 128, 27, 54};
    const uint32_t rotated = 0x0C0F0E0D, straight = 0x0F0E0D0C;
    const int halves = rounds == 14 ? 2 : 1;
    for (int half = 0; half < halves; half++) round_keys[half] = load(batch->keys[half][first]);
    for (int round = halves; round <= rounds; round++) {
        bool starts_key = round % halves == 0;
        round_keys[round] = expand(round_keys[round - halves], round_keys[round - 1], starts_key ? rotated : straight,
                                   starts_key ? round_constants[round / halves - 1] : 0);
    }
}

TARGET INLINE uint32_t scan_register(const aes_batch *batch, size_t first, const vector round_keys[15],
                                     const cerca_filter *filter, const int rounds) {
    uint32_t longest = 0;
    vector step = {0};
    UNROLLED for (int key = 0; key < KEYS; key++) {
        if (batch->block_count[first + key] > longest) longest = batch->block_count[first + key];
        step[4 * key + 3] = batch->step;
    }

    vector identifiers[MOST_BLOCKS];
    uint32_t suspects[MOST_BLOCKS / GROUP];
    uint32_t groups_with_suspects = encrypt_and_screen(load(batch->first_block[first]), step, longest, round_keys,
                                                       rounds, filter, identifiers, suspects);

    uint32_t hits = 0;
    for (; groups_with_suspects; groups_with_suspects &= groups_with_suspects - 1) {
        uint32_t group = (uint32_t)__builtin_ctz(groups_with_suspects);
        for (uint32_t rest = suspects[group]; rest; rest &= rest - 1) {
            uint32_t place = group * GROUP * KEYS + (uint32_t)__builtin_ctz(rest);
            size_t lane = first + place % KEYS;
            if (place / KEYS >= batch->block_count[lane]) continue;
            uint64_t prefix = prefix_of((const uint8_t *)identifiers + 16 * place);
            if (cerca_filter_contains(filter, prefix)) hits |= 1u << lane;
        }
    }
    return hits;
}

TARGET INLINE uint32_t scan_rounds(const aes_batch *batch, const cerca_filter *filter, const int rounds) {
    // Each expansion is one long chain of dependent steps; done back to back, they overlap.
    vector round_keys[BATCH / KEYS][15];
    for (size_t first = 0; first < batch->count; first += KEYS) {
        expand_keys(round_keys[first / KEYS], batch, first, rounds);
    }
    uint32_t hits = 0;
    for (size_t first = 0; first < batch->count; first += KEYS) {
        hits |= scan_register(batch, first, round_keys[first / KEYS], filter, rounds);
    }
    return hits;
}

TARGET uint32_t SCAN(const aes_batch *batch, const cerca_filter *filter, void **cipher) {
    (void)cipher;
    return batch->is_aes256 ? scan_rounds(batch, filter, 14) : scan_rounds(batch, filter, 10);
}
