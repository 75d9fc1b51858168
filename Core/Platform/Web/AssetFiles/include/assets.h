#pragma once
#include <stddef.h>

/// A file that is compiled into the program.
typedef struct {
    const unsigned char *_Nonnull bytes;
    size_t count;
} cerca_asset;

cerca_asset cerca_exposure_openapi(void);
