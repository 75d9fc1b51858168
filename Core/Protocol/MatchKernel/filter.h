// A bit filter in front of a sorted list. Identifiers are AES output, so their own bits serve as the hash.
#pragma once
#include "kernel.h"

struct cerca_filter {
    /// A prefix sets two bits of one word. Its low half picks the word, and ten bits of its high half the bits.
    uint32_t *words;
    uint32_t index_mask;
    size_t count;
    /// Sorted rather than hashed, because anyone with a radio can choose what is heard and so could force collisions.
    uint64_t prefixes[];
};

/// The two bits that each ten bits pick. Looking them up is cheaper than shifting twice by a variable count.
extern const uint32_t cerca_filter_bits[1024];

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
        // Volatile, so that the halves are loaded rather than extracted from vector registers, which takes longer.
        const volatile uint32_t *halves = (const uint32_t *)identifiers + 4 * index;
        uint32_t missing = cerca_filter_bits[halves[1] & 1023] & ~filter->words[halves[0] & filter->index_mask];
        suspects = 2 * suspects + (missing == 0);
    }
    return suspects;
}
