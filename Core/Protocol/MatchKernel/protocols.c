// The key schedules of both protocols, in terms of a path's two functions.
#include "kernel.h"

/// A SHA-256 state or digest in every lane, as big-endian words.
typedef struct {
    lanes words[8];
} digest;

typedef struct {
    digest inner, outer;
} hmac_key;

static void start_hash(digest *state) {
    static const uint32_t initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    for (int word = 0; word < 8; word++) state->words[word] = (lanes){0} + initial[word];
}

/// Hashes the last `length` bytes of a message, at most 32, after `earlier` bytes. The rest of its last word is zero.
INLINE void finish_hash(compress_function *compress, digest *state, const lanes *message, uint32_t length,
                        uint32_t earlier, size_t count) {
    lanes block[16];
    UNROLLED for (uint32_t word = 0; word < 16; word++) block[word] = 4 * word < length ? message[word] : (lanes){0};
    block[length / 4] |= 0x80000000u >> 8 * (length % 4);
    block[15] += 8 * (earlier + length);
    compress(state->words, block, count);
}

static void absorb_pad(compress_function *compress, digest *state, const digest *key, uint32_t pad, size_t count) {
    lanes block[16];
    UNROLLED for (int word = 0; word < 16; word++) block[word] = (word < 8 ? key->words[word] : (lanes){0}) ^ pad;
    start_hash(state);
    compress(state->words, block, count);
}

static void prepare_hmac(compress_function *compress, hmac_key *prepared, const digest *key, size_t count) {
    absorb_pad(compress, &prepared->inner, key, 0x36363636, count);
    absorb_pad(compress, &prepared->outer, key, 0x5c5c5c5c, count);
}

/// Uses up the key, and leaves the result in its `outer`.
INLINE void finish_hmac(compress_function *compress, hmac_key *key, const lanes *message, uint32_t length,
                        size_t count) {
    finish_hash(compress, &key->inner, message, length, 64, count);
    finish_hash(compress, &key->outer, key->inner.words, 32, 64, count);
}

static void load_lane(lanes *words, size_t lane, const void *bytes, int word_count) {
    for (int word = 0; word < word_count; word++) {
        uint32_t value;
        memcpy(&value, (const uint8_t *)bytes + 4 * word, 4);
        WORD(words, word, lane) = __builtin_bswap32(value);
    }
}

static void store_lane(void *bytes, const lanes *words, size_t lane, int word_count) {
    for (int word = 0; word < word_count; word++) {
        uint32_t value = __builtin_bswap32(WORD(words, word, lane));
        memcpy((uint8_t *)bytes + 4 * word, &value, 4);
    }
}

/// The same text in every lane.
static void spread(lanes words[4], const char text[16]) {
    for (size_t lane = 0; lane < BATCH; lane++) load_lane(words, lane, text, 4);
}

static size_t batch_size(size_t left) { return left < BATCH ? left : BATCH; }

static size_t list_hits(size_t *hits, size_t found, uint32_t mask, size_t first) {
    for (; mask; mask &= mask - 1) hits[found++] = first + (size_t)__builtin_ctz(mask);
    return found;
}

size_t cerca_gaen_scan(cerca_path path, const cerca_filter *filter, const cerca_gaen_key *keys, size_t count,
                       size_t *hits) {
    path_functions run = cerca_functions_for(path);
    // HKDF's salt is all zeros, so two of its eight compressions are the same for every key.
    hmac_key salt;
    prepare_hmac(run.compress, &salt, &(digest){0}, batch_size(count));
    lanes label[4];
    spread(label, (char[16]){"EN-RPIK\1"});

    void *cipher = NULL;
    size_t found = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        aes_batch batch = {.step = 1, .count = batch_size(count - first)};
        lanes secret[4] = {0};
        for (size_t lane = 0; lane < batch.count; lane++) {
            const cerca_gaen_key *key = &keys[first + lane];
            load_lane(secret, lane, key, 4);
            memcpy(batch.first_block[lane], "EN-RPI", 6);
            batch.first_block[lane][3] = key->start;
            batch.block_count[lane] = key->period < MOST_BLOCKS ? key->period : MOST_BLOCKS;
        }
        hmac_key extract = salt, expand;
        finish_hmac(run.compress, &extract, secret, 16, batch.count);
        prepare_hmac(run.compress, &expand, &extract.outer, batch.count);
        finish_hmac(run.compress, &expand, label, 8, batch.count);
        for (size_t lane = 0; lane < batch.count; lane++) store_lane(batch.keys[0][lane], expand.outer.words, lane, 4);
        found = list_hits(hits, found, run.scan(&batch, filter, &cipher), first);
    }
    cerca_release_cipher(cipher);
    return found;
}

size_t cerca_dp3t_scan(cerca_path path, const cerca_filter *filter, const uint8_t *keys, size_t count, size_t *hits) {
    path_functions run = cerca_functions_for(path);
    lanes label[4];
    spread(label, (char[16]){"broadcast key"});

    void *cipher = NULL;
    size_t found = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        // The counter is big-endian and stays below 256, so only the block's last byte changes.
        aes_batch batch = {.step = 1 << 24, .is_aes256 = true, .count = batch_size(count - first)};
        digest secret = {0};
        for (size_t lane = 0; lane < batch.count; lane++) load_lane(secret.words, lane, keys + 32 * (first + lane), 8);
        hmac_key stream;
        prepare_hmac(run.compress, &stream, &secret, batch.count);
        finish_hmac(run.compress, &stream, label, 13, batch.count);
        for (size_t lane = 0; lane < batch.count; lane++) {
            store_lane(batch.keys[0][lane], stream.outer.words, lane, 4);
            store_lane(batch.keys[1][lane], stream.outer.words + 4, lane, 4);
            batch.block_count[lane] = 96;
        }
        found = list_hits(hits, found, run.scan(&batch, filter, &cipher), first);
    }
    cerca_release_cipher(cipher);
    return found;
}

void cerca_dp3t_advance(cerca_path path, uint8_t *keys, size_t count) {
    path_functions run = cerca_functions_for(path);
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = batch_size(count - first);
        digest secret = {0}, next;
        for (size_t lane = 0; lane < size; lane++) load_lane(secret.words, lane, keys + 32 * (first + lane), 8);
        start_hash(&next);
        finish_hash(run.compress, &next, secret.words, 32, 0, size);
        for (size_t lane = 0; lane < size; lane++) store_lane(keys + 32 * (first + lane), next.words, lane, 8);
    }
}
