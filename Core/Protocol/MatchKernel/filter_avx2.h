// What `screen` does, in two steps that can run apart: fetching the filter's words, then testing their bits.
#pragma once
#include <immintrin.h>

#include "filter.h"

/// For two consecutive identifiers. Plain loads, because a gather of eight takes longer and holds up the AES rounds.
INLINE void fetch_two(const cerca_filter *filter, const void *identifiers, uint32_t words[2]) {
    // Volatile, so that the words go through memory rather than in and out of vector registers, which takes longer.
    const volatile uint32_t *halves = identifiers;
    volatile uint32_t *fetched = words;
    fetched[0] = filter->words[halves[0] & filter->index_mask];
    fetched[1] = filter->words[halves[4] & filter->index_mask];
}

/// A bit for each of eight consecutive identifiers that has both its bits set in the word fetched for it.
__attribute__((target("avx2"))) INLINE uint32_t screen_eight(const void *identifiers, const uint32_t words[8]) {
    typedef uint32_t eight_words __attribute__((vector_size(32)));
    // The high half of each prefix: first those of the even identifiers and then the odd, then all in order.
    const __m256i *pairs = identifiers;
    __m256i front = _mm256_unpacklo_epi32(pairs[0], pairs[1]), back = _mm256_unpacklo_epi32(pairs[2], pairs[3]);
    __m256i even_then_odd = _mm256_unpackhi_epi64(front, back), order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    eight_words high = (eight_words)_mm256_permutevar8x32_epi32(even_then_odd, order);
    // Each of the two bits is shifted to the top of its word.
    eight_words fetched = (eight_words)_mm256_loadu_si256((const __m256i *)words);
    eight_words both_set = (fetched << (~high & 31)) & (fetched << (~high >> 5 & 31));
    return (uint32_t)_mm256_movemask_ps((__m256)both_set);
}
