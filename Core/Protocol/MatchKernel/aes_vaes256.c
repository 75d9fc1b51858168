// AES on two keys at a time, for processors that have VAES without AVX-512.
#include "filter.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef uint32_t vector __attribute__((vector_size(32)));

#define SCAN cerca_scan_vaes256
#define TARGET __attribute__((target("vaes,avx2,bmi2")))
#define ENCRYPT_ROUND(state, key) ((vector)_mm256_aesenc_epi128((__m256i)(state), (__m256i)(key)))
#define ENCRYPT_LAST(state, key) ((vector)_mm256_aesenclast_epi128((__m256i)(state), (__m256i)(key)))
#define SHUFFLE_BYTES(value, order) ((vector)_mm256_shuffle_epi8((__m256i)(value), (__m256i)(order)))
#define SHIFT_BYTES(value, count) ((vector)_mm256_bslli_epi128((__m256i)(value), count))

TARGET INLINE uint32_t screen_group(const cerca_filter *filter, const vector identifiers[GROUP]) {
    return screen(filter, identifiers, 2 * GROUP);
}

#include "aes_scan.h"
#endif
