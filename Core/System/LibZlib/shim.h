#pragma once
#include <zlib.h>

// deflateInit2 is a macro, which Swift does not import. Adding 16 to the window's bits asks for a gzip wrapper.
static inline int cerca_gzip_begin(z_stream *_Nonnull stream, int level) {
    return deflateInit2(stream, level, Z_DEFLATED, 15 + 16, 8, Z_DEFAULT_STRATEGY);
}
