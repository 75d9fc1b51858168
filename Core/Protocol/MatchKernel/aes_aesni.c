// AES on one key at a time.
#include "filter.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef uint32_t vector __attribute__((vector_size(16)));

#define SCAN cerca_scan_aesni
#define TARGET __attribute__((target("aes,sse4.1")))
#define ENCRYPT_ROUND(state, key) ((vector)_mm_aesenc_si128((__m128i)(state), (__m128i)(key)))
#define ENCRYPT_LAST(state, key) ((vector)_mm_aesenclast_si128((__m128i)(state), (__m128i)(key)))
#define SHUFFLE_BYTES(value, order) ((vector)_mm_shuffle_epi8((__m128i)(value), (__m128i)(order)))
#define SHIFT_BYTES(value, count) ((vector)_mm_slli_si128((__m128i)(value), count))

TARGET INLINE uint32_t screen_group(const cerca_filter *filter, const vector identifiers[GROUP]) {
    return screen(filter, identifiers, GROUP);
}

#include "aes_direct.h"
#endif
