#include "filter.h"

#include <stdlib.h>

cerca_filter *cerca_filter_create(const uint64_t *prefixes, size_t count) {
    // Two to four words for each prefix let about one stranger in 500 through. The floor keeps that rate lower still
    // where it costs nothing, and the ceiling leaves the five bits that pick a bit out of the word's index.
    uint32_t bits = 8;
    while (bits < 27 && (size_t)1 << bits < 2 * count) bits++;

    cerca_filter *filter = malloc(sizeof *filter + count * sizeof *prefixes);
    uint32_t *words = calloc((size_t)1 << bits, sizeof *words);
    if (!filter || !words) {
        free(filter);
        free(words);
        return NULL;
    }
    filter->words = words;
    filter->shift = 32 - bits;
    filter->count = count;
    for (size_t index = 0; index < count; index++) {
        uint64_t prefix = filter->prefixes[index] = prefixes[index];
        words[(uint32_t)prefix >> filter->shift] |= 1u << (prefix & 31) | 1u << (prefix >> 32 & 31);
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
