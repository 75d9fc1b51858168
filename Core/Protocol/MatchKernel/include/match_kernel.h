// Derives the identifiers of published keys in bulk, and says which keys have one that was heard.
// Nothing here keeps state between calls, so any number of threads may share a filter.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum __attribute__((enum_extensibility(closed))) {
    cerca_path_vaes512,
    cerca_path_vaes256,
    cerca_path_aesni,
    cerca_path_openssl,
} cerca_path;

/// Whether this processor can run a path. The functions below use OpenSSL in place of one that it cannot.
bool cerca_path_is_available(cerca_path path);

/// The identifiers that were heard, each known by its prefix: its first eight bytes as a little-endian number.
typedef struct cerca_filter cerca_filter;

/// Copies the prefixes, which must be in ascending order. Null when there is no memory.
cerca_filter *_Nullable cerca_filter_create(const uint64_t *_Nullable prefixes, size_t count);
void cerca_filter_destroy(cerca_filter *_Nullable filter);

typedef struct {
    /// The key's first and last eight bytes, each as a little-endian number.
    uint64_t low, high;
    uint32_t start;
    /// From 1 to 144.
    uint32_t period;
} cerca_gaen_key;

/// Writes the index of each key that has an identifier in the filter to `hits`, which has room for `count`.
/// Returns how many it wrote.
size_t cerca_gaen_scan(cerca_path path, const cerca_filter *_Nonnull filter, const cerca_gaen_key *_Nullable keys,
                       size_t count, size_t *_Nullable hits);

/// The same for one day's DP-3T keys, which are 32 bytes each.
size_t cerca_dp3t_scan(cerca_path path, const cerca_filter *_Nonnull filter, const uint8_t *_Nullable keys,
                       size_t count, size_t *_Nullable hits);

/// Replaces each DP-3T key with the next day's.
void cerca_dp3t_advance(cerca_path path, uint8_t *_Nullable keys, size_t count);
