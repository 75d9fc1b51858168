// What the protocols ask of a path: SHA-256 and AES, each on a batch of keys side by side.
#pragma once
#include <string.h>

#include "match_kernel.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The matching kernel needs a little-endian processor."
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")
#define ROTATE(x, bits) ((x) >> (bits) | (x) << (32 - (bits)))

enum {
    /// How many keys go through a path together.
    BATCH = 16,
    /// How many registers go through the AES rounds together, to hide the latency of each.
    GROUP = 8,
    MOST_BLOCKS = 144,
};

/// The same 32-bit word of every key in a batch.
typedef uint32_t lanes __attribute__((vector_size(4 * BATCH), aligned(4 * BATCH)));

/// One key's word. Subscripting the vector itself would rewrite all of it.
#define WORD(words, word, lane) (((uint32_t *)&(words)[word])[lane])

/// Runs the SHA-256 compression function in the first `count` lanes. The others may be left with anything.
typedef void compress_function(lanes state[8], const lanes block[16], size_t count);

/// Both protocols encrypt a run of blocks that differ only in a counter in their last word.
typedef struct {
    /// The first and, for AES-256, the second half of each key.
    _Alignas(64) uint32_t keys[2][BATCH][4];
    uint32_t first_block[BATCH][4];
    /// At most MOST_BLOCKS, and 0 in lanes beyond `count`.
    uint32_t block_count[BATCH];
    /// What is added to a block's last word, read as little-endian, to get the next block.
    uint32_t step;
    bool is_aes256;
    size_t count;
} aes_batch;

/// Returns a bit for each key that encrypts one of its blocks to an identifier in the filter.
/// `cipher` starts as null; a path may keep an OpenSSL context there for `cerca_release_cipher` to free.
typedef uint32_t scan_function(const aes_batch *batch, const cerca_filter *filter, void **cipher);

typedef struct {
    compress_function *compress;
    scan_function *scan;
} path_functions;

path_functions cerca_functions_for(cerca_path path);
void cerca_release_cipher(void *cipher);

compress_function cerca_compress_avx512, cerca_compress_shani_avx, cerca_compress_shani, cerca_compress_openssl;
scan_function cerca_scan_vaes512, cerca_scan_vaes256, cerca_scan_aesni, cerca_scan_openssl;

extern const uint32_t cerca_sha256_constants[64];
