// A bit filter in front of a sorted list. Identifiers are AES output, so their own bits serve as the hash.
#pragma once
#include "kernel.h"

struct cerca_filter {
    /// A prefix sets two bits of one word. The top of its low half picks the word, and the bottom of each half a bit.
    uint32_t *words;
    uint32_t shift;
    size_t count;
    /// Sorted rather than hashed, because anyone with a radio can choose what is heard and so could force collisions.
    uint64_t prefixes[];
};

bool cerca_filter_contains(const cerca_filter *filter, uint64_t prefix);

INLINE uint64_t prefix_of(const void *identifier) {
    uint64_t prefix;
    memcpy(&prefix, identifier, sizeof prefix);
    return prefix;
}

/// A bit for each of up to 32 consecutive identifiers that may be in the filter. It has no branch to mispredict.
INLINE uint32_t screen(const cerca_filter *filter, const void *identifiers, int count) {
    uint32_t suspects = 0;
    UNROLLED for (int index = count - 1; index >= 0; index--) {
        uint64_t prefix = prefix_of((const uint8_t *)identifiers + 16 * index);
        uint32_t word = filter->words[(uint32_t)prefix >> filter->shift];
        suspects = 2 * suspects + (word >> (prefix & 31) & word >> (prefix >> 32 & 31) & 1);
    }
    return suspects;
}
