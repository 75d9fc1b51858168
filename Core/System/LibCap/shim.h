#pragma once
#include <malloc.h>  // Swift's Glibc module lacks malloc_trim.
#include <sys/capability.h>
#include <sys/prctl.h>

// prctl is variadic, which Swift does not import.
static inline int cerca_forbid_core_dumps(void) {
    return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
}
