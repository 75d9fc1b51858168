#include "filter.h"

#include <stdlib.h>

#define BITS_1(n) (1u << (n) % 32 | 1u << (n) / 32)
#define BITS_4(n) BITS_1(n), BITS_1(n + 1), BITS_1(n + 2), BITS_1(n + 3)
#define BITS_16(n) BITS_4(n), BITS_4(n + 4), BITS_4(n + 8), BITS_4(n + 12)
#define BITS_64(n) BITS_16(n), BITS_16(n + 16), BITS_16(n + 32), BITS_16(n + 48)
#define BITS_256(n) BITS_64(n), BITS_64(n + 64), BITS_64(n + 128), BITS_64(n + 192)
const uint32_t cerca_filter_bits[1024] = {BITS_256(0), BITS_256(256), BITS_256(512), BITS_256(768)};

cerca_filter *cerca_filter_create(const uint64_t *prefixes, size_t count) {
    // Two to four words for each prefix let about one stranger in 500 through.
    uint32_t bits = 8;
    while (bits < 27 && (size_t)1 << bits < 2 * count) bits++;
    // Sparser still while the filter fits the first-level cache.
    while (bits < 12 && (size_t)1 << bits < 8 * count) bits++;

    cerca_filter *filter = malloc(sizeof *filter + count * sizeof *prefixes);
    uint32_t *words = calloc((size_t)1 << bits, sizeof *words);
    if (!filter || !words) {
        free(filter);
        free(words);
        return NULL;
    }
    filter->words = words;
    filter->index_mask = (1u << bits) - 1;
    filter->count = count;
    for (size_t index = 0; index < count; index++) {
        uint64_t prefix = filter->prefixes[index] = prefixes[index];
        words[prefix & filter->index_mask] |= cerca_filter_bits[prefix >> 32 & 1023];
    }
    return filter;
}

void cerca_filter_destroy(cerca_filter *filter) {
    if (filter) free(filter->words);
    free(filter);
}

bool cerca_filter_contains(const cerca_filter *filter, uint64_t prefix) {
    if (filter->count == 0) return false;
    const uint64_t *first = filter->prefixes;
    for (size_t count = filter->count; count > 1; count -= count / 2) {
        first += __builtin_unpredictable(first[count / 2] <= prefix) ? count / 2 : 0;
    }
    return *first == prefix;
}
