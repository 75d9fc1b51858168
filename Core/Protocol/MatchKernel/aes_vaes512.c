// AES on four keys at a time, with a gather that screens sixteen identifiers at once.
#include "filter.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef uint32_t vector __attribute__((vector_size(64)));

#define SCAN cerca_scan_vaes512
#define TARGET __attribute__((target("vaes,avx512f,avx512bw,bmi2")))
#define ENCRYPT_ROUND(state, key) ((vector)_mm512_aesenc_epi128((__m512i)(state), (__m512i)(key)))
#define ENCRYPT_LAST(state, key) ((vector)_mm512_aesenclast_epi128((__m512i)(state), (__m512i)(key)))
#define SHUFFLE_BYTES(value, order) ((vector)_mm512_shuffle_epi8((__m512i)(value), (__m512i)(order)))
#define SHIFT_BYTES(value, count) ((vector)_mm512_bslli_epi128((__m512i)(value), count))

TARGET INLINE uint32_t screen_sixteen(const cerca_filter *filter, const vector identifiers[4]) {
    // From two registers: the first word of each of their eight identifiers, then the second word of each.
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
    __m512i front = _mm512_permutex2var_epi32((__m512i)identifiers[0], order, (__m512i)identifiers[1]);
    __m512i back = _mm512_permutex2var_epi32((__m512i)identifiers[2], order, (__m512i)identifiers[3]);
    __m512i low = _mm512_shuffle_i64x2(front, back, 0x44), high = _mm512_shuffle_i64x2(front, back, 0xEE);
    __m512i words = _mm512_i32gather_epi32((__m512i)((vector)low & filter->index_mask), filter->words, 4);
    // A rotation reads only the bottom five bits of its count, which saves masking them.
    __m512i first = _mm512_rorv_epi32(words, high), second = _mm512_rorv_epi32(words, _mm512_srli_epi32(high, 5));
    return _mm512_test_epi32_mask(_mm512_and_si512(first, second), _mm512_set1_epi32(1));
}

TARGET INLINE uint32_t screen_group(const cerca_filter *filter, const vector identifiers[GROUP]) {
    return screen_sixteen(filter, identifiers) | screen_sixteen(filter, identifiers + 4) << 16;
}

#include "aes_direct.h"
#endif
